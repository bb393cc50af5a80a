import hashlib
import threading
import tomllib
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pandas as pd
import pytest
from samples import SODALITE, write

from zeolit.resources import DATA
from zeolit.store import fetching

CIF = SODALITE.read_bytes()


@pytest.fixture
def server(tmp_path, monkeypatch):
    """A local publisher, and a list of sources that names only it."""
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as publisher:
        threading.Thread(target=publisher.serve_forever, args=(0.01,), daemon=True).start()
        publisher.address = f"http://127.0.0.1:{publisher.server_port}"
        digest = hashlib.sha256(CIF).hexdigest()
        write(
            "sources.toml",
            f'[idealized]\naddress = "{publisher.address}/cifs"\nfolder = "structures/iza"\n'
            f'sha256 = {{"SOD.cif" = "{digest}", "LOS.cif" = "{digest}"}}',
        )
        monkeypatch.setattr(fetching, "DATA", tmp_path)
        yield publisher
        publisher.shutdown()


def test_files_are_downloaded_once_and_then_serve_bare_codes(server, rows):
    write("site/cifs/SOD.cif", CIF)
    write("site/cifs/LOS.cif", CIF)
    assert [row["status"] for row in rows("data", "fetch")] == ["downloaded"] * 2
    Path("site/cifs/SOD.cif").unlink()
    assert [row["status"] for row in rows("data", "fetch")] == ["present"] * 2
    assert len(rows("describe", "SOD", "--kind", "pdd")[0]["pdd"]) == 2


@pytest.mark.parametrize(("content", "cause"), [(b"changed", "SHA256"), (None, "404")])
def test_a_wrong_or_missing_file_is_not_kept(server, run, content, cause):
    write("site/structures/iza/SOD.cif", CIF)
    if content:
        write("site/structures/iza/LOS.cif", content)
    assert cause in run("data", "fetch", "--mirror", server.address, status=1).stderr
    assert [path.name for path in Path("downloads/structures/iza").iterdir()] == ["SOD.cif"]


def test_a_file_that_the_user_changed_is_not_overwritten(server, run):
    write("site/cifs/SOD.cif", CIF)
    mine = write("downloads/structures/iza/SOD.cif", "mine")
    assert "not the published file" in run("data", "fetch", status=1).stderr
    assert mine.read_text() == "mine"


def test_an_unreachable_publisher_is_reported_once(server, run):
    server.shutdown()
    server.server_close()
    assert run("data", "fetch", status=1).stderr.count("can't reach") == 1


def test_the_addresses_and_hashes_are_those_of_the_published_files(source):
    published = pd.read_csv(source("SOURCES.csv"), index_col="file")
    for entry in tomllib.loads((DATA / "sources.toml").read_text("utf-8")).values():
        assert entry["credit"]
        for name, digest in entry.get("sha256", {}).items():
            row = published.loc[f"{entry['folder']}/{name}"]
            assert (digest, entry["licence"]) == (row.sha256, row.licence)
            assert f"{entry['address']}/{name}".endswith(
                f"{row.repository}/{row.commit}/{row.path}"
            )
