import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import openpyxl
import pytest
from samples import label, recipe_csv, write

import zeolit
from zeolit.doi import parse_doi
from zeolit.resources import EXAMPLES
from zeolit.store import importing, schema


def query(sql):
    with closing(sqlite3.connect("zeolit.db")) as connection, connection:
        return connection.execute(sql).fetchall()


def refusals(*files, **options):
    failures = []
    zeolit.import_recipes(files, on_failure=failures.append, **options)
    return [str(failure) for failure in failures]


def workbook(name, *rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(name)
    return name


@pytest.mark.parametrize(
    "text",
    [
        " 10.1021/JA011513O ",
        "101021ja011513o",
        "10.1021_ja011513o",
        "doi: 10.1021/ja011513o.",
        "https://doi.org/10.1021%2Fja011513o",
        "http://dx.doi.org/10.1021/ja011513o",
        "https://pubs.acs.org/doi/10.1021/ja011513o?ref=x",
    ],
)
def test_a_doi_has_one_spelling(text):
    assert parse_doi(text) == "10.1021/ja011513o"


CLEAN = "doi,framework,elements,osda,time_h\n10.5555/a,SEW,Si B,é,1.5\n10.5555/b,SEW,Si Na,,\n"
AS_SAVED = {
    "byte-order mark and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace("1.5", "1,5"),
    "Excel's Unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "a title and empty rows": "My recipes\n\n" + CLEAN.replace("\n", "\n,,,\n"),
    "capitals and spaces": CLEAN.replace("doi,framework", " DOI , Framework").replace("_h", " (h)"),
    "marks and case": CLEAN.replace("SEW", "*-sew").replace("Si B", '"si, BORON, seeds, ethanol"'),
    "a separator at each line's end": CLEAN.replace("\n", ",\n").replace("time_h,", "time_h"),
    "no-break spaces and stray codes": CLEAN.replace("Si B,é", "Si\xa0B,\x1b[1me\u0301\x1b[0m\0"),
    "a Markdown fence": f"```csv\n{CLEAN}```\n",
    "a row of sums": CLEAN + "Total,,,,1.5\n",
    "a row of units": CLEAN.replace("time_h\n", "time\n,,-,,(min)\n").replace("1.5", "90"),
    "units in cells": CLEAN.replace("1.5", "90 min"),
    "another unit": CLEAN.replace("time_h", "Crystallisation time (days)").replace("1.5", "0.0625"),
}


@pytest.mark.parametrize("form", AS_SAVED)
def test_a_table_as_people_save_it(form):
    zeolit.import_recipes(write("my é.csv", AS_SAVED[form]))
    assert query("SELECT doi, framework, osda, time_h FROM recipes") == [
        ("10.5555/a", "SEW", "é", 1.5),
        ("10.5555/b", "SEW", None, None),
    ]
    assert query("SELECT element FROM elements") == [("B",), ("Si",), ("Na",), ("Si",)]


@pytest.mark.parametrize(
    ("cells", "hours"),
    [
        (["1.200", "60,5"], 1200),
        (["1,200", "60,5"], 1.2),
        (["1,200", "60.5 h"], 1200),
        (["1.200", "60.5"], 1.2),
        (["1\xa0200"], 1200),
        (["1.200,5"], 1200.5),
        (["1,200.5"], 1200.5),
        (["0,125"], 0.125),
        (["1.2E+03"], 1200),
    ],
)
def test_the_other_cells_tell_thousands_from_decimals(cells, hours):
    lines = [f"SEW;Si;{cell}" for cell in cells]
    zeolit.import_recipes(recipe_csv(*lines, header="framework;elements;time_h"))
    assert query("SELECT time_h FROM recipes")[0] == (hours,)


@pytest.mark.parametrize("cell", ["150 °C", "150℃", "150ºC", "423.15 K", "150"])
def test_a_temperature_in_any_unit(cell):
    zeolit.import_recipes(recipe_csv(f"SEW,Si,{cell}", header="framework,elements,Temp. (°C)"))
    assert query("SELECT temperature_k FROM recipes") == [(423.15,)]


def test_a_workbooks_merged_cells_fill_their_rows_and_its_numbers_are_never_thousands():
    rows = ["10.5555/a", "SEW", "Si", 1.125], [None, "JZO", "Al", "60,5"]
    book = openpyxl.load_workbook(
        workbook("a.xlsx", ["doi", "framework", "elements", "time_h"], *rows)
    )
    book.active.merge_cells("A2:A3")
    book.save("a.xlsx")
    zeolit.import_recipes("a.xlsx")
    assert query("SELECT doi, time_h FROM recipes") == [("10.5555/a", 1.125), ("10.5555/a", 60.5)]


def test_the_example_table_imports_whole():
    summary = zeolit.import_recipes(EXAMPLES / "recipes.csv")
    assert summary.loc[0, ["recipes", "papers", "failed_runs", "no_doi"]].tolist() == [7, 3, 1, 1]


def test_hf_is_fluoride_and_na_is_sodium():
    zeolit.import_recipes(recipe_csv("10.5555/a,SEW,Hf HF", "10.5555/b,SEW,Na"))
    assert query("SELECT element FROM elements") == [("F",), ("Hf",), ("Na",)]


def test_unusable_rows_are_listed_and_the_rest_imported():
    lines = "10.5555/a,SEW,Si,", "Smith 1999,SEW,Si,", "10.5555/c,SEW,Sl,", "10.5555/d,,Si,"
    reasons = refusals(recipe_csv(*lines, "10.5555/e,SEW,Si,Al,"))
    expected = ["3: 'Smith 1999' is not one DOI", "4: 'Sl' is not", "5: it names no", "6: it has 5"]
    assert len(reasons) == 4
    assert all(f"recipes.csv, row {x}" in y for x, y in zip(expected, reasons, strict=True))
    assert query("SELECT doi FROM recipes") == [("10.5555/a",)]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.csv", "", "empty"),
        ("a.csv", "x,y\n1,2\n", "Expected 'framework' and 'elements'"),
        ("a.csv", "framework,elements\n", "no row"),
        ("a.csv", "framework,elements,Elements\nSEW,Si,Al\n", "twice"),
        ("a.csv", 'framework,elements,osda\nSEW,Si,"a\nSEW,Al,b\n', "quote is not closed"),
        ("a.csv", 'framework,elements,time_h\nSEW,Si,"1,200"\n', "decimals or thousands"),
        ("a.csv", "framework;elements;time_h\nSEW;Si;1.200\n", "decimals or thousands"),
        ("a.csv", "framework,elements,temperature\nSEW,Si,400\n", "no known unit"),
        ("a.csv", "framework,elements,time_h\nSEW,Si,5 kg\n", "no known unit"),
        ("a.xlsx", "not a workbook", "not a readable .xlsx"),
    ],
)
def test_a_bad_table_is_named_and_creates_nothing(name, text, cause):
    assert cause in refusals(write(name, text))[0]
    assert not Path("zeolit.db").exists()


def test_failed_runs_other_products_and_unpublished_runs_are_kept():
    lines = "10.5555/a,SEW,Si Ge,yes", "10.5555/a,amorphous,Si,", "10.5555/a,ITQ-21,Si,", ",SEW,Si,"
    summary = zeolit.import_recipes(recipe_csv(*lines, header="doi,framework,elements,failed"))
    assert summary.loc[0, ["recipes", "failed_runs", "no_iza_code", "no_doi"]].tolist() == [
        4,
        2,
        1,
        1,
    ]
    assert label("SEW", "Ge")[["recipes", "with_element"]].tolist() == [1, 0]


def test_each_phase_of_a_mixture_gets_the_recipe():
    zeolit.import_recipes(recipe_csv("10.5555/a,ISV/BEC + quartz,Si Ge"))
    assert query("SELECT framework, failed FROM recipes") == [("ISV", 0), ("BEC", 0), (None, 1)]


def test_importing_again_changes_nothing():
    table = recipe_csv("10.5555/a,SEW,Si", ",SEW,Al")
    zeolit.import_recipes(table)
    before = Path("zeolit.db").read_bytes()
    again = zeolit.import_recipes([table, write("copy.csv", table.read_bytes())])
    assert again["status"].tolist() == ["unchanged"] * 2
    assert Path("zeolit.db").read_bytes() == before


def test_an_edited_file_updates_its_papers_and_loses_no_others():
    first = "10.5555/a,SEW,Si Ge", "10.5555/b,SEW,Si", ",SEW,Zn"
    zeolit.import_recipes(recipe_csv(*first))
    zeolit.import_recipes(recipe_csv("10.5555/a,SEW,Si B"))
    assert label("SEW", "Ge")[["recipes", "with_element"]].tolist() == [3, 0]
    zeolit.import_recipes(recipe_csv(*first))
    assert label("SEW", "Ge")[["recipes", "with_element"]].tolist() == [3, 1]
    zeolit.import_recipes(recipe_csv("10.5555/a,SEW,Si B"), replace=True)
    assert query("SELECT count(*) FROM recipes") == query("SELECT count(*) FROM evidence") == [(1,)]


def test_a_long_table_of_one_gel_is_one_recipe():
    lines = ["10.5555/a,SEW,Si Ge,TEA"] * 30 + ["10.5555/a,SEW,Ge Si,TPA", "10.5555/b,SEW,Si,TEA"]
    zeolit.import_recipes(recipe_csv(*lines))
    assert label("SEW", "Ge")[["recipes", "with_element", "papers"]].tolist() == [3, 2, 2]


def test_a_paper_counts_from_the_most_trusted_source_only():
    sources = {
        "germanosilicate": write("g.csv", "doi,Si,Ge,HF,Zeo1\n10.5555/a,1,0.5,0,SEW\n"),
        "zeosyn": write("z.csv", "Si,Al,doi,Code1\n1,0.1,10.5555/A,SEW\n"),
        "jensen": workbook("j.xlsx", ["doi", "Code", "syn1"], *[["105555a", "SEW", "B "]] * 2),
        "user": recipe_csv("10.5555/a,SEW,Zn"),
    }
    elements = [{"Ge": 1, "Si": 1}, {"Al": 1, "Si": 1}, {"B": 2}, {"Zn": 1}]
    for (kind, file), expected in zip(sources.items(), elements, strict=True):
        zeolit.import_recipes(file)
        found = zeolit.audit("SEW").set_index("doi").loc[["10.5555/a"], ["source", "elements"]]
        assert found.to_numpy().tolist() == [[kind, expected]]


def test_an_import_that_breaks_off_leaves_the_database_as_it_was(monkeypatch):
    zeolit.import_recipes(recipe_csv("10.5555/a,SEW,Si"))
    before = Path("zeolit.db").read_bytes()
    monkeypatch.setattr(importing, "_summary", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        zeolit.import_recipes(recipe_csv("10.5555/b,SEW,Si"), replace=True)
    assert Path("zeolit.db").read_bytes() == before


def test_simultaneous_writers_lose_nothing():
    tables = [recipe_csv(f"10.5555/{n},SEW,Si", name=f"{n}.csv") for n in range(4)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(zeolit.import_recipes, tables))
    assert label("SEW", "Si")["papers"] == 4
    assert label("BEC", "Ge")["papers"] == len(
        zeolit.audit("BEC", db="none.db").query("recipes > 0")
    )
    assert query("PRAGMA foreign_key_check") == []


def test_an_older_database_is_migrated_when_written_and_not_when_read(monkeypatch):
    zeolit.import_recipes(recipe_csv("10.5555/a,SEW,Si"))
    version = len(schema.MIGRATIONS)
    added = [*schema.MIGRATIONS, lambda db: db.execute("UPDATE elements SET element = 'Ge'")]
    monkeypatch.setattr(schema, "MIGRATIONS", added)
    assert label("SEW", "Ge")["label"]
    assert query("PRAGMA user_version") == [(version,)]
    zeolit.import_recipes("recipes.csv")
    assert query("PRAGMA user_version") == [(version + 1,)]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("PRAGMA user_version = 99", "Upgrade zeolit"),
        ("PRAGMA application_id = 7", "another program"),
    ],
)
def test_a_database_that_is_not_ours_to_change_is_refused(change, cause):
    zeolit.import_recipes(table := recipe_csv("10.5555/a,SEW,Si"))
    query(change)
    for action in (zeolit.labels, lambda: zeolit.import_recipes(table)):
        with pytest.raises(zeolit.ZeolitError, match=cause):
            action()


def test_the_published_tables_import_without_a_refused_row(source):
    names = "zeosyn_subset_5281.csv", "ge_synthesis_data.csv"
    summary = zeolit.import_recipes([source(f"recipes/{name}") for name in names])
    assert summary["source"].tolist() == ["zeosyn", "germanosilicate"]
    assert query("SELECT count(DISTINCT row) FROM evidence JOIN recipes ON recipes.id = recipe_id "
                 "GROUP BY source_id") == [(5281,), (1638,)]  # fmt: skip
    assert summary["failed_runs"][1] > 300
    papers = zeolit.audit("BEC", "Ge")
    assert papers["doi"].is_unique
    assert set(papers["source"]) > {"jensen"}


def test_a_failed_import_loses_no_earlier_recipe(run):
    run("import", recipe_csv("10.5555/a,SEW,Si B", "10.5555/a,LTN,Si Ge"))
    assert (
        "nothing was replaced"
        in run(
            "import",
            "--replace",
            recipe_csv("10.5555/b,CHA,Si", name="b.csv"),
            "typo.csv",
            status=1,
        ).stderr
    )
    run("import", recipe_csv("10.5555/a,SEW,Si Bo", "10.5555/a,LTN,Si Ga"), status=1)
    assert sorted(zeolit.recipes()[["framework", "elements"]].to_numpy().tolist()) == [
        ["LTN", ["Ga", "Si"]],
        ["SEW", ["B", "Si"]],
    ]


def test_a_few_rows_in_jensen_s_layout_replace_only_their_own_papers():
    before = zeolit.labels().set_index(["framework", "element"])["fraction"]
    zeolit.import_recipes(write("j.csv", "doi,Code,syn1\n10.1524/zkri.1982.160.14.313,LTN,Ge\n"))
    after = zeolit.labels().set_index(["framework", "element"])["fraction"]
    assert after["LTN", "Ge"] == 1
    assert after.drop("LTN").equals(before.drop("LTN"))


def test_r_s_missing_value_is_not_sodium():
    zeolit.import_recipes(recipe_csv("10.5555/a,SEW,NA", "10.5555/b,SEW,SI NA"))
    assert zeolit.recipes()["elements"].tolist() == [[], ["Na", "Si"]]
