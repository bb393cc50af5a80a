"""Finding 2θ and intensity in text, whatever its header, separator, decimal mark and layout."""

import csv
import logging
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from zeolit.arrays import Floats
from zeolit.tables import cell_text
from zeolit.xrd.pattern import FEWEST_POINTS, PatternError
from zeolit.xrd.radiation import COPPER, Radiation, to_two_theta

# On a tie the earlier wins, and a comma is as often a decimal mark as a separator.
_SEPARATORS = "\t", ";", "|", ", ", " ", ","
_SAMPLED_LINES = 200
_NUMBER = re.compile(r"[-+]?(?:\d[\d.,' ’]*|[.,]\d+)(?:[eEdD][-+]?\d+)?(?: ?°)?")
_GROUPED = {
    decimal: re.compile(rf"[-+]?[1-9]\d{{0,2}}(?:[{other}' ’]\d{{3}})+(?:[{decimal}]\d*)?")
    for decimal, other in (".,", ",.")
}
_REMARK = "#", "!", "//", "%"
_ANGLE = re.compile(r"(?i)(?:2|two).?(?:th|θ|t\b)|\btth\b|angle")
_RECIPROCAL = re.compile(r"(?i)\W*([qd])(?:[ _-]?spacing)?(?:[\W_].*)?")
_INTENSITY = re.compile(r"(?i)intens|count|cnt|cps|obs|psd|^\W*[iy](?:\W|$)")
_DERIVED = re.compile(
    r"(?i)sig|σ|\besd|err|\bstd|uncert|weight|calc|back|bkg|\bbg|diff(?!r)|resid|time|temp|atten"
    r"|^\W*(?:e|s|su|w|dy|sd)\W*$"
)


class Scan(NamedTuple):
    """One pattern of a file, unchecked."""

    label: str
    two_theta: Floats
    intensity: Floats
    radiation: Radiation | None = None
    """Set if the axis was Q or d, and has been turned into angles for this source."""


def read_columns(text: str, origin: str) -> list[Scan]:
    """The scans in columns, in rows, or as a start, step and end followed by intensities."""
    lines = [line.strip("\r\x1a") for line in text.splitlines()]
    if scan := _stepped(lines):
        return [scan]
    sample = [line for line in lines if line.strip()]
    sample = sample[:: len(sample) // _SAMPLED_LINES + 1]
    separator = max(_SEPARATORS, key=lambda x: _tabular(_split(sample, x)))
    rows = _split(lines, separator)
    long_rows = [row for row in rows if len(row) > len(rows) and _count(row) >= FEWEST_POINTS]
    if long_rows:
        width = max(map(len, long_rows))
        rows = list(map(list, zip(*(r + [""] * (width - len(r)) for r in long_rows), strict=True)))
    return read_cells(rows, origin, "column" if long_rows else "line")


def _split(lines: list[str], separator: str) -> list[list[str]]:
    """A line at a time, so that a stray quote in a header can't swallow the data."""
    rows = []
    for line in lines:
        if separator == " ":
            cells = line.replace('"', " ").split()
        elif '"' in line and len(separator) == 1:
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        else:
            cells = line.split(separator)
        is_plain = line.isascii() and "\x1b" not in line
        rows.append([cell.strip(" \t'") if is_plain else _plain(cell) for cell in cells])
    return rows


def _plain(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell_text(cell)).replace("\N{MINUS SIGN}", "-")


def _is_number(cell: str) -> bool:
    return not math.isnan(_number(cell, "."))


def _number(cell: str, decimal: str) -> float:
    if not _NUMBER.fullmatch(cell):
        return math.nan
    if _GROUPED[decimal].fullmatch(cell):
        cell = re.sub(rf"[^-\d{decimal}]", "", cell)
    elif "," in cell and "." in cell and _GROUPED[","].fullmatch(cell):
        cell = cell.replace(".", "")
    try:
        return float(cell.rstrip(" °").replace(",", ".").lower().replace("d", "e"))
    except ValueError:
        return math.nan


def _count(row: list[str]) -> int:
    return sum(map(_is_number, row))


def _tabular(rows: list[list[str]]) -> int:
    return sum(_count(row[:20]) >= 2 for row in rows)


def _stepped(lines: list[str]) -> Scan | None:
    """The free format of FullProf and DBWS."""
    for at, line in enumerate(lines[:10]):
        head = [_number(cell, ".") for cell in line.split()[:3]]
        if len(head) == 3 and 0 < head[1] < 1 and 0 <= head[0] < head[2] <= 180:
            start, step, stop = head
            cells = " ".join(lines[at + 1 :]).split()
            if abs(len(cells) - 1 - (stop - start) / step) < 1.5:
                counts = _numbers(cells, ".")
                return Scan("", start + step * np.arange(len(counts)), counts)
    return None


def _numbers(cells: list[str], decimal: str) -> Floats:
    if decimal == ".":
        try:
            return np.array(list(map(float, cells)))
        except ValueError:
            pass
    return np.array([_number(cell, decimal) for cell in cells])


def read_cells(rows: list[list[str]], origin: str, place: str = "row") -> list[Scan]:
    """The scans in a grid of cells that has a point in each row."""
    filled = [at for at, row in enumerate(rows) if any(row) and not row[0].startswith(_REMARK)]
    sample = [rows[at] for at in filled[:: len(filled) // _SAMPLED_LINES + 1]]
    times = Counter(at for row in sample for at, cell in enumerate(row) if _is_number(cell))
    columns = sorted(at for at, count in times.items() if count > 0.3 * max(times.values()))
    if not columns:
        raise PatternError("it holds no numbers. Expected columns of 2θ and intensity")
    if len(columns) == 1:
        raise PatternError(f"it has only one {_series(place)} of numbers. {_NEEDS_BOTH}")

    def cells(column: int) -> list[str]:
        return [rows[at][column] if column < len(rows[at]) else "" for at in filled]

    # An angle has no thousands, so a comma in the first columns' short decimals is a decimal mark.
    marks = Counter(
        cell.count(",") - cell.count(".")
        for row in sample
        for cell in [x for x in row if _is_number(x) and not x.isdigit()][:1]
    )
    decimal = "," if marks[1] > marks[-1] else "."
    values = np.array([_numbers(cells(column), decimal) for column in columns])
    complete = np.isfinite(values).sum(axis=0) >= 2
    if not complete.any():
        raise PatternError(f"no {place} holds two numbers. {_NEEDS_BOTH}")
    # The data begin with the first long run of points; a header may hold numbers too.
    runs = np.convolve(complete, np.ones(min(10, complete.sum())), "valid")
    start = int(np.argmax(runs >= runs.max() - 1))
    start += int(complete[start:].argmax())
    stop = len(complete) - int(complete[::-1].argmax())
    if len(broken := np.flatnonzero(~complete[start:stop])):
        logging.getLogger("zeolit").warning(
            "%s: passed over %d %s(s) without two numbers, the first being %s %d.",
            *(origin, len(broken), place, place, filled[start + broken[0]] + 1),
        )
    names = _names(rows[: filled[start]], len(rows[filled[start]]), columns)
    body = [rows[filled[at]] for at in start + np.flatnonzero(complete[start:])]
    scans = list(_scans(values[:, start:][:, complete[start:]], names, place))
    return _by_sample(scans, body, columns)


_NEEDS_BOTH = "A pattern needs both 2θ and intensity"


def _series(place: str) -> str:
    return "row" if place == "column" else "column"


def _names(above: list[list[str]], width: int, columns: list[int]) -> list[str]:
    """The words over each column, from the few rows above the data that are as wide as it."""
    headers = []
    for row in [row for row in above if any(row)][-3:]:
        cells = row[1:] if row[0] in _REMARK and len(row) > width else row
        if columns[-1] < len(cells) <= width and _count([cells[at] for at in columns]) < len(
            columns
        ):
            headers.append(cells)
    return [" ".join(dict.fromkeys(row[at] for row in headers)).strip("# ") for at in columns]


def _is_axis(values: Floats) -> bool:
    """Whether it runs steadily one way, apart from the joins of several ranges."""
    steps = np.sign(np.diff(values[np.isfinite(values)]))
    return bool(abs(steps.sum()) > 0.9 * max(int(np.count_nonzero(steps)), 0.5 * len(steps)))


def _scans(values: Floats, names: list[str], place: str) -> Iterator[Scan]:
    """Each intensity goes with the last angle before it, or else with the first."""
    every = range(len(values))
    counters = [at for at in every if len(values) > 2 and (np.diff(values[at]) == 1).all()]
    axes = [at for at in every if at not in counters and _is_axis(values[at])]
    named = [at for at in every if _ANGLE.search(names[at]) and not _INTENSITY.search(names[at])]
    named = [at for at in named if at in axes] or named[:1]
    if not (angles := named or axes):
        first = values[0][np.isfinite(values[0])]
        if len(np.unique(first)) < 0.5 * len(first) or first.max() > 180:
            raise PatternError(
                f"no {_series(place)} runs steadily like 2θ. If the comma is the decimal mark, "
                f"there is only one {_series(place)}, or the separator must be another character"
            )
        angles = [0]
    others = [at for at in every if at not in {*angles, *axes, *counters}]
    others = [at for at in others if np.nanstd(values[at]) > 0] or others
    measured = [at for at in others if not _DERIVED.search(names[at])] or others[:1]
    if not measured:  # A featureless scan may run one way too.
        measured = [at for at in every if at != angles[0] and at not in counters][:1]
        angles = angles[:1]
    if not measured:
        raise PatternError(f"it has no {_series(place)} of intensities. {_NEEDS_BOTH}")
    measured = [at for at in measured if _INTENSITY.search(names[at])] or measured
    seen = set()
    for at in measured:
        axis = max((x for x in angles if x < at), default=angles[0])
        while axis - 1 in angles:  # θ or d beside 2θ
            axis -= 1
        # Without a name, a further column is an uncertainty or a fit, as in .xye.
        if axis not in seen or names[at]:
            angle, radiation = _as_two_theta(values[axis], names[axis])
            yield Scan(names[at] or str(at + 1), angle, values[at], radiation)
        seen.add(axis)


def _as_two_theta(axis: Floats, name: str) -> tuple[Floats, Radiation | None]:
    if not (kind := _RECIPROCAL.fullmatch(name)):
        return axis, None
    angstroms = 10 if "nm" in name else 1
    with np.errstate(divide="ignore"):
        q = axis / (2 * np.pi * angstroms) if kind[1] in "qQ" else 1 / (axis * angstroms)
    radiation = Radiation(COPPER.wavelength)
    angles = to_two_theta(np.abs(q), radiation.wavelength)
    return np.where(angles < 150, angles, np.nan), radiation


def _by_sample(scans: list[Scan], body: list[list[str]], columns: list[int]) -> list[Scan]:
    """Scans that stand one under another are told apart by a column of names."""
    for at in range(min(map(len, body))):
        if len(scans) == 1 and at not in columns:
            labels = np.array([row[at] for row in body])
            distinct = list(dict.fromkeys(labels.tolist()))
            if "" not in distinct and 1 < len(distinct) <= len(body) / FEWEST_POINTS:
                _, angles, counts, radiation = scans[0]
                return [
                    Scan(x, angles[labels == x], counts[labels == x], radiation) for x in distinct
                ]
    return scans
