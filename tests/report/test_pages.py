import shutil
from pathlib import Path

import lxml.html
import numpy as np
from samples import HYPOTHETICAL, SODALITE, atoms_of, recipe_csv, write

import zeolit
from zeolit.report.model_figures import projections
from zeolit.report.passages import passages
from zeolit.store.review_log import evidence_for

HOSTILE = "<img src=x onerror=alert(1)> $a_{b$ & co"


def page(name):
    """The parsed page, checked to need nothing from outside."""
    tree = lxml.html.fromstring(Path(name).read_text("utf-8"))
    assert not tree.xpath("//script | //link | //iframe | //*[@onerror]")
    assert all(source.startswith("data:image/png") for source in tree.xpath("//@src"))
    assert all(
        x.startswith(("#", "data:image/svg", "https://doi.org/")) for x in tree.xpath("//@href")
    )
    return tree


def test_a_prediction_s_page_has_each_part_and_keeps_names_as_text(run):
    shutil.copy(SODALITE, f"{HOSTILE}.cif")
    inputs = write("bad.cif", ""), f"{HOSTILE}.cif", "UTL"
    result = run("predict", *inputs, "--report", "page.html", status=1)
    assert result.stderr.count("bad.cif") == 1
    tree = page("page.html")
    assert [h.text_content() for h in tree.xpath("//h2")] == [f"{HOSTILE}: SOD", "UTL: UTL", "Map"]
    assert tree.xpath("//a/@download") == ["structure.svg", "reasons.svg"] * 2 + ["map.svg"]
    assert f"{zeolit.predict('UTL')['Ge'][0]:.2f}" in tree.text_content()
    assert "rings of 14, 12" in tree.text_content()


def test_explain_writes_a_figure_and_a_page(run):
    run("explain", HYPOTHETICAL, "--element", "K", "-o", "k.svg", "--report", "page.html")
    assert "hypothetical: K" in Path("k.svg").read_text("utf-8")
    assert "a new framework" in page("page.html").text_content()


def test_an_audit_s_page_links_every_paper(run):
    zeolit.import_recipes(
        recipe_csv(f'10.5555/a<b>,BEC,Si,"{HOSTILE}"', header="doi,framework,elements,title")
    )
    run("audit", "BEC", "Ge", "--report", "page.html")
    tree = page("page.html")
    assert set(tree.xpath("//@href")) >= set(zeolit.audit("BEC", "Ge")["url"].dropna())
    assert HOSTILE in tree.text_content()


def test_frameworks_with_no_recipe_or_no_structure_have_a_page_too(run):
    for code in ("SEW", "ZJN"):
        run("audit", code, "--report", "page.html")
        assert "has no labels" in page("page.html").text_content()


def test_a_report_can_t_overwrite_another_kind_of_file(run):
    assert ".html" in run("predict", SODALITE, "--report", "my.cif", status=2).stderr


def test_the_drawn_bonds_meet_in_a_cell_that_lies_askew():
    atoms = atoms_of(HYPOTHETICAL)
    atoms.rotate(40, (1, 2, 3), rotate_cell=True)
    for axes in projections(zeolit.read(atoms)).axes:
        starts, ends = np.array(axes.collections[0].get_segments()).transpose(1, 0, 2)
        central = ends[np.linalg.norm(ends - starts.mean(axis=0), axis=1) < 8]
        assert len(central) > 20
        assert zeolit.chebyshev(central, starts).min(axis=1).max() < 0.03


def test_the_marked_words_are_those_that_were_read_in_prose_and_in_tables():
    article = write(
        "a.md",
        """## Synthesis

All runs were stirred. Zeolite ZSM-12 was synthesized from a gel of molar composition
1 SiO₂ : 0.1 GeO₂ : 0.5 TEAOH : 30 H₂O in an autoclave.

Table 1. Synthesis conditions and products

| Run | Si/Al | T (°C) | Time (h) | Product |
|---|---|---|---|---|
| 48 | 20 | 150 | 48 | ZSM-5 |
| 49 | 30 | 170 | " | MOR |
""",
    )
    zeolit.mine(article)
    marked = set()
    for recipe in zeolit.recipes()["id"]:
        for passage in passages(evidence_for(recipe, None)[1]):
            marked |= {(x.field, x.value, run.text) for run in passage.runs for x in run.read}
    assert {("element", "Ge", "GeO2"), ("framework", "MFI", "ZSM-5")} <= marked
    assert {text for field, _, text in marked if field == "osda"} == {"TEAOH"}
    assert {text for field, _, text in marked if field == "time_h"} == {"48"}
