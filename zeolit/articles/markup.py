"""Parsing XML and HTML safely: no network, no external entity, no runaway expansion."""

import re
from html.entities import html5

from lxml import etree

from zeolit.errors import ArticleError

Element = etree._Element

_NAMED_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)([A-Za-z]\w{0,31};)")


def parse_xml(text: str) -> Element:
    """The root. Entities such as `&ndash;` are known without the DTD, which is never loaded."""
    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities="internal",
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    content = _NAMED_ENTITY.sub(_by_number, text.lstrip()).encode(errors="replace")
    try:
        return etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        if re.search("amplification|entity (reference loop|nesting)", error.msg, re.IGNORECASE):
            raise ArticleError("its entities expand without bound (an XML entity bomb)") from None
        if re.search("Entity '.*' not defined", error.msg):
            raise ArticleError(f"it uses an unknown or external entity: {error.msg}") from None
        raise ArticleError(f"malformed XML: {error.msg}") from None


def _by_number(match: re.Match[str]) -> str:
    return "".join(f"&#{ord(character)};" for character in html5.get(match[1], "")) or match[0]


def parse_html(text: str) -> Element:
    """The root of a page, or of a part of one."""
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root: Element | None = etree.fromstring(text.encode(), parser)
    # The parser mends what it can, but at one of its limits it stops and keeps the start.
    for error in parser.error_log.filter_from_fatals():
        raise ArticleError(f"malformed HTML at line {error.line}: {error.message.strip()}")
    if root is None:
        raise ArticleError("the page is empty")
    return root


def local_name(element: Element) -> str:
    """The tag without its namespace or prefix."""
    return str(element.tag).rpartition("}")[2].rpartition(":")[2]


def first(element: Element | None, *names: str) -> Element | None:
    """The first descendant, in any namespace, with the first of these names that occurs."""
    if element is not None:
        for name in names:
            for found in element.iterdescendants("{*}" + name):
                return found
    return None


def children(element: Element | None, *names: str) -> list[Element]:
    """The children with any of these names, in any namespace."""
    return [] if element is None else list(element.iterchildren(*("{*}" + x for x in names)))


def whole_number(text: str | None, default: int) -> int:
    """The number in an attribute, or `default` if it holds none."""
    return int(text) if text and len(text) < 10 and text.strip().isdecimal() else default
