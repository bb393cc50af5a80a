"""The reactions of `data/osda_reactions.toml`, applied to molecules that are given as SMILES."""

import tomllib
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from zeolit.osda.chem import Chem, Molecule, base, templates
from zeolit.resources import DATA

_MOST_REPEATS = 4
_MOST_HEAVY_ATOMS = 45
_CACHED = 2**17
_CHECKS = Chem.SANITIZE_ALL & ~(
    Chem.SANITIZE_CLEANUP_ORGANOMETALLICS
    | Chem.SANITIZE_SETCONJUGATION
    | Chem.SANITIZE_SETHYBRIDIZATION
)


@dataclass(frozen=True, eq=False)
class Reaction:
    """One or two reactants give one product."""

    name: str
    conditions: str
    template: Any
    places: tuple[str, ...]
    """The SMARTS that each reactant must hold."""
    avoided: str
    """The SMARTS that none may hold."""
    repeats: bool
    charges: bool

    def takes(self, place: int, smiles: str) -> bool:
        """Whether a molecule can be this one of its reactants."""
        return holds(smiles, self.places[place]) and not holds(smiles, self.avoided)


@cache
def reactions() -> dict[str, Reaction]:
    """By name."""
    groups, found = _rules()["groups"], {}
    for name, rule in _rules()["reactions"].items():
        smarts = rule["smarts"].format_map(groups)
        avoided = ",".join(groups[group] for group in rule.get("avoid", ())) or "#0"
        found[name] = Reaction(
            *(name, rule["conditions"], templates.ReactionFromSmarts(smarts)),
            *(tuple(smarts.partition(">>")[0].split(".")), f"[{avoided}]"),
            *(rule.get("repeat", False), rule.get("charges", False)),
        )
    return found


@lru_cache(_CACHED)
def react(name: str, reactants: tuple[str, ...]) -> str | None:
    """The canonical SMILES of the product. None if there is none, a mixture, or an unstable one."""
    reaction = reactions()[name]
    if not all(reaction.takes(place, smiles) for place, smiles in enumerate(reactants)):
        return None
    products = _products(reaction, reactants)
    for _ in range(_MOST_REPEATS * reaction.repeats):
        unfinished = {x for x in products if holds(x, reaction.places[0])}
        products -= unfinished
        products.update(*(_products(reaction, (x, *reactants[1:])) for x in unfinished))
    if len(products) != 1:
        return None
    (product,) = products
    is_unfinished = reaction.repeats and holds(product, reaction.places[0])
    is_large = molecule(product).GetNumAtoms() > _MOST_HEAVY_ATOMS
    return None if is_unfinished or is_large or is_unstable(product) else product


def is_unstable(smiles: str) -> bool:
    """Whether it has groups that would react with each other."""
    return any(map(molecule(smiles).HasSubstructMatch, _unstable()))


@lru_cache(_CACHED)
def holds(smiles: str, smarts: str) -> bool:
    """Whether a molecule has a group."""
    return bool(molecule(smiles).HasSubstructMatch(_pattern(smarts)))


@lru_cache(4096)
def molecule(smiles: str) -> Molecule:
    """Parsed once while it is in use. An RDKit molecule takes tens of kilobytes."""
    return Chem.MolFromSmiles(smiles)


def _products(reaction: Reaction, reactants: tuple[str, ...]) -> set[str]:
    found = set()
    with base.BlockLogs():
        for (product,) in reaction.template.RunReactants(tuple(map(molecule, reactants))):
            if not Chem.SanitizeMol(product, _CHECKS, catchErrors=True):
                found.add(Chem.MolToSmiles(product, isomericSmiles=False))
    return {smiles for smiles in found if "." not in smiles}


@cache
def _pattern(smarts: str) -> Molecule:
    return Chem.MolFromSmarts(smarts)


@cache
def _unstable() -> list[Molecule]:
    return [_pattern(x.format_map(_rules()["groups"])) for x in _rules()["unstable"]]


@cache
def _rules() -> dict[str, Any]:
    return tomllib.loads((DATA / "osda_reactions.toml").read_text("utf-8"))
