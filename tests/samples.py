"""Small structures and tables for the tests. Every paper named here is invented."""

from pathlib import Path

import ase
import numpy as np

import zeolit
from zeolit.resources import EXAMPLES

SODALITE = EXAMPLES / "sodalite.cif"
HYPOTHETICAL = EXAMPLES / "hypothetical.cif"


def atoms_of(path=SODALITE):
    framework = zeolit.read(path)
    return ase.Atoms(
        framework.numbers, scaled_positions=framework.fractional, cell=framework.cell, pbc=True
    )


def write(name, text):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def same_amd(first, second=SODALITE, within=1e-4):
    return np.abs(zeolit.amd(first) - zeolit.amd(second)).max() < within


def recipe_csv(*lines, name="recipes.csv", header="doi,framework,elements,osda"):
    return write(name, "\n".join([header, *lines]) + "\n")


def label(code, element, **options):
    table = zeolit.labels(code, **options)
    return table.set_index("element").loc[element]
