"""PDF: from lines on pages to paragraphs under their headings."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from zeolit.articles import headings
from zeolit.articles.blocks import Block, Caption, End, Heading, guessed_heading
from zeolit.articles.captions import FOOTNOTE_START
from zeolit.articles.document import Document, Table
from zeolit.articles.front_matter import doi_in_esi_note, dois_in, letters, only, stated_doi
from zeolit.articles.lines import could_be_heading, ends_sentence, join_lines
from zeolit.articles.outline import document
from zeolit.articles.pdf_layout import (
    ABSTRACT_START,
    SAME_SIZE,
    Body,
    Chunk,
    body_of,
    chunks_of,
    is_caption,
    is_named,
    is_size,
    stands_out,
    without_running_lines,
)
from zeolit.articles.pdf_lines import Line, read_lines
from zeolit.articles.typography import mark_typed_citations, plain
from zeolit.errors import ArticleError

_YEAR = re.compile(
    r"(?:©|\(|[Pp]ublished(?: online)?:?|[Aa]ccepted:?)[^()©]{0,25}?\b((?:19|20)\d\d)\b"
)
_RUN_IN = re.compile(r"(.{4,120}?[^\s.]{2}[.:]) (?=[A-Z\d])")
_PROSE = re.compile(r"(?: [a-z]{2,20}){3}")


def read_pdf(content: bytes) -> Document:
    """The text of a PDF. A scan with none is refused."""
    every_line, metadata = read_lines(content)
    lines, running = without_running_lines(every_line)
    if not lines:
        raise ArticleError("the PDF has no text, only pictures. Run OCR on it first")
    body = body_of(lines)
    chunks = list(chunks_of(lines, body))
    title, chunks = _without_title(chunks, metadata.get("Title", ""), running, body)
    first_page = (line.text for line in lines if line.page == lines[0].page)
    opening = list(takewhile(lambda text: not headings.is_references(text), first_page))
    dated = running[:20] + [text for text in opening if re.search("©|Published|Accepted", text)]
    date = next((year[1] for year in map(_YEAR.search, dated) if year), None)
    doi = _doi(metadata, running, opening)
    return document(_blocks(chunks, body), doi=doi, title=title, date=date)


def _doi(metadata: dict[str, str], running: list[str], opening: list[str]) -> str | None:
    described = " ".join(metadata.get(key, "") for key in ("Subject", "Title"))
    return (
        only(dois_in(described))
        or only(dois_in(" ".join(running)))
        or stated_doi(opening)
        or doi_in_esi_note(" ".join(opening))
    )


def _text(chunk: list[Line], body: Body) -> str:
    return plain(mark_typed_citations(join_lines((line.text for line in chunk), body.words)))


def _without_title(
    chunks: list[Chunk], stated: str, running: list[str], body: Body
) -> tuple[str | None, list[Chunk]]:
    """The metadata's title if the first page bears it out, or else that page's largest type."""
    opening = [x for x in chunks[:40] if isinstance(x, list)]
    candidates = []
    follows_label = False
    for chunk in opening:
        text = _text(chunk[:7], body)
        is_label = len(text) < 50 and text.lower().startswith(("supp", "electronic supp"))
        is_named = headings.is_main(text) or headings.numbered_level(text) or is_label
        if chunk[0].page == opening[0][0].page and len(chunk) < 7 and " " in text and not is_named:
            is_stated = len(text) > 15 and letters(text) == letters(stated)
            is_phrase = text.count(" ") > 1 and not ends_sentence(text)
            is_large = is_phrase and chunk[0].size > 1.15 * body.size
            # The journal's name may be larger still, but is in the running header too.
            is_journal = len(text) < 60 and any(text in line for line in running[:20])
            # A supplement gives its article's title under its own.
            is_parents = follows_label and stands_out(chunk[0], body) and text.count(" ") > 4
            if is_stated or is_large or is_parents:
                candidates.append(((is_stated, not is_journal, chunk[0].size), text, chunk))
        follows_label = is_label
    if not candidates:
        return None, chunks
    _, title, chosen = max(candidates, key=lambda candidate: candidate[0])
    return title, [x for x in chunks if x is not chosen]


def _blocks(chunks: list[Chunk], body: Body) -> Iterator[Block]:
    """A paragraph that a column, page or figure cuts off is held open, and what cuts it waits."""
    held: list[Line] = []
    waiting: list[Block] = []
    follows_table, is_opening = False, True
    for chunk, following in pairwise([*_without_references(chunks, body), None]):
        if not isinstance(chunk, list):
            waiting += [chunk] if chunk else []
            follows_table = True
            continue
        text = _text(chunk, body)
        is_open = bool(held) and not ends_sentence(held[-1].text)
        goes_on = is_open and is_size(chunk[0], held[-1].size)
        follows_table = follows_table and bool(FOOTNOTE_START.match(text))
        # A sentence that goes on at the top of a column may start with "Figure 2. The".
        is_prose = goes_on and chunk[0].fonts[0] == body.font and len(chunk) > 3
        if is_caption(text) and (isinstance(following, Table) or not is_prose):
            waiting.append(Caption(text))
        elif follows_table:
            waiting.append(text)
        elif _is_heading(chunk, text, following, body, is_open):
            yield from _released(held, waiting, body)
            # Unnumbered headings nest by their size.
            larger = min(max(round(chunk[0].size - body.size), 0), 3)
            yield guessed_heading(text.lstrip("■ "), headings.UNKNOWN_LEVEL - larger)
            is_opening = False
        elif is_opening and _is_abstract(chunk, text, body):
            yield from _released(held, waiting, body)
            yield from (Heading(1, "Abstract", "abstract"), text, End(1))
            is_opening = False
        elif goes_on and not ABSTRACT_START.match(text):
            held += chunk
        elif _is_lettering(chunk, text, body):
            continue
        elif is_open and len(held) > 1 and is_size(held[0], body.size):
            waiting.append(text)
        else:
            yield from _released(held, waiting, body)
            held += chunk
    yield from _released(held, waiting, body)


def _without_references(chunks: list[Chunk], body: Body) -> Iterator[Chunk]:
    """Numbered references look like numbered headings, so only a plain sign ends their list."""
    title = None
    for chunk in chunks:
        if not isinstance(chunk, list):
            yield chunk
            continue
        text = _text(chunk[:3], body)
        if headings.is_references(text):
            title = chunk[0]
        elif title and could_be_heading(text):
            is_like_title = stands_out(title, body) and chunk[0].fonts[:2] == title.fonts[:2]
            title = None if is_like_title or headings.is_main(text) else title
        if title is None or title is chunk[0] or is_caption(text):
            yield chunk


def _is_lettering(chunk: list[Line], text: str, body: Body) -> bool:
    """The numbers and labels within a figure."""
    is_other_type = not is_size(chunk[0], body.size) and stands_out(chunk[0], body)
    return is_other_type and not (":" in text or ends_sentence(text) or _PROSE.search(text))


def _is_abstract(chunk: list[Line], text: str, body: Body) -> bool:
    """Some journals give it no heading, only larger type."""
    is_larger = chunk[0].size > body.size + SAME_SIZE
    is_paragraph = chunk[0].page == 0 and len(chunk) > 3 and ends_sentence(text)
    return is_larger and is_paragraph and not ABSTRACT_START.match(text)


def _released(held: list[Line], waiting: list[Block], body: Body) -> Iterator[Block]:
    """The paragraph in hand, under any heading that runs into it, and then what waited."""
    if held:
        text = _text(held, body)
        match = _RUN_IN.match(text)
        title = match[1][:-1] if match else ""
        is_abstract = title.lower() == "abstract"
        is_set_off = (
            held[0].fonts[0] not in (body.font, held[-1].fonts[1])
            or (headings.numbered_level(title) or 0) > 1
        )
        if match and could_be_heading(title) and (is_abstract or (is_set_off and is_named(title))):
            yield guessed_heading(title, headings.UNKNOWN_LEVEL + 1)._replace(is_guess=False)
            text = text[match.end() :]
        yield text
        yield from [End(1)] if is_abstract else []
    yield from waiting
    held.clear()
    waiting.clear()


def _is_heading(
    chunk: list[Line], text: str, following: Chunk | None, body: Body, is_open: bool
) -> bool:
    """`is_open` says that a sentence is under way."""
    if len(chunk) > 3 or not could_be_heading(text):
        return False
    is_numbered = headings.numbered_level(text) is not None
    if not stands_out(chunk[0], body):
        is_sure = is_numbered or headings.is_main(text)
        return not ends_sentence(text) and (is_sure or (is_named(text) and not is_open))
    if headings.is_main(text) or (is_numbered and chunk[0].size > 0.8 * body.size):
        return True
    # The lettering of a figure stands out too, but no paragraph starts right under it.
    if not isinstance(following, list) or (under := following[0].text)[0].islower():
        return False
    heads_text = len(following) > 1 or len(under) > 40 or is_named(under)
    return heads_text and chunk[0].size > 0.85 * body.size and (not is_open or is_named(text))
