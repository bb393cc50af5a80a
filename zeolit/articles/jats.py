"""JATS and its NLM forerunners, as Europe PMC, Springer Nature and most publishers give them."""

from zeolit.articles import walking
from zeolit.articles.document import Document, SectionKind, Table
from zeolit.articles.markup import Element, children, first, local_name
from zeolit.articles.outline import document
from zeolit.articles.table_markup import html_table, table
from zeolit.articles.walking import Markup, Walk

_KINDS: dict[str, SectionKind] = {
    "methods": "synthesis",
    "materials|methods": "synthesis",
    "conclusions": "conclusion",
}


def _section(walk: Walk, element: Element) -> None:
    title = walk.text(*children(element, "label", "title"))
    walk.section(element, title, _KINDS.get(element.get("sec-type", "")))


def _abstract(walk: Walk, element: Element) -> None:
    walk.section(element, walk.text(*children(element, "title")) or "Abstract", "abstract")


def _link(walk: Walk, element: Element) -> None:
    kind = element.get("ref-type")
    if kind in ("bibr", "ref") or (
        not kind and element.get("rid", "").startswith(("ref", "cit", "B"))
    ):
        walking.citation(walk, element)
    elif kind in ("table-fn", "fn"):
        walking.footnote_mark(walk, element)
    else:
        walk.enter(element)


def _title(walk: Walk, element: Element) -> None:
    """A section has read its own. That of a caption or a list is part of the text."""
    holder = element.getparent()
    if holder is not None and local_name(holder) in ("caption", "list"):
        walking.apart(walk, element)


def _bare_table(walk: Walk, element: Element) -> None:
    walk.blocks.append(html_table(walk, element))


_JATS = Markup(
    {
        _section: "sec app boxed-text notes",
        _abstract: "abstract",
        _title: "title",
        _link: "xref",
        _bare_table: "array table",
        table(
            label="label", caption="caption", notes="table-wrap-foot", marks="label"
        ): "table-wrap",
        walking.figure("label", "caption"): "fig",
        walking.one_of("table", "math", "tex-math", "textual-form"): "alternatives",
        walking.paragraph: "p list-item def-item disp-quote",
        walking.apart: "disp-formula chem-struct-wrap term def",
        walking.subscript: "sub",
        walking.superscript: "sup",
        walking.space: "break",
        walking.math: "math",
        walking.latex: "tex-math",
        walking.skip: "label ref-list ack fn fn-group graphic inline-graphic media object-id "
        "supplementary-material alt-text long-desc kwd-group sec-meta permissions bio "
        "element-citation mixed-citation",
    }
)


def read_jats(article: Element) -> Document:
    """An `article` element. Reviews and replies that are printed with it are left out."""
    front = next(iter(children(article, "front")), None)
    meta = first(front, "article-meta")
    dois = [x.text for x in children(meta, "article-id") if x.get("pub-id-type") == "doi"]
    years = [x.findtext("{*}year") for x in children(meta, "pub-date")]
    people = (x for group in children(meta, "contrib-group") for x in children(group, "contrib"))
    parts = children(article, "body", "back", "floats-group", "floats-wrap")
    return document(
        _JATS.blocks(children(meta, "abstract") + parts),
        doi=dois[0] if dois else None,
        title=_JATS.text(first(first(meta, "title-group"), "article-title")),
        date=min(filter(None, years), default=None),
        authors=(_name(x) for x in people if x.get("contrib-type", "author") == "author"),
        journal=_JATS.text(first(front, "journal-title")),
    )


def _name(person: Element) -> str:
    parts = first(person, "given-names"), first(person, "surname", "string-name", "collab")
    return Walk(_JATS).text(*parts)


def read_table(element: Element) -> Table:
    """A JATS `table` on its own."""
    return html_table(Walk(_JATS), element)
