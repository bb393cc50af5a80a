"""A starting recipe for a structure, from how the most similar known frameworks are made."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING

import numpy as np

from zeolit.arrays import Floats, Ints
from zeolit.crystal.inputs import Entry, Inputs
from zeolit.crystal.reading import map_entries
from zeolit.descriptors.known import Description
from zeolit.errors import OnFailure, UsageError, raise_failure
from zeolit.osda.literature import best_osdas
from zeolit.rows import Row, to_frame
from zeolit.store.database import DatabasePath, reading
from zeolit.store.listing import counted_recipes
from zeolit.store.tallies import Tally
from zeolit.synthesis.catalogue import describe_entry
from zeolit.synthesis.model import ModelChoice, SynthesisModel
from zeolit.synthesis.prediction import DOIS_SHOWN, Predictor
from zeolit.synthesis.profiles import (
    LEVELS,
    OTHER,
    QUANTITIES,
    Profile,
    built_in_profiles,
    chemistries,
    chemistry_of,
    profiles_of,
    weighted_quantiles,
)

if TYPE_CHECKING:
    import pandas as pd

LEAST_PROBABILITY = 0.1
PRECEDENTS_SHOWN = 3
RANGE = np.array([0.1, 0.5, 0.9])
_COLUMNS = (
    *("name", "framework", "in_domain", "chemistry", "probability"),
    *(*QUANTITIES, "precedents", "best_osdas"),
)
_AT_ONCE = 32  # Pores are slow to measure, and the first batch is done on one core.
_FALL_OFF = 6.0
# How much a known framework's own recipes outweigh those of a framework at no distance.
_OWN_WEIGHT = 100.0


@dataclass(frozen=True, eq=False)
class Precedents:
    """The profiles of the frameworks that a model knows."""

    model: SynthesisModel
    profiles: list[Profile]

    @classmethod
    def of(cls, model: SynthesisModel, profiles: Iterable[Profile]) -> "Precedents":
        """A framework that was held out of the model is held out here too."""
        known = set(model.frameworks)
        return cls(model, [profile for profile in profiles if profile.framework in known])

    def suggestions(
        self, inputs: Floats, own: Sequence[Tally] = (), wanted: Collection[str] = ()
    ) -> list[Row]:
        """For one structure's features, a row for each `wanted` or else likely chemistry, in order.

        If it is a known framework, its papers in `own` say which chemistry is likely.
        """
        distances = self.model.unlikeness(inputs[None])[0][self._frameworks]
        weights = self._evidence * np.exp(-_FALL_OFF * (distances - distances.min()))
        members = {
            name: np.flatnonzero(self._chemistries == name) for name in (*chemistries(), OTHER)
        }
        papers: dict[str, list[Tally]] = {name: [] for name in members}
        for tally in own:
            usual = frozenset(x for x, n in tally.elements.items() if 2 * n >= tally.recipes)
            papers[chemistry_of(usual)].append(tally)
        if own:
            weights[[x.framework == own[0].framework for x in self.profiles]] *= _OWN_WEIGHT
            odds = {name: float(len(tallies)) for name, tallies in papers.items()}
        else:
            by_element = dict(
                zip(self.model.elements, self.model.score(inputs[None])[0][0], strict=True)
            )
            odds = {x: weights[members[x]].sum() * _agreement(x, by_element) for x in members}
        ranked, total = sorted(odds, key=lambda name: -odds[name]), sum(odds.values())
        wanted = wanted or [x for x in ranked if odds[x] / total >= LEAST_PROBABILITY] or ranked[:1]
        return [
            {"chemistry": name, "probability": float(odds[name] / total)}
            | self._conditions(members[name], weights)
            | {
                "precedents": _with_own(
                    self._closest(members[name], weights, distances), papers[name]
                )
            }
            for name in ranked
            if name in wanted
        ]

    def _conditions(self, own: Ints, weights: Floats) -> Row:
        """A quantity that under a fifth of the precedents have is left out."""
        row: Row = {}
        for name in QUANTITIES:
            shares = {n: weights[n] * self.profiles[n].shares.get(name, 0) for n in own}
            share = sum(shares.values()) / (sum(weights[n] for n in shares) or 1)
            stated = [n for n in shares if shares[n] > 0]
            row[name] = None
            if share >= 0.2:
                values = np.ravel([self.profiles[n].quantiles[name] for n in stated])
                ends = weighted_quantiles(
                    values, np.repeat([shares[n] for n in stated], len(LEVELS)), RANGE
                )
                row[name] = dict(zip(("low", "median", "high"), ends, strict=True)) | {
                    "share": round(float(share), 3)
                }
        return row

    def _closest(self, own: Ints, weights: Floats, distances: Floats) -> list[Row]:
        return [
            {
                "framework": self.profiles[n].framework,
                "distance": float(distances[n]),
                "papers": self.profiles[n].papers,
                "osdas": [
                    dict(zip(("name", "smiles", "papers"), x, strict=True))
                    for x in self.profiles[n].osdas
                ],
                "dois": self.profiles[n].dois[:DOIS_SHOWN],
            }
            for n in sorted(own, key=lambda n: -weights[n])[:PRECEDENTS_SHOWN]
        ]

    @cached_property
    def _frameworks(self) -> list[int]:
        return [self.model.frameworks.index(profile.framework) for profile in self.profiles]

    @cached_property
    def _chemistries(self) -> Floats:
        return np.array([profile.chemistry for profile in self.profiles])

    @cached_property
    def _evidence(self) -> Floats:
        """A framework's weight levels off as it gains papers, and its profiles share it."""
        papers = np.array([profile.papers for profile in self.profiles])
        return np.asarray(papers / (np.bincount(self._frameworks, papers)[self._frameworks] + 1))


def suggest(
    inputs: Inputs,
    *,
    chemistry: str | None = None,
    model: ModelChoice = None,
    db: DatabasePath = None,
    jobs: int | None = None,
    on_failure: OnFailure = raise_failure,
) -> "pd.DataFrame":
    """A row for each structure and each likely chemistry, or the given one. Each gel ratio,
    `temperature_k` and `time_h` has the `low`, `median` and `high` of the precedents."""
    return to_frame(suggest_rows(inputs, chemistry, model, db, jobs, on_failure), _COLUMNS)


def suggest_rows(
    inputs: Inputs,
    chemistry: str | None,
    model: ModelChoice,
    db: DatabasePath,
    jobs: int | None,
    on_failure: OnFailure,
) -> Iterator[Row]:
    """The rows of `suggest`, streamed."""
    predictor = Predictor.load(model, db)
    precedents = Precedents.of(predictor.model, current_profiles(db))
    if not precedents.profiles:
        raise UsageError("none of the model's frameworks has a recipe with a gel or conditions")
    if chemistry is not None and chemistry.lower() not in (*chemistries(), OTHER):
        raise UsageError(f"a chemistry is one of: {', '.join(chemistries())}, {OTHER}")
    wanted = [] if chemistry is None else [chemistry.lower()]
    describe = partial(_with_osdas, predictor.model.reference, jobs)
    found = predictor.catalogue.resolve(inputs)
    for batch in map_entries(describe, found, jobs, on_failure, _AT_ONCE):
        described = predictor.inputs([structure for structure, _ in batch])
        for (structure, osdas), features in zip(batch, described, strict=True):
            code = predictor.catalogue.code_of.get(structure.key)
            own = (
                predictor.literature.papers(code)
                if code and code not in predictor.model.excluded
                else []
            )
            in_domain = bool(predictor.model.in_domain(features[None])[0])
            about = {"name": structure.name, "framework": code, "in_domain": in_domain}
            for row in precedents.suggestions(features, own, wanted):
                yield about | row | {"best_osdas": osdas}


def _with_osdas(geometry: str, jobs: int | None, entry: Entry) -> tuple[Description, list[Row]]:
    structure = describe_entry(geometry, True, jobs, entry)
    return structure, best_osdas(structure.key, entry.framework)


def current_profiles(db: DatabasePath) -> list[Profile]:
    """The built-in profiles and the database's. A built-in one gives way once the database has
    all its papers, so that importing ZeoSyn doesn't count it twice."""
    own = profiles_of(counted_recipes(db))
    with reading(db) as database:
        query = "SELECT paper, framework FROM rejected_papers"
        rejected = set(database.execute(query) if database else ())
    covered = {(profile.framework, doi) for profile in own for doi in profile.dois}
    for profile in built_in_profiles():
        dois = [x for x in profile.dois if not {(x, None), (x, profile.framework)} & rejected]
        if any((profile.framework, doi) not in covered for doi in dois):
            own.append(profile._replace(dois=dois, papers=len(dois)))
    return own


def _with_own(precedents: list[Row], papers: list[Tally]) -> list[Row]:
    """A framework's own papers come first, also where no gel of theirs is on record."""
    if not papers or any(row["framework"] == papers[0].framework for row in precedents):
        return precedents
    dois = [tally.doi for tally in papers if tally.doi][:DOIS_SHOWN]
    own = {"framework": papers[0].framework, "distance": 0.0, "papers": len(papers)}
    return [own | {"osdas": [], "dois": dois}, *precedents[: PRECEDENTS_SHOWN - 1]]


def _agreement(chemistry: str, by_element: dict[str, float]) -> float:
    """How likely the model finds the chemistry's elements, and none that would make it another."""
    needs = frozenset(chemistries().get(chemistry, ()))
    likelihood = 1.0 if chemistry != OTHER else 0.1
    for element, probability in by_element.items():
        if element in needs:
            likelihood *= probability
        elif chemistry_of(needs | {element}) != chemistry:
            likelihood *= 1 - probability
    return likelihood + 1e-9
