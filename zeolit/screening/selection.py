"""Choosing structures from a finished screen, and finding their atoms again."""

import logging
import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pyarrow.parquet as pq

from zeolit.arrays import Floats
from zeolit.crystal.inputs import Inputs, entries
from zeolit.crystal.structure import Framework
from zeolit.descriptors.distances import chebyshev
from zeolit.descriptors.invariants import amd
from zeolit.descriptors.known import NEIGHBOURS, known_frameworks
from zeolit.errors import StructureError, UsageError, ZeolitError, raise_failure
from zeolit.resources import File
from zeolit.screening.chunks import as_matrix
from zeolit.screening.folder import DESCRIPTORS, RESULTS, Screen
from zeolit.store.database import DatabasePath
from zeolit.synthesis.catalogue import Catalogue
from zeolit.synthesis.explanation import Elements, chosen_elements

if TYPE_CHECKING:
    import pandas as pd

Folder = Screen | File

NO_ENERGIES = "This screen has no energies. Add them with `zeolit screen … --properties TABLE`"


@dataclass(frozen=True)
class Criteria:
    """What a structure must have to be chosen."""

    with_elements: Elements = ()
    without_elements: Elements = ()
    probability: float | None = None
    """At least this for an element that is wanted, and at most 1 minus this for one that isn't."""
    agreement: float | None = None
    """Likewise. With neither, the probability is cut at 0.5."""
    density: tuple[float, float] = (0, math.inf)
    new: bool = False
    """Only structures that have no IZA code."""
    in_domain: bool = False

    def __post_init__(self) -> None:
        cuts = [cut for cut in (self.probability, self.agreement) if cut is not None]
        if not all(0 <= cut <= 1 for cut in cuts) or not self.density[0] <= self.density[1]:
            raise UsageError("a probability or agreement is from 0 to 1, and a range starts low")
        if cuts and not (self.with_elements or self.without_elements):
            raise UsageError("name the elements that the probability or agreement is about")

    def passed_by(self, rows: "pd.DataFrame", elements: list[str]) -> "pd.Series[bool]":
        """For each row of a screen with these elements."""
        keep = rows["density"].between(*self.density)
        cuts = {"": self.probability, "_agreement": self.agreement}
        for suffix, cut in ({k: x for k, x in cuts.items() if x is not None} or {"": 0.5}).items():
            for element in _symbols(self.with_elements, elements):
                keep &= rows[element + suffix] >= cut
            for element in _symbols(self.without_elements, elements):
                keep &= rows[element + suffix] <= round(1 - cut, 12)
        keep &= rows["framework"].isna() | (not self.new)
        return keep & (rows["in_domain"] | (not self.in_domain))


def select(
    folder: Folder,
    criteria: Criteria | None = None,
    *,
    near: Inputs = None,
    sort: str | None = None,
    descending: bool = False,
    unique: bool = False,
    limit: int | None = None,
    db: DatabasePath = None,
) -> "pd.DataFrame":
    """The rows that meet the criteria, best first. `unique` keeps the best of each topology.

    Without `sort`, the best is the closest by AMD to `near`, a code or a structure; or else has the
    lowest energy; or else is the likeliest to need the first wanted element, or the least likely to
    need the first unwanted one.
    """
    import pandas as pd

    found, criteria = finished(folder), criteria or Criteria()
    if limit is not None and limit < 1:
        raise UsageError(f"limit must be at least 1, not {limit}")
    distances = None if near is None else _distances(found, near, db)
    with pq.ParquetFile(found.folder / RESULTS) as file:
        columns = [*file.schema_arrow.names, *["near_distance"] * (near is not None)]
        column, is_descending = _order(found, criteria, sort, columns)

        def best(tables: list["pd.DataFrame"]) -> "pd.DataFrame":
            rows = pd.concat(tables).sort_values(
                column, ascending=is_descending == descending, kind="stable"
            )
            return (rows.drop_duplicates("topology_key") if unique else rows)[:limit]

        kept, done = [], 0
        for group in range(file.num_row_groups):
            rows = file.read_row_group(group).to_pandas()
            if (unique or criteria.new) and rows["topology_key"].isna().any():
                raise UsageError("this screen has no topology keys, as it ran with --no-identify")
            if distances is not None:
                rows["near_distance"], done = distances[done : done + len(rows)], done + len(rows)
            kept.append(rows[criteria.passed_by(rows, found.elements)])
            kept = [best(kept)] if limit else kept
    return best(kept).reset_index(drop=True)


def selected_structures(
    folder: Folder, rows: "pd.DataFrame", inputs: Inputs = None
) -> list[Framework]:
    """The frameworks of some rows, read again from the screen's inputs, or from their new place."""
    found = finished(folder)
    if inputs is None and found.inputs is None:
        raise UsageError("this screen was made from objects in memory; give them again as inputs")
    wanted, frameworks = {row["index"]: row for row in rows.to_dict("records")}, {}
    known = known_frameworks(found.reference).by_code
    for index, entry in zip(
        range(max(wanted, default=-1) + 1), entries(inputs or found.inputs), strict=False
    ):
        if row := wanted.get(index):
            try:
                framework = entry.framework()
            except StructureError:
                break
            nearest = known.get(row["nearest"])
            gap = (
                row["nearest_distance"]
                if nearest is None
                else np.abs(amd(framework) - nearest.amd).max()
            )
            if not np.allclose(
                (gap, framework.density), (row["nearest_distance"], row["density"]), 1e-9
            ):
                break
            frameworks[index] = framework
    if len(frameworks) < len(wanted):
        raise ZeolitError(
            f"the inputs of {found.folder} have changed or moved since it was screened, so the "
            "structures can't be exported. Run `zeolit screen` again"
        )
    return [frameworks[index] for index in wanted]


def finished(folder: Folder) -> Screen:
    """The screen as it is on disk now."""
    return Screen.open(folder.folder if isinstance(folder, Screen) else folder).require_finished()


def _symbols(given: Elements, modelled: list[str]) -> list[str]:
    return chosen_elements(given, modelled) if given else []


def _order(
    found: Screen, criteria: Criteria, sort: str | None, columns: list[str]
) -> tuple[str, bool]:
    """The column to sort by, and whether its largest values come first."""
    if sort is not None:
        if sort.lower() == "energy" and not found.energy:
            raise UsageError(NO_ENERGIES)
        named = (
            found.energy if sort.lower() == "energy" else sort if sort in columns else sort.lower()
        )
        if named not in columns:
            raise UsageError(f"there is no column {sort!r}; there are {', '.join(columns)}")
        return named, False
    if "near_distance" in columns or found.energy:
        return "near_distance" if "near_distance" in columns else str(found.energy), False
    wanted = _symbols(criteria.with_elements, found.elements)
    element = next(iter(wanted + _symbols(criteria.without_elements, found.elements)), None)
    order = f"the probability of {element}" if element else "their place in the input"
    logging.getLogger("zeolit").info("%s. Rows are in order of %s.", NO_ENERGIES, order)
    return element or "index", bool(wanted)


def _distances(found: Screen, near: Inputs, db: DatabasePath) -> Floats:
    described = Catalogue.load(db).describe(
        near, 1, raise_failure, geometry=found.reference, topology=False
    )
    targets = [structure.amd for batch in described for structure in batch]
    if len(targets) != 1:
        raise UsageError(f"{near} doesn't hold exactly one structure")
    parts = []
    for name in found.chunks:
        with pq.ParquetFile(found.folder / DESCRIPTORS / name) as file:
            parts.append(chebyshev(targets[0], as_matrix(file.read(["amd"])["amd"], NEIGHBOURS))[0])
    return np.concatenate(parts)
