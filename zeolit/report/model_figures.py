"""Figures of what a model says and why, and of the structure that it says it of."""

import math
from collections.abc import Iterator
from itertools import product
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from zeolit.crystal.structure import Framework
from zeolit.errors import UsageError
from zeolit.report.nets import DrawnNet

if TYPE_CHECKING:
    import pandas as pd

RAISES, LOWERS = "#1b7f5c", "#c2487f"
REASONS_SHOWN = 7
MAX_PANELS = 42
_VIEW_ANGSTROM = 26


def reasons(table: "pd.DataFrame") -> Figure:
    """A panel of the largest SHAP values for each row of `explain`."""
    figure = Figure()
    for axes, row in zip(
        _panels(figure, len(table), 2, 6.4, 2.1), table.to_dict("records"), strict=True
    ):
        shown, rest = row["reasons"][:REASONS_SHOWN], row["reasons"][REASONS_SHOWN:]
        values = [*(x["shap"] for x in shown), sum(x["shap"] for x in rest)]
        colours = [RAISES if value > 0 else LOWERS for value in values]
        axes.barh(range(len(values)), values, color=colours)
        axes.set_yticks(range(len(values)), [*(x["reason"] for x in shown), "all the rest"])
        axes.axvline(0, color="0.3", linewidth=0.8)
        axes.locator_params(axis="x", nbins=4)
        axes.invert_yaxis()
        change = f"{row['element']} {row['base']:.2f} → {row['probability']:.2f}"
        axes.set_title(f"{row['name'][-30:]}: {change}", loc="right", fontweight="bold")
    figure.supxlabel("change in probability from the average known framework (SHAP value)", size=9)
    return figure


def summary(table: "pd.DataFrame") -> Figure:
    """For each element, the known frameworks' SHAP values of the features that matter most."""
    figure, elements = Figure(), table.groupby("element", sort=False)
    jitter = np.random.default_rng(0)
    for axes, (element, own) in zip(
        _panels(figure, len(elements), 3, 4.3, 2.6), elements, strict=True
    ):
        rows = own.head(REASONS_SHOWN + 1).to_dict("records")
        for place, row in enumerate(rows):
            values, heights = np.asarray(row["values"]), jitter.uniform(-0.3, 0.3, len(row["shap"]))
            low, high = np.quantile(values, (0.02, 0.98))
            shade = (values - low) / (high - low + 1e-9)
            dots = axes.scatter(
                row["shap"], place + heights, 5, shade, cmap="coolwarm", vmin=0, vmax=1
            )
        axes.set_yticks(range(len(rows)), [row["feature"] for row in rows])
        axes.axvline(0, color="0.3", linewidth=0.8)
        axes.invert_yaxis()
        axes.set_title(str(element), loc="left", fontweight="bold")
    bar = figure.colorbar(
        dots, ax=figure.axes, shrink=1.6 / figure.get_figheight(), label="feature"
    )
    bar.set_ticks([0, 1], labels=["low", "high"])
    usual = "change in probability (SHAP value); a dot is a known framework"
    figure.supxlabel(table.attrs.get("label", usual), size=9)
    return figure


def projections(framework: Framework) -> Figure:
    """The net of T atoms, seen along each axis of its cell."""
    figure, (cell, atoms, vectors) = Figure(figsize=(10.5, 3.7)), DrawnNet.of(framework)
    bonds = np.stack((atoms[:, None] + 0 * vectors, atoms[:, None] + vectors), 2).reshape(-1, 2, 3)
    for axis, axes in enumerate(figure.subplots(1, 3)):
        along, first, second = np.roll(cell, -axis, axis=0)
        up = np.cross(along, first)
        plane = np.array([x / np.linalg.norm(x) for x in (np.cross(up, along), up)]).T
        edges = np.array([first, second]) @ plane
        centre, reach = (
            edges.sum(axis=0) / 2,
            max(_VIEW_ANGSTROM, 1.1 * abs(edges).sum(axis=0).max()) / 2,
        )
        flat = np.unique((bonds @ plane).round(2), axis=0)
        repeats = np.ceil(reach * np.abs(np.linalg.inv(edges)).sum(axis=0)).clip(1, 8).astype(int)
        shifts = np.array(list(product(*(range(-n, n + 1) for n in repeats)))) @ edges
        lines = (flat + shifts[:, None, None]).reshape(-1, 2, 2)
        lines = lines[(np.abs(lines[:, 0] - centre) < reach + 3).all(axis=1)]
        axes.add_collection(LineCollection(list(lines), colors="#34618f", linewidths=0.9))
        outline = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) @ edges
        axes.fill(*outline.T, fill=False, edgecolor="#d9822b", linestyle="--")
        axes.set(xlim=centre[0] + (-reach, reach), ylim=centre[1] + (-reach, reach), aspect=1)
        axes.set_title(f"along {'abc'[axis]}")
        axes.set_axis_off()
    return figure


def _panels(
    figure: Figure, count: int, columns: int, width: float, height: float
) -> Iterator[Axes]:
    if count > MAX_PANELS:
        raise UsageError(
            f"a figure has up to {MAX_PANELS} panels; choose fewer structures or elements"
        )
    columns = min(columns, count)
    rows = math.ceil(count / columns)
    figure.set_size_inches(width * columns + 0.6, height * rows + 0.3)
    return (figure.add_subplot(rows, columns, place + 1) for place in range(count))
