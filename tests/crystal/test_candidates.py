from collections import Counter
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from samples import HYPOTHETICAL, SODALITE, atoms_of, same_amd, write

import zeolit
from zeolit.crystal.abc6 import stacked
from zeolit.descriptors.known import known_frameworks
from zeolit.descriptors.topology import Topology

KNOWN = {"AB": "CAN", "ABC": "SOD", "AAB": "OFF", "AABB": "GME", "AABBCC": "CHA", "AABCCB": "EAB"}


def bond_lengths(framework):
    return np.linalg.norm(framework.bond_offsets @ framework.cell, axis=1)


def test_known_sequences_give_their_frameworks(run, rows):
    write("built.cif", run("build", "abc6", *KNOWN, "ababc").stdout)
    assert [row["framework"] for row in rows("identify", "built.cif")] == [*KNOWN.values(), None]
    assert all(np.abs(bond_lengths(x) - 1.61).max() < 0.01 for x in zeolit.read_all("built.cif"))
    assert zeolit.compare("built.cif", "CHA")["CHA"][4] < 0.01


def test_the_enumeration_has_each_topology_once():
    def key(sequence):
        return Topology.of(stacked(sequence)).key

    words = ("".join(x) for n in range(2, 8) for x in product("ABC", repeat=n))
    valid = [x for x in words if x[0] == "A" and not any(3 * letter in 3 * x for letter in "ABC")]
    assert sorted(map(key, zeolit.abc6_sequences(7))) == sorted(set(map(key, valid)))
    assert Counter(map(len, zeolit.abc6_sequences(10)))[10] == 230


@pytest.mark.parametrize(
    ("sequence", "cause"),
    [("AAAB", "three times"), ("ABAA", "three times"), ("A", "three times"), ("ABD", "letters")],
)
def test_impossible_sequences_are_refused(sequence, cause, run):
    result = run("build", "abc6", "AB", sequence, status=2)
    assert cause in " ".join(result.stderr.split())
    assert result.stdout == ""


def test_a_strained_phosphate_is_idealised_back_to_silica():
    (ideal,) = zeolit.build_abc6("AABBCC")
    atoms = atoms_of(ideal)
    atoms.numbers[atoms.numbers == 14] = 15
    atoms.set_cell(atoms.cell @ np.diag([1.04, 0.97, 1.02]), scale_atoms=True)
    atoms.rattle(0.03, seed=1)
    (again,) = zeolit.idealize(atoms)
    assert set(again.numbers) == {8, 14}
    assert not same_amd(atoms, ideal, 0.05)
    assert same_amd(again, ideal, 0.01)


def test_idealising_keeps_the_symmetry():
    (refined,) = zeolit.idealize(SODALITE)
    assert refined.cell == pytest.approx(refined.cell[0, 0] * np.eye(3), abs=1e-6)
    assert len(zeolit.pdd(refined)) == 2


def test_every_known_code_has_coordinates_of_its_own_net():
    known = known_frameworks()
    assert [Topology.of(x).key for x in zeolit.read_all(known.codes, jobs=1)] == known.keys


def test_written_cifs_keep_their_names_apart_and_their_geometry():
    left_handed = atoms_of(HYPOTHETICAL)
    left_handed.set_cell(left_handed.cell[[1, 0, 2]])
    crystals = [replace(zeolit.read(left_handed), name=x) for x in ("a", "A", "../a b", "a_2")]
    assert zeolit.write_cifs(crystals, "out") == 4
    assert len({path.name.lower() for path in Path("out").iterdir()}) == 4
    assert all(same_amd(path, HYPOTHETICAL) for path in Path("out").iterdir())


def test_idealize_does_not_overwrite_its_input(run):
    write("my.cif", SODALITE.read_text())
    assert "one of the inputs" in run("idealize", "my.cif", "-o", "my.cif", status=1).stderr
    assert Path("my.cif").read_text() == SODALITE.read_text()
