import json
from pathlib import Path

import lxml.html
import numpy as np
import pytest
from rdkit import Chem
from samples import write

from zeolit import osda
from zeolit.errors import ZeolitError, raise_failure
from zeolit.osda import evolution
from zeolit.osda.model import built_in_model
from zeolit.osda.molecules import graph_features
from zeolit.osda.reactions import react
from zeolit.osda.routes import Catalogue


@pytest.fixture(scope="module")
def catalogue():
    return Catalogue.read(None, raise_failure)


def search(catalogue, trials, checkpoint=None, jobs=1, seed=0, evolves=True):
    model = built_in_model()
    made = evolution.Search(model, model.host("BEA"), catalogue, osda.Filters(), 5, seed, evolves)
    return list(made.run(trials, checkpoint, jobs))[-1]


def test_every_route_replayed_from_its_reagents_gives_its_molecule(catalogue):
    found = search(catalogue, 1500).best
    assert {x.steps for x in found} >= {1, 2, 3}
    for scored in found:
        at_hand = set(catalogue.names)
        steps = scored.route.listed(catalogue.names)
        for step in steps:
            assert at_hand.issuperset(step["reactants"])
            at_hand.add(product := react.__wrapped__(step["reaction"], tuple(step["reactants"])))
        assert product == scored.route.smiles
        assert len(steps) <= 5


def test_evolution_beats_random_routes(catalogue):
    evolved, sampled = (search(catalogue, 4000, evolves=x).best[:50] for x in (True, False))
    assert np.mean([x.energy for x in evolved]) < np.mean([x.energy for x in sampled])


def test_a_resumed_search_ends_as_an_unbroken_one_on_any_cores(catalogue, monkeypatch):
    monkeypatch.setattr(evolution, "_ROUND_TRIALS", 400)
    monkeypatch.setattr("zeolit.parallel.HEAD_START_SECONDS", 0)
    search(catalogue, 400, Path("run.npz"))
    resumed, whole = search(catalogue, 800, Path("run.npz"), jobs=2), search(catalogue, 800)
    assert resumed.best == whole.best
    assert resumed.trials == 800
    with pytest.raises(ZeolitError, match="another"):
        search(catalogue, 800, Path("run.npz"), seed=1)


def test_a_stored_search_of_format_1_goes_on(monkeypatch):
    stored = Path(__file__).parents[1] / "formats" / "osda_search_1.npz"
    checkpoint = write("run.npz", stored.read_bytes())
    # A search goes on only with the model that began it, and the built-in one may be retrained.
    with evolution.FORMAT.opened(checkpoint) as (about, _):
        monkeypatch.setattr(evolution.Search, "_digest", lambda self: about["search"])
    shelf = ["CI", "CCI", "C1CCNCC1", "NC1CCCCC1"]
    found = osda.design("CHA", reagents=shelf, trials=1, steps=2, checkpoint=checkpoint)
    assert (found.trials, found.scored) == (100, 6)
    assert "CC[N+]1(CC)CCCCC1" in set(found.table["smiles"])


@pytest.mark.parametrize(
    ("smiles", "passes"),
    [
        ("CC[N+](CC)(CC)CC", True),
        ("C[N+](C)(C)CCO", False),
        ("C[N+](C)(C)CC#C", False),
        ("C[N+](C)(C)CCCCCCCC", False),
        ("C[N+](C1CCCCC1)(C1CCCCC1)C1CCCCC1", False),
        ("C1CCNCC1", False),
    ],
)
def test_the_filters(smiles, passes):
    filters, features = osda.Filters(), graph_features(Chem.MolFromSmiles(smiles))
    assert (filters.allows_elements(smiles) and filters.passes(features[None])[0]) == passes


def test_a_users_catalogue_gives_a_table_an_sdf_and_a_page(run, rows):
    write("shelf.smi", "CI <b>MeI</b>\nCCI\nC1CCNCC1.Cl piperidine HCl\nNC1CCCCC1\nBrCCCCBr\n")
    command = "osda", "design", "--framework", "CHA", "--reagents", "shelf.smi", "--trials", 200
    found = rows(*command, "--top", 5, "--steps", 2)
    assert len(found) == 5
    assert all(row["in_domain"] and row["steps"] <= 2 for row in found)
    assert [row["energy"] for row in found] == list(
        osda.predict([row["smiles"] for row in found], "CHA")["energy"]
    )

    run(*command, "--top", 5, "--steps", 2, "-o", "best.sdf", "--report", "best.html")
    molecule = next(Chem.SDMolSupplier("best.sdf"))
    assert Chem.MolToSmiles(molecule, isomericSmiles=False) == found[0]["smiles"]
    assert json.loads(molecule.GetProp("route")) == found[0]["route"]
    assert float(molecule.GetProp("predicted_energy")) == found[0]["energy"]
    page = lxml.html.fromstring(Path("best.html").read_text(encoding="utf-8"))
    assert "<b>MeI</b>" in page.text_content()
    assert len(page.xpath("//h2")) == 5


def test_reagents_that_make_nothing_end_with_a_message(run):
    write("shelf.smi", "Brc1ccccc1\n")
    result = run("osda", "design", "--framework", "CHA", "--reagents", "shelf.smi")
    assert "No molecule" in result.stderr
