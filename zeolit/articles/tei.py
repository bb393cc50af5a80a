"""TEI as GROBID writes it."""

from zeolit.articles import walking
from zeolit.articles.blocks import Caption, guessed_heading
from zeolit.articles.captions import captioned
from zeolit.articles.document import Document
from zeolit.articles.grid import Cell, lay_out
from zeolit.articles.markup import Element, children, first, whole_number
from zeolit.articles.outline import document
from zeolit.articles.walking import Markup, Walk


def _division(walk: Walk, element: Element) -> None:
    if element.get("type") not in ("references", "acknowledgement", "funding"):
        walking.paragraph(walk, element)


def _abstract(walk: Walk, element: Element) -> None:
    walk.section(element, "Abstract", "abstract")


def _heading(walk: Walk, element: Element) -> None:
    """GROBID's divisions are flat, so only a heading's number and words give its level."""
    title = f"{element.get('n', '')} {walk.text(element)}".strip()
    walk.end_paragraph()
    heading = guessed_heading(title)
    walk.blocks.append(heading._replace(level=walk.level + heading.level))


def _link(walk: Walk, element: Element) -> None:
    kind = element.get("type")
    action = (
        walking.citation
        if kind == "bibr"
        else walking.footnote_mark
        if kind == "foot"
        else Walk.enter
    )
    action(walk, element)


def _styled(walk: Walk, element: Element) -> None:
    style = element.get("rend", "")
    action = (
        walking.superscript
        if "sup" in style
        else walking.subscript
        if "sub" in style
        else Walk.enter
    )
    action(walk, element)


def _figure(walk: Walk, element: Element) -> None:
    label, caption = (walk.text(*children(element, name)) for name in ("head", "figDesc"))
    if element.get("type") != "table":
        walk.blocks.append(
            Caption(caption if caption.startswith(label[:6]) else f"{label} {caption}")
        )
        return
    rows = [
        [
            Cell(
                walk.text(cell),
                whole_number(cell.get("cols"), 1) or 1,
                whole_number(cell.get("rows"), 1),
            )
            for cell in children(row, "cell")
        ]
        for row in children(first(element, "table"), "row")
    ]
    notes = map(walk.text, children(element, "note"))
    walk.blocks.append(captioned(lay_out([], rows), "", f"{label} {caption}".strip(), notes))


_TEI = Markup(
    {
        _division: "div",
        _abstract: "abstract",
        _heading: "head",
        _link: "ref",
        _styled: "hi",
        _figure: "figure",
        walking.paragraph: "p item",
        walking.apart: "formula s",
        walking.space: "lb",
        walking.skip: "note label listBibl",
    }
)


def read_tei(root: Element) -> Document:
    """A `TEI` element."""
    header = first(root, "teiHeader")
    source = first(header, "sourceDesc")
    dois = (
        []
        if source is None
        else [x for x in source.iter("{*}idno") if x.get("type", "").upper() == "DOI"]
    )
    date = first(first(header, "publicationStmt"), "date")
    date = first(source, "date") if date is None else date
    names = (first(x, "persName") for x in children(first(source, "analytic"), "author"))
    return document(
        _TEI.blocks(children(first(header, "profileDesc"), "abstract") + children(root, "text")),
        doi=dois[0].text if dois else None,
        title=_TEI.text(first(first(header, "titleStmt"), "title")),
        date=None if date is None else date.get("when", date.text),
        authors=(Walk(_TEI).text(*children(name, "forename", "surname")) for name in names),
        journal=_TEI.text(first(first(source, "monogr"), "title")),
    )
