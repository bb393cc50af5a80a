"""Training a synthesis model on the current labels."""

import logging
import math
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

import numpy as np

from zeolit.arrays import Floats, Mask
from zeolit.descriptors.distances import chebyshev
from zeolit.descriptors.features import feature_list
from zeolit.errors import UsageError
from zeolit.learn.blend import CERTAIN_MARGIN, Blend
from zeolit.learn.ensemble import BalancedEnsemble, Rows
from zeolit.learn.kernel import KernelRegression
from zeolit.learn.trees import PackedTrees
from zeolit.parallel import Progress, map_in_processes, silently, with_progress
from zeolit.store.database import DatabasePath, writing
from zeolit.store.frameworks import known_code
from zeolit.store.labelling import DEFAULT_RULE, LabelRule, Literature
from zeolit.synthesis.catalogue import Catalogue
from zeolit.synthesis.dataset import Dataset
from zeolit.synthesis.model import METHODS, SynthesisModel, choose_model
from zeolit.text import as_list

_SETTINGS: dict[str, BalancedEnsemble] = {
    "paper": BalancedEnsemble(),
    "default": BalancedEnsemble(
        n_estimators=20,
        max_depth=4,
        learning_rate=0.15,
        min_child_weight=0.3,
        subsample=0.85,
        colsample_bytree=1.0,
        colsample_bylevel=0.06,
        left_out=0.2,
    ),
}


def train(
    *,
    method: str = "default",
    reference: str = "idealized",
    exclude: str | Iterable[str] = (),
    members: int = 100,
    rule: LabelRule = DEFAULT_RULE,
    db: DatabasePath = None,
    seed: int = 0,
    jobs: int | None = None,
    progress: Progress = silently,
) -> SynthesisModel:
    """Train `members` balanced classifiers for each element.

    No geometry of an excluded framework is a row or a feature, so predictions for it are held out.
    `progress` is called with the number of elements done and their total.
    """
    excluded = sorted({known_code(code, db) for code in as_list(exclude)})
    data = Dataset.of(Literature.load(db, rule), Catalogue.load(db), reference)
    model = fit(data.without(excluded), method, members, seed, jobs, progress)
    return replace(model, excluded=excluded)


def install_model(model: SynthesisModel, *, db: DatabasePath = None) -> None:
    """Keep a model in the database, as the one that `predict` uses from now on."""
    with writing(db) as database:
        row = {"name": "synthesis", "npz": model.to_bytes()}
        database.table("models").insert(row, replace=True)


def update_model(
    *, db: DatabasePath = None, jobs: int | None = None, progress: Progress = silently
) -> list[str]:
    """Bring the model that `predict` uses up to date with the labels, with the same settings.

    Returns the elements whose labels or fractions had changed; the others keep their ensembles.
    """
    old = choose_model(None, db)
    data = Dataset.of(Literature.load(db, old.rule), Catalogue.load(db), old.reference)
    changed = old.outdated_elements(data)
    if changed:
        kept = {name: old.ensemble(name) for name in old.elements if name not in changed}
        data = data.without(old.excluded)
        new = fit(data, old.method, old.members, old.seed, jobs, progress, kept)
        install_model(replace(new, excluded=old.excluded), db=db)
    return changed


def fit(
    data: Dataset,
    method: str,
    members: int,
    seed: int,
    jobs: int | None,
    progress: Progress = silently,
    trained: dict[str, PackedTrees] | None = None,
) -> SynthesisModel:
    """A model of these frameworks alone. Elements in `trained` aren't trained again."""
    if method not in METHODS:
        raise UsageError(f"the method must be {' or '.join(METHODS)}, not {method!r}")
    if members < 1 or seed < 0:
        raise UsageError("there must be at least one member, and the seed can't be negative")
    known = data.labelled()
    if len(known.codes) < 2:
        raise UsageError("fewer than two labelled frameworks are left to train on")
    is_paper = method == "paper"
    if is_paper:
        views = chebyshev(known.amd, data.amd)[None]
        grades, weights = known.labels.astype(float), np.ones(len(known.codes))
    else:
        # A fraction at the threshold becomes 0.5, and one paper counts for half as much as many.
        grades = known.fractions ** math.log(0.5, min(data.rule.threshold, 0.99))
        views, weights = known.features, 1.5 * known.papers / (known.papers + 1)

    settings = _SETTINGS[method].get_params() | {"n_members": members, "random_state": seed}
    tasks = [
        (Rows(views, known.labels[:, n], grades[:, n], weights), (trained or {}).get(name))
        for n, name in enumerate(data.elements)
    ]
    fitted = map_in_processes(partial(_fit_element, BalancedEnsemble(**settings)), tasks, jobs)
    results = list(with_progress(fitted, len(tasks), progress))
    _warn_of_constants(data.elements, known.labels)

    blend, compared = None, data if is_paper else known
    if not is_paper:
        kernel, left_out = KernelRegression.fit(views, grades, weights)
        unseen = np.column_stack([scores for _, scores in results])
        blend = Blend.fit(kernel, unseen, left_out, known.labels)
    return SynthesisModel(
        method=method,
        seed=seed,
        reference=data.reference,
        rule=data.rule,
        labels_sha256=data.fingerprints(graded=not is_paper),
        excluded=[],
        elements=data.elements,
        frameworks=compared.codes,
        features=[] if is_paper else [feature.name for feature in feature_list()],
        amd=compared.amd,
        trees=PackedTrees.join([trees for trees, _ in results]),
        blend=blend,
    )


def _fit_element(
    ensemble: BalancedEnsemble, task: tuple[Rows, PackedTrees | None]
) -> tuple[PackedTrees, Floats]:
    """The ensemble's trees, and its score for each row from the members that left it out."""
    rows, trees = task
    if rows.positive.all() or not rows.positive.any():
        constant = PackedTrees.constant(CERTAIN_MARGIN if rows.positive[0] else -CERTAIN_MARGIN)
        return PackedTrees.join([constant] * ensemble.n_members), rows.positive.astype(float)
    trees = trees or ensemble.pack(rows, jobs=1)
    return trees, ensemble.unseen_scores(rows, trees)


def _warn_of_constants(elements: list[str], labels: Mask) -> None:
    for element, column in zip(elements, labels.T, strict=True):
        if column.all() or not column.any():
            logging.getLogger("zeolit").warning(
                "%s training framework has %s, so its prediction is always %d",
                *("Every" if column[0] else "No", element, column[0]),
            )
