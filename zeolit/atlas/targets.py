"""The property to learn: the volume, or a column of the user's table."""

import logging
import math
import os
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Union

import numpy as np

from zeolit.arrays import Floats
from zeolit.atlas.environments import Structure
from zeolit.crystal.inputs import Entry, Inputs, entries
from zeolit.crystal.properties import Properties
from zeolit.errors import OnFailure, TableError, ZeolitError
from zeolit.text import some_of

if TYPE_CHECKING:
    import pandas as pd

Target = Union[str, os.PathLike[str], Mapping[str, float], "pd.Series[float]"]
"""`volume`, a table's file, or values by name."""

VOLUME = "volume"


class Property(NamedTuple):
    """A value for each structure."""

    name: str
    by_name: dict[str, float] | None = None
    """None for the volume, which each structure brings."""

    def of(self, structures: Sequence[Structure]) -> Floats:
        """NaN for a structure that has no value."""
        if self.by_name is None:
            return np.array([x.volume for x in structures])
        return np.array([self.by_name.get(x.name, math.nan) for x in structures])


def with_property(
    inputs: Inputs, target: Target, column: str | None, on_failure: OnFailure
) -> tuple[list[Entry], Property]:
    """The inputs and their values. A table is checked before any structure is parsed.

    Structures without a value are a failure, and rows without a structure are only reported.
    """
    found = list(entries(inputs))
    if isinstance(target, str) and target.lower() == VOLUME:
        return found, Property(VOLUME)
    names = [entry.name for entry in found]
    if twice := [name for name, times in Counter(names).items() if times > 1]:
        raise ZeolitError(f"a table can't tell apart structures of one name: {some_of(twice)}")
    if isinstance(target, str | os.PathLike):
        table = Properties.read(Path(target), names)
    else:
        table = Properties.of(list(target.keys()), [x for _, x in target.items()], names)
    column = table.numeric_column(column)
    values, rows = table.columns[column].to_pylist(), map(table.row_of, names)
    given = ((name, values[row]) for name, row in zip(names, rows, strict=True) if row is not None)
    by_name = {name: float(x) for name, x in given if x is not None and math.isfinite(x)}
    missing = [name for name in names if name not in by_name]
    faults = f"{table.path}: {table.mismatch(names, missing)}"
    if not by_name:
        raise TableError(faults)
    if missing:
        on_failure(TableError(faults))
    elif len(by_name) < len(table.rows):
        logging.getLogger("zeolit").warning("%s", faults)
    return found, Property(column, by_name)
