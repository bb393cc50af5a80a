"""`mine`, `recipes`, `review` and `labels --diff`, with the real readers and rules."""

import json
import os
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

import pandas as pd
import pytest
from samples import write

from zeolit import parallel
from zeolit.cli import reviewing
from zeolit.resources import EXAMPLES
from zeolit.store.listing import STATUSES

ARTICLES = EXAMPLES / "articles"


def many_articles(count):
    text = (ARTICLES / "germanium.xml").read_text("utf-8")
    for number in range(count):
        write(f"papers/{number:03}.xml", text.replace("invented.1<", f"invented.{number}<"))


def ask(db, sql):
    with closing(sqlite3.connect(db)) as connection:
        return connection.execute(sql).fetchall()


def dump(db):
    with closing(sqlite3.connect(db)) as connection:
        return list(connection.iterdump())


def test_the_examples_give_one_paper_with_two_recipes(run, rows):
    mined = {Path(row["file"]).name: row for row in rows("mine", ARTICLES)}
    assert mined["germanium.xml"]["frameworks"] == ["LTN"]
    assert (mined["purchased.txt"]["recipes"], bool(mined["purchased.txt"]["reason"])) == (0, True)
    (recipe,) = rows("recipes", "ltn", "--with", "Ge,Al", "--osda", "Tetramethyl")
    assert recipe["elements"] == ["Al", "Ge", "Na", "Si"]
    assert (recipe["gel"]["GeO2"], recipe["temperature_k"], recipe["time_h"]) == (0.2, 373.15, 72)
    (flip,) = rows("labels", "--diff")
    assert (flip["element"], flip["papers"], flip["changed_by"]) == ("Ge", 2, [recipe["doi"]])
    assert "0.8 SiO2 : 0.2 GeO2" in rows("audit", "LTN", "Ge")[0]["evidence"]
    assert "3 unchanged" in run("mine").stderr


def test_reviewing_from_the_command_line(run, rows):
    run("mine", ARTICLES, "--db", "a.db")
    first, second = (row["id"] for row in rows("--db", "a.db", "recipes"))
    run("review", "correct", first, "--elements", "Si,B", "--time-h", 5, "--db", "a.db")
    run("review", "--db", "a.db", "reject", second, "--note", "=cited work")
    assert [row["element"] for row in rows("labels", "--diff", "--db", "a.db")] == ["B"]
    assert "'=cited work" in run("review", "log", "--db", "a.db").stdout
    run("--db", "a.db", "review", "undo", first, second)
    assert [row["element"] for row in rows("labels", "--diff", "--db", "a.db")] == ["Ge"]
    assert "no known recipe" in run("review", "accept", first, status=1).stderr
    assert not Path("zeolit.db").exists()


def test_every_listing_comes_in_every_format(run, rows):
    run("mine", ARTICLES)
    first, second = (row["id"] for row in rows("recipes"))
    run("review", "accept", first)
    with closing(sqlite3.connect("zeolit.db")) as connection, connection:
        doubt = "UPDATE recipes SET status = 'waiting', doubts = '[\"why\"]' WHERE key = ?"
        connection.execute(doubt, [second])
    listings = {
        "mine --prune": "file",
        "recipes": "id",
        "review": "id",
        f"review show {first}": "field",
        "review log": "id",
        "labels --diff": "framework",
        "labels --snapshots": "papers",
        "audit LTN Ge": "doi",
    }
    for line, key in listings.items():
        expected = [row[key] for row in rows(*line.split())]
        assert expected
        for suffix in ("csv", "parquet"):
            run(*line.split(), "-o", f"out.{suffix}")
            assert getattr(pd, f"read_{suffix}")(f"out.{suffix}")[key].tolist() == expected
        screen = run(*line.split(), "--format", "table").stdout
        assert str(expected[0]) in screen or line.startswith("mine")


@pytest.mark.parametrize("line", ["recipes", "review", "review log", "labels --diff", "refresh"])
def test_with_no_database_the_answer_is_empty_and_nothing_is_created(run, rows, line):
    assert rows(*line.split()) == []
    assert list(Path().iterdir()) == []
    for suffix in ("csv", "json", "parquet"):
        run(*line.split(), "-o", write(f"out.{suffix}", "an earlier answer"))
        assert getattr(pd, f"read_{suffix}")(f"out.{suffix}").empty


@pytest.mark.parametrize(
    "line",
    [
        "mine",
        "mine a.json -o a.json",
        "mine a.xml --rules a.toml --no-rules",
        "recipes --with Xx",
        "review -o a.csv log",
        "review correct r1",
        "labels --since 1",
    ],
)
def test_usage_errors(run, line):
    assert "Error" in run(*line.split(), status=2).stderr


def test_the_help_names_the_librarys_statuses():
    assert tuple(reviewing._STATUSES) == STATUSES


def test_any_number_of_jobs_stores_the_same_rows_around_a_bad_file(run, monkeypatch):
    monkeypatch.setattr(parallel, "HEAD_START_SECONDS", 0)
    many_articles(12)
    write("papers/005.xml", "<article><body>")
    results = [
        run("mine", "papers", "--db", f"{jobs}.db", "--jobs", jobs, "--format", "json", status=1)
        for jobs in (1, 2)
    ]
    assert all("error: papers/005.xml: " in result.stderr for result in results)
    assert len(json.loads(results[0].stdout)) == 11
    assert (results[0].stdout, dump("1.db")) == (results[1].stdout, dump("2.db"))


@pytest.mark.skipif(os.name == "nt", reason="it needs POSIX signals")
def test_kill_9_in_a_transaction_leaves_a_valid_database_and_a_rerun_ends_the_same(run):
    many_articles(count := 120)
    run("mine", "papers", "--db", "unbroken.db", "--jobs", 1)
    line = [sys.executable, "-u", "-m", "zeolit", "mine", "papers", "--jobs", "1"]
    journal = Path("zeolit.db-journal")
    for rows_first in (0, 10, 30):
        with subprocess.Popen(line, stdout=subprocess.PIPE) as process:
            for _ in range(rows_first):
                process.stdout.readline()
            while not journal.exists():
                process.send_signal(signal.SIGCONT)
                with suppress(subprocess.TimeoutExpired):
                    process.wait(0.001)
                assert process.returncode is None, "it ended before it could be killed"
                process.send_signal(signal.SIGSTOP)
                time.sleep(0.002)
            process.kill()
        run("labels", "LTN")
        assert ask("zeolit.db", "PRAGMA integrity_check") == [("ok",)]
        assert ask("zeolit.db", "PRAGMA foreign_key_check") == []
        journal.unlink(missing_ok=True)  # SQLite leaves one that had nothing to roll back.
    assert 0 < ask("zeolit.db", "SELECT count(*) FROM articles")[0][0] < count
    run("mine", "papers")
    assert dump("zeolit.db") == dump("unbroken.db")
