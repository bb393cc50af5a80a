from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from samples import HYPOTHETICAL, atoms_of, write
from scans import as_lines, scan

from zeolit import xrd
from zeolit.xrd.estimators import Examples, Grnn
from zeolit.xrd.summary import Summary


def matches(angles, counts, wavelength=None, **options):
    table = xrd.identify(xrd.Pattern.of(angles, counts, wavelength), **options)
    return table[table["match"]]


def test_a_strained_cell_and_a_zero_shift_are_refined():
    atoms = atoms_of("ERI")
    atoms.set_cell(atoms.cell @ np.diag([1.012, 1.012, 0.99]), scale_atoms=True)
    (row,) = matches(*scan(atoms, shift=0.08)).itertuples()
    assert row.framework == "ERI"
    assert sorted([row.a, row.b, row.c]) == pytest.approx(sorted(atoms.cell.lengths()), abs=0.01)
    assert row.zero_shift == pytest.approx(0.08, abs=0.01)


def test_three_phases_are_found_in_a_mixture():
    found = matches(*scan("MFI", "SOD", "MOR", shares=(1, 0.6, 0.5)))
    assert set(found["framework"]) == {"MFI", "SOD", "MOR"}
    assert 0.8 < found["share"].sum() <= 1.001


def test_descending_or_uneven_angles_give_the_same_answer():
    angles, counts = scan("FER")
    uneven = np.random.default_rng(1).random(len(angles)) < 0.7
    clean, falling, thinned = (
        matches(angles[x], counts[x]) for x in (np.s_[:], np.s_[::-1], uneven)
    )
    assert falling.equals(clean)
    assert list(thinned["framework"]) == ["FER"]
    assert thinned["a"][0] == pytest.approx(clean["a"][0], abs=0.01)


@pytest.mark.parametrize("seed", range(4))
def test_noise_on_a_hump_matches_nothing(seed):
    angles = np.arange(5, 50, 0.02)
    counts = np.random.default_rng(seed).poisson(
        50 + 200 * seed * np.exp(-((angles - 23) ** 2) / 40)
    )
    assert matches(angles, counts).empty


def test_another_tube_is_named_and_not_taken_for_another_framework(run):
    file = write("cobalt.xy", as_lines(*scan("LTA", wavelength="Co")))
    result = run("xrd", "identify", file)
    assert "True" not in [line.split(",")[4] for line in result.stdout.splitlines()]
    assert "Cu Kα was assumed" in result.stderr
    assert "fits Co Kα better" in result.stderr
    assert list(matches(*scan("LTA", wavelength="Co"), "Co")["framework"]) == ["LTA"]


def test_a_candidate_is_found_only_if_it_is_offered():
    assert (
        matches(*scan(HYPOTHETICAL), "Cu", candidates=HYPOTHETICAL)["framework"][0]
        == "hypothetical"
    )
    assert "hypothetical" not in list(matches(*scan(HYPOTHETICAL), "Cu")["framework"])


def test_the_overlay_and_the_table_come_together(run):
    file = write("$x$.xy", as_lines(*scan("SOD")))
    assert "SOD" in run("xrd", "identify", file, "--plot", "fit.svg", "--format", "table").stdout
    assert "<svg" in Path("fit.svg").read_text()


def test_measured_zeolites_are_identified_and_silica_is_not_one(source):
    codes = pd.read_csv(source("SOURCES.csv"), index_col=0).iloc[:, 0].filter(regex="^xrd/")
    right = []
    for name, code in codes.items():
        table = xrd.identify(source(name), wavelength=1.0 if "zsm-5" in name else None)
        if pd.isna(code):
            assert table[table["match"]]["framework"].isna().all()
        elif len(code) == 3 and code != "MOR":
            right.append(table["framework"][0] == code)
    assert len(right) == 30
    assert sum(right) >= 27
    assert not xrd.identify(source("xrd/synthetic/zsm-5.xye"))["match"].any()


def test_the_cell_of_a_new_hexagonal_framework_is_estimated(rows):
    atoms = atoms_of("ERI")
    atoms.set_cell(atoms.cell * 1.12, scale_atoms=True)
    (row,) = rows("xrd", "estimate", write("new.xy", as_lines(*scan(atoms))))
    assert [row[x] for x in "abc"] == pytest.approx(sorted(atoms.cell.lengths()), rel=0.01)
    assert row["pore_size_low"] < row["pore_size"] < row["pore_size_high"]


def test_a_known_framework_gets_its_own_values_and_quartz_none(source, rows, run):
    (row,) = rows("xrd", "estimate", source("xrd/rockjock/CHA_chabazite.xy"))
    assert row["framework"] == "CHA"
    assert [row[x] for x in ("pore_size", "a", "c")] == pytest.approx([3.7, 13.7, 14.8], abs=0.1)
    result = run("xrd", "estimate", source("xrd/rockjock/notzeolite_quartz.xy"), status=1)
    assert "dense phase" in result.stderr


@pytest.mark.parametrize("method", ["default", "paper", "regression"])
def test_wider_pores_are_estimated_wider(method):
    table = xrd.estimate([xrd.Pattern.of(*scan(x), "Cu") for x in ("FAU", "SOD")], method=method)
    assert table["pore_size"][0] > table["pore_size"][1] + 1
    assert table["a_low"].isna().all() == (method != "default")


def test_the_grnns_spread_is_narrow_only_where_the_angles_tell():
    random = np.random.default_rng(0)
    angles = np.repeat(random.uniform(5, 40, (200, 1)), 8, axis=1)
    targets = np.column_stack((angles[:, 0], random.uniform(15, 25, 200)))
    telling, noise = Grnn.fit(
        Examples(Summary(angles, angles, angles), targets, np.arange(200))
    ).spreads
    assert telling < noise
