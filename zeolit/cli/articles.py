"""Commands that find and download articles."""

import shutil
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

import click

from zeolit.cli import options
from zeolit.cli.messages import report_failure
from zeolit.cli.output import chosen_format, write_rows
from zeolit.rows import Row

_YEAR = click.IntRange(1800, 2100)


@click.command()
@click.argument("words", nargs=-1, required=True, metavar="QUERY")
@click.option(
    "--source",
    "sources",
    type=click.Choice(["europepmc", "crossref", "elsevier", "scopus"], case_sensitive=False),
    multiple=True,
    default=["europepmc"],
    show_default=True,
    help="May be repeated. The last two need $ELSEVIER_API_KEY.",
)
@click.option(
    "--limit",
    type=click.IntRange(min=1),
    default=100,
    show_default=True,
    help="Articles from each source.",
)
@click.option("--since", type=_YEAR, metavar="YEAR", help="Published in this year or later.")
@click.option("--until", type=_YEAR, metavar="YEAR", help="Published in this year or earlier.")
@click.option("--open-access", is_flag=True, help="Only articles that are free to download.")
@click.option("--refresh", is_flag=True, help="Ask again, even if the results are under a day old.")
@options.output()
def search(
    words: tuple[str, ...],
    sources: tuple[str, ...],
    limit: int,
    since: int | None,
    until: int | None,
    open_access: bool,
    refresh: bool,
    style: str | None,
    file: Path | None,
) -> None:
    """Find articles. QUERY is in the source's own syntax."""
    from zeolit.articles.queries import Query
    from zeolit.articles.searching import search_rows

    query = Query(" ".join(words), limit, since, until, open_access)
    rows = search_rows(query, sources, refresh=refresh, on_failure=report_failure)
    _write(rows, style, file, "doi", "year", "title", "open_access")


@click.command()
@click.argument("dois", nargs=-1, required=True, metavar="DOI...")
@click.option(
    "--to",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    default="articles",
    show_default=True,
    help="The folder to save them in.",
)
@click.option(
    "--supplements/--no-supplements",
    default=True,
    show_default=True,
    help="Also get PDF and Word supplements.",
)
@options.output()
def fetch(
    dois: tuple[str, ...], folder: Path, supplements: bool, style: str | None, file: Path | None
) -> None:
    """Download articles from Europe PMC and, with $ELSEVIER_API_KEY, from Elsevier.

    In place of a DOI, give a file that lists some, or - to read the output of `search`.
    """
    from zeolit.articles.fetching import fetch_rows

    with tempfile.TemporaryDirectory() as scratch:
        piped = Path(scratch) / "stdin"
        if "-" in dois:
            with piped.open("wb") as copy:
                shutil.copyfileobj(sys.stdin.buffer, copy)
        given = [piped if doi == "-" else doi for doi in dois]
        rows = fetch_rows(given, folder, supplements=supplements, on_failure=report_failure)
        _write(rows, style, file, "doi", "status", "file", "supplements")


def _write(rows: Iterable[Row], style: str | None, file: Path | None, *on_screen: str) -> None:
    """A terminal has room for only some of the columns."""
    if chosen_format(style, file) == "table":
        rows = (
            {key: len(x) if isinstance(x := row[key], list) else x for key in on_screen}
            for row in rows
        )
    write_rows(rows, style, file, unit="articles")


COMMANDS: list[click.Command] = [search, fetch]
