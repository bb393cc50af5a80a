import pytest
from samples import HYPOTHETICAL, recipe_csv

import zeolit
from zeolit.store.recipe import Paper, Recipe
from zeolit.synthesis.profiles import built_in_profiles, profiles_of, quantities_of
from zeolit.synthesis.suggestion import current_profiles


def recipe(elements, doi="10.5555/a", **facts):
    return Recipe(Paper(doi), "CHA", "CHA", frozenset(elements.split()), None, **facts)


def test_known_frameworks_get_the_chemistry_that_they_are_made_in(rows):
    top = {row["name"]: row for row in reversed(rows("suggest", "UTL", "AFI", "FAU"))}
    assert [top[code]["chemistry"] for code in ("UTL", "AFI", "FAU")] == [
        "germanosilicate",
        "aluminophosphate",
        "aluminosilicate",
    ]
    ratio = top["UTL"]["Si/Ge"]
    assert 1 <= ratio["low"] <= ratio["median"] <= ratio["high"] <= 10
    assert top["UTL"]["P/Al"] is None
    assert top["UTL"]["precedents"][0]["framework"] == "UTL"


def test_a_held_out_framework_is_not_its_own_precedent():
    table = zeolit.suggest("UTL", model=zeolit.train(exclude="UTL", members=2, jobs=1))
    assert table["chemistry"][0] == "germanosilicate"
    assert "UTL" not in [x["framework"] for row in table["precedents"] for x in row]


def test_a_chemistry_can_be_asked_for(rows, run):
    (row,) = rows("suggest", HYPOTHETICAL, "--chemistry", "Borosilicate")
    assert row["Si/B"]["share"] == 1
    assert "aluminosilicate" in run("suggest", "CHA", "--chemistry", "mof", status=2).stderr


def test_the_user_s_own_recipes_are_learnt_from():
    header = "doi,framework,elements,osda,temperature_k,time_h"
    zeolit.import_recipes(
        recipe_csv("10.5555/a,LTN,Si Ge,an invented cation,401,77", header=header)
    )
    row = zeolit.suggest("LTN", chemistry="germanosilicate").iloc[0]
    assert (row["temperature_k"]["median"], row["time_h"]["median"]) == (401, 77)
    assert row["precedents"][0]["osdas"][0]["name"] == "an invented cation"


def test_a_gel_of_oxides_has_the_same_ratios_as_a_gel_of_elements():
    oxides = {"SiO2": 20, "Al2O3": 0.5, "Na2O": 2, "TPAOH": 3, "H2O": 420}
    elements = {"Si": 20, "Al": 1, "Na": 4, "OSDA": 3, "H2O": 420}
    first, second = (quantities_of(recipe("Si Al Na", gel=gel)) for gel in (oxides, elements))
    assert (
        first
        == second
        == pytest.approx({"Si/Al": 20, "H2O/T": 20, "OSDA/T": 1 / 7, "Na/T": 4 / 21})
    )
    assert quantities_of(recipe("Si Al", gel={"Al2O3": 1, "H2O": 500})) == {}


def test_a_long_table_does_not_outvote_other_papers():
    runs = [recipe("Si", time_h=500)] * 50 + [recipe("Si", f"10.5555/{x}", time_h=24) for x in "bc"]
    (profile,) = profiles_of(runs)
    assert (profile.chemistry, profile.papers, profile.quantiles["time_h"][2]) == ("silica", 3, 24)


def test_importing_zeosyn_does_not_count_it_twice(source):
    zeolit.import_recipes(source("recipes/zeosyn_subset_5281.csv"))
    assert len(current_profiles(None)) == len(built_in_profiles())


def test_a_known_framework_with_no_gel_on_record_gets_the_chemistry_of_its_papers(rows, run):
    (row,) = rows("suggest", "NAB")
    assert (row["chemistry"], row["precedents"][0]["framework"]) == ("beryllosilicate", "NAB")
    assert "beryllosilicate" in run("suggest", "NAB", "--format", "table").stdout
