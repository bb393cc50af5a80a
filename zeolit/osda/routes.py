"""Synthesis trees: the reagents at their leaves, and random ways to make and change them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from zeolit.errors import OnFailure, UsageError
from zeolit.osda.chem import Chem
from zeolit.osda.filters import Filters
from zeolit.osda.reactions import is_unstable, molecule, react, reactions
from zeolit.osda.reading import Molecules, read_molecules
from zeolit.resources import DATA
from zeolit.rows import Row

MAX_STEPS = 5
# A number between 0 and 1 picks the kind of change by these bounds.
_CROSSING, _GROWING, _CUTTING = 0.15, 0.35, 0.55
_ATTEMPTS, _DRAWN = 8, 2
Place = tuple[str, int]
"""A reaction, and which of its reactants."""


class Route(NamedTuple):
    """A molecule and how it is made. A reagent has no reaction and no parts."""

    smiles: str
    reaction: str = ""
    parts: tuple["Route", ...] = ()
    steps: int = 0

    @classmethod
    def from_lists(cls, values: Sequence[Any]) -> "Route":
        """As JSON has it."""
        smiles, reaction, parts, steps = values
        return cls(smiles, reaction, tuple(map(cls.from_lists, parts)), steps)

    def nodes(self, path: tuple[int, ...] = ()) -> Iterator[tuple[tuple[int, ...], "Route"]]:
        """Each molecule in the order of making, with the way down to it."""
        for place, part in enumerate(self.parts):
            yield from part.nodes((*path, place))
        yield path, self

    def listed(self, names: dict[str, str]) -> list[Row]:
        """Its steps in order. A reactant's name is that in the catalogue, if it is bought."""
        return [
            {
                "reaction": node.reaction,
                "conditions": reactions()[node.reaction].conditions,
                "reactants": [part.smiles for part in node.parts],
                "names": [None if part.parts else names[part.smiles] for part in node.parts],
                "product": node.smiles,
            }
            for _, node in self.nodes()
            if node.parts
        ]


@dataclass(frozen=True, eq=False)
class Catalogue:
    """The reagents that can be bought, without their stereochemistry."""

    names: dict[str, str]
    fitting: dict[Place, list[str]]

    @classmethod
    def read(cls, reagents: Molecules | None, on_failure: OnFailure) -> "Catalogue":
        """The user's, or else the built-in one."""
        names: dict[str, str] = {}
        listed = read_molecules(
            DATA / "osda_reagents.smi" if reagents is None else reagents, on_failure
        )
        for reagent in listed:
            smiles = Chem.MolToSmiles(molecule(reagent.smiles), isomericSmiles=False)
            if not is_unstable(smiles):
                names.setdefault(smiles, reagent.name or smiles)
        fitting: dict[Place, list[str]] = {}
        for smiles in sorted(names):
            for place in _places_of(smiles):
                fitting.setdefault(place, []).append(smiles)
        if not fitting:
            raise UsageError("none of the reagents can take part in any of the reactions")
        return cls(names, fitting)


class Builder:
    """Proposes routes. Any of its methods gives None when the chemistry doesn't work out."""

    def __init__(self, catalogue: Catalogue, most_steps: int, filters: Filters, random: Random):
        self._fitting, self._places = catalogue.fitting, list(catalogue.fitting)
        self._most_steps, self._cations, self._random = most_steps, not filters.neutral, random
        self._filters = filters

    def fresh(self) -> Route | None:
        """From a random reagent, through a random number of steps."""
        route = self._reagent(self._random.choice(self._places))
        for _ in range(self._random.randrange(self._most_steps + (not self._cations))):
            route = self._grown(route) or route
        return self._finished(route)

    def changed(self, route: Route, mate: Route) -> Route | None:
        """With one of its molecules exchanged, added to, or cut back."""
        nodes = dict(route.nodes())
        path, node = self._random.choice(list(nodes.items()))
        chance, new = self._random.random(), None
        if chance < _CROSSING:
            new = self._random.choice(list(mate.nodes()))[1]
        elif chance < _GROWING:
            new = self._grown(node, charging=not path)
        elif node.parts:
            part = self._random.choice(node.parts)
            new = part if chance < _CUTTING else self._grown(part, charging=not path)
        elif path:
            place = nodes[path[:-1]].reaction, path[-1]
            new = self._made_for(place) if chance < _CUTTING else self._reagent(place)
        changed = self._with_node(route, path, new)
        return changed and self._finished(changed)

    def _made(self, reaction: str, parts: Sequence[Route]) -> Route | None:
        """A reaction is the slow part, so one whose product would be of no use isn't run."""
        steps, reactants = 1 + sum(x.steps for x in parts), tuple(x.smiles for x in parts)
        if steps > self._most_steps:
            return None
        if reactions()[reaction].charges and not all(map(self._filters.could_stay, reactants)):
            return None
        product = react(reaction, reactants)
        return Route(product, reaction, tuple(parts), steps) if product else None

    def _with_node(self, route: Route, path: Sequence[int], node: Route | None) -> Route | None:
        """With one molecule exchanged, and the steps after it run again."""
        if not path or node is None:
            return node
        place, parts = path[0], route.parts
        part = self._with_node(parts[place], path[1:], node)
        return part and self._made(route.reaction, (*parts[:place], part, *parts[place + 1 :]))

    def _reagent(self, place: Place) -> Route:
        """The smaller of two, as the parts of a molecule that fits a pore are mostly small."""
        offered = self._fitting.get(place) or self._fitting[self._places[0]]
        return Route(min(self._random.choices(offered, k=_DRAWN), key=len))

    def _made_for(self, place: Place) -> Route | None:
        """A new intermediate, one step from the reagents."""
        for _ in range(_ATTEMPTS):
            name, _ = self._random.choice(self._places)
            if not reactions()[name].charges:
                count = len(reactions()[name].places)
                made = self._made(name, [self._reagent((name, n)) for n in range(count)])
                if made and reactions()[place[0]].takes(place[1], made.smiles):
                    return made
        return None

    def _grown(self, route: Route, charging: bool = False) -> Route | None:
        """A cation can take part in few reactions, so only a last step makes one."""
        places = [x for x in _places_of(route.smiles) if reactions()[x[0]].charges == charging]
        if not places:
            return None
        name, own = self._random.choice(places)
        count = len(reactions()[name].places)
        return self._made(
            name, [route if n == own else self._reagent((name, n)) for n in range(count)]
        )

    def _finished(self, route: Route) -> Route | None:
        if self._cations and "+" not in route.smiles and route.steps < self._most_steps:
            route = self._grown(route, charging=True) or route
        is_wanted = "+" in route.smiles or not self._cations
        return route if is_wanted and route.steps <= self._most_steps else None


@lru_cache(2**15)
def _places_of(smiles: str) -> list[Place]:
    return [
        (name, place)
        for name, reaction in reactions().items()
        for place in range(len(reaction.places))
        if reaction.takes(place, smiles)
    ]
