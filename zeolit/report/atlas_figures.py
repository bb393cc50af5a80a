"""Figures of the atlas of local environments."""

from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib import colormaps
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter
from scipy.ndimage import gaussian_filter

from zeolit.report.map_figures import YOURS

if TYPE_CHECKING:
    import pandas as pd

_CONTOURED_SHARES = 0.95, 0.8, 0.5, 0.2


def learning_curves(table: "pd.DataFrame") -> Figure:
    """A descriptor cut to a few components has the colour of the whole one."""
    figure = Figure(figsize=(8, 5))
    axes = figure.subplots()
    dashes: dict[str, str] = {}
    kinds = list(dict.fromkeys(name.partition(":")[0] for name in table["descriptor"]))
    for name, curve in table.groupby("descriptor", sort=False):
        kind, _, cut = str(name).partition(":")
        dashes.setdefault(cut, ("-", "--", ":", "-.")[len(dashes) % 4] if cut else "-")
        colour = "0.6" if kind == kinds[-1] else colormaps["tab10"](kinds.index(kind))
        style: dict[str, Any] = {
            "color": colour,
            "linestyle": dashes[cut],
            "marker": "o",
            "markersize": 3,
        }
        axes.errorbar(curve["structures"], curve["mae"], curve["mae_sd"], label=str(name), **style)
    axes.set(xscale="log", yscale="log", xlabel="training structures")
    axes.set_ylabel(f"mean absolute error of {table.attrs['target']}")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(LogLocator(subs=(1, 2, 5)))
        axis.set_major_formatter("{x:g}")
        axis.set_minor_formatter(NullFormatter())
    figure.legend(loc="outside right center", frameon=False)
    return figure


def correlations(components: "pd.DataFrame", energy: str) -> Figure:
    """Each component's share of the variance, and its correlation to volume and energy."""
    figure = Figure(figsize=(9, 3.2))
    left, right = figure.subplots(1, 2)
    places = components["component"]
    left.bar(places, 100 * components["variance"], color="0.6")
    left.set(xlabel="component", ylabel="% of the variance", xticks=places)
    right.bar(places - 0.2, components["volume"], 0.4, color="#34618f", label="volume")
    if components["energy"].notna().any():
        right.bar(places + 0.2, components["energy"], 0.4, color=YOURS, label=energy)
    right.axhline(0, color="0.3", linewidth=0.6)
    right.set(xlabel="component", ylabel="Pearson's r", xticks=places, ylim=(-1, 1))
    right.legend(frameon=False)
    return figure


def energy_against_volume(sites: "pd.DataFrame", structures: "pd.DataFrame", energy: str) -> Figure:
    """Contours around the densest shares of the sites, with the whole structures as points."""
    figure = Figure(figsize=(7.5, 5))
    axes, values = figure.subplots(), sites[["volume", "energy"]].dropna().to_numpy()
    low, high = np.quantile(values, (0.002, 0.998), axis=0)
    margin = 0.15 * (high - low) + 1e-3
    counts, edges = np.histogramdd(values, 120, list(zip(low - margin, high + margin, strict=True)))
    density = gaussian_filter(counts, 15 * len(values) ** (-1 / 6))
    falling = np.sort(density, axis=None)[::-1]
    levels = falling[np.searchsorted(falling.cumsum() / falling.sum(), _CONTOURED_SHARES)]
    centres = [(edge[1:] + edge[:-1]) / 2 for edge in edges]
    axes.contourf(*centres, density.T, np.unique([*levels, 2 * falling[0]]), cmap="Blues")
    axes.scatter(structures["volume"], structures["energy"], 7, YOURS, label="structures", lw=0)
    axes.set(xlabel="volume, Å³ for each T atom", ylabel=energy)
    axes.legend(frameon=False)
    return figure
