import numpy as np
import pandas as pd
import pytest
from samples import HYPOTHETICAL, SODALITE, atoms_of, write
from scipy.spatial.distance import cdist

import zeolit
from zeolit.descriptors.known import known_frameworks


def rotated(atoms):
    atoms.rotate(37, (1, 2, 3), rotate_cell=True)
    return atoms


def translated(atoms):
    atoms.translate((31.4, -1.5, 9.2))
    return atoms


CHANGES = {
    "P1": lambda atoms: atoms,
    "rotation": rotated,
    "translation": translated,
    "order": lambda atoms: atoms[np.random.default_rng(0).permutation(len(atoms))],
    "supercell": lambda atoms: atoms.repeat((2, 1, 3)),
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("descriptor", [zeolit.amd, zeolit.pdd])
def test_descriptors_are_invariant(descriptor, change):
    changed = CHANGES[change](atoms_of(HYPOTHETICAL))
    np.testing.assert_allclose(descriptor(changed), descriptor(HYPOTHETICAL), atol=1e-9)


def test_symmetry_is_not_trusted_in_a_cell_that_slightly_breaks_it():
    strained = write("a.cif", SODALITE.read_text().replace("_c 8.9764", "_c 9.0"))
    np.testing.assert_allclose(zeolit.amd(strained), zeolit.amd(atoms_of(strained)), atol=1e-9)


def test_sodalite_has_two_environments_whose_mean_is_the_amd():
    rows = zeolit.pdd(SODALITE, k=20)
    assert rows[:, 0] == pytest.approx([1 / 3, 2 / 3])
    assert rows[0, 1:5] == pytest.approx([1.61] * 4, abs=1e-3)
    assert rows[:, 0] @ rows[:, 1:] == pytest.approx(zeolit.amd(SODALITE, k=20))


def test_chebyshev_is_scipys():
    first, second = np.random.default_rng(0).random((2, 37, 100))
    assert np.array_equal(
        zeolit.chebyshev(first[:5], second), cdist(first[:5], second, "chebyshev")
    )


def test_earth_movers_distance_by_hand():
    # A quarter stays, a quarter moves by 2, and a half by 1.
    first, second = np.array([[0.5, 1.0], [0.5, 4.0]]), np.array([[0.25, 1.0], [0.75, 3.0]])
    assert zeolit.earth_movers(first, second) == pytest.approx(1.0)


def test_moving_atoms_a_little_moves_the_pdd_at_most_twice_as_far():
    atoms = atoms_of()
    steps = np.random.default_rng(0).normal(size=(36, 3))
    atoms.positions += 0.05 * steps / np.linalg.norm(steps, axis=1)[:, None]
    by_amd, by_pdd = (zeolit.compare(atoms, SODALITE, by=x)["sodalite"][0] for x in ("amd", "pdd"))
    assert 0 < by_amd <= by_pdd <= 0.1


def test_compare_keeps_structures_with_the_same_name_apart():
    table = zeolit.compare([SODALITE, write("x/sodalite.cif", HYPOTHETICAL.read_text()), "SOD"])
    assert list(table.columns) == ["name", "sodalite", "sodalite#2", "SOD"]
    assert table["SOD"][0] < 0.03 < table["SOD"][1]


@pytest.mark.parametrize(
    ("folder", "matrix", "geometry", "within"),
    [("iza", "iza_dm", "idealized", 2e-3), ("relaxed", "iza_nnpscan_dm", "relaxed", 1e-8)],
)
def test_the_published_distances_are_reproduced(source, folder, matrix, geometry, within):
    published = pd.read_csv(source(f"published/{matrix}.csv"), index_col=0)
    found = zeolit.compare(source(f"structures/{folder}")).set_index("name")
    assert list(found.index) == list(published.index)
    assert np.abs(found - published).to_numpy().max() < within
    built_in = known_frameworks(geometry).amd
    np.testing.assert_allclose(zeolit.chebyshev(built_in, built_in), found, atol=1e-9)
