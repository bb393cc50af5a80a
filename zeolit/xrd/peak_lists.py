"""The peaks of measured patterns."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from zeolit.errors import OnFailure, raise_failure
from zeolit.rows import Row, to_frame
from zeolit.xrd.pattern import Pattern
from zeolit.xrd.radiation import COPPER, Wavelength, to_two_theta
from zeolit.xrd.reading import Patterns, map_patterns
from zeolit.xrd.signals import prepare, significant_peaks

if TYPE_CHECKING:
    import pandas as pd

_COLUMNS = "file", "two_theta", "d", "intensity"


def peaks(
    patterns: Patterns,
    *,
    wavelength: Wavelength | None = None,
    jobs: int | None = None,
    on_failure: OnFailure = raise_failure,
) -> "pd.DataFrame":
    """A row for each peak above the noise, down to d = 1.55 Å. The tallest is 100."""
    return to_frame(peak_rows(patterns, wavelength, jobs, on_failure), _COLUMNS)


def peak_rows(
    patterns: Patterns, wavelength: Wavelength | None, jobs: int | None, on_failure: OnFailure
) -> Iterator[Row]:
    """The rows of `peaks`, streamed."""
    for rows in map_patterns(_rows, patterns, wavelength, jobs, on_failure):
        yield from rows


def _rows(pattern: Pattern) -> list[Row]:
    length = (pattern.radiation or COPPER).wavelength
    q, height = significant_peaks(prepare(pattern, length).signal, None)
    values = to_two_theta(q, length).round(3), (1 / q).round(4), (100 * height).round(1)
    rows = np.column_stack(values)[q.argsort()].tolist()
    return [dict(zip(_COLUMNS, (pattern.name, *row), strict=True)) for row in rows]
