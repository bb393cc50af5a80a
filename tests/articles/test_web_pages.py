import pytest
from articles.invented import DOI, GEL, PROSE, TITLE, outline, paragraphs, read

from zeolit.errors import ArticleError

MARKED_GEL = (
    "The gel 0.8 SiO<sub>2</sub> : 0.2 GeO<sub>2</sub> was heated at 150&ndash;175&nbsp;&deg;C "
    "and 10<sup>3</sup> rpm."
)
GRID = "<tr><th>Run</th><th>T</th></tr><tr><td>1</td><td>150<sup>a</sup></td></tr>"
REFERENCES = '<h2>References</h2><ol><li><a class="doi" href="https://doi.org/10.5555/cited">x</a>'


def page(body, head=f'<meta name="citation_doi" content="{DOI}">'):
    return (
        f"<!DOCTYPE html><html><head>{head}<script>var paywall</script></head><body>"
        f'<nav><a href="/">Sign in via your institution</a></nav><h1>{TITLE}</h1>{body}'
        f"{REFERENCES}</body></html>"
    )


@pytest.mark.parametrize(
    "citation",
    [
        '<a href="#cit1"><sup><span class="sup_ref">1,2</span></sup></a>',
        '<span><a href="#anie1-bib-0012" class="bibLink tab-link">12</a></span>',
        '<sup><a href="/articles/a#ref-CR12">12</a>,<a href="/articles/a#ref-CR13">13</a></sup>',
        ' [<a href="#B12-catalysts-01" class="html-bibr">12</a>]',
        '<a href="javascript:void(0);" class="ref ref12">(12)</a>',
    ],
)
def test_each_publishers_citation_is_dropped(citation):
    article = read("a.html", page(f"<h2>Synthesis</h2><p>{MARKED_GEL}{citation}</p>"))
    assert outline(article) == [("synthesis", (), "Synthesis", (GEL,))]
    assert (article.doi, article.title) == (DOI, TITLE)


@pytest.mark.parametrize(
    "table",
    [
        f"<table><caption>Table 1. Gels</caption>{GRID}</table><p><sup>a</sup>Seeded.</p>",
        f"<div><header><span>Table 1. </span>Gels</header><div><table>{GRID}</table></div>"
        '<div class="article-section__table-footnotes"><ul><li>[a] Seeded.</li></ul></div></div>',
        f'<h4>Table 1.</h4><p>Gels</p><table>{GRID}</table><p><a href="t">Open in a new tab</a></p>'
        '<dl class="footnotes"><dt>a</dt><dd>Seeded.</dd></dl>',
        f"<figure><table>{GRID}<tfoot><tr><td colspan=2>a Seeded.</td></tr></tfoot></table>"
        "<figcaption><b>Table 1</b> Gels</figcaption></figure>",
    ],
)
def test_a_table_finds_its_caption_and_footnotes(table):
    body = f"<h2>Synthesis</h2><p>Table 1 shows the gels.</p>{table}<p>{MARKED_GEL}</p>"
    article = read("a.html", page(body))
    (found,) = article.tables
    assert (found.label, found.caption, found.footnotes) == ("Table 1", "Gels", ("a Seeded.",))
    assert (found.header, found.rows) == ((("Run", "T"),), (("1", "150^a"),))
    assert outline(article) == [("synthesis", (), "Synthesis", ("Table 1 shows the gels.", GEL))]


def test_a_table_that_only_places_things_is_not_data():
    figure = "<table><tr><td><img></td></tr><tr><td></td><td><b>Fig. 1</b> XRD.</td></tr></table>"
    body = f"<table><tr><td>Menu</td><td><h2>Synthesis</h2>{MARKED_GEL}{figure}</td></tr></table>"
    article = read("a.html", page(body))
    assert (article.tables, article.captions) == ((), ("Fig. 1 XRD.",))
    assert outline(article)[-1] == ("synthesis", (), "Synthesis", (GEL,))


def test_scripts_by_style_and_formulas_by_mathjax_are_read_once():
    text = (
        'GeO<span style="vertical-align:sub">2</span>, 10<span class="sup">3</span>, '
        '<span class="MathJax"><nobr>x2</nobr><math><msup><mi>x</mi><mn>2</mn></msup></math></span>'
        r', <span class="mathjax-tex">\(\mathrm{Al_2O_3}\)</span>.'
    )
    article = read("a.html", page(f"<h2>Synthesis</h2><p>{text * 5}</p>"))
    assert paragraphs(article) == ["GeO2, 10³, x², Al2O3." * 5]


def test_a_letter_with_no_headings_is_not_all_abstract_or_keywords():
    body = f'<div class="abstract"><p>Short.</p></div><h2>Keywords</h2><p>Ge</p><p>{PROSE * 30}</p>'
    article = read("a.html", page(body))
    assert [(x.kind, x.paragraphs) for x in article.sections] == [
        ("abstract", ("Short.",)),
        ("other", (PROSE * 30,)),
    ]


def test_without_metadata_only_a_doi_above_the_text_is_the_pages_own():
    body = f"<h2>Experimental</h2><p>{MARKED_GEL * 2}</p><p>https://doi.org/10.5555/cited</p>"
    assert read("a.html", page(body, head="")).doi is None
    assert read("a.html", page(f"<p>DOI: {DOI}</p>{body}", head="")).doi == DOI


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (f"<h2>Abstract</h2><p>{PROSE * 9}</p><button>Purchase PDF</button>", "paywall"),
        (f"<p>{PROSE * 40}</p><h2>Section snippets</h2><h3>Synthesis</h3><p>{GEL}</p>", "snippets"),
        ("<title>Just a moment...</title>", "Just a moment"),
        (f"<h1>{TITLE}</h1><h2>Abstract</h2><p>{PROSE * 9}</p>", "only an abstract"),
    ],
)
@pytest.mark.parametrize("name", ["a.html", "a.pdf", "a.xml"])
def test_a_paywall_is_refused_whatever_the_file_is_called(body, cause, name):
    with pytest.raises(ArticleError, match=cause):
        read(name, f"<!DOCTYPE html><html>{body}</html>")
