"""Explaining a model with SHAP: one structure's probabilities, or the model as a whole."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from zeolit.arrays import Floats, Ints
from zeolit.crystal.inputs import Inputs
from zeolit.descriptors.distances import chebyshev
from zeolit.descriptors.features import Feature, feature_list, in_words
from zeolit.descriptors.known import Description
from zeolit.errors import OnFailure, UsageError, raise_failure
from zeolit.learn.attribution import group_shap, mean_shap_correlation
from zeolit.parallel import Progress, map_in_processes, silently, with_progress
from zeolit.rows import Row, figure_frame
from zeolit.store.database import DatabasePath
from zeolit.store.recipe import require_element
from zeolit.synthesis.maps import framework_map
from zeolit.synthesis.model import ModelChoice, SynthesisModel
from zeolit.synthesis.prediction import Predictor
from zeolit.text import as_list

if TYPE_CHECKING:
    import pandas as pd

Elements = str | Iterable[str]

SIMILAR_SHOWN = 5
_BACKGROUND = 32


@dataclass(frozen=True, eq=False)
class Explainer:
    """Splits the gap between a probability and its mean over a sample of known frameworks."""

    model: SynthesisModel
    background: Floats
    groups: Ints
    """The group of each of the model's features."""
    spokesmen: dict[int, Feature]
    """For each group in order, the feature that puts it into words, by its column."""
    seed: int

    @classmethod
    def of(cls, predictor: Predictor, seed: int) -> "Explainer":
        """In the paper's method, each distance is a group of its own."""
        model = predictor.model
        named = {feature.name: feature for feature in feature_list()}
        features = [named[name] for name in model.features] or [
            Feature(code, f"distance to {code}", f"{code} is {{:.2f}} Å away by AMD")
            for code in model.frameworks
        ]
        spokesmen = {column: x for column, x in enumerate(features) if x.words}
        order = [feature.group for feature in spokesmen.values()]
        known = _known_inputs(predictor)[1]
        sample = np.random.default_rng(seed).permutation(len(known))[:_BACKGROUND]
        groups = np.array([order.index(feature.group) for feature in features])
        return cls(model, known[sample], groups, spokesmen, seed)

    def shap_values(self, inputs: Floats) -> tuple[Floats, Floats]:
        """Each element's base probability, and the values by group and element."""
        return group_shap(
            lambda X: self.model.score(X)[0], inputs, self.background, self.groups, self.seed
        )

    def rows(self, predictor: Predictor, structure: Description, elements: list[str]) -> list[Row]:
        """The rows of `explain` for one structure, likeliest element first."""
        inputs = predictor.inputs([structure])
        probabilities, (base, values) = self.model.score(inputs)[0][0], self.shap_values(inputs[0])
        similar = next(predictor.closest(self.model.unlikeness(inputs), SIMILAR_SHOWN))
        named = dict(zip(self.model.features or self.model.frameworks, inputs[0], strict=True))
        words = [(feature.group, in_words(feature, named)) for feature in self.spokesmen.values()]
        return [
            {
                "name": structure.name,
                "element": self.model.elements[n],
                "probability": float(probabilities[n]),
                "base": float(base[n]),
                "in_domain": bool(self.model.in_domain(inputs)[0]),
                "reasons": [
                    {
                        "feature": words[group][0],
                        "reason": words[group][1],
                        "shap": float(values[group, n]),
                    }
                    for group in np.argsort(-np.abs(values[:, n]), kind="stable")
                ],
                "similar": similar,
            }
            for n in np.argsort(-probabilities, kind="stable")
            if self.model.elements[n] in elements
        ]


def explain(
    inputs: Inputs,
    elements: Elements = (),
    *,
    model: ModelChoice = None,
    db: DatabasePath = None,
    seed: int = 0,
    jobs: int | None = None,
    on_failure: OnFailure = raise_failure,
    progress: Progress = silently,
) -> "pd.DataFrame":
    """One row for each structure and element. `base` plus the `shap` of all `reasons` is the
    `probability`, and `similar` has the known frameworks that the model finds most alike."""
    predictor = Predictor.load(model, db)
    chosen, explainer = (
        chosen_elements(elements, predictor.model.elements),
        Explainer.of(predictor, seed),
    )
    structures = [x for batch in predictor.describe(inputs, jobs, on_failure) for x in batch]
    each = (explainer.rows(predictor, structure, chosen) for structure in structures)
    explained = with_progress(each, len(structures), progress)
    return figure_frame((row for rows in explained for row in rows), figure="reasons")


def explain_model(
    elements: Elements = (),
    *,
    model: ModelChoice = None,
    db: DatabasePath = None,
    seed: int = 0,
    jobs: int | None = None,
    progress: Progress = silently,
) -> "pd.DataFrame":
    """What matters to each element: a row for each group of features, by its mean absolute SHAP
    value. `frameworks`, `values` and `shap` list the known frameworks one by one."""
    predictor = Predictor.load(model, db)
    chosen, explainer = (
        chosen_elements(elements, predictor.model.elements),
        Explainer.of(predictor, seed),
    )
    codes, known = _known_inputs(predictor)
    results = map_in_processes(partial(_shap_of_each, explainer), np.array_split(known, 16), jobs)
    values = np.array([x for part in with_progress(results, 16, progress) for x in part])
    rows: list[Row] = []
    for element in chosen:
        own = values[:, :, predictor.model.elements.index(element)]
        by_group: Iterator[Row] = (
            {
                "element": element,
                "feature": feature.group,
                "mean_abs_shap": float(np.abs(shap).mean()),
                "frameworks": codes,
                "values": known[:, column],
                "shap": shap,
            }
            for (column, feature), shap in zip(explainer.spokesmen.items(), own.T, strict=True)
        )
        rows += sorted(by_group, key=lambda row: -row["mean_abs_shap"])
    return figure_frame(rows, figure="summary")


def distance_correlations(
    element: str,
    *,
    members: int = 100,
    db: DatabasePath = None,
    seed: int = 0,
    jobs: int | None = None,
    progress: Progress = silently,
) -> "pd.DataFrame":
    """The original study's view of its own method, on the current labels: the `tree` map, with the
    correlation between the distance to each framework and that distance's SHAP value, averaged
    over the ensemble. Where it is negative, being close to the framework favours the element."""
    data = Predictor.load(None, db).data
    (symbol,) = chosen_elements(element, data.elements)
    known = data.labelled()
    positive = known.labels[:, data.elements.index(symbol)]
    if positive.all() or not positive.any():
        raise UsageError(f"all frameworks have the same label for {symbol}")
    X = chebyshev(known.amd, data.amd)
    correlations = mean_shap_correlation(X, positive, members, seed, jobs, progress)
    tree = framework_map(element=symbol, reference=data.reference, db=db)
    tree["correlation"] = correlations
    return tree


def chosen_elements(given: Elements, modelled: Sequence[str]) -> list[str]:
    """The symbols of the given elements, or else all that are modelled."""
    symbols = [require_element(x) for x in as_list(given)]
    if unknown := [symbol for symbol in symbols if symbol not in modelled]:
        raise UsageError(f"{unknown[0]} is not modelled; choose from {' '.join(modelled)}")
    return list(dict.fromkeys(symbols or modelled))


def _known_inputs(predictor: Predictor) -> tuple[list[str], Floats]:
    known = predictor.data.without(predictor.model.excluded).labelled()
    return known.codes, predictor.model.inputs(known.amd, known.features[0])


def _shap_of_each(explainer: Explainer, rows: Floats) -> list[Floats]:
    return [explainer.shap_values(row)[1] for row in rows]
