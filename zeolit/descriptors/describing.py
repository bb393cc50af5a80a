"""Descriptors of many structures, and the distances between them, as tables."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from zeolit.arrays import Floats
from zeolit.crystal.inputs import Entry, Inputs
from zeolit.crystal.reading import map_entries
from zeolit.descriptors.distances import chebyshev, earth_movers
from zeolit.descriptors.invariants import pdd
from zeolit.descriptors.known import entry_amd
from zeolit.errors import OnFailure, UsageError, raise_failure
from zeolit.parallel import map_in_threads
from zeolit.tables import Row, to_frame

if TYPE_CHECKING:
    import pandas as pd

KINDS = ("amd", "pdd")


def describe(
    inputs: Inputs,
    kind: str = "amd",
    *,
    k: int = 100,
    all_atoms: bool = False,
    jobs: int | None = None,
    on_failure: OnFailure = raise_failure,
) -> "pd.DataFrame":
    """One row for each structure: `name`, `n_atoms`, and an array under the name of the kind."""
    return to_frame(describe_rows(inputs, kind, k, all_atoms, jobs, on_failure))


def describe_rows(
    inputs: Inputs, kind: str, k: int, all_atoms: bool, jobs: int | None, on_failure: OnFailure
) -> Iterator[Row]:
    """The rows of `describe`, streamed."""
    if kind not in KINDS:
        raise UsageError(f"the descriptor must be one of {', '.join(KINDS)}, not {kind!r}")
    describe_one = partial(_describe, kind, k, all_atoms, jobs)
    for batch in map_entries(describe_one, inputs, jobs, on_failure):
        yield from batch


def compare(
    inputs: Inputs,
    against: Inputs = None,
    *,
    by: str = "amd",
    k: int = 100,
    all_atoms: bool = False,
    jobs: int | None = None,
    on_failure: OnFailure = raise_failure,
) -> "pd.DataFrame":
    """Distances in Å: `name`, then a column for each structure of `against`, or of the inputs.

    AMDs are compared by Chebyshev distance, and PDDs by earth mover's distance.
    """
    return to_frame(compare_rows(inputs, against, by, k, all_atoms, jobs, on_failure))


def compare_rows(
    inputs: Inputs,
    against: Inputs,
    by: str,
    k: int,
    all_atoms: bool,
    jobs: int | None,
    on_failure: OnFailure,
) -> Iterator[Row]:
    """The rows of `compare`, streamed."""
    options = by, k, all_atoms, jobs, on_failure
    columns = list(describe_rows(inputs if against is None else against, *options))
    if not columns:
        return
    keys = _distinct([column["name"] for column in columns])
    rows: Iterator[Row]
    if against is None:
        rows = iter([column | {"name": key} for column, key in zip(columns, keys, strict=True)])
    else:
        rows = describe_rows(inputs, *options)
    values = [column[by] for column in columns]
    # In Fortran order, the distance kernel needs no copy of it for each row.
    vectors = np.asfortranarray(values) if by == "amd" else np.empty(0)
    for row in rows:
        if by == "amd":
            distances = chebyshev(row[by], vectors)[0].tolist()
        else:
            distances = list(map_in_threads(partial(earth_movers, row[by]), values, jobs))
        yield {"name": row["name"], **dict(zip(keys, distances, strict=True))}


def _describe(kind: str, k: int, all_atoms: bool, jobs: int | None, entry: Entry) -> Row:
    values: Floats
    if kind == "amd":
        atoms, values = entry_amd(entry, k, all_atoms=all_atoms, jobs=jobs)
    else:
        crystal = entry.read(all_atoms=all_atoms)
        atoms, values = len(crystal), pdd(crystal, k, jobs=jobs)
    return {"name": entry.name, "n_atoms": atoms, kind: values}


def _distinct(names: list[str]) -> list[str]:
    """Column keys: a name that is taken becomes `name#2`, `name#3`, …."""
    uses, keys = Counter(["name"]), []
    for name in names:
        key = name
        while key in uses:
            uses[name] += 1
            key = f"{name}#{uses[name]}"
        uses[key] = 1
        keys.append(key)
    return keys
