import ase
import ase.build
import numpy as np
import pytest
from ase.spacegroup import crystal
from samples import HYPOTHETICAL, atoms_of, same_amd

import zeolit


def with_guests(atoms, symbols, positions):
    return atoms + ase.Atoms(symbols, positions=positions)


def bond_vectors(framework, t_atom):
    return (framework.bond_offsets @ framework.cell)[framework.bonds[:, 0] == t_atom]


def test_sodalite_has_twelve_tetrahedra():
    framework = zeolit.read(atoms_of())
    assert (framework.is_t.sum(), len(framework.bonds), framework.interrupted) == (12, 48, False)
    assert np.linalg.norm(bond_vectors(framework, 0), axis=1) == pytest.approx([1.61] * 4, abs=1e-3)
    assert framework.density == pytest.approx(12_000 / 8.9764**3)


SULFATE = 0.85 * np.array([[0, 0, 0], [1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]])


@pytest.mark.parametrize(
    ("symbols", "positions"),
    [
        ("NaCl", [[1.6, 1.6, 1.6], [0, 0, 0]]),
        ("OH2", [[0, 0, 0], [0.96, 0, 0], [-0.24, 0.93, 0]]),
        ("NC4", SULFATE),
        ("PO4", SULFATE),
        ("AlO4", 1.2 * SULFATE),
        ("Li", [[2.24, 2.24, 2.24]]),
        ("Zn", [[2.24, 2.24, 2.24]]),
    ],
)
def test_guests_are_left_out_unless_all_atoms_are_asked_for(symbols, positions):
    loaded = with_guests(atoms_of(), symbols, positions)
    assert same_amd(loaded)
    assert len(zeolit.read(loaded, all_atoms=True)) == len(loaded)


@pytest.mark.parametrize("element", ["Al", "P", "Ge", "Ga", "B", "Be", "Zn", "Co", "Li", "Ti"])
def test_a_heteroatom_on_a_t_site_belongs_to_the_framework(element):
    atoms = atoms_of()
    atoms[0].symbol = element
    assert same_amd(atoms)


def test_a_fifth_ligand_is_not_framework():
    atoms = atoms_of()
    bond = bond_vectors(zeolit.read(atoms), 0)[0]
    atoms[0].symbol = "Al"
    assert same_amd(with_guests(atoms, "O", [atoms.positions[0] - 1.2 * bond]))


def silanol_nest():
    atoms = atoms_of(HYPOTHETICAL)
    bonds = bond_vectors(zeolit.read(atoms), 0)
    return with_guests(atoms, "H4", atoms.positions[0] + 0.4 * bonds)[1:]


def test_an_interrupted_framework_keeps_its_terminal_oxygen():
    framework = zeolit.read(silanol_nest())
    assert (framework.is_t.sum(), len(framework), framework.interrupted) == (29, 89, True)


@pytest.mark.parametrize(("lost", "cause"), [(0, "no T atom"), (89, "3 of its 4 anions")])
def test_a_lost_atom_is_not_an_interruption(lost, cause):
    atoms = atoms_of(HYPOTHETICAL)
    del atoms[lost]
    with pytest.raises(zeolit.ZeolitError, match=cause):
        zeolit.read(atoms)


@pytest.mark.parametrize("all_atoms", [False, True])
@pytest.mark.parametrize(("symbol", "gap"), [("Si", 0.3), ("O", 0.0), ("Na", 0.4)])
def test_overlapping_atoms_are_refused(symbol, gap, all_atoms):
    atoms = atoms_of()
    with pytest.raises(zeolit.ZeolitError, match=r"overlap: atom 1 \(Si\) and atom 37"):
        zeolit.read(
            with_guests(atoms, symbol, [atoms.positions[0] + [gap, 0, 0]]), all_atoms=all_atoms
        )


STISHOVITE = crystal(
    "SiO", [(0, 0, 0), (0.306, 0.306, 0)], spacegroup=136, cellpar=[4.18, 4.18, 2.67]
)
ZINCITE = ase.build.bulk("ZnO", "wurtzite", a=3.25, c=5.2)


@pytest.mark.parametrize(
    "atoms", [ase.build.bulk("NaCl", "rocksalt", a=5.6), ase.build.bulk("Si"), STISHOVITE, ZINCITE]
)
def test_other_crystals_have_no_tetrahedral_framework(atoms):
    with pytest.raises(zeolit.ZeolitError, match="no tetrahedral framework"):
        zeolit.read(atoms)
    assert len(zeolit.read(atoms, all_atoms=True)) == len(atoms)


def test_a_layer_is_not_a_framework():
    square = [[0, 0, 5], [2.3, 2.3, 5], [1.15, 1.15, 6], [-1.15, -1.15, 6]]
    layer = ase.Atoms("Si2O4", [*square, [1.15, -1.15, 4], [-1.15, 1.15, 4]], cell=[4.6, 4.6, 10])
    with pytest.raises(zeolit.ZeolitError, match="only layers"):
        zeolit.read(layer)


@pytest.mark.parametrize("number", [41, 73, 74])
def test_niobium_tantalum_and_tungsten_can_be_t_atoms(number):
    atoms = atoms_of()
    atoms.numbers[0] = number
    assert len(zeolit.read(atoms)) == 36
