import pytest
from articles.invented import DOI, TITLE, column, line, outline, paragraphs, pdf, read
from hypothesis import given
from hypothesis import strategies as st

from zeolit.articles.pdf import read_pdf
from zeolit.errors import ArticleError

FULL = "zeolites are made in the presence of amines, and the"


def margins(number):
    return [
        line(50, 30, f"The Invented Journal (2024) 12, {number}", size=8),
        line(50, 780, f"https://doi.org/{DOI}", size=8),
        line(590, 600, "Downloaded from a library", size=8, turned=True),
    ]


@pytest.fixture
def article():
    first = [
        line(50, 70, "The Invented Journal", size=20),
        line(50, 100, TITLE, size=18, bold=True),
        line(50, 140, "1. Introduction", bold=True),
        *column(50, 156, f"All {FULL}", FULL, "choice decides."),
        line(50, 210, "2. Experimental", bold=True),
        line(50, 226, "2.1. ITQ-17", bold=True),
        line(
            50,
            242,
            "The gel 0.8 SiO",
            "_2",
            " : 0.2 GeO",
            "_2",
            " was stirred at 10",
            "^3",
            " rpm in a",
        ),
        line(50, 254, "beaker.", "^12", " It was put in an autoclave, where it was crystal-"),
        *column(320, 140, "Fig. 1. Patterns of the products, which were", "all dried.", size=8),
        *column(
            320,
            180,
            "lized in the presence of amines in a large Teflon-",
            "lined vessel in an oven, which was held throughout at",
        ),
    ]
    second = [
        *column(50, 100, "175 °C for 14 days."),
        line(50, 140, "Table 1", size=9, bold=True),
        line(50, 151, "Gels and products", size=9),
        *(
            line(x, 170, text, size=9)
            for x, text in [(50, "Run"), (100, "Si/Ge"), (150, "Product")]
        ),
        *(
            line(50, 182, "1", size=9),
            line(100, 182, "4", "^a", size=9),
            line(150, 182, "BEC and", size=9),
        ),
        line(150, 192, "amorphous", size=9),
        *(line(50, 204, "2", size=9), line(150, 204, "MFI", size=9)),
        line(50, 220, "^a", " With seeds.", size=8),
        line(50, 260, "References", bold=True),
        *column(50, 276, "1. Doe, A. Synthesis of zeolites.", "doi:10.5555/cited"),
    ]
    return read("a.pdf", pdf(first + margins(101), margins(102) + second))


def test_paragraphs_are_whole_across_columns_pages_figures_and_running_headers(article):
    procedure = (
        "The gel 0.8 SiO2 : 0.2 GeO2 was stirred at 10³ rpm in a beaker. It was put in an "
        "autoclave, where it was crystallized in the presence of amines in a large Teflon-lined "
        "vessel in an oven, which was held throughout at 175 °C for 14 days."
    )
    assert outline(article) == [
        ("other", (), "1. Introduction", (f"All {FULL} {FULL} choice decides.",)),
        ("synthesis", ("2. Experimental",), "2.1. ITQ-17", (procedure,)),
    ]
    assert article.captions == ("Fig. 1. Patterns of the products, which were all dried.",)
    assert (article.title, article.doi, article.year) == (TITLE, DOI, 2024)


def test_a_table_keeps_its_empty_and_wrapped_cells(article):
    (table,) = article.tables
    assert (table.label, table.caption) == ("Table 1", "Gels and products")
    assert table.header == (("Run", "Si/Ge", "Product"),)
    assert table.rows == (("1", "4^a", "BEC and amorphous"), ("2", "", "MFI"))
    assert table.footnotes == ("a With seeds.",)


def test_a_manuscripts_line_numbers_are_not_quantities():
    texts = [
        f"All {FULL}",
        FULL,
        FULL,
        FULL,
        "1 SiO2 and the rest of the gel was heated and the",
        "rest.",
    ]
    page = [
        line(x, 100 + 12 * n, part)
        for n, text in enumerate(texts)
        for x, part in [(20, str(n + 7)), (50, text)]
    ]
    assert paragraphs(read("a.pdf", pdf(page))) == [" ".join(texts)]


def test_a_page_on_its_side_is_read():
    page = [line(100 + 12 * n, 700, text, turned=True) for n, text in enumerate([FULL, "rest."])]
    assert paragraphs(read("a.pdf", pdf(page))) == [f"{FULL} rest."]


def test_a_doi_in_a_footnote_is_not_the_articles():
    page = column(50, 100, f"All {FULL}", "rest.")
    page += column(
        50, 740, "[1] A. Doe, J. Inv. 2001, 3, 1–9.", "https://doi.org/10.5555/cited", size=8
    )
    assert read("a.pdf", pdf(page)).doi is None


TEXTS = [FULL, "Table 1", "Fig. 1", "Methods", "2.1 Gels", "^a", "12", "Abstract: It is.", "[1]"]
LINES = st.builds(
    line,
    st.sampled_from([50, 100, 320]),
    st.integers(2, 14).map(lambda row: 12 * row),
    st.sampled_from(TEXTS),
    size=st.sampled_from([8, 10, 16]),
    bold=st.booleans(),
)


@given(st.lists(st.lists(LINES, max_size=25), max_size=2))
def test_any_layout_keeps_the_prose_and_gives_rectangular_tables(pages):
    article = read_pdf(pdf(column(50, 400, "It was dried."), *pages))
    assert "It was dried." in paragraphs(article)[0]
    assert all(len({len(row) for row in x.header + x.rows}) <= 1 for x in article.tables)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(pdf([]), "Run OCR"), (pdf([])[:60], "damaged"), (pdf(*[[]] * 1001), "1,000 pages")],
    ids=["scan", "cut", "long"],
)
def test_a_pdf_that_cannot_be_read_says_why(content, cause):
    with pytest.raises(ArticleError, match=cause):
        read("a.pdf", content)
