"""Estimating the pore size and the cell of a framework from its pattern."""

from collections.abc import Iterator
from dataclasses import fields
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

from zeolit.errors import OnFailure, UsageError, raise_failure
from zeolit.resources import REFERENCE
from zeolit.tables import Row, to_frame
from zeolit.xrd.estimators import TARGETS, Grnn, Regression, Trees, is_indexed
from zeolit.xrd.pattern import Pattern
from zeolit.xrd.radiation import Wavelength
from zeolit.xrd.reading import Patterns, map_patterns
from zeolit.xrd.summary import Summary

if TYPE_CHECKING:
    import pandas as pd

FILE = "xrd_estimators.npz"
METHODS: dict[str, Any] = {"default": Trees, "paper": Grnn, "regression": Regression}
_VALUES = [key + end for key in TARGETS for end in ("", "_low", "_high")]
_COLUMNS = "file", *_VALUES, "indexed"


def estimate(
    patterns: Patterns,
    *,
    method: str = "default",
    wavelength: Wavelength | None = None,
    jobs: int | None = None,
    on_failure: OnFailure = raise_failure,
) -> "pd.DataFrame":
    """A row for each pattern, in Å. The default method gives 80% intervals.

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
    for name, summary in map_patterns(_summary, patterns, wavelength, jobs, on_failure):
        (values,) = estimator.predict(summary)
        indexed = method == "default" and bool(is_indexed(summary)[0])
        low, high = (values * factors[int(indexed)]).round(2).tolist()
        if method != "default":
            low = high = [None] * len(TARGETS)
        triples = zip(values.round(2).tolist(), low, high, strict=True)
        yield dict(zip(_COLUMNS, (name, *sum(triples, ()), indexed), strict=True))


@cache
def built_in_estimator(method: str) -> tuple[Any, Any]:
    """With the factors of the default's intervals."""
    with np.load(REFERENCE / FILE) as file:
        kind = METHODS[method]
        return kind(*(file[x.name] for x in fields(kind))), file["factors"]


def _summary(pattern: Pattern) -> tuple[str, Summary]:
    return pattern.name, Summary(*(x[None] for x in Summary.of(pattern)))
