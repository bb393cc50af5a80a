"""Estimating a property of structures, and what each of their sites contributes to it."""

import logging
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from zeolit.atlas.model import AtlasModel, ModelChoice, choose_model
from zeolit.crystal.inputs import Entry, Inputs
from zeolit.crystal.reading import map_entries
from zeolit.crystal.structure import Framework
from zeolit.descriptors.sites import TSites
from zeolit.errors import OnFailure, raise_failure
from zeolit.rows import Row, to_frame

if TYPE_CHECKING:
    import pandas as pd

ENERGY_COLUMNS = "estimated_energy", "estimated_energy_uncertainty", "estimated_energy_in_domain"
_COLUMNS = "name", "predicted", "uncertainty", "in_domain", "property", "sites", "path"


def predict(
    inputs: Inputs,
    *,
    model: ModelChoice = None,
    sites: bool = False,
    jobs: int | None = None,
    on_failure: OnFailure = raise_failure,
) -> "pd.DataFrame":
    """A row for each structure or, with `sites`, for each of its distinct T sites.

    Without `model`, the property is the energy in kJ/mol Si above quartz. That model gives no
    number for a geometry unlike the relaxed ones that it learnt from.
    """
    table = to_frame(predict_rows(inputs, model, sites, jobs, on_failure), _COLUMNS)
    return table.astype(
        dict.fromkeys({"predicted", "uncertainty", "contribution"} & {*table}, float)
    )


def predict_rows(
    inputs: Inputs, model: ModelChoice, sites: bool, jobs: int | None, on_failure: OnFailure
) -> Iterator[Row]:
    """The rows of `predict`, streamed."""
    withheld = total = 0
    for batch in map_entries(partial(_row, choose_model(model)), inputs, jobs, on_failure):
        for row in batch:
            withheld, total = withheld + (row["predicted"] is None), total + 1
            if sites:
                whole = {key: x for key, x in row.items() if key != "sites"}
                yield from ({"name": row["name"]} | site | whole for site in row["sites"])
            else:
                yield row
    say_withheld(withheld, total)


def energy_columns(model: AtlasModel, framework: Framework) -> Row:
    """What `predict` and `screen` add to a structure's row."""
    return dict(zip(ENERGY_COLUMNS, model.estimate(TSites.of(framework))[:3], strict=True))


def say_withheld(withheld: int, total: int) -> None:
    """Tell the user why some structures have no energy."""
    if withheld:
        logging.getLogger("zeolit").warning(
            "%s of %s structure(s) get no energy. The built-in model is only for silica relaxed "
            "with the SCAN neural network potential. For other geometries, train one with "
            "`zeolit atlas fit`.",
            f"{withheld:,}",
            f"{total:,}",
        )


def _row(model: AtlasModel, entry: Entry) -> Row:
    sites = TSites.of(entry.framework())
    *whole, contributions = estimate = model.estimate(sites)
    by_site = sites.rows(
        contribution=[None] * len(sites) if estimate.predicted is None else contributions
    )
    return dict(
        zip(_COLUMNS, (entry.name, *whole, model.target, by_site, entry.origin), strict=True)
    )
