import numpy as np
import pytest
from samples import HYPOTHETICAL

import zeolit


@pytest.mark.parametrize("method", ["default", "paper"])
def test_shap_values_add_up_to_the_prediction(method):
    model = None if method == "default" else zeolit.train(method=method, members=1, jobs=1)
    predicted = zeolit.predict(HYPOTHETICAL, model=model).iloc[0]
    table = zeolit.explain(HYPOTHETICAL, model=model)
    assert len(table) == 14
    for row in table.itertuples():
        total = row.base + sum(reason["shap"] for reason in row.reasons)
        assert total == pytest.approx(predicted[row.element], abs=1e-9)


def test_double_4_rings_speak_for_germanium_and_numpy_s_generator_is_left_alone(rows):
    np.random.seed(1)
    (row,) = rows("explain", "BEC", "--element", "germanium")
    assert np.random.random() == np.random.RandomState(1).random()
    assert row["reasons"][0]["reason"] == "50% of T atoms are in double 4-rings"
    assert row["reasons"][0]["shap"] > 0.1
    assert row["similar"][0]["framework"] == "BEC"


def test_odd_rings_matter_most_to_phosphorus():
    table = zeolit.explain_model("P", model=zeolit.train(members=2, jobs=1), jobs=1)
    first = table.iloc[0]
    assert first["feature"] == "5-rings"
    assert np.corrcoef(first["values"], first["shap"])[0, 1] < -0.5
    zeolit.model_report(table, "model.html")
    assert len(zeolit.plot(table).axes[0].collections) == 8


def test_being_close_to_germanosilicates_favours_germanium():
    table = zeolit.distance_correlations("Ge", members=4, jobs=1)
    with_ge = table["fraction"] >= 0.25
    assert table["correlation"][with_ge].mean() < min(0, table["correlation"][~with_ge].mean())
    assert "correlation" in zeolit.plot(table).axes[1].get_xlabel()


def test_an_element_that_is_not_modelled_is_refused(run):
    assert "Ti is not modelled" in run("explain", "MFI", "--element", "Ti", status=2).stderr
