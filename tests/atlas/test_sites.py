from dataclasses import replace

import numpy as np
import pytest
from samples import HYPOTHETICAL, SODALITE, atoms_of

import zeolit
from zeolit.descriptors.sites import TSites
from zeolit.descriptors.soap import SITE_SOAP, as_silica, calculator, site_soap
from zeolit.errors import StructureError


def test_sodalite_has_two_4_rings_and_four_6_rings(rows):
    (site,) = rows("describe", SODALITE, "--kind", "classical")[0]["classical"]
    assert dict(zip(range(3, 9), site["rings"], strict=False)) == {
        3: 0, 4: 2, 5: 0, 6: 4, 7: 0, 8: 0,
    }  # fmt: skip
    assert site["king_rings"] == [0, 2, 0, 4, 0, 0, 0, 0, 0, 0]
    assert site["distances"] == pytest.approx([3.15] * 4, abs=0.1)
    assert len(site["angles"]) == 4


@pytest.mark.parametrize("kind", SITE_SOAP)
def test_a_site_stands_for_each_of_its_atoms(kind):
    sites = TSites.of(zeolit.read(atoms_of(HYPOTHETICAL)))
    t_atoms = np.flatnonzero(sites.framework.is_t)
    each = calculator(SITE_SOAP[kind]).create(as_silica(sites.framework), t_atoms)
    assert len(sites) < len(t_atoms)
    assert np.abs(site_soap(sites, kind)[sites.site_of] - each).max() < 1e-6 * each.max()


def test_a_displaced_atom_splits_its_site():
    atoms = atoms_of()
    atoms.positions[0] += 0.01
    assert len(TSites.of(zeolit.read(atoms))) > len(TSites.of(zeolit.read(SODALITE))) == 1


@pytest.mark.parametrize("part", ["fractional", "cell"])
def test_nan_never_reaches_dscribe(part):
    sites = TSites.of(zeolit.read(SODALITE))
    values = getattr(sites.framework, part).copy()
    values[1, 1] = np.nan
    with pytest.raises(StructureError):
        site_soap(TSites(replace(sites.framework, **{part: values}), sites.site_of), "soap-6")


def test_a_file_with_nan_is_named_and_the_rest_go_on(run):
    atoms = atoms_of()
    atoms.positions[3, 0] = np.nan
    atoms.write("broken.xyz")
    result = run("atlas", "precedents", "broken.xyz", SODALITE, status=1)
    assert "broken.xyz" in result.stderr
    assert "sodalite" in result.stdout


def test_the_precedent_of_a_known_site_is_itself(source):
    table = zeolit.atlas.precedents(source("structures/iza/MOR.cif"))
    assert list(table["precedent"]) == ["MOR"] * 4
    assert list(table["precedent_site"]) == [1, 2, 3, 4]
    assert table["distance"].max() < 1e-3


def test_the_three_rings_of_an_excluded_framework_have_no_precedent(source):
    files = [source(f"structures/iza/{code}.cif") for code in ("RWY", "AFX")]
    table = zeolit.atlas.precedents(files, exclude=["rwy", "AFX"])
    assert not {"RWY", "AFX"} & set(table["precedent"])
    assert table.groupby("name")["has_precedent"].all().to_dict() == {"RWY": False, "AFX": True}
