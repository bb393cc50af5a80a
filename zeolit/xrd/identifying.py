"""Which phases each pattern holds."""

import logging
from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from zeolit.arrays import Floats
from zeolit.crystal.inputs import Inputs
from zeolit.crystal.lattice import cell_parameters
from zeolit.crystal.reading import map_entries
from zeolit.errors import OnFailure, UsageError, raise_failure
from zeolit.rows import Row, to_frame
from zeolit.xrd.fitting import Fit
from zeolit.xrd.library import Library, built_in_library
from zeolit.xrd.matching import MATCH_LOG_ODDS, Comparison, Judged, Matches
from zeolit.xrd.pattern import Pattern, PatternError
from zeolit.xrd.phases import phase_of
from zeolit.xrd.radiation import COPPER, TUBES, Wavelength, to_two_theta
from zeolit.xrd.reading import Patterns, map_patterns
from zeolit.xrd.searching import ZERO

if TYPE_CHECKING:
    import pandas as pd

_CELL = "a", "b", "c", "alpha", "beta", "gamma"
COLUMNS = [
    *("file", "rank", "framework", "score", "match", "phase", "share"),
    *(*_CELL, "zero_shift", "wavelength", "wavelength_assumed"),
]
_BEYOND_DOUBT = 6.0
_OTHER_TUBES = "Co", "Mo", "Cr", "Fe"


class Identified(NamedTuple):
    """One pattern's result."""

    rows: list[Row]
    curves: dict[str, Floats]
    """`two_theta`, `measured`, `background`, and the profile of each phase that matches."""
    better_tube: str | None
    """If Cu Kα was assumed and another tube explains the pattern better."""


def identify(
    patterns: Patterns,
    *,
    wavelength: Wavelength | None = None,
    candidates: Inputs = (),
    top: int = 5,
    jobs: int | None = None,
    on_failure: OnFailure = raise_failure,
) -> "pd.DataFrame":
    """For each pattern, the phases that match and then the next best, `top` rows in all.

    `candidates` are structures to search beside the built-in ones.
    """
    results = identified(patterns, wavelength, candidates, top, jobs, on_failure)
    return to_frame((row for result in results for row in result.rows), COLUMNS)


def overlay(
    patterns: Patterns, *, wavelength: Wavelength | None = None, candidates: Inputs = ()
) -> "pd.DataFrame":
    """The measured curves and the fitted ones, for `zeolit.plot`."""
    return overlay_table(identified(patterns, wavelength, candidates, 1, None, raise_failure))


def overlay_table(results: Iterable[Identified]) -> "pd.DataFrame":
    """The columns are `file`, `curve`, `two_theta` and `intensity`."""
    import pandas as pd

    parts = [
        pd.DataFrame(result.curves)
        .melt("two_theta", var_name="curve", value_name="intensity")
        .assign(file=result.rows[0]["file"])
        for result in results
    ]
    table = pd.concat(parts, ignore_index=True) if parts else pd.DataFrame()
    table.attrs["figure"] = "xrd-overlay"
    return table


def identified(
    patterns: Patterns,
    wavelength: Wavelength | None,
    candidates: Inputs,
    top: int,
    jobs: int | None,
    on_failure: OnFailure,
) -> Iterator[Identified]:
    """The results of `identify`, streamed."""
    if top < 1:
        raise UsageError(f"top must be at least 1, not {top}")
    added = [x for batch in map_entries(phase_of, candidates, jobs, on_failure) for x in batch]
    library = built_in_library().with_candidates(added) if added else None
    each = partial(identify_one, library=library, top=top)
    for result in map_patterns(each, patterns, wavelength, jobs, on_failure):
        if result.better_tube:
            logging.getLogger("zeolit").warning(
                "%s fits %s Kα better than Cu Kα. If that was the tube, give the wavelength as %s.",
                *(result.rows[0]["file"], result.better_tube, result.better_tube),
            )
        yield result


def identify_one(pattern: Pattern, library: Library | None, top: int) -> Identified:
    """Frameworks come before dense phases, and then the one with more of the intensity."""
    library = library or built_in_library()
    comparison = Comparison(pattern, pattern.radiation or COPPER, library)
    found, others = matches = comparison.matches()
    better_tube = None if pattern.radiation else _better_tube(comparison, matches)
    if better_tube:
        found, others = [], [x._replace(log_odds=min(x.log_odds, 0)) for x in (*found, *others)]
    fits, prepared = comparison.refined(found), comparison.prepared
    whole = max(prepared.sharp.net.sum(), sum(fit.profile.sum() for fit in fits))
    matched = sorted(
        (
            (_row(library, x, fit, fit.profile.sum() / whole), fit)
            for x, fit in zip(found, fits, strict=True)
        ),
        key=lambda pair: (pair[0]["framework"] is None, -pair[0]["share"]),
    )
    rest = [_row(library, x, None, None) for x in others[: max(top - len(found), 0)]]
    rows = [*(row for row, _ in matched), *rest] or [{"score": 0.0, "match": False}]

    length = comparison.radiation.wavelength
    about = {
        "file": pattern.name,
        "wavelength": length,
        "wavelength_assumed": not pattern.radiation,
    }
    angles = to_two_theta(prepared.sharp.q, length)
    curves = {
        "two_theta": angles,
        "measured": np.interp(angles, pattern.two_theta, pattern.intensity),
        "background": prepared.background,
    } | {row["framework"] or row["phase"]: prepared.scale * fit.profile for row, fit in matched}
    rows = [dict.fromkeys(COLUMNS) | row | about | {"rank": n} for n, row in enumerate(rows, 1)]
    return Identified(rows, curves, better_tube)


def _better_tube(copper: Comparison, matches: Matches) -> str | None:
    """Another wavelength only scales the pattern, which may then look like another phase's."""
    best = max((x.log_odds for x in matches.found), default=MATCH_LOG_ODDS)
    better = None
    for name in _OTHER_TUBES:
        if best > _BEYOND_DOUBT:
            break
        try:
            odds = Comparison(copper.pattern, TUBES[name], copper.library).best_log_odds()
        except PatternError:
            continue
        if odds > best + 1:
            best, better = odds, name
    return better


def _row(library: Library, judged: Judged, fit: Fit | None, share: float | None) -> Row:
    """Only a phase that matches has its cell refined."""
    phase = library.phases[judged.trial.phase]
    row: Row = {
        "framework": phase.framework or None,
        "score": round(float(1 / (1 + np.exp(-judged.log_odds))), 4),
        "match": fit is not None,
        "phase": phase.name,
    }
    if fit is None or share is None:
        return row
    cell = cell_parameters(phase.strained_cell(fit.state[: len(phase.strains)]))
    row |= dict(zip(_CELL, np.round(cell, 3).tolist(), strict=True))
    zero = round(float(fit.state[ZERO]), 3) or 0.0  # not -0.0
    return row | {"share": round(float(share), 3), "zero_shift": zero}
