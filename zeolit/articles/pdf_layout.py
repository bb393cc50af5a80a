"""Grouping a PDF's lines by how they stand on the page."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from zeolit.articles import headings
from zeolit.articles.captions import FIGURE_LABEL, FOOTNOTE_START, TABLE_LABEL
from zeolit.articles.document import Table
from zeolit.articles.lines import could_be_heading, ends_sentence, vocabulary
from zeolit.articles.pdf_lines import Line
from zeolit.articles.pdf_tables import table_end, table_of

_PAGE_NUMBER = re.compile(r"(?:page |S ?-? ?|- )?\d{1,5}(?: -| (?:of|/) \d+)?", re.IGNORECASE)
ABSTRACT_START = re.compile(r"(?:Abstract|ABSTRACT)[:.] ")
SAME_SIZE = 0.35  # points

Chunk = list[Line] | Table


class Body(NamedTuple):
    """How the running text is set."""

    size: float
    font: bytes
    leading: float
    width: float
    words: set[str]


def without_running_lines(lines: list[Line]) -> tuple[list[Line], list[str]]:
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


def body_of(lines: list[Line]) -> Body:
    """The type that most of the text is in."""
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
    return Body(size, font, min(leading, 2.8 * size), widths[len(widths) * 3 // 4], words)


def chunks_of(lines: list[Line], body: Body) -> Iterator[Chunk]:
    """Runs of lines that belong together on the page, and the table under each caption."""
    index = 0
    floating: list[Chunk] = []  # It must not come between a table and its footnotes.
    while index < len(lines):
        chunk = [lines[index]]
        index += 1
        is_table = TABLE_LABEL.match(chunk[0].text)
        while index < len(lines) and _goes_on(chunk, lines[index], body):
            if is_table and len(lines[index].pieces) > 1:
                break
            chunk.append(lines[index])
            index += 1
        if not FOOTNOTE_START.match(chunk[0].text):
            yield from floating
            floating.clear()
        yield chunk
        if not is_table:
            continue
        # A figure may float between a caption at the foot of a page and its table.
        figures = [
            i + 1 for i, x in enumerate(lines[index : index + 4]) if FIGURE_LABEL.match(x.text)
        ]
        start = index + max(figures, default=0) * (table_end(lines, index) == index)
        if (end := table_end(lines, start)) > start:
            yield table_of(lines[start:end], body.words)
            floating += ([line] for line in lines[index:start])
            index = end
    yield from floating


def _goes_on(chunk: list[Line], line: Line, body: Body) -> bool:
    """Whether a line belongs to the paragraph, heading or caption before it."""
    first, last = chunk[0], chunk[-1]
    if line.page != last.page or not is_size(line, last.size):
        return False
    if FIGURE_LABEL.match(first.text) and not is_size(line, body.size):
        return not is_caption(line.text)  # It may go on in the next column.
    spacing = body.leading / body.size
    leading = line.size * (spacing if is_size(line, body.size) else max(spacing, 1.3))
    if not 0 < line.y - last.y < 1.25 * leading + 0.5:
        return False
    if is_caption(line.text) and (ends_sentence(last.text) or line.fonts[0] != last.fonts[2]):
        return False
    if (
        _is_main_heading(line.text)
        or _is_main_heading(last.text)
        or ABSTRACT_START.match(line.text)
    ):
        return False
    is_title = len(chunk) <= 3 and stands_out(first, body) and not is_caption(first.text)
    if is_title and (not set(line.fonts) & set(first.fonts) or headings.numbered_level(line.text)):
        return False
    # A line that had room for the next word was ended on purpose.
    edge = max(first.left + body.width if len(chunk) == 1 else 0, first.right, line.right)
    is_short = edge - last.right > (len(line.text.partition(" ")[0]) + 3) * 0.55 * line.size
    if ends_sentence(last.text):
        is_indented = line.left - last.left > 0.6 * line.size
        starts_title = stands_out(line, body) and not stands_out(last, body)
        return not (is_short or is_indented or starts_title or FOOTNOTE_START.match(line.text))
    was_heading = len(chunk) == 1 and is_short and could_be_heading(last.text)
    return not (was_heading and is_named(last.text) and not line.text[0].islower())


def is_size(line: Line, size: float) -> bool:
    """Whether a line is in type of this size."""
    return abs(line.size - size) < SAME_SIZE


def is_caption(text: str) -> bool:
    """Whether text starts with the label of a table or figure."""
    return bool(TABLE_LABEL.match(text) or FIGURE_LABEL.match(text))


def _is_main_heading(text: str) -> bool:
    return could_be_heading(text) and not text.endswith(".") and headings.is_main(text)


def is_named(title: str) -> bool:
    """Whether a title has a number, or words that name a kind of section."""
    return bool(headings.numbered_level(title) or headings.named_kind(title))


def stands_out(line: Line, body: Body) -> bool:
    """Whether a line is larger than the running text, or all in another font."""
    return line.size > body.size + SAME_SIZE or body.font not in line.fonts
