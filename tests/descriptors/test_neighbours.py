from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import zeolit

seeds = st.integers(0, 2**32 - 1)
counts = st.integers(1, 6)
ks = st.sampled_from([1, 2, 12, 100, 150])


def brute_force(cell, fractional, k):
    """Take ever more cells, until they hold the whole sphere of every k-th neighbour."""
    spacing = 1 / np.linalg.norm(np.linalg.inv(cell), axis=0)
    radius = spacing.min()
    while True:
        reach = np.ceil(radius / spacing).astype(int)
        shifts = np.array(list(product(*(range(-n, n + 1) for n in reach))))
        cloud = (fractional[:, None] + shifts).reshape(-1, 3) @ cell
        rows = np.sort(np.linalg.norm((fractional @ cell)[:, None] - cloud, axis=-1))[:, 1 : k + 1]
        if rows.shape[1] == k and rows.max() <= radius:
            return rows
        radius *= 1.5


def random_crystal(seed, count, edges=(4, 4, 4)):
    rng = np.random.default_rng(seed)
    cell = np.array(edges)[:, None] * (np.eye(3) + rng.uniform(-0.3, 0.3, (3, 3)))
    return rng, cell @ np.linalg.qr(rng.normal(size=(3, 3)))[0], rng.random((count, 3))


def assert_same(found, expected, within=1e-9):
    np.testing.assert_allclose(found, expected, rtol=0, atol=within)


@given(seeds, counts, ks, st.sampled_from([(4, 4, 4), (2, 2, 90), (1, 25, 25), (900, 700, 800)]))
def test_blocks_needles_and_plates_match_brute_force(seed, count, k, edges):
    _, cell, fractional = random_crystal(seed, count, edges)
    assert_same(zeolit.neighbour_distances(cell, fractional, k), brute_force(cell, fractional, k))


@given(seeds, ks)
def test_a_one_atom_cell_matches_brute_force(seed, k):
    _, cell, fractional = random_crystal(seed, 1)
    assert_same(zeolit.neighbour_distances(cell, fractional, k), brute_force(cell, fractional, k))


@given(seeds, counts, ks)
def test_a_strongly_sheared_cell_is_the_same_crystal(seed, count, k):
    rng, cell, fractional = random_crystal(seed, count)
    upper, lower = rng.integers(-9, 10, (2, 3, 3))
    shear = (np.eye(3) + np.triu(upper, 1)) @ (np.eye(3) + np.tril(lower, -1))
    found = zeolit.neighbour_distances(shear @ cell, fractional @ np.linalg.inv(shear).round(), k)
    assert_same(found, brute_force(cell, fractional, k), 1e-7)


@given(seeds, counts, ks, st.tuples(*[st.integers(1, 4)] * 3))
def test_a_supercell_is_the_same_crystal(seed, count, k, repeats):
    _, cell, fractional = random_crystal(seed, count)
    copies = np.array(list(product(*map(range, repeats))))
    larger = (copies[:, None] + fractional).reshape(-1, 3) / repeats
    found = zeolit.neighbour_distances(cell * np.array(repeats)[:, None], larger, k)
    assert_same(found, np.tile(brute_force(cell, fractional, k), (len(copies), 1)))


@given(seeds, counts, ks)
def test_coordinates_need_not_be_wrapped(seed, count, k):
    rng, cell, fractional = random_crystal(seed, count)
    found = zeolit.neighbour_distances(cell, fractional + rng.integers(-99, 99, (count, 3)), k)
    assert_same(found, brute_force(cell, fractional, k))


@given(seeds, ks)
def test_a_cluster_and_a_lone_atom_in_a_vacuum(seed, k):
    _, cell, fractional = random_crystal(seed, 140, (60, 60, 60))
    fractional[1:] *= 0.05
    assert_same(zeolit.neighbour_distances(cell, fractional, k), brute_force(cell, fractional, k))


def test_shells_of_equal_distances_are_cut_at_any_k():
    cell, fractional = np.eye(3), np.array([[0, 0, 0], [0.5, 0.5, 0], [0.5, 0, 0.5], [0, 0.5, 0.5]])
    expected = brute_force(cell, fractional, 260)
    for k in range(1, 261):
        assert_same(zeolit.neighbour_distances(cell, fractional, k), expected[:, :k])


def test_threads_give_the_same_bits_as_one_core():
    _, cell, fractional = random_crystal(0, 9000, (50, 50, 50))
    alone = zeolit.neighbour_distances(cell, fractional, jobs=1)
    assert np.array_equal(zeolit.neighbour_distances(cell, fractional, jobs=3), alone)
    assert np.array_equal(zeolit.neighbour_distances(cell, fractional, atoms=[8999]), alone[-1:])


@pytest.mark.parametrize(
    ("cell", "fractional", "k"),
    [
        (np.ones((3, 3)), [[0, 0, 0]], 1),
        (np.eye(3), [[np.nan, 0, 0]], 1),
        (np.eye(3) * np.nan, [[0, 0, 0]], 1),
        (np.eye(3), np.empty((0, 3)), 1),
        (np.eye(3), [[0, 0, 0]], 0),
    ],
)
def test_bad_arrays_never_reach_the_kernels(cell, fractional, k):
    with pytest.raises(zeolit.ZeolitError):
        zeolit.neighbour_distances(cell, fractional, k)
