from pathlib import Path

import pandas as pd
import pytest
from samples import label, recipe_csv

import zeolit
from zeolit import LabelRule

AS_PUBLISHED = LabelRule(count_blank=True)


def test_reading_creates_nothing():
    assert label("UTL", "Ge")["label"]
    assert len(zeolit.audit("UTL", "Ge")) > 1
    assert list(Path().iterdir()) == []


def test_bec_has_germanium():
    row = label("bec", "Ge", rule=AS_PUBLISHED)
    assert row[["with_element", "recipes", "papers_with_element", "papers"]].tolist() == [
        79,
        87,
        29,
        34,
    ]
    papers = zeolit.audit("BEC", "ge", rule=AS_PUBLISHED)
    assert papers["verdict"].tolist() == ["for"] * 29 + ["against"] * 5
    assert papers[["with_element", "recipes"]].sum().tolist() == [79, 87]


def test_unknown_is_not_absent():
    assert zeolit.labels("SEW")[["fraction", "label"]].isna().all(axis=None)
    assert label("SEW", "Si", rule=AS_PUBLISHED)["fraction"] == 0
    assert zeolit.audit("SEW", "Si")["verdict"].tolist() == ["unknown"]


def test_exactly_a_quarter_is_enough_and_the_rule_can_change():
    lines = "10.5555/a,SEW,Si Ge,", "10.5555/b,SEW,Si,x", "10.5555/b,SEW,Si,y", "10.5555/b,SEW,Si,z"
    zeolit.import_recipes(recipe_csv(*lines))
    assert label("SEW", "Ge")[["fraction", "label"]].tolist() == [0.25, True]
    assert not label("SEW", "Ge", rule=LabelRule(threshold=0.26))["label"]
    assert label("SEW", "Ge", rule=LabelRule(per_paper=True))["fraction"] == 0.5


def test_many_recipes_of_one_paper_are_no_surer_than_one():
    lines = [f"10.5555/a,SEW,Si,{n}" for n in range(10)] + [
        f"10.5555/{n},JZO,Si," for n in range(10)
    ]
    zeolit.import_recipes(recipe_csv(*lines))
    # Wilson's lower bound for n of n is n / (n + 1.96²).
    assert label("SEW", "Si")["fraction_low"] == pytest.approx(1 / 4.8415, abs=1e-4)
    assert label("JZO", "Si")["fraction_low"] == pytest.approx(10 / 13.8415, abs=1e-4)


def test_an_element_joins_at_ten_frameworks():
    codes = "AFG AFT ANO BCT BIK BOF BRE CAS DAC DON".split()  # noqa: SIM905
    lines = [f"10.5555/a,{code},Si Ta" for code in codes]
    zeolit.import_recipes(recipe_csv(*lines[:9]))
    assert len(zeolit.labels("CHA")) == 14
    zeolit.import_recipes(recipe_csv(*lines))
    assert "Ta" in zeolit.labels("CHA")["element"].tolist()


def test_bibtex_escapes_text_and_needs_only_a_doi():
    lines = "10.5555/(x)1<2>;3-#,SEW,Si,,,,", "10.5555/b,SEW,Si,50% } \\input,A. One; B. Two,J,2020"
    zeolit.import_recipes(
        recipe_csv(*lines, header="doi,framework,elements,title,authors,journal,year")
    )
    text = zeolit.Audit.of("SEW", "Si").bibtex()
    assert "url = {https://doi.org/10.5555/(x)1%3C2%3E;3-%23}" in text
    assert r"title = {{50\% \textbraceright{} \textbackslash{}input}}" in text
    assert "author = {A. One and B. Two}" in text
    assert (text.count("@misc"), text.count("@article")) == (2, 1)


def test_the_workbook_gives_the_published_fractions_and_the_built_in_tallies(source):
    built_in = zeolit.labels(), zeolit.audit("MFI", "Al")
    zeolit.import_recipes(source("recipes/synthesis-complete.xlsx"))
    pd.testing.assert_frame_equal(zeolit.labels(), built_in[0])
    imported = zeolit.audit("MFI", "Al")
    assert all("code: MFI" in quotes[0] for quotes in imported.pop("quotes"))
    pd.testing.assert_frame_equal(imported, built_in[1].drop(columns="quotes"))

    found = zeolit.labels(rule=AS_PUBLISHED).pivot(index="framework", columns="element")
    published = pd.read_csv(source("published/synthesis_fraction.csv"), index_col=0)
    assert found["fraction"].shape == (255, 14)
    assert (found["fraction"] == published.loc[found.index, found["fraction"].columns]).all(
        axis=None
    )


def test_audit_points_to_the_rows_as_a_spreadsheet_numbers_them():
    zeolit.import_recipes(recipe_csv("10.5555/a,JZO,Si", "10.5555/a,JZO,Al", "", "10.5555/a,JZO,B"))
    assert zeolit.audit("JZO")["evidence"].tolist() == ["recipes.csv rows 2-3, 5"]
    assert zeolit.audit("JZO", "Al")["quotes"][0][0] == "framework: JZO; elements: Al"
