"""Cross-validating the synthesis models, beside plain baselines."""

import logging
import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, product
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from zeolit.arrays import Floats, Ints, Mask
from zeolit.crystal.codes import bare_code
from zeolit.descriptors.distances import chebyshev
from zeolit.descriptors.features import feature_list
from zeolit.descriptors.soap import soap_distances
from zeolit.errors import TableError, UsageError
from zeolit.learn.metrics import auc_within_folds, score_table
from zeolit.learn.search import GRIDS, grid_search
from zeolit.learn.splits import FOLDS, family_folds, random_folds
from zeolit.parallel import Progress, map_in_processes, silently, with_progress
from zeolit.resources import DATA, File
from zeolit.rows import Row, to_frame
from zeolit.store.database import DatabasePath
from zeolit.store.labelling import DEFAULT_RULE, LabelRule, Literature
from zeolit.synthesis.catalogue import Catalogue
from zeolit.synthesis.dataset import Dataset
from zeolit.synthesis.model import METHODS
from zeolit.synthesis.training import fit
from zeolit.tables import read_table
from zeolit.text import as_list

if TYPE_CHECKING:
    import pandas as pd

BASELINES = ("neighbours", "base-rate")
FIXED_SPLITS = ("random_0", "random_1", "family_0", "family_1")
FRESH_SPLITS = ("random", "family")
_NEIGHBOURS = 10

log = logging.getLogger("zeolit")


@dataclass(frozen=True, eq=False)
class _Study:
    data: Dataset
    distances: Floats
    """Between the frameworks, for the baselines and the grid search."""
    members: int
    seed: int


def evaluate(
    methods: str | Iterable[str] = "default",
    splits: str | Iterable[str] = FIXED_SPLITS,
    *,
    by: str = "amd",
    against: File | None = None,
    shuffle: bool = False,
    members: int = 100,
    rule: LabelRule = DEFAULT_RULE,
    db: DatabasePath = None,
    seed: int = 0,
    jobs: int | None = None,
    progress: Progress = silently,
) -> "pd.DataFrame":
    """Scores of pooled out-of-fold predictions, by method, split and element.

    A fold of `default` or `paper` is predicted by the model that `train(exclude=fold)` gives.
    `logistic`, `forest` and `xgboost` are tuned inside each fold, on distances `by` AMD or SOAP.
    `against` is a table of fractions, by framework and element, to score against in the place of
    the labels. `shuffle` deals the labels out at random, which should leave nothing to learn.
    """
    chosen = [*_checked(methods, (*METHODS, *GRIDS, *BASELINES), "method"), *BASELINES]
    catalogue = Catalogue.load(db)
    data = Dataset.of(Literature.load(db, rule), catalogue, "idealized")
    if shuffle and against:
        raise UsageError("shuffled labels can't be scored against another table")
    if shuffle:
        order = np.random.default_rng(seed).permutation(len(data.codes))
        data = replace(data, fractions=data.fractions[order], papers=data.papers[order])
    scored, truth = _truth(Path(against), data) if against else (data.papers > 0, data.labels)
    study = _Study(data, _distances(data, catalogue, by), members, seed)
    names = _checked(splits, (*FIXED_SPLITS, *FRESH_SPLITS), "split")
    folds = {name: _folds(name, data, seed) for name in names}

    runs = list(product(dict.fromkeys(chosen), folds))
    tasks = [(method, folds[split], fold) for method, split in runs for fold in range(FOLDS)]
    results = with_progress(
        map_in_processes(partial(_hold_out, study), tasks, jobs), len(tasks), progress
    )
    rows: list[Row] = []
    for method, split in runs:
        pooled, settings = np.empty(data.fractions.shape), []
        for fold, (probabilities, choice) in enumerate(islice(results, FOLDS)):
            pooled[folds[split] == fold] = probabilities
            settings.append(choice)
        table = score_table(truth[scored], pooled[scored], seed)
        within = auc_within_folds(truth[scored], pooled[scored], folds[split][scored])
        table = [row | {"roc_auc_in_folds": x} for row, x in zip(table, within, strict=True)]
        positives = [*truth[scored].sum(axis=0).tolist(), None]
        for element, count, scores in zip([*data.elements, "mean"], positives, table, strict=True):
            row = {"method": method, "split": split, "element": element, "positives": count}
            rows.append(row | scores | {"settings": settings if method in GRIDS else None})
    return to_frame(rows).astype({"positives": "Int64"})


def tune(
    methods: str | Iterable[str] = tuple(GRIDS),
    splits: str | Iterable[str] = "random_0",
    **options: Any,
) -> "pd.DataFrame":
    """`evaluate` for the original study's 60/20/20 grid search. `settings` has each fold's choice.

    Each fold is the test set once, with the next fold as the validation set.
    """
    return evaluate(_checked(methods, tuple(GRIDS), "method"), splits, **options)


def _distances(data: Dataset, catalogue: Catalogue, by: str) -> Floats:
    if _checked(by, ("amd", "soap"), "descriptor") == ["amd"]:
        return chebyshev(data.amd, data.amd)
    return soap_distances(vectors := catalogue.soap(data.codes), vectors)


def fixed_folds(split: str) -> list[list[str]]:
    """The codes in each fold of one of the `FIXED_SPLITS`."""
    return [fold.split() for fold in tomllib.loads((DATA / "folds.toml").read_text())[split]]


def _checked(given: str | Iterable[str], allowed: tuple[str, ...], what: str) -> list[str]:
    names = as_list(given)
    if not names or not set(names) <= set(allowed):
        raise UsageError(f"a {what} is one of {', '.join(allowed)}, not {given!r}")
    return names


def _folds(split: str, data: Dataset, seed: int) -> Ints:
    """Added frameworks are in no fixed fold, so they are dealt out at random."""
    if split == "family":
        columns = [bool(re.match("shell_\\d+$|smallest_ring", x.name)) for x in feature_list()]
        return family_folds(data.features[0][:, columns], seed)
    folds = random_folds(len(data.codes), seed)
    for fold, codes in enumerate(fixed_folds(split) if split in FIXED_SPLITS else ()):
        folds[np.isin(data.codes, codes)] = fold
    return folds


def _hold_out(study: _Study, task: tuple[str, Ints, int]) -> tuple[Floats, Row | None]:
    method, folds, fold = task
    data, test = study.data, folds == fold
    if method in METHODS:
        model = fit(data.where(~test), method, study.members, study.seed, jobs=1)
        return model.score(model.inputs(data.amd[test], data.features[0, test]))[0], None
    seen = ~test & (data.papers > 0)
    if method in GRIDS:
        validation = seen & (folds == (fold + 1) % FOLDS)
        train = seen & ~validation
        X = study.distances[:, train]
        probabilities, settings = grid_search(method, X, data.labels, train, validation, study.seed)
        return probabilities[test], settings
    nearest = np.argsort(study.distances[test][:, seen], axis=1, kind="stable")
    voters = nearest[:, :_NEIGHBOURS] if method == "neighbours" else np.sort(nearest, axis=1)
    return data.labels[seen][voters].mean(axis=1), None


def _truth(path: Path, data: Dataset) -> tuple[Mask, Mask]:
    """The frameworks that a table lists, and their labels by it."""
    columns = [element.lower() for element in data.elements]
    scored, fractions = np.zeros(len(data.codes), bool), np.zeros(data.fractions.shape)
    try:
        table = read_table(path, lambda names: names >= set(columns), ", ".join(data.elements))
    except TableError as error:
        raise TableError(f"{path}: {error}") from None
    for number, cells in table.rows:
        code = next((x for x in map(bare_code, cells) if x in data.codes), None)
        if code is None:
            log.warning("%s: row %d names no known framework, and is left out.", path, number)
            continue
        try:
            values = [table.number(table.record(cells), name) for name in columns]
        except TableError as error:
            raise TableError(f"{path}, row {number}: {error}") from None
        if not all(value is not None and 0 <= value <= 1 for value in values):
            raise TableError(f"{path}: row {number} has a fraction that is not from 0 to 1")
        scored[data.codes.index(code)], fractions[data.codes.index(code)] = True, values
    if not scored.any():
        raise TableError(f"{path}: it names no known framework")
    return scored, fractions >= data.rule.threshold
