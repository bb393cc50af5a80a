import shutil
from pathlib import Path

import pytest
from samples import write

import zeolit
from zeolit import scr
from zeolit.resources import EXAMPLES

DOI = "10.5555/invented.scr.1"


@pytest.fixture
def article():
    return Path(shutil.copy(EXAMPLES / "scr" / "copper-chabazite.md", "paper.md"))


def test_mining_again_changes_nothing_and_a_copy_only_repeats(article):
    assert scr.mine(article)["records"][0] == 4
    assert scr.mine()["status"].tolist() == ["unchanged"]
    assert scr.mine(write("copy.md", article.read_text("utf-8") + "\n"))["repeats"][0] == 4
    assert len(scr.audit()) == 4


def test_the_two_packs_leave_each_others_findings_alone(article):
    shutil.copytree(EXAMPLES / "articles", "all")
    shutil.move(article, "all")
    zeolit.mine("all")
    before = zeolit.recipes()
    scr.mine("all")
    assert set(zeolit.mine()["status"]) == set(scr.mine()["status"]) == {"unchanged"}
    assert len(before)
    assert zeolit.recipes().equals(before)
    assert len(scr.audit("CHA")) == 4


def test_decisions_outlast_an_edit_and_can_be_undone(article, run, rows):
    scr.mine(article)
    first, second = scr.audit("Cu-SSZ")["id"]
    run("review", "reject", first, "--note", "a typo")
    run("scr", "correct", second, "conversion=55%", "reaction_c=160")
    write(article, article.read_text("utf-8").replace("550 °C", "600 °C"))
    scr.mine()
    (left,) = rows("scr", "audit", "Cu-SSZ")
    assert (left["conversion"], left["reaction_k"], left["calcination_k"]) == (0.55, 433.15, 873.15)
    assert {x["decision"] for x in rows("review", "log")} == {"rejected", "corrected"}
    assert "94% NOx conversion" in run("review", "show", first).stdout
    run("review", "undo", first, second)
    assert list(scr.audit("Cu-SSZ")["conversion"]) == [0.94, 0.51]
    assert "3 SCR record" not in run("audit", "CHA").stderr
    assert "4 SCR record" in run("audit", "CHA").stderr
    run("review", "reject", DOI)
    assert scr.audit().empty


def test_a_doubtful_record_waits_until_it_is_accepted(run, rows):
    scr.mine(write("note.txt", "The NOx conversion reached 90% at 200 °C."))
    (waiting,) = rows("scr", "review")
    assert "zeolit scr review" in run("review").stderr
    run("review", "accept", waiting["id"])
    assert list(scr.audit()["status"]) == ["counted"]


def test_a_table_as_people_type_it_is_the_clean_one():
    clean = "doi,catalyst,materials,conversion,reaction_k,calcination_h,method\n"
    clean += "10.5555/a,Cu-SSZ-13,Cu(NO3)2; SSZ-13,0.925,473.15,1.5,ion-exchange\n"
    typed = "My runs\r\n\r\n"
    typed += "DOI;Catalyst;Materials;Conversion (%);Reaction (°C);Calcination_h;Method\r\n"
    typed += "https://doi.org/10.5555/A;Cu-SSZ-13;Cu(NO3)2, SSZ-13;92,5;200;90 min;Ion exchange\r\n"
    scr.import_tables([write("clean.csv", clean), write("typed.csv", typed)])
    assert list(scr.audit(statuses=["counted", "repeat"])["status"]) == ["counted", "repeat"]
    assert scr.audit()["framework"][0] == "CHA"


@pytest.mark.parametrize("cell", ["80000 h-1", "80 000 h⁻¹", "80000 1/h", "80000/h"])
def test_a_space_velocity_may_carry_its_unit(cell):
    scr.import_tables(write("t.csv", f"conversion,GHSV\n0.9,{cell}\n"))
    assert scr.audit()["ghsv_per_h"][0] == 80_000


def test_a_last_decimal_of_1_is_not_part_of_the_unit():
    scr.import_tables(write("t.csv", "conversion,GHSV\n0.9,80000.1/h\n"))
    assert scr.audit()["ghsv_per_h"][0] == 80_000.1


@pytest.mark.parametrize("row", ["-,-,-", "---,---,---", "-,°C,h-1", "-,[°C],1/h"])
def test_a_row_of_units_or_dashes_is_no_record(row):
    scr.import_tables(write("t.csv", f"conversion,reaction_c,GHSV\n{row}\n0.9,200,80000\n"))
    assert scr.audit()[["reaction_k", "ghsv_per_h"]].to_numpy().tolist() == [[473.15, 80_000]]


def test_a_bad_row_is_named_and_loses_nothing(run):
    header = "doi,catalyst,conversion,reaction_k\n"
    write("t.csv", f"{header}10.5555/a,Mn/TiO2,0.9,500\n10.5555/b,Fe/TiO2,0.5,500\n")
    run("scr", "import", "t.csv")
    write("t.csv", f"{header}10.5555/a,Mn/TiO2,0.8,500\n10.5555/b,Fe/TiO2,0.5,200\n")
    assert "line 3: reaction_k is 200" in run("scr", "import", "t.csv", status=1).stderr
    assert dict(scr.audit()[["doi", "conversion"]].to_numpy()) == {
        "10.5555/a": 0.8,
        "10.5555/b": 0.5,
    }


def test_what_extract_writes_can_be_imported_and_outranks_the_mined(article, run):
    run("scr", "extract", article, "-o", "found.csv")
    scr.mine(article)
    run("scr", "import", "found.csv")
    own, mined = (
        scr.audit(statuses=x).loc[:, "catalyst":"calcination_h"] for x in ("counted", "overlap")
    )
    assert len(own) == 4
    assert own.equals(mined)


def test_the_published_tables(source, rows):
    (summary,) = rows("scr", "import", source("scr/tables"))
    assert (summary["records"], summary["papers"], summary["doubtful"]) == (446, 446, 13)
    found = scr.audit()
    assert found["ghsv_per_h"].min() > 100  # Not the flows in mL/min
    assert found["calcination_k"].min() > 0
