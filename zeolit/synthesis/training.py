"""Training the synthesis model on the current labels."""

import logging
from collections.abc import Callable, Iterable

import numpy as np

from zeolit.arrays import Floats, Mask
from zeolit.crystal.codes import require_code
from zeolit.descriptors.distances import chebyshev
from zeolit.descriptors.known import known_frameworks
from zeolit.errors import UsageError
from zeolit.learn.ensemble import BalancedEnsemble
from zeolit.learn.trees import PackedTrees
from zeolit.store.database import DatabasePath, writing
from zeolit.store.labelling import DEFAULT_RULE, LabelRule, Literature
from zeolit.synthesis.model import SynthesisModel, labels_hash
from zeolit.synthesis.prediction import choose_model

METHODS = {"default": "paper", "paper": "paper"}
_CERTAIN_MARGIN = 20.0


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
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> SynthesisModel:
    """Train `members` balanced classifiers for each element.

    Excluded frameworks are neither rows nor features, so predictions for them are held out.
    `progress` is called with the number of elements done and their total.
    """
    if method not in METHODS:
        raise UsageError(f"the method must be {' or '.join(METHODS)}, not {method!r}")
    if members < 1 or seed < 0:
        raise UsageError("there must be at least one member, and the seed can't be negative")
    excluded = sorted(map(require_code, {exclude} if isinstance(exclude, str) else set(exclude)))
    literature, known = Literature.load(db, rule), known_frameworks(reference)
    frameworks = [code for code in known.codes if code not in excluded]
    amd = known.amd[np.isin(known.codes, frameworks)]
    made_with = [literature.made_with(code) for code in frameworks]
    labelled = [used for used in made_with if used is not None]
    if len(labelled) < 2:
        raise UsageError("fewer than two labelled frameworks are left to train on")

    features = chebyshev(amd[[used is not None for used in made_with]], amd)
    elements = literature.modelled_elements()
    ensembles: list[PackedTrees] = []
    for element in elements:
        progress(len(ensembles), len(elements))
        positive = np.array([element in used for used in labelled])
        ensemble = BalancedEnsemble(members, random_state=seed, n_jobs=jobs)
        ensembles.append(_fit(element, ensemble, features, positive))
    progress(len(elements), len(elements))
    return SynthesisModel(
        method=METHODS[method],
        seed=seed,
        reference=reference,
        rule=rule,
        labels_sha256=labels_hash(literature, frameworks),
        excluded=excluded,
        elements=elements,
        frameworks=frameworks,
        amd=amd,
        trees=PackedTrees.join(ensembles),
    )


def install_model(model: SynthesisModel, *, db: DatabasePath = None) -> None:
    """Keep a model in the database, as the one that `predict` uses from now on."""
    with writing(db) as database:
        row = {"name": "synthesis", "npz": model.to_bytes()}
        database.table("models").insert(row, replace=True)


def update_model(
    *,
    db: DatabasePath = None,
    jobs: int | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> list[str]:
    """Bring the model that `predict` uses up to date with the labels, with the same settings.

    Returns the elements that were retrained, which is none if the model was current.
    """
    old = choose_model(None, db)
    if old.is_current(Literature.load(db, old.rule)):
        return []
    new = train(
        method=old.method,
        reference=old.reference,
        exclude=old.excluded,
        members=len(old.trees) // len(old.elements),
        rule=old.rule,
        db=db,
        seed=old.seed,
        jobs=jobs,
        progress=progress,
    )
    install_model(new, db=db)
    return new.elements


def _fit(element: str, ensemble: BalancedEnsemble, features: Floats, positive: Mask) -> PackedTrees:
    if positive.any() and not positive.all():
        return ensemble.fit(features, positive).trees_
    logging.getLogger("zeolit").warning(
        "%s training framework has %s, so its prediction is always %d",
        *("Every" if positive[0] else "No", element, positive[0]),
    )
    margin = _CERTAIN_MARGIN if positive[0] else -_CERTAIN_MARGIN
    return PackedTrees.join([PackedTrees.constant(margin)] * ensemble.n_members)
