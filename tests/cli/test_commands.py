import csv
import io
import json
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from samples import HYPOTHETICAL, SODALITE, recipe_csv, write

from zeolit.store.labelling import PAPER_ELEMENTS


def test_predict_gives_the_public_keys_in_input_order(rows):
    found = rows("predict", HYPOTHETICAL, "*bea", "-CLO")
    assert [row["name"] for row in found] == ["hypothetical", "BEA", "CLO"]
    assert [row["framework"] for row in found] == [None, "BEA", "CLO"]
    for element in PAPER_ELEMENTS:
        assert 0 < found[0][element] < 1
        assert 0 <= found[0][f"{element}_agreement"] <= 1
    assert (found[1]["nearest"], found[1]["nearest_distance"]) == ("BEA", 0)
    assert list(Path().iterdir()) == []


def test_a_failure_is_named_and_the_good_rows_are_written(run):
    result = run("predict", write("bad.cif", ""), SODALITE, status=1)
    assert "error: bad.cif: the file is empty" in result.stderr
    assert pd.read_csv(io.StringIO(result.stdout))["name"].tolist() == ["sodalite"]


def test_without_a_good_row_json_is_still_json_and_a_file_is_left_alone(run, rows):
    assert rows("predict", "missing.cif", status=1) == []
    run("predict", "missing.cif", "-o", write("old.csv", "mine"), status=1)
    assert Path("old.csv").read_text() == "mine"


@pytest.mark.parametrize(
    "line",
    [
        "predict",
        "predict CHA -o out.txt",
        "predict CHA -o nowhere/out.csv",
        "predict CHA --jobs 0",
        "labels XYZ",
        "labels --threshold 25",
        "audit CHA Xx",
        "train --exclude CHA,XYZ",
        "train -o zeolit.db",
        "import a.csv -o a.csv",
    ],
)
def test_usage_errors(run, line):
    assert "Error" in run(*line.split(), status=2).stderr


@pytest.mark.parametrize(
    "command",
    [
        ["predict", SODALITE, "CHA"],
        ["describe", SODALITE, HYPOTHETICAL],
        ["describe", SODALITE, HYPOTHETICAL, "--kind", "pdd", "-k", "5"],
        ["compare", SODALITE, HYPOTHETICAL, "--against", "CHA", "--against", "LTA"],
        ["labels", "SEW", "CHA"],
        ["audit", "STF", "F"],
        ["audit", "ABW"],
    ],
    ids=lambda command: command[0],
)
def test_every_format_holds_the_same_rows(run, rows, command):
    expected = rows(*command)
    first = next(iter(expected[0]))
    for suffix in ("csv", "json", "parquet"):
        assert run(*command, "-o", f"out.{suffix}").stdout == ""
        table = getattr(pd, f"read_{suffix}")(f"out.{suffix}")
        assert list(table.columns) == list(expected[0])
        assert table[first].fillna("").tolist() == [row[first] or "" for row in expected]
    assert json.loads(Path("out.json").read_text()) == expected
    assert expected[0][first] in run(*command, "--format", "table").stdout


def test_names_stay_text(run):
    names = "=1+1", "[bold]x", "a\x1b[2J"
    files = [write(f"{name}.cif", SODALITE.read_text()) for name in names]
    cells = list(csv.reader(io.StringIO(run("compare", *files).stdout)))
    assert cells[0][1] == cells[1][0] == "'=1+1"
    for inputs in (files, files * 2):
        screen = run("predict", *inputs, "--format", "table").stdout
        assert "[bold]x" in screen
        assert "\x1b" not in screen


def test_audit_shows_the_sum_its_uncertainty_and_the_papers(run):
    screen = run("audit", "BEC", "Ge", "--count-blank", "--format", "table").stdout
    assert "79 of 87 recipes, in 29 of 34 papers; 91% (95% interval" in screen
    assert (screen.count("https://doi.org/"), screen.count("against")) == (34, 5)
    assert run("audit", "BEC", "Ge", "--format", "bibtex").stdout.count("@misc{") == 34


def test_from_a_new_recipe_to_a_new_prediction(run, rows, monkeypatch):
    run("--db", "lab.db", "import", recipe_csv("10.5555/a,LTN,Si Ge"), "--format", "table")
    assert rows("audit", "LTN", "Ge", "--db", "lab.db")[0]["evidence"] == "recipes.csv row 2"
    monkeypatch.setenv("ZEOLIT_DB", "lab.db")
    assert "zeolit train" in run("predict", "LTN").stderr
    run("--seed", 3, "train", "--members", 2)
    run("train", "--members", 2, "--seed", 3, "-o", "model.npz")
    assert run("predict", "LTN").stderr == ""
    assert rows("predict", "LTN") == rows("predict", "LTN", "--model", "model.npz")
    assert not Path("zeolit.db").exists()


def test_a_file_that_is_no_database_is_left_alone(run):
    notes = write("notes.txt", "not a database, but long enough to be taken for one" * 9)
    result = run("--db", notes, "import", recipe_csv("10.5555/a,SEW,Si"), status=1)
    assert "not a database" in result.stderr
    assert notes.read_text().startswith("not a database")


def modules_after(*arguments):
    code = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr));"
    line = [sys.executable, "-c", code + "from zeolit.cli.main import main; main()", *arguments]
    return set(subprocess.run(line, capture_output=True, text=True, check=True).stderr.split())


def test_commands_import_only_what_they_need():
    assert not modules_after("--help") & {"numpy", "rich", "sqlite_utils"}
    assert not modules_after("labels", "CHA") & {"numpy", "sqlite_utils"}
    assert not modules_after("predict", SODALITE) & {"pandas", "xgboost", "sklearn", "ase"}


@pytest.mark.parametrize(
    "command",
    [
        ("import", "table.csv"),
        ("xrd", "peaks", "table.csv"),
        ("osda", "predict", "table.csv", "--framework", "CHA"),
        ("labels", "--db", "table.csv"),
    ],
)
def test_an_output_never_replaces_an_input_or_the_database(run, command):
    table = write("table.csv", "precious")
    assert "is an input" in run(*command, "-o", table.absolute(), status=2).stderr
    assert table.read_text() == "precious"


def test_a_closed_pipe_ends_quietly():
    line = [sys.executable, "-m", "zeolit", "labels"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_the_first_compile_is_announced(monkeypatch, tmp_path):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    line = [sys.executable, "-m", "zeolit", "compare", "CHA", "LTA"]
    first, second = (subprocess.run(line, capture_output=True, text=True) for _ in range(2))
    assert ("Compiling" in first.stderr, second.stderr) == (True, "")
