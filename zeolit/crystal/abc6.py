"""ABC-6 frameworks: layers of 6-rings, each over one of the three columns of a hexagonal cell."""

import re
from collections.abc import Iterator
from itertools import accumulate, product

import numpy as np

from zeolit.crystal.lattice import cell_from_parameters
from zeolit.crystal.structure import Framework
from zeolit.errors import UsageError

MAX_LAYERS = 500
MAX_ENUMERATED_LAYERS = 16

_EDGE_ANGSTROM, _LAYER_ANGSTROM, _BEND_ANGSTROM = 12.9, 2.5, 0.5
_RING = np.array([(1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1)]) / 4
_COLUMNS = {"A": (0, 0), "B": (2 / 3, 1 / 3), "C": (1 / 3, 2 / 3)}
_MIRROR = str.maketrans("12", "21")


def stacked(sequence: str) -> Framework:
    """The unrefined framework of one period of a sequence, such as AABBCC."""
    letters = checked_sequence(sequence)
    cell = cell_from_parameters(
        _EDGE_ANGSTROM, _EDGE_ANGSTROM, _LAYER_ANGSTROM * len(letters), 90, 90, 120
    )
    flat = np.vstack([_COLUMNS[letter] + _RING for letter in letters])
    t = np.column_stack((flat, np.arange(len(flat)) // 6 / len(letters)))

    # A T atom is bridged to the next in its ring, and to the nearest in the layer above.
    atoms = np.arange(len(t))
    following = atoms // 6 * 6 + (atoms + 1) % 6
    above = (atoms[:, None] // 6 * 6 + 6 + np.arange(6)) % len(t)
    gaps = (t[above] - t[:, None] + 0.5) % 1 - 0.5
    gaps[:, :, 2] = 1 / len(letters)
    nearest = np.linalg.norm(gaps @ cell, axis=2).argmin(axis=1)
    first, second = np.tile(atoms, 2), np.concatenate((following, above[atoms, nearest]))
    edges = np.vstack((t[following] - t, gaps[atoms, nearest])) @ cell

    # Each O starts beside the middle of its edge, on the side away from the other edges.
    units, pull = edges / np.linalg.norm(edges, axis=1, keepdims=True), np.zeros((len(t), 3))
    np.add.at(pull, first, units)
    np.add.at(pull, second, -units)
    away = -pull[first] - pull[second]
    away -= units * (away * units).sum(axis=1, keepdims=True)
    bends = _BEND_ANGSTROM * away / np.linalg.norm(away, axis=1, keepdims=True).clip(1e-6)
    arms = np.vstack((bends + edges / 2, bends - edges / 2)) @ np.linalg.inv(cell)

    oxygen, is_t = len(t) + np.arange(len(edges)), np.arange(3 * len(t)) < len(t)
    return Framework(
        cell,
        np.vstack((t, t[first] + arms[: len(edges)])),
        np.where(is_t, 14, 8),
        np.ones(len(is_t)),
        np.arange(len(is_t)),
        is_t,
        np.column_stack((np.concatenate((first, second)), np.tile(oxygen, 2))),
        arms,
        name=letters,
    )


def abc6_sequences(max_layers: int) -> list[str]:
    """One sequence for each ABC-6 framework with up to this many layers, shortest first.

    Sequences that differ only by their start, direction or lettering are the same framework.
    """
    if not 2 <= max_layers <= MAX_ENUMERATED_LAYERS:
        raise UsageError(f"sequences are listed for 2 to {MAX_ENUMERATED_LAYERS} layers")
    found = []
    for steps in _step_cycles("", 1, max_layers):
        period = steps * (3 if sum(map(int, steps)) % 3 else 1)
        if len(period) <= max_layers and _is_first_of_its_kind(steps):
            found.append(
                "".join("ABC"[n % 3] for n in accumulate(map(int, period[:-1]), initial=0))
            )
    return sorted(found, key=lambda letters: (len(letters), letters))


def checked_sequence(sequence: str) -> str:
    """The letters in capitals, without spaces or dots."""
    letters = re.sub(r"[\s,.…()-]", "", sequence.upper())
    if not re.fullmatch("[ABC]+", letters):
        raise UsageError(f"{sequence!r} is not a sequence of the letters A, B and C")
    if len(letters) > MAX_LAYERS:
        raise UsageError(f"a sequence may have up to {MAX_LAYERS} layers")
    if re.search(r"(.)\1\1", letters * 3):
        raise UsageError(
            f"{letters} repeats as {letters}{letters}…, with a letter three times in a row. "
            "No tetrahedra join three such layers"
        )
    return letters


def _step_cycles(start: str, period: int, longest: int) -> Iterator[str]:
    """The Lyndon words that begin with `start`, over the steps 0, 1 and 2 from one layer's column
    to the next, with no two zeros in a row. Each is the first of its rotations."""
    if len(start) == period and start != "0":
        yield start
    least = start[-period] if start else "0"
    for step in "012"[int(least) :] if len(start) < longest else "":
        if not (start + step).endswith("00"):
            yield from _step_cycles(
                start + step, period if step == least else len(start) + 1, longest
            )


def _is_first_of_its_kind(steps: str) -> bool:
    mirrored = steps.translate(_MIRROR)
    others = product((mirrored, mirrored[::-1], steps[::-1]), range(len(steps)))
    return all(steps <= other[start:] + other[:start] for other, start in others)
