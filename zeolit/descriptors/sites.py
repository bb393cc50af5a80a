"""The distinct T sites of a framework as it is shaped, and their classical descriptors."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from zeolit.arrays import Floats, Ints
from zeolit.crystal.structure import Framework
from zeolit.descriptors import equal_rows
from zeolit.descriptors.neighbours import neighbour_distances
from zeolit.descriptors.topology import Topology
from zeolit.rows import Row

SAME_ANGSTROM = 1e-5
_NEIGHBOURS = 400
"""They reach about 12 Å, as far as the widest descriptor of a site."""


@dataclass(frozen=True, eq=False)
class TSites:
    """One T atom for each set that symmetry relates, whether or not the file states it."""

    framework: Framework
    site_of: Ints
    """The site of each T atom. Sites are numbered in the order of the file."""

    @classmethod
    def of(cls, framework: Framework) -> "TSites":
        """Two atoms are one site if their first 400 neighbours lie at the same distances."""
        t_atoms = np.flatnonzero(framework.is_t)
        _, stated, orbit = np.unique(
            framework.orbits[t_atoms], return_index=True, return_inverse=True
        )
        distances = neighbour_distances(
            framework.cell, framework.fractional, _NEIGHBOURS, atoms=t_atoms[stated], jobs=1
        )
        leaders = equal_rows.leaders(distances, SAME_ANGSTROM)[orbit]
        _, first, site = np.unique(leaders, return_index=True, return_inverse=True)
        return cls(framework, first.argsort().argsort()[site])

    def __len__(self) -> int:
        return len(self.multiplicity)

    @cached_property
    def multiplicity(self) -> Ints:
        """The number of atoms of each site in the cell."""
        return np.bincount(self.site_of)

    @cached_property
    def atoms(self) -> Ints:
        """The first atom of each site."""
        return np.flatnonzero(self.framework.is_t)[self._vertices]

    @property
    def shares(self) -> Floats:
        """Each site's share of the T atoms."""
        return self.multiplicity / len(self.site_of)

    def rows(self, **columns: Any) -> list[Row]:
        """For each site: its number, its first atom's place, and its value in each column."""
        x, y, z = (self.framework.fractional[self.atoms].round(6) % 1).T
        numbers = np.arange(1, len(self) + 1)
        named = {"site": numbers, "multiplicity": self.multiplicity, "x": x, "y": y, "z": z}
        named |= columns
        values = (np.asarray(column).tolist() for column in named.values())
        return [dict(zip(named, row, strict=True)) for row in zip(*values, strict=True)]

    def classical(self) -> list[Row]:
        """Rows with each site's distances, angles and rings."""
        rows = self.rows(
            distances=self.distances,
            angles=self.angles,
            rings=self.rings,
            king_rings=self.king_rings,
        )
        for row in rows:
            for key in ("distances", "angles"):
                row[key] = [x for x in row[key] if not math.isnan(x)]
        return rows

    @property
    def distances(self) -> Floats:
        """To the four bridged T atoms in Å, longest first; NaN for a bridge that is missing."""
        lengths = np.linalg.norm(self._topology.net.vectors[self._vertices], axis=2)
        return -np.sort(-np.where(lengths > 0, lengths, np.nan))

    @property
    def angles(self) -> Floats:
        """The four T–O–T angles in degrees, widest first; NaN for a bridge that is missing."""
        return -np.sort(-self._topology.net.angles[self._vertices])

    @property
    def rings(self) -> Ints:
        """How many rings of 3 to 12 pass through each site, by the shortest-path criterion."""
        return self._topology.ring_vectors[self._net_sites]

    @property
    def king_rings(self) -> Ints:
        """The same by King's criterion."""
        return self._topology.king_vectors[self._net_sites]

    @cached_property
    def _vertices(self) -> Ints:
        return np.unique(self.site_of, return_index=True)[1]

    @cached_property
    def _topology(self) -> Topology:
        return Topology.of(self.framework)

    @property
    def _net_sites(self) -> Ints:
        return np.searchsorted(self._topology.sites, self._topology.leader[self._vertices])
