"""Searching the literature for articles to fetch."""

import logging
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from zeolit.articles import page_cache
from zeolit.articles.crossref import Crossref
from zeolit.articles.elsevier_api import ScienceDirect, Scopus
from zeolit.articles.europe_pmc import EuropePmc
from zeolit.articles.page_cache import Page
from zeolit.articles.queries import COLUMNS, Index, Query, documented_shape
from zeolit.articles.service import RefusedError
from zeolit.errors import ArticleError, OnFailure, UsageError, raise_failure
from zeolit.rows import Row, to_frame
from zeolit.text import as_list

if TYPE_CHECKING:
    import pandas as pd

SOURCES: dict[str, Callable[[], Index]] = {
    "europepmc": EuropePmc,
    "crossref": Crossref,
    "elsevier": ScienceDirect,
    "scopus": Scopus,
}

_FRUITLESS_PAGES = 3
_RESTARTS = 2
_log = logging.getLogger(__name__)


def search(
    query: str,
    *,
    sources: str | Iterable[str] = "europepmc",
    limit: int = 100,
    since: int | None = None,
    until: int | None = None,
    open_access: bool = False,
    refresh: bool = False,
    on_failure: OnFailure = raise_failure,
) -> "pd.DataFrame":
    """Up to `limit` articles from each source, best first and each DOI once.

    `since` and `until` are years. Results are kept for a day, unless `refresh` is set.
    """
    asked = Query(query, limit, since, until, open_access)
    rows = search_rows(asked, sources, refresh=refresh, on_failure=on_failure)
    return to_frame(rows).reindex(columns=COLUMNS).astype({"year": "Int64"})


def search_rows(
    query: Query, sources: str | Iterable[str], *, refresh: bool, on_failure: OnFailure
) -> Iterator[Row]:
    """The rows of `search`, as the pages arrive."""
    names = list(dict.fromkeys(as_list(sources)))
    _check(query, names)
    indexes = {name: SOURCES[name]() for name in names}
    page_cache.prune()
    dois = set()
    for name, index in indexes.items():
        try:
            with index.service.session:
                for row in _hits(index, query, refresh):
                    if row["doi"] is None or row["doi"] not in dois:
                        dois.add(row["doi"])
                        yield row | {"source": name}
        except ArticleError as error:
            on_failure(error)


def _check(query: Query, names: list[str]) -> None:
    if unknown := set(names) - SOURCES.keys():
        raise UsageError(f"no source is named {min(unknown)!r}; there are {', '.join(SOURCES)}")
    if not query.words.strip():
        raise UsageError("the query is empty")
    if query.limit < 1:
        raise UsageError(f"limit must be at least 1, not {query.limit}")
    if query.years and query.years[0] > query.years[1]:
        raise UsageError("no year is from {} until {}".format(*query.years))
    if query.open_access and "crossref" in names:
        raise UsageError("Crossref doesn't know which articles are open access")


def _hits(index: Index, query: Query, refresh: bool) -> Iterator[Row]:
    """A search that ends short of both its limit and the service's count has failed."""
    seen: set[str] = set()
    total = 0
    for page in _pages(index, query, refresh):
        total = max(total, page.total)
        for identifier, row in page.hits.items():
            if identifier not in seen and len(seen) < query.limit:
                seen.add(identifier)
                yield row
        if len(seen) >= min(query.limit, total):
            _log.info(f"{index.service.name} found {total:,}; {len(seen):,} are listed.")
            return
    raise ArticleError(
        f"{index.service.name} found {total:,} but gave only {len(seen):,}. "
        "Search again, or split the search by years"
    )


def _pages(index: Index, query: Query, refresh: bool) -> Iterator[Page]:
    """Crossref's cursor moves with every request and soon expires, so a fault means a new start."""
    keeps_place = isinstance(index, Crossref)
    for _ in range(_RESTARTS + 1):
        position, fruitless = None, 0
        seen: set[str] = set()
        while True:
            try:
                page = _page(index, query, position, refresh, keeps_place)
            except RefusedError as refusal:
                if keeps_place and position and refusal.status == 404:
                    break
                raise
            if keeps_place and position and index.service.was_retried:
                break
            yield page
            fruitless = fruitless + 1 if page.hits.keys() <= seen else 0
            seen.update(page.hits)
            if page.following is None or fruitless == _FRUITLESS_PAGES:
                return
            position = page.following


def _page(
    index: Index, query: Query, position: str | None, refresh: bool, keeps_place: bool
) -> Page:
    request = repr((type(index).__name__, index.service.address, query, position))
    if not refresh and (kept := page_cache.load(request)):
        return kept
    with documented_shape(index.service):
        page = index.page(query, position)
    is_whole = len(page.hits) >= min(query.limit, page.total)
    # A page that ends the search early must be asked for again next time.
    if page.hits and (is_whole or (not keeps_place and page.following is not None)):
        page_cache.save(request, page)
    return page
