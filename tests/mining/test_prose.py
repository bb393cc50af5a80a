import tomllib
from pathlib import Path

import pytest
from mining.documents import article, recipes, summary

from zeolit.mining.extracting import extract_recipes
from zeolit.mining.rules import load_rules

PARAGRAPHS = tomllib.loads(Path(__file__).with_name("paragraphs.toml").read_text("utf-8"))[
    "recipes"
]
UNNAMED = "TEOS (8 g), NaAlO2 (0.1 g) and TPAOH (9 g) were mixed and autoclaved at 170 °C for 2 d."


@pytest.mark.parametrize("text", PARAGRAPHS, ids=lambda text: text[:40])
def test_paragraphs(text):
    found = [recipe for recipe in recipes(text) if not recipe.doubts]
    conditions = [f"{r.temperature_k or 0:g} {r.time_h or 0:g}" for r in found]
    expected = []
    for line in PARAGRAPHS[text]:
        product, elements, values = line.replace(" @", ":").split(": ")
        expected.append((f"{product}: {' '.join(sorted(elements.split()))}", values))
    assert sorted(zip(summary(found), conditions, strict=True)) == sorted(expected)


@pytest.mark.parametrize(
    "neighbour",
    [
        "Zeolite Y (2 g) was stirred in 0.2 M KOH at 65 °C for 30 min and filtered.",
        "For ICP analysis the samples were dissolved in HF and boric acid.",
        "GaOOH was obtained by heating Ga(NO3)3 with CsOH in an autoclave at 200 °C for 9 h.",
        "SAPO-11 was made from boehmite, H3PO4, silica and dipropylamine at 200 °C for 24 h.",
    ],
)
def test_nothing_leaks_from_a_neighbouring_paragraph(neighbour):
    own = f"{UNNAMED} The ZSM-5 crystals were washed."
    apart = sorted(summary(recipes(own)) + summary(recipes(neighbour)))
    assert "MFI: Al Na Si" in apart
    assert sorted(summary(recipes(f"{own}\n\n{neighbour}"))) == apart
    assert sorted(summary(recipes(f"{neighbour}\n\n{own}"))) == apart


def test_a_procedure_may_span_paragraphs():
    text = (
        "NaAlO2 and KOH were dissolved in water.\n\nLudox was added and stirred for 2 h.\n\n"
        "The gel was heated in an autoclave at 150 °C for 2 days.\n\nThe product was merlinoite."
    )
    assert summary(recipes(text)) == ["MER: Al K Na Si"]


@pytest.mark.parametrize(
    "gel",
    [
        "1 SiO2 : 0.05 Al2O3 : 1500 H2O",
        "SiO2/Al2O3/H2O = 1/0.05/1500",
        "SiO2:Al2O3:H2O, in a molar ratio of 1:0.05:1,500",
        "1:0.05:1500 (SiO2:Al2O3:H2O)",
        "SiO2.0.05Al2O3.1500H2O",
        "SiO2·1/20 Al2O3·1,500 H2O",
        "SiO₂–0.05Al₂O₃–1500H₂O",
        "1 SiO2, 0.05 Al2O3 and 1500 H2O",
        "1 SiO 2 : 0.04–0.06 Al 2 O 3 : 1 500 H 2 O",
        "(1.05 − x) SiO2 : x Al2O3 : y H2O, where x = 0.05 and y = 1500",
        "SiO2 : x Al2O3 : 1500 H2O, with Si/Al = 10",
        "n(SiO2):n(Al2O3):n(H2O) = 1:0.05:1500",
        "SiO2 = 1, Al2O3 = 0.05, H2O = 1500",
        "(SiO2)1(Al2O3)0.05(H2O)1500",
        "1,0 SiO2 : 0,05 Al2O3 : 1500 H2O",
        "SiO2 . 0.05 Al2O3 . 1500 H2O",
        "SiO2/Al2O3 = 20 and H2O/SiO2 = 1500",
    ],
)
def test_every_notation_gives_the_same_gel(gel):
    [recipe] = recipes(f"ZSM-5 was synthesized at 443 K for 2 d from a gel of {gel}.")
    assert recipe.gel == {"SiO2": 1, "Al2O3": 0.05, "H2O": 1500}


def test_an_osda_does_not_identify_the_product():
    [recipe] = recipes(UNNAMED)
    assert (recipe.frameworks, recipe.doubts) == ((), ("the product is not named",))


def test_the_heading_or_the_title_names_the_product():
    assert summary(recipes(("Synthesis of ZSM-11", UNNAMED), title="ZSM-5")) == ["MEL: Al Na Si"]
    assert summary(recipes(("Synthesis", UNNAMED), title="Small ZSM-5")) == ["MFI: Al Na Si"]
    [doubtful] = recipes(("Synthesis", UNNAMED), title="ZSM-5 or Beta for cracking?")
    assert doubtful.doubts == ("the product could be any of ZSM-5, Beta",)
    assert recipes(("Synthesis of SBA-15", UNNAMED), title="Small ZSM-5") == ()


def test_a_short_text_is_read_under_any_heading_and_title():
    section = "Thin plates", "ZSM-5 was made from TEOS, NaAlO2 and TPAOH at 443 K for 2 d."
    assert summary(recipes(section, title="Plates: a kinetic perspective")) == ["MFI: Al Na Si"]


def test_the_list_of_materials_gives_sources_and_abbreviations():
    materials = (
        "Sodium aluminate was used as the aluminium source and CuCl2 as the copper source. "
        "N-ethyl-N-methylpiperidinium hydroxide (EMPOH) was purchased."
    )
    synthesis = "SSZ-13 was made from 1 SiO2 : 0.03 Al2O3 : 0.2 EMPOH : 20 H2O at 433 K for 5 d."
    [recipe] = recipes(("Materials", materials), ("Synthesis", synthesis))
    assert recipe.elements == {"Si", "Al", "Na"}
    assert recipe.osda == "N-ethyl-N-methylpiperidinium hydroxide (EMPOH)"


def test_a_seed_crystal_is_not_a_product():
    [recipe] = recipes(f"B-Beta seeds were added to the gel. {UNNAMED} The product was ZSM-12.")
    assert (summary([recipe]), recipe.seeds) == (["MTW: Al Na Si"], "B-Beta")


def test_ageing_crystallisation_drying_and_calcination_are_told_apart():
    [recipe] = recipes(
        "Beta was made from TEOS, TEAOH and HF. It was aged at 60 °C for 1 day, crystallized at "
        "140 °C for 5 days, dried at 100 °C overnight and calcined at 550 °C for 360 min."
    )
    assert (recipe.temperature_k, recipe.time_h) == (413.15, 120)
    assert [(s.step, s.temperature_k, s.time_h) for s in recipe.steps] == [
        ("age", 333.15, 24),
        ("crystallize", 413.15, 120),
        ("dry", 373.15, 12),
        ("calcine", 823.15, 6),
    ]


def test_evidence_points_into_the_unrepaired_paragraph():
    text = "It is ﬁne. ZSM-5 was synthe- sized in Teﬂon from SiO 2 and NaOH at 170 ℃ for 2 days."
    [recipe] = recipes(("Synthesis", f"Nothing here.\n\n{text}"))
    spans = {(e.field, e.value): text[e.start : e.end] for e in recipe.evidence}
    assert spans == {
        ("framework", "MFI"): "ZSM-5",
        ("element", "Na"): "NaOH",
        ("element", "Si"): "SiO 2",
        ("temperature_k", "443.15"): "170 ℃",
        ("time_h", "48"): "2 days",
    }
    assert {(e.place, e.quote) for e in recipe.evidence} == {("Synthesis, paragraph 2", text[11:])}


@pytest.mark.parametrize(
    ("document", "reason"),
    [
        (article("ZSM-5 was purchased from Zeolyst."), "bought"),
        (article("Zeolite Y was exchanged with NH4Cl."), "only treats"),
        (article("ZSM-5 was synthesized as reported."), "not what went into the gel"),
        (article("Smith et al. prepared ZSM-5 from TEOS and TPAOH."), "cites"),
        (article(UNNAMED, title="ZSM-5: a review"), "review"),
        (article(("Introduction", "ZSM-5 was made from TEOS in an autoclave.")), "no zeolite"),
    ],
)
def test_a_paper_with_no_recipe_gets_a_reason(document, reason):
    found = extract_recipes(document, load_rules())
    assert found.recipes == ()
    assert reason in found.reason


def test_outside_mentions_add_unknown_osdas_and_reagents():
    document = article(
        "ITQ-7 was made at 423 K for 9 d from TEOS, tetramethylgermane and spartane "
        "dication as the template."
    )
    [alone] = extract_recipes(document, load_rules()).recipes
    mentions = ["spartane dication", "tetramethylgermane", "TEOS"]
    [merged] = extract_recipes(document, load_rules(), mentions).recipes
    assert (alone.osda, alone.elements) == (None, {"Si"})
    assert (merged.osda, merged.elements) == ("spartane dication", {"Si", "Ge"})


def test_a_procedure_goes_on_under_the_heading_of_its_next_stage():
    (recipe,) = recipes(
        ("Synthesis of mordenite", "Batch composition: 5 Na2O : Al2O3 : 25 SiO2 : 700 H2O"),
        ("Crystallization", "Vessel: steel autoclave\n\nTemperature: 165 °C\n\nTime: 30 h"),
    )
    assert summary([recipe]) == ["MOR: Al Na Si"]
    assert (recipe.temperature_k, recipe.time_h) == (pytest.approx(438.15), 30)


def test_a_slash_between_colons_is_a_fraction():
    (recipe,) = recipes("ZSM-5 was made with SiO2:Al2O3:TPAOH:H2O = 1:1/50:0.2:30 at 450 K.")
    assert dict(recipe.gel) == {"SiO2": 1, "Al2O3": 0.02, "TPAOH": 0.2, "H2O": 30}
