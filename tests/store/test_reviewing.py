from dataclasses import replace
from pathlib import Path

import pytest
from samples import label, recipe_csv, write

import zeolit
from zeolit.store.listing import STATUSES, counted_recipes, recipes
from zeolit.store.mining import mine
from zeolit.store.review_log import decisions, evidence
from zeolit.store.reviewing import accept, correct, reject, undo

pytestmark = pytest.mark.usefixtures("toy")

SURE = "JZO was made from Si Al with TEA at 420 K."
DOUBTFUL = "JZO was perhaps made from Si Ge with TEA at 400 K."
TITLE = "Germanium in an invented framework"


def sums(element="Ge", code="JZO"):
    return label(code, element)[["with_element", "recipes"]].tolist()


def id_of(element):
    return recipes(with_elements=element, statuses=STATUSES)["id"][0]


def test_accepting_a_recipe_keeps_the_papers_other_recipes(article):
    mine(article("a.xml", SURE, DOUBTFUL))
    assert (sums(), zeolit.Audit.of("JZO").waiting) == ([0, 1], 1)
    accept(id_of("Ge"))
    assert (sums(), zeolit.Audit.of("JZO").waiting) == ([1, 2], 0)
    (paper,) = zeolit.audit("JZO", "Ge").to_dict("records")
    assert (paper["source"], paper["quotes"]) == ("reviewed", [DOUBTFUL, SURE])


def test_accepting_a_paper_accepts_all_that_waits(article):
    mine(article("a.xml", DOUBTFUL, DOUBTFUL.replace("Si", "B")))
    accept("https://doi.org/10.5555/A")
    assert sums() == [2, 2]
    with pytest.raises(zeolit.ZeolitError, match="is waiting"):
        accept("10.5555/a")


def test_a_reviewed_recipe_outranks_a_table_and_says_so(article, caplog):
    zeolit.import_recipes(recipe_csv("10.5555/a,JZO,Si Zn"))
    mine(article("a.xml", DOUBTFUL))
    with caplog.at_level("INFO", "zeolit"):
        accept(id_of("Ge"))
    assert (sums(), sums("Zn")) == ([1, 1], [0, 1])
    assert "in place of user" in caplog.text


def test_corrections_add_up_and_keep_the_id_and_the_evidence(article):
    mine(article("a.xml", SURE))
    correct(key := id_of("Al"), elements="si, gallium", note="misread")
    correct(key, framework="jzt", time_h=5)
    accept(key)
    (recipe,) = counted_recipes()
    assert (recipe.framework, recipe.elements, recipe.time_h) == ("JZT", {"Si", "Ga"}, 5)
    assert (sums("Al"), id_of("Ga")) == ([0, 0], key)
    assert f"(since corrected): “{SURE}”" in zeolit.audit("JZT", "Ga")["evidence"][0]
    assert decisions()[["decision", "note"]].to_numpy().tolist() == [["corrected", "misread"]]
    assert set(evidence(key)["quote"]) == {SURE}


@pytest.mark.parametrize("decide", [accept, reject, lambda key: correct(key, elements="B")])
def test_undo_restores_what_was_there(article, query, decide):
    mine(article("a.xml", SURE, DOUBTFUL))
    tables = "sources", "recipes", "elements", "evidence", "quotes", "decisions"
    before = [query(f"SELECT * FROM {table}") for table in tables]
    for key in recipes()["id"]:
        decide(key)
        assert len(decisions()) == 1
        undo(key)
    assert [query(f"SELECT * FROM {table}") for table in tables] == before
    with pytest.raises(zeolit.ZeolitError, match="no decision"):
        undo(key)


REMINED = {
    "spans shift": lambda article, toy: article("a.xml", "New text.", "So " + DOUBTFUL, SURE),
    "the sentence is reworded": lambda article, toy: article(
        "a.xml", SURE, "JZO was grown from Ge Si at 400 K."
    ),
    "rules read other values": lambda article, toy: toy.change(
        lambda x: replace(x, osda="tetraethylammonium", temperature_k=1.0, doubts=())
    ),
    "rules find one more element": lambda article, toy: toy.change(
        lambda x: replace(x, elements=x.elements | {"Na"}, doubts=())
    ),
    "another format arrives": lambda article, toy: article(
        "a.md", SURE, "JZO was made from Si Ge."
    ),
    "the file is renamed": lambda article, toy: Path("a.xml").rename("b.xml"),
}


@pytest.mark.parametrize("change", REMINED)
@pytest.mark.parametrize(
    ("decide", "expected"),
    [(accept, [1, 2]), (reject, [0, 1]), (lambda key: correct(key, elements="B"), [0, 2])],
    ids=["accept", "reject", "correct"],
)
def test_a_decision_survives_mining_again(article, toy, change, decide, expected):
    mine(article("a.xml", SURE, DOUBTFUL))
    decide(id_of("Ge"))
    REMINED[change](article, toy)
    assert set(mine(".")["status"]) != {"unchanged"}
    assert sums() == expected
    assert recipes(statuses="waiting").empty
    assert decisions()["found"].tolist() == [True]


def test_an_accepted_recipe_outlives_rules_that_miss_it(article, toy):
    mine(article("a.xml", DOUBTFUL))
    accept(id_of("Ge"))
    toy.change(lambda recipe: None)
    mine()
    assert (sums(), decisions()["found"].tolist()) == ([1, 1], [False])


def test_a_rejection_does_not_pass_to_the_next_recipe_of_its_sentence(article, toy):
    toy.change(lambda x: replace(x, evidence=[replace(x.evidence[0], quote="One sentence " * 3)]))
    mine(article("a.xml", SURE, SURE.replace("Al", "Ge")))
    reject(id_of("Al"))
    mine(article("a.xml", SURE.replace("Al", "Ge")))
    assert sums() == [1, 1]


def test_accepting_a_rejected_recipe_takes_the_values_on_show(article, toy):
    mine(article("a.xml", SURE))
    reject(id_of("Al"), note="it lacks sodium")
    toy.change(lambda x: replace(x, elements=x.elements | {"Na"}))
    mine()
    accept(id_of("Na"))
    assert (sums("Na"), decisions()["note"].tolist()) == ([1, 1], ["it lacks sodium"])


def test_a_repeat_points_to_the_recipe_to_decide_on(article):
    mine([article("a.xml", SURE), article("a.md", "JZO was made from Si Al.")])
    with pytest.raises(zeolit.ZeolitError, match=f"only repeats {id_of('Al')}"):
        reject(recipes(statuses="repeat")["id"])


def test_one_phase_of_a_mixture_is_rejected_alone(article):
    mine(article("a.xml", "JZO+JZT was made from Si Ge."))
    reject(recipes("JZT")["id"])
    assert (sums(), sums(code="JZT")) == ([1, 1], [0, 0])


def test_decisions_follow_an_article_that_gets_its_doi(article):
    mine(article("a.md", SURE, DOUBTFUL, doi=None, title=TITLE))
    accept(id_of("Ge"))
    reject(id_of("Al"))
    reject("a.md")
    mine(article("a.xml", SURE, DOUBTFUL, title=TITLE))
    assert sums() == [0, 0]
    undo("10.5555/a")
    assert (sums(), zeolit.audit("JZO")["doi"].tolist()) == ([1, 1], ["10.5555/a"])


def test_a_built_in_paper_is_rejected_in_every_source_and_restored(article):
    before = zeolit.labels("LTN")
    (doi,) = zeolit.audit("LTN")["doi"]
    reject(doi.upper(), note="retracted")
    mine(article("a.xml", "LTN was made from Si Ge.", doi=doi))
    zeolit.import_recipes(recipe_csv(f"{doi},LTN,Si B"))
    assert zeolit.labels("LTN")["label"].isna().all()
    assert zeolit.Audit.of("LTN").rejected == (doi,)
    assert recipes().empty
    with pytest.raises(zeolit.ZeolitError, match="was rejected"):
        accept(id_of("Ge"))
    undo(doi)
    reject(id_of("B"))
    assert zeolit.labels("LTN").equals(before)


def test_a_paper_is_rejected_for_one_framework(article):
    mine(article("a.xml", "JZO+JZT was made from Si Ge."))
    reject("10.5555/a", framework="jzt")
    assert (sums(), sums(code="JZT")) == ([1, 1], [0, 0])
    with pytest.raises(zeolit.ZeolitError, match="no recipe for CHA"):
        reject("10.5555/a", framework="CHA")


def test_a_decision_on_a_row_survives_importing_again():
    zeolit.import_recipes(recipe_csv("10.5555/a,JZO,Si Ge", "10.5555/a,JZO,Si B"))
    reject(id_of("Ge"))
    zeolit.import_recipes(recipe_csv("10.5555/a,JZO,Si Al", "10.5555/a,JZO,Ge Si"), replace=True)
    assert sums() == [0, 1]


def test_reviewing_published_rows_keeps_their_number():
    lines = "10.5555/a,JZO,Ge\n" * 2 + "10.5555/a,JZO,Si\n" * 3
    zeolit.import_recipes(write("jensen.csv", "doi,Code,syn1\n" + lines))
    accept(id_of("Ge"))
    assert sums() == [2, 5]


def test_a_mistyped_name_changes_nothing(article):
    with pytest.raises(zeolit.ZeolitError, match="no known recipe"):
        reject("10.5555/nowhere")
    assert decisions().empty
    assert not Path("zeolit.db").exists()
    mine(article("a.xml", SURE))
    with pytest.raises(zeolit.ZeolitError, match="r123 is no known"):
        reject([id_of("Al"), "r123"])
    assert decisions().empty


@pytest.mark.parametrize(
    "values", [{}, {"elements": "Si Xx"}, {"framework": "XYZ"}, {"time_h": float("nan")}]
)
def test_a_correction_is_checked(article, values):
    mine(article("a.xml", SURE))
    with pytest.raises(ValueError, match=r"name a value|not an|above 0"):
        correct(id_of("Al"), **values)
