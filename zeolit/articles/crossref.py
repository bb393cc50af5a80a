"""Crossref: the metadata of nearly every article, but no full text."""

import os
from typing import Any, NamedTuple
from urllib.parse import quote

from zeolit.articles.page_cache import Page
from zeolit.articles.queries import Query, documented_shape, hit
from zeolit.articles.service import RefusedError, Service

_LARGEST_PAGE = 1000
_PER_SECOND = 5  # Each reply gives the limit in force, which may be lower.


class Publisher(NamedTuple):
    """Who deposited a DOI."""

    name: str
    is_elsevier: bool


class Crossref:
    """The REST API. `ZEOLIT_EMAIL` puts requests in its polite pool."""

    def __init__(self) -> None:
        self.service = Service("Crossref", "ZEOLIT_CROSSREF_URL", "https://api.crossref.org")
        self._contact = {"mailto": os.environ.get("ZEOLIT_EMAIL", "").strip() or None}

    def page(self, query: Query, position: str | None) -> Page:
        """The cursor may stay the same from page to page. A page that isn't full is the last."""
        filters = "type:journal-article"
        if query.years:
            filters += ",from-pub-date:{},until-pub-date:{}".format(*query.years)
        size = min(query.limit, _LARGEST_PAGE)
        asked = {
            "query": query.words,
            "filter": filters,
            "select": "DOI,title,issued,container-title,author",
            "sort": "score",
            "order": "desc",
            "rows": size,
            "cursor": position or "*",
        }
        reply = self.service.json("/works", asked | self._contact, per_second=_PER_SECOND)[
            "message"
        ]
        hits = {
            x["DOI"]: hit(
                x["DOI"],
                " ".join(x.get("title", [])[:1]),
                x.get("issued", {}).get("date-parts"),
                " ".join(x.get("container-title", [])[:1]),
                map(_name, x.get("author", [])),
                None,
            )
            for x in reply["items"]
        }
        total, cursor = int(reply["total-results"]), reply.get("next-cursor")
        return Page(
            hits,
            total,
            cursor if len(reply["items"]) >= int(reply.get("items-per-page", size)) else None,
        )

    def publisher(self, doi: str) -> Publisher | None:
        """None if Crossref has no such DOI."""
        try:
            reply = self.service.json(
                f"/works/{quote(doi, safe='')}", self._contact, per_second=_PER_SECOND
            )
        except RefusedError as refusal:
            if refusal.status == 404:
                return None
            raise
        with documented_shape(self.service):
            work = reply["message"]
            return Publisher(
                work.get("publisher", "its publisher"), str(work.get("member")) == "78"
            )


def _name(author: dict[str, Any]) -> str:
    return " ".join(author[part] for part in ("given", "family", "name") if author.get(part))
