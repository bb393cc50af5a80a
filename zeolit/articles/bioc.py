"""BioC JSON, as NCBI's service and Auto-CORPus write it."""

import json
from collections.abc import Iterator
from typing import Any

from zeolit.articles.blocks import Block, Caption, End, Heading, Note
from zeolit.articles.document import Document, Table
from zeolit.articles.jats import read_table
from zeolit.articles.markup import parse_xml
from zeolit.articles.outline import document
from zeolit.articles.typography import mark_typed_citations, plain, without_controls
from zeolit.errors import ArticleError

_LEFT_OUT = {"REF", "ACK_FUND", "AUTH_CONT", "COMP_INT", "ABBR", "REVIEW_INFO", "KEYWORD"}
_Passage = tuple[dict[str, str], str]


def read_bioc(text: str) -> Document:
    """A collection that holds one article, or that article alone."""
    passages = _passages(text)
    front = passages[0][0] if passages else {}
    has_title = (
        front.get("type") in ("front", "title") or front.get("iao_name_1") == "document title"
    )
    names = (
        dict(x.partition(":")[::2] for x in front[key].split(";"))
        for key in front
        if key.startswith("name_")
    )
    return document(
        _blocks(passages[has_title:]),
        doi=front.get("article-id_doi") or front.get("doi"),
        title=passages[0][1] if has_title else None,
        date=front.get("year"),
        authors=(plain(f"{x.get('given-names', '')} {x.get('surname', '')}") for x in names),
        journal=front.get("journal-title"),
    )


def _passages(text: str) -> list[_Passage]:
    try:
        content: Any = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ArticleError(f"malformed JSON: {error}") from None
    try:
        collections = content if isinstance(content, list) else [content]
        articles = [
            x for collection in collections for x in collection.get("documents", [collection])
        ]
        if len(articles) > 1 and "passages" in articles[0]:
            raise ArticleError(f"it holds {len(articles)} articles; save each as its own file")
        return list(map(_passage, articles[0]["passages"]))
    except (AttributeError, LookupError, TypeError):
        raise ArticleError("this JSON is not BioC: it has no document with passages") from None


def _passage(passage: Any) -> _Passage:
    infons = {key: str(value) for key, value in (passage.get("infons") or {}).items() if value}
    text = passage.get("text") or " ".join(x["text"] for x in passage.get("sentences", ()))
    return infons, plain(mark_typed_citations(without_controls(text)))


def _blocks(passages: list[_Passage]) -> Iterator[Block]:
    path: list[str] = []
    in_abstract = False
    for infons, text in passages:
        kind = infons.get("type", "").lower()
        if infons.get("section_type") in _LEFT_OUT or kind == "ref":
            continue
        if in_abstract != kind.startswith("abstract"):
            in_abstract = not in_abstract
            yield Heading(1, "Abstract", "abstract") if in_abstract else End(1)
        # Auto-CORPus repeats the headings on each passage. NCBI gives them as passages.
        titles = [
            plain(infons[key]) for n in range(1, 7) if (key := f"section_title_{n}") in infons
        ]
        for level, title in enumerate(titles, 1):
            if titles[:level] != path[:level]:
                yield Heading(level, title, "abstract" if title.lower() == "abstract" else None)
        if titles and titles == path[: len(titles)] != path:
            yield End(len(titles) + 1)
        path = titles
        if kind.startswith("title") and kind[-1].isdecimal():
            yield Heading(int(kind[-1]), text)
        elif kind == "table":
            yield read_table(parse_xml(infons["xml"])) if "xml" in infons else Table("", "", (), ())
        elif kind.startswith("table"):
            yield Note(text) if "foot" in kind else Caption(text, is_of_table=True)
        elif kind.startswith("fig"):
            yield Caption(text)
        elif "title" not in kind:
            yield text
