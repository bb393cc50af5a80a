import json
from pathlib import Path

import pytest
from rdkit import Chem
from samples import HYPOTHETICAL, SODALITE, write

import zeolit
from zeolit import osda
from zeolit.osda.describing import Described, describe
from zeolit.osda.molecules import osda_smiles

TMA, TMADA = "C[N+](C)(C)C", "C[N+](C)(C)C12CC3CC(CC(C3)C1)C2"


def test_a_salt_scores_as_its_cation_and_keeps_its_spelling():
    table = osda.predict([TMA, f"{TMA}.[OH-]", f"O.[Br-].{TMA}"], "SOD")
    assert table["energy"].nunique() == 1
    assert table["smiles"][1] == f"{TMA}.[OH-]"
    assert set(table["energy_kind"]) == {"predicted"}


def test_the_osda_of_ssz_13_prefers_chabazite_and_does_not_fit_sodalite():
    chabazite, sodalite = (osda.predict(TMADA, code).iloc[0] for code in ("cha", "SOD"))
    assert chabazite["rank"] < 0.1 * chabazite["ranked_among"]
    assert chabazite["is_known"]
    assert not sodalite["in_domain"]
    assert sodalite.isna()["rank"]
    assert sodalite["competitors"][0] == "CHA"


def test_a_structure_is_scored_as_its_framework_or_else_by_its_pores():
    by_code, by_file, new = (osda.predict(TMA, x).iloc[0] for x in ("SOD", SODALITE, HYPOTHETICAL))
    assert by_file.equals(by_code)
    assert new["framework"] == "hypothetical"
    assert -20 < new["energy"] < 0


@pytest.mark.parametrize("smiles", ["C" * 30 + "[N+](C)(C)C", "FC(F)(F)C[N+](C)(C)C"])
def test_an_oversized_or_foreign_molecule_has_no_rank(smiles):
    assert osda.predict(smiles, "FAU")["rank"].isna().all()


@pytest.mark.parametrize(
    "cage", ["C[N+]12C[C@H]3C[C@@H](C1)C[C@H](C3)C2", "C[N+]1(C)[C@@H]2CC[C@@H]1C=C2", TMADA]
)
def test_cages_are_embedded(cage):
    assert isinstance(describe(osda_smiles(cage)), Described)


def test_a_bad_smiles_is_reported_with_its_line_and_the_rest_go_on(run):
    write("list.smi", f"{TMA} first\n\nCN(C)(C)C\nCCN last\n")
    result = run("osda", "predict", "list.smi", "--framework", "SOD", "--format", "json", status=1)
    assert [row["name"] for row in json.loads(result.stdout)] == ["first", "last"]
    assert "line 3" in result.stderr
    assert "[N+]" in result.stderr


def test_lists_tables_and_sdf_agree():
    write("a.smi", f"\ufeffSMILES name\r\n{TMA}\tTMA\r\n")
    write("a.csv", f"My molecules\n\nName;SMILES\nTMA;{TMA}\n")
    write("a.sdf", "TMA" + Chem.MolToMolBlock(Chem.AddHs(Chem.MolFromSmiles(TMA))) + "$$$$\n")
    table = osda.predict(["a.smi", "a.csv", "a.sdf"], "SOD")
    assert len(table) == 3
    assert len(table[["smiles", "name", "energy"]].drop_duplicates()) == 1


def test_an_unknown_framework_is_a_usage_error(run):
    assert "XYZ" in run("osda", "predict", TMA, "--framework", "XYZ", status=2).stderr


def test_suggest_offers_osdas_that_fit():
    chabazite, new = (zeolit.suggest(x)["best_osdas"][0] for x in ("CHA", HYPOTHETICAL))
    assert new
    table = osda.predict([x["smiles"] for x in chabazite], "CHA")
    assert list(table["energy"]) == pytest.approx(
        [x["predicted_energy"] for x in chabazite], abs=0.2
    )
    assert (table["rank"] < 0.25 * table["ranked_among"]).all()


@pytest.mark.parametrize("method", ["default", "paper"])
def test_osda_models_of_format_1_still_predict_the_same(method):
    folder = Path(__file__).parents[1] / "formats"
    expected = json.loads((folder / "osda_1_energies.json").read_text())[method]
    energy = osda.predict(TMA, model=folder / f"osda_1_{method}.npz")["energy"][0]
    assert energy == pytest.approx(expected, abs=0.02)
