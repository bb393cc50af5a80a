"""Designing OSDAs: a quick search over synthesis routes, and a careful score for its finalists."""

import logging
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from zeolit.crystal.inputs import Inputs
from zeolit.errors import OnFailure, UsageError, raise_failure
from zeolit.osda.describing import Described, describe_all
from zeolit.osda.evolution import KEPT, Search
from zeolit.osda.filters import Filters
from zeolit.osda.model import ModelChoice, choose_model
from zeolit.osda.prediction import COLUMNS, Assessor
from zeolit.osda.reading import Molecules
from zeolit.osda.routes import MAX_STEPS, Catalogue
from zeolit.parallel import Progress, silently
from zeolit.resources import File
from zeolit.rows import Row, to_frame

if TYPE_CHECKING:
    import pandas as pd

DESIGN_COLUMNS = ["smiles", *COLUMNS, "steps", "route"]
MAX_TOP = KEPT // 4
_FINALISTS_EACH, _LEAST_FINALISTS = 3, 30


@dataclass(frozen=True, eq=False)
class Designs:
    """The best molecules of a search, best first."""

    rows: list[Row]
    molecules: list[Described]
    assessor: Assessor
    trials: int
    scored: int
    """The distinct molecules that passed the filters."""

    @property
    def table(self) -> "pd.DataFrame":
        """The columns of `predict`, with each molecule's `steps` and `route`."""
        return to_frame(self.rows, DESIGN_COLUMNS)


def design(
    framework: Inputs | None = None,
    *,
    trials: int = 100_000,
    top: int = 30,
    steps: int = MAX_STEPS,
    reagents: Molecules | None = None,
    filters: Filters = Filters(),  # noqa: B008 (it is frozen)
    model: ModelChoice = None,
    checkpoint: File | None = None,
    seed: int = 0,
    jobs: int | None = None,
    on_failure: OnFailure = raise_failure,
    progress: Progress = silently,
) -> Designs:
    """Search for the `top` molecules that can be made from `reagents` in at most `steps`.

    With `checkpoint`, a search that was stopped goes on, and a finished one can be made longer.
    """
    if trials < 1 or not 1 <= top <= MAX_TOP or not 1 <= steps <= MAX_STEPS:
        raise UsageError(
            f"trials must be 1 or more, top 1 to {MAX_TOP}, and steps 1 to {MAX_STEPS}"
        )
    chosen = choose_model(model)
    assessor = Assessor(chosen, chosen.host(framework))
    catalogue = Catalogue.read(reagents, on_failure)
    search = Search(chosen, assessor.host, catalogue, filters, steps, seed)
    for found in search.run(trials, None if checkpoint is None else Path(checkpoint), jobs):
        progress(found.trials, max(trials, found.trials))

    routes = [x.route for x in found.best[: max(_FINALISTS_EACH * top, _LEAST_FINALISTS)]]
    outcomes = zip(describe_all((x.smiles for x in routes), jobs), routes, strict=True)
    built = [(x, route) for x, route in outcomes if isinstance(x, Described)]
    assessed = assessor.rows([x for x, _ in built]) if built else ()
    ranked = [
        (
            {
                "smiles": route.smiles,
                **row,
                "steps": route.steps,
                "route": route.listed(catalogue.names),
            },
            x,
        )
        for (x, route), row in zip(built, assessed, strict=True)
        if row["in_domain"]
    ]
    ranked = sorted(ranked, key=lambda pair: pair[0]["energy"])[:top]
    if not ranked:
        logging.getLogger("zeolit").warning(
            "No molecule both passed the filters and is predicted to fit %s. Try more trials, "
            "other reagents or wider filters.",
            assessor.host.name,
        )
    rows, molecules = [row for row, _ in ranked], [x for _, x in ranked]
    return Designs(rows, molecules, assessor, found.trials, len(found.scored))
