"""Recommending routes: invented ones if the model is worth trusting, and reported ones if not."""

import logging
import math
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from zeolit.arrays import Floats
from zeolit.doi import parse_doi
from zeolit.errors import UsageError, ZeolitError
from zeolit.resources import File
from zeolit.rows import Row, to_frame
from zeolit.scr.features import FLAGS, NONE, NUMBERS, Encoder, Routes
from zeolit.scr.materials import elements
from zeolit.scr.model import ScrModel
from zeolit.scr.record import METHODS, STEPS
from zeolit.scr.space import Limits, random_routes
from zeolit.scr.training import LEAST_PAPERS, Reported, counted, digest, fitted, kept, with_target
from zeolit.scr.values import typed_facts
from zeolit.store.database import DatabasePath
from zeolit.store.recipe import require_element
from zeolit.text import as_list

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = [
    *("basis", "target", "value", "low", "high", "doi", "catalyst", "materials", "method"),
    *("steps", *NUMBERS, "reaction_min_k", "reaction_max_k", "precedents"),
]
MAX_ROUTES = 2_000_000
NEAR_K = 25.0
_PRECEDENTS = 3

log = logging.getLogger("zeolit")


def recommend(
    *,
    target: str | None = None,
    with_elements: str | Iterable[str] = (),
    without: str | Iterable[str] = (),
    methods: str | Iterable[str] = (),
    max_calcination_k: float | str | None = None,
    reaction_k: float | str | None = None,
    ghsv_per_h: float | None = None,
    routes: int = 100_000,
    top: int = 10,
    model: ScrModel | File | None = None,
    db: DatabasePath = None,
    seed: int = 0,
    jobs: int | None = None,
) -> "pd.DataFrame":
    """The best routes within the limits. `basis` says if they are `predicted` or `reported`.

    A temperature may be text, such as "200 °C". Without `model`, the database's records are used,
    and a model is trained on them if need be.
    """
    if not (1 <= routes <= MAX_ROUTES and top >= 1):
        raise UsageError(f"routes must be 1 to {MAX_ROUTES:,}, and top at least 1")
    wanted, unwanted = (tuple(map(require_element, as_list(x))) for x in (with_elements, without))
    typed = {"calcination_k": max_calcination_k, "reaction_k": reaction_k, "ghsv_per_h": ghsv_per_h}
    hottest, *test = (typed_facts({key: x})[key] for key, x in typed.items())
    names = tuple(name.lower() for name in as_list(methods))
    limits = Limits(wanted, unwanted, names, hottest or math.inf, *test)
    if model is None:
        found = with_target(counted(db), target := target or "conversion")
        model = _current_model(found, target, db, seed, jobs)
    else:
        model = model if isinstance(model, ScrModel) else ScrModel.load(model)
        if target not in (None, model.target):
            raise UsageError(f"the model is of {model.target}, not of {target}")
        found, target = list(zip(model.papers, model.records, strict=True)), model.target
    if model and model.beats_baseline:
        rows = _predicted(model, limits, routes, seed)
    else:
        reason = "doesn't beat the mean in cross-validation" if model else "needs more papers"
        log.warning("A model of these records %s, so these are the best reported routes.", reason)
        rows = _reported(found, target, limits)
    table = to_frame(
        (dict.fromkeys(COLUMNS) | x | {"target": target} for x in islice(rows, top)), COLUMNS
    )
    if table.empty:
        log.warning("No route meets these limits.")
    return table


def _current_model(
    found: Reported, target: str, db: DatabasePath, seed: int, jobs: int | None
) -> ScrModel | None:
    if not found:
        raise ZeolitError(
            f"no record has a {target}. Add some with `zeolit scr mine` or `scr import`"
        )
    stored = kept(target, db)
    if stored and stored.records_sha256 == digest(found):
        return stored
    if len({paper for paper, _ in found}) < LEAST_PAPERS:
        return None
    log.info("Training on today's records. After `zeolit scr train`, this step is skipped.")
    return fitted(found, target, stored.encoder.encoding if stored else "elements", seed, jobs)


def _predicted(model: ScrModel, limits: Limits, count: int, seed: int) -> Iterator[Row]:
    """Best first, and only the best for each set of elements and method."""
    routes = random_routes(model.routes, limits, count, seed)
    if not len(routes):
        return
    tested = model.routes.numbers[:, NUMBERS.index("reaction_k")]
    if limits.reaction_k and not (np.abs(tested - limits.reaction_k) <= 2 * NEAR_K).any():
        log.warning(
            "No record was measured near %g K, so the model can't know of it.", limits.reaction_k
        )
    values, seen = model.predict(routes), set()
    for n in np.argsort(-values, kind="stable"):
        row = _described(routes, n)
        kind = frozenset().union(*map(elements, row["materials"])), row["method"]
        if kind not in seen:
            seen.add(kind)
            estimate = np.append(values[n], values[n] + model.margins).clip(0, 1).round(3).tolist()
            row |= dict(zip(("value", "low", "high"), estimate, strict=True))
            yield row | {"basis": "predicted", "precedents": _precedents(model, routes.part([n]))}


def _reported(found: Reported, target: str, limits: Limits) -> Iterator[Row]:
    """Each paper's best. Of equal results, the one at the higher space velocity is the better."""
    routes, seen = Routes.of([record for _, record in found]), set()

    def merit(n: int) -> tuple[float, float]:
        return getattr(found[n][1], target), found[n][1].ghsv_per_h or 0

    for n in sorted(np.flatnonzero(limits.allow(routes)).tolist(), key=merit, reverse=True):
        paper, record = found[n]
        low, high = record.reaction_min_k or math.nan, record.reaction_max_k or math.nan
        is_near = limits.reaction_k is None or low - NEAR_K <= limits.reaction_k <= high + NEAR_K
        is_as_hard = (record.ghsv_per_h or 0) >= (limits.ghsv_per_h or 0)
        if is_near and is_as_hard and paper not in seen:
            seen.add(paper)
            about: Row = {"doi": parse_doi(paper), "catalyst": record.catalyst, "precedents": []}
            about |= {key: getattr(record, key) for key in ("reaction_min_k", "reaction_max_k")}
            yield _described(routes, n) | about | {"basis": "reported", "value": merit(n)[0]}


def _described(routes: Routes, n: int) -> Row:
    on = {name for name, flag in zip(FLAGS, routes.flags[n], strict=True) if flag}
    return {
        "materials": [routes.vocabulary[x] for x in routes.materials[n] if x != NONE],
        "method": next((x for x in METHODS if x in on), None),
        "steps": [x for x in STEPS if f"step {x}" in on],
    } | {
        key: None if math.isnan(x) else x
        for key, x in zip(NUMBERS, routes.numbers[n].tolist(), strict=True)
    }


def _precedents(model: ScrModel, route: Routes) -> list[Row]:
    """The closest papers: by their elements above all, then their method and conditions."""
    known = model.routes
    symbols = Encoder.fit(known, "elements").words
    theirs, own = known.has_elements(symbols), route.has_elements(symbols)
    distances: Floats = 1 - (theirs & own).sum(axis=1) / (theirs | own).sum(axis=1).clip(1)
    distances += 0.1 * ~(known.flags & route.flags)[:, : len(METHODS)].any(axis=1)
    gaps = np.nan_to_num(np.abs(np.log(known.numbers / route.numbers)), nan=0.5)
    distances += 0.2 * gaps.clip(0, 1).mean(axis=1)
    closest: dict[str, int] = {}
    for n in np.argsort(distances, kind="stable").tolist():
        closest.setdefault(model.papers[n], n)
    return [
        {
            "doi": parse_doi(paper),
            "materials": _described(known, n)["materials"],
            "value": float(model.values[n]),
            "distance": round(float(distances[n]), 3),
        }
        for paper, n in islice(closest.items(), _PRECEDENTS)
    ]
