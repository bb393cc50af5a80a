"""Springer's own A++ XML. Its JATS goes to that reader."""

from zeolit.articles import walking
from zeolit.articles.document import Document
from zeolit.articles.markup import Element, children, first, local_name
from zeolit.articles.outline import document
from zeolit.articles.table_markup import table
from zeolit.articles.walking import Markup, Walk


def _section(walk: Walk, element: Element) -> None:
    title = walk.text(*children(element, "Heading"))
    walk.section(element, title, "abstract" if local_name(element) == "Abstract" else None)


def _equation(walk: Walk, element: Element) -> None:
    forms = {form.get("Format"): form for form in children(element, "EquationSource")}
    if "MATHML" in forms:
        walking.math(walk, forms["MATHML"])
    elif "TEX" in forms:
        walking.latex(walk, forms["TEX"])


_SPRINGER = Markup(
    {
        _section: "Abstract AbstractSection Section1 Section2 Section3 Section4 Section5 Appendix",
        _equation: "Equation InlineEquation",
        table(label="CaptionNumber", caption="Caption", notes="tfooter", marks="Mark"): "Table",
        walking.figure("Caption"): "Figure",
        walking.paragraph: "Para SimplePara ListItem",
        walking.apart: "CaptionNumber",
        walking.subscript: "Subscript",
        walking.superscript: "Superscript",
        walking.citation: "CitationRef",
        walking.skip: "Heading ItemNumber Footnote MediaObject InlineMediaObject RefTarget",
    }
)


def read_springer(article: Element) -> Document:
    """An `Article` element."""
    info, header = first(article, "ArticleInfo"), first(article, "ArticleHeader")
    parts = children(article, "Body") + children(first(article, "ArticleBackmatter"), "Appendix")
    names = (first(x, "AuthorName") for x in children(first(header, "AuthorGroup"), "Author"))
    dated = first(info, "OnlineDate", "ArticleCopyright")
    return document(
        _SPRINGER.blocks(children(header, "Abstract") + parts),
        doi=_SPRINGER.text(first(info, "ArticleDOI")),
        title=_SPRINGER.text(first(info, "ArticleTitle")),
        date=_SPRINGER.text(first(dated, "Year", "CopyrightYear")),
        authors=(Walk(_SPRINGER).text(*children(x, "GivenName", "FamilyName")) for x in names),
        journal=_SPRINGER.text(
            first(first(article.getroottree().getroot(), "JournalInfo"), "JournalTitle")
        ),
    )
