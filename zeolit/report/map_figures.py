"""Figures of the space of frameworks."""

from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib import colormaps
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection
from matplotlib.colors import Normalize, SymLogNorm
from matplotlib.figure import Figure

from zeolit.rows import Row

if TYPE_CHECKING:
    import pandas as pd

YOURS = "#d9480f"
_NAMED_STRUCTURES = 30
_UNITS = {"amd": "AMD distance (Å)", "soap": "SOAP distance"}


def tree(table: "pd.DataFrame") -> Figure:
    """The minimum spanning tree, coloured by `correlation`, `structures` or else `fraction`."""
    figure = Figure(figsize=(13, 12))
    axes, known, placed = figure.subplots(), table[table["known"]], table[~table["known"]]
    place = dict(zip(known["name"], known[["x", "y"]].to_numpy(), strict=True))
    for rows, colour in ((known.dropna(subset="joined_to"), "0.6"), (placed, YOURS)):
        ends = zip(rows[["x", "y"]].to_numpy(), rows["joined_to"], strict=True)
        axes.add_collection(
            LineCollection([(a, place[b]) for a, b in ends], colors=colour, zorder=1)
        )
    colours, scale, label = _colours(known)
    for (name, (x, y)), colour in zip(place.items(), colours, strict=True):
        _tag(axes, x, y, name, colour)
    axes.scatter(placed["x"], placed["y"], 170, YOURS, marker="*", zorder=4)
    for row in placed.head(_NAMED_STRUCTURES).to_dict("records"):
        box = {"facecolor": "white", "edgecolor": YOURS, "pad": 1.5}
        text: Row = {"xytext": (0, 12), "textcoords": "offset points", "color": YOURS, "zorder": 5}
        axes.annotate(
            row["name"][-30:], (row["x"], row["y"]), ha="center", size=8, bbox=box, **text
        )
    axes.margins(0.03)
    axes.set_axis_off()
    figure.colorbar(
        scale,
        ax=axes,
        location="bottom",
        shrink=0.35,
        pad=0,
        fraction=0.02,
        label=label,
        format="{x:g}",
    )
    return figure


def dendrogram(table: "pd.DataFrame") -> Figure:
    """The Ward dendrogram, rebuilt from the heights between neighbouring leaves."""
    figure = Figure(figsize=(8, 0.125 * len(table) + 1))
    axes, heights = figure.subplots(), table["height"].to_numpy(float)
    # Each cluster is a run of leaves, known by its two ends: its height and its place.
    top, other_end, lines = (
        {n: (0.0, float(n)) for n in range(len(table))},
        list(range(len(table))),
        [],
    )
    for leaf in (np.argsort(heights[1:], kind="stable") + 1).tolist():
        (first, a), (second, b), height = top[leaf - 1], top[leaf], heights[leaf]
        lines.append([(first, a), (height, a), (height, b), (second, b)])
        start, end = other_end[leaf - 1], other_end[leaf]
        top[start] = top[end] = height, (a + b) / 2
        other_end[start], other_end[end] = end, start
    axes.add_collection(LineCollection(lines, colors="0.35", linewidths=0.8))
    colours, scale, label = _colours(table)
    axes.set_xscale(
        "function", functions=(lambda x: np.sign(x) * np.abs(x) ** 0.5, lambda x: x * np.abs(x))
    )
    for place, (name, colour) in enumerate(zip(table["name"], colours, strict=True)):
        _tag(axes, 0, place, name, colour)
    axes.set(xlim=(0, 1.02 * np.nanmax(heights)), ylim=(len(table), -1), yticks=[])
    axes.set_xlabel(f"Ward linkage of the {_UNITS[table.attrs['by']]}")
    axes.spines["left"].set_visible(False)
    figure.colorbar(scale, ax=axes, location="top", shrink=0.5, pad=0, fraction=0.008, label=label)
    return figure


def homogeneity(table: "pd.DataFrame") -> Figure:
    """A curve for each element."""
    figure = Figure(figsize=(7.5, 4.8))
    axes = figure.subplots()
    for number, (element, own) in enumerate(table.groupby("element")):
        style = "-" if number < 10 else "--"
        axes.plot(own["threshold"], own["homogeneity"], style, label=str(element))
    axes.set_xscale("log")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.xaxis.set_minor_formatter("")
    axes.set_xlabel(f"threshold on the Ward linkage of the {_UNITS[table.attrs['by']]}")
    axes.set_ylabel("homogeneity of the clusters with a positive")
    figure.legend(loc="outside right center", frameon=False)
    return figure


def amd_against_soap(table: "pd.DataFrame") -> Figure:
    """How many pairs of known frameworks are at each two distances."""
    figure = Figure(figsize=(6.4, 4.8))
    axes = figure.subplots()
    cells = axes.hexbin(
        table["amd"], table["soap"], gridsize=60, bins="log", mincnt=1, linewidths=0.2
    )
    axes.set(xlabel=_UNITS["amd"], ylabel=_UNITS["soap"])
    axes.set_title(f"Pearson's r = {table['amd'].corr(table['soap']):.2f}", loc="left")
    bar = figure.colorbar(cells, label="pairs of frameworks", format="{x:g}")
    bar.minorticks_off()
    return figure


def umap(table: "pd.DataFrame") -> Figure:
    """The set, coloured by density, with the known frameworks as rings."""
    figure = Figure(figsize=(8, 6.5))
    axes, known, placed = figure.subplots(), table[table["known"]], table[~table["known"]]
    size = float(np.clip(20_000 / len(placed), 0.5, 20))
    dots = axes.scatter(
        placed["x"], placed["y"], size, placed["density"], linewidths=0, rasterized=True
    )
    axes.scatter(known["x"], known["y"], 18, "none", edgecolors=YOURS, label="known frameworks")
    axes.set(xticks=[], yticks=[], xlabel="UMAP 1", ylabel="UMAP 2")
    figure.legend(loc="outside upper left", frameon=False)
    figure.colorbar(dots, label="T atoms in 1000 Å³", shrink=0.6)
    return figure


def _colours(known: "pd.DataFrame") -> tuple[Any, ScalarMappable, str]:
    element = known["element"].iloc[0]
    if "correlation" in known:
        values, reach = known["correlation"], float(known["correlation"].abs().max())
        scale = ScalarMappable(Normalize(-reach, reach), "PiYG_r")
        label = f"correlation of distance and SHAP value; green: being close favours {element}"
    elif "structures" in known:
        values = known["structures"]
        scale = ScalarMappable(SymLogNorm(1, vmin=0, vmax=max(values.max(), 10)), "Blues")
        label = "structures that are closest to this framework"
    else:
        values = known["fraction"]
        scale = ScalarMappable(Normalize(0, 1), colormaps["Blues"].with_extremes(bad="0.75"))
        label = f"share of recipes with {element} (grey: no recipe)"
    return scale.to_rgba(values.to_numpy(float)), scale, label


def _tag(axes: Any, x: float, y: float, name: str, colour: Any) -> None:
    box = {"boxstyle": "round,pad=0.15", "facecolor": colour, "edgecolor": "0.5", "linewidth": 0.4}
    ink = "white" if np.dot(colour[:3], (0.3, 0.6, 0.1)) < 0.5 else "black"
    axes.text(x, y, name, ha="center", va="center", size=6, color=ink, bbox=box, zorder=3)
