"""Figures of a whole screen."""

from typing import TYPE_CHECKING

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator

from zeolit.report.map_figures import YOURS

if TYPE_CHECKING:
    import pandas as pd


def shares(table: "pd.DataFrame") -> Figure:
    """A group of bars for each element, which is the index; a bar for each column."""
    figure = Figure(figsize=(10, 3.6))
    axes, places = figure.subplots(), np.arange(len(table))
    for number, (label, colour) in enumerate(
        zip(table, ("#34618f", "#8fb3d9", "0.7"), strict=True)
    ):
        axes.bar(
            places + 0.27 * (number - 1), 100 * table[label], 0.27, label=str(label), color=colour
        )
    axes.set_xticks(places, list(table.index))
    axes.set_ylabel("% of frameworks")
    figure.legend(loc="outside upper center", ncols=3, frameon=False)
    return figure


def energy_against_density(rows: "pd.DataFrame", chosen: "pd.DataFrame", energy: str) -> Figure:
    """How many structures are at each density and energy, and where the chosen ones are."""
    figure = Figure(figsize=(7.5, 5))
    axes = figure.subplots()
    cells = axes.hexbin(
        rows["density"],
        rows[energy],
        gridsize=70,
        norm="log",
        mincnt=1,
        cmap="cividis",
        linewidths=0.2,
    )
    if len(chosen):
        axes.scatter(
            chosen["density"],
            chosen[energy],
            16,
            YOURS,
            edgecolors="white",
            linewidths=0.4,
            label="selected",
        )
        axes.legend(frameon=False)
    axes.set(xlabel="T atoms in 1000 Å³", ylabel=energy)
    figure.colorbar(
        cells, label="structures", format="{x:g}", ticks=LogLocator(subs=(1, 2, 5))
    ).minorticks_off()
    return figure
