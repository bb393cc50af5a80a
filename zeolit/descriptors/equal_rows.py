"""Finding the atoms whose distances to their neighbours agree."""

import numpy as np

from zeolit.arrays import Floats, Ints
from zeolit.jit import kernel


def leaders(rows: Floats, tolerance: float) -> Ints:
    """For each row, the number of one that stands for all that equal it."""
    means = rows.mean(axis=1)
    return _leaders(rows, means, np.argsort(means), tolerance)


@kernel
def _leaders(rows: Floats, means: Floats, order: Ints, tolerance: float) -> Ints:
    """Only rows with nearly the same mean need comparing."""
    leader, heads, count = np.empty(len(rows), np.int64), np.empty(len(rows), np.int64), 0
    for row in order:
        leader[row] = row
        for place in range(count - 1, -1, -1):
            head = heads[place]
            if means[row] - means[head] > tolerance:
                break
            if _agree(rows[row], rows[head], tolerance):
                leader[row] = head
                break
        if leader[row] == row:
            heads[count] = row
            count += 1
    return leader


@kernel
def _agree(first: Floats, second: Floats, tolerance: float) -> bool:
    column = 0
    while column < len(first) and abs(first[column] - second[column]) <= tolerance:
        column += 1
    return column == len(first)
