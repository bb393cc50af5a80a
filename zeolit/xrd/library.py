"""The phases to search, packed into flat arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from zeolit.arrays import Floats, Ints
from zeolit.resources import REFERENCE
from zeolit.xrd.phases import Phase, geometry
from zeolit.xrd.radiation import lorentz_polarisation

FILE = "xrd_library.npz"
MOST_STRAINS = 6


class Reflections(NamedTuple):
    """Of all phases, one after another, at one wavelength."""

    starts: Ints
    strain_counts: Ints
    scatter: Floats
    q: Floats
    slopes: Floats
    intensity: Floats
    """A row for each filling."""
    guides: Ints
    """Each phase's reflections in the order in which a search tries them."""
    log_intensity: Floats
    """The mean over the fillings, with the strongest reflection near 0."""
    log_variance: Floats
    """How unsure that is."""


@dataclass(frozen=True, eq=False)
class Library:
    """Some phases."""

    phases: Sequence[Phase]
    papers: Floats
    """How many papers report making each phase's framework."""

    @cached_property
    def identities(self) -> Any:
        """Of each phase."""
        return np.array([phase.identity for phase in self.phases])

    def with_candidates(self, candidates: Sequence[Phase]) -> "Library":
        """Also these."""
        return Library([*self.phases, *candidates], np.pad(self.papers, (0, len(candidates))))


@lru_cache(maxsize=8)
def reflections(library: Library, wavelength: float) -> Reflections:
    """The arrays that the kernels work on."""
    starts, q, slopes, squared = _flat(library)
    intensity = squared * lorentz_polarisation(q, wavelength) * (q * wavelength < 1.95)
    owner = np.repeat(np.arange(len(library.phases)), np.diff(starts))
    intensity /= np.maximum.reduceat(intensity, starts[:-1], axis=1)[:, owner] + 1e-30
    # Fillings are compared on the scale of the higher angles, which they change least.
    middle = np.add.reduceat(intensity * np.minimum(q / 0.25, 1) ** 4, starts[:-1], axis=1) + 1e-30
    logs = np.log(intensity / middle[:, owner] + 1e-3)
    mean = 0.5 * logs[0] + 0.5 * logs.mean(axis=0)
    mean -= np.maximum.reduceat(mean, starts[:-1])[owner]
    variance = logs.var(axis=0) + 0.45 + 0.8 * np.exp(-((q / 0.14) ** 2))
    guides = np.lexsort((0.7 * np.log(q) + 0.2 * variance - mean, owner))
    counts = np.array([len(phase.strains) for phase in library.phases])
    scatter = np.array([phase.scatter for phase in library.phases])
    return Reflections(starts, counts, scatter, q, slopes, intensity, guides, mean, variance)


@lru_cache(maxsize=2)
def _flat(library: Library) -> tuple[Ints, Floats, Floats, Floats]:
    starts = np.cumsum([0, *(len(phase.indices) for phase in library.phases)])
    q, slopes = np.empty(starts[-1]), np.zeros((starts[-1], MOST_STRAINS))
    for phase, start, stop in zip(library.phases, starts, starts[1:], strict=False):
        found = geometry(phase.cell, phase.strains, phase.indices)
        q[start:stop], slopes[start:stop, : len(phase.strains)] = found
    squared = np.hstack([phase.squared for phase in library.phases])
    return starts, q, slopes, np.ascontiguousarray(squared)


def packed(library: Library) -> dict[str, Any]:
    """The arrays of the file."""
    phases = library.phases
    return {
        "labels": [(x.name, x.framework, x.kind) for x in phases],
        "papers": library.papers,
        "cells": [x.cell for x in phases],
        "scatter": [x.scatter for x in phases],
        "sizes": [(len(x.strains), len(x.indices)) for x in phases],
        "strains": np.vstack([x.strains for x in phases]),
        "indices": np.vstack([x.indices for x in phases]).astype(np.int16),
        "amplitudes": np.sqrt(np.hstack([x.squared for x in phases])).astype(np.float16),
    }


@cache
def built_in_library() -> Library:
    """The idealised frameworks, the refined materials and the dense phases."""
    with np.load(REFERENCE / FILE) as file:
        arrays = dict(file)
    strain_ends, ends = np.cumsum(arrays["sizes"], axis=0)[:-1].T
    parts = zip(
        *arrays["labels"].T.tolist(),
        arrays["cells"],
        np.split(arrays["strains"], strain_ends),
        arrays["scatter"],
        np.split(arrays["indices"].astype(np.int64), ends),
        np.split(arrays["amplitudes"].astype(float) ** 2, ends, axis=1),
        strict=True,
    )
    return Library([Phase(*part) for part in parts], arrays["papers"])
