"""JZO has no built-in paper, so its sums are those of the articles written here."""

import os
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from samples import label, recipe_csv, write

import zeolit
from zeolit.store import articles, mining
from zeolit.store.listing import counted_recipes, recipes
from zeolit.store.mining import mine

pytestmark = pytest.mark.usefixtures("toy")

WITH_GE = "JZO was made from Si Ge with TEA at 400 K."
WITH_AL = "JZO was made from Si Al with TEA at 420 K."
TITLE = "Germanium in an invented framework"


def sums(element="Ge"):
    return label("JZO", element)[["with_element", "recipes", "papers"]].tolist()


def statuses(*inputs, **options):
    return mine(inputs or None, **options)["status"].tolist()


def test_a_mined_recipe_labels_its_framework_and_audit_quotes_it(article):
    found = mine([article("a.xml", WITH_GE, WITH_AL), article("b.xml", "None.", doi="10.5555/b")])
    assert found["frameworks"].tolist() == [["JZO"], []]
    assert found["reason"][1] == "nothing was made"
    assert sums() == [1, 2, 1]
    (paper,) = zeolit.audit("JZO", "Al").to_dict("records")
    assert (paper["doi"], paper["source"]) == ("10.5555/a", "mined")
    assert paper["evidence"].startswith(f"a.xml, paragraph 2: “{WITH_AL}”")
    assert paper["title"].startswith("An invented article")


def test_mining_again_reads_and_writes_nothing(article, toy):
    mine(article("papers/a.xml", WITH_GE).parent)
    before = Path("zeolit.db").read_bytes()
    assert statuses("papers") == statuses() == ["unchanged"]
    assert (len(toy.read), Path("zeolit.db").read_bytes()) == (1, before)


def test_with_no_input_the_same_folders_and_files_are_looked_at(article, monkeypatch):
    mine([article("papers/a.xml", WITH_GE).parent, article("b.xml", WITH_GE, doi="10.5555/b")])
    article("papers/c.xml", WITH_AL, doi="10.5555/c")
    article("b.xml", WITH_AL, doi="10.5555/b")
    monkeypatch.setenv("ZEOLIT_DB", str(Path("zeolit.db").absolute()))
    monkeypatch.chdir("papers")
    assert statuses() == ["unchanged", "added", "updated"]
    assert sums() == [1, 3, 3]


def test_changed_rules_mine_everything_again(article, toy):
    mine(article("a.xml", WITH_GE))
    toy.change(lambda recipe: replace(recipe, elements=frozenset({"Si"})))
    assert statuses() == ["updated"]
    assert sums() == [0, 1, 1]


def test_the_users_rules_are_remembered_until_they_are_dropped(article):
    mine(article("a.xml", WITH_GE), rules=write("mine.toml", ""))
    assert statuses() == ["unchanged"]
    Path("mine.toml").unlink()
    with pytest.raises(zeolit.ZeolitError, match="--no-rules"):
        mine()
    assert statuses(rules=()) + statuses() == ["updated", "unchanged"]


def test_mentions_are_kept_for_later_rules(article, toy, monkeypatch):
    mine(article("a.xml", WITH_GE))
    monkeypatch.setattr(mining, "chemical_mentions", lambda python, document: ["quinuclidine"])
    assert statuses(chemdataextractor="python") + statuses() == ["updated", "unchanged"]
    toy.change(lambda recipe: recipe)
    mine()
    assert toy.read == [[], ["quinuclidine"], ["quinuclidine"]]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("doi", ["10.5555/a", None])
def test_two_formats_of_a_paper_count_once_and_the_markup_wins(article, toy, order, doi):
    # The plainer file has lost an element of one recipe, and the OSDA of the other.
    toy.change(lambda x: replace(x, elements=x.elements - {"Ge"}) if x.evidence[0].start else x)
    files = [
        article("a.xml", WITH_GE, WITH_AL, title=TITLE),
        article("a.md", "First, " + WITH_GE, "JZO was grown from Al Si.", doi=doi, title=TITLE),
    ]
    mine(files[::order])
    assert sums() == [1, 2, 1]
    assert recipes(statuses="repeat")["evidence"].str.startswith("a.md").tolist() == [True] * 2


@pytest.mark.parametrize("order", [1, -1])
def test_a_supplement_adds_its_own_recipes_to_its_article(article, order):
    title = f"Supporting Information for “{TITLE.upper()}”"
    files = article("a.xml", WITH_GE, title=TITLE), article("si.md", WITH_AL, doi=None, title=title)
    mine(files[::order])
    assert sums() == [1, 2, 1]
    assert recipes()["doi"].tolist() == ["10.5555/a"] * 2


def test_a_supplement_that_states_more_of_a_recipe_counts_until_it_is_dropped(article):
    mine([article("a.xml", "JZO was perhaps made from Si Ge."), article("si.md", WITH_GE)])
    assert recipes()[["status", "temperature_k"]].to_numpy().tolist() == [["counted", 400]]
    Path("si.md").unlink()
    mine(prune=True)
    assert recipes()["status"].tolist() == ["waiting"]


def test_a_supplement_that_was_mined_first_joins_the_article_it_is_named_after(article):
    mine(article("papers/a_si.md", WITH_AL, doi=None, title="Methods").parent)
    assert statuses() == ["unchanged"]
    article("papers/a.xml", WITH_GE)
    assert (statuses(), sums()) == (["added", "updated"], [1, 2, 1])


def test_articles_without_a_doi_are_a_paper_each_and_their_copies_are_not(article):
    for name, text in ("a.md", WITH_GE), ("b.md", WITH_GE + " Twice."), ("copy.md", WITH_GE):
        mine(article(name, text, doi=None, title="Supporting Information"))
    assert sums() == [2, 2, 2]
    assert zeolit.audit("JZO")["doi"].isna().all()


@pytest.mark.parametrize(
    ("before", "after"),
    [("10.5555/a", "10.5555/a"), (None, None), (None, "10.5555/a"), ("10.5555/typo", "10.5555/a")],
)
def test_an_edited_file_replaces_its_recipes(article, query, before, after):
    mine(article("a.md", WITH_GE, doi=before, title=TITLE))
    assert statuses(article("a.md", WITH_AL, doi=after, title=TITLE)) == ["updated"]
    assert sums() == [0, 1, 1]
    assert query("SELECT text FROM quotes") == [(WITH_AL,)]


@pytest.mark.parametrize("doi", ["10.5555/b", None])
def test_another_paper_saved_over_a_file_loses_nothing(article, doi):
    mine(article("download.xml", WITH_GE))
    mine(article("download.xml", WITH_AL, doi=doi, title=TITLE))
    assert sums() == [1, 2, 2]


def test_a_moved_file_is_followed_without_being_read(article, toy):
    mine(article("new/a.xml", WITH_GE).parent)
    Path("new").rename("done")
    shutil.copytree("done", "backup")
    assert statuses("done", "backup") == ["moved", "added"]
    assert (len(toy.read), sums()) == (2, [1, 1, 1])


@pytest.mark.parametrize(("name", "text"), [("b.xml", WITH_GE), ("done/a.xml", WITH_AL)])
def test_a_file_renamed_or_moved_and_edited_is_still_one_file(article, name, text):
    mine(first := article("a.xml", WITH_GE))
    first.unlink()
    assert statuses(article(name, text)) == ["moved"]
    assert recipes()["quotes"].tolist() == [[text]]


def test_files_that_swap_names_keep_no_stale_recipes(article):
    for first, second in ("a.xml", "b.xml"), ("b.xml", "a.xml"):
        article(first, WITH_GE), article(second, WITH_GE, doi="10.5555/b")
        mine(["a.xml", "b.xml"])
    article("a.xml", WITH_AL, doi="10.5555/b"), article("b.xml", WITH_AL)
    mine()
    assert sums() == [0, 2, 2]


def test_a_deleted_file_keeps_its_recipes_until_it_is_pruned(article):
    mine(article("papers/a.xml", WITH_GE).parent)
    Path("papers/a.xml").unlink()
    assert (statuses(), sums()) == ([], [1, 1, 1])
    assert (statuses(prune=True), sums()) == (["dropped"], [0, 0, 0])


NAMES = st.sampled_from(["a.xml", "b.xml", "c/a.xml", "a.md"])
ELEMENTS = st.sets(st.sampled_from(["Ge", "Al", "B"]))
CHANGES = st.one_of(
    st.tuples(st.just("save"), NAMES, st.tuples(st.sampled_from("ab"), ELEMENTS)),
    st.tuples(st.sampled_from(["move", "copy", "delete"]), NAMES, NAMES),
)


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.lists(CHANGES, min_size=1, max_size=4), min_size=2, max_size=4))
def test_any_history_of_a_folder_ends_as_mining_it_afresh_does(article, sessions):
    folder = Path(tempfile.mkdtemp(dir="."))
    article(f"{folder}/c/kept.xml", WITH_GE, doi="10.5555/kept")
    for changes in sessions:
        for action, name, other in changes:
            file = folder / name
            if action == "save":
                texts = [f"JZO was made from Si {element}." for element in sorted(other[1])]
                article(str(file), "Text.", *texts, doi=f"10.5555/{other[0]}")
            elif action == "delete":
                file.unlink(missing_ok=True)
            elif file.exists() and name != other and file.suffix == Path(other).suffix:
                (shutil.move if action == "move" else shutil.copy)(file, folder / other)
        mine(folder, db=folder / "old.db")
    found = []
    for db in folder / "old.db", folder / "new.db":
        mine(folder, db=db, prune=True)
        found.append(zeolit.audit("JZO", db=db)[["doi", "elements"]].to_numpy().tolist())
    assert found[0] == found[1]


def test_a_name_that_is_not_utf_8_is_not_taken_for_gone(article):
    mine(article(os.fsdecode(b"caf\xe9.xml"), WITH_GE))
    assert (statuses(prune=True), sums()) == (["unchanged"], [1, 1, 1])


def test_bad_files_are_named_and_the_good_are_stored(article):
    mine(article("papers/a.xml", WITH_GE))
    write("papers/a.xml", "<article><body>")
    article("papers/b.xml", "Explode.", doi="10.5555/b")
    article("papers/c.xml", WITH_AL, doi="10.5555/c")
    failures = []
    assert statuses("missing.xml", "papers", on_failure=failures.append) == ["added"]
    assert [str(x).split(":")[0] for x in failures] == [
        "missing.xml",
        "papers/a.xml",
        "papers/b.xml",
    ]
    assert sums() == [1, 2, 2]


def test_text_that_sqlite_refuses_fails_its_file_alone(article, toy):
    toy.change(lambda x: replace(x, osda="\ud800") if "Ge" in x.elements else x)
    files, failures = [article("a.xml", WITH_GE), article("b.xml", WITH_AL, doi="10.5555/b")], []
    assert statuses(*files, on_failure=failures.append) == ["added"]
    assert str(failures[0]).startswith("a.xml: its text is not valid Unicode")


def test_a_run_that_stores_nothing_creates_nothing():
    with pytest.raises(zeolit.ZeolitError, match=r"a\.xml"):
        mine(write("a.xml", ""))
    assert mine(prune=True).empty
    assert recipes().empty
    assert list(counted_recipes()) == []
    assert not Path("zeolit.db").exists()


def test_a_file_is_stored_whole_or_not_at_all(article, monkeypatch):
    mine(article("a.xml", WITH_GE))
    before = Path("zeolit.db").read_bytes()
    monkeypatch.setattr(articles, "settle", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        mine(article("a.xml", WITH_AL))
    assert Path("zeolit.db").read_bytes() == before


def test_only_sure_recipes_of_a_winning_source_count(article):
    others = (
        "JZO was perhaps made from B.",
        "amorphous was made from Zn.",
        "Novel was made from Be.",
    )
    mine(article("a.xml", "JZO+JZT was made from Si Ge with TEA at 400 K.", *others))
    zeolit.import_recipes(recipe_csv("10.5555/a,JZT,Si Ga,Tetra-Ethyl ammonium"))
    expected = ["counted", "overlap", "waiting", "failed", "uncoded", "counted"]
    assert recipes()["status"].tolist() == expected
    assert sums("B") == [0, 1, 1]
    counted = [(x.framework, x.osda, x.temperature_k, x.paper.doi) for x in counted_recipes()]
    assert counted == [
        ("JZO", "TEA", 400, "10.5555/a"),
        ("JZT", "Tetra-Ethyl ammonium", None, "10.5555/a"),
    ]
    assert recipes("jzt", with_elements=["si", "Ge"])["source"].tolist() == ["mined"]
    assert recipes(osda="tetraethyl", doi="doi:10.5555/A")["source"].tolist() == ["user"]
    assert recipes(doi="10.5555/b").empty
