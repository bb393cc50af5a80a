"""The genetic algorithm. Islands evolve apart, so any number of cores gives the same result."""

import hashlib
import json
import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from zeolit.arrays import Ints
from zeolit.errors import ZeolitError
from zeolit.learn.files import ModelFormat
from zeolit.osda.filters import Filters
from zeolit.osda.hosts import Host
from zeolit.osda.model import OsdaModel
from zeolit.osda.molecules import graph_features
from zeolit.osda.reactions import molecule, reactions
from zeolit.osda.routes import Builder, Catalogue, Route
from zeolit.parallel import map_in_processes

FORMAT = ModelFormat("zeolit OSDA search", 1)
KEPT = 2000
ISLANDS, _ROUND_TRIALS, _GENERATION, _POPULATION = 8, 10_000, 50, 100
_NEWCOMERS, _CHILDREN = 0.05, 4
_MOST_MISSES = 2000
_MOST_CACHED = 500_000


class Scored(NamedTuple):
    """These sort best first. Of two routes to one molecule, the shorter comes first."""

    energy: float
    steps: int
    route: Route


class Progeny(NamedTuple):
    """What has been found, by one island in one round or by a whole search."""

    trials: int
    """Routes that gave a molecule, whether or not it had been seen before."""
    islands: list[list[Scored]]
    best: list[Scored]
    scored: Ints
    """A hash of each distinct molecule that passed the filters."""


@dataclass(frozen=True, eq=False)
class Search:
    """Everything but the number of trials that decides the outcome."""

    model: OsdaModel
    host: Host
    catalogue: Catalogue
    filters: Filters
    most_steps: int
    seed: int
    evolves: bool = True
    """If not, every trial is a new random route."""
    _energies: dict[str, float | None] = field(default_factory=dict)
    """None for a molecule that fails a filter, and infinity for one outside the domain."""

    def run(self, trials: int, checkpoint: Path | None, jobs: int | None) -> Iterator[Progeny]:
        """The state at the start and after each round. It is in the checkpoint by then."""
        found = Progeny(0, [[] for _ in range(ISLANDS)], [], np.empty(0, np.int64))
        if checkpoint is not None and checkpoint.exists():
            found = self._load(checkpoint)
        yield found
        while (budget := min(trials - found.trials, _ROUND_TRIALS)) > 0:
            tasks = [
                (f"{self.seed} {found.trials} {n}", len(range(n, budget, ISLANDS)), population)
                for n, population in enumerate(found.islands)
            ]
            evolve = partial(self._island, found.scored)
            parts = list(map_in_processes(evolve, tasks, jobs, is_long=trials > 5000))
            found = Progeny(
                found.trials + sum(x.trials for x in parts),
                [x.islands[0] for x in parts],
                _best((x for part in (found, *parts) for x in part.best), KEPT),
                np.union1d(found.scored, np.concatenate([x.scored for x in parts])),
            )
            if checkpoint is not None:
                about = found._asdict() | {"search": self._digest()}
                FORMAT.save(checkpoint, about, {"scored": about.pop("scored")})
            yield found
            if sum(x.trials for x in parts) < budget:
                return  # The reagents give hardly any molecule.

    def energies(self, molecules: Iterable[str]) -> list[float | None]:
        """By the quick network. Each molecule is scored only once."""
        molecules, known = list(molecules), self._energies
        if len(known) > _MOST_CACHED:
            known.clear()
        new = [x for x in dict.fromkeys(molecules) if x not in known]
        known.update(dict.fromkeys(new))
        if new := list(filter(self.filters.allows_elements, new)):
            features = np.array([graph_features(molecule(x)) for x in new])
            if (passes := self.filters.passes(features)).any():
                scores = self.model.score_features(features[passes], [self.host])
                energies = np.where(scores.in_domain, scores.energy.round(4), math.inf)[:, 0]
                known.update(zip(np.array(new)[passes].tolist(), energies.tolist(), strict=True))
        return [known[x] for x in molecules]

    def _island(self, earlier: Ints, task: tuple[str, int, list[Scored]]) -> Progeny:
        """Only new molecules join a population, and parents retire, so the search moves on."""
        seed, budget, population = task
        random, trials, children = Random(seed), 0, Counter[str]()
        builder = Builder(self.catalogue, self.most_steps, self.filters, random)
        best: list[Scored] = []
        scored: set[int] = set()
        while trials < budget:
            proposals = _proposals(builder, population * self.evolves, children, random)
            if not (routes := list(islice(proposals, min(_GENERATION, budget - trials)))):
                break
            trials += len(routes)
            population = [x for x in population if children[x.route.smiles] < _CHILDREN]
            for energy, route in zip(self.energies(x.smiles for x in routes), routes, strict=True):
                if energy is None:
                    continue
                if energy < math.inf:
                    best.append(Scored(energy, route.steps, route))
                if (key := _hash(route.smiles)) not in scored and not _is_among(key, earlier):
                    scored.add(key)
                    population += best[-1:] * (energy < math.inf)
            population = _best(population, _POPULATION)
        return Progeny(trials, [population], _best(best, KEPT), np.array(list(scored), np.int64))

    def _digest(self) -> str:
        model, rules = self.model, [(x.name, x.places, x.avoided) for x in reactions().values()]
        parts = model.energies_sha256, model.seed, self.host.name, self.host.topology, rules
        settings = repr(self.filters), self.most_steps, self.seed, self.evolves
        text = json.dumps([*parts, *settings, sorted(self.catalogue.names)])
        return hashlib.sha256(text.encode()).hexdigest()

    def _load(self, checkpoint: Path) -> Progeny:
        with FORMAT.opened(checkpoint) as (about, arrays):
            if about["search"] != self._digest():
                raise ZeolitError(
                    f"{checkpoint} is of a search with another framework, model, catalogue, seed "
                    "or filters. Name another checkpoint"
                )
            best, *islands = (
                [Scored(energy, steps, Route.from_lists(route)) for energy, steps, route in group]
                for group in (about["best"], *about["islands"])
            )
            return Progeny(about["trials"], islands, best, arrays["scored"])


def _proposals(
    builder: Builder, population: list[Scored], children: Counter[str], random: Random
) -> Iterator[Route]:
    """Parents are chosen by rank. While there are few, most routes are new."""
    newcomers, misses = max(_NEWCOMERS, 1 - 2 * len(population) / _POPULATION), 0
    while misses < _MOST_MISSES:
        if random.random() < newcomers:
            route = builder.fresh()
        else:
            parent = population[int(len(population) * random.random() ** 2)].route
            route = builder.changed(parent, random.choice(population).route)
            route = None if route == parent else route
            children[parent.smiles] += route is not None
        misses = 0 if route else misses + 1
        if route:
            yield route


def _hash(smiles: str) -> int:
    return int.from_bytes(hashlib.blake2b(smiles.encode(), digest_size=7).digest())


def _is_among(key: int, ordered: Ints) -> bool:
    place = ordered.searchsorted(key)
    return bool(place < len(ordered) and ordered[place] == key)


def _best(scored: Iterable[Scored], most: int) -> list[Scored]:
    distinct: dict[str, Scored] = {}
    for one in sorted(scored):
        distinct.setdefault(one.route.smiles, one)
    return list(distinct.values())[:most]
