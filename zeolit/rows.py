"""Results as plain rows, and as DataFrames."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, cast

if TYPE_CHECKING:
    import pandas as pd

Row = dict[str, Any]


def to_frame(rows: Iterable[Row], if_empty: Iterable[str] = ()) -> "pd.DataFrame":
    """Rows as a DataFrame or, with none, one that has the columns `if_empty`.

    pandas loads only here, so commands that print rows start faster.
    """
    import pandas as pd

    return pd.DataFrame(found) if (found := list(rows)) else pd.DataFrame(columns=list(if_empty))


def frame_rows(table: "pd.DataFrame") -> list[Row]:
    """Plain rows, with None for what is unknown."""
    return cast(list[Row], table.astype(object).where(table.notna(), None).to_dict("records"))


def figure_frame(rows: Iterable[Row], figure: str) -> "pd.DataFrame":
    """A DataFrame that tells `zeolit.plot` how to draw it."""
    frame = to_frame(rows)
    frame.attrs["figure"] = figure
    return frame
