import json
import os
from pathlib import Path

import pytest
from articles.invented import GEL, elsevier, jats, paragraphs, read, zipped
from hypothesis import given
from hypothesis import strategies as st
from samples import write

from zeolit.articles.file_names import doi_in_name, stem_for
from zeolit.articles.formats import MAX_TEXT_BYTES, read_content
from zeolit.articles.reading import article_files, read_article
from zeolit.errors import ArticleError

BOMB = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
SPANS = "<tr>" + '<td colspan="1000" rowspan="0">a</td>' * 50 + "</tr>" + "<tr/>" * 1000
BAD = [
    ("a.xml", jats()[:-40], "malformed XML.*line"),
    ("a.xml", jats("<p>&e9;</p>", prolog=f'<!DOCTYPE a [<!ENTITY e0 "x">{BOMB}]>'), "bomb"),
    ("a.xml", jats("<sec>" * 300 + "</sec>" * 300), "depth"),
    ("a.xml", jats(f"<table-wrap><table>{SPANS}</table></table-wrap>"), "100 times"),
    ("a.xml", f"<pmc-articleset>{jats() * 2}</pmc-articleset>", "2 articles"),
    ("a.xml", "<svg/>", "<svg> is not JATS"),
    ("a.xml", elsevier(sections=""), "paywall"),
    ("a.xml", "<service-error><a>Invalid API Key</a></service-error>", "Invalid API Key"),
    ("a.xml", jats(""), "no text"),
    ("a.html", "<html>" + "<div>" * 3000 + GEL, "malformed HTML"),
    ("a.json", '{"documents": [', "malformed JSON"),
    ("a.json", "[1]", "not BioC"),
    ("a.pdf", "Access denied", "starts with 'Access denied'"),
    ("a.docx", zipped({"a": "b"}), "not a Word file"),
    ("a.doc", b"\xd0\xcf\x11\xe0", "Save it as"),
    ("a.txt", "a\0b", "NUL"),
    ("a.txt", " \n", "empty"),
    ("a.txt", b"\x89PNG\0\0\x81", "neither"),
]


@pytest.mark.parametrize(("name", "content", "cause"), BAD, ids=[cause for *_, cause in BAD])
def test_a_bad_file_is_refused_by_name_with_its_cause(name, content, cause):
    with pytest.raises(ArticleError, match=f"^{name}: .*{cause}"):
        read(name, content)


def test_a_file_past_the_limit_is_refused():
    os.truncate(write("a.xml", jats()), MAX_TEXT_BYTES + 1)
    with pytest.raises(ArticleError, match="limit of 20 MiB"):
        read_article("a.xml")


def test_no_other_file_is_opened_for_an_entity_or_a_dtd():
    secret = write("secret.txt", "hidden").absolute().as_uri()
    dtd = write("a.dtd", '<!ENTITY leak "hidden">').absolute().as_uri()
    for prolog in (
        f'<!DOCTYPE article [<!ENTITY leak SYSTEM "{secret}">]>',
        f'<!DOCTYPE article SYSTEM "{dtd}">',
        f'<!DOCTYPE article [<!ENTITY % more SYSTEM "{dtd}"> %more;]>',
    ):
        with pytest.raises(ArticleError, match="external entity"):
            read("a.xml", jats("<p>&leak;</p>", prolog=prolog))


def test_an_articles_own_entities_are_expanded():
    prolog = '<!DOCTYPE article SYSTEM "absent.dtd" [<!ENTITY zeo "SSZ-13">]>'
    assert paragraphs(read("a.xml", jats("<p>&zeo;</p>", prolog=prolog))) == ["SSZ-13"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_xml_that_an_editor_saved_again_reads_the_same(encoding):
    text = jats(prolog='\n<?xml version="1.0" encoding="UTF-8"?>')
    assert paragraphs(read("a.xml", text.encode(encoding))) == [GEL]


@pytest.mark.parametrize("unit", ["(a [1, ", "a<sub>2</sub> ", "*a $_^~ "])
@pytest.mark.parametrize("name", ["a.xml", "a.html", "a.md"])
def test_a_paragraph_of_a_megabyte_is_read(name, unit):
    text = unit * (2**20 // len(unit))
    content = {"a.xml": jats(f"<p>{text}</p>"), "a.html": f"<p>{text}", "a.md": text}[name]
    (paragraph,) = paragraphs(read(name, content))
    assert paragraph.count("a") == text.count("a")


PIECES = ["<p>", "</p>", "<table>", "<tr>", "<td>", "<h1>", "<h2>", "<sup>", "<math>", "<figure>"]
PIECES += ["Table 1", "Abstract", "References", "2.1 ", "\n", "\n\n", "|", "-", "#", "*", "$", "^"]
PIECES += ["a", "Gel.", "\t", "---", "\x01", "\x04", "[1]", '<div class="abstract">', "DOI: "]


@given(
    st.lists(st.sampled_from(PIECES), max_size=40).map("".join), st.sampled_from([".md", ".html"])
)
def test_any_text_gives_clean_paragraphs_or_a_refusal(text, suffix):
    try:
        found = paragraphs(read_content(text.encode(), suffix))
    except ArticleError:
        found = []
    assert all(x and x.isprintable() and x == " ".join(x.split()) for x in found)


@given(st.from_regex(r"10\.[0-9]{4,5}/[a-z0-9][a-z0-9_/:<>#.-]{0,20}[a-z0-9]", fullmatch=True))
def test_a_doi_is_read_back_from_its_file_name(doi):
    assert not set(stem_for(doi)) & set('/\\:<>"|?*')
    assert doi_in_name(stem_for(doi)) == doi


def test_folders_give_their_articles_in_order_and_nothing_else():
    wanted = ["in/a/z.PDF", "in/b.html", "in/bioc.json", "in/c.txt"]
    others = [
        ".x.xml",
        "~$a.docx",
        "README.md",
        "a.cif",
        "hits.json",
        "b_files/f.html",
        ".git/a.md",
    ]
    for name in [*reversed(wanted), *(f"in/{x}" for x in others), "named.dat"]:
        write(name, json.dumps({"passages": []}) if "bioc" in name else "[]")
    Path("in/a/loop").symlink_to("..")
    Path("empty").mkdir()
    failures = []
    files = article_files(["absent", "in", "empty", "named.dat"], failures.append)
    assert [file.as_posix() for file in files] == [*wanted, "named.dat"]
    assert [str(x).split(" (")[0] for x in failures] == [
        "absent: no such file or folder",
        "empty: no article in this folder",
    ]
