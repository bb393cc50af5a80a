"""Distances between descriptors, in Å."""

import numpy as np

from zeolit.arrays import Floats
from zeolit.errors import UsageError
from zeolit.jit import kernel

# The transport problem has a variable for each pair of rows.
MAX_ROW_PAIRS = 25_000_000


def chebyshev(first: Floats, second: Floats) -> Floats:
    """The largest difference between each row of `first` and each row of `second`."""
    first, second = np.atleast_2d(first), np.atleast_2d(second)
    if first.shape[1] != second.shape[1]:
        raise UsageError(f"can't compare {first.shape[1]} distances with {second.shape[1]}")
    return _chebyshev(
        np.ascontiguousarray(first, np.float64), np.ascontiguousarray(second.T, np.float64)
    )


def earth_movers(first: Floats, second: Floats) -> float:
    """The earth mover's distance between two PDDs, with Chebyshev distance between their rows."""
    import ot

    if len(first) * len(second) > MAX_ROW_PAIRS:
        raise UsageError(
            f"PDDs of {len(first):,} and {len(second):,} rows are past the limit of "
            f"{MAX_ROW_PAIRS:,} pairs of rows; compare these structures by AMD"
        )
    costs = chebyshev(first[:, 1:], second[:, 1:])
    weights = first[:, 0].copy(), second[:, 0].copy()
    return float(ot.emd2(*weights, costs, numItermax=10**9, center_dual=False))


@kernel
def _chebyshev(rows: Floats, columns: Floats) -> Floats:
    """The inner loop runs along the second set, where it needs no reduction and vectorises."""
    distances = np.zeros((len(rows), columns.shape[1]))
    for index in range(len(rows)):
        largest = distances[index]
        for axis in range(len(columns)):
            value, others = rows[index, axis], columns[axis]
            for other in range(len(others)):
                largest[other] = max(largest[other], abs(value - others[other]))
    return distances
