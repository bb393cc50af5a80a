import pickle
from pathlib import Path

import pytest

from zeolit.crystal.codes import iza_codes
from zeolit.mining.files import extract
from zeolit.mining.rules import load_rules

TEXT = "SSZ-13 was made from 1 SiO2 : 0.05 Al2O3 : 0.2 TMAdaOH : 20 H2O, heated at 160 °C for 4 d."
NEW = "Newsil-7 was made from Silicagen, NaOH and QXOH, and was cooked at 160 °C for 4 days."
RULES = """
[materials]
"*BEA" = ["Newsil-7"]
[reagents]
"Si Ge" = ["Silicagen"]
[osdas]
QX = "quixotinium"
[steps]
crystallize = ["cooked"]
"""


def write(name, text):
    Path(name).write_text(text, "utf-8")
    return name


def test_extract_gives_a_row_for_each_recipe_and_makes_no_database(rows):
    [row] = rows("extract", write("a.txt", TEXT))
    assert (row["file"], row["doi"], row["frameworks"]) == ("a.txt", None, ["CHA"])
    assert (row["elements"], row["temperature_k"], row["time_h"]) == (["Al", "Si"], 433.15, 96)
    assert row["gel"] == {"SiO2": 1, "Al2O3": 0.05, "TMAdaOH": 0.2, "H2O": 20}
    assert "TMAdaOH" in row["osda"]
    assert row["evidence"][0]["quote"] == TEXT
    assert [path.name for path in Path().iterdir()] == ["a.txt"]


def test_steps_and_python_calls(rows):
    [step] = rows("extract", "--steps", write("a.txt", TEXT))
    assert (step["step"], step["temperature_k"], step["time_h"]) == ("heat", 433.15, 96)
    assert extract("a.txt")["frameworks"].tolist() == [["CHA"]]


def test_every_output_format(run):
    write("a.txt", TEXT), write("b.txt", "Beta was made from TEOS, TEAOH and HF at 413 K for 9 d.")
    assert "CHA" in run("extract", "a.txt", "--format", "table").stdout
    assert "433.15" in run("extract", "a.txt").stdout
    run("extract", "a.txt", "b.txt", "-o", "out.parquet")
    assert Path("out.parquet").stat().st_size


def test_a_bad_file_is_named_and_a_barren_one_explained(run):
    files = write("a.txt", TEXT), "gone.xml", write("b.txt", "Zeolite Y was purchased from Tosoh.")
    result = run("extract", *files, status=1)
    assert "CHA" in result.stdout
    assert "gone.xml: no such file" in result.stderr
    assert "b.txt: no recipe: its zeolite was bought" in result.stderr


def test_a_rule_file_adds_names_and_patterns(rows):
    assert rows("extract", write("a.txt", NEW)) == []
    [row] = rows("extract", "a.txt", "--rules", write("mine.toml", RULES))
    assert (row["frameworks"], row["elements"]) == (["BEA"], ["Ge", "Na", "Si"])
    assert (row["osda"], row["time_h"]) == ("quixotinium hydroxide (QXOH)", 96)


def test_a_users_name_overrides_a_built_in_one(rows):
    rules = write("mine.toml", '[materials]\nAEI = ["SSZ-13"]')
    assert rows("extract", write("a.txt", TEXT), "--rules", rules)[0]["frameworks"] == ["AEI"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[materials", "must be TOML"),
        ("[zeolites]\nCHA = ['X-1']", "not one of the tables"),
        ("[materials]\nXYZ = ['X-1']", "IZA code"),
        ("[materials]\nCHA = 'X-1'", "list of texts"),
        ("[reagents]\nsilicon = ['X']", "element symbols"),
        ("[cues]\ntreatment = ['(']", "not a regular expression"),
        ("[cues]\ntreatment = ['a*']", "matches empty text"),
        ("[cues]\ntreatmnet = ['a']", "must be one of"),
    ],
)
def test_a_faulty_rule_file_is_refused_with_its_fault(run, text, message):
    result = run("extract", write("a.txt", TEXT), "--rules", write("mine.toml", text), status=2)
    assert message in result.stderr


def test_the_version_follows_the_users_file_and_rules_are_light():
    first = load_rules([write("mine.toml", RULES)])
    assert first == load_rules(["mine.toml"]) == pickle.loads(pickle.dumps(first))
    second = load_rules([write("mine.toml", RULES.replace("Newsil", "Oldsil"))])
    assert len({load_rules().version, first.version, second.version}) == 3
    assert len(pickle.dumps(load_rules())) < 200


def test_every_built_in_name_has_one_approved_code():
    rules = load_rules()
    for table in ("materials", "phosphates", "material_patterns"):
        assert rules.table(table).keys() - {"none"} <= iza_codes()
    for table in ("materials", "phosphates"):
        names = [str(name).lower() for names in rules.table(table).values() for name in names]
        assert len(names) == len(set(names))


def test_finding_nothing_replaces_an_earlier_result_but_failing_does_not(run):
    earlier = Path(write("found.json", '[{"frameworks": ["CHA"]}]'))
    run("extract", "absent.txt", "-o", earlier, status=1)
    assert "CHA" in earlier.read_text()
    run("extract", write("off topic.txt", "The weather was fine all week."), "-o", earlier)
    assert earlier.read_text() == "[]\n"
