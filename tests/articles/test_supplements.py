import pytest
from articles.invented import DOI, GEL, TITLE, docx, jats, outline, read, run, zipped
from samples import write

from zeolit.errors import ArticleError

RAISED = '<w:vertAlign w:val="superscript"/>'
SUPPLEMENT = docx("Supporting Information", TITLE, run("Synthesis", "<w:b/>"), GEL)


def test_word_text_reads_as_it_shows():
    heading = f'<w:pPr><w:pStyle w:val="berschrift1"/></w:pPr>{run("Methods")}'
    text = run("GeO") + run("2", '<w:vertAlign w:val="subscript"/>') + run(" at 10")
    text += run("-", RAISED) + run("3", RAISED) + f"<w:del>{run(' or 5')}</w:del>"
    text += f'<w:ins>{run(" and 150 ")}</w:ins><w:r><w:sym w:char="F0B0"/></w:r>{run("C.")}'
    text += "<w:r><w:instrText>ADDIN 10.5555/cited</w:instrText></w:r>"
    text += run("1", RAISED) + run("2", RAISED)
    article = read("a.docx", docx(heading, run("ITQ-17", "<w:b/>"), text))
    assert outline(article) == [
        ("synthesis", ("Methods",), "ITQ-17", ("GeO2 at 10⁻³ and 150 °C.",))
    ]


def test_merged_word_cells_are_repeated():
    def cell(text, look=""):
        return f"<w:tc><w:tcPr>{look}</w:tcPr><w:p>{run(text)}</w:p></w:tc>"

    rows = [
        cell("Run", '<w:vMerge w:val="restart"/>') + cell("Gel", '<w:gridSpan w:val="2"/>'),
        cell("", "<w:vMerge/>") + cell("Si/Al") + cell("F/Si"),
        cell("1") + cell("15") + cell("0.5"),
    ]
    grid = f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in rows)}</w:tbl>"
    (table,) = read("a.docx", docx(run("Table S1. Gels", "<w:b/>"), grid, "a Seeded.")).tables
    assert (table.label, table.caption, table.footnotes) == ("Table S1", "Gels", ("a Seeded.",))
    assert table.header == (("Run", "Gel", "Gel"), ("Run", "Si/Al", "F/Si"))
    assert table.rows == (("1", "15", "0.5"),)


def test_a_table_of_contents_does_not_swallow_the_supplement():
    titles = ("Table of Contents", "References", "Synthesis of ITQ-17")
    article = read("a.docx", docx(*(run(x, "<w:b/>") for x in titles), GEL))
    assert outline(article) == [("synthesis", (), "Synthesis of ITQ-17", (GEL,))]


def test_a_zip_bomb_is_not_unpacked():
    with pytest.raises(ArticleError, match="limit of 50 MiB"):
        read("a.docx", zipped({"word/document.xml": bytes(51 * 2**20)}))


@pytest.mark.parametrize(
    ("parent", "name"),
    [
        ("paper.xml", "paper_SI.docx"),
        ("my paper.xml", "my paper - Supporting Information.docx"),
        ("1-s2.0-S1234-main.xml", "1-s2.0-S1234-mmc1.docx"),
        ("s41467-024-01234-5.xml", "41467_2024_1234_MOESM1_ESM.docx"),
        ("other.xml", "10.5555_own.1_si.docx"),
        ("other.xml", "10.5555_own.1.supplements/any.docx"),
    ],
)
def test_a_supplement_named_after_its_article_gets_its_doi(parent, name):
    write(parent, jats(doi=DOI if parent != "other.xml" else "10.5555/other"))
    assert read(name, docx(GEL)).doi == DOI


def test_a_supplement_that_repeats_its_neighbours_title_gets_its_doi():
    write("a.xml", jats())
    write("b.xml", jats(doi="10.5555/other").replace(TITLE, "Quite another invented zeolite paper"))
    assert read("download.docx", SUPPLEMENT).doi == DOI


def test_a_supplement_whose_article_is_unsure_gets_no_doi():
    write("a.xml", jats())
    assert read("SI.docx", docx(GEL)).doi is None
    assert read("a-Si.docx", docx(GEL)).doi is None
    write("b.xml", jats(doi="10.5555/preprint"))
    assert read("SI.docx", SUPPLEMENT).doi is None
