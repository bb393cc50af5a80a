"""Figures of powder patterns."""

from pathlib import Path
from typing import TYPE_CHECKING

from matplotlib.figure import Figure

from zeolit.errors import UsageError

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

MOST_PANELS = 40


def simulated(table: "pd.DataFrame") -> Figure:
    """A panel for each structure: sticks for a peak list, or else a curve."""
    groups = table.groupby("name", sort=False)
    figure, panels = _panels(len(groups), 2.2)
    for axes, (name, own) in zip(panels, groups, strict=True):
        if "h" in own:
            axes.vlines(own["two_theta"], 0, own["intensity"], lw=1)
            for _, peak in own.nlargest(8, "intensity").iterrows():
                label = " ".join(str(peak[index]) for index in "hkl")
                axes.text(
                    peak["two_theta"], peak["intensity"], label, size=7, ha="center", va="bottom"
                )
        else:
            axes.plot(own["two_theta"], own["intensity"], lw=0.8)
        axes.set_title(str(name), loc="left")
    return figure


def overlay(table: "pd.DataFrame") -> Figure:
    """Each phase is drawn on the background, and what is left unexplained under it."""
    groups = table.groupby("file", sort=False)
    figure, panels = _panels(len(groups), 3.2)
    for axes, (file, own) in zip(panels, groups, strict=True):
        curves = own.pivot_table("intensity", "two_theta", "curve", sort=False)
        measured, background = curves.pop("measured"), curves.pop("background")
        axes.plot(measured, color="0.15", lw=0.7, label="measured")
        for name, profile in curves.items():
            axes.fill_between(curves.index, background, background + profile, alpha=0.6, label=name)
        left = measured - background - curves.sum(axis=1)
        offset = measured.min() - 0.12 * (measured.max() - measured.min())
        axes.plot(left + offset, color="0.6", lw=0.6, label="difference")
        axes.set_title(Path(str(file)).name + ": no match" * curves.columns.empty, loc="left")
        axes.legend(frameon=False, loc="upper right")
    return figure


def _panels(count: int, height: float) -> tuple[Figure, list["Axes"]]:
    if count > MOST_PANELS:
        raise UsageError(f"a figure holds at most {MOST_PANELS} patterns, not {count:,}")
    figure = Figure(figsize=(9, 0.6 + height * count))
    panels = list(figure.subplots(count, squeeze=False)[:, 0])
    panels[-1].set_xlabel("2θ, degrees")
    figure.supylabel("intensity", size="medium")
    return figure, panels
