"""Drawing the tables that have a figure, and saving figures."""

import io
import warnings
from pathlib import Path
from typing import TYPE_CHECKING

import matplotlib
from matplotlib.figure import Figure

from zeolit.errors import UsageError
from zeolit.report import atlas_figures, map_figures, model_figures, xrd_figures
from zeolit.resources import File, replacing

if TYPE_CHECKING:
    from contextlib import AbstractContextManager

    import pandas as pd

_DRAWERS = {
    "reasons": model_figures.reasons,
    "summary": model_figures.summary,
    "tree": map_figures.tree,
    "dendrogram": map_figures.dendrogram,
    "homogeneity": map_figures.homogeneity,
    "amd-soap": map_figures.amd_against_soap,
    "umap": map_figures.umap,
    "curves": atlas_figures.learning_curves,
    "xrd-peaks": xrd_figures.simulated,
    "xrd-pattern": xrd_figures.simulated,
    "xrd-overlay": xrd_figures.overlay,
}


def styled() -> "AbstractContextManager[None]":
    """zeolit's style. A `$` in a structure's name stays a dollar sign."""
    return matplotlib.rc_context(
        {
            "text.parse_math": False,
            "font.size": 9,
            "axes.spines.top": False,
            "axes.spines.right": False,
            "figure.constrained_layout.use": True,
            "svg.hashsalt": "zeolit",
        }
    )


def plot(table: "pd.DataFrame", path: File | None = None) -> Figure:
    """The figure for a table from `explain`, `explain_model`, `distance_correlations`,
    `framework_map`, `atlas.curves`, `xrd.simulate` or `xrd.overlay`.

    With `path`, it is also saved there, as `.png` or `.svg`.
    """
    if table.attrs.get("figure") not in _DRAWERS or table.empty:
        raise UsageError("this table has no figure")
    with styled():
        figure = _DRAWERS[table.attrs["figure"]](table)
    if path is not None:
        with replacing(Path(path)) as scratch:
            scratch.write_bytes(rendered(figure, scratch.suffix.lower()[1:]))
    return figure


def rendered(figure: Figure, kind: str) -> bytes:
    """The figure as `png` or `svg`, the same on every run."""
    if kind not in ("png", "svg"):
        raise UsageError("a figure is saved as .png or .svg")
    file = io.BytesIO()
    with styled(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(file, format=kind, dpi=130, metadata={"Date": None} if kind == "svg" else {})
    return file.getvalue()
