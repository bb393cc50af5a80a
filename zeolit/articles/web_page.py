"""Publishers' web pages, whole or in part."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import cache, lru_cache
from itertools import takewhile

from lxml import etree

from zeolit.articles import front_matter, headings, walking
from zeolit.articles.document import Document
from zeolit.articles.markup import Element, first, parse_html
from zeolit.articles.outline import Block, Caption, End, Heading, Note, document
from zeolit.articles.table_markup import html_table
from zeolit.articles.typography import plain
from zeolit.articles.walking import Action, Markup, Walk
from zeolit.doi import parse_doi
from zeolit.errors import ArticleError
from zeolit.resources import rule_file

_TO_REFERENCE = re.compile(r"#(?:.*[-_])?(?:cit|b?bib|ref|cr|bb?|r|br)[-_]?\d", re.IGNORECASE)
_TO_FOOTNOTE = re.compile(r"#(?:.*fn|tn\d|tf\d|.*note)", re.IGNORECASE)
_SHIFTED = re.compile(r"vertical-align: ?(sub|super)")
_LEAST_FULL_TEXT = 2500
"""Characters in long paragraphs beyond the abstract. A page with fewer may be a paywall."""
_SUBHEADING_LEVEL = 7


@cache
def _pattern(table: str, name: str) -> re.Pattern[str]:
    return re.compile("|".join(rule_file("articles", "pages")[table][name]), re.IGNORECASE)


@lru_cache(maxsize=8192)
def _action_for_names(names: str) -> Action | None:
    words = names[:500].split()
    return next(
        (
            action
            for part, action in _PARTS.items()
            if any(map(_pattern("parts", part).fullmatch, words))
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
_HTML = Markup(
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


def read_web_page(text: str) -> Document:
    """The article on a page. A paywall or a robot check is refused."""
    root = parse_html(text)
    meta: dict[str, list[str]] = defaultdict(list)
    for element in root.iter("meta"):
        if content := plain(element.get("content", "")):
            meta[(element.get("name") or element.get("property") or "").lower()].append(content)

    def field(*names: str) -> list[str]:
        return next(filter(None, map(meta.get, names)), [""])

    title = field("citation_title", "dc.title")[0]
    title = _HTML.text(parse_html(title)) if re.search("</?(?:su[bp]|i|em)>", title) else title
    heading, blocks = _without_title(_HTML.blocks([_article(root)]), title)
    named = (
        x
        for name in ("citation_doi", "prism.doi", "dc.identifier.doi", "dc.identifier", "doi")
        for x in meta[name]
    )
    article = document(
        blocks,
        doi=next((x for x in named if len(x) < 300 and parse_doi(x)), None)
        or _shown_doi(root, blocks),
        title=title or heading or field("og:title")[0] or _HTML.text(first(root, "title")),
        date=field(
            "citation_publication_date",
            "citation_date",
            "dc.date",
            "citation_online_date",
            "citation_year",
        )[0]
        or _shown_date(root),
        authors=field("citation_author", "dc.creator"),
        journal=field("citation_journal_title", "prism.publicationname")[0],
    )
    _refuse_paywall(root, article)
    return article


def fragment_blocks(text: str) -> list[Block]:
    """The blocks of some HTML within another format."""
    return _HTML.blocks([parse_html(text)])


def _article(root: Element) -> Element:
    """The element that holds the article and least else."""
    whole = _length(root)
    for name in ("article", "main"):
        outermost = (x for x in root.iter(name) if next(x.iterancestors(name), None) is None)
        largest = max(outermost, key=_length, default=None)
        if largest is not None and _length(largest) > whole / 3:
            return largest
    return root


def _length(element: Element) -> int:
    return len(etree.tostring(element, method="text", encoding="utf-8", with_tail=False))


def _without_title(blocks: list[Block], title: str) -> tuple[str | None, list[Block]]:
    """The page's title, and what follows it. Some pages use `h1` for their sections too."""
    tops = [(i, x.title) for i, x in enumerate(blocks) if isinstance(x, Heading) and x.level == 1]
    tops = [(i, name) for i, name in tops if name != "Abstract"]
    same = [(i, name) for i, name in tops if title and name[:20].lower() == title[:20].lower()]
    for index, name in (same or tops)[:1]:
        if same or not (headings.is_main(name) or headings.numbered_level(name)):
            before = [
                x
                for x in blocks[:index]
                if not isinstance(x, Heading) and (not isinstance(x, str) or len(x) > 200)
            ]
            return name, [*before, End(1), *blocks[index + 1 :]]
    return None, blocks


def _shown_doi(root: Element, blocks: list[Block]) -> str | None:
    """One that the page shows above its first section."""
    found = []
    has_title = False
    for element in root.iter("a", "h1", "h2", "h3", "p"):
        if element.tag == "h1":
            has_title = True
        elif element.tag == "a":
            if "doi" in element.get("class", "").split() and has_title:
                found += front_matter.dois_in(element.get("href", ""))
        elif headings.is_main(title := _HTML.text(element)) or (
            element.tag == "p" and len(title) > 400
        ):
            break
    front = takewhile(lambda x: not isinstance(x, Heading), blocks)
    notes = (x if isinstance(x, str) else x.text for x in blocks if isinstance(x, str | Note))
    return (
        front_matter.only(found)
        or front_matter.stated_doi(x for x in front if isinstance(x, str))
        or front_matter.doi_in_esi_note(" ".join(x for x in notes if "(ESI)" in x))
    )


def _shown_date(root: Element) -> str | None:
    """ScienceDirect's pages give it beside the volume."""
    for element in root.iterfind(".//div[@id='publication']"):
        return "".join(re.findall(r"(?<=[a-z] )\d{4}(?=,)", "".join(element.itertext()))[-1:])
    return None


def _refuse_paywall(root: Element, article: Document) -> None:
    body = [x for x in article.sections if x.kind != "abstract"]
    titles = " ".join({title for x in body for title in (x.title, *x.parents)})
    length = sum(len(text) for x in body for text in x.paragraphs if len(text) > 200)
    sign = _pattern("paywall", "preview").search(titles)
    has_procedure = any(x.kind == "synthesis" and len("".join(x.paragraphs)) > 80 for x in body)
    if (
        not sign
        and length < _LEAST_FULL_TEXT
        and not has_procedure
        and not any(x.rows for x in article.tables)
    ):
        shown = (
            x
            for e in root.iter()
            for x in (e.tag not in ("script", "style") and e.text, e.tail)
            if x
        )
        sign = _pattern("paywall", "barrier").search(" ".join(" ".join(shown).split()))
    if sign:
        raise ArticleError(
            f'it is a paywall or error page, not the full text (it says "{sign[0]}"). '
            "Save the article from a browser that has access"
        )
