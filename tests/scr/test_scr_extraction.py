"""Every sentence and article here is invented."""

import sys
from pathlib import Path

import pytest
from samples import write

from zeolit import scr
from zeolit.resources import EXAMPLES


def records(text):
    return scr.extract(write("note.txt", text), jobs=1)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "NOx conversion over Cu-SSZ-13 was 62% and 95% at 150 and 250 °C, respectively.",
            [("Cu-SSZ-13", 0.62, 423.15), ("Cu-SSZ-13", 0.95, 523.15)],
        ),
        (
            "At 473 K, Mn/TiO2 and Fe/TiO2 gave NO conversions of 91% and 40%, respectively.",
            [("Mn/TiO2", 0.91, 473), ("Fe/TiO2", 0.4, 473)],
        ),
        (
            "With 10% H2O in the feed, the 5 wt% Ce/TiO2 catalyst kept an NOx conversion of 80% at "
            "300 °C, while SO2 conversion stayed at 2% and NH3 conversion at 85%.",
            [("5 wt% Ce/TiO2", 0.8, 573.15)],
        ),
        ("Cu/SAPO-34 did well (NO conversion of 84% at 190 °C).", [("Cu/SAPO-34", 0.84, 463.15)]),
    ],
)
def test_each_conversion_is_tied_to_its_catalyst_and_temperature(text, expected):
    found = records(text)[["catalyst", "conversion", "reaction_k"]]
    assert list(found.itertuples(index=False, name=None)) == expected


def test_a_floor_over_a_window_keeps_both():
    row = records("Fe-ZSM-5 showed above 90% NOx conversion at 300–500 °C.").iloc[0]
    assert (row["conversion_bound"], row["framework"], row["metals"]) == ("at least", "MFI", ["Fe"])
    assert (row["reaction_min_k"], row["reaction_max_k"]) == (573.15, 773.15)


@pytest.mark.parametrize(
    ("words", "key", "value"),
    [
        ("a GHSV of 1.2 × 10^5 h−1", "ghsv_per_h", 120_000),
        ("a GHSV of 60,000 mL g−1 h−1", "whsv_ml_per_g_h", 60_000),
        ("a total flow rate of 0.5 L/min", "flow_ml_per_min", 500),
    ],
)
def test_ghsv_whsv_and_flow_are_kept_apart(words, key, value):
    row = records(f"Mn/TiO2 gave 95% NO conversion at 200 °C under {words}.").iloc[0]
    assert row[["ghsv_per_h", "whsv_ml_per_g_h", "flow_ml_per_min"]].dropna().to_dict() == {
        key: value
    }


def test_an_article_joins_its_table_to_its_preparation_and_test(rows):
    found = rows("scr", "extract", EXAMPLES / "scr" / "copper-chabazite.md")
    assert [(x["catalyst"], x["reaction_k"], x["conversion"]) for x in found] == [
        ("Cu-SSZ-13", 473.15, 0.94),
        ("Cu-SSZ-13", 423.15, 0.51),
        ("Fe-SSZ-13", 423.15, 0.08),
        ("Fe-SSZ-13", 473.15, 0.22),
    ]
    expected = {"selectivity": 0.99, "ghsv_per_h": 80_000, "method": "ion-exchange"}
    expected |= {"drying_k": 373.15, "calcination_k": 823.15, "calcination_h": 5, "ageing_k": None}
    assert {key: found[0][key] for key in expected} == expected
    assert found[0]["framework"] == "CHA"
    assert {"exchange", "wash", "dry", "calcine"} <= set(found[0]["steps"])


def test_an_article_on_something_else_gives_its_reason(run):
    result = run("scr", "extract", EXAMPLES / "articles")
    assert not result.stdout
    assert "not about" in result.stderr


def test_f1_on_the_development_half(source, monkeypatch):
    """The held-out half is scored by the benchmark alone, so that nothing is tuned to it."""
    monkeypatch.setattr(sys, "path", [*sys.path, str(Path(__file__).parents[2] / "benchmarks")])
    from scr_extraction import by_zeolit, score

    scores = score("development", source("scr/text"), by_zeolit)
    assert min(field["f1"] for field in scores.values()) >= 0.95
