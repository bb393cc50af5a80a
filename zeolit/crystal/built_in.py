"""The coordinates that ship for each known framework: zeolit's own refinement of its net."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from zeolit.crystal.structure import Framework, Sites
from zeolit.errors import StructureError
from zeolit.resources import REFERENCE

FILE = "coordinates.npz"


def built_in_sites(code: str) -> Sites:
    """The framework as SiO2, in P1."""
    arrays = _arrays()
    if code not in arrays["codes"]:
        raise StructureError("this framework's structure is not built in. Give its CIF")
    (index,) = np.flatnonzero(arrays["codes"] == code)
    own = slice(*arrays["starts"][index : index + 2])
    numbers = arrays["numbers"][own].astype(np.int64)
    fractional = arrays["fractional"][own].astype(float)
    return Sites(arrays["cells"][index].copy(), fractional, numbers, np.ones(len(numbers)))


def packed(frameworks: Sequence[Framework]) -> dict[str, Any]:
    """The arrays of the file, for frameworks that are named by their codes."""
    return {
        "codes": [x.name for x in frameworks],
        "cells": [x.cell for x in frameworks],
        "starts": np.cumsum([0, *map(len, frameworks)]),
        "numbers": np.concatenate([x.numbers for x in frameworks]).astype(np.uint8),
        "fractional": np.vstack([x.fractional for x in frameworks]).astype(np.float32),
    }


@cache
def _arrays() -> dict[str, Any]:
    with np.load(REFERENCE / FILE) as file:
        return dict(file)
