"""Telling a file's format from its content, since a download is often not what its name says."""

import re

from zeolit.articles.document import Document
from zeolit.articles.markup import Element, children, local_name, parse_xml
from zeolit.errors import ArticleError
from zeolit.text import as_text

MAX_TEXT_BYTES = 20 * 2**20
MAX_PDF_OR_DOCX_BYTES = 200 * 2**20
"""These two hold their pictures."""

_FIRST_TAG = re.compile(
    r"(?:\s++|<\?[^>]*+>|<!--.*?-->)*+<(?:!doctype\s+)?([\w:.-]+)", re.DOTALL | re.IGNORECASE
)
_HTML_TAG = re.compile(
    r"html|head|body|meta|title|link|script|style|div|section|main|header|span|p|h[1-6]|table",
    re.IGNORECASE,
)
_FORMATS = "JATS, Elsevier, Springer or TEI XML, BioC JSON, HTML, PDF, DOCX, Markdown or text"


def read_content(content: bytes, suffix: str) -> Document:
    """The document in a file's bytes. Each reader is imported only when a file needs it."""
    if not content or content.isspace():
        raise ArticleError("the file is empty")
    if content.startswith(b"%PDF-") or (suffix == ".pdf" and b"%PDF-" in content[:1024]):
        from zeolit.articles.pdf import read_pdf

        return read_pdf(content)
    if content.startswith(b"PK\3\4"):
        from zeolit.articles.docx import read_docx

        return read_docx(content)
    if content.startswith((b"\xd0\xcf\x11\xe0", b"{\\rtf")):
        raise ArticleError("it is an old or password-protected Word file. Save it as plain .docx")
    if len(content) > MAX_TEXT_BYTES:
        raise ArticleError(f"it is larger than the limit of {MAX_TEXT_BYTES >> 20} MiB")
    text = decoded(content)
    markup = _markup(text, suffix)
    if markup == "html":
        from zeolit.articles.web_page import read_web_page

        return read_web_page(text)
    if markup == "xml":
        return _read_xml(parse_xml(text))
    if markup == "json":
        from zeolit.articles.bioc import read_bioc

        return read_bioc(text)
    from zeolit.articles.plain_text import read_text

    return read_text(text)


def _markup(text: str, suffix: str) -> str:
    start = text[:20_000]
    tag = match[1] if (match := _FIRST_TAG.match(start)) else ""
    is_whole = re.match(r"\s*+<(?:\?xml|!doctype|html|article|full-text|TEI)", start, re.IGNORECASE)
    if suffix in (".md", ".markdown") or (suffix == ".txt" and not is_whole):
        return "text"
    if _HTML_TAG.fullmatch(tag):
        return "html"
    if suffix in (".html", ".htm", ".xhtml") and not re.search(
        "<front[ >]|elsevier.com/xml", start
    ):
        return "html"
    if tag or suffix in (".xml", ".nxml", ".tei"):
        return "xml"
    if suffix == ".json" or re.match(r'\s*+\[?\s*+\{\s*+"', start):
        return "json"
    if suffix in ("", ".text"):
        return "text"
    raise ArticleError(f"it is not {_FORMATS}. It starts with {start.strip()[:40]!r}")


def decoded(content: bytes) -> str:
    """The text of a file as any editor or browser saves it."""
    if (text := as_text(content)) is None:
        raise ArticleError("it is neither PDF, DOCX, nor text in UTF-8, UTF-16 or Windows-1252")
    if "\0" in text:
        raise ArticleError("it holds NUL bytes, so it is binary or damaged, not text")
    return text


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
