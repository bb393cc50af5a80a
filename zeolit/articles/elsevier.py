"""Elsevier's XML: a reply of its article API, an XOCS document, or a bare article."""

import re

from zeolit.articles import walking
from zeolit.articles.document import Document
from zeolit.articles.markup import Element, children, first
from zeolit.articles.outline import document
from zeolit.articles.plain_text import text_blocks
from zeolit.articles.table_markup import table
from zeolit.articles.walking import Markup, Walk
from zeolit.errors import ArticleError

_GLYPHS = {"sbnd": "–", "dbnd": "=", "tbnd": "≡", "rad": "·", "lbond2": "=", "rbond2": "="}
_REFERENCE = re.compile(r"bib|(?:bb?|b?r)\d|ref|b_", re.IGNORECASE)
_FOOTNOTE = re.compile(r"t(?:bl|able)?\d*fn?|fn|tn", re.IGNORECASE)


def _section(walk: Walk, element: Element) -> None:
    walk.section(element, walk.text(*children(element, "label", "section-title")))


def _abstract(walk: Walk, element: Element) -> None:
    walk.section(element, walk.text(*children(element, "section-title")) or "Abstract", "abstract")


def _link(walk: Walk, element: Element) -> None:
    target = element.get("refid", "")
    if _REFERENCE.match(target) or (element.text or "").startswith("["):
        walking.citation(walk, element)
    elif _FOOTNOTE.match(target):
        walking.footnote_mark(walk, element)
    else:
        walk.enter(element)


def _glyph(walk: Walk, element: Element) -> None:
    walk.pieces.append(_GLYPHS.get(element.get("name", ""), " "))


_ELSEVIER = Markup(
    {
        _section: "section abstract-sec",
        _abstract: "abstract",
        _link: "cross-ref cross-refs",
        _glyph: "glyph",
        table(
            label="label", caption="caption", notes="legend table-footnote", marks="label"
        ): "table",
        walking.figure("label", "caption"): "figure",
        walking.paragraph: "para simple-para note-para list-item salutation",
        walking.apart: "formula def-term",
        walking.subscript: "inf",
        walking.superscript: "sup",
        walking.space: "hsp vsp br",
        walking.math: "math",
        walking.skip: "label section-title acknowledgment conflict-of-interest footnote "
        "e-component alt-text inline-figure bibliography further-reading",
    }
)


def read_elsevier(root: Element) -> Document:
    """The article within any of Elsevier's wrappers."""
    core = next(iter(children(root, "coredata")), None)
    meta = first(root, "meta")
    head, body = first(root, "head", "simple-head"), first(root, "body", "sections")
    floats = first(root, "floats")
    is_apart = floats is not None and not any(x is body for x in floats.iterancestors())
    parts = [*children(head, "abstract"), body, floats if is_apart else None]
    blocks = _ELSEVIER.blocks(part for part in parts if part is not None)
    if body is None:
        # Articles from before about 1995 come as the text of their scanned pages.
        scanned = first(root, "rawtext")
        if scanned is None or not scanned.text:
            raise ArticleError(
                "Elsevier gave only the abstract or the metadata, as it does behind its paywall. "
                "Fetch it again from a network that subscribes to the journal"
            )
        blocks += text_blocks(scanned.text)

    def field(*places: tuple[Element | None, str]) -> str | None:
        found = (x for holder, name in places for x in children(holder, name))
        return next(filter(None, map(_ELSEVIER.text, found)), None)

    info = first(root, "item-info")
    rights = children(info, "copyright")
    people = (x for group in children(head, "author-group") for x in children(group, "author"))
    return document(
        blocks,
        doi=field((core, "doi"), (meta, "doi"), (info, "doi")),
        title=field((head, "title"), (core, "title")),
        date=field((core, "coverDate"), (meta, "cover-date-year"))
        or (rights[0].get("year") if rights else None),
        authors=(Walk(_ELSEVIER).text(*children(x, "given-name", "surname")) for x in people),
        journal=field((core, "publicationName"), (meta, "srctitle")),
    )
