"""Rebuilding the XRD part of the built-in reference, from structures and simulations alone."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from zeolit.parallel import map_in_processes
from zeolit.resources import save_reference, source_path
from zeolit.tables import read_table
from zeolit.xrd import estimating, judge, library
from zeolit.xrd.distortions import Specimen
from zeolit.xrd.estimators import Examples, interval_factors
from zeolit.xrd.pattern import Pattern, PatternError
from zeolit.xrd.practice import case_of, lessons
from zeolit.xrd.sources import library_of, specimens
from zeolit.xrd.summary import Summary

_JUDGE_SAMPLES = 3000
_EXAMPLES = {"idealized": 10, "material": 3, "dense": 0}

Draw = tuple[int, int]
"""A specimen, and which of its simulated patterns."""


def rebuild(jobs: int | None) -> None:
    """The library, the judge and the estimators."""
    found = specimens(jobs)
    save_reference(library.FILE, **library.packed(library_of(found)))
    library.built_in_library.cache_clear()
    teach = partial(lessons, found, library.built_in_library())
    parts = [x for x in map_in_processes(teach, range(_JUDGE_SAMPLES), jobs) if len(x[1])]
    evidence, verdicts = map(np.concatenate, zip(*parts, strict=True))
    save_reference(judge.FILE, **vars(judge.Judge.fit(evidence, verdicts)))
    judge.built_in_judge.cache_clear()
    rebuild_estimators(found, jobs)


def rebuild_estimators(found: Sequence[Specimen], jobs: int | None) -> None:
    """All three, the default's intervals, and the known frameworks' own values."""
    known, (examples, _) = _tabulated(found), examples_of(found, jobs)
    arrays = {"factors": interval_factors(examples)}
    for kind in estimating.METHODS.values():
        arrays |= vars(kind.fit(examples))
    save_reference(estimating.FILE, **arrays, codes=list(known), tabulated=list(known.values()))
    estimating.built_in_estimator.cache_clear()
    estimating.tabulated.cache_clear()


def examples_of(found: Sequence[Specimen], jobs: int | None) -> tuple[Examples, list[Draw]]:
    """A material has the pore size and the cell of its idealised framework."""
    known = _tabulated(found)
    draws = [
        (n, copy)
        for n, x in enumerate(found)
        for copy in range(_EXAMPLES[x.phase.kind] * (x.phase.framework in known))
    ]
    outcomes = zip(draws, map_in_processes(partial(_summary, found), draws, jobs), strict=True)
    usable = {draw: summary for draw, summary in outcomes if summary}
    codes = [found[n].phase.framework for n, _ in usable]
    summary = Summary(*map(np.array, zip(*usable.values(), strict=True)))
    targets = np.array([known[code] for code in codes])
    return Examples(summary, targets, np.unique(codes, return_inverse=True)[1]), list(usable)


def example_pattern(found: Sequence[Specimen], draw: Draw) -> Pattern:
    """The same on every run."""
    return case_of(found, draw[:1], [1], np.random.default_rng([1, *draw])).pattern


def _summary(found: Sequence[Specimen], draw: Draw) -> Summary | None:
    try:
        return Summary.of(example_pattern(found, draw))
    except PatternError:
        return None


def _tabulated(found: Sequence[Specimen]) -> dict[str, list[float]]:
    columns = "ftc", "largest_diff_sphere"
    table = read_table(source_path("published/iza_features.csv"), set(columns).issubset, "FTC")
    pores = {(x := table.record(cells))["ftc"]: float(x[columns[1]]) for _, cells in table.rows}
    return {
        phase.framework: [pores[phase.framework], *np.sort(np.linalg.norm(phase.cell, axis=1))]
        for phase in (x.phase for x in found)
        if phase.kind == "idealized"
    }
