"""The net of a framework's T atoms, as points and vectors to draw."""

from typing import NamedTuple

import numpy as np

from zeolit.arrays import Floats
from zeolit.crystal.lattice import reduce_cell
from zeolit.crystal.structure import Framework
from zeolit.descriptors.net import net_of

MAX_DRAWN_ATOMS = 3000


class DrawnNet(NamedTuple):
    """In Å."""

    cell: Floats
    atoms: Floats
    vectors: Floats
    """From each atom to each of its neighbours."""

    @classmethod
    def of(cls, framework: Framework, most: int | None = MAX_DRAWN_ATOMS) -> "DrawnNet":
        """The T atoms of one cell."""
        cell = reduce_cell(framework.cell)[1]  # turned as the net's vectors are
        atoms = framework.fractional[framework.is_t][:most] % 1 @ cell
        return cls(cell, atoms, net_of(framework).vectors[:most])

    def for_script(self) -> dict[str, list[object]]:
        """What `net.js` takes: whole hundredths of an Å."""
        return {key: np.rint(100 * x).astype(int).tolist() for key, x in self._asdict().items()}
