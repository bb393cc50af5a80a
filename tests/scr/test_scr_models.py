"""The records here are invented: manganese, calcined near 750 K, is best."""

from pathlib import Path

import numpy as np
import pytest
from samples import write

from zeolit import scr
from zeolit.scr.features import FLAGS, NUMBERS, Encoder
from zeolit.scr.materials import elements, is_metal_source, is_support
from zeolit.scr.space import Limits, random_routes

SALTS = "Mn(NO3)2", "Fe(NO3)3", "NH4VO3", "Cu(NO3)2", "Ce(NO3)3"
HEADER = "doi,materials,method,steps,calcination_k,reaction_k,conversion"


def table(path, conversions=lambda planted: planted, papers=150, each=1):
    random, lines, planted = np.random.default_rng(0), [], []
    for n in np.repeat(range(papers), each):
        own = np.random.default_rng([1, n])
        salt, support = own.choice(SALTS), own.choice(["TiO2", "Al2O3", "ZSM-5"])
        method, kelvin = own.choice(["impregnation", "sol-gel"]), own.integers(550, 1100)
        lines.append(
            f"10.5555/{n},{salt}; {support},{method},dry calcine,{kelvin},{own.choice([473, 573])}"
        )
        peak = 0.35 * np.exp(-(((kelvin - 750) / 100) ** 2))
        planted.append(0.25 + 0.3 * (salt == SALTS[0]) + peak + random.normal(0, 0.03))
    rows = (f"{x},{y:.3f}" for x, y in zip(lines, conversions(planted), strict=True))
    return write(path, "\n".join([HEADER, *rows]))


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return scr.train(table(tmp_path_factory.mktemp("scr") / "planted.csv"))


def test_a_planted_dependence_is_found(model):
    scores = model.scores().set_index("learner")
    assert scores.loc[model.learner, "r2"] > 0.85
    assert scores.loc["mean", "r2"] <= 0
    assert list(scores["beats_baseline"]) == [True, True, False]


def test_recommend_finds_the_optimum_with_an_interval_and_precedents(model):
    best = scr.recommend(model=model, reaction_k="200 °C").iloc[0]
    assert best["basis"] == "predicted"
    assert "Mn(NO3)2" in best["materials"]
    assert abs(best["calcination_k"] - 750) < 50
    assert best["low"] < best["value"] < best["high"]
    assert best["value"] == pytest.approx(0.9, abs=0.07)
    assert best["reaction_k"] == 473.15
    assert "Mn(NO3)2" in best["precedents"][0]["materials"]


def test_limits_are_kept(model):
    limits = {"without": ["manganese", "V"], "with_elements": "Ti", "methods": "sol-gel"}
    found = scr.recommend(model=model, **limits, max_calcination_k=700, top=50)
    used = [set().union(*map(elements, names)) for names in found["materials"]]
    assert len(found) > 3
    assert all("Ti" in x and x.isdisjoint({"Mn", "V"}) for x in used)
    assert set(found["method"]) == {"sol-gel"}
    assert found["calcination_k"].max() <= 700


def test_random_routes_are_coherent(source):
    from zeolit.scr.features import Routes
    from zeolit.scr.importing import read_sheets

    reported = Routes.of([x for _, x in read_sheets(source("scr/tables"), print)[0].records])
    routes = random_routes(reported, Limits(), 5000, 0)
    roles = [[is_metal_source(x), is_support(x)] for x in routes.vocabulary]
    assert routes.has(roles, 2).all()
    calcined = routes.flags[:, FLAGS.index("step calcine")]
    kelvin = routes.numbers[:, NUMBERS.index("calcination_k")]
    assert 0 < calcined.mean() < 1
    assert (np.isfinite(kelvin) == calcined).all()
    assert 523 <= np.nanmin(kelvin) < np.nanmax(kelvin) <= 1298
    assert routes.flags[
        routes.flags[:, FLAGS.index("impregnation")], FLAGS.index("step impregnate")
    ].all()


def test_on_shuffled_targets_reported_routes_are_listed(run, rows):
    run("scr", "import", table("shuffled.csv", np.random.default_rng(0).permutation))
    assert not any(x["beats_baseline"] for x in rows("scr", "train"))
    command = "scr", "recommend", "--without", "vanadium", "--at", "473"
    message, found = run(*command, "--format", "table").stderr, rows(*command)
    assert "doesn't beat the mean" in message
    assert "Training" not in message
    allowed = scr.audit().query("reaction_k == 473")
    allowed = allowed[["NH4VO3" not in x for x in allowed["materials"]]]
    assert [x["value"] for x in found] == list(allowed["conversion"].nlargest(10))
    assert all(x["basis"] == "reported" and x["doi"] for x in found)


def test_a_papers_own_records_do_not_predict_each_other():
    def by_paper(planted):
        return np.repeat(np.random.default_rng(0).random(40), 5)

    model = scr.train(table("repeats.csv", by_paper, papers=40, each=5))
    assert model.scores()["r2"].max() < 0.2


@pytest.mark.parametrize("encoding", ["one-hot", "ascii"])
def test_the_papers_features_come_from_the_training_rows_alone(model, encoding):
    routes = model.routes
    cool = routes.part(routes.numbers[:, NUMBERS.index("calcination_k")] < 650)
    encoder = Encoder.fit(cool, encoding)
    features = dict(zip(encoder.names, encoder.features(routes).T, strict=True))
    assert features["calcination_k"].max() < 750
    assert np.isfinite(list(features.values())).all()
    first = model.records[0].materials[0]
    if encoding == "ascii":
        letters = [features[f"material 1, letter {n}"][0] for n in range(1, 31)]
        assert bytes(map(int, letters)).rstrip(b"\0").decode() == first.upper()
    else:
        assert features[first][0] == 1


def test_a_saved_model_recommends_alike_and_has_a_report(model, rows):
    import zeolit

    model.save("m.npz")
    expected = scr.recommend(model=model, routes=2000)["value"]
    assert [
        x["value"] for x in rows("scr", "recommend", "--model", "m.npz", "--routes", 2000)
    ] == list(expected)
    zeolit.scr_report(model, "page.html")
    assert Path("page.html").read_text("utf-8").count("<figure>") == 4


def test_selectivity_needs_records_of_it(run):
    run("scr", "import", table("t.csv"))
    assert "report selectivity" in run("scr", "train", "--target", "selectivity", status=1).stderr


def test_scr_models_of_format_1_still_recommend():
    model = scr.ScrModel.load(Path(__file__).parents[1] / "formats" / "scr_1.npz")
    assert np.corrcoef(model.predict(model.routes), model.values)[0, 1] > 0.9
    assert "Mn(NO3)2" in scr.recommend(model=model)["materials"][0]
