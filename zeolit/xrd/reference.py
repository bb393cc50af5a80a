"""Rebuilding the XRD part of the built-in reference, from structures and simulations alone."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from zeolit.parallel import map_in_processes
from zeolit.resources import save_reference
from zeolit.tables import read_table
from zeolit.xrd import estimating, judge, library
from zeolit.xrd.distortions import Specimen
from zeolit.xrd.estimators import Examples, interval_factors
from zeolit.xrd.pattern import PatternError
from zeolit.xrd.practice import case_of, lessons
from zeolit.xrd.sources import library_of, source_path, specimens
from zeolit.xrd.summary import Summary

_JUDGE_SAMPLES = 3000
_EXAMPLES = {"idealized": 10, "material": 3, "dense": 0}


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
    rebuild_estimators(examples_of(found, jobs))


def rebuild_estimators(examples: Examples) -> None:
    """All three, and the default's intervals."""
    arrays = {"factors": interval_factors(examples)}
    for kind in estimating.METHODS.values():
        arrays |= vars(kind.fit(examples))
    save_reference(estimating.FILE, **arrays)
    estimating.built_in_estimator.cache_clear()


def examples_of(found: Sequence[Specimen], jobs: int | None) -> Examples:
    """A material has the pore size and the cell of its idealised framework."""
    columns = "ftc", "largest_diff_sphere"
    table = read_table(source_path("published/iza_features.csv"), set(columns).issubset, "FTC")
    pores = {(x := table.record(cells))["ftc"]: float(x[columns[1]]) for _, cells in table.rows}
    known = {
        phase.framework: (pores[phase.framework], *np.sort(np.linalg.norm(phase.cell, axis=1)))
        for phase in (x.phase for x in found)
        if phase.kind == "idealized"
    }
    tasks = [
        (n, copy)
        for n, x in enumerate(found)
        for copy in range(_EXAMPLES[x.phase.kind] * (x.phase.framework in known))
    ]
    outcomes = zip(tasks, map_in_processes(partial(_summary, found), tasks, jobs), strict=True)
    codes, summaries = zip(
        *((found[n].phase.framework, x) for (n, _), x in outcomes if x), strict=True
    )
    return Examples(
        Summary(*map(np.array, zip(*summaries, strict=True))),
        np.array([known[code] for code in codes]),
        np.unique(codes, return_inverse=True)[1],
    )


def _summary(found: Sequence[Specimen], task: tuple[int, int]) -> Summary | None:
    try:
        return Summary.of(case_of(found, task[:1], [1], np.random.default_rng([1, *task])).pattern)
    except PatternError:
        return None
