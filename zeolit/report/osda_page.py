"""The page of designed OSDAs: drawings, routes and a map."""

from functools import cache

import numpy as np
from matplotlib.figure import Figure
from scipy.linalg import eigh

from zeolit.arrays import Floats
from zeolit.osda.designing import Designs
from zeolit.osda.known import tanimoto
from zeolit.report.figures import styled
from zeolit.report.html import write_page
from zeolit.report.molecules import drawing
from zeolit.resources import File

_MOST_KNOWN = 2000


def osda_report(designs: Designs, path: File) -> None:
    """Write a page that opens offline."""
    with styled():
        figure = _map(designs) if designs.rows else None
    write_page(path, "osda", designs=designs, map=figure, drawing=cache(drawing))


def _map(designs: Designs) -> Figure:
    own, known = [x.fingerprint for x in designs.molecules], designs.assessor.known_fingerprints
    prints = np.array([*own, *known[:: len(known) // _MOST_KNOWN + 1]])
    points, shares = _principal_coordinates(tanimoto(prints, prints))
    figure = Figure(figsize=(7.5, 5))
    axes = figure.subplots()
    axes.scatter(points[len(own) :, 0], points[len(own) :, 1], 6, "0.75", label="known OSDAs", lw=0)
    energies = [row["energy"] for row in designs.rows]
    dots = axes.scatter(points[: len(own), 0], points[: len(own), 1], 30, energies)
    for number, point in enumerate(points[: min(len(own), 10)], 1):
        axes.annotate(str(number), point, (4, 3), textcoords="offset points")
    figure.colorbar(dots, label="predicted energy, kJ/mol SiO2")
    axes.set(xlabel=f"coordinate 1 ({shares[0]:.0%})", ylabel=f"coordinate 2 ({shares[1]:.0%})")
    axes.legend(frameon=False)
    return figure


def _principal_coordinates(similarity: Floats) -> tuple[Floats, Floats]:
    """The first two, for the distance √(1 − similarity), with their shares of the variance."""
    means = similarity.mean(axis=0)
    gram = (similarity - means - means[:, None] + means.mean()) / 2
    values, vectors = eigh(gram, subset_by_index=(len(gram) - 2, len(gram) - 1))
    return (vectors * np.sqrt(values))[:, ::-1], values[::-1] / gram.trace()
