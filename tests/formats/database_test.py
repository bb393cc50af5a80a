"""Databases that an earlier zeolit wrote. Add a dump for each schema version, and edit none."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from samples import recipe_csv

import zeolit
from zeolit.store.listing import STATUSES, recipes
from zeolit.store.review_log import decisions, evidence
from zeolit.store.reviewing import undo
from zeolit.store.snapshots import label_changes


def ask(sql, db="zeolit.db"):
    with closing(sqlite3.connect(db)) as connection:
        return connection.execute(sql).fetchall()


def restore(version, db):
    dump = Path(__file__).with_name(f"database_v{version}.sql")
    with closing(sqlite3.connect(db)) as connection:
        connection.executescript(dump.read_text("utf-8"))


@pytest.fixture(autouse=True)
def version_1(empty_folder):
    restore(1, "zeolit.db")


def test_version_1_opens_whole_and_is_not_changed_by_reading():
    before = Path("zeolit.db").read_bytes()
    found = recipes(statuses=STATUSES)
    assert found[["framework", "source", "status"]].to_numpy().tolist() == [
        ["BEA", "user", "counted"],
        ["BEA", "user", "rejected"],
        ["CHA", "user", "rejected"],
        ["AFI", "user", "counted"],
        ["LTN", "mined", "counted"],
        ["LTN", "reviewed", "counted"],
    ]
    corrected = found.iloc[-1]
    assert (corrected["elements"], corrected["gel"]["GeO2"]) == (["Al", "Ge", "K", "Si"], 0.2)
    assert {"element", "gel", "time_h"} <= set(evidence(corrected["id"])["field"])
    assert set(decisions()["note"].dropna()) == {"potassium, not sodium", "retracted"}
    papers = zeolit.audit("LTN", "Ge")[["doi", "source", "with_element", "recipes"]]
    assert papers.to_numpy().tolist() == [
        ["10.5555/invented.1", "reviewed", 2, 2],
        ["10.5555/invented.20", "jensen", 0, 2],
    ]
    assert label_changes("LTN", since=1, until=2)["element"].tolist() == ["Ge", "K"]
    assert Path("zeolit.db").read_bytes() == before


def test_version_1_takes_writes_and_ends_with_todays_schema():
    undo(recipes("LTN", with_elements="K")["id"])
    assert recipes("LTN")["source"].tolist() == ["mined", "mined"]
    assert ask("PRAGMA foreign_key_check") == []
    zeolit.import_recipes(recipe_csv("10.5555/a,SEW,Si"), db="new.db")
    schema = "SELECT name, sql FROM sqlite_master ORDER BY name"
    assert ask(schema) == ask(schema, "new.db")


MINED = [
    ["Cu-SSZ-13", 0.94, "counted"],
    ["Cu-SSZ-13", 0.51, "counted"],
    ["Fe-SSZ-13", 0.08, "rejected"],
    ["Fe-SSZ-13", 0.25, "counted"],
]
IMPORTED = [["Mn/TiO2", 0.8, "counted"]]


@pytest.mark.parametrize(("version", "records"), [(2, MINED + IMPORTED), (3, IMPORTED + MINED)])
def test_later_versions_open_whole(version, records):
    restore(version, "second.db")
    found = zeolit.scr.audit(statuses=["counted", "rejected"], db="second.db")
    assert found[["catalyst", "conversion", "status"]].to_numpy().tolist() == records
    first_mined = found["id"][records.index(MINED[0])]
    assert "calcination_k" in set(evidence(first_mined, db="second.db")["field"])
    kept = ["framework", "elements", "temperature_k", "source", "status"]
    first, later = (
        recipes(db=db)[kept].sort_values(["framework", "source"]) for db in (None, "second.db")
    )
    assert later.to_csv(index=False) == first.to_csv(index=False)


def test_version_2_has_the_very_recipes_of_version_1():
    restore(2, "second.db")
    assert recipes(db="second.db").equals(recipes())


def test_version_3_places_each_value_in_its_quote():
    restore(3, "third.db")
    (mined,) = recipes("LTN", db="third.db").query("source == 'mined'")["id"]
    (row,) = evidence(mined, db="third.db").query("field == 'framework'").itertuples()
    assert row.quote[row.start - row.quote_start : row.end - row.quote_start] == "LTN"
