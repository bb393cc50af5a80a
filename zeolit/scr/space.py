"""The space of routes that a user's limits leave, and random routes within it."""

import math
from dataclasses import dataclass

import numpy as np

from zeolit.arrays import Floats, Ints, Mask
from zeolit.errors import UsageError, ZeolitError
from zeolit.scr.features import FLAGS, NONE, NUMBERS, Routes
from zeolit.scr.materials import elements, is_metal_source, is_support
from zeolit.scr.record import METHODS, STEPS, TIMED_STEPS, check

# The paper's design space. Its shortest times are ours.
RANGES = {"drying_k": (298, 473), "calcination_k": (523, 1298), "ageing_k": (298, 1023)}
RANGES |= {"drying_h": (1, 48), "calcination_h": (1, 25), "ageing_h": (1, 120)}
_NEEDS = {"impregnation": "impregnate", "incipient": "impregnate", "ion-exchange": "exchange"}
_NEEDS |= {"calcination": "calcine", "solid": "grind"}
_MOST_METALS = 3
_STEPS = slice(len(METHODS), len(METHODS) + len(STEPS))


@dataclass(frozen=True)
class Limits:
    """What a route must and mustn't be, and the test that it is for."""

    with_elements: tuple[str, ...] = ()
    without: tuple[str, ...] = ()
    methods: tuple[str, ...] = ()
    max_calcination_k: float = math.inf
    reaction_k: float | None = None
    ghsv_per_h: float | None = None

    def __post_init__(self) -> None:
        for method in self.methods:
            check({"method": method})
        if both := set(self.with_elements) & set(self.without):
            raise UsageError(f"{min(both)} is both wanted and excluded")

    def allow(self, routes: Routes) -> Mask:
        """By their preparation. One whose materials are unknown can't be shown to."""
        calcination = routes.numbers[:, NUMBERS.index("calcination_k")]
        methods = routes.flags[:, [METHODS.index(x) for x in self.methods]]
        return np.asarray(
            routes.has([[bool(elements(x))] for x in routes.vocabulary], 1)[:, 0]
            & routes.has_elements(self.with_elements).all(axis=1)
            & ~routes.has_elements(self.without).any(axis=1)
            & (methods.any(axis=1) | (not self.methods))
            & ~(calcination > self.max_calcination_k)
        )


def random_routes(reported: Routes, limits: Limits, count: int, seed: int) -> Routes:
    """Each has a method with its steps, one to three sources of metals, and a support.

    Conditions stay within the reported ones, since trees know nothing beyond those.
    """
    random = np.random.default_rng(seed)
    flags = _flags(reported, limits, count, random)
    numbers = np.full((count, len(NUMBERS)), np.nan)
    for name in ("reaction_k", "ghsv_per_h"):
        known = _known(reported, name)
        numbers[:, NUMBERS.index(name)] = getattr(limits, name) or (
            np.median(known) if len(known) else np.nan
        )
    for step, stem in TIMED_STEPS.items():
        for name in (f"{stem}_k", f"{stem}_h"):
            values = _conditions(reported, limits, name, count, random)
            numbers[:, NUMBERS.index(name)] = np.where(
                flags[:, FLAGS.index(f"step {step}")], values, np.nan
            )
    routes = Routes(
        numbers, flags, _materials(reported, limits, count, random), reported.vocabulary
    )
    return routes.part(limits.allow(routes))


def _known(reported: Routes, name: str) -> Floats:
    values = reported.numbers[:, NUMBERS.index(name)]
    return values[np.isfinite(values)]


def _flags(reported: Routes, limits: Limits, count: int, random: np.random.Generator) -> Mask:
    """A step is as likely as it is among the reported routes of that method."""
    methods = reported.flags[:, : len(METHODS)]
    offered = [METHODS.index(x) for x in limits.methods] or np.flatnonzero(
        methods[:, :-1].any(axis=0)
    )
    method = random.choice(offered if len(offered) else [len(METHODS) - 1], count)
    steps = reported.flags[:, _STEPS].copy()
    for step, stem in TIMED_STEPS.items():
        steps[:, STEPS.index(step)] |= np.isfinite(reported.numbers[:, NUMBERS.index(f"{stem}_k")])
    chances = (methods.T @ steps.astype(float) + steps.mean(axis=0)) / (
        methods.sum(axis=0)[:, None] + 1
    )
    for name, step in _NEEDS.items():
        chances[METHODS.index(name), STEPS.index(step)] = 1
    flags = np.zeros((count, len(FLAGS)), bool)
    flags[np.arange(count), method] = True
    flags[:, _STEPS] = random.random((count, len(STEPS))) < chances[method]
    return flags


def _conditions(
    reported: Routes, limits: Limits, name: str, count: int, random: np.random.Generator
) -> Floats:
    """Unknown if no paper gives it."""
    if not len(known := _known(reported, name)):
        return np.full(count, np.nan)
    low, high = np.clip((known.min(), known.max()), *RANGES[name])
    if name == "calcination_k":
        high = max(min(high, limits.max_calcination_k), low)
    if name.endswith("_k"):
        return np.asarray(np.floor(random.uniform(low, high, count)).clip(low))
    return np.asarray(np.exp(random.uniform(np.log(low), np.log(high), count)).round(1))


def _materials(reported: Routes, limits: Limits, count: int, random: np.random.Generator) -> Ints:
    names = reported.vocabulary
    uses = np.bincount(reported.materials[reported.materials != NONE], minlength=len(names))
    allowed = np.sqrt(uses) * [elements(x).isdisjoint(limits.without) for x in names]

    def drawn(is_fit: list[bool], what: str) -> Ints:
        if not (weights := allowed * is_fit).any():
            raise ZeolitError(f"the records hold no {what} within these limits")
        return np.asarray(random.choice(len(names), count, p=weights / weights.sum()))

    sources, carriers = (list(map(test, names)) for test in (is_metal_source, is_support))
    columns = [drawn(sources, "source of a metal") for _ in range(_MOST_METALS)]
    support, size, wanted = (
        drawn(carriers, "support"),
        random.integers(_MOST_METALS, size=count),
        [],
    )
    for symbol in limits.with_elements:
        gives = [symbol in elements(x) for x in names]
        if np.any(allowed * gives * sources) or not np.any(allowed * gives * carriers):
            wanted.append(drawn(gives, f"source of {symbol}"))
        else:
            support = drawn(list(np.logical_and(gives, carriers)), "support")
    others = [np.where(size >= n, x, NONE) for n, x in enumerate(columns) if n >= len(wanted)]
    materials = np.column_stack([*wanted, *others, support])
    _drop_repeated_metals(materials, names, len(wanted))
    return np.take_along_axis(materials, (materials == NONE).argsort(axis=1, kind="stable"), 1)


def _drop_repeated_metals(materials: Ints, names: list[str], kept: int) -> None:
    """Two salts of one metal are one source."""
    kinds = np.append(
        np.unique([" ".join(sorted(elements(x))) for x in names], return_inverse=True)[1], NONE
    )
    for column in range(max(kept, 1), materials.shape[1] - 1):
        is_repeat = (kinds[materials[:, :column]] == kinds[materials[:, [column]]]).any(axis=1)
        materials[is_repeat, column] = NONE
