import errno
import gzip
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import ase.db
import ase.io
import pytest
from pandas.testing import assert_frame_equal
from samples import HYPOTHETICAL, SODALITE, atoms_of, recipe_csv, write

import zeolit
from zeolit import parallel
from zeolit.screening import chunks, folder, running
from zeolit.synthesis.model import built_in_model


@pytest.fixture
def described(monkeypatch):
    """The names of the structures whose geometry has been worked on."""
    names, describe = [], chunks._describe

    def spy(entries, topology):
        names.extend(entry.name for entry in entries)
        return describe(entries, topology)

    monkeypatch.setattr(chunks, "_describe", spy)
    return names


@pytest.mark.parametrize("method", ["default", "paper"])
def test_a_screen_has_the_rows_of_predict(method, archive):
    model = None if method == "default" else zeolit.train(method=method, members=1, jobs=1)
    options = {"model": model, "identify": method == "default", "jobs": 1}
    screened, predicted = (
        zeolit.screen(archive(), "s", **options).results(),
        zeolit.predict("set.tar", **options),
    )
    shared = [name for name in predicted if name in screened and predicted[name].notna().any()]
    assert len(shared) >= 32
    assert_frame_equal(screened[shared], predicted[shared], atol=1e-9)
    distances = zeolit.compare("set.tar", (model or built_in_model()).frameworks).iloc[:, 1:]
    assert (
        screened["nearest_3"].tolist()
        == distances.columns[distances.to_numpy().argsort()[:, 2]].tolist()
    )
    assert screened["density"].tolist() == [x.density for x in zeolit.read_all("set.tar")]


def test_bad_members_are_refused_and_the_rest_is_screened(run):
    with zipfile.ZipFile("set.zip", "w") as file:
        file.writestr("../outside.cif", SODALITE.read_text())
        file.writestr("corrupt.cif", SODALITE.read_text().replace("sodalite", "MARK"))
        file.writestr("bomb.cif.gz", gzip.compress(b"# x\n" * 2**20) * 2000)
        file.writestr("scraps.cif.gz", gzip.compress(b"data_x\n" * 2**20) * 2000)
        file.writestr("=1+1.cif", SODALITE.read_text())
    write("set.zip", Path("set.zip").read_bytes().replace(b"MARK", b"mark"))
    assert run("screen", "set.zip", "-o", "s", status=1).stderr.count("error: set.zip/") == 4
    found = zeolit.Screen.open("s")
    for cause, words in zip(
        found.failures()["cause"], ("'..'", "damaged", "limit", "empty"), strict=True
    ):
        assert words in cause
    assert found.results()[["name", "index"]].to_numpy().tolist() == [["=1+1", 4]]
    assert run("select", "s").stdout.splitlines()[1].startswith("'=1+1,")


def test_the_inputs_own_fields_and_the_properties_are_joined():
    frames = [atoms_of(), atoms_of(HYPOTHETICAL)]
    frames[0].info = {"energy": -99.5, "origin": "a b", "density": 3}
    frames[1].info = {"origin": 7, "density": 4}
    ase.io.write("set.extxyz", frames)
    ase.db.connect("set.db").write(atoms_of(), group=229)
    write("0042.cif", SODALITE.read_text() + "_pcod_id 8000042\n")
    write("p.csv", "Name;Energy (kJ/mol);Note\nset:1;12,5;x\n42;9;\nabsent.cif;1;y\n")
    found = zeolit.screen(["set.extxyz", "set.db", "0042.cif"], "s", properties="p.csv")
    rows = found.results().astype(object).replace({float("nan"): None})
    assert found.energy == "energy_kj_mol"
    assert rows["energy_kj_mol"].tolist() == [None, 12.5, None, 9]
    assert rows["input_energy"].tolist() == [-99.5, None, None, None]
    assert rows["origin"].tolist()[:2] == ["a b", "7"]
    assert (rows["input_density"][1], rows["group"][2], rows["pcod_id"][3]) == (4, 229, 8000042)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,energy\na,1\na.cif,2\n", "in two rows"),
        ("name,energy\na,1\nb,high\n", "row 3"),
        ("x,energy\na,1\n", "'name'"),
    ],
)
def test_a_bad_table_of_properties_is_refused_before_any_work(text, cause):
    with pytest.raises(zeolit.ZeolitError, match=cause):
        zeolit.screen(SODALITE, "s", properties=write("p.csv", text))
    assert not Path("s").exists()


def test_a_new_model_scores_again_without_the_geometry(archive, described):
    before = zeolit.screen(archive(), "s", jobs=1).results()
    zeolit.import_recipes(recipe_csv("10.5555/a,LOS,Si Ge", "10.5555/b,LOS,Si Ge F"))
    zeolit.install_model(zeolit.train(members=2, jobs=1))
    described.clear()
    after = zeolit.screen("set.tar", "s", jobs=1).results()
    assert described == []
    assert (after["Ge"] != before["Ge"]).all()
    assert_frame_equal(after, zeolit.screen("set.tar", "anew", jobs=1).results(), check_exact=True)
    assert len(os.listdir("s/scores")) == len(os.listdir("anew/scores"))  # noqa: PTH208


def test_an_edited_input_or_a_damaged_file_redoes_only_its_chunk(archive, described):
    first = zeolit.screen(archive(), "s", jobs=1)
    damaged = Path("s/descriptors", first.chunks[-1])
    damaged.write_bytes(damaged.read_bytes()[:500] + bytes(50) + damaged.read_bytes()[550:])
    described.clear()
    rows = zeolit.screen(archive(AB=SODALITE.read_text()), "s", jobs=1).results()
    assert (len(described), rows["framework"][0], len(rows)) == (5, "SOD", 21)


def test_other_inputs_or_other_files_are_not_overwritten(archive, run):
    before = zeolit.screen(archive(), "s").results()
    assert "--overwrite" in run("screen", SODALITE, "-o", "s", status=1).stderr
    assert "no such file" in run("screen", "gone.tar", "-o", "s", "--overwrite", status=1).stderr
    with folder.claimed(Path("s")):
        assert "another zeolit" in run("screen", "set.tar", "-o", "s", status=1).stderr
    assert_frame_equal(zeolit.Screen.open("s").results(), before)
    assert "neither empty nor a screen" in run("screen", SODALITE, "-o", ".", status=1).stderr
    assert zeolit.screen(SODALITE, "s", overwrite=True).results()["name"].tolist() == ["sodalite"]


@pytest.mark.parametrize("room", [1, 4, 7, 13])
def test_after_a_full_disk_the_same_command_finishes(room, archive, monkeypatch, run):
    writes, sync = iter(range(room)), os.fsync

    def fill(file):
        if next(writes, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")
        sync(file)

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fill)
        assert "No space left" in run("screen", archive(), "-o", "s", "--jobs", 1, status=1).stderr
    assert "not finished" in run("select", "s", status=1).stderr
    assert_frame_equal(
        *(zeolit.screen("set.tar", x, jobs=1).results() for x in ("s", "anew")), check_exact=True
    )


def test_after_kill_9_workers_finish_with_the_rows_of_an_unbroken_run(
    archive, monkeypatch, described
):
    script = """
import time, zeolit
from zeolit.screening import running
running._CHUNK_ENTRIES = 4
def stall(done, _):
    if done >= 8:
        print(flush=True)
        time.sleep(60)
zeolit.screen("set.tar", "s", jobs=1, progress=stall)
"""
    archive(empty="")
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.kill()
    Path("s/scores/.zeolit-half").mkdir()
    monkeypatch.setattr(parallel, "HEAD_START_SECONDS", 0)
    resumed = zeolit.screen("set.tar", "s", jobs=2)
    assert described == []
    unbroken = zeolit.screen("set.tar", "anew", jobs=1)
    assert_frame_equal(resumed.results(), unbroken.results(), check_exact=True)
    assert_frame_equal(resumed.failures(), unbroken.failures())
    assert sorted(os.listdir("s/scores")) == sorted(os.listdir("anew/scores"))  # noqa: PTH208


def test_a_cluster_that_loses_a_worker_gives_the_same_rows(archive, run, rows):
    from distributed import Client, LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        Client(cluster) as client,
    ):
        victim = min(client.run(os.getpid).values())

        def kill_once(done, _):
            if done == running._CHUNK_ENTRIES:
                os.kill(victim, 9)

        address = cluster.scheduler_address
        found = zeolit.screen([archive()] * 4, "s", scheduler=address, progress=kill_once)
        client.wait_for_workers(2)
        assert victim not in client.run(os.getpid).values()
        run("data", "examples")
        mined = rows("--db", "cluster.db", "mine", "examples/articles", "--scheduler", address)
    local = zeolit.screen(["set.tar"] * 4, "local", jobs=1)
    assert_frame_equal(found.results(), local.results(), check_exact=True)
    assert mined == rows("mine", "examples/articles")
    assert rows("--db", "cluster.db", "recipes") == rows("recipes")


def test_a_malformed_address_is_refused(run):
    result = run("screen", SODALITE, "-o", "s", "--scheduler", "nonsense://127.0.0.1:1", status=1)
    assert "can't reach the Dask scheduler" in result.stderr


def test_a_cluster_needs_its_extra(monkeypatch, run):
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = run("screen", SODALITE, "-o", "s", "--scheduler", "tcp://127.0.0.1:1", status=1)
    assert 'pip install "zeolit[cluster]"' in result.stderr


def test_a_screen_of_format_1_still_opens():
    stored = Path(__file__).parents[1] / "formats" / "screen_1"
    rows = zeolit.select(stored, near="SOD")
    assert rows[["name", "framework", "energy"]].to_numpy().tolist() == [
        ["ABC", "SOD", 2],
        ["AB", "CAN", 1],
    ]
    assert zeolit.Screen.open(stored).failures()["name"].tolist() == ["empty.cif"]
