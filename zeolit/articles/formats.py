"""Telling a file's format from its content, since a download is often not what its name says."""

import re

from zeolit.articles.document import Document
from zeolit.articles.markup import Element, children, local_name, parse_xml
from zeolit.errors import ArticleError

_FIRST_TAG = re.compile(
    r"(?:\s++|<\?[^>]*+>|<!--.*?-->)*+<(!doctype\s+)?([\w:.-]+)", re.DOTALL | re.IGNORECASE
)
_HTML_TAG = re.compile(
    r"html|head|body|meta|title|link|script|style|div|section|main|header|span|p|h[1-6]|table",
    re.IGNORECASE,
)
_FORMATS = "JATS, Elsevier, Springer or TEI XML, BioC JSON, HTML, PDF, DOCX, Markdown or text"


def read_content(content: bytes, suffix: str) -> Document:
    """The document in a file's bytes. Each reader is imported only when a file needs it."""
    if not content.strip():
        raise ArticleError("the file is empty")
    text = _decoded(content)
    opening = _FIRST_TAG.match(text[:20_000])
    tag = opening[2] if opening else ""
    if suffix in (".md", ".markdown") or (suffix == ".txt" and not opening):
        pass
    elif _HTML_TAG.fullmatch(tag) or (
        suffix in (".html", ".htm") and "<front" not in text and "<?xml" not in text[:10]
    ):
        from zeolit.articles.web_page import read_web_page

        return read_web_page(text)
    elif opening or suffix in (".xml", ".nxml", ".tei"):
        return _read_xml(parse_xml(text))
    elif suffix == ".json" or re.match(r"\s*(?:\[\s*)?\{", text):
        from zeolit.articles.bioc import read_bioc

        return read_bioc(text)
    elif suffix not in ("", ".text"):
        raise ArticleError(
            f"its content is not {_FORMATS}"
            if suffix not in (".pdf", ".docx")
            else f"it is not a {suffix[1:].upper()} file"
        )
    from zeolit.articles.plain_text import read_text

    return read_text(text)


def _decoded(content: bytes) -> str:
    from charset_normalizer import from_bytes

    best = from_bytes(
        content,
        steps=1,
        chunk_size=32,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        threshold=9,
        preemptive_behaviour=False,
    ).best()
    if best is None or "\0" in (text := str(best)):
        raise ArticleError(f"it is not {_FORMATS} in UTF-8, UTF-16 or Windows-1252")
    return text.lstrip("\ufeff")


def _read_xml(root: Element) -> Document:
    name = local_name(root)
    if name in ("service-error", "error", "errorBean"):
        said = " ".join(" ".join(root.itertext()).split())[:200]
        raise ArticleError(f"it is a service's error message, not an article: {said}")
    if (
        "elsevier.com" in str(root.tag)
        or name == "full-text-retrieval-response"
        or children(root, "item-info", "head")
    ):
        from zeolit.articles.elsevier import read_elsevier

        return read_elsevier(root)
    if name == "TEI":
        from zeolit.articles.tei import read_tei

        return read_tei(root)
    articles = (
        [root] if name in ("article", "Article") else list(root.iter("{*}article", "{*}Article"))
    )
    if len(articles) > 1:
        raise ArticleError(f"it holds {len(articles)} articles; save each as its own file")
    if not articles:
        raise ArticleError(f"its root element <{name}> is not JATS, Elsevier, Springer or TEI XML")
    if local_name(articles[0]) == "Article":
        from zeolit.articles.springer import read_springer

        return read_springer(articles[0])
    from zeolit.articles.jats import read_jats

    return read_jats(articles[0])
