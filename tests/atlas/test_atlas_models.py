import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from samples import SODALITE, write

import zeolit
from zeolit import atlas


def volumes(folder):
    return {x.name: 1000 / x.density for x in zeolit.read_all(folder, jobs=1)}


def test_volume_is_learnt_far_better_than_its_median(volume_model):
    assert volume_model.ridge.error < 0.3 * volume_model.ridge.baseline_error


def test_contributions_average_to_the_structures_value(volume_model, unseen):
    table = atlas.predict([unseen, "MFI"], model=volume_model, sites=True)
    for _, sites in table.groupby("name"):
        mean = np.average(sites["contribution"], weights=sites["multiplicity"])
        assert mean == pytest.approx(sites["predicted"].iloc[0])
    assert table["contribution"].std() > 0.1


def test_rotation_order_and_supercell_change_nothing(volume_model, unseen):
    turned = unseen.copy()
    turned.rotate(37, (1, 2, 3), rotate_cell=True)
    shuffled = unseen[np.random.default_rng(0).permutation(len(unseen))]
    table = atlas.predict([unseen, turned, shuffled, unseen.repeat((2, 1, 3))], model=volume_model)
    assert np.ptp(table["predicted"]) < 1e-4
    assert np.ptp(table["uncertainty"]) < 1e-4


def test_an_unlike_structure_is_less_certain(volume_model, family):
    seen, unlike = atlas.predict([family / "CHA-0.xyz", "RWY"], model=volume_model).itertuples()
    assert unlike.uncertainty > 3 * seen.uncertainty
    assert seen.in_domain
    assert not unlike.in_domain


def test_the_command_gives_the_same_model_on_any_number_of_cores(run, rows, family, volume_model):
    run("atlas", "fit", family, "--target", "volume", "--anchors", 100, "--jobs", 2, "-o", "v.npz")
    (row,) = rows("atlas", "predict", "MFI", "--model", "v.npz")
    expected = atlas.predict("MFI", model=volume_model)["predicted"][0]
    assert row["predicted"] == pytest.approx(expected, abs=1e-6)


def test_shuffled_values_are_called_no_better_than_the_median(family):
    known = volumes(family)
    values = np.random.default_rng(1).permutation(list(known.values()))
    model = atlas.fit(family, pd.Series(values, list(known)), descriptor="angles", jobs=1)
    assert model.ridge.error > 0.85 * model.ridge.baseline_error


def test_a_table_as_a_spreadsheet_saves_it_is_learnt_alike(run, rows, family):
    known = volumes(family)
    lines = [
        f"{name}.xyz;{x!r}".replace(".", ",").replace(",xyz", ".xyz") for name, x in known.items()
    ]
    write("t.csv", "\r\n".join(["\ufeffMy results", "", "Name;Size", *lines]))
    run("atlas", "fit", family, "--target", "t.csv", "--descriptor", "rings", "-o", "m.npz")
    expected = atlas.predict("MFI", model=atlas.fit(family, known, descriptor="rings", jobs=1))
    (row,) = rows("atlas", "predict", "MFI", "--model", "m.npz")
    assert row["predicted"] == pytest.approx(expected["predicted"][0])


def test_missing_extra_and_repeated_names_are_listed(run, family):
    lines = [f"{name},{x}" for name, x in volumes(family).items() if name != "CAN-1"]
    command = "atlas", "fit", family, "--target", "t.csv", "--descriptor", "rings", "-o", "m.npz"
    write("t.csv", "\n".join(["name,energy", *lines, "stranger,3"]))
    message = run(*command, status=1).stderr
    assert "CAN-1" in message
    assert "stranger" in message
    write("t.csv", "\n".join(["name,energy", *lines, "SOD-2,3"]))
    assert "SOD-2" in run(*command, status=1).stderr


def test_a_model_file_of_another_kind_is_refused(run):
    other = Path(__file__).parents[1] / "formats" / "model_1_default.npz"
    assert "atlas model" in run("atlas", "predict", "CHA", "--model", other, status=1).stderr


def test_atlas_models_of_format_1_still_predict_the_same():
    folder = Path(__file__).parents[1] / "formats"
    row = atlas.predict(SODALITE, model=folder / "atlas_1.npz").iloc[0]
    expected = json.loads((folder / "atlas_1_sodalite.json").read_text())
    assert row[list(expected)].to_dict() == pytest.approx(expected, abs=1e-3)


def test_the_built_in_model_gives_a_number_only_for_its_kind_of_geometry(source, rows, run):
    relaxed, idealised = source("structures/relaxed/CHA.cif"), source("structures/iza/CHA.cif")
    published = pd.read_csv(source("published/iza_nnpscan_features.csv"), index_col="iza_code")
    first, second = rows("predict", relaxed, idealised, "--energy")
    assert first["estimated_energy"] == pytest.approx(published.relative_energy["CHA"], abs=0.3)
    assert second["estimated_energy"] is None

    run("screen", relaxed, idealised, "--energy", "-o", "screened")
    screened = pd.read_parquet("screened/results.parquet")["estimated_energy"]
    assert screened[0] == pytest.approx(first["estimated_energy"], abs=1e-4)
    assert pd.isna(screened[1])


def test_curves_fall_with_more_structures_and_stand_beside_the_median(family):
    table = atlas.curves(family, "volume", descriptors=["soap-6", "soap-6:4"], sizes=[10], jobs=1)
    errors = table.set_index(["descriptor", "structures"])["mae"]
    assert errors["soap-6", 38] < errors["soap-6", 10]
    assert errors["soap-6", 38] < 0.5 * errors["median", 38]
    assert errors["soap-6", 38] < errors["soap-6:4", 38]
    zeolit.plot(table, "curves.svg")
    assert "<svg" in Path("curves.svg").read_text()
