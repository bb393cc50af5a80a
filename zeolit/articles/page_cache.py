"""Pages of search results, kept for a day so that a search can be repeated or resumed for free."""

import hashlib
import json
import os
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import platformdirs

from zeolit.resources import replacing
from zeolit.rows import Row

KEPT_SECONDS = 24 * 3600


class Page(NamedTuple):
    """What one request of a search gave."""

    hits: dict[str, Row]
    """By the service's own identifier."""
    total: int
    following: str | None
    """The cursor or offset of the next page, or None after the last."""


def _folder() -> Path:
    folder = os.environ.get("ZEOLIT_CACHE") or platformdirs.user_cache_dir("zeolit")
    return Path(folder).expanduser() / "searches"


def _file(request: str) -> Path:
    return _folder() / f"{hashlib.sha256(request.encode(errors='replace')).hexdigest()}.json"


def load(request: str) -> Page | None:
    """The page that this request gave, if that was recent."""
    with suppress(OSError, ValueError, TypeError):
        if time.time() - _file(request).stat().st_mtime < KEPT_SECONDS:
            return Page(*json.loads(_file(request).read_bytes()))
    return None


def save(request: str, page: Page) -> None:
    """A search works just as well where nothing can be written."""
    with suppress(OSError):
        _folder().mkdir(parents=True, exist_ok=True)
        with replacing(_file(request)) as scratch:
            scratch.write_text(json.dumps(page), "ascii")


def prune() -> None:
    """Delete the pages that are too old to be used."""
    with suppress(OSError):
        for file in _folder().glob("?" * 64 + ".json"):
            if time.time() - file.stat().st_mtime > KEPT_SECONDS:
                file.unlink()
