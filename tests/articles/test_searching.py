import ast
import json
import threading

import pytest

from zeolit.articles import crossref, page_cache, service
from zeolit.articles.searching import search
from zeolit.errors import ArticleError, UsageError

EUROPE, WORKS = "/europepmc/search", "/crossref/works"
SCIENCEDIRECT, SCOPUS = (f"/elsevier/content/search/{x}" for x in ("sciencedirect", "scopus"))


def europe(numbers, cursor=None, total=4):
    hits = [{"id": str(n), "source": "MED", "doi": f"10.5555/A{n}"} for n in numbers]
    return {"hitCount": total, "nextCursorMark": cursor, "resultList": {"result": hits}}


def works(*numbers, total=5):
    items = [{"DOI": f"10.5555/a{n}"} for n in numbers]
    return {"message": {"total-results": total, "next-cursor": "same", "items": items}}


def numbers(frame):
    return [int(doi[9:]) for doi in frame.doi]


@pytest.mark.parametrize(
    ("name", "path", "file"),
    [
        ("europepmc", EUROPE, "europepmc/europepmc_search.json"),
        ("crossref", WORKS, "crossref/crossref_search.json"),
        ("elsevier", SCIENCEDIRECT, "elsevier/sciencedirect_search_reply.txt"),
        ("scopus", SCOPUS, "elsevier/scopus_search.json"),
    ],
)
def test_recorded_replies_give_full_rows(server, key, source, rows, name, path, file):
    text = source(f"api/{file}").read_text("utf-8")
    server.replies[path] = [ast.literal_eval(text) if file.endswith("txt") else json.loads(text)]
    found = rows("search", "zeolite", "--source", name, "--limit", 3)
    assert len(found) == 3
    assert found[0]["doi"] in text.lower().replace("\\/", "/")
    assert not any("<" in row["title"] for row in found)
    assert found[0]["year"] > 1990
    assert found[0]["journal"]
    assert found[0]["authors"]


def test_a_search_follows_its_cursor_through_faults_and_an_empty_page(server):
    server.replies[EUROPE] = [
        (429, "", {"Retry-After": 7}),
        europe([1, 2], "b"),
        (500, "", {"Retry-After": "soon"}),
        europe([], "c"),
        europe([2, 3, 4], "d"),
    ]
    assert numbers(search("a OR b & c", since=2020, open_access=True)) == [1, 2, 3, 4]
    assert [x.query["cursorMark"] for x in server.requests] == ["*", "*", "b", "b", "c"]
    assert 7 in server.waits
    asked = "(a OR b & c) AND OPEN_ACCESS:y AND PUB_YEAR:[2020 TO 2100]"
    assert server.requests[0].query["query"] == asked


def test_a_repeated_cursor_ends_the_search_and_the_shortfall_is_reported(server, run):
    server.replies[EUROPE] = [europe([1, 2], "b")]
    result = run("search", "zeolite", status=1)
    assert len(result.stdout.splitlines()) == 3
    assert "found 4 but gave only 2" in result.stderr
    assert len(server.requests) == 2


def test_no_hits_are_an_empty_table_with_its_columns(server):
    server.replies[EUROPE] = [europe([], total=0)]
    frame = search("nothing")
    assert (len(frame), frame.columns[0]) == (0, "doi")


def test_a_failed_search_resumes_and_a_finished_one_is_kept_for_a_day(server, monkeypatch):
    server.replies[EUROPE] = [europe([1, 2], "b"), (500, "down", {})]
    with pytest.raises(ArticleError, match="Europe PMC answered 500: down"):
        search("zeolite")
    server.requests.clear()
    pages = {"*": europe([1, 2], "b"), "b": europe([3, 4], "c")}
    server.replies[EUROPE] = [lambda request: pages[request.query["cursorMark"]]]
    assert numbers(search("zeolite")) == numbers(search("zeolite")) == [1, 2, 3, 4]
    assert len(server.requests) == 1
    search("zeolite", refresh=True)
    monkeypatch.setattr(page_cache, "KEPT_SECONDS", -1)
    search("zeolite")
    assert len(server.requests) == 5


@pytest.mark.parametrize("fault", [(500, "", {}), (404, "cursor-invalid", {})])
def test_crossrefs_cursor_stays_the_same_and_a_fault_loses_no_page(server, monkeypatch, fault):
    monkeypatch.setattr(crossref, "_LARGEST_PAGE", 2)
    monkeypatch.setenv("ZEOLIT_EMAIL", "user@example.org")
    pages, faults = [], [fault]

    def scroll(request):
        if request.query["cursor"] == "*":
            pages[:] = [works(1, 2), works(3, 4), works(5)]
        page = pages.pop(0)  # The cursor moves on even if the reply is lost.
        if faults and request.query["cursor"] != "*":
            return faults.pop()
        return 200, page, {"X-Rate-Limit-Limit": 1, "X-Rate-Limit-Interval": "3s"}

    server.replies[WORKS] = [scroll]
    assert numbers(search("zeolite", sources="crossref")) == [1, 2, 3, 4, 5]
    assert server.requests[0].query["mailto"] == "user@example.org"
    assert max(server.waits) > 2


def test_sciencedirect_is_paged_by_offset_and_a_doi_is_listed_once(server, key):
    def page(request):
        start = request.json["display"]["offset"]
        hits = [{"doi": f"10.5555/a{n}"} for n in range(start, min(start + 100, 130))]
        return {"resultsFound": 130, "results": hits}

    server.replies = {SCIENCEDIRECT: [page], EUROPE: [europe([7], total=1)]}
    frame = search("zeolite", sources=["europepmc", "elsevier"], limit=500)
    assert numbers(frame) == [7, *range(7), *range(8, 130)]
    assert [x.headers["X-ELS-APIKey"] for x in server.requests] == [None, key, key]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((429, "", {"Retry-After": 86400}), "again in 86400 s"),
        ("<html><p>Maintenance</p>", "did not reply in JSON: Maintenance"),
        ({"hitCount": 1}, "not in its documented form"),
        ({"errCode": 404, "errMsg": "Invalid page size"}, "Invalid page size"),
        ((200, "{", {"Content-Length": 99}), "cut short"),
    ],
)
def test_a_reply_that_is_no_result_names_its_cause(server, reply, cause):
    server.replies[EUROPE] = [reply]
    with pytest.raises(ArticleError, match=cause):
        search("zeolite")
    assert len(server.requests) == 1


def test_a_silent_service_times_out(server, monkeypatch):
    monkeypatch.setattr(service, "TIMEOUT_SECONDS", 0.05)
    server.replies[EUROPE] = [lambda request: threading.Event().wait(0.3)]
    with pytest.raises(ArticleError, match="no answer within"):
        search("zeolite")


@pytest.mark.parametrize(
    "options",
    [{"sources": "elsevier"}, {"sources": "x"}, {"limit": 0}, {"since": 2020, "until": 2010}],
)
def test_a_search_that_cannot_work_asks_nothing(server, options):
    with pytest.raises(UsageError):
        search("zeolite", **options)
    assert not server.requests
