"""What the elements of a publisher's web page do, by their tags, classes and links."""

import re
from dataclasses import replace
from functools import cache, lru_cache

from zeolit.articles import headings, walking
from zeolit.articles.blocks import Block, Caption, Heading, Note
from zeolit.articles.markup import Element, first, parse_html
from zeolit.articles.table_markup import html_table
from zeolit.articles.walking import Action, Markup, Walk
from zeolit.resources import rule_file

_TO_REFERENCE = re.compile(r"#(?:.*[-_])?(?:cit|b?bib|ref|cr|bb?|r|br)[-_]?\d", re.IGNORECASE)
_TO_FOOTNOTE = re.compile(r"#(?:.*fn|tn\d|tf\d|.*note)", re.IGNORECASE)
_SHIFTED = re.compile(r"vertical-align: ?(sub|super)")
_SUBHEADING_LEVEL = 7


@cache
def page_rule(table: str, name: str) -> re.Pattern[str]:
    """One list of `extractors/articles/pages.toml`, as a pattern."""
    return re.compile("|".join(rule_file("articles", "pages")[table][name]), re.IGNORECASE)


@lru_cache(maxsize=8192)
def _action_for_names(names: str) -> Action | None:
    words = names[:500].split()
    return next(
        (
            action
            for part, action in _PARTS.items()
            if any(map(page_rule("parts", part).fullmatch, words))
        ),
        None,
    )


def _span(walk: Walk, element: Element) -> None:
    action = _action_for_names(names) if (names := element.get("class")) else None
    if action is None and (style := element.get("style")) and (match := _SHIFTED.search(style)):
        action = walking.subscript if match[1] == "sub" else walking.superscript
    (action or Walk.enter)(walk, element)


def _block(walk: Walk, element: Element) -> None:
    action = _action_for_names(element.get("class", ""))
    if action is None and element.tag in ("div", "section", "ol", "ul"):
        action = _action_for_names(element.get("id", "").rstrip("0123456789"))
    if action not in (None, walking.citation, walking.subscript, walking.superscript):
        action(walk, element)
    elif not _is_menu_item(element):
        walk.end_paragraph()
        walk.enter(element)
        walk.end_paragraph()


def _is_menu_item(element: Element) -> bool:
    if len(element) != 1 or (link := element[0]).tag != "a" or link.get("href") is None:
        return False
    return not f"{element.text or ''}{link.tail or ''}".strip() and link.find("h1") is None


def _heading(walk: Walk, element: Element) -> None:
    walk.end_paragraph()
    if walk.is_inline:
        walking.apart(walk, element)
    elif title := walk.text(element) or walk.text(first(element, "button")):
        tag = str(element.tag)
        level = int(tag[1]) if tag[0] == "h" else _SUBHEADING_LEVEL
        # Within an abstract the page's own headings are subheadings.
        walk.blocks.append(Heading(level + _SUBHEADING_LEVEL * walk.level, title))


def _abstract(walk: Walk, element: Element) -> None:
    if walk.level or walk.is_inline:
        walking.paragraph(walk, element)
        return
    walk.end_paragraph()
    start = len(walk.blocks)
    walk.section(element, "Abstract", "abstract")
    # Some sites give the whole article the class of its abstract.
    inner = [x for x in walk.blocks[start:] if isinstance(x, Heading)]
    if any(
        headings.numbered_level(x.title) or x.title.lower().startswith("experimental")
        for x in inner
    ):
        del walk.blocks[start]


def _note(walk: Walk, element: Element) -> None:
    if walk.is_inline:
        walk.enter(element)
        return
    walk.end_paragraph()
    mark = ""
    for text in walk.paragraphs(element):
        if len(text.removeprefix("Table ")) <= 3 and not mark:
            mark = text.removeprefix("Table ") + " "
        else:
            walk.blocks.append(Note(mark + text))
            mark = ""


def _mark(walk: Walk, element: Element) -> None:
    """It starts the next footnote."""
    walk.end_paragraph()
    walking.apart(walk, element)


def _link(walk: Walk, element: Element) -> None:
    address, names = element.get("href", "")[-100:], element.get("class", "")
    target = address[address.find("#") :]
    # ACS links its citations by script, and gives them the class of links to figures.
    if _TO_REFERENCE.match(target) or (
        names.startswith("ref") and (len(target) < 2 or "void" in address)
    ):
        walking.citation(walk, element)
    elif _TO_FOOTNOTE.match(target):
        walking.footnote_mark(walk, element)
    elif names and _action_for_names(names) is walking.citation:
        walking.citation(walk, element)
    else:
        walk.enter(element)


def _figure(walk: Walk, element: Element) -> None:
    if first(element, "table") is not None or walk.is_inline:
        walking.paragraph(walk, element)
    else:
        walk.end_paragraph()
        walk.blocks.append(Caption(walk.text(element)))


def _table(walk: Walk, element: Element) -> None:
    """Pages also use tables to place figures, equations and whole articles."""
    inner = next(element.iterdescendants("table", "h1", "h2", "h3"), None)
    if walk.is_inline or inner is not None:
        walking.paragraph(walk, element)
        return
    table = html_table(walk, element)
    caption = walk.text(element.find("caption"))
    rows = table.header + table.rows
    walk.end_paragraph()
    if caption or (len(rows) > 1 and any(len(set(row) - {""}) > 1 for row in rows)):
        walk.blocks.append(replace(table, caption=caption))
    else:
        walk.blocks.extend(" ".join(filter(None, dict.fromkeys(row))) for row in rows)


_PARTS: dict[str, Action] = {
    "skip": walking.skip,
    "abstract": _abstract,
    "note": _note,
    "subheading": _heading,
    "paragraph": walking.paragraph,
    "citation": walking.citation,
    "mark": _mark,
    "subscript": walking.subscript,
    "superscript": walking.superscript,
    "math": walking.one_of("math"),
    "latex": walking.latex,
}
HTML = Markup(
    {
        _block: "p div section article main header li ul ol dl dd blockquote figcaption "
        "center pre tr",
        _heading: "h1 h2 h3 h4 h5 h6",
        _span: "span",
        _link: "a",
        _figure: "figure",
        _table: "table",
        walking.paragraph: "dt",
        walking.apart: "td th",
        walking.subscript: "sub",
        walking.superscript: "sup",
        walking.space: "br hr",
        walking.math: "math",
        walking.skip: "head title script style noscript template svg nav footer aside button "
        "select textarea label iframe object dialog",
    }
)


def fragment_blocks(text: str) -> list[Block]:
    """The blocks of some HTML within another format."""
    return HTML.blocks([parse_html(text)])
