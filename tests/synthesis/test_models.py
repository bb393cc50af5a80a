import dataclasses
import io
import json

import numpy as np
import pandas as pd
import pytest
from samples import HYPOTHETICAL, SODALITE, atoms_of, recipe_csv, write

import zeolit
from zeolit import parallel
from zeolit.resources import REFERENCE
from zeolit.store.labelling import PAPER_ELEMENTS, Literature
from zeolit.synthesis.model import built_in_model


def small_model(**options):
    return zeolit.train(method="paper", members=2, jobs=1, **options)


def test_sodalite_is_predicted_as_it_is_made():
    (row,) = zeolit.predict(SODALITE).to_dict("records")
    assert (row["nearest"], row["nearest_distance"] < 0.03) == ("SOD", True)
    assert {name for name in PAPER_ELEMENTS if row[name] > 0.5} >= {"Al", "Na"}
    assert row["Na"] > row["Ge"]
    assert row["neighbours"][0]["dois"] == zeolit.audit("SOD")["doi"][:3].tolist()


def test_probability_is_the_mean_and_agreement_the_share_of_members():
    model = built_in_model()
    members = model.probabilities(model.distances(zeolit.amd(HYPOTHETICAL)))[0]
    row = zeolit.predict(atoms_of(HYPOTHETICAL)).iloc[0]
    assert members.shape == (14, 100)
    for element, own in zip(model.elements, members, strict=True):
        assert row[element] == pytest.approx(own.mean())
        assert row[f"{element}_agreement"] == (own >= 0.5).sum() / 100


def test_the_built_in_model_matches_the_built_in_labels_and_fits_the_budget():
    assert built_in_model().is_current(Literature.load())
    assert sum(path.stat().st_size for path in REFERENCE.iterdir()) < 25e6


def test_workers_change_neither_the_rows_nor_their_order(monkeypatch):
    monkeypatch.setattr(parallel, "HEAD_START_SECONDS", 0)
    inputs = [SODALITE, "missing.cif", atoms_of(HYPOTHETICAL), "CHA"] * 150
    failures = []
    tables = [zeolit.predict(inputs, jobs=n, on_failure=failures.append) for n in (1, 2)]
    pd.testing.assert_frame_equal(*tables, check_exact=True)
    assert (len(tables[0]), len(failures)) == (450, 300)


def test_an_excluded_framework_is_neither_a_row_nor_a_feature():
    before = small_model(exclude=["*bea", "SEW"])
    assert (len(before.frameworks), before.excluded) == (251, ["BEA", "SEW"])
    assert zeolit.predict("BEA", model=before)["nearest"][0] != "BEA"
    zeolit.import_recipes(recipe_csv("10.5555/a,SEW,Be Zn Ca"))
    after = small_model(exclude=["BEA", "SEW"])
    assert np.array_equal(before.trees.value, after.trees.value)


def test_an_element_that_exclusion_leaves_without_positives_is_still_reported():
    labels = zeolit.labels().query("element == 'Be'").dropna()
    model = small_model(exclude=labels[labels["label"]]["framework"])
    assert zeolit.predict(SODALITE, model=model)["Be"][0] < 1e-6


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
    arrays = dict(np.load(REFERENCE / "paper.npz"))
    about = json.loads(str(arrays.pop("about"))) | changes
    np.savez(file := io.BytesIO(), about=json.dumps(about), **arrays)
    return file.getvalue()


def test_a_saved_model_predicts_the_same():
    model = dataclasses.replace(small_model(rule=zeolit.LabelRule(0.5, per_paper=True)), seed=7)
    model.save("model.bin")
    loaded = zeolit.SynthesisModel.load("model.bin")
    assert (loaded.method, loaded.seed, loaded.rule) == ("paper", 7, model.rule)
    pd.testing.assert_frame_equal(
        *(zeolit.predict(SODALITE, model=x) for x in (model, "model.bin"))
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"", "not a zeolit model"),
        (lambda: (REFERENCE / "paper.npz").read_bytes()[:9999], "not a zeolit model"),
        (lambda: (REFERENCE / "relaxed.npz").read_bytes(), "not a zeolit model"),
        (lambda: rewritten(frameworks=["CHA"]), "damaged"),
        (lambda: rewritten(version=99), "newer zeolit"),
    ],
)
def test_a_bad_model_file_is_refused(content, cause):
    with pytest.raises(zeolit.ZeolitError, match=cause):
        zeolit.predict(SODALITE, model=write("model.npz", content()))
