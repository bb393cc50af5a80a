"""PDF: from lines on pages to paragraphs under their headings."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from zeolit.articles import front_matter, headings
from zeolit.articles.document import Document, Table
from zeolit.articles.lines import could_be_heading, ends_sentence, join_lines, vocabulary
from zeolit.articles.outline import (
    FIGURE_LABEL,
    FOOTNOTE_START,
    TABLE_LABEL,
    Block,
    Caption,
    End,
    Heading,
    document,
)
from zeolit.articles.pdf_lines import Line, read_lines
from zeolit.articles.pdf_tables import table_end, table_of
from zeolit.articles.typography import mark_typed_citations, plain
from zeolit.errors import ArticleError

_PAGE_NUMBER = re.compile(r"(?:page |S ?-? ?|- )?\d{1,5}(?: -| (?:of|/) \d+)?", re.IGNORECASE)
_YEAR = re.compile(
    r"(?:©|\(|[Pp]ublished(?: online)?:?|[Aa]ccepted:?)[^()©]{0,25}?\b((?:19|20)\d\d)\b"
)
_RUN_IN = re.compile(r"(.{4,120}?[^\s.]{2}[.:]) (?=[A-Z\d])")
_ABSTRACT = re.compile(r"(?:Abstract|ABSTRACT)[:.] ")
_PROSE = re.compile(r"(?: [a-z]{2,20}){3}")
_SAME_SIZE = 0.35  # points

_Chunk = list[Line] | Table


class _Body(NamedTuple):
    """How the running text is set."""

    size: float
    font: bytes
    leading: float
    width: float
    words: set[str]


def read_pdf(content: bytes) -> Document:
    """The text of a PDF. A scan with none is refused."""
    every_line, metadata = read_lines(content)
    lines, running = _without_running_lines(every_line)
    if not lines:
        raise ArticleError("the PDF has no text, only pictures. Run OCR on it first")
    body = _body(lines)
    chunks = list(_chunks(lines, body))
    title, chunks = _without_title(chunks, metadata.get("Title", ""), body)
    opening = [
        x.text
        for x in takewhile(
            lambda x: x.page == lines[0].page and not headings.is_references(x.text), lines
        )
    ]
    named = " ".join(metadata.get(key, "") for key in ("Subject", "Title"))
    years = (
        _YEAR.search(text)
        for text in [*running[:20], *(x for x in opening if re.search("©|Published|Accepted", x))]
    )
    return document(
        _blocks(chunks, body),
        doi=front_matter.only(front_matter.dois_in(named))
        or front_matter.only(front_matter.dois_in(" ".join(running)))
        or front_matter.stated_doi(opening)
        or front_matter.doi_in_esi_note(" ".join(opening)),
        title=title,
        date=next((year[1] for year in years if year), None),
    )


def _without_running_lines(lines: list[Line]) -> tuple[list[Line], list[str]]:
    """Apart from a page number, a running header is the same on many pages, in the same place."""

    def forms(line: Line) -> set[tuple[int, str]]:
        text = line.text[:300]
        numbers = list(re.finditer(r"\d{1,6}", text))
        paged = (f"{text[: x.start()]}#{int(x[0]) - line.page}{text[x.end() :]}" for x in numbers)
        return {(round(line.y / 4), form) for form in (text, *paged)}

    marginal = {line: forms(line) for line in lines if line.in_margin}
    pages = Counter(
        form for form, _ in {(x, line.page) for line, found in marginal.items() for x in found}
    )
    # Left and right pages have their own.
    least = max(2, (lines[-1].page + 1) // 4) if lines else 0
    running = {
        line: None
        for line, found in marginal.items()
        if _PAGE_NUMBER.fullmatch(line.text) or any(pages[x] >= least for x in found)
    }
    # A first page often sets the same words at another height.
    repeated = {line.text for line in running}
    kept = [line for line in lines if not (line.in_margin and line.text in repeated)]
    return kept, [line.text for line in running]


def _body(lines: list[Line]) -> _Body:
    styles = Counter[tuple[float, bytes]]()
    # References, in their smaller type, can outweigh a short article.
    own = list(takewhile(lambda x: not headings.is_references(x.text), lines))
    for line in own if len(own) > len(lines) / 4 else lines:
        styles[line.size, line.fonts[1]] += len(line.text)
    size, font = styles.most_common(1)[0][0]
    usual = [line for line in lines if line.size == size]
    steps = Counter(
        round(b.y - a.y)
        for a, b in pairwise(usual)
        if b.y - a.y > size / 2 and not ends_sentence(a.text)
    )
    widths = sorted(line.right - line.left for line in usual)
    leading = steps.most_common(1)[0][0] if steps else 1.2 * size
    words = vocabulary(" ".join(line.text for line in lines))
    return _Body(size, font, min(leading, 2.8 * size), widths[len(widths) * 3 // 4], words)


def _chunks(lines: list[Line], body: _Body) -> Iterator[_Chunk]:
    """Runs of lines that belong together on the page, and the table under each caption."""
    index = 0
    while index < len(lines):
        chunk = [lines[index]]
        index += 1
        is_table = TABLE_LABEL.match(chunk[0].text)
        while index < len(lines) and _goes_on(chunk, lines[index], body):
            if is_table and len(lines[index].pieces) > 1:
                break
            chunk.append(lines[index])
            index += 1
        yield chunk
        if is_table and (end := table_end(lines, index)) > index:
            yield table_of(lines[index:end], body.words)
            index = end


def _goes_on(chunk: list[Line], line: Line, body: _Body) -> bool:
    """Whether a line belongs to the paragraph, heading or caption before it."""
    first, last = chunk[0], chunk[-1]
    if line.page != last.page or not _is_size(line, last.size):
        return False
    if FIGURE_LABEL.match(first.text) and not _is_size(line, body.size):
        return not _is_caption(line.text)  # It may go on in the next column.
    spacing = body.leading / body.size
    leading = line.size * (spacing if _is_size(line, body.size) else max(spacing, 1.3))
    if not 0 < line.y - last.y < 1.25 * leading + 0.5:
        return False
    if _is_caption(line.text) and (ends_sentence(last.text) or line.fonts[0] != last.fonts[2]):
        return False
    if _is_main_heading(line.text) or _is_main_heading(last.text) or _ABSTRACT.match(line.text):
        return False
    is_title = len(chunk) <= 3 and _stands_out(first, body) and not _is_caption(first.text)
    if is_title and (not set(line.fonts) & set(first.fonts) or headings.numbered_level(line.text)):
        return False
    # A line that had room for the next word was ended on purpose.
    edge = max(first.left + body.width if len(chunk) == 1 else 0, first.right, line.right)
    is_short = edge - last.right > (len(line.text.partition(" ")[0]) + 3) * 0.55 * line.size
    if ends_sentence(last.text):
        is_indented = line.left - last.left > 0.6 * line.size
        starts_title = _stands_out(line, body) and not _stands_out(last, body)
        return not (is_short or is_indented or starts_title or FOOTNOTE_START.match(line.text))
    was_heading = len(chunk) == 1 and is_short and could_be_heading(last.text)
    return not (was_heading and _is_named(last.text) and not line.text[0].islower())


def _is_size(line: Line, size: float) -> bool:
    return abs(line.size - size) < _SAME_SIZE


def _is_caption(text: str) -> bool:
    return bool(TABLE_LABEL.match(text) or FIGURE_LABEL.match(text))


def _is_main_heading(text: str) -> bool:
    return could_be_heading(text) and not text.endswith(".") and headings.is_main(text)


def _is_named(title: str) -> bool:
    return bool(headings.numbered_level(title) or headings.named_kind(title))


def _stands_out(line: Line, body: _Body) -> bool:
    return line.size > body.size + _SAME_SIZE or body.font not in line.fonts


def _text(chunk: list[Line], body: _Body) -> str:
    return plain(mark_typed_citations(join_lines((line.text for line in chunk), body.words)))


def _without_title(
    chunks: list[_Chunk], stated: str, body: _Body
) -> tuple[str | None, list[_Chunk]]:
    """The metadata's title if the first page bears it out, or else that page's largest type."""
    opening = [x for x in chunks[:40] if isinstance(x, list)]
    candidates = []
    follows_label = False
    for chunk in opening:
        text = _text(chunk[:7], body)
        is_label = len(text) < 50 and text.lower().startswith(("supp", "electronic supp"))
        is_named = headings.is_main(text) or headings.numbered_level(text) or is_label
        if chunk[0].page == opening[0][0].page and len(chunk) < 7 and " " in text and not is_named:
            is_stated = len(text) > 15 and front_matter.letters(text) == front_matter.letters(
                stated
            )
            is_large = chunk[0].size > 1.15 * body.size and text.count(" ") > 1
            # A supplement gives its article's title under its own.
            is_parents = follows_label and _stands_out(chunk[0], body) and text.count(" ") > 4
            if is_stated or is_large or is_parents:
                candidates.append(((is_stated, chunk[0].size), text, chunk))
        follows_label = is_label
    if not candidates:
        return None, chunks
    _, title, chosen = max(candidates, key=lambda candidate: candidate[0])
    return title, [x for x in chunks if x is not chosen]


def _blocks(chunks: list[_Chunk], body: _Body) -> Iterator[Block]:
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
        goes_on = is_open and _is_size(chunk[0], held[-1].size)
        follows_table = follows_table and bool(FOOTNOTE_START.match(text))
        # A sentence that goes on at the top of a column may start with "Figure 2. The".
        is_prose = goes_on and chunk[0].fonts[0] == body.font and len(chunk) > 3
        if _is_caption(text) and (isinstance(following, Table) or not is_prose):
            waiting.append(Caption(text))
        elif follows_table:
            waiting.append(text)
        elif level := _heading_level(chunk, text, following, body, is_open):
            yield from _released(held, waiting, body)
            yield Heading(level, text.lstrip("■ "))
            is_opening = False
        elif is_opening and _is_abstract(chunk, text, body):
            yield from _released(held, waiting, body)
            yield from (Heading(1, "Abstract", "abstract"), text, End(1))
            is_opening = False
        elif goes_on and not _ABSTRACT.match(text):
            held += chunk
        elif _is_lettering(chunk, text, body):
            continue
        elif is_open and len(held) > 1 and _is_size(held[0], body.size):
            waiting.append(text)
        else:
            yield from _released(held, waiting, body)
            held += chunk
    yield from _released(held, waiting, body)


def _without_references(chunks: list[_Chunk], body: _Body) -> Iterator[_Chunk]:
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
            is_like_title = _stands_out(title, body) and chunk[0].fonts[:2] == title.fonts[:2]
            title = None if is_like_title or headings.is_main(text) else title
        if title is None or title is chunk[0] or _is_caption(text):
            yield chunk


def _is_lettering(chunk: list[Line], text: str, body: _Body) -> bool:
    """The numbers and labels within a figure."""
    is_other_type = not _is_size(chunk[0], body.size) and _stands_out(chunk[0], body)
    return is_other_type and not (":" in text or ends_sentence(text) or _PROSE.search(text))


def _is_abstract(chunk: list[Line], text: str, body: _Body) -> bool:
    """Some journals give it no heading, only larger type."""
    is_larger = chunk[0].size > body.size + _SAME_SIZE
    is_paragraph = chunk[0].page == 0 and len(chunk) > 3 and ends_sentence(text)
    return is_larger and is_paragraph and not _ABSTRACT.match(text)


def _released(held: list[Line], waiting: list[Block], body: _Body) -> Iterator[Block]:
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
        if match and could_be_heading(title) and (is_abstract or (is_set_off and _is_named(title))):
            level = headings.guessed_level(title)
            yield Heading(level + (level == headings.UNKNOWN_LEVEL), title)
            text = text[match.end() :]
        yield text
        yield from [End(1)] if is_abstract else []
    yield from waiting
    held.clear()
    waiting.clear()


def _heading_level(
    chunk: list[Line], text: str, following: object, body: _Body, is_open: bool
) -> int | None:
    if len(chunk) > 3 or not could_be_heading(text):
        return None
    if headings.is_main(text) and (not text.endswith(".") or _stands_out(chunk[0], body)):
        return 1
    if not _stands_out(chunk[0], body):
        is_heading = (
            _is_named(text)
            and not ends_sentence(text)
            and (not is_open or headings.numbered_level(text))
        )
    elif headings.numbered_level(text):
        is_heading = chunk[0].size > 0.8 * body.size
    else:
        # The lettering of a figure stands out too, but no paragraph starts right under it.
        heads_text = (
            isinstance(following, list)
            and following[0].text[:1] == following[0].text[:1].upper()
            and (len(following) > 1 or len(following[0].text) > 40 or _is_named(following[0].text))
        )
        is_heading = (
            heads_text and chunk[0].size > 0.85 * body.size and (not is_open or _is_named(text))
        )
    if not is_heading:
        return None
    # Unnumbered headings nest by their size.
    return headings.numbered_level(text) or headings.UNKNOWN_LEVEL - min(
        max(round(chunk[0].size - body.size), 0), 3
    )
