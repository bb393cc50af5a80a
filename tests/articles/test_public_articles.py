import re

import pytest
from articles.invented import paragraphs

from zeolit.articles.reading import article_files, read_article

# A part of a page with no title, and files that state no DOI of their own.
UNTITLED = {"ELAGOO.html"}
WITHOUT_DOI = {"PMC8885717_bioc.json", "2020.acl-main.207.tei.xml", "N18-3011.tei.xml"}
TABLE_MARKUP = r'<table-wrap[ >]|<ce:table[ >]|<figure[^>]* type="table"|<table class="tgroup'


@pytest.mark.parametrize("folder", ["formats", "not-zeolite", "zeolite"])
def test_every_real_article_gives_its_title_doi_sections_and_tables(source, folder):
    for file in article_files(source(f"articles/{folder}")):
        article, raw = read_article(file), file.read_text("latin-1")
        assert (article.title is None) == (file.name in UNTITLED), file
        assert (article.doi is None) == (file.name in WITHOUT_DOI), file
        if article.doi and file.name not in UNTITLED and file.suffix != ".pdf":
            assert article.doi.startswith(re.search(r"\b10\.\d{4}/\w+", raw)[0].lower()), file
        assert sum(map(len, paragraphs(article))) > 2000, file
        assert all(text.isprintable() for text in paragraphs(article)), file
        assert len(article.tables) >= len(re.findall(TABLE_MARKUP, raw)), file


def test_a_page_gives_the_paragraphs_that_auto_corpus_found_in_it(source):
    def words(name):
        article = read_article(source(f"articles/formats/pmc/{name}"))
        return {" ".join(re.findall("[a-z]{3,}", text)) for text in paragraphs(article)}

    theirs, ours = words("PMC8885717_bioc.json"), words("PMC8885717.html")
    assert len(theirs & ours) >= 0.9 * len(theirs | ours)


def test_awkward_tables_are_one_grid_in_every_markup(source):
    tables = [read_article(x).tables[0] for x in article_files(source("articles/awkward"))]
    assert len(tables) == 3
    assert len({(x.label, x.caption, x.header, x.rows) for x in tables}) == 1
    assert [len(row) for row in tables[0].header + tables[0].rows] == [4] * 5


def test_a_real_pdf_has_whole_paragraphs_and_its_table(source):
    article = read_article(source("articles/zeolite/s41467-023-38738-5.pdf"))
    methods = [x for x in article.sections if x.kind == "synthesis"]
    assert [len(x.paragraphs) for x in methods] == [2, 1]
    assert all(x[0].isupper() and x.endswith(".") for part in methods for x in part.paragraphs)
    assert not any("Nature Communications" in text for text in paragraphs(article))
    (table,) = article.tables
    assert (len(table.header[0]), len(table.rows), len(table.footnotes)) == (10, 2, 7)
