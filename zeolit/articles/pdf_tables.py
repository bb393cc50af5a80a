"""Rebuilding a PDF's table from where its words stand."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Container, Sequence
from itertools import pairwise

from zeolit.articles.captions import FIGURE_LABEL, FOOTNOTE_START, TABLE_LABEL
from zeolit.articles.document import Table
from zeolit.articles.grid import Cell, lay_out
from zeolit.articles.lines import join_lines
from zeolit.articles.pdf_lines import Line, Piece
from zeolit.articles.typography import plain

_PAGE_STEP = 100_000  # points; puts the rows of a later page below those of an earlier one
_WRAPPED_LINES = 6
_NUMBER = re.compile(r"[<>~≈−-]?\d[\d.,–/]*(?: ?%|\^\S+)?")
_Row = tuple[float, list[Piece]]


def table_end(lines: Sequence[Line], start: int) -> int:
    """The index after the last line of the table at `start`, or `start` if there is none."""
    end = start
    for index in range(start, len(lines)):
        line = lines[index]
        if (
            index - end > _WRAPPED_LINES
            or TABLE_LABEL.match(line.text)
            or FIGURE_LABEL.match(line.text)
        ):
            break
        is_wordy = max((piece.text.count(" ") for piece in line.pieces), default=99) > 6
        if len(line.pieces) > 1 and not (
            len(line.pieces) == 2 and (is_wordy or FOOTNOTE_START.match(line.text))
        ):
            end = index + 1
        elif is_wordy or (end > start and FOOTNOTE_START.match(line.text)):
            break
        elif (
            end == index > start
            and line.left > lines[start].left + 3 * line.size
            and _is_close(line, lines[index - 1])
        ):
            end = index + 1  # the second line of a cell
    return end if end - start > 1 else start


def _is_close(line: Line, other: Line) -> bool:
    return line.page == other.page and abs(line.y - other.y) < 1.6 * line.size


def table_of(lines: Sequence[Line], words: Container[str]) -> Table:
    """The grid of these lines. A cell that wraps over several is one again."""
    rows = _rows(lines)
    columns = _columns(rows)
    starts = [left for left, _ in columns]
    placed = [[(_covered(piece, columns, starts), piece.text) for piece in row] for _, row in rows]
    # Wrapped text has no first cell and few others, and is neither a spanning head nor under one.
    has_span = [False] + [any(len(covered) > 1 for covered, _ in row) for row in placed[:2]]
    full = [
        index
        for index, row in enumerate(placed)
        if row[0][0][0] == 0 or len(row) > len(columns) / 2 or any(has_span[index : index + 2])
    ] or [0]
    heights = [rows[index][0] for index in full]
    grid: list[dict[int, list[str]]] = [{} for _ in full]
    first_figures = next(
        (i for i, row in enumerate(placed) if any(_NUMBER.fullmatch(x) for _, x in row)), 0
    )
    depth = bisect_left(full, first_figures)
    depth = depth if 0 < depth <= 3 else 1
    for (y, _), row in zip(rows, placed, strict=True):
        below = min(bisect_left(heights, y), len(full) - 1)
        above = max(below - 1, 0)
        nearest = below if heights[below] - y < 0.8 * (y - heights[above]) else above
        for covered, text in row:
            for column in covered if nearest < depth else covered[:1]:
                grid[nearest].setdefault(column, []).append(text)
    cells = [
        [Cell(plain(join_lines(row[column], words)), start=column) for column in sorted(row)]
        for row in grid
    ]
    head = cells[:depth]
    body = [row for row in cells[depth:] if row not in head]  # Each page repeats the head.
    for upper, lower in pairwise(head):
        named = {cell.start for cell in lower}
        lower += [cell for cell in upper if cell.start not in named]
    return lay_out(head, body)


def _rows(lines: Sequence[Line]) -> list[_Row]:
    """The pieces on each baseline. A file may draw a table cell by cell."""
    rows: list[_Row] = []
    for line in sorted(lines, key=lambda x: (x.page, x.y)):
        y = line.page * _PAGE_STEP + line.y
        if not rows or y - rows[-1][0] > 0.3 * line.size:
            rows.append((y, []))
        rows[-1][1].extend(line.pieces)
    return [(y, sorted(pieces)) for y, pieces in rows if pieces]


def _columns(rows: list[_Row]) -> list[tuple[float, float]]:
    """The stretches that the fullest rows cover. Other rows may hold cells that span several."""
    widths = Counter(len(pieces) for _, pieces in rows)
    usual = max(widths, key=lambda width: (widths[width] * width, width))
    columns: list[tuple[float, float]] = []
    for left, right, _ in sorted(x for _, pieces in rows if len(pieces) >= usual for x in pieces):
        if columns and left < columns[-1][1]:
            columns[-1] = columns[-1][0], max(right, columns[-1][1])
        else:
            columns.append((left, right))
    return columns


def _covered(piece: Piece, columns: list[tuple[float, float]], starts: list[float]) -> range:
    """The columns under a piece, or else the nearest one."""
    last = max(bisect_left(starts, piece.right) - 1, 0)
    first = last
    while first > 0 and columns[first - 1][1] > piece.left:
        first -= 1
    gap = piece.left - columns[last][1]
    if gap > 0 and last + 1 < len(columns) and starts[last + 1] - piece.right < gap:
        return range(last + 1, last + 2)
    return range(first, last + 1)
