"""What every search service is asked, and the row that each of its hits becomes."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from html import unescape
from typing import Protocol

from zeolit.articles.page_cache import Page
from zeolit.articles.service import Service
from zeolit.articles.typography import plain, superscript
from zeolit.doi import parse_doi
from zeolit.errors import ArticleError
from zeolit.rows import Row

COLUMNS = ("doi", "title", "year", "journal", "authors", "open_access", "source")


@dataclass(frozen=True)
class Query:
    """`words` are in the service's own syntax, and go to it unchanged."""

    words: str
    limit: int
    since: int | None = None
    until: int | None = None
    open_access: bool = False

    @property
    def years(self) -> tuple[int, int] | None:
        """The first and last year, if either is given."""
        return (self.since or 1800, self.until or 2100) if self.since or self.until else None


class Index(Protocol):
    """A service that can be searched."""

    service: Service

    def page(self, query: Query, position: str | None) -> Page:
        """The page at a cursor or offset, or the first."""


def hit(
    doi: str | None,
    title: str | None,
    date: object,
    journal: str | None,
    authors: Iterable[str | None],
    open_access: bool | None,
) -> Row:
    """A row with every column but `source`."""
    year = re.search(r"\d{4}", str(date))
    return {
        "doi": parse_doi(doi) if doi else None,
        "title": _without_tags(title),
        "year": int(year[0]) if year else None,
        "journal": _without_tags(journal),
        "authors": "; ".join(filter(None, authors)) or None,
        "open_access": open_access,
    }


def _without_tags(text: str | None) -> str | None:
    """Titles carry the publisher's markup, escaped or not."""
    text = unescape(text or "")
    text = re.sub(r"<(?:ce:)?sup\b[^<>]*>([^<]*)<[^<>]*>", lambda x: superscript(x[1]), text)
    text = re.sub(
        r" ?<(?:sub|(?:ce:)?inf)\b[^<>]*>|</?[a-z][\w:-]*(?:\s[^<>]*=[^<>]*)?/?>", "", plain(text)
    )
    return plain(text) or None


@contextmanager
def documented_shape(service: Service) -> Iterator[None]:
    """Around code that picks values out of a reply."""
    try:
        yield
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise ArticleError(
            f"{service.name}'s reply is not in its documented form ({error!r})"
        ) from None
