"""The workbench's answers to single requests."""

import re
import socket
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import requests
from lxml import html
from samples import SODALITE, write

import zeolit
from zeolit.resources import EXAMPLES
from zeolit.web import uploads

MARKUP = "<img src=x onerror=alert(1)>"


def texts(response, path):
    return [x.text_content().strip() for x in html.fromstring(response.text).xpath(path)]


def failure(response):
    return " ".join(texts(response, "//*[@role='alert']"))


def test_browsing_creates_no_database(client):
    pages = "", "labels", "articles", "review", "patterns", "structure?code=cha"
    for address in (*pages, "label?framework=UTL", "label?framework=*BEA&element=ge"):
        assert client.get(f"/{address}").status_code == 200
    doi = zeolit.audit("UTL")["doi"][0]
    assert "Only this paper" in client.get("/paper", query_string={"name": doi}).text
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "lab.example"},
        {"Host": "localhost.example:8750"},
        {"Origin": "https://lab.example"},
        {"Origin": "http://localhost:9"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_other_sites_can_neither_read_nor_write(client, headers):
    form = {"target": zeolit.audit("UTL")["doi"][0]}
    assert client.get("/labels", headers=headers).status_code == 403
    assert client.post("/review/reject", data=form, headers=headers).status_code == 403
    assert zeolit.decisions().empty
    client.post("/review/reject", data=form, headers={"Origin": "http://localhost"})
    assert len(zeolit.decisions()) == 1


def test_another_site_may_link_to_a_page(client):
    headers = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert client.get("/", headers=headers).status_code == 200


def test_the_server_refuses_a_large_upload_unread_and_names_a_taken_port(server, run):
    port = int(re.search(r":(\d+)", server)[1])
    with socket.create_connection(("127.0.0.1", port), 10) as connection:
        size = uploads.MAX_UPLOAD_BYTES + 1
        head = f"POST /articles HTTP/1.1\r\nHost: localhost\r\nContent-Length: {size}\r\n\r\n"
        connection.sendall(head.encode())
        assert b" 413 " in connection.recv(100)
    assert requests.get(server, timeout=30).ok
    assert "Choose another with --port" in run("serve", "--port", port, status=1).stderr


def test_too_many_files_are_refused_with_the_limit(upload):
    response = upload("/articles", {f"{n}.txt": "x" for n in range(2 * uploads.MAX_FILES)})
    assert f"at most {uploads.MAX_FILES} files" in failure(response)
    assert list(Path().iterdir()) == []


def test_text_from_files_stays_text(client, upload, doubtful):
    article = doubtful.replace(" °C", f" °C {MARKUP}")
    body = "".join(f"<p>{x.replace('<', '&lt;')}</p>" for x in article.split("\n\n")[3:])
    title = MARKUP.replace("<", "&lt;")
    jats = (
        '<article><front><article-meta><article-id pub-id-type="doi">10.5555/a</article-id>'
        f"<title-group><article-title>{title}</article-title></title-group></article-meta></front>"
        f"<body><sec><title>Synthesis</title>{body}</sec></body></article>"
    )
    block = SODALITE.read_text().replace("data_", "data_<img/src=x>")
    mined = upload("/articles", {f"{MARKUP}.xml": jats})
    shown = [
        client.get("/paper?name=10.5555/a"),
        client.get("/review"),
        client.get("/paper", query_string={"name": MARKUP}),
        upload("/structures", {"two.cif": block + block.replace("data_", "data_2")}),
    ]
    for response in shown:
        assert "&lt;img" in response.text
    for response in (mined, *shown):
        assert "<img" not in response.text


def test_a_name_cannot_lead_out_of_the_folder_or_replace_another_article(upload, doubtful):
    upload("/articles", {"../../paper.md": doubtful, "/../b.md": doubtful})
    for _ in range(2):
        upload("/articles", {"paper.md": doubtful.replace("invented.7", "invented.8")})
    kept = {x.as_posix() for x in Path().rglob("*.md")}
    assert kept == {f"zeolit-articles/{x}.md" for x in ("paper", "b", "2/paper")}
    assert set(zeolit.recipes()["doi"]) == {"10.5555/invented.7", "10.5555/invented.8"}


@pytest.mark.parametrize(
    ("address", "name"), [("/structures", "a.cif"), ("/patterns", "a.xy"), ("/articles", "a.pdf")]
)
def test_a_bad_file_is_named_with_its_cause(upload, address, name):
    said = failure(upload(address, {name: ""}))
    assert re.search(rf"{name}: .*empty", said)
    assert "zeolit-" not in said.replace("zeolit-articles", "")
    assert failure(upload(address, {})) == "choose a file first"


def test_a_code_is_never_a_path(client):
    response = client.get("/structure", query_string={"code": str(SODALITE)})
    assert response.status_code == 400


def test_several_structures_are_listed_and_each_opens(client, upload):
    files = {x.name: x.read_bytes() for x in EXAMPLES.glob("*.cif")} | {"bad.cif": "data_x"}
    response = upload("/structures", files)
    assert failure(response).startswith("bad.cif")
    (link,) = html.fromstring(response.text).xpath("//th/a[.='sodalite']/@href")
    assert texts(client.get(link), "//h1") == ["sodalite: SOD"]


def test_a_paper_without_a_doi_opens_from_its_file(client, upload, doubtful):
    response = upload("/articles", {"draft.md": doubtful.replace("DOI: 10.5555/invented.7", "")})
    (link,) = html.fromstring(response.text).xpath("//a[.='no DOI']/@href")
    assert "200 °C" in texts(client.get(link), "//mark")


def test_a_correction_changes_only_what_was_edited(client, doubtful):
    zeolit.mine(write("a.md", doubtful))
    before = zeolit.recipes("CHA").iloc[0]
    (form,) = html.fromstring(client.get("/review").text).xpath("//form[@class='fields']")
    values = dict(form.form_values())
    refused = client.post(form.action, data=values | {"elements": "Al Xx"})
    assert "'Xx' is not an element" in failure(refused)
    client.post(form.action, data=values | {"time_h": "72"})
    after = zeolit.recipes("CHA").iloc[0]
    assert (after["time_h"], after["status"]) == (72, "counted")
    same = ["product", "elements", "osda", "temperature_k"]
    assert after[same].tolist() == before[same].tolist()


def test_a_newer_database_is_refused_before_serving(run):
    zeolit.mine(EXAMPLES / "articles")
    with closing(sqlite3.connect("zeolit.db")) as connection:
        connection.execute("PRAGMA user_version = 99")
    assert "Upgrade zeolit" in run("serve", "--port", 0, status=1).stderr
