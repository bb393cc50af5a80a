"""For each site of a structure, the most similar site in a known zeolite."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import cache, partial
from typing import TYPE_CHECKING, Any

import numpy as np

from zeolit.arrays import Floats, Ints
from zeolit.atlas.environments import BATCH_SITES
from zeolit.atlas.selection import Embedding
from zeolit.crystal.codes import parse_code
from zeolit.crystal.inputs import Entry, Inputs
from zeolit.crystal.reading import map_entries
from zeolit.crystal.structure import Framework
from zeolit.descriptors.sites import TSites
from zeolit.descriptors.soap import site_soap
from zeolit.errors import OnFailure, UsageError, raise_failure
from zeolit.learn.kernel import squared_gaps
from zeolit.resources import REFERENCE
from zeolit.rows import Row, to_frame
from zeolit.text import as_list

if TYPE_CHECKING:
    import pandas as pd

FILE = "atlas_sites.npz"
USUAL = 0.95
"""A site has a precedent unless it is more unusual than this share of the known sites."""
_COLUMNS = "name", "site", "precedent", "precedent_site", "distance", "novelty", "has_precedent"


@dataclass(frozen=True, eq=False)
class KnownSites:
    """The T sites of the IZA's idealised frameworks."""

    codes: Any
    numbers: Ints
    """Each site's place in its framework's CIF, from 1."""
    points: Floats
    usual: Floats
    """The distance from each to the closest site of any other framework, in rising order."""
    embedding: Embedding

    @classmethod
    def of(cls, frameworks: Sequence[Framework]) -> "KnownSites":
        """From frameworks that are named by their codes, with the sites that their files state."""
        stated = [
            TSites(x, np.unique(x.orbits[x.is_t], return_inverse=True)[1]) for x in frameworks
        ]
        values = np.vstack(list(map(_described, stated)))
        embedding = Embedding.of([values])
        points = embedding.points([values])
        codes = np.repeat([x.name for x in frameworks], list(map(len, stated)))
        gaps = np.where(codes[:, None] == codes, np.inf, squared_gaps(points, points))
        numbers = np.concatenate([np.arange(1, len(x) + 1) for x in stated])
        return cls(codes, numbers, points, np.sort(np.sqrt(gaps.min(axis=1).clip(0))), embedding)

    def arrays(self) -> dict[str, Any]:
        """The content of the built-in file."""
        own = {x.name: getattr(self, x.name) for x in fields(self)[:-1]}
        return own | vars(self.embedding) | {"points": self.points.astype(np.float32)}


@cache
def built_in_sites() -> KnownSites:
    """Those that ship."""
    with np.load(REFERENCE / FILE) as file:
        embedding = Embedding(*(file[x.name] for x in fields(Embedding)))
        points = file["points"].astype(float)
        return KnownSites(file["codes"], file["numbers"], points, file["usual"], embedding)


def precedents(
    inputs: Inputs,
    *,
    exclude: str | Sequence[str] = (),
    jobs: int | None = None,
    on_failure: OnFailure = raise_failure,
) -> "pd.DataFrame":
    """A row for each distinct T site, with the closest site of a known framework by SOAP.

    `novelty` is the share of known sites that are closer than this to a site of another framework.
    The codes in `exclude` are not offered as precedents.
    """
    return to_frame(precedent_rows(inputs, exclude, jobs, on_failure), _COLUMNS)


def precedent_rows(
    inputs: Inputs, exclude: str | Sequence[str], jobs: int | None, on_failure: OnFailure
) -> Iterator[Row]:
    """The rows of `precedents`, streamed."""
    codes = {text: parse_code(text) for text in as_list(exclude)}
    if unknown := [text for text, code in codes.items() if not code]:
        raise UsageError(f"not an IZA code: {', '.join(unknown)}")
    offered = np.flatnonzero(~np.isin(built_in_sites().codes, list(map(str, codes.values()))))
    if not len(offered):
        raise UsageError("every known framework is excluded")
    for batch in map_entries(partial(_rows, offered), inputs, jobs, on_failure):
        for rows in batch:
            yield from rows


def _rows(offered: Ints, entry: Entry) -> list[Row]:
    known, sites = built_in_sites(), TSites.of(entry.framework())
    points, others = known.embedding.points([_described(sites)]), known.points[offered]
    batches = np.split(points, range(BATCH_SITES, len(points), BATCH_SITES))
    closest = offered[np.concatenate([squared_gaps(x, others).argmin(axis=1) for x in batches])]
    distances = np.linalg.norm(points - known.points[closest], axis=1)
    novelty = np.searchsorted(known.usual, distances) / len(known.usual)
    values = known.codes[closest], known.numbers[closest], distances, novelty, novelty <= USUAL
    rows = sites.rows(**dict(zip(_COLUMNS[2:], values, strict=True)))
    return [{"name": entry.name, **row, "path": entry.origin} for row in rows]


def _described(sites: TSites) -> Floats:
    """At the size of silica, so that the longer bonds of Al or Ge don't make a site look new."""
    framework = sites.framework
    scaled = replace(framework, cell=framework.cell / framework.size_against_silica)
    return site_soap(TSites(scaled, sites.site_of), "soap-6")
