"""Estimating the pore size and the cell of a framework from its pattern."""

from collections.abc import Iterator
from dataclasses import fields
from functools import cache, partial
from typing import TYPE_CHECKING, Any

import numpy as np

from zeolit.arrays import Floats
from zeolit.errors import OnFailure, UsageError, raise_failure
from zeolit.resources import REFERENCE
from zeolit.rows import Row, to_frame
from zeolit.xrd.estimators import TARGETS, Grnn, Regression, Trees, is_indexed
from zeolit.xrd.identifying import identify_one
from zeolit.xrd.library import Library
from zeolit.xrd.pattern import Pattern, PatternError
from zeolit.xrd.radiation import Wavelength
from zeolit.xrd.reading import Patterns, map_patterns
from zeolit.xrd.summary import Summary

if TYPE_CHECKING:
    import pandas as pd

FILE = "xrd_estimators.npz"
METHODS: dict[str, Any] = {"default": Trees, "paper": Grnn, "regression": Regression}
_VALUES = [key + end for key in TARGETS for end in ("", "_low", "_high")]
_COLUMNS = "file", *_VALUES, "framework", "indexed"
_SURE, _NEARLY_ALL = 0.9, 0.8


def estimate(
    patterns: Patterns,
    *,
    method: str = "default",
    wavelength: Wavelength | None = None,
    jobs: int | None = None,
    on_failure: OnFailure = raise_failure,
) -> "pd.DataFrame":
    """A row for each pattern, in Å. The default method gives 80% intervals or, for a `framework`
    that it recognises, the IZA's own values.

    `pore_size` is the diameter of the largest sphere that can diffuse through the framework.
    `a` ≤ `b` ≤ `c` are the edges of its conventional cell, on hexagonal axes if it is rhombohedral.
    """
    table = to_frame(estimate_rows(patterns, method, wavelength, jobs, on_failure), _COLUMNS)
    return table.astype(dict.fromkeys(_VALUES, float))


def estimate_rows(
    patterns: Patterns,
    method: str,
    wavelength: Wavelength | None,
    jobs: int | None,
    on_failure: OnFailure,
) -> Iterator[Row]:
    """The rows of `estimate`, streamed."""
    if method not in METHODS:
        raise UsageError(f"the method is one of {', '.join(METHODS)}, not {method!r}")
    estimator, factors = built_in_estimator(method)
    examine = partial(_examined, method == "default")
    for name, summary, code in map_patterns(examine, patterns, wavelength, jobs, on_failure):
        (values,) = estimator.predict(summary)
        indexed = method == "default" and not code and bool(is_indexed(summary)[0])
        ends = values * factors[int(indexed)]
        if code:
            values, ends = tabulated()[code], np.array([tabulated()[code]] * 2)
        low, high = ends.round(2).tolist() if method == "default" else [[None] * len(TARGETS)] * 2
        triples = zip(values.round(2).tolist(), low, high, strict=True)
        yield dict(zip(_COLUMNS, (name, *sum(triples, ()), code, indexed), strict=True))


def recognised(pattern: Pattern, library: Library | None = None) -> str | None:
    """The known framework that it surely is. A dense phase has no pores to estimate.

    A new framework often has all the peaks of a known one with a smaller cell, and more besides.
    So it has to explain nearly all of the pattern, with no help from a second framework.
    """
    matches = [x for x in identify_one(pattern, library, 1).rows if x["match"]]
    if sum(x["share"] for x in matches) <= _NEARLY_ALL:
        return None
    if not (best := matches[0])["framework"]:
        raise PatternError(f"{pattern.name}: it is {best['phase']}, which is a dense phase")
    explained = sum(x["share"] for x in matches if x is best or not x["framework"])
    is_sure = best["score"] >= _SURE and explained > _NEARLY_ALL
    return str(best["framework"]) if is_sure and best["framework"] in tabulated() else None


@cache
def tabulated() -> dict[str, Floats]:
    """The `TARGETS` of each known framework."""
    with np.load(REFERENCE / FILE) as file:
        return dict(zip(file["codes"].tolist(), file["tabulated"], strict=True))


@cache
def built_in_estimator(method: str) -> tuple[Any, Any]:
    """With the factors of the default's intervals."""
    with np.load(REFERENCE / FILE) as file:
        kind = METHODS[method]
        return kind(*(file[x.name] for x in fields(kind))), file["factors"]


def _examined(identifies: bool, pattern: Pattern) -> tuple[str, Summary, str | None]:
    code = recognised(pattern) if identifies else None
    return pattern.name, Summary(*(x[None] for x in Summary.of(pattern))), code
