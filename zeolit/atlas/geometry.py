"""Telling how a structure was relaxed, from its bonds and angles.

Each potential leaves its mark: how much T–O bonds differ, how they shorten as T–O–T angles open,
and how far tetrahedra are bent. An energy model holds only for the geometry that it learnt from.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from zeolit.arrays import Floats
from zeolit.crystal.structure import Framework

_RARE = 0.015
_ROUNDING = 1e-4


@dataclass(frozen=True, eq=False)
class Geometry:
    """The range of the training structures' marks."""

    line: Floats
    """The length of a bond in Å is line[0] + line[1] × cos(T–O–T)."""
    low: Floats
    high: Floats

    @classmethod
    def fit(cls, frameworks: Sequence[Framework]) -> "Geometry":
        """Every structure counts the same, whatever its size."""
        sums, products = np.zeros((2, 2)), np.zeros(2)
        for framework in frameworks:
            lengths, terms, _ = _bridges(framework)
            sums += terms.T @ terms / len(terms)
            products += terms.T @ lengths / len(terms)
        line = np.linalg.lstsq(sums, products)[0].astype(float)
        low, high = np.quantile([_marks(x, line) for x in frameworks], (_RARE, 1 - _RARE), axis=0)
        return cls(line, low * (1, 0, 0) - _ROUNDING, high + _ROUNDING)

    def holds(self, framework: Framework) -> bool:
        """Whether a structure's marks are in the range."""
        marks = _marks(framework, self.line)
        return bool(((self.low <= marks) & (marks <= self.high)).all())


def _marks(framework: Framework, line: Floats) -> Floats:
    """The spread of the bonds, their distance from the line, and the bending of the tetrahedra."""
    lengths, terms, bending = _bridges(framework)
    off_line = np.sqrt(np.mean((lengths - terms @ line) ** 2))
    return np.array([lengths.std(), off_line, bending])


def _bridges(framework: Framework) -> tuple[Floats, Floats, float]:
    """Each bridging bond's length and (1, cos T–O–T), and the spread of cos O–T–O."""
    arms = framework.bond_offsets @ framework.cell
    lengths = np.linalg.norm(arms, axis=1)
    arms /= lengths[:, None]
    t_atoms, anions = framework.bonds.T

    at_anion = np.zeros((len(framework), 3))
    np.add.at(at_anion, anions, arms)
    cosines = (at_anion**2).sum(axis=1)[anions] / 2 - 1  # |u + v|² = 2 + 2 cos
    bridging = np.bincount(anions)[anions] == 2

    order = np.argsort(t_atoms, kind="stable")
    t_atoms, arms = t_atoms[order], arms[order]
    pairs = [(arms[n:] * arms[:-n]).sum(axis=1)[t_atoms[n:] == t_atoms[:-n]] for n in (1, 2, 3)]
    terms = np.column_stack((np.ones(len(cosines)), cosines))
    return lengths[bridging], terms[bridging], float(np.concatenate(pairs).std())
