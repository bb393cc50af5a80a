"""Laying out table cells that span rows and columns as a rectangular grid."""

from collections.abc import Sequence
from itertools import dropwhile
from typing import NamedTuple

from zeolit.articles.document import Table
from zeolit.errors import ArticleError

MAX_SPAN_GROWTH = 100
"""How many times larger a table may become when its spans and gaps are filled in."""


class Cell(NamedTuple):
    """A cell as its markup gives it."""

    text: str
    columns: int = 1
    rows: int = 1
    """0 reaches to the last row."""
    start: int | None = None
    """Its column, from 0, if the markup names one."""


Rows = Sequence[Sequence[Cell]]


def lay_out(head: Rows, body: Rows, footnotes: Sequence[str] = ()) -> Table:
    """A table with no caption yet. Without a `head`, the first row and all it spans is one."""
    if not head:
        body = list(dropwhile(lambda row: not any(cell.text for cell in row), body))
        depth = max(max(cell.rows for cell in body[0]), 1) if body else 0
        depth = depth if depth < len(body) else int(len(body) > 1)
    else:
        depth = len(head)
    rows = [*head, *body]
    grid = _filled(rows, len(head))
    header, data = tuple(filter(any, grid[:depth])), tuple(filter(any, grid[depth:]))
    return Table("", "", header, data, tuple(footnotes))


def _filled(rows: Rows, head_rows: int) -> list[tuple[str, ...]]:
    allowance = MAX_SPAN_GROWTH * sum(len(cell.text) + 1 for row in rows for cell in row) + 1000
    places: list[dict[int, str]] = [{} for _ in rows]
    width = 0
    for index, row in enumerate(rows):
        taken, column = places[index], 0
        rows_left = (head_rows if index < head_rows else len(rows)) - index
        for text, columns, down, start in row:
            column = column if start is None else start
            while column in taken:
                column += 1
            width = max(width, column + 1)
            if columns == down == 1:
                taken[column] = text
            else:
                down = min(down or rows_left, rows_left)
                allowance -= columns * down * (len(text) + 1)
                _check(allowance)
                for below in places[index : index + down]:
                    below.update(dict.fromkeys(range(column, column + columns), text))
            column += columns
    _check(allowance - width * len(rows))
    return [tuple([row.get(column, "") for column in range(width)]) for row in places]


def _check(allowance: int) -> None:
    if allowance < 0:
        raise ArticleError(
            f"a table's spans and gaps make it over {MAX_SPAN_GROWTH} times as large as its cells"
        )
