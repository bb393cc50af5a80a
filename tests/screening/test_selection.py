from pathlib import Path

import lxml.html
import pytest
from samples import SODALITE, write

import zeolit
from zeolit.screening import merging


@pytest.fixture
def everything(archive, blocks, monkeypatch):
    monkeypatch.setattr(merging, "_CHUNKS_AT_ONCE", 2)
    names = [*blocks, "twin"]
    write(
        "p.csv", "name,energy\n" + "".join(f"{x},{7 * n % 22 or ''}\n" for n, x in enumerate(names))
    )
    return zeolit.screen(
        archive(twin=SODALITE.read_text()), "s", properties="p.csv", jobs=1
    ).results()


def names(rows):
    return [row["name"] for row in rows]


def test_an_element_a_density_range_and_the_lowest_energy_first(everything, rows):
    expected = everything.query("Na_agreement >= 0.8 and 15.5 <= density <= 17").sort_values(
        "energy"
    )
    assert 3 < len(expected) < 20
    line = "select", "s", "--with", "sodium", "--agreement", 0.8, "--density", "15.5–17"
    assert names(rows(*line)) == expected["name"].tolist()
    assert names(rows(*line, "--limit", 3)) == expected["name"].tolist()[:3]
    assert (
        names(rows("select", "s", "--without", "P"))
        == everything.query("P <= 0.5").sort_values("energy")["name"].tolist()
    )
    assert rows("select", "s", "--descending")[-1]["energy"] is None


def test_without_energies_the_elements_rank_the_rows(archive, rows):
    results = zeolit.screen(archive(), "s", jobs=1).results()
    free = results.query("Ge <= 0.5").sort_values("Ge", kind="stable")
    assert names(rows("select", "s", "--without", "Ge")) == free["name"].tolist()
    wanted = [row["Al"] for row in rows("select", "s", "--with", "Al", "--without", "Ge")]
    assert wanted == sorted(wanted, reverse=True) != sorted(wanted)


def test_the_closest_to_a_framework(everything, rows):
    distances = zeolit.compare("set.tar", "LTA").sort_values("LTA")[:5]
    found = rows("select", "s", "--near", "LTA", "--limit", 5)
    assert names(found) == distances["name"].tolist()
    assert [row["near_distance"] for row in found] == pytest.approx(distances["LTA"].tolist())


def test_one_of_each_topology_is_the_lowest_in_energy(everything, rows):
    worse = everything.query("framework == 'SOD'").sort_values("energy")["name"].tolist()[1]
    assert set(everything["name"]) - set(names(rows("select", "s", "--unique"))) == {worse}
    assert len(rows("select", "s", "--new")) == everything["framework"].isna().sum() == 10


def test_the_exported_cifs_are_the_chosen_structures(everything, rows, run, archive):
    chosen = rows("select", "s", "--limit", 3, "--cifs", "best")
    again = zeolit.identify([f"best/{name}.cif" for name in names(chosen)])
    assert again["topology_key"].tolist() == [row["topology_key"] for row in chosen]
    assert "not an empty folder" in run("select", "s", "--cifs", "best", status=1).stderr
    archive(**{chosen[0]["name"]: SODALITE.read_text()})
    assert "have changed" in run("select", "s", "--cifs", "later", status=1).stderr
    assert not Path("later").exists()


def test_an_empty_selection_replaces_an_earlier_one(everything, run):
    run("select", "s", "-o", "chosen.csv")
    run("select", "s", "--with", "Be", "-o", "chosen.csv")
    assert Path("chosen.csv").read_text().count("\n") == 1
    assert "is an input" in run("select", "s", "-o", "s/results.parquet", status=2).stderr


def test_the_report_has_an_energy_plot_only_with_energies(everything, run):
    def figures():
        result = run("select", "s", "--with", "Na", "--report", "page.html")
        return lxml.html.parse("page.html").xpath("//a/@download"), "no energies" in result.stderr

    assert figures() == (["shares.svg", "energy.svg", "map.svg"], False)
    zeolit.screen("set.tar", "s")
    assert figures() == (["shares.svg", "map.svg"], True)
    assert "--properties" in run("select", "s", "--sort", "energy", status=2).stderr
