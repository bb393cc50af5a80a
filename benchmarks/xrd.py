"""Powder XRD: simulation beside pymatgen, identification, and the estimators.

ZEOLIT_DATA=… python benchmarks/xrd.py [simulated] [measured] [estimates] [speed]
"""

import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial

import numpy as np
import pandas as pd
from timing import best_time

import zeolit
from zeolit import xrd
from zeolit.resources import source_folder
from zeolit.xrd.estimating import METHODS, built_in_estimator, recognised, tabulated
from zeolit.xrd.estimators import TARGETS, is_indexed
from zeolit.xrd.identifying import identify_one
from zeolit.xrd.library import Library, built_in_library
from zeolit.xrd.practice import case_of
from zeolit.xrd.radiation import COPPER, TUBES, Radiation
from zeolit.xrd.reference import example_pattern, examples_of
from zeolit.xrd.sources import specimens

CASES = 300
KINDS = "one", "one, unseen", "70:30", "70:30, unseen", "not in library", "wavelength", "dense"


@cache
def all_specimens():
    return specimens(1)


def in_parallel(function, items) -> list:
    with ProcessPoolExecutor() as pool:
        return list(pool.map(function, items, chunksize=10))


def outcome(kind: str, seed: int) -> dict[str, bool]:
    """The seeds are not those of training. An unseen material is not in the library."""
    found, whole, random = all_specimens(), built_in_library(), np.random.default_rng([9, seed])
    wanted = "dense" if kind == "dense" else "material"
    pool = [n for n in random.permutation(len(found)) if found[n].phase.kind == wanted]
    pool = [n for n in pool if kind == "dense" or sum(whole.identities == whole.identities[n]) > 1]
    chosen = [pool[0], next(n for n in pool if whole.identities[n] != whole.identities[pool[0]])]
    weights = [0.7, 0.3] if "70:30" in kind else [1]
    radiation = COPPER
    if kind == "wavelength":
        radiation = [TUBES["Co"], TUBES["Mo"], Radiation(random.uniform(0.7, 1.3))][seed % 3]
    chosen = chosen[: len(weights)]
    pattern, present, offered = case_of(found, chosen, weights, random, radiation, "unseen" in kind)
    if kind == "not in library":
        offered = offered[whole.identities[offered] != present[0]]
    library = Library([whole.phases[n] for n in offered], whole.papers[offered])
    unstated = xrd.Pattern(pattern.two_theta, pattern.intensity)
    try:
        rows = identify_one(unstated, library, 3).rows
    except zeolit.ZeolitError:
        return {}
    named = [row["framework"] or row["phase"] for row in rows]
    matched = {name for name, row in zip(named, rows, strict=True) if row["match"]}
    wrong = {row["framework"] for row in rows if row["match"]} - {None, *present}
    return {"first": named[0] in present, "all match": matched >= {*present}, "wrong": bool(wrong)}


def simulated() -> None:
    """`wrong` is a framework that matches but isn't there."""
    all_specimens()
    for kind in KINDS:
        counts = Counter()
        for result in in_parallel(partial(outcome, kind), range(CASES)):
            counts.update(result)
        print(kind, {key: f"{count / CASES:.1%}" for key, count in counts.items()}, flush=True)


def measured() -> None:
    """The intergrowths, and the mordenite that is mostly ZnO, are printed but not counted."""
    known, first, matches = pd.read_csv(source_folder() / "SOURCES.csv", index_col=0), [], []
    for name, code in known.iloc[:, 0].filter(regex="^xrd/").fillna("none").items():
        table = xrd.identify(source_folder() / name, wavelength=1.0 if "zsm-5" in name else None)
        if len(code) == 3 and code != "MOR":
            first.append(table["framework"][0] == code)
            matches.append(first[-1] and table["match"][0])
        names = table["framework"].fillna(table["phase"]) + table["match"].map(
            {True: "*", False: ""}
        )
        print(name, code, *(f"{x} {y:.2f}" for x, y in zip(names, table["score"], strict=True)))
    print(f"First for {sum(first)} of {len(first)}, and a match for {sum(matches)}")


def held_out(examples, framework: int) -> np.ndarray:
    test = examples.frameworks == framework
    training, summary = examples.part(~test), examples.part(test).summary
    median = np.tile(np.median(training.targets, axis=0), (test.sum(), 1))
    return np.array([*(x.fit(training).predict(summary) for x in METHODS.values()), median])


def mistaken_for(draw: tuple[int, int]) -> str | None:
    """The default first tries to identify a pattern, here without its framework in the library."""
    whole = built_in_library()
    others = np.flatnonzero(whole.identities != whole.identities[draw[0]])
    library = Library([whole.phases[n] for n in others], whole.papers[others])
    try:
        return recognised(example_pattern(all_specimens(), draw), library)
    except zeolit.ZeolitError:
        return None


def estimates() -> None:
    """Leave one framework out."""
    examples, draws = examples_of(all_specimens(), None)
    predicted = np.empty((len(METHODS) + 1, *examples.targets.shape))
    frameworks = np.unique(examples.frameworks)
    for n, x in zip(frameworks, in_parallel(partial(held_out, examples), frameworks), strict=True):
        predicted[:, examples.frameworks == n] = x
    indexed, trees = is_indexed(examples.summary), predicted[0].copy()
    mistaken = {n: code for n, code in enumerate(in_parallel(mistaken_for, draws)) if code}
    predicted[0, list(mistaken)] = [tabulated()[code] for code in mistaken.values()]
    print(f"{len(mistaken) / len(draws):.1%} are taken for another known framework")
    errors = 100 * np.average(np.abs(predicted / examples.targets - 1), 1, examples.weights)
    table = pd.DataFrame(errors, [*METHODS, "median"], TARGETS)
    print(f"{len(examples.targets):,} patterns\n", table.assign(mean=table.mean(axis=1)).round(1))
    low, high = trees * built_in_estimator("default")[1][indexed * 1].swapaxes(0, 1)
    inside = (low <= examples.targets) & (examples.targets <= high)
    inside[list(mistaken)] = False
    print(f"{indexed.mean():.0%} are indexed. Inside the intervals:", inside.mean(axis=0).round(2))


def speed() -> None:
    """Both sides get the same atoms in memory, on one core, for 3 to 50°."""
    from pymatgen.analysis.diffraction.xrd import XRDCalculator
    from pymatgen.core import Structure

    crystals = list(zeolit.read_all(source_folder() / "structures/iza", all_atoms=True, jobs=1))
    structures = [Structure(x.cell, x.numbers, x.fractional) for x in crystals]
    ours, started = best_time(lambda: xrd.simulate(crystals, jobs=1)), time.perf_counter()
    theirs = [XRDCalculator(COPPER.wavelength).get_pattern(x, True, (3, 50)) for x in structures]
    ratio, gaps, correlations = (time.perf_counter() - started) / ours, [], []
    for crystal, peer in zip(crystals, theirs, strict=True):
        angles, heights = xrd.simulate(crystal, jobs=1)[["two_theta", "intensity"]].to_numpy().T
        nearest = np.abs(peer.x[:, None] - angles).argmin(axis=1)
        gaps.append(np.abs(peer.x - angles[nearest])[peer.y > 0.01].max())
        correlations.append(np.corrcoef(np.bincount(nearest, peer.y, len(angles)), heights)[0, 1])
    print(
        f"{1000 * ours / len(crystals):.1f} ms a structure, {ratio:.0f}× as fast as pymatgen. "
        f"Positions differ by up to {max(gaps):.0e}°, and r is at least {min(correlations):.4f}"
    )


if __name__ == "__main__":
    for part in sys.argv[1:] or ("simulated", "measured", "estimates", "speed"):
        globals()[part]()
