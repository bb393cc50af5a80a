"""Cutting a stream of text into structures, within a limit on the size of each."""

import io
from collections.abc import Callable, Iterable, Iterator
from typing import IO

from zeolit.errors import StructureError

MAX_STRUCTURE_BYTES = 64 * 2**20
_CHUNK = 2**18
_SHORTEST_STRUCTURE, _SCRAP_COST = 40, 2**16
Piece = tuple[str, int, str]
"""A structure's label, first line number and text."""


def whole(chunks: Iterable[str]) -> Iterator[Piece]:
    """The splitter for a format with one structure in a file."""
    yield "", 1, "".join(chunks)


def split_text(
    splitter: Callable[[Iterable[str]], Iterator[Piece]], stream: IO[bytes]
) -> Iterator[Piece]:
    """Feed text to a splitter, and stop if it takes in too much without finding a structure."""
    text = io.TextIOWrapper(stream, "utf-8-sig", "replace")
    taken = 0

    def chunks() -> Iterator[str]:
        nonlocal taken
        chunk = text.read(_CHUNK)
        if not chunk.strip():
            raise StructureError("the file is empty")
        if "\0" in chunk[:100]:
            raise StructureError("this is not plain text. If it is UTF-16, save it as UTF-8")
        while chunk:
            chunk += text.readline(_CHUNK)
            taken += len(chunk)
            if taken > MAX_STRUCTURE_BYTES:
                raise StructureError(
                    f"one structure is larger than the limit of {MAX_STRUCTURE_BYTES >> 20} MiB"
                )
            yield chunk
            chunk = text.read(_CHUNK)

    for piece in splitter(chunks()):
        # No structure is this short, so a stream of such scraps is no database, however long.
        taken = taken + _SCRAP_COST if len(piece[2]) < _SHORTEST_STRUCTURE else 0
        if taken > MAX_STRUCTURE_BYTES:
            raise StructureError("it holds hundreds of empty frames or blocks in a row")
        yield piece
