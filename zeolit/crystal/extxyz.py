"""Reading extended XYZ frame by frame, so that a large file streams and a bad frame fails alone."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np

from zeolit.crystal.building import check_atom_count
from zeolit.crystal.elements import atomic_numbers
from zeolit.crystal.lattice import to_fractional
from zeolit.crystal.structure import Sites
from zeolit.errors import StructureError

_LATTICE = re.compile(r"""(?i)(?:^|\s)lattice\s*=\s*["'{\[]+([^"'{}=a-df-z]*)""")
_PROPERTIES = re.compile(r"""(?i)(?:^|\s)properties\s*=\s*["']?([^\s"']+)""")
_FIELD = re.compile(r"""(?<!\S)([A-Za-z_][\w.:/-]{0,99})\s*=\s*(?:"([^"]*+)"|'([^']*+)'|(\S+))""")
# A line with one whole number is an atom count; no atom line looks like that.
_COUNT = re.compile(r"\n[ \t]*\d+[ \t]*(?=\n)")


def split_frames(chunks: Iterable[str]) -> Iterator[tuple[str, int, str]]:
    """The index, first line and text of each frame. Chunks must end at line ends."""
    parts: list[str] = []
    index, line = 0, 1
    for chunk in chunks:
        start = 0
        for count in _COUNT.finditer("\n" + chunk):
            text = "".join([*parts, chunk[start : count.start()]])
            if text.strip():
                yield str(index), line, text
                index += 1
            parts, start, line = [], count.start(), line + text.count("\n")
        parts.append(chunk[start:])
    if (text := "".join(parts)).strip():
        yield str(index), line, text


def read_frame(text: str, first_line: int = 1) -> Sites:
    """The atoms of one frame."""
    head, comment, body = [*text.split("\n", 2), "", ""][:3]
    if not head.strip().isdecimal():
        raise StructureError(f"line {first_line} should be the number of atoms")
    check_atom_count(count := int(head))
    lattice = _LATTICE.search(comment)
    if lattice is None:
        raise StructureError(f'there is no cell: line {first_line + 1} has no Lattice="…"')
    species, position, width = _columns(comment, body)
    words = body.split()
    if len(words) != count * width:
        raise StructureError(
            f"line {first_line} announces {count} atoms of {width} columns, but "
            f"{len(words) / width:g} follow. The file may be cut short"
        )
    try:
        cell = np.array(re.sub(r"[\[\],]", " ", lattice[1]).split(), float).reshape(3, 3)
        positions = np.array([words[position + axis :: width] for axis in range(3)], float).T
    except ValueError as error:
        raise StructureError(f"the frame at line {first_line} has a bad number: {error}") from None
    names = words[species::width]
    numbers = np.array(names, np.int64) if "".join(names).isdecimal() else atomic_numbers(names)
    if numbers.max() > 118:
        raise StructureError(f"{numbers.max()} is not an atomic number")
    return Sites(
        cell, to_fractional(cell, positions), numbers, np.ones(count), fields=_fields(comment)
    )


def _fields(comment: str) -> dict[str, str]:
    pairs = ((key, "".join(value)) for key, *value in _FIELD.findall(comment))
    return {
        key: value for key, value in pairs if key.lower() not in ("lattice", "properties", "pbc")
    }


def _columns(comment: str, body: str) -> tuple[int, int, int]:
    """The column of the element, the column of x, and the number of columns."""
    properties = _PROPERTIES.search(comment)
    if properties is None:
        return 0, 1, max(4, len(body.partition("\n")[0].split()))
    fields, starts, width = properties[1].lower().split(":"), {}, 0
    for name, size in zip(islice(fields, 0, None, 3), islice(fields, 2, None, 3), strict=False):
        starts[name] = width
        width += int(size) if size.isdecimal() else 1
    species, position = starts.get("species", starts.get("z")), starts.get("pos")
    if species is None or position is None or position + 3 > width:
        raise StructureError(f"Properties={properties[1]} lacks species or pos")
    return species, position, width
