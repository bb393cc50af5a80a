"""Finding the article and its front matter on a publisher's web page."""

import re
from collections import defaultdict
from itertools import chain, takewhile

from lxml import etree

from zeolit.articles import front_matter, headings
from zeolit.articles.blocks import Block, End, Heading, Note, text_of
from zeolit.articles.document import Document, Table
from zeolit.articles.html_markup import HTML, page_rule
from zeolit.articles.markup import Element, first, parse_html
from zeolit.articles.outline import document
from zeolit.articles.typography import plain
from zeolit.doi import parse_doi
from zeolit.errors import ArticleError

_DOI_FIELDS = ("citation_doi", "prism.doi", "dc.identifier.doi", "dc.identifier", "doi")
_DATE_FIELDS = ("citation_publication_date", "citation_date", "dc.date", "citation_online_date")
_LEAST_FULL_TEXT = 2500
"""Characters in long paragraphs beyond the abstract. A page with fewer may be a paywall."""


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
    title = HTML.text(parse_html(title)) if re.search("</?(?:su[bp]|i|em)>", title) else title
    heading, blocks = _without_title(HTML.blocks([_article(root)]), title)
    stated = (x for name in _DOI_FIELDS for x in meta[name] if len(x) < 300 and parse_doi(x))
    date, journal, authors = (
        _sciencedirect_banner(root) if not meta["citation_title"] else ("", "", [])
    )
    article = document(
        blocks,
        doi=next(stated, None) or _shown_doi(root, blocks),
        title=title or heading or field("og:title")[0] or HTML.text(first(root, "title")),
        date=field(*_DATE_FIELDS)[0] or date,
        authors=authors or field("citation_author", "dc.creator"),
        journal=field("citation_journal_title", "prism.publicationname")[0] or journal,
    )
    _refuse_paywall(root, article)
    return article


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
    """The page's title, and the rest less the menus above it. Some pages give sections `h1` too."""
    tops = []
    for index, block in enumerate(blocks):
        if isinstance(block, Heading) and block.kind != "abstract":
            if block.level == 1 and title and block.title[:20].lower() == title[:20].lower():
                tops = [index]
                break
            if headings.is_main(block.title) or headings.numbered_level(block.title):
                break
            tops += [index] if block.level == 1 else []
    if not tops:
        return None, blocks
    above = [x for x in blocks[: tops[0]] if isinstance(x, Table) or len(text_of(x)) > 200]
    return text_of(blocks[tops[0]]), [*above, End(1), *blocks[tops[0] + 1 :]]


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
        elif headings.is_main(title := HTML.text(element)) or (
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


def _sciencedirect_banner(root: Element) -> tuple[str, str, list[str]]:
    """The date, journal and authors, for an article that was saved without the page's head."""
    banner = root.find(".//div[@id='publication']")
    if banner is None:
        return "", "", []
    years = re.findall(r"(?<=[a-z] )\d{4}(?=,)", "".join(banner.itertext()))
    names = root.iterfind(".//div[@id='author-group']//span[@class='given-name']/..")
    return "".join(years[-1:]), HTML.text(first(banner, "h2")), list(map(HTML.text, names))


def _refuse_paywall(root: Element, article: Document) -> None:
    body = [x for x in article.sections if x.kind != "abstract"]
    titles = " ".join({title for x in body for title in (x.title, *x.parents)})
    length = sum(len(text) for x in body for text in x.paragraphs if len(text) > 200)
    methods = (x for x in body if x.kind == "synthesis" and x.title != article.title)
    sentences = (text for x in methods for text in x.paragraphs if text.endswith("."))
    has_data = any(re.search(r"\d", x) for x in sentences) or any(x.rows for x in article.tables)
    sign = page_rule("paywall", "preview").search(titles)
    if not sign and (length >= _LEAST_FULL_TEXT or has_data):
        return
    sign = sign or page_rule("paywall", "barrier").search(_shown_text(root))
    is_abstract = (
        len(body) < len(article.sections) and not length and not any(x.title for x in body)
    )
    if sign or is_abstract:
        cause = f'it says "{sign[0]}"' if sign else "it has only an abstract"
        raise ArticleError(
            f"it is a paywall or error page, not the full text ({cause}). "
            "Save the article from a browser that has access"
        )


def _shown_text(root: Element) -> str:
    texts = ((None if x.tag in ("script", "style") else x.text, x.tail) for x in root.iter())
    return " ".join(" ".join(filter(None, chain.from_iterable(texts))).split())
