import json

import pytest
from articles.invented import DOI, GEL, TITLE, elsevier, jats, outline, paragraphs, read
from hypothesis import given
from hypothesis import strategies as st

from zeolit.articles.grid import Cell, lay_out


def cite(text):
    return f'<xref ref-type="bibr" rid="r1">{text}</xref>'


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("Al<sub>2</sub>O<sub>3</sub>&middot;9H<sub>2</sub>O", "Al2O3·9H2O"),
        ("Al\n <sub>\n 2\n </sub>\n O\n <sub>\n 3\n </sub>\n was used", "Al2O3 was used"),
        ("Al₂O₃ at 150\u2009℃", "Al2O3 at 150 °C"),
        ("5 × 10<sup>3</sup> h<sup>&ndash;1</sup>", "5 × 10³ h⁻¹"),
        ("150&ndash;175 <sup>o</sup>C, 90 <sup>0</sup>C", "150–175 °C, 90 °C"),
        ("by <sup>27</sup>Al NMR of Na<sup>+</sup>", "by ²⁷Al NMR of Na⁺"),
        ("at 150<sup>a</sup> K", "at 150^a K"),
        ('at 150<xref ref-type="table-fn"><sup>2</sup></xref> K', "at 150^2 K"),
        ("tricyclo[5.2.1.0<sup>2,6</sup>]decane", "tricyclo[5.2.1.0^2,6]decane"),
        (f"for 48 h.{cite(12)} Then", "for 48 h. Then"),
        (f"SSZ-13<sup>{cite(1)},{cite(2)}</sup> was", "SSZ-13 was"),
        (f"at 150 [{cite(1)}, {cite(2)}&ndash;{cite(5)}].", "at 150."),
        (f"as known ({cite('Doe, 2001')}; {cite('Roe, 2002')}).", "as known."),
        (f"after {cite('Doe (2001)')}.", "after Doe (2001)."),
        ("for 48 h.<sup>12</sup> Zeolites<sup>3-5</sup> are", "for 48 h. Zeolites are"),
        ("S<!-- a remark -->SZ\u201113 crystal\xadlized", "SSZ-13 crystallized"),
        (
            "<mml:math><mml:msub><mml:mi>GeO</mml:mi>\n<mml:mn>2</mml:mn></mml:msub>"
            "<mml:msup><mml:mn>10</mml:mn><mml:mn>3</mml:mn></mml:msup></mml:math>",
            "GeO2 10³",
        ),
        (
            r"gel<disp-formula><label>(1)</label><alternatives><tex-math>\documentclass{minimal}"
            r"\begin{document}$$1\,\mathrm{SiO_{2}}:40\,\mathrm{H_2O},\ 150^{\circ}\text{C}$$"
            r"\end{document}</tex-math><graphic/></alternatives></disp-formula>was",
            "gel 1 SiO2:40 H2O, 150°C was",
        ),
    ],
)
def test_typeset_text_keeps_its_meaning(markup, text):
    assert paragraphs(read("a.xml", jats(f"<p>{markup}</p>"))) == [text]


@pytest.mark.parametrize(
    ("titles", "kind"),
    [
        (["2. Experimental", "SSZ-13"], "synthesis"),
        (["Methods", "Materials and measurements"], "synthesis"),
        (["Results", "Synthesis and characterization"], "synthesis"),
        (["Methods", "Catalyst preparation"], "synthesis"),
        (["Methods", "Characterization"], "other"),
        (["Methods", "Catalytic tests"], "reaction"),
        (["Fischer–Tropsch synthesis"], "reaction"),
        (["Results", "Hydrothermal stability"], "other"),
        (["1. Introduction", "Synthesis of zeolites"], "other"),
        (["IV. CONCLUSIONS"], "conclusion"),
    ],
)
def test_a_section_has_the_kind_of_its_heading_or_else_of_its_parent(titles, kind):
    body = (
        "".join(f"<sec><title>{x}</title>" for x in titles) + "<p>A.</p>" + "</sec>" * len(titles)
    )
    assert outline(read("a.xml", jats(body))) == [(kind, tuple(titles[:-1]), titles[-1], ("A.",))]


def test_a_figure_or_table_does_not_cut_its_paragraph():
    floats = "<fig><label>Fig. 1</label><caption><title>XRD.</title><p>Fresh.</p></caption></fig>"
    floats += "<table-wrap><label>Table 1.</label><caption><p>Gels</p></caption></table-wrap>"
    article = read("a.xml", jats(f"<p>It was {floats}Ge-rich.</p>"))
    assert paragraphs(article) == ["It was Ge-rich."]
    assert article.captions == ("Fig. 1 XRD. Fresh.",)
    assert [(x.label, x.caption, x.rows) for x in article.tables] == [("Table 1", "Gels", ())]


def test_a_cited_doi_is_not_the_articles():
    assert read("a.xml", jats(doi=None)).doi is None
    article = read("a.xml", jats())
    assert (article.doi, article.title, article.year) == (DOI, TITLE, 2024)


def test_springers_api_wraps_jats():
    assert read("a.xml", f"<response><records>{jats()}</records></response>") == read(
        "b.xml", jats()
    )


def test_cals_cells_go_to_their_named_columns():
    table = """<ce:table><ce:label>Table 2</ce:label><tgroup cols="4">
    <colspec colname="a"/><colspec colname="b"/><colspec colname="d" colnum="4"/>
    <spanspec spanname="all" namest="a" nameend="d"/>
    <thead><row><entry namest="a" nameend="b">Gel</entry><entry>T</entry><entry>Phase</entry></row>
    </thead><tbody><row><entry spanname="all">With HF</entry></row>
    <row><entry morerows="1">9<ce:cross-ref refid="tblfn1"><ce:sup>1</ce:sup></ce:cross-ref></entry>
    <entry colname="d">BEC</entry></row><row><entry>5</entry></row></tbody></tgroup>
    <ce:table-footnote><ce:label>1</ce:label><ce:note-para>Seeded.</ce:note-para>
    </ce:table-footnote></ce:table>"""
    (found,) = read("a.xml", elsevier(floats=table)).tables
    assert found.header == (("Gel", "Gel", "T", "Phase"),)
    assert found.rows == (("With HF",) * 4, ("9^1", "", "", "BEC"), ("9^1", "5", "", ""))
    assert found.footnotes == ("1 Seeded.",)


def test_elsevier_sections_nest_and_lose_their_citations():
    text = 'SiO<ce:inf>2</ce:inf>:40<ce:hsp/>H<ce:inf>2</ce:inf>O <ce:cross-ref refid="b1">[7]'
    body = f"""<ce:section><ce:label>2</ce:label><ce:section-title>Experimental</ce:section-title>
    <ce:section><ce:section-title>BEC</ce:section-title><ce:para>{text}</ce:cross-ref>.</ce:para>
    </ce:section></ce:section>"""
    article = read("a.xml", elsevier(body))
    assert outline(article) == [("synthesis", ("2 Experimental",), "BEC", ("SiO2:40 H2O.",))]
    assert (article.doi, article.title, article.year) == (DOI, TITLE, 2024)


def test_grobids_flat_divisions_nest_by_their_numbers():
    tei = f"""<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt>
    <title>{TITLE}</title></titleStmt><sourceDesc/></fileDesc></teiHeader><text><body>
    <div><head n="2">Experimental</head></div><div><head n="2.1">BEC</head>
    <p>A gel <ref type="bibr">[3]</ref> of:</p><formula>1 SiO2<label>(1)</label></formula>
    <p>was heated.</p></div><figure type="table"><head>Table 1</head><figDesc>Gels</figDesc>
    <table><row><cell cols="2">Gel</cell></row><row><cell>1</cell><cell>2</cell></row></table>
    </figure></body><back><div type="references"><listBibl><biblStruct>
    <idno type="DOI">10.5555/cited</idno></biblStruct></listBibl></div></back></text></TEI>"""
    article = read("a.tei.xml", tei)
    text = "A gel of: 1 SiO2 was heated."
    assert outline(article) == [("synthesis", ("2 Experimental",), "2.1 BEC", (text,))]
    assert (article.doi, article.title) == (None, TITLE)
    (table,) = article.tables
    assert (table.label, table.header, table.rows) == ("Table 1", (("Gel", "Gel"),), (("1", "2"),))


def test_springers_own_markup_is_read():
    markup = f"""<Publisher><Journal><Article><ArticleInfo><ArticleDOI>{DOI}</ArticleDOI>
    <ArticleTitle>{TITLE}</ArticleTitle></ArticleInfo><Body><Section1><Heading>Synthesis</Heading>
    <Para>GeO<Subscript>2</Subscript> [<CitationRef>4</CitationRef>].<Table><Caption>
    <CaptionNumber>Table 1</CaptionNumber><CaptionContent><SimplePara>Gels</SimplePara>
    </CaptionContent></Caption><tgroup><thead><row><entry>T</entry></row></thead><tbody><row>
    <entry><SimplePara>150</SimplePara></entry></row></tbody></tgroup><tfooter><SimplePara>
    <Superscript>a</Superscript>Seeded</SimplePara></tfooter></Table></Para></Section1></Body>
    </Article></Journal></Publisher>"""
    article = read("a.xml", markup)
    assert (article.doi, article.title, paragraphs(article)) == (DOI, TITLE, ["GeO2."])
    (table,) = article.tables
    assert (table.label, table.caption, table.footnotes) == ("Table 1", "Gels", ("a Seeded",))


def test_ncbis_bioc_gives_sections_and_tables():
    grid = "<table><tr><th>T</th></tr><tr><td>150</td></tr></table>"
    passages = [
        ({"type": "front", "article-id_doi": DOI, "year": "2024"}, TITLE),
        ({"type": "abstract"}, "Short."),
        ({"type": "title_1"}, "Methods"),
        ({"type": "title_2"}, "BEC"),
        ({"type": "paragraph"}, GEL),
        ({"type": "table_caption"}, "Gels"),
        ({"type": "table", "xml": grid}, "T 150"),
        ({"type": "table_footnote"}, "a Seeded"),
        ({"type": "ref", "section_type": "REF", "pub-id_doi": "10.5555/cited"}, "Cited"),
    ]
    content = [{"documents": [{"passages": [{"infons": x, "text": y} for x, y in passages]}]}]
    article = read("a.json", json.dumps(content))
    assert (article.doi, article.title, article.year) == (DOI, TITLE, 2024)
    assert outline(article) == [
        ("abstract", (), "Abstract", ("Short.",)),
        ("synthesis", ("Methods",), "BEC", (GEL,)),
    ]
    (table,) = article.tables
    assert (table.caption, table.rows, table.footnotes) == ("Gels", (("150",),), ("a Seeded",))


@given(st.lists(st.lists(st.tuples(st.integers(1, 3), st.integers(0, 3)), max_size=5), max_size=6))
def test_any_spans_give_a_rectangle_that_holds_every_cell(spans):
    rows = [[Cell(f"{i},{j}", *x) for j, x in enumerate(row)] for i, row in enumerate(spans)]
    table = lay_out([], rows)
    grid = table.header + table.rows
    assert len({len(row) for row in grid}) <= 1
    assert {x for row in grid for x in row} - {""} == {cell.text for row in rows for cell in row}
