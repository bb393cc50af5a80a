"""SCR models on the published tables, what gives the paper's R² of 0.757, and the search's speed.

ZEOLIT_DATA=… python benchmarks/scr_models.py
"""

import time
from dataclasses import replace

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestRegressor
from sklearn.metrics import r2_score
from sklearn.model_selection import train_test_split
from timing import best_time

from zeolit.errors import raise_failure
from zeolit.resources import source_folder
from zeolit.scr.features import ENCODINGS, Encoder, Routes
from zeolit.scr.importing import read_sheets
from zeolit.scr.space import Limits, random_routes
from zeolit.scr.training import fitted

SPLITS = 40


def honest(found: list) -> None:
    for rows in (found, [pair for pair in found if not pair[1].doubts]):
        scores = (fitted(rows, "conversion", x, 0, None).scores() for x in ENCODINGS)
        print(pd.concat(scores).drop_duplicates().round(3).to_string(index=False), flush=True)
    shuffled = []
    for seed in range(20):
        values = np.random.default_rng(seed).permutation([x.conversion for _, x in rows])
        mixed = [(doi, replace(x, conversion=y)) for (doi, x), y in zip(rows, values, strict=True)]
        shuffled.append(fitted(mixed, "conversion", "elements", seed, None).beats_baseline)
    print(f"With shuffled targets, {sum(shuffled)} of {len(shuffled)} models beat the baseline")


def leaks(found: list) -> None:
    """scikit-learn's default forest on one-hot materials, with the paper's 80:20 split."""
    routes, y = Routes.of([x for _, x in found]), np.array([x.conversion for _, x in found])
    X, scores = Encoder.fit(routes, "one-hot").features(routes), []
    low, high = np.quantile(y, (0.25, 0.75))
    tamed = np.where(y < low - 1.5 * (high - low), y.mean(), y)
    for seed in range(SPLITS):
        train, test = train_test_split(np.arange(len(y)), test_size=0.2, random_state=seed)
        twice = train_test_split(np.tile(np.arange(len(y)), 2), test_size=0.2, random_state=seed)
        forest = RandomForestRegressor(n_jobs=-1, random_state=seed)
        predicted = forest.fit(X[train], y[train]).predict(X)
        row = {
            "as described": r2_score(y[test], predicted[test]),
            "on the training rows": r2_score(y[train], predicted[train]),
            "on all rows": r2_score(y, predicted),
            "test rows trained on": forest.fit(X, y).score(X[test], y[test]),
            "each row twice": forest.fit(X[twice[0]], y[twice[0]]).score(X[twice[1]], y[twice[1]]),
            "target's outliers replaced": forest.fit(X[train], tamed[train]).score(
                X[test], tamed[test]
            ),
        }
        scores.append(row)
    print(pd.DataFrame(scores).agg(["mean", "std", "max"]).T.round(2))


def speed(found: list) -> None:
    """The peer scores the same trees a route at a time."""
    model = fitted(found, "conversion", "elements", 0, None)
    model.booster.set_param("nthread", 1)
    routes = random_routes(model.routes, Limits(), 100_000, 0)
    making = best_time(lambda: random_routes(model.routes, Limits(), 100_000, 0))
    scoring, started = best_time(lambda: model.predict(routes)), time.perf_counter()
    for row in model.encoder.features(routes.part(slice(2000))):
        model.booster.inplace_predict(row[None])
    singly = (time.perf_counter() - started) * len(routes) / 2000
    print(
        f"{len(routes):,} routes: {making:.2f} s to make and {scoring:.2f} s to score, which is "
        f"{singly / scoring:.0f}× as fast as one at a time"
    )


if __name__ == "__main__":
    (sheet,) = read_sheets(source_folder() / "scr" / "tables", raise_failure)
    for part in (honest, leaks, speed):
        part(sheet.records)
