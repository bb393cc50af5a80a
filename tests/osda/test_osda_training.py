"""The energies here are invented: each framework likes one number of carbons best."""

from itertools import combinations_with_replacement

import numpy as np
import pytest
from samples import write

from zeolit import osda
from zeolit.errors import UsageError
from zeolit.osda.paper import morse_intensities

GROUPS = "C", "CC", "CCC", "C(C)C", "CCCC"
AMINES = [f"N({a})({b}){c}" for a, b, c in combinations_with_replacement(GROUPS, 3)]
HELD_OUT = AMINES[3::5]


def energy(smiles, best):
    return -12 + 0.15 * (smiles.count("C") - best) ** 2


def table(hosts, header="SMILES,Zeolite,Binding (SiO2)"):
    lines = (
        f"{x},{name},{energy(x, best):.2f}"
        for name, best in hosts.items()
        for x in AMINES
        if x not in HELD_OUT
    )
    return write("energies.csv", "\n".join([header, *lines]))


def error(model, framework, best):
    predicted = osda.predict(HELD_OUT, framework, model=model)["energy"]
    expected = np.array([energy(x, best) for x in HELD_OUT])
    return np.abs(predicted - expected).mean() / np.abs(expected - expected.mean()).mean()


def test_the_default_learns_each_frameworks_own_trend(run):
    run("osda", "train", table({"CHA": 4, "my host": 11}), "-o", "m.npz")
    assert error("m.npz", "CHA", 4) < 0.4
    assert error("m.npz", "My Host", 11) < 0.4
    assert osda.predict("CN(C)C", "my host", model="m.npz")["competitors"][0] == ["CHA"]
    with pytest.raises(UsageError, match="knows only"):
        osda.predict("CN(C)C", "SOD", model="m.npz")


@pytest.mark.parametrize("variant", ["plain", "weighted", "linear"])
def test_the_papers_networks_learn_one_framework(run, variant):
    options = "--method", "paper", "--variant", variant, "--framework", "cha", "--hidden", 3
    run("osda", "train", table({"CHA": 4, "SOD": 11}), *options, "-o", "m.npz", "--jobs", 1)
    assert osda.OsdaModel.load("m.npz").networks.second.shape == (1, 30, 4)
    assert error("m.npz", None, 4) < 0.5


def test_the_charged_variant_needs_charged_molecules(run):
    options = "--method", "paper", "--variant", "charged", "-o", "m.npz"
    assert "charged molecules" in run("osda", "train", table({"CHA": 4}), *options, status=1).stderr


def test_the_search_keeps_fewer_weights_than_molecules():
    model = osda.train(table({"CHA": 4}), method="paper", search=True, jobs=1)
    assert model.paper.weights < len(AMINES) - len(HELD_OUT)
    assert error(model, None, 4) < 0.7


def test_morse_intensities_follow_debyes_formula():
    pair = np.array([[0, 0, 0], [0, 0, 2.0]])
    assert morse_intensities([pair], np.array([0, 1.5]))[0] == pytest.approx([1, np.sin(3) / 3])


def test_an_unclear_energy_column_is_named(run):
    file = table({"CHA": 4}, "smiles,framework,value")
    assert "--energy" in run("osda", "train", file, "-o", "m.npz", status=1).stderr
