"""Telling a site's element from its label, and which elements can build a framework."""

import re
from collections.abc import Sequence
from functools import lru_cache

import gemmi
import numpy as np

from zeolit.arrays import Floats, Ints

# T is the IZA's name for any tetrahedral atom, Wat is water, and force fields call a silica O "Os".
_ALIASES = {"T": "Si", "Wat": "O", "Os": "O", "D": "H"}


@lru_cache(maxsize=4096)
def atomic_number(label: str) -> int:
    """The element of a type symbol or site label (`Si4+`, `SI12`, `Ow3`), or 0 if it has none."""
    letters = re.search("[A-Za-z]*", label.lstrip("'\"0123456789("))
    word = letters[0].capitalize() if letters else ""
    if word in _ALIASES:
        return gemmi.Element(_ALIASES[word]).atomic_number
    return gemmi.Element(word[:2]).atomic_number or gemmi.Element(word[:1]).atomic_number


def atomic_numbers(labels: Sequence[str]) -> Ints:
    """`atomic_number` of each label."""
    return np.fromiter(map(atomic_number, labels), np.int64, len(labels))


def symbol(number: int) -> str:
    """The symbol of an element; `X` for 0."""
    return gemmi.Element(int(number)).name


def _table(*groups: tuple[str, float]) -> Floats:
    values = np.zeros(119)
    for symbols, value in groups:
        values[atomic_numbers(symbols.split())] = value
    return values


_FORMERS = "Si P Ge Al Ga B Be As"
_METALS = "Zn Co Mg Mn Fe Li Ti V Cr Ni Cu Sn Zr Hf In Cd Nb Ta Mo W Sb Sc Ce Re Ru X"

# A T–anion bond is shorter than the sum of the two reaches, in Å. They are generous, to allow for
# poor refinements; an atom that is bonded too often loses its longest bonds.
T_REACH = _table((_METALS, 2.3), (_FORMERS, 2.15), ("Si P", 2.0))
ANION_REACH = _table(("S", 0.35), ("Se", 0.5))
IS_ANION = _table(("O N F S Se", 1)) > 0
IS_METAL = _table((_METALS, 1)) > 0
"""Elements that are cations in the pores as often as they are T atoms."""
IS_NEVER_A_GUEST = _table(("Si Ge", 1)) > 0
