"""Training on SCR records. Everything is fitted and chosen without the papers that score it."""

import hashlib
import json
from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np

from zeolit.arrays import Floats, Ints
from zeolit.errors import OnFailure, UsageError, ZeolitError, raise_failure
from zeolit.learn.splits import FOLDS, random_folds
from zeolit.parallel import Progress, map_in_threads, silently, with_progress
from zeolit.rows import Row
from zeolit.scr.features import ENCODINGS, Encoder, Routes
from zeolit.scr.importing import read_sheets
from zeolit.scr.model import BASELINE, ScrModel
from zeolit.scr.record import TARGETS, Record
from zeolit.scr.values import record_of
from zeolit.store.database import DatabasePath, database_path, reading, writing
from zeolit.store.importing import Files
from zeolit.store.scr_records import stored_records

LEAST_PAPERS = 10
_FOREST = {"num_parallel_tree": 60, "subsample": 0.632, "colsample_bynode": 0.4, "eta": 1}
_FOREST |= {"max_depth": 10, "lambda": 1e-5, "rounds": 1}
_BOOSTED = {"eta": 0.06, "subsample": 0.8, "colsample_bytree": 0.6, "min_child_weight": 3}
GRIDS: dict[str, list[Row]] = {
    "forest": [_FOREST | {"min_child_weight": x} for x in (2, 8, 25)],
    "xgboost": [_BOOSTED | {"max_depth": d, "rounds": n} for d, n in product((2, 4), (15, 120))],
}
_INNER_FOLDS = 3

Reported = list[tuple[str, Record]]
"""Records, each with its paper."""


def train(
    tables: Files = (),
    *,
    target: str = "conversion",
    features: str = "elements",
    db: DatabasePath = None,
    seed: int = 0,
    jobs: int | None = None,
    on_failure: OnFailure = raise_failure,
    progress: Progress = silently,
) -> ScrModel:
    """Learn from the database's records that count or, if they are given, from `tables`."""
    if features not in ENCODINGS:
        raise UsageError(f"the features are one of {', '.join(ENCODINGS)}, not {features!r}")
    if tables:
        rows = (pair for sheet in read_sheets(tables, on_failure) for pair in sheet.records)
        found = [(doi or f"no-doi:{n}", x) for n, (doi, x) in enumerate(rows) if not x.doubts]
    else:
        found = counted(db)
    return fitted(with_target(found, target), target, features, seed, jobs, progress)


def counted(db: DatabasePath) -> Reported:
    """The database's records that count."""
    with reading(db) as database:
        stored = stored_records(database) if database else []
    return [(x.paper, record_of(x.facts)) for x in stored if x.status == "counted"]


def with_target(found: Reported, target: str) -> Reported:
    """Those that report it. A ceiling, as in "below 20%", is no value to learn."""
    if target not in TARGETS:
        raise UsageError(f"the target is one of {', '.join(TARGETS)}, not {target!r}")
    return [
        (paper, x)
        for paper, x in found
        if getattr(x, target) is not None and getattr(x, f"{target}_bound") != "at most"
    ]


def fitted(
    found: Reported,
    target: str,
    encoding: str,
    seed: int,
    jobs: int | None,
    progress: Progress = silently,
) -> ScrModel:
    """Each learner's grid is searched inside each fold, and once more on all records."""
    names, records = [paper for paper, _ in found], [record for _, record in found]
    if (count := len(set(names))) < LEAST_PAPERS:
        raise ZeolitError(
            f"a model needs {LEAST_PAPERS} papers that report {target}, and there are {count}. Add "
            "some with `zeolit scr mine` or `scr import`. The published tables have conversion only"
        )
    routes, values = Routes.of(records), np.array([getattr(x, target) for x in records])
    papers = np.unique(names, return_inverse=True)[1]
    folds = random_folds(count, seed)[papers]

    def search(task: tuple[str, int]) -> tuple[Row, Encoder, Any]:
        learner, rows = task[0], folds != task[1]
        return _searched(routes.part(rows), values[rows], papers[rows], learner, encoding, seed)

    tasks = list(product(GRIDS, range(-1, FOLDS)))
    fits = dict(
        zip(
            tasks,
            with_progress(map_in_threads(search, tasks, jobs), len(tasks), progress),
            strict=True,
        )
    )
    held_out = {name: np.empty(len(values)) for name in (*GRIDS, BASELINE)}
    for learner, fold in product(GRIDS, range(FOLDS)):
        test, (_, encoder, trees) = folds == fold, fits[learner, fold]
        held_out[learner][test] = trees.inplace_predict(encoder.features(routes.part(test))).clip(
            0, 1
        )
        held_out[BASELINE][test] = values[~test].mean()
    best = min(GRIDS, key=lambda name: float(np.mean((held_out[name] - values) ** 2)))
    settings, encoder, trees = fits[best, -1]
    raw = bytes(trees.save_raw("json"))
    return ScrModel(
        target, seed, digest(found), best, settings, encoder, raw, names, records, held_out
    )


def keep(model: ScrModel, db: DatabasePath = None) -> None:
    """Make a model the database's own for its target, which `recommend` then uses."""
    with writing(db) as database:
        row = [f"scr {model.target}", model.to_bytes()]
        database.execute("INSERT OR REPLACE INTO models VALUES (?, ?)", row)


def kept(target: str, db: DatabasePath) -> ScrModel | None:
    """The one that `keep` stored."""
    with reading(db) as database:
        query = "SELECT npz FROM models WHERE name = ?"
        row = database.execute(query, [f"scr {target}"]).fetchone() if database else None
    return ScrModel.load(database_path(db), row[0]) if row else None


def digest(found: Reported) -> str:
    """A hash of what a model learns from."""
    return hashlib.sha256(json.dumps([(x, y.facts()) for x, y in found]).encode()).hexdigest()


def _searched(
    routes: Routes, values: Floats, papers: Ints, learner: str, encoding: str, seed: int
) -> tuple[Row, Encoder, Any]:
    papers = np.unique(papers, return_inverse=True)[1]
    folds = (np.random.default_rng(seed).permutation(papers.max() + 1) % _INNER_FOLDS)[papers]
    errors = np.zeros(len(GRIDS[learner]))
    for test in (folds == fold for fold in range(_INNER_FOLDS)):
        encoder, tried = _fit(routes.part(~test), values[~test], GRIDS[learner], encoding, seed)
        features = encoder.features(routes.part(test))
        errors += [((x.inplace_predict(features) - values[test]) ** 2).sum() for x in tried]
    best = GRIDS[learner][errors.argmin()]
    encoder, (trees,) = _fit(routes, values, [best], encoding, seed)
    return best, encoder, trees


def _fit(
    routes: Routes, values: Floats, grid: Sequence[Row], encoding: str, seed: int
) -> tuple[Encoder, list[Any]]:
    import xgboost

    encoder = Encoder.fit(routes, encoding)
    rows = xgboost.DMatrix(encoder.features(routes), values, nthread=1)
    fixed = {"nthread": 1, "seed": seed, "max_bin": 64}
    without_rounds = ({key: x for key, x in row.items() if key != "rounds"} for row in grid)
    return encoder, [
        xgboost.train(settings | fixed, rows, row["rounds"])
        for settings, row in zip(without_rounds, grid, strict=True)
    ]
