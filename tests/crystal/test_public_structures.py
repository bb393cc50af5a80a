"""Files as their authors published them."""

import re

import pandas as pd
import pytest

import zeolit


def read_folder(folder):
    failures = []
    read = list(zeolit.read_all(folder, jobs=1, on_failure=failures.append))
    return read, dict(re.search(r"([^/]+?): (.*)", str(x)).groups() for x in failures)


def test_awkward_spellings_give_their_frameworks_amd(source):
    expected = pd.read_csv(source("SOURCES.csv"), index_col="file")["framework"]
    read, refused = read_folder(source("structures/awkward"))
    assert len(read) == 29
    for framework in read:
        code = expected[f"structures/awkward/{framework.name.partition(':')[0]}.cif"]
        assert zeolit.compare(framework, code)[code].item() < 0.03, framework.name
    assert sorted(refused) == ["empty.cif", "missing_coordinate.cif", "no_symmetry.cif"]
    assert "empty" in refused["empty.cif"]
    assert "T1 has a coordinate that is missing" in refused["missing_coordinate.cif"]
    assert "no symmetry" in refused["no_symmetry.cif"]


def test_structures_as_simulation_codes_save_them(source):
    read, refused = read_folder(source("structures/as-saved"))
    assert len(read) == 24
    assert sorted(x.name for x in read if x.interrupted) == ["ITV", "Lithosite"]
    # Despite its name, this file has no cell and no atoms.
    assert list(refused) == ["LTL_SI_ortho.cssr"]
    assert "blocked pockets" in refused["LTL_SI_ortho.cssr"]


def test_refined_materials_lose_their_guests(source):
    read, refused = read_folder(source("structures/materials"))
    assert len(read) >= 260
    assert all(re.search("overlap|incomplete|no tetrahedral", x) for x in refused.values())
    interrupted = {x.name for x in zeolit.read_all(source("structures/iza")) if x.interrupted}
    # Maricopaite, MOR0, is an interrupted variant of MOR.
    assert [x.name for x in read if x.interrupted != (x.name[:3] in interrupted)] == ["MOR0"]


@pytest.mark.parametrize("name", ["iza", "relaxed", "hypothetical", "deem"])
def test_pure_silica_frameworks_are_kept_whole(source, name):
    folder = source(f"structures/{name}")
    everything = [len(x) for x in zeolit.read_all(folder, all_atoms=True, jobs=1)]
    assert [len(x) for x in zeolit.read_all(folder, jobs=1)] == everything
