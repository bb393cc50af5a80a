from mining.documents import recipes, summary, table

from zeolit.articles.reading import read_article
from zeolit.mining.extracting import extract_recipes
from zeolit.mining.rules import load_rules

GENERAL = (
    "Synthesis",
    "Gels of composition (1 - x) SiO2 : x GeO2 : y Al2O3 : 0.5 ROH : z HF : 5 H2O were made from "
    "TEOS, GeO2, aluminium isopropoxide and HF, and heated in autoclaves at 175 °C for 14 days.",
)


def test_columns_fill_the_variables_of_the_general_gel():
    runs = table(
        "Results", "Run | x | y | z | Product", "1 | 0.2 | 0 | 0.5 | BEC", "2 | 0 | 0.02 | 0 | Beta"
    )
    first, second = found = recipes(GENERAL, tables=[runs])
    assert summary(found) == ["BEC: F Ge Si", "BEA: Al Si"]
    assert first.gel == {"SiO2": 0.8, "GeO2": 0.2, "ROH": 0.5, "HF": 0.5, "H2O": 5}
    assert (second.temperature_k, second.time_h) == (448.15, 336)
    assert first.evidence[0].place == "Table 1, row 1, Product"


def test_ratio_columns_with_infinity_and_dashes():
    runs = table(
        "Synthesis conditions",
        "No. | Si/Ge | Si/Al | Si/B | HF/Si | T (°C) | Time (d) | Phase",
        "1 | 2 | ∞ | – | 0.5 | 150 | 7 | ITQ-17",
        "2 | ∞ | 15 | – | 0 | 175 | 14 | amorphous",
        "3 | – | – | 20^a | 0.5 | 175 | 14 | MFI + MTW",
        "4 | 5 | ∞ | – | 0.5 | 175 | 14 | ITQ-22 (amorphous)",
    )
    found = recipes(tables=[runs])
    assert summary(found) == ["BEC: F Ge Si", "failed: Al Si", "MFI MTW: B F Si", "IWW: F Ge Si"]
    assert [(r.temperature_k, r.time_h) for r in found[:2]] == [(423.15, 168), (448.15, 336)]


def test_a_column_of_cations_fills_the_gel_of_a_footnote():
    runs = table(
        "Products of the syntheses^a",
        "Run | M | x | Product^b",
        "1 | Na | 0.1 | ZSM-5",
        "2 | K | 0.1 | ZSM-22",
        "3 | Cs | 0 | quartz",
        notes=[
            "^a Gel: 0.2 R : 0.1 M2O : x Al2O3 : 4 SiO2 : 100 H2O, heated at 160 °C for 7 d.",
            "^b Determined by XRD with Cu Kα radiation and silicon as the standard.",
        ],
    )
    found = recipes(tables=[runs])
    assert summary(found) == ["MFI: Al Na Si", "TON: Al K Si", "failed: Cs Si"]
    assert found[1].gel["K2O"] == 0.1
    assert found[1].temperature_k == 433.15


def test_whole_gels_in_cells():
    runs = table(
        "Gel compositions and crystallization conditions",
        "Zeolite | Molar composition | Temperature (K) | Time (h)",
        "SAPO-34 | 1 Al2O3 : 1 P2O5 : 0.6 SiO2 : 2 TEAOH : 60 H2O | 473 | 48",
        "Zeolite L | 2.35 K2O : 1 Al2O3 : 10 SiO2 : 160 H2O | 448 | 72",
    )
    assert summary(recipes(tables=[runs])) == ["CHA: Al P Si", "LTL: Al K Si"]


def test_amounts_under_a_spanning_head_and_measured_ratios():
    runs = table(
        "Synthesis results",
        "Sample | Gel | Gel | Gel | Gel | Product | Product",
        "Sample | SiO2 | Al2O3 | Na2O | K2O | Phase | Si/Al",
        "A | 10 | 1 | 4 | 0 | FAU | 2.4",
        "B | 10 | 1 | - | 3 | LTL | 3.0",
        depth=2,
    )
    found = recipes(tables=[runs])
    assert summary(found) == ["FAU: Al Na Si", "LTL: Al K Si"]
    assert found[0].gel == {"SiO2": 10, "Al2O3": 1, "Na2O": 4}


def test_a_table_with_a_run_in_each_column():
    runs = table(
        "Synthesis conditions",
        "Run | 1 | 2",
        "Si/Al | 15 | ∞",
        "NaOH/Si | 0.2 | 0.1",
        "Product | MOR | MFI",
    )
    assert summary(recipes(tables=[runs])) == ["MOR: Al Na Si", "MFI: Na Si"]


def test_a_column_of_sources_replaces_the_reagents_of_the_text():
    text = (
        "ZSM-5 was synthesized from TEOS, TPAOH and sodium aluminate or aluminium isopropoxide at "
        "170 °C for 2 days (Table 1)."
    )
    runs = table(
        "Synthesis conditions",
        "Sample | Al source | Si/Al in gel",
        "Z1 | NaAlO2 | 30",
        "Z2 | Al(OiPr)3 | 30",
    )
    assert summary(recipes(text, tables=[runs])) == ["MFI: Al Na Si", "MFI: Al Si"]


def test_a_footnote_holds_only_for_the_rows_that_carry_its_mark():
    runs = table(
        "Syntheses",
        "Run | x | y | z | Product",
        "1 | 0 | 0 | 0 | Q",
        "2^a | 0 | 0 | 0 | MFI",
        notes=["^a KOH was added, and the gel was heated at 150 °C.", "Q: quartz."],
    )
    found = recipes(GENERAL, tables=[runs])
    assert summary(found) == ["failed: Si", "MFI: K Si"]
    assert [recipe.temperature_k for recipe in found] == [448.15, 423.15]


def test_properties_and_other_peoples_runs_are_no_recipes():
    tables = [
        table(
            "Properties of the synthesized zeolites", "Zeolite | Si/Al | Area", "ZSM-5 | 40 | 390"
        ),
        table("Cracking", "Catalyst | Si/Al | T (°C) | Products", "H-Beta | 12 | 500 | C3, C4"),
        table("Syntheses", "Si/Al | Na/Si | Product | Ref.", "10 | 0.2 | CHA | [12]"),
        table("XRD results after steaming", "Si/Al | T (°C) | Phase", "10 | 800 | CHA"),
        table("Samples", "Sample | Si/Al | Phase (XRD)", "CBV 720 | 15 | FAU"),
    ]
    assert recipes(tables=tables) == ()


def test_the_sapo_tables_come_out_row_by_row(source):
    document = read_article(source("articles/zeolite/101039c3ta12829f.html"))
    found = extract_recipes(document, load_rules()).recipes
    sapo = ["CHA: Al P Si"]
    assert summary(found) == [
        "AEL: Al P", "AEL CHA: Al P Si", *sapo * 7,
        "AWO: Al P", *["AWO CHA: Al P Si"] * 2, *sapo * 5, "failed: Al P Si",
    ]  # fmt: skip
    assert len(found) == 19  # The row of the unknown phase is doubted.
    assert {r.temperature_k for r in found} == {473.15}
    assert [r.time_h for r in found[5:10]] == [48, 3, 7, 12, 12]
    assert [r.gel.get("SiO2", 0) for r in found[:3]] == [0, 0.15, 0.3]
    osdas = [r.osda.rpartition("(")[2] for r in found]
    assert osdas == ["DIPA)"] * 9 + ["TMEDA)"] * 6 + ["HMI)"] * 4
