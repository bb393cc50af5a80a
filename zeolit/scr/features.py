"""Routes as arrays, and the three ways to turn them into a model's features."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zeolit.arrays import Floats, Ints, Mask
from zeolit.scr.materials import elements, ingredients, is_zeolite
from zeolit.scr.record import EXPOSURES, METHODS, STEPS, TIMED_STEPS, Record

NUMBERS = (
    *("reaction_k", "ghsv_per_h", "whsv_ml_per_g_h"),
    *(f"{stem}_{unit}" for stem in TIMED_STEPS.values() for unit in "kh"),
)
FLAGS = (*METHODS, *(f"step {x}" for x in STEPS), *(f"with {x}" for x in EXPOSURES))
ENCODINGS = "elements", "one-hot", "ascii"
NONE = -1
_ASCII_MATERIALS, _ASCII_LENGTH = 12, 30
_MOST_MATERIALS, _MOST_WORDS = 20, 1000


@dataclass(frozen=True, eq=False)
class Routes:
    """A row for each preparation and test."""

    numbers: Floats
    """The `NUMBERS`; NaN is unknown."""
    flags: Mask
    materials: Ints
    """Places in `vocabulary`, padded with `NONE`."""
    vocabulary: list[str]

    @classmethod
    def of(cls, records: Sequence[Record]) -> "Routes":
        """Of reported ones."""
        listed = [ingredients(record)[:_MOST_MATERIALS] for record in records]
        places = {name: n for n, name in enumerate(sorted(set().union(*listed)))}
        materials = np.full((len(records), max([1, *map(len, listed)])), NONE)
        flags = []
        for row, names, x in zip(materials, listed, records, strict=True):
            row[: len(names)] = [places[name] for name in names]
            on = {x.method, *x.other_methods, *(f"step {step}" for step in x.steps)}
            on |= {f"with {exposure}" for exposure in x.exposures}
            flags.append([flag in on for flag in FLAGS])
        numbers = np.array([[getattr(x, name) for name in NUMBERS] for x in records], float)
        return cls(numbers, np.array(flags), materials, list(places))

    def __len__(self) -> int:
        return len(self.numbers)

    def part(self, rows: Any) -> "Routes":
        """Some of them."""
        return Routes(self.numbers[rows], self.flags[rows], self.materials[rows], self.vocabulary)

    def has(self, properties: Sequence[Sequence[bool]], width: int) -> Mask:
        """From the properties of each word of the vocabulary to those of any of a route's."""
        table = np.zeros((len(self.vocabulary) + 1, width), bool)  # The last row is NONE's.
        table[:-1] = np.reshape(properties, (len(self.vocabulary), width))
        found = np.zeros((len(self), width), bool)
        for column in self.materials.T:
            found |= table[column]
        return found

    def has_elements(self, symbols: Sequence[str]) -> Mask:
        """A column for each symbol."""
        return self.has([[x in own for x in symbols] for own in self._elements], len(symbols))

    def used(self) -> list[str]:
        """The materials that occur, commonest first."""
        counts = np.bincount(self.materials[self.materials != NONE])
        return [self.vocabulary[n] for n in np.argsort(-counts, kind="stable") if counts[n]]

    @cached_property
    def _elements(self) -> list[frozenset[str]]:
        return list(map(elements, self.vocabulary))


@dataclass(frozen=True, eq=False)
class Encoder:
    """All that is fitted before the model, from the training routes alone."""

    encoding: str
    words: list[str]
    """The elements or the materials that have a column."""
    fences: list[list[float]]
    """For the paper's encodings: each number's box-plot limits, and its mean within them."""

    @classmethod
    def fit(cls, routes: Routes, encoding: str) -> "Encoder":
        """The default leaves unknown numbers and outliers to the trees."""
        if encoding == "elements":
            return cls(encoding, sorted(set().union(*map(elements, routes.used()))), [])
        fences = []
        for column in routes.numbers.T:
            known = column[np.isfinite(column)] if np.isfinite(column).any() else np.zeros(1)
            first, third = np.quantile(known, (0.25, 0.75))
            low, high = first - 1.5 * (third - first), third + 1.5 * (third - first)
            fences.append([low, high, known[(low <= known) & (known <= high)].mean()])
        return cls(encoding, routes.used()[: _MOST_WORDS * (encoding == "one-hot")], fences)

    @property
    def names(self) -> list[str]:
        """Of the features."""
        own = [*self.words, "zeolite"] if self.encoding == "elements" else self.words
        if self.encoding == "ascii":
            places = np.ndindex(_ASCII_MATERIALS, _ASCII_LENGTH)
            own = [f"material {n + 1}, letter {letter + 1}" for n, letter in places]
        return [*NUMBERS, *FLAGS, *own]

    def features(self, routes: Routes) -> NDArray[np.float32]:
        """A row for each route."""
        numbers = routes.numbers
        if self.fences:
            low, high, mean = np.transpose(self.fences)
            numbers = np.where((low <= numbers) & (numbers <= high), numbers, mean)
        return np.hstack((numbers, routes.flags, *self._materials(routes)), dtype=np.float32)

    def _materials(self, routes: Routes) -> list[NDArray[Any]]:
        names = routes.vocabulary
        if self.encoding == "elements":
            return [
                routes.has_elements(self.words),
                routes.has([[is_zeolite(x)] for x in names], 1),
            ]
        if self.encoding == "one-hot":
            return [routes.has(np.equal.outer(names, self.words).tolist(), len(self.words))]
        codes = np.array(
            [x.upper().encode("ascii", "replace") for x in (*names, "")], f"S{_ASCII_LENGTH}"
        )
        slots = np.pad(routes.materials, ((0, 0), (0, _ASCII_MATERIALS)), constant_values=NONE)
        return [codes[slots[:, :_ASCII_MATERIALS]].view(np.uint8).reshape(len(routes), -1)]
