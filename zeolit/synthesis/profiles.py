"""How each known framework is made in each kind of chemistry: quantiles, OSDAs and papers."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from zeolit.arrays import Floats
from zeolit.mining.amounts import atoms_in
from zeolit.resources import REFERENCE, rule_file
from zeolit.store.recipe import Recipe

if TYPE_CHECKING:
    from zeolit.mining.chemicals import Chemical

LEVELS = np.array([0.1, 0.3, 0.5, 0.7, 0.9])
RATIOS = ("Si/Al", "Si/Ge", "Si/B", "P/Al", "H2O/T", "OSDA/T", "OH/T", "F/T", "Na/T", "K/T")
"""Of atoms or molecules in the gel. T is the sum of the framework-forming elements."""
QUANTITIES = (*RATIOS, "temperature_k", "time_h")
OTHER = "other"
_OSDAS_KEPT = 3


class Profile(NamedTuple):
    """One framework's recipes of one chemistry. Each paper has the same weight."""

    framework: str
    chemistry: str
    dois: list[str]
    papers: int
    """Recipes without a DOI count as one more."""
    quantiles: dict[str, list[float]]
    """At `LEVELS`, among the recipes that have the quantity."""
    shares: dict[str, float]
    """The share of the recipes that have it."""
    osdas: list[tuple[str, str | None, int]]
    """The commonest, each with its SMILES and its number of papers."""


@cache
def chemistries() -> dict[str, list[str]]:
    """The elements that each kind of chemistry needs. The first that fits applies."""
    return dict(rule_file("zeolite", "chemistries")["chemistries"])


def chemistry_of(elements: frozenset[str]) -> str:
    """The kind of chemistry of a recipe with these elements."""
    fits = (name for name, needs in chemistries().items() if elements >= set(needs))
    return next(fits, OTHER)


def quantities_of(recipe: Recipe) -> dict[str, float]:
    """Those of `QUANTITIES` that the recipe states."""
    moles = _moles(recipe)
    t_elements = recipe.elements.intersection(rule_file("zeolite", "chemistries")["t_elements"])
    amounts = [moles[name] for name in sorted(t_elements)]
    moles["T"] = sum(amounts) if all(amounts) else 0
    pairs = {ratio: [moles[name] for name in ratio.split("/")] for ratio in RATIOS}
    values = {ratio: top / bottom for ratio, (top, bottom) in pairs.items() if top > 0 < bottom}
    conditions = {"temperature_k": recipe.temperature_k, "time_h": recipe.time_h}
    return values | {name: value for name, value in conditions.items() if value}


def profiles_of(recipes: Iterable[Recipe]) -> list[Profile]:
    """Failed runs, and recipes with no framework or no elements, are passed over."""
    groups: dict[tuple[str, str], list[Recipe]] = defaultdict(list)
    for recipe in recipes:
        if recipe.framework and recipe.elements and not recipe.failed:
            groups[recipe.framework, chemistry_of(recipe.elements)].append(recipe)
    return [_profile(*key, groups[key]) for key in sorted(groups)]


@cache
def built_in_profiles() -> list[Profile]:
    """Those of the ZeoSyn routes."""
    return [Profile(*row) for row in json.loads((REFERENCE / "profiles.json").read_bytes())]


def weighted_quantiles(values: Floats, weights: Floats, levels: Floats) -> list[float]:
    """Each is one of the values, rounded to four figures."""
    found = np.quantile(values, levels, weights=weights, method="inverted_cdf")
    return [float(f"{value:.4g}") for value in found]


def _moles(recipe: Recipe) -> dict[str, float]:
    """A table's gel is by element already. A mined one is by formula, as in Al2O3 or TPAOH."""
    moles: dict[str, float] = defaultdict(float)
    for name, amount in recipe.gel.items():
        if name.startswith("OSDA"):
            moles["OSDA"] += amount
        elif name in ("H2O", "OH") or name in recipe.elements:
            moles[name] += amount
        elif chemical := _chemical(name):
            for symbol in chemical.elements:
                moles[symbol] += amount * atoms_in(symbol, name)
            # (TEA)2O holds two.
            moles["OSDA"] += amount * (chemical.kind == "osda") * (1 + name.endswith("2O"))
    return moles


@cache
def _chemical(name: str) -> "Chemical | None":
    from zeolit.mining.chemicals import identify
    from zeolit.mining.glossary import empty_glossary
    from zeolit.mining.rules import load_rules

    return identify(name, empty_glossary(load_rules()))


def _profile(framework: str, chemistry: str, recipes: list[Recipe]) -> Profile:
    dois = [recipe.paper.doi if recipe.paper else None for recipe in recipes]
    runs = Counter(dois)
    weights = np.array([1 / runs[doi] / len(runs) for doi in dois])
    stated, quantiles, shares = [quantities_of(recipe) for recipe in recipes], {}, {}
    for name in QUANTITIES:
        if rows := [row for row, values in enumerate(stated) if name in values]:
            values = np.array([stated[row][name] for row in rows])
            quantiles[name] = weighted_quantiles(values, weights[rows], LEVELS)
            shares[name] = round(float(weights[rows].sum()), 3)
    names = {(r.smiles or r.osda.lower()): (r.osda, r.smiles) for r in recipes if r.osda}
    uses = {
        (r.smiles or r.osda.lower(), doi) for r, doi in zip(recipes, dois, strict=True) if r.osda
    }
    counts = Counter(sorted(key for key, _ in uses)).most_common(_OSDAS_KEPT)
    cited = [doi for doi, _ in runs.most_common() if doi]
    osdas = [(*names[key], count) for key, count in counts]
    return Profile(framework, chemistry, cited, len(runs), quantiles, shares, osdas)
