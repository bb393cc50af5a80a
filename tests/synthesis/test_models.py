import dataclasses
import io
import json
import os
from pathlib import Path

import ase
import numpy as np
import pandas as pd
import pytest
from samples import HYPOTHETICAL, SODALITE, atoms_of, label, recipe_csv, write

import zeolit
from zeolit import parallel
from zeolit.resources import REFERENCE
from zeolit.store.labelling import PAPER_ELEMENTS
from zeolit.synthesis.model import built_in_model
from zeolit.synthesis.training import update_model


def small_model(method="paper", **options):
    return zeolit.train(method=method, members=2, jobs=1, **options)


def test_sodalite_is_predicted_as_it_is_made():
    (row,) = zeolit.predict(SODALITE).to_dict("records")
    assert (row["nearest"], row["nearest_distance"] < 0.03) == ("SOD", True)
    assert {name for name in PAPER_ELEMENTS if row[name] > 0.5} >= {"Al", "Na"}
    assert row["Na"] > row["Ge"]
    assert row["neighbours"][0]["dois"] == zeolit.audit("SOD")["doi"][:3].tolist()


def test_the_paper_s_probability_is_the_mean_and_agreement_the_share_of_members():
    model = small_model()
    distances = zeolit.chebyshev(zeolit.amd(HYPOTHETICAL), model.amd)
    row = zeolit.predict(atoms_of(HYPOTHETICAL), model=model).iloc[0]
    for element in PAPER_ELEMENTS:
        (own,) = model.ensemble(element).probabilities(distances)
        assert row[element] == pytest.approx(own.mean())
        assert row[f"{element}_agreement"] == (own >= 0.5).sum() / 2


def test_the_built_in_model_matches_the_built_in_labels_and_fits_the_budget():
    assert update_model() == []
    assert built_in_model().members == 100
    assert sum(path.stat().st_size for path in REFERENCE.iterdir()) < 25e6


def test_workers_change_neither_the_rows_nor_their_order(monkeypatch):
    monkeypatch.setattr(parallel, "HEAD_START_SECONDS", 0)
    inputs = [SODALITE, "missing.cif", atoms_of(HYPOTHETICAL), "CHA"] * 150
    failures = []
    tables = [zeolit.predict(inputs, jobs=n, on_failure=failures.append) for n in (1, 2)]
    pd.testing.assert_frame_equal(*tables, check_exact=True)
    assert (len(tables[0]), len(failures)) == (450, 300)


@pytest.mark.parametrize("method", ["default", "paper"])
def test_an_excluded_framework_is_neither_a_row_nor_a_feature(method):
    before = small_model(method, exclude=["*bea", "SEW"])
    assert (len(before.frameworks), before.excluded) == (251, ["BEA", "SEW"])
    assert zeolit.predict("BEA", model=before)["nearest"][0] != "BEA"
    zeolit.import_recipes(recipe_csv("10.5555/a,SEW,Be Zn Ca"))
    assert small_model(method, exclude=["BEA", "SEW"]).to_bytes() == before.to_bytes()


@pytest.mark.parametrize("method", ["default", "paper"])
def test_an_element_that_exclusion_leaves_without_positives_is_still_reported(method):
    labels = zeolit.labels().query("element == 'Be'").dropna()
    model = small_model(method, exclude=labels[labels["label"]]["framework"])
    assert zeolit.predict(SODALITE, model=model)["Be"][0] < 1e-4


def test_the_relaxed_reference():
    model = small_model(reference="relaxed")
    assert len(model.frameworks) == 236
    assert zeolit.predict(["PTY", "SOD"], model=model)["nearest_distance"].tolist() == [0, 0]


def test_new_labels_reach_predictions_and_an_old_model_is_never_used_silently(caplog):
    zeolit.import_recipes(recipe_csv("10.5555/a,LTN,Si Ge"))
    before = zeolit.predict("LTN")["Ge"][0]
    assert "labels have changed" in caplog.text
    caplog.clear()
    zeolit.install_model(small_model())
    assert before < 0.5 < zeolit.predict("LTN")["Ge"][0]
    assert caplog.text == ""


def rewritten(**changes):
    arrays = dict(np.load(REFERENCE / "default.npz"))
    about = json.loads(str(arrays.pop("about"))) | changes
    np.savez(file := io.BytesIO(), about=json.dumps(about), **arrays)
    return file.getvalue()


@pytest.mark.parametrize("method", ["default", "paper"])
def test_a_saved_model_predicts_the_same(method):
    model = dataclasses.replace(
        small_model(method, rule=zeolit.LabelRule(0.5, per_paper=True)), seed=7
    )
    model.save("model.bin")
    loaded = zeolit.SynthesisModel.load("model.bin")
    assert (loaded.method, loaded.seed, loaded.rule) == (method, 7, model.rule)
    pd.testing.assert_frame_equal(
        *(zeolit.predict(SODALITE, model=x) for x in (model, "model.bin"))
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"", "not a zeolit model"),
        (lambda: (REFERENCE / "default.npz").read_bytes()[:9999], "not a zeolit model"),
        (lambda: (REFERENCE / "relaxed.npz").read_bytes(), "not a zeolit model"),
        (lambda: rewritten(frameworks=["CHA"]), "damaged"),
        (lambda: rewritten(features=["no such feature"] * 200), "damaged"),
        (lambda: rewritten(version=99), "newer zeolit"),
    ],
)
def test_a_bad_model_file_is_refused(content, cause):
    with pytest.raises(zeolit.ZeolitError, match=cause):
        zeolit.predict(SODALITE, model=write("model.npz", content()))


def test_a_known_framework_is_shown_with_its_literature_and_a_new_one_without():
    known, new = zeolit.predict([SODALITE, HYPOTHETICAL]).to_dict("records")
    assert (known["framework"], known["in_domain"], new["in_domain"]) == ("SOD", True, True)
    assert known["literature"]["fractions"]["Na"] == label("SOD", "Na")["fraction"]
    assert pd.isna(new["framework"])
    assert new["literature"] is None
    assert zeolit.predict(SODALITE, identify=False)["framework"][0] is None


def test_a_prediction_depends_on_neither_the_cell_nor_the_composition():
    phosphate = atoms_of(HYPOTHETICAL).repeat((1, 2, 1))[::-1]
    phosphate.numbers[phosphate.numbers == 14] = 13
    phosphate.set_cell(phosphate.cell * 1.03, scale_atoms=True)
    first, second = zeolit.predict([HYPOTHETICAL, phosphate])[list(PAPER_ELEMENTS)].to_numpy()
    assert first == pytest.approx(second, abs=1e-3)


def test_dense_silica_is_out_of_domain(source):
    files = [source(f"structures/as-saved/{x}.cif") for x in ("coesite", "alpha-quartz", "ITQ-7")]
    assert zeolit.predict(files)["in_domain"].tolist() == [False, False, True]


@pytest.mark.parametrize("method", ["default", "paper"])
def test_updating_a_model_gives_what_training_anew_would(method):
    zeolit.install_model(small_model(method))
    zeolit.import_recipes(recipe_csv("10.1524/zkri.1982.160.14.313,LTN,Si Al Na Ge"))
    assert update_model(jobs=1) == ["Ge"]
    updated, anew = (zeolit.predict(HYPOTHETICAL, model=x) for x in (None, small_model(method)))
    pd.testing.assert_frame_equal(updated, anew, atol=1e-12, rtol=0)


@pytest.mark.parametrize("name", ["default", "paper"])
def test_models_of_format_1_still_predict_the_same(name):
    """The files were trained on a dozen frameworks, with two members."""
    folder = Path(__file__).parents[1] / "formats"
    expected = json.loads((folder / "model_1_sodalite.json").read_text())[name]
    row = zeolit.predict(SODALITE, model=folder / f"model_1_{name}.npz").iloc[0]
    assert row[list(expected)].to_dict() == pytest.approx(expected, abs=1e-5)


def test_one_silanol_nest_in_a_large_cell_hardly_changes_the_prediction():
    atoms = atoms_of("CHA").repeat(4)
    silicon = int(np.argmax(atoms.numbers == 14))
    arms = atoms.get_distances(silicon, range(len(atoms)), mic=True, vector=True)
    nest = arms[np.linalg.norm(arms, axis=1).argsort()[1:5]]
    atoms += ase.Atoms("H4", atoms.positions[silicon] + nest + 0.6 * np.roll(nest, 1, axis=0))
    del atoms[silicon]
    table = zeolit.predict(["CHA", atoms])
    assert table[list(PAPER_ELEMENTS)].diff().abs().max(axis=None) < 0.1
    assert table["in_domain"].all()


def test_a_real_material_s_neighbours_include_its_own_framework(source):
    table = zeolit.predict([source(f"structures/as-saved/{x}.cif") for x in ("NaX", "SAPO-56")])
    for code, neighbours in zip(("FAU", "AFX"), table["neighbours"], strict=True):
        assert code in [row["framework"] for row in neighbours]


def test_no_structures_give_a_table_with_the_usual_columns():
    assert list(zeolit.predict([])) == list(zeolit.predict("CHA"))


def test_files_of_one_name_are_told_apart_and_any_name_can_be_written(run):
    for name in (b"a/x.cif", b"b\xe9/x.cif"):
        write(os.fsdecode(name), SODALITE.read_text())
    run("predict", ".", "-o", "out.parquet")
    assert pd.read_parquet("out.parquet")["path"].tolist() == ["./a/x.cif", "./b\\udce9/x.cif"]
