"""The recipes or the steps of article files, as rows."""

import logging
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from zeolit.articles.document import Document
from zeolit.articles.reading import article_files, read_article
from zeolit.errors import ArticleError, OnFailure, raise_failure
from zeolit.mining.chemdataextractor import chemical_mentions
from zeolit.mining.extracting import extract_recipes, extract_steps
from zeolit.mining.records import MinedRecipe, Step
from zeolit.mining.rules import Rules, load_rules
from zeolit.parallel import map_in_processes
from zeolit.resources import File
from zeolit.rows import Row, to_frame

if TYPE_CHECKING:
    import pandas as pd

Reader = Callable[[Document, list[str]], list[Row] | str]
"""From a document and its chemical names to its rows, or the reason why it has none."""

_log = logging.getLogger(__name__)


def extract(
    files: File | Iterable[File],
    *,
    steps: bool = False,
    rules: Iterable[File] = (),
    chemdataextractor: File | None = None,
    jobs: int | None = None,
    on_failure: OnFailure = raise_failure,
) -> "pd.DataFrame":
    """A row for each recipe in these files and folders or, with `steps`, for each step.

    `rules` are TOML files of your own names and patterns. Why a file has no row is logged.
    """
    return to_frame(extract_rows(files, steps, rules, chemdataextractor, jobs, on_failure))


def extract_rows(
    files: File | Iterable[File],
    steps: bool,
    rules: Iterable[File],
    chemdataextractor: File | None,
    jobs: int | None,
    on_failure: OnFailure,
) -> Iterator[Row]:
    """The rows of `extract`, streamed."""
    read = partial(_step_rows if steps else _recipe_rows, load_rules(rules))
    return article_rows(read, files, None if steps else chemdataextractor, jobs, on_failure)


def article_rows(
    read: Reader,
    files: File | Iterable[File],
    chemdataextractor: File | None,
    jobs: int | None,
    on_failure: OnFailure,
) -> Iterator[Row]:
    """The rows that `read` finds in each article. Why one has none is logged."""
    python = None if chemdataextractor is None else Path(chemdataextractor)
    each = partial(_read, read, python)
    # ChemDataExtractor takes over a gigabyte, so only one copy of it is run.
    for found in map_in_processes(each, article_files(files, on_failure), 1 if python else jobs):
        if isinstance(found, ArticleError):
            on_failure(found)
        elif isinstance(found, str):
            _log.info("%s", found)
        else:
            yield from found


def _read(read: Reader, python: Path | None, file: Path) -> list[Row] | str | ArticleError:
    """The rows of one file, the reason why it has none, or its failure."""
    try:
        document = read_article(file)
    except ArticleError as error:
        return error
    try:
        mentions = chemical_mentions(python, document) if python else []
    except ArticleError as error:
        return ArticleError(f"{file}: {error}")
    found = read(document, mentions)
    return (
        f"{file}: {found}" if isinstance(found, str) else [{"file": str(file)} | x for x in found]
    )


def _step_rows(rules: Rules, document: Document, mentions: list[str]) -> list[Row] | str:
    rows = list(map(_step_row, extract_steps(document, rules)))
    return rows or "no steps: it has no section that gives a procedure"


def _recipe_rows(rules: Rules, document: Document, mentions: list[str]) -> list[Row] | str:
    found = extract_recipes(document, rules, mentions)
    return [_recipe_row(document.doi, x) for x in found.recipes] or f"no recipe: {found.reason}"


def _recipe_row(doi: str | None, recipe: MinedRecipe) -> Row:
    return {
        "doi": doi,
        "product": recipe.product or None,
        "frameworks": list(recipe.frameworks),
        "failed": recipe.failed,
        "elements": sorted(recipe.elements),
        "gel": recipe.gel or None,
        "osda": recipe.osda,
        "seeds": recipe.seeds,
        "temperature_k": recipe.temperature_k,
        "time_h": recipe.time_h,
        "doubts": list(recipe.doubts),
        "evidence": [asdict(evidence) for evidence in recipe.evidence],
    }


def _step_row(step: Step) -> Row:
    return {
        "step": step.step,
        "temperature_k": step.temperature_k,
        "time_h": step.time_h,
        "evidence": [asdict(evidence) for evidence in step.evidence],
    }
