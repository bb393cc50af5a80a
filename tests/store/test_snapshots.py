from pathlib import Path

import pytest
from samples import recipe_csv

import zeolit
from zeolit.store.reviewing import reject
from zeolit.store.snapshots import label_changes, snapshots, take_snapshot


def flips(*codes, **options):
    found = label_changes(codes, **options)
    return {row.element: (row.label, row.changed_by) for row in found.itertuples()}


def add(name, elements):
    zeolit.import_recipes(recipe_csv(f"10.5555/{name},LTN,{elements}", name=f"{name}.csv"))


def test_with_no_database_nothing_has_changed():
    assert flips() == {}
    assert snapshots()["snapshot"].tolist() == [0]
    assert list(Path().iterdir()) == []


def test_a_flip_names_only_the_papers_that_pushed_it():
    add("for", "Si Al Na Ge")
    add("against", "Si Al Na")
    assert flips() == {"Ge": (True, ["10.5555/for"])}
    row = label_changes("ltn").iloc[0]
    assert row[["label_before", "fraction_before", "fraction"]].tolist() == [False, 0, 1 / 3]
    assert flips("CHA") == flips(rule=zeolit.LabelRule(threshold=0.5)) == {}


def test_the_default_is_the_latest_change_and_any_two_snapshots_compare():
    add("a", "Si Al Na Ge")
    take_snapshot(None)
    assert flips() == {"Ge": (True, ["10.5555/a"])}
    reject("10.5555/a")
    add("b", "Si Al Na B")
    pending = flips()
    for _ in range(2):
        take_snapshot(None)
    papers = ["10.5555/a", "10.5555/b"]  # Each helped both flips; the stronger comes first.
    assert flips() == pending == {"B": (True, papers[::-1]), "Ge": (False, papers)}
    assert (list(flips(since=0)), list(flips(until=1)), flips(since=2)) == (["B"], ["Ge"], {})
    assert snapshots()["papers"].diff().tolist()[1:] == [1, 0]
    with pytest.raises(ValueError, match="the last is 2"):
        flips(since=3)


def test_a_frameworks_first_recipe_makes_its_labels_known():
    zeolit.import_recipes(recipe_csv("10.5555/a,JZO,Si"))
    found = label_changes()
    assert found["label_before"].isna().all()
    assert (len(found), found.query("label")["element"].tolist()) == (14, ["Si"])
