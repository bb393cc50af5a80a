import json
import re
import shlex
from pathlib import Path

import pytest
from samples import recipe_csv

import zeolit
from zeolit.resources import EXAMPLES
from zeolit.store.snapshots import snapshots
from zeolit.synthesis import refreshing
from zeolit.synthesis.refreshing import refresh

MANUAL = Path(__file__).parents[2] / "docs" / "mining.md"


def test_the_manuals_walk_through_does_what_it_says(run, monkeypatch):
    section = MANUAL.read_text("utf-8").split("\n## ")[1]
    results = {}
    for line in "".join(re.findall(r"```sh\n(.*?)```", section, re.S)).splitlines():
        program, *arguments = shlex.split(line, comments=True)
        if program == "export":
            monkeypatch.setenv(*arguments[0].split("="))
        else:
            style = [] if arguments[0] in ("data", "review") else ["--format", "json"]
            results.setdefault(arguments[0], []).append(run(*arguments, *style))
    rows = {name: [json.loads(x.stdout or "[]") for x in own] for name, own in results.items()}

    assert sorted(row["recipes"] for row in rows["mine"][0]) == [0, 1, 1]
    flips = [
        (x["framework"], x["element"], x["label"], x["changed_by"]) for (x,) in rows["refresh"]
    ]
    assert flips == [("LTN", "Ge", has, ["10.5555/invented.1"]) for has in (True, False)]
    assert re.search(r"```text\n(.*)\n", section)[1] in results["audit"][0].stderr
    assert "0.2 GeO2" in rows["audit"][0][0]["evidence"]
    before, after, again = (row["Ge"] for (row,) in rows["predict"])
    assert before < 0.5
    assert after > before + 0.05
    assert again == pytest.approx(before, abs=0.02)
    assert not any("labels have changed" in result.stderr for result in results["predict"])
    assert not Path("zeolit.db").exists()


def test_a_refresh_that_is_cut_short_shows_its_flips_again_and_a_finished_one_does_not(monkeypatch):
    zeolit.import_recipes(recipe_csv("10.5555/a,LTN,Si Al Na B"))
    monkeypatch.setattr(refreshing, "update_model", lambda **_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        refresh(EXAMPLES / "articles")
    monkeypatch.setattr(refreshing, "update_model", lambda **_: [])
    done = refresh()
    assert (done.files, done.flips["element"].tolist()) == ({"unchanged": 3}, ["B", "Ge"])
    assert refresh().flips.empty
    assert len(snapshots()) == 2
