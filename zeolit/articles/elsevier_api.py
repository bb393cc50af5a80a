"""Elsevier's APIs, with the user's key: ScienceDirect and Scopus search, articles, supplements."""

import os
import re
from collections.abc import Iterator
from urllib.parse import quote

from zeolit.articles.file_names import SUPPLEMENT_SUFFIXES
from zeolit.articles.formats import MAX_PDF_OR_DOCX_BYTES
from zeolit.articles.markup import Element, children
from zeolit.articles.page_cache import Page
from zeolit.articles.queries import Query, hit
from zeolit.articles.service import RefusedError, Service
from zeolit.errors import UsageError

KEY_VARIABLE = "ELSEVIER_API_KEY"

_HEADERS = {"X-ELS-APIKey": KEY_VARIABLE, "X-ELS-Insttoken": "ELSEVIER_INST_TOKEN"}
_OBJECT = re.compile(r"/content/object/eid/([\w.-]+)(?:\?|$)")
# Requests a second, page sizes, and how far a search can be paged.
_RETRIEVALS_PER_SECOND = 10
_SCIENCEDIRECT_PER_SECOND, _SCIENCEDIRECT_PAGE, _SCIENCEDIRECT_DEPTH = 2, 100, 6000
_SCOPUS_PER_SECOND, _SCOPUS_PAGE, _SCOPUS_DEPTH = 9, 25, 5000


def has_key() -> bool:
    """Whether the environment gives one."""
    return bool(os.environ.get(KEY_VARIABLE, "").strip())


def _service() -> Service:
    if not has_key():
        raise UsageError(f"Elsevier needs your API key, from dev.elsevier.com, in {KEY_VARIABLE}")
    secrets = {}
    for header, variable in _HEADERS.items():
        if value := os.environ.get(variable, "").strip().strip("'\""):
            # requests would quote a bad header in its error.
            if not re.fullmatch(r"[!-~]+", value):
                raise UsageError(f"{variable} holds a space or another character that no key has")
            secrets[header] = value
    return Service("Elsevier", "ZEOLIT_ELSEVIER_URL", "https://api.elsevier.com", secrets)


def _following(offset: int, found: int, total: int, depth: int) -> str | None:
    return str(offset + found) if offset + found < min(total, depth) else None


class ScienceDirect:
    """Elsevier's own journals, searched in full text."""

    def __init__(self) -> None:
        self.service = _service()

    def page(self, query: Query, position: str | None) -> Page:
        """The Search API v2, in its native form: a PUT."""
        offset = int(position or 0)
        body: dict[str, object] = {
            "qs": query.words,
            "display": {"offset": offset, "show": _SCIENCEDIRECT_PAGE},
        }
        body |= {"date": "{}-{}".format(*query.years)} if query.years else {}
        body |= {"filters": {"openAccess": True}} if query.open_access else {}
        reply = self.service.json(
            "/content/search/sciencedirect", per_second=_SCIENCEDIRECT_PER_SECOND, body=body
        )
        results, total = reply.get("results") or [], int(reply["resultsFound"])
        hits = {
            x.get("pii") or x["doi"]: hit(
                x.get("doi"),
                x.get("title"),
                x.get("publicationDate"),
                x.get("sourceTitle"),
                (author.get("name") for author in x.get("authors") or []),
                x.get("openAccess"),
            )
            for x in results
        }
        return Page(hits, total, _following(offset, len(results), total, _SCIENCEDIRECT_DEPTH))

    def article(self, doi: str) -> bytes | None:
        """Its XML, or None if Elsevier has no such article."""
        try:
            # Without this view, an article that the key isn't entitled to comes as its abstract.
            path = f"/content/article/doi/{quote(doi).replace('/.', '%2F.')}"
            return self.service.call(
                path, {"view": "FULL"}, per_second=_RETRIEVALS_PER_SECOND, accept="text/xml"
            )
        except RefusedError as refusal:
            if refusal.status == 404:
                return None
            advice = {401: f"Check {KEY_VARIABLE}"} | dict.fromkeys(
                (400, 403), "Is this network subscribed to the journal?"
            )
            raise RefusedError(
                f"{refusal}. {advice.get(refusal.status, '')}".rstrip(". "), refusal.status
            ) from None

    def supplements(self, doi: str, article: Element) -> Iterator[tuple[str, bytes]]:
        """The name and content of each PDF and Word supplement.

        Only a file's name is taken from the article, so no address in it ever gets the key.
        """
        listed = (
            x for objects in children(article, "objects") for x in children(objects, "object")
        )
        links = (
            _OBJECT.search((x.text or "").strip())
            for x in listed
            if x.get("ref", "").startswith("mmc")
        )
        for name in dict.fromkeys(link[1] for link in links if link):
            if name.lower().endswith(SUPPLEMENT_SUFFIXES):
                path = f"/content/object/eid/{name}"
                yield (
                    name,
                    self.service.call(
                        path, per_second=_RETRIEVALS_PER_SECOND, limit=MAX_PDF_OR_DOCX_BYTES
                    ),
                )


class Scopus:
    """Abstracts from every publisher."""

    def __init__(self) -> None:
        self.service = _service()

    def page(self, query: Query, position: str | None) -> Page:
        """Words with no field name are looked for in titles, abstracts and keywords."""
        offset = int(position or 0)
        has_fields = re.search(r"\b(?!AND\b|OR\b|NOT\b)[A-Z]{3,}(?:-[A-Z]+)*\(", query.words)
        words = query.words if has_fields else f"TITLE-ABS-KEY({query.words})"
        asked = {
            "query": f"({words}) AND OPENACCESS(1)" if query.open_access else words,
            "date": "{}-{}".format(*query.years) if query.years else None,
            "start": offset,
            "count": _SCOPUS_PAGE,
        }
        reply = self.service.json("/content/search/scopus", asked, per_second=_SCOPUS_PER_SECOND)[
            "search-results"
        ]
        hits = {
            x["dc:identifier"]: hit(
                x.get("prism:doi"),
                x.get("dc:title"),
                x.get("prism:coverDate"),
                x.get("prism:publicationName"),
                [x.get("dc:creator")],
                x.get("openaccessFlag"),
            )
            for x in reply.get("entry", [])
            if "error" not in x  # An empty result has one entry that says so.
        }
        total = int(reply["opensearch:totalResults"])
        return Page(hits, total, _following(offset, len(hits), total, _SCOPUS_DEPTH))
