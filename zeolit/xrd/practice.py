"""Simulated samples whose phases are known: the judge learns from them, and benchmarks use them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from zeolit.arrays import Floats, Ints, Mask
from zeolit.xrd.distortions import Random, Specimen, measured, sample_of
from zeolit.xrd.library import Library, reflections
from zeolit.xrd.pattern import Pattern, PatternError
from zeolit.xrd.radiation import COPPER, TUBES, Radiation
from zeolit.xrd.signals import prepare
from zeolit.xrd.trials import trials

_KINDS = {"material": 0.6, "idealized": 0.25, "dense": 0.15}
_IMPURITIES = {"material": 0.45, "idealized": 0.1, "dense": 0.45}


class Case(NamedTuple):
    """A sample, and the part of the library that it is to be sought in."""

    pattern: Pattern
    present: list[str]
    """The identities of its phases, the major one first."""
    offered: Ints


def case_of(
    specimens: Sequence[Specimen],
    chosen: Sequence[int],
    weights: Sequence[float],
    random: Random,
    radiation: Radiation = COPPER,
    hides_own: bool = True,
) -> Case:
    """With `hides_own`, a material must be recognised from its framework's other structures."""
    powders = [sample_of(specimens[n], random) for n in chosen]
    hidden = [n for n in chosen if hides_own and specimens[n].phase.kind == "material"]
    return Case(
        measured(powders, weights, random, radiation),
        [specimens[n].phase.identity for n in chosen],
        np.setdiff1d(np.arange(len(specimens)), hidden),
    )


def lessons(specimens: Sequence[Specimen], library: Library, seed: int) -> tuple[Floats, Mask]:
    """The evidence of each trial on one random sample, and whether that trial's phase is in it.

    Some samples are of a framework that the library lacks, or at another wavelength than is said.
    """
    random = np.random.default_rng([0, seed])
    chosen = [_drawn(specimens, _KINDS, random)]
    chosen += [
        _drawn(specimens, _IMPURITIES, random) for _ in range(random.choice([0, 0, 0, 1, 1, 2]))
    ]
    weights = [1, *np.exp(random.uniform(np.log(0.05), 0, len(chosen) - 1))]
    is_misread = random.random() < 0.1
    others = *list(TUBES.values())[1:5], *map(Radiation, random.uniform(0.6, 1.4, 4))
    radiation = others[random.integers(len(others))] if is_misread else COPPER
    pattern, present, offered = case_of(
        specimens, chosen, weights, random, radiation, random.random() < 0.6
    )
    identities = library.identities
    if random.random() < 0.15:
        offered = offered[identities[offered] != present[0]]
    evidence, verdicts = [], []
    try:
        signal = prepare(pattern, COPPER.wavelength).signal
    except PatternError:
        return np.empty(0), np.empty(0, bool)
    for _ in range(3):
        found = trials(library, reflections(library, COPPER.wavelength), signal, offered)
        right = [x for x in found if identities[x.phase] in present and not is_misread]
        evidence += [x.evidence for x in found]
        verdicts += [any(x is other for other in right) for x in found]
        if not right:
            break
        best = max(right, key=lambda trial: trial.correlation)
        signal = signal.without(best.fit.profile)
        offered = offered[identities[offered] != identities[best.phase]]
    return np.array(evidence), np.array(verdicts, bool)


def _drawn(specimens: Sequence[Specimen], shares: dict[str, float], random: Random) -> int:
    kind = random.choice(list(shares), p=list(shares.values()))
    return int(random.choice([n for n, x in enumerate(specimens) if x.phase.kind == kind]))
