"""Descriptors of many structures, and the distances between them, as tables."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from zeolit.crystal.inputs import Entry, Inputs
from zeolit.crystal.reading import map_entries
from zeolit.crystal.structure import Framework
from zeolit.descriptors.distances import chebyshev, earth_movers
from zeolit.descriptors.invariants import amd, pdd
from zeolit.descriptors.known import NEIGHBOURS, built_in_description, built_in_soap
from zeolit.descriptors.sites import TSites
from zeolit.descriptors.soap import site_soap, soap, soap_distances
from zeolit.descriptors.summary import topology_summary
from zeolit.errors import OnFailure, UsageError, raise_failure
from zeolit.parallel import map_in_threads
from zeolit.rows import Row, to_frame

if TYPE_CHECKING:
    import pandas as pd

KINDS = ("amd", "pdd", "soap", "topology", "classical", "soap-3.5", "soap-6")
COMPARABLE = ("amd", "pdd", "soap")


def describe(
    inputs: Inputs,
    kind: str = "amd",
    *,
    k: int = 100,
    all_atoms: bool = False,
    jobs: int | None = None,
    on_failure: OnFailure = raise_failure,
) -> "pd.DataFrame":
    """One row for each structure: `name`, `n_atoms`, and the descriptor under the kind's name."""
    return to_frame(
        describe_rows(inputs, kind, k, all_atoms, jobs, on_failure),
        ("name", "n_atoms", kind, "path"),
    )


def describe_rows(
    inputs: Inputs, kind: str, k: int, all_atoms: bool, jobs: int | None, on_failure: OnFailure
) -> Iterator[Row]:
    """The rows of `describe`, streamed."""
    if kind not in KINDS:
        raise UsageError(f"the descriptor must be one of {', '.join(KINDS)}, not {kind!r}")
    if all_atoms and kind not in ("amd", "pdd"):
        raise UsageError(f"{kind} describes the framework alone, so it can't keep all atoms")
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
    """Distances: `name`, then a column for each structure of `against`, or of the inputs.

    AMDs are compared by Chebyshev distance, and PDDs by earth mover's distance, both in Å.
    """
    return to_frame(compare_rows(inputs, against, by, k, all_atoms, jobs, on_failure), ["name"])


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
    if by not in COMPARABLE:
        raise UsageError(f"structures are compared by {', '.join(COMPARABLE)}, not {by!r}")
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
    vectors = np.empty(0) if by == "pdd" else np.asfortranarray(values)
    for row in rows:
        if by != "pdd":
            distances = (chebyshev if by == "amd" else soap_distances)(row[by], vectors)[0].tolist()
        else:
            distances = list(map_in_threads(partial(earth_movers, row[by]), values, jobs))
        yield {"name": row["name"], **dict(zip(keys, distances, strict=True))}


def _describe(kind: str, k: int, all_atoms: bool, jobs: int | None, entry: Entry) -> Row:
    known = built_in_description(entry.code)
    values: Any
    if known and kind == "amd" and 1 <= k <= NEIGHBOURS:
        atoms, values = known.n_atoms, known.amd[:k].copy()
    elif known and kind == "soap" and known.name in built_in_soap():
        atoms, values = known.n_atoms, built_in_soap()[known.name].copy()
    elif kind in ("amd", "pdd"):
        crystal = entry.read(all_atoms=all_atoms)
        atoms, values = len(crystal), (amd if kind == "amd" else pdd)(crystal, k, jobs=jobs)
    else:
        framework = entry.framework()
        atoms, values = len(framework), _of_framework(kind, framework)
    return {"name": entry.name, "n_atoms": atoms, kind: values, "path": entry.origin}


def _of_framework(kind: str, framework: Framework) -> Any:
    if kind in ("soap", "topology"):
        return (soap if kind == "soap" else topology_summary)(framework)
    sites = TSites.of(framework)
    if kind == "classical":
        return sites.classical()
    return np.column_stack((sites.shares, site_soap(sites, kind)))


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
