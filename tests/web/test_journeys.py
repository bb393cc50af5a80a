"""The workbench in a real browser."""

from pathlib import Path

from playwright.sync_api import expect
from samples import write
from scans import as_lines, scan

import zeolit
from zeolit.resources import EXAMPLES


def drop(page, *files):
    """As the desktop does it, so that a folder can be dropped too."""
    page.wait_for_load_state()
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(Path(x).absolute()) for x in files], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 600, "y": 180, "data": data})


def follow(page, text):
    with page.expect_navigation():
        page.get_by_role("link", name=text, exact=True).first.click()


def press(page, key):
    with page.expect_navigation():
        page.keyboard.press(key)


def test_a_dropped_structure_gets_a_view_reasons_neighbours_and_a_recipe(page, shoot):
    shoot("start")
    structure = write("zéolite & co.cif", (EXAMPLES / "hypothetical.cif").read_bytes())
    drop(page, structure)
    expect(page.locator("h1")).to_have_text("zéolite & co: a new framework")
    expect(page.locator(".net canvas").first).to_be_visible()
    (row,) = zeolit.predict(structure).to_dict("records")
    for element in ("Al", "Ge", "P"):
        line = page.locator("#predictions summary", has=page.get_by_text(element, exact=True))
        expect(line.locator("output")).to_have_text(f"{row[element]:.2f}")
    expect(page.locator(".reasons:visible tr")).to_have_count(7)
    expect(page.locator("#neighbours")).to_contain_text(row["neighbours"][0]["framework"])
    expect(page.locator(".suggestion").first).to_contain_text("temperature (K)")
    widths = page.locator(".molecules img").evaluate_all("all => all.map(x => x.naturalWidth)")
    assert len(widths) == 5
    assert all(widths)
    shoot("structure")


def test_a_label_leads_to_its_papers_and_a_paper_to_its_marked_words(page, shoot):
    zeolit.mine(EXAMPLES / "articles")
    follow(page, "Tree")
    shoot("tree")
    page.locator(".tree a", has_text="UTL").click()
    expect(page.locator("#sums")).to_contain_text("yes")
    shoot("label")
    with page.expect_download() as saved:
        page.get_by_text("Save as BibTeX").click()
    assert saved.value.path().read_text("utf-8") == zeolit.Audit.of("UTL", "Ge").bibtex()

    follow(page, "Labels")
    page.get_by_role("button", name="Ge").click()
    expect(page.locator(".grid tbody tr").first.locator("a[href*='=Ge']")).to_have_text("100")
    shoot("labels")
    page.get_by_label("Find").fill("ltn")
    page.locator(".grid tr:visible a[href*='=Ge']").click()
    follow(page, "10.5555/invented.1")
    expect(page.locator("mark.asked")).to_have_text(["GeO2", "GeO2"])
    shoot("paper")


def test_dropped_articles_are_reviewed_by_keyboard_and_retrain_the_model(page, shoot, doubtful):
    before = zeolit.predict("LTN")["Ge"][0]
    follow(page, "Articles")
    drop(page, EXAMPLES / "articles", write("phosphates.md", doubtful))
    expect(page.locator("#mined tr")).to_have_count(5)
    expect(page.locator("#flips")).to_contain_text("LTN Ge")
    shoot("mined")

    follow(page, "Review them")
    expect(page.locator("h1")).to_have_text("Recipe 1 of 3 to review")
    press(page, "j")
    expect(page.locator("h3")).to_contain_text("SAPO-5")
    press(page, "a")
    press(page, "u")
    expect(page.locator("h1")).to_have_text("Recipe 2 of 3 to review")
    press(page, "r")
    press(page, "k")
    page.keyboard.press("c")
    page.keyboard.type("Al P Si gallium")  # Its letters are no commands now.
    shoot("review")
    press(page, "Enter")
    press(page, "a")
    expect(page.locator("h1")).to_have_text("Nothing waits for review")
    decided = zeolit.decisions().set_index("framework")
    assert decided["decision"].to_dict() == {
        "CHA": "corrected",
        "AFI": "rejected",
        "AEL": "accepted",
    }
    assert decided["elements"]["CHA"] == ["Al", "Ga", "P", "Si"]

    press(page, "t")
    expect(page.locator("progress[max]")).to_be_visible()
    shoot("progress")
    expect(page.locator("h1")).to_have_text("The model is retrained")
    expect(page.locator("#flips")).to_contain_text("LTN Ge")
    assert zeolit.predict("LTN")["Ge"][0] > before + 0.1


def test_a_dropped_pattern_gets_its_match_and_overlay(page, shoot):
    follow(page, "Pattern")
    pattern = write("sample 7.xy", as_lines(*scan(EXAMPLES / "sodalite.cif", wavelength="Co")))
    page.get_by_label("Wavelength").fill("Co")
    page.locator("[type=file]").set_input_files(pattern)
    expect(page.locator("h2")).to_have_text("sample 7.xy: SOD")
    expect(page.locator(".overlay .legendtext")).to_have_text(["measured", "SOD", "difference"])
    shoot("pattern")
