"""The manual's examples run, and its pages agree with the program and each other."""

import csv
import re
import runpy
import shlex
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import zeolit
from zeolit.resources import EXAMPLES

ROOT = Path(__file__).parents[2]
PAGES = {
    str(path.relative_to(ROOT)): path.read_text("utf-8")
    for path in (*ROOT.glob("README.md"), ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md")))
}
TUTORIAL = PAGES["docs/tutorial.md"].split("\n## ")[1:]


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


@pytest.fixture
def follow(run):
    """Type the commands of a part of the tutorial, and give each with its result."""

    def typed(part):
        lines = "".join(blocks(part, "sh")).splitlines()
        commands = [shlex.split(line, comments=True)[1:] for line in lines]
        return [(" ".join(command), run(*command)) for command in commands]

    return typed


@pytest.mark.parametrize("page", [name for name, text in PAGES.items() if blocks(text, "python")])
def test_python_examples_run(page):
    shutil.copytree(EXAMPLES, "data/examples" if page == "README.md" else "examples")
    exec(compile("".join(blocks(PAGES[page], "python")), page, "exec"), {})


def test_the_tutorial_plans_a_synthesis_of_a_new_framework(follow):
    printed = follow(TUTORIAL[0])
    (best,) = zeolit.predict("best.cif").to_dict("records")
    assert best["Ge"] < 0.1
    assert not isinstance(best["framework"], str)
    assert "temperature_k" in printed[4][1].stdout
    assert "reactants" in printed[5][1].stdout
    assert Path("expected.png").read_bytes().startswith(b"\x89PNG")


def test_the_tutorial_s_papers_move_the_prediction_there_and_back(follow, monkeypatch):
    monkeypatch.setenv("ZEOLIT_DB", "example.db")
    printed = follow(TUTORIAL[1])

    def tables(name):
        own = [result for command, result in printed if command.startswith(name)]
        return [list(csv.DictReader(result.stdout.splitlines())) for result in own]

    flips = [
        (x["framework"], x["element"], x["label"], x["changed_by"]) for (x,) in tables("refresh")
    ]
    assert flips == [("LTN", "Ge", has, '["10.5555/invented.1"]') for has in ("True", "False")]
    assert "0.2 GeO2" in tables("audit")[0][0]["evidence"]
    assert "LTN has Ge: 2 of 3 recipes, in 1 of 2 papers" in dict(printed)["audit LTN Ge"].stderr
    before, mined, after = (float(row["Ge"]) for (row,) in tables("predict"))
    assert before < 0.5
    assert mined > before + 0.1
    assert after == pytest.approx(before, abs=0.01)
    assert not any("labels have changed" in x.stderr for name, x in printed if "predict" in name)
    assert sorted(zeolit.mine("examples/articles", db="fresh.db")["recipes"]) == [0, 1, 1]
    assert not Path("zeolit.db").exists()


def test_the_tutorial_traces_a_label(follow):
    audited, explained, _ = (result.output for _, result in follow(TUTORIAL[2]))
    assert "97 of 97 recipes, in 20 of 20 papers" in audited
    assert "double 4-rings" in explained.partition("shap")[0]
    assert Path("utl.bib").read_text().count("@misc") == 20


def test_the_queries_find_rows_and_the_schema_is_complete():
    zeolit.mine(EXAMPLES / "articles")
    page = PAGES["docs/database.md"]
    with closing(sqlite3.connect("zeolit.db")) as db:
        assert [bool(db.execute(sql).fetchall()) for sql in blocks(page, "sql")] == [True] * 4
        for (table,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'"):
            line = re.search(rf"^\| `{table}` \|.*", page, re.MULTILINE)[0]
            columns = [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
            assert "As `evidence`" in line or [x for x in columns if f"`{x}`" not in line] == []


def test_the_command_reference_is_current():
    reference = runpy.run_path(ROOT / "docs" / "commands.py")["reference"]
    assert PAGES["docs/commands.md"] == reference()


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_to_a_file_and_a_heading(page):
    prose = re.sub(r"```.*?```", "", PAGES[page], flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = (ROOT / page).parent / path if path else ROOT / page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", x.lower()).replace(" ", "-") for x in headings]
