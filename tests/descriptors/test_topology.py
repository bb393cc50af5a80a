import ase.build
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import HYPOTHETICAL, SODALITE, atoms_of

import zeolit
from zeolit.descriptors import topology
from zeolit.descriptors.features import feature_list
from zeolit.descriptors.known import Description, known_frameworks
from zeolit.descriptors.topology import Topology
from zeolit.descriptors.units import unit_names


def summary(structure):
    return zeolit.describe(structure, "topology", jobs=1)["topology"][0]


def silica(net):
    """Si on a net's vertices, and O in the middle of its edges."""
    i, j, arms = ase.neighborlist.neighbor_list("ijD", net, 3.3)
    once = (i < j) | ((i == j) & (arms @ [1, np.e, np.pi] > 0))
    oxygen = ase.Atoms(f"O{once.sum()}", net.positions[i[once]] + arms[once] / 2)
    return net + oxygen


def stacking(sequence):
    """Diamond-like layers in the given order: ABC is cristobalite, and AB is tridymite."""
    places = [np.array([1, 2]) * "ABC".index(letter) / 3 for letter in sequence]
    heights = [(n + part) / len(sequence) for n in range(len(sequence)) for part in (0, 0.75)]
    scaled = [[*places[n // 2], z] for n, z in enumerate(heights)]
    cell = [3.1 * (8 / 3) ** 0.5] * 2 + [3.1 * 4 / 3 * len(sequence), 90, 90, 120]
    return silica(ase.Atoms(f"Si{len(scaled)}", scaled_positions=scaled, cell=cell, pbc=True))


def test_sodalite():
    found = summary(SODALITE)
    (site,) = found["sites"]
    assert site["coordination_sequence"][:6] == [4, 10, 20, 34, 52, 74]
    assert (site["vertex_symbol"], site["multiplicity"]) == ("4·4·6·6·6·6", 12)
    assert {size: n for size, n in site["king_rings"].items() if n} == {"4": 2, "6": 4}
    assert (found["rings_per_t_atom"]["4"], found["channel_rings"]) == (0.5, [])
    assert {unit for unit, share in found["units"].items() if share} == {"sod"}
    assert found["bipartite"]
    assert found["framework_density"] == pytest.approx(12e3 / 8.9764**3)


def test_a_net_whose_cell_is_smaller_than_its_rings():
    (site,) = summary(silica(ase.build.bulk("Si", a=7.16)))["sites"]
    assert site["coordination_sequence"][:5] == [4, 12, 24, 42, 64]
    assert site["vertex_symbol"] == "6_2·6_2·6_2·6_2·6_2·6_2"


def test_stacking_faults_far_apart_give_different_keys():
    sequences = ["ABC" * first + "AB" + "ABC" * (12 - first) + "AB" for first in (4, 5, 6, 8)]
    keys = [Topology.of(zeolit.read(stacking(sequence))).key for sequence in sequences]
    assert len(set(keys[:3])) == 3
    assert keys[3] == keys[0]


@settings(max_examples=12)
@given(
    st.integers(0, 2**32),
    st.sampled_from([0, 0.02]),
    st.lists(st.integers(-3, 3), min_size=3, max_size=3),
)
def test_topology_is_the_same_in_any_cell_order_and_orientation(seed, noise, shear):
    generator, (a, b, c) = np.random.default_rng(seed), shear
    atoms = ase.build.make_supercell(atoms_of(HYPOTHETICAL), [[1, a, b], [0, 2, c], [0, 0, 1]])
    atoms = atoms[generator.permutation(len(atoms))]
    atoms.rotate(40, generator.normal(size=3), rotate_cell=True)
    atoms.positions += generator.integers(-5, 5, (len(atoms), 3)) @ atoms.cell
    atoms.rattle(noise, rng=generator)
    before, after = (Description.of(zeolit.read(x)) for x in (HYPOTHETICAL, atoms))
    exact = [feature.name for feature in feature_list()].index("density") if noise else None
    assert after.key == before.key
    assert after.features[:exact] == pytest.approx(before.features[:exact], abs=2e-3)
    assert len(after.features) == len(feature_list())


def test_finding_symmetry_changes_no_result(monkeypatch, source):
    frameworks = list(zeolit.read_all(source("structures/hypothetical")))
    found = [summary(framework) for framework in frameworks]
    assert all(len(Topology.of(framework).sites) <= 8 for framework in frameworks)
    monkeypatch.setattr(
        topology,
        "find_symmetry",
        lambda net: (np.arange(len(net.steps)), np.empty((0, net.steps.size), int)),
    )
    assert [summary(framework) for framework in frameworks] == found


@pytest.fixture(scope="module")
def iza(source):
    return {x.name: Topology.of(x) for x in zeolit.read_all(source("structures/iza"), jobs=1)}


def test_every_known_framework_has_its_own_key_and_the_reference_is_current(iza, source):
    known = known_frameworks()
    assert [iza[code].key for code in known.codes] == known.keys
    assert len(set(known.keys)) == 253
    anew = Description.of(zeolit.read(source("structures/iza/UTL.cif")))
    assert anew.features == pytest.approx(known.by_code["UTL"].features)


def test_coordination_sequences_are_the_iza_s(iza, source):
    table = pd.read_csv(source("published/iza_tsites_cs_vertex_symbols.csv"))
    table = table[table["code"].isin(iza)]
    assert len(table) == 1258
    for code, text in zip(table["code"], table["csq"], strict=True):
        published = [int(number) for number in text.split("|")]
        assert published in iza[code].coordination_sequence[:, : len(published)].tolist(), code


def test_building_units_are_the_iza_s(iza, source):
    table = pd.read_csv(source("published/iza_features.csv"), index_col=0)
    differences = {}
    for row, unit in enumerate(unit_names()):
        listed = table.filter(regex=f"^(cbu|chains)_{unit}$").iloc[:, 0]
        found = {code for code, net in iza.items() if net.in_units[row].any()}
        if other := found ^ set(listed.index[listed > 0]):
            differences[unit] = " ".join(sorted(other))
    assert differences == {"d4r": "POS", "dcc": "CGS MWF PAU PUN", "dzc": "AFN", "dsc": "LTF"}


@pytest.mark.parametrize(
    ("code", "channels", "symbol"),
    [
        ("AFI", [12], "4·6_2·6·6_3·6_2·6_3"),
        ("LTA", [8], "4·6·4·6·4·8"),
        ("MFI", [10], "5·6_2·5·10_2·5_2·6_2"),
        ("CLO", [20, 8], "4·6·4·6·4·20_8"),
        ("SFN", [14], "4·5·4·5·14_6·*"),
    ],
)
def test_channels_and_vertex_symbols(code, channels, symbol, source):
    found = summary(source(f"structures/iza/{code}.cif"))
    assert found["channel_rings"] == channels
    assert symbol in [site["vertex_symbol"] for site in found["sites"]]


def test_soap_distances_are_the_published_ones(source):
    published = pd.read_csv(source("published/iza_soap.csv"), index_col=0)
    built_in = zeolit.compare(list(published.index), by="soap").set_index("name")
    assert (built_in - published).abs().max().max() < 1e-3
    anew = zeolit.compare(source("structures/iza/CHA.cif"), list(published.index), by="soap")
    assert (anew.iloc[0, 1:] - published["CHA"]).abs().max() < 1e-3
