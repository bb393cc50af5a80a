import logging
from pathlib import Path

import pandas as pd
import pytest
from articles.invented import DOI, GEL, TITLE, docx, elsevier, jats, zipped
from click.testing import CliRunner
from samples import write

from zeolit.articles.doi_lists import listed_dois
from zeolit.articles.fetching import fetch
from zeolit.articles.reading import article_files, read_article
from zeolit.cli.main import cli
from zeolit.errors import ArticleError, raise_failure

CLOSED = "10.1016/s0000-0000(00)00001-x"
FULL_TEXT, ZIP = "/europepmc/PMC1/fullTextXML", "/europepmc/PMC1/supplementaryFiles"
RETRIEVAL, OBJECT = (
    f"/elsevier/content/article/doi/{CLOSED}",
    "/elsevier/content/object/eid/mmc1.docx",
)
LISTED = '<supplementary-material><media xlink:href="si.docx"/></supplementary-material>'


@pytest.fixture
def services(server, elsewhere):
    """One open article and one of Elsevier's, each with a supplement."""
    hit = {"doi": DOI.upper(), "pmcid": "PMC1", "isOpenAccess": "Y"}
    link = f'<object ref="mmc1">{elsewhere.address}/content/object/eid/mmc1.docx?a=b</object>'
    server.replies = {
        "/europepmc/search": [{"hitCount": 1, "resultList": {"result": [hit]}}],
        FULL_TEXT: [jats(f"<p>{GEL}</p>{LISTED}")],
        ZIP: [zipped({"../../si.docx": docx(GEL), "figure.gif": "x"})],
        RETRIEVAL: [elsevier(doi=CLOSED, objects=link)],
        OBJECT: [docx(GEL)],
        "/crossref/works/10.5555/closed": [{"message": {"publisher": "Invented Press"}}],
    }
    return server


def test_articles_and_supplements_come_once_and_share_a_doi(services, elsewhere, key, rows):
    found = rows("fetch", f"https://doi.org/{DOI}", CLOSED.upper(), DOI)
    assert [(x["doi"], x["source"], x["status"], x["title"]) for x in found] == [
        (DOI, "europepmc", "downloaded", TITLE),
        (CLOSED, "elsevier", "downloaded", TITLE),
    ]
    files = list(article_files("."))
    assert {str(x) for x in files} == {
        x for row in found for x in (row["file"], *row["supplements"])
    }
    assert [read_article(x).doi for x in files] == [CLOSED, CLOSED, DOI, DOI]
    assert not elsewhere.requests
    services.requests.clear()
    assert list(fetch([DOI, CLOSED]).status) == ["present"] * 2
    assert not services.requests


def test_a_terminal_gets_the_main_columns(services, run):
    heads, *_, row = filter(str.strip, run("fetch", DOI, "--format", "table").stdout.splitlines())
    assert heads.split() == ["doi", "status", "file", "supplements"]
    assert row.split() == [DOI, "downloaded", "articles/10.5555_own.1.xml", "1"]


def test_a_supplement_in_the_publishers_own_zip_is_unpacked(services):
    inner = zipped({"a/si.docx": docx(GEL), "b/si.docx": docx(GEL), "__MACOSX/._si.docx": "x"})
    services.replies[ZIP] = [zipped({"s001.zip": inner})]
    assert [Path(x).name for x in fetch(DOI).supplements[0]] == ["_si.docx", "si.docx"]


def test_a_supplement_that_failed_is_fetched_on_the_next_run(services, rows):
    services.replies[ZIP].insert(0, "not a zip")
    assert rows("fetch", DOI, status=1)[0]["supplements"] == []
    (row,) = rows("fetch", DOI)
    assert (row["status"], len(row["supplements"])) == ("present", 1)


def test_each_doi_that_cannot_be_had_says_why_and_the_rest_go_on(services, run):
    result = run("fetch", "nonsense", "10.5555/closed", "10.5555/typo", CLOSED, DOI, status=1)
    causes = ["not a DOI", "Save it from Invented Press", "knows this DOI", "Set ELSEVIER_API_KEY"]
    for cause, message in zip(causes, result.stderr.splitlines(), strict=True):
        assert cause in message
    assert DOI in result.stdout


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (elsevier(sections="", doi=CLOSED), "paywall"),
        (elsevier(doi="10.5555/other"), "it is the article 10.5555/other"),
        (elsevier(doi=CLOSED)[:-50], "malformed"),
        ((403, "<a>Not entitled</a>", {}), "Not entitled. Is this network subscribed"),
    ],
    ids=["abstract", "other", "cut", "closed"],
)
def test_only_the_full_text_asked_for_is_saved(services, key, reply, cause):
    services.replies[RETRIEVAL] = [reply]
    with pytest.raises(ArticleError, match=cause):
        fetch(CLOSED)
    assert not Path("articles").exists()


def test_a_file_that_is_there_is_not_overwritten(services):
    mine = write("articles/10.5555_own.1.xml", "<mine/>")
    with pytest.raises(ArticleError, match="away to download it again"):
        fetch(DOI)
    assert mine.read_text() == "<mine/>"


def test_a_spent_quota_is_asked_about_once_and_open_articles_still_come(services, key, run):
    headers = {"X-ELS-Status": "QUOTA_EXCEEDED - Quota Exceeded", "X-RateLimit-Reset": 1900000000}
    services.replies[RETRIEVAL] = [(429, "", headers)]
    result = run("fetch", CLOSED, "10.1016/next", DOI, status=1)
    assert result.stderr.count("until 2030-03-17 17:46 UTC") == 2
    assert sum(x.path.startswith("/elsevier") for x in services.requests) == 1
    assert DOI in result.stdout


def test_the_key_does_not_follow_a_redirect_to_another_host(services, elsewhere, key):
    services.replies[OBJECT] = [(307, "", {"Location": "/elsevier/moved"})]
    services.replies["/elsevier/moved"] = [(302, "", {"Location": f"{elsewhere.address}/file"})]
    elsewhere.replies["/file"] = [docx(GEL)]
    assert len(fetch(CLOSED).supplements[0]) == 1
    assert services.requests[-1].headers["X-ELS-APIKey"] == key
    assert key not in str(elsewhere.requests[0].headers)


@pytest.mark.parametrize("echo", ["error", "article", "redirect", "pasted twice"])
def test_the_key_reaches_no_message_log_or_file(
    services, elsewhere, key, caplog, monkeypatch, echo
):
    caplog.set_level(logging.DEBUG)
    services.replies[RETRIEVAL] = [
        {
            "error": (401, f"Invalid key {key}", {}),
            "redirect": (302, "", {"Location": f"{elsewhere.address}/?apiKey={key}"}),
        }.get(echo, elsevier(f"<ce:para>For {key}.</ce:para>", doi=CLOSED))
    ]
    if echo == "pasted twice":
        monkeypatch.setenv("ELSEVIER_API_KEY", f"{key}\n{key}")
    result = CliRunner().invoke(cli, ["fetch", CLOSED], catch_exceptions=False)
    assert result.exit_code == {"article": 0, "pasted twice": 2}.get(echo, 1)
    assert key not in result.output + caplog.text + "".join(
        x.read_text() for x in Path().rglob("*.*")
    )
    assert not elsewhere.requests


def test_the_output_of_a_search_can_be_piped_in(services):
    table = f'doi,title\n{DOI},"As in 10.5555/cited, again"\n,No DOI\n'
    result = CliRunner().invoke(cli, ["fetch", "-", "--no-supplements"], input=table)
    assert result.exit_code == 0, result.output
    assert [x.name for x in Path("articles").iterdir()] == ["10.5555_own.1.xml"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", f"\ufeff# mine\r\ndoi:{DOI.upper()}\r\n\r\n{CLOSED} (the old one)\r\n"),
        ("a.txt", f"{DOI},{CLOSED}"),
        ("a.csv", f"My papers;\nYear;DOI\n2024;{DOI}\n2000;https://doi.org/{CLOSED}\n"),
        ("a.csv", f"{DOI},2024\n{CLOSED},2000\n"),
        ("a.json", f'[{{"doi": "{DOI}"}}, {{"doi": null}}, {{"doi": "{CLOSED}"}}]'),
        ("a.json", f'["{DOI}", "{CLOSED}"]'),
        ("a.bib", f'@article{{a, doi = {{{DOI}}}}}\n@article{{b,\n DOI = "{CLOSED}"}}'),
        ("a.ris", f"TY  - JOUR\nDO  - {DOI}\nER  -\nTY  - JOUR\nDO  - {CLOSED}\nER  -\n"),
    ],
)
def test_lists_of_dois_are_read_as_people_keep_them(name, text):
    assert listed_dois(write(name, text), raise_failure) == [DOI, CLOSED]


def test_a_dataframe_gives_its_doi_column_and_a_file_with_none_is_an_error():
    assert listed_dois(pd.DataFrame({"doi": [DOI, None]}), raise_failure) == [DOI]
    with pytest.raises(ArticleError, match="lists no DOI"):
        listed_dois(write("a.bib", "@article{a, title = {b}}"), raise_failure)
