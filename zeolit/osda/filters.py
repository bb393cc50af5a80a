"""The cheap tests that a molecule must pass before it is scored."""

import math
import re
from dataclasses import dataclass
from functools import cached_property

from zeolit.arrays import Floats, Mask
from zeolit.errors import UsageError
from zeolit.osda.graph import COLUMN
from zeolit.osda.molecules import ELEMENTS

_SYMBOL = re.compile(r"Si|Cl|Br|[A-Za-z]")
_LEAVING = re.compile("Cl|Br|I")


@dataclass(frozen=True)
class Filters:
    """The kinds are the paper's. The limits let through most OSDAs that are in use."""

    elements: tuple[str, ...] = ("C", "H", "N")
    rotatable_bonds: int = 8
    sp3_chain: int = 5
    """The most rotatable bonds in a row between sp³ atoms."""
    triple_bonds: int = 0
    carbons_per_charge: tuple[float, float] = (4, 16)
    volume: tuple[float, float] = (0, math.inf)
    """In Å³. The model's domain sets an upper limit too."""
    neutral: bool = False
    """Whether a molecule with no charge passes."""

    def __post_init__(self) -> None:
        if others := [x for x in self.elements if x.capitalize() not in ELEMENTS]:
            raise UsageError(f"the elements are {', '.join(sorted(ELEMENTS))}, not {others[0]!r}")
        for low, high in (self.carbons_per_charge, self.volume):
            if not low <= high:
                raise UsageError(f"a range goes from low to high, not from {low:g} to {high:g}")

    def allows_elements(self, smiles: str) -> bool:
        """The first test, which needs only the text."""
        return {x.capitalize() for x in set(_SYMBOL.findall(smiles))} <= self._elements

    def could_stay(self, smiles: str) -> bool:
        """The same for a reactant of a last step, which loses nothing but its halides."""
        return self.allows_elements(_LEAVING.sub("", smiles))

    def passes(self, features: Floats) -> Mask:
        """The others, for rows of `GRAPH_FEATURES`."""
        column = {name: features[:, n] for name, n in COLUMN.items()}
        (fewest, most), charge = self.carbons_per_charge, column["charge"]
        has_ratio = (fewest * charge <= column["carbons"]) & (column["carbons"] <= most * charge)
        passes: Mask = has_ratio | (self.neutral & (charge == 0))
        for name in ("rotatable_bonds", "sp3_chain", "triple_bonds"):
            passes &= column[name] <= getattr(self, name)
        return passes & (self.volume[0] <= column["volume"]) & (column["volume"] <= self.volume[1])

    @cached_property
    def _elements(self) -> set[str]:
        return {"C", "H", *map(str.capitalize, self.elements)}
