"""DOIs as users hand them over: typed, in a list, in a table, or as a search returned them."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from zeolit.articles.formats import MAX_TEXT_BYTES, decoded
from zeolit.articles.front_matter import dois_in
from zeolit.doi import parse_doi
from zeolit.errors import ArticleError, OnFailure, TableError
from zeolit.resources import File
from zeolit.tables import is_unknown, read_table

Dois = Any
"""A DOI, a file that lists some, a DataFrame with a `doi` column, or several of them."""

_TABLES = (".csv", ".tsv", ".xlsx", ".xlsm")
# The field that holds an entry's own DOI, in BibTeX, RIS and JSON.
_FIELD = re.compile(r"""(?:\bdoi"? *[=:] *[{"]|^DO  - )([^\s"{}]+)""", re.IGNORECASE | re.MULTILINE)


def listed_dois(given: Dois, on_failure: OnFailure) -> list[str]:
    """Each DOI once, in order."""
    found: dict[str, None] = {}
    for item in _items(given):
        try:
            entries = _entries(Path(item)) if os.path.isfile(item) else [("", os.fspath(item))]  # noqa: PTH113
        except (ArticleError, TableError, OSError) as error:
            on_failure(ArticleError(f"{item}: {error}"))
            continue
        if not entries:
            on_failure(ArticleError(f"{item}: it lists no DOI"))
        for place, text in entries:
            # A line may hold several DOIs, or a remark beside one.
            dois = dois_in(re.sub(r"[,;](?=10\.\d{4,9}/)", " ", text)) or [
                parse_doi(text[:300]) or ""
            ]
            if all(dois):
                found.update(dict.fromkeys(dois))
            else:
                on_failure(
                    ArticleError(
                        f"{place}{text[:100]!r} is not a DOI{'' if place else ' or a file'}"
                    )
                )
    return list(found)


def _items(given: Dois) -> Iterator[File]:
    if isinstance(given, str | os.PathLike):
        yield given
    elif hasattr(given, "dropna"):
        yield from map(str, (given["doi"] if hasattr(given, "columns") else given).dropna())
    elif isinstance(given, Iterable) and not isinstance(given, bytes):
        for item in given:
            yield from _items(item)
    else:
        yield str(given)


def _entries(path: Path) -> list[tuple[str, str]]:
    """Each text that should be a DOI, after where it stands."""
    suffix = path.suffix.lower()
    if suffix == ".parquet":
        import pandas as pd

        try:
            return [
                (f"{path}: ", doi) for doi in pd.read_parquet(path, columns=["doi"])["doi"].dropna()
            ]
        except ValueError:
            raise ArticleError("it is not a Parquet table with a column named doi") from None
    if path.stat().st_size > MAX_TEXT_BYTES:
        raise ArticleError(f"it is larger than the limit of {MAX_TEXT_BYTES >> 20} MiB")
    text = "" if suffix in (".xlsx", ".xlsm") else decoded(path.read_bytes())
    if suffix in (".bib", ".ris", ".json") or text.lstrip()[:1] in ("[", "@"):
        dois = _FIELD.findall(text) or re.findall(r'[\[,]\s*+"(10\.[^\s"]+)"', text)
        return [(f"{path}: ", doi.replace("\\", "")) for doi in dois]
    if suffix in _TABLES[2:] or re.search(
        r"""(?im)(?:^|[,;\t|]) *["']?doi["']? *(?:[,;\t|\r]|$)""", text[:10_000]
    ):
        table = read_table(path, lambda columns: "doi" in columns, "a column named doi")
        cells = ((number, table.record(row)["doi"]) for number, row in table.rows)
        return [(f"{path}, row {number}: ", cell) for number, cell in cells if not is_unknown(cell)]
    lines = enumerate(map(str.strip, text.splitlines()), 1)
    # In a table with no header, a comma ends the DOI.
    return [
        (
            f"{path}, line {number}: ",
            re.sub(r",|;(?!\d-)", " ", line) if suffix in _TABLES else line,
        )
        for number, line in lines
        if line.strip(",;") and not line.startswith("#")
    ]
