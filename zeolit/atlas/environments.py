"""The sites of many structures, with their descriptors kept on disk and read in batches."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from zeolit.arrays import Floats, Ints
from zeolit.crystal.inputs import Entry, Inputs
from zeolit.crystal.reading import map_entries
from zeolit.descriptors.sites import TSites
from zeolit.descriptors.soap import SITE_SOAP, site_soap
from zeolit.errors import OnFailure, UsageError
from zeolit.parallel import Progress

DESCRIPTORS = {
    "multiscale": ("soap-scaled", "soap-10"),
    "soap-6": ("soap-6",),
    "soap-3.5": ("soap-3.5",),
    "distances": ("distances",),
    "angles": ("angles",),
    "rings": ("rings",),
    "king-rings": ("king_rings",),
}
"""Each is one or more blocks of columns. Cross-validation weighs two blocks against each other."""

BATCH_SITES = 2048


def blocks_of(descriptor: str) -> tuple[str, ...]:
    """The blocks of a descriptor that a user names."""
    if descriptor not in DESCRIPTORS:
        raise UsageError(f"the descriptor must be one of {', '.join(DESCRIPTORS)}: {descriptor!r}")
    return DESCRIPTORS[descriptor]


def block_values(sites: TSites, block: str) -> Floats:
    """A row for each site. A bridge that is missing counts as the mean of the site's others."""
    if block in SITE_SOAP:
        return site_soap(sites, block)
    values = getattr(sites, block)
    means = np.nanmean(values, axis=1, keepdims=True)
    return np.asarray(np.where(np.isnan(values), means, values))


class Structure(NamedTuple):
    """One input that could be read."""

    name: str
    path: str
    sites: TSites

    @property
    def volume(self) -> float:
        """In Å³ for each T atom."""
        return 1000 / self.sites.framework.density


@dataclass(frozen=True, eq=False)
class Environments:
    """Sites are numbered through all structures, in order."""

    structures: list[Structure]
    folder: Path
    widths: dict[str, int]

    @cached_property
    def owners(self) -> Ints:
        """The structure of each site."""
        return np.repeat(np.arange(len(self.structures)), [len(x.sites) for x in self.structures])

    @cached_property
    def averaging(self) -> Any:
        """The sparse matrix that takes values of sites to their mean in each structure."""
        from scipy.sparse import csr_array

        shares = np.concatenate([x.sites.shares for x in self.structures])
        return csr_array((shares, (self.owners, np.arange(len(shares)))))

    def sites_in(self, structures: Ints, most: int, seed: int) -> Ints:
        """The sites of some structures, or a sample of them."""
        sites = np.flatnonzero(np.isin(self.owners, structures))
        return np.sort(np.random.default_rng(seed).permutation(sites)[:most])

    def batches(self, blocks: Sequence[str]) -> Iterator[list[Floats]]:
        """Each block's values for a few thousand sites at a time."""
        for start in range(0, len(self.owners), BATCH_SITES):
            yield [self._read(block, start) for block in blocks]

    def values(self, block: str, sites: Ints) -> Floats:
        """One block for the given sites, which are in order."""
        number, row = np.divmod(sites, BATCH_SITES)
        parts = (self._read(block, n * BATCH_SITES)[row[number == n]] for n in np.unique(number))
        return np.vstack(list(parts))

    def _read(self, block: str, start: int) -> Floats:
        width = self.widths[block]
        values = np.fromfile(
            self.folder / block, np.float32, BATCH_SITES * width, offset=4 * start * width
        )
        return values.reshape(-1, width).astype(float)


@contextmanager
def environments(
    inputs: Inputs,
    blocks: Sequence[str],
    jobs: int | None,
    on_failure: OnFailure,
    progress: Progress,
) -> Iterator[Environments]:
    """Describe every site of a list of inputs, into a temporary folder."""
    blocks = list(dict.fromkeys(blocks))
    with tempfile.TemporaryDirectory(prefix="zeolit-") as folder:
        found = Environments([], Path(folder), {})
        for batch in map_entries(partial(_describe, blocks), inputs, jobs, on_failure):
            for place, block in enumerate(blocks):
                with (found.folder / block).open("ab") as file:
                    file.writelines(values[place].tobytes() for _, values in batch)
                found.widths[block] = batch[0][1][place].shape[1]
            found.structures.extend(structure for structure, _ in batch)
            progress(len(found.structures), len(inputs))
        yield found


def _describe(blocks: Sequence[str], entry: Entry) -> tuple[Structure, list[Any]]:
    sites = TSites.of(entry.framework())
    values = [block_values(sites, block).astype(np.float32) for block in blocks]
    without_topology = TSites(sites.framework, sites.site_of)
    return Structure(entry.name, entry.origin, without_topology), values
