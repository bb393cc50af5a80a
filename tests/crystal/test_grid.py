from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from zeolit.crystal.grid import close_pairs
from zeolit.crystal.lattice import reduce_cell
from zeolit.errors import StructureError

seeds = st.integers(0, 2**32 - 1)


@given(seeds)
def test_reduction_keeps_the_lattice_and_undoes_any_shear(seed):
    rng = np.random.default_rng(seed)
    box = np.diag(rng.uniform(2, 30, 3)) @ np.linalg.qr(rng.normal(size=(3, 3)))[0]
    shear = (np.eye(3) + np.triu(rng.integers(-40, 40, (3, 3)), 1))[rng.permutation(3)]
    basis, given_cell = reduce_cell(shear @ box)
    steps = given_cell @ np.linalg.inv(basis)
    assert np.allclose(steps, steps.round(), atol=1e-6)
    assert abs(np.linalg.det(steps.round())) == pytest.approx(1)
    assert np.allclose(given_cell @ given_cell.T, shear @ box @ box.T @ shear.T)
    assert np.allclose(np.sort(basis.diagonal()), np.sort(np.linalg.norm(box, axis=1)))


@given(seeds, st.integers(1, 8))
def test_close_pairs_are_those_of_brute_force(seed, count):
    rng = np.random.default_rng(seed)
    cell = np.diag(rng.uniform(2, 7, 3)) + rng.uniform(-0.4, 0.4, (3, 3))
    fractional = rng.random((count, 3))
    shifts = np.array(list(product(range(-4, 5), repeat=3)))
    gaps = fractional[:, None, None] - fractional[None, :, None] + shifts
    lengths = np.linalg.norm(gaps @ cell, axis=-1).ravel()
    expected = np.sort(lengths[(lengths > 0) & (lengths < 3)])[::2]

    unwrapped = fractional + rng.integers(-5, 5, (count, 3))
    pairs = close_pairs(cell, unwrapped, 3.0)
    assert np.sort(pairs.distance) == pytest.approx(expected)
    assert np.linalg.norm(pairs.offset @ cell, axis=1) == pytest.approx(pairs.distance)
    translation = unwrapped[pairs.first] + pairs.offset - unwrapped[pairs.second]
    assert np.allclose(translation, translation.round())


def test_a_heap_of_atoms_is_refused_before_all_its_pairs_are_listed():
    with pytest.raises(StructureError, match="overlap"):
        close_pairs(30 * np.eye(3), np.zeros((50_000, 3)), 2.0)
