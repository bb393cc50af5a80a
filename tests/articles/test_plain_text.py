import textwrap

import pytest
from articles.invented import DOI, GEL, PROSE, TITLE, outline, paragraphs, read

PARTS = [TITLE, f"DOI: {DOI}", "Introduction", f"{PROSE} {PROSE} {PROSE}", "Synthesis of ITQ-17"]
PARTS += [f"{GEL} {PROSE} It was dried.", "References", "1. A. Doe, J. Inv., doi:10.5555/cited"]


@pytest.mark.parametrize("between", ["\n\n", "\n", "\r\n\r\n"])
@pytest.mark.parametrize("width", [64, 9999])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_reads_the_same_however_it_was_wrapped_and_saved(between, width, encoding):
    text = between.join(textwrap.fill(part, width) for part in PARTS)
    article = read("a.txt", text.encode(encoding))
    assert (article.title, article.doi) == (TITLE, DOI)
    assert outline(article) == [
        ("other", (), "Introduction", (PARTS[3],)),
        ("synthesis", (), "Synthesis of ITQ-17", (PARTS[5],)),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Synthesis of ZSM-5 used a gel of\n\n1.0 SiO2 : 0.02 Al2O3 : 30 H2O\n\nand 170 °C.",
        "Mix it.\n\n1.5 Na2O 1.0 Al2O3 2 SiO2\n\nAdd this.\n\n2.5 NaOH\n\nHeat it.",
        "2.5 g NaOH\n\n10 g Ludox HS-40\n\nHeat at 150 °C",
        "1. Dissolve NaOH in water\n2. Add Ludox\n3. Heat it",
        "*BEA and *MRE, or ZSM-5* at ~150 °C for ~2 d, cost $5 and $6, sample_a_1, pH < 9 > 7",
    ],
)
def test_no_word_of_a_procedure_is_taken_for_a_heading_or_a_mark(text):
    words = [x for x in text.split() if x not in ("1.", "2.", "3.")]
    kept = " ".join(paragraphs(read("a.md", text))).split()
    assert [x for x in kept if x not in ("1.", "2.", "3.")] == words


@pytest.mark.parametrize(
    ("lines", "text"),
    [
        ("crystal-\nlized", "crystallized"),
        ("SSZ-\n13 and 150–\n175", "SSZ-13 and 150–175"),
        ("as-\nmade, OSDA-\nfree, Teflon-\nlined", "as-made, OSDA-free, Teflon-lined"),
        ("co-\ntemplate, a co-template", "co-template, a co-template"),
        ("micro-\nand mesopores", "micro- and mesopores"),
    ],
)
def test_only_a_typesetters_hyphen_is_taken_out(lines, text):
    assert paragraphs(read("a.txt", f"It is {lines}.")) == [f"It is {text}."]


@pytest.mark.parametrize(
    "formula",
    [
        "Al<sub>2</sub>O<sub>3</sub>",
        "Al~2~O~3~",
        "Al$_2$O$_3$",
        r"$\mathrm { A l _ { 2 } O _ { 3 } }$",
        "Al_2O_3",
        "**Al₂O₃**",
    ],
)
def test_every_way_to_type_a_formula_gives_the_same(formula):
    article = read("a.md", f"Use {formula} [3], *not* 10^3^ or [this](http://x.test).")
    assert paragraphs(article) == ["Use Al2O3, not 10³ or this."]


def test_markdown_has_front_matter_headings_lists_and_tables():
    text = f"""---\ntitle: "{TITLE}"\ndoi: {DOI}\nyear: 2024\n---\n
## Methods\n### BEC\nThe gel held:\n- GeO2,\n- HF.\n
**Table 1.** Gels\n\n| Run | T |\n|---|:-:|\n| 1 | 150<sup>a</sup> |\n\n<sup>a</sup> Seeded.\n"""
    article = read("a.md", text)
    assert (article.title, article.doi, article.year) == (TITLE, DOI, 2024)
    assert outline(article) == [("synthesis", ("Methods",), "BEC", ("The gel held: GeO2, HF.",))]
    (table,) = article.tables
    assert (table.label, table.caption, table.footnotes) == ("Table 1", "Gels", ("a Seeded.",))
    assert (table.header, table.rows) == ((("Run", "T"),), (("1", "150^a"),))


def test_pasted_spaces_and_colour_codes_change_nothing():
    text = f"# {TITLE}\n\n## Synthesis\n\n{GEL}"
    assert read("a.md", f"\x1b[32m{text}\x1b[0m".replace(" ", "\xa0")) == read("b.md", text)


def test_a_pasted_spreadsheet_is_a_table():
    (table,) = read("a.txt", "Table 1 Gels\nRun\tSi/Al\tPhase\n1\t\tMFI\n2\t15\tCHA\n").tables
    assert (table.caption, table.rows) == ("Gels", (("1", "", "MFI"), ("2", "15", "CHA")))


@pytest.mark.parametrize(
    "text",
    [
        "It was made as in doi:10.5555/cited and dried.",
        "It was made as described in\nhttps://doi.org/10.5555/cited",
        "[1] A. Doe, A zeolite, J. Inv.\nhttps://doi.org/10.5555/cited",
        "Doe, A., J. Inv. 2001, 3, 1–9.\nDOI: 10.5555/cited",
        "It was dried.\n\nReferences\n\nDOI: 10.5555/cited",
        "https://doi.org/10.5555/cited\nhttps://doi.org/10.5555/other",
    ],
)
def test_a_cited_doi_is_not_the_texts_own(text):
    assert read("a.txt", f"{text}\n\nSynthesis\n\n{GEL}").doi is None
