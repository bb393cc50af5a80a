from pathlib import Path

import numpy as np
import pytest
from pymatgen.analysis.diffraction.xrd import XRDCalculator
from pymatgen.core import Structure
from samples import HYPOTHETICAL, SODALITE, atoms_of, write

import zeolit
from zeolit import xrd
from zeolit.crystal.grid import close_pairs
from zeolit.xrd.sources import dense_specimens

SALT = """data_salt
_cell_length_a 5.64
_cell_length_b 5.64
_cell_length_c 5.64
_cell_angle_alpha 90
_cell_angle_beta 90
_cell_angle_gamma 90
_symmetry_space_group_name_H-M 'F m -3 m'
loop_
_atom_site_label
_atom_site_fract_x
_atom_site_fract_y
_atom_site_fract_z
_atom_site_occupancy
_atom_site_U_iso_or_equiv
Na1 0 0 0 {0} {2}
K1 0 0 0 {1} {2}
Cl1 0.5 0.5 0.5 1 {2}
"""


@pytest.mark.parametrize("source", [SODALITE, HYPOTHETICAL, "HEU"])
def test_peaks_agree_with_pymatgen(source):
    crystal = zeolit.read(source)
    structure = Structure(crystal.cell, crystal.numbers, crystal.fractional)
    peer = XRDCalculator(1.540598).get_pattern(structure, two_theta_range=(3, 50))
    angles, heights = xrd.simulate(crystal)[["two_theta", "intensity"]].to_numpy().T
    nearest = np.abs(peer.x[:, None] - angles).argmin(axis=1)
    assert np.abs(peer.x - angles[nearest])[peer.y > 0.01].max() < 0.005
    assert np.corrcoef(np.bincount(nearest, peer.y, len(angles)), heights)[0, 1] > 0.999


def test_a_supercell_has_the_same_pattern():
    one, many = (xrd.simulate(x, "pattern") for x in (atoms_of(), atoms_of().repeat((2, 1, 1))))
    assert many["intensity"].to_numpy() == pytest.approx(one["intensity"].to_numpy(), abs=0.01)


def test_occupancy_and_displacement_change_the_intensities():
    def peaks(*values):
        table = xrd.simulate(write("salt.cif", SALT.format(*values)))
        return table.set_index(["h", "k", "l"])["intensity"]

    plain, mixed, warm = peaks(1, 0, 0), peaks(0.5, 0.5, 0), peaks(1, 0, 0.05)
    assert mixed[1, 1, 1] < 0.2 * plain[1, 1, 1]  # The cations now scatter nearly as Cl does.
    damping = np.exp(-4 * np.pi**2 * 0.05 * (8 - 4) / 5.64**2)
    assert warm[2, 2, 0] / plain[2, 2, 0] == pytest.approx(damping, rel=0.01)


def test_a_tube_gives_a_doublet_of_two_to_one():
    salt = write("salt.cif", SALT.format(1, 0, 0))
    curve = xrd.simulate(salt, "pattern", two_theta=(45, 46), fwhm=0.02).set_index("two_theta")
    first, second = (curve["intensity"].loc[low : low + 0.1] for low in (45.4, 45.52))
    assert second.idxmax() - first.idxmax() == pytest.approx(0.119, abs=0.006)
    assert second.max() / first.max() == pytest.approx(0.5, abs=0.05)


def test_the_command_writes_peaks_a_plot_and_a_pattern_that_reads_back(run, rows):
    assert [rows("xrd", "simulate", "SOD")[0][x] for x in ("h", "k", "l")] == [1, 1, 0]
    run("xrd", "simulate", "SOD", "CHA", "-o", "both.png")
    assert Path("both.png").read_bytes().startswith(b"\x89PNG")
    run("xrd", "simulate", "CHA", "--wavelength", "Co", "-o", "cha.xy")
    best = rows("xrd", "identify", "cha.xy")[0]
    assert (best["framework"], best["match"], best["wavelength"]) == ("CHA", True, 1.788996)


@pytest.mark.parametrize("dense", list(dense_specimens()), ids=lambda x: x.phase.name)
def test_dense_phases_have_sensible_bonds(dense):
    """Positions that are partly filled may be close, as they are not filled together."""
    pairs, share = close_pairs(dense.host.cell, dense.host.fractional, 3.3), dense.host.occupancy
    assert 1.2 < pairs.distance[share[pairs.first] + share[pairs.second] > 1.01].min() < 3.2
