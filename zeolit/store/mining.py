"""Mining articles into the database: only what has changed, and one transaction for each file."""

import hashlib
import json
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from zeolit.articles.document import Document
from zeolit.articles.file_names import parent_stem
from zeolit.articles.formats import MAX_PDF_OR_DOCX_BYTES
from zeolit.articles.reading import READER_VERSION, article_files, read_article
from zeolit.errors import ArticleError, OnFailure, ZeolitError, raise_failure
from zeolit.mining.chemdataextractor import chemical_mentions
from zeolit.mining.extracting import extract_recipes
from zeolit.mining.records import Extraction
from zeolit.mining.rules import Pack, Rules, load_rules
from zeolit.parallel import map_in_processes
from zeolit.resources import File
from zeolit.rows import Row, to_frame
from zeolit.store.articles import (
    Article,
    Mined,
    articles,
    copies_of,
    follow_move,
    keep,
    summary,
)
from zeolit.store.database import (
    DatabasePath,
    database_path,
    reading,
    stored_path,
    writing,
)
from zeolit.store.importing import Files, as_paths
from zeolit.store.recipe import Paper
from zeolit.store.remembered import drop_gone, mined_before, own_rules, remember
from zeolit.store.scr_records import Findings
from zeolit.text import path_text

if TYPE_CHECKING:
    import pandas as pd

_COLUMNS = ["file", "doi", "status", "recipes", "frameworks", "waiting", "repeats", "reason"]


class Miner(NamedTuple):
    """A rule pack, and the function that reads an article with it."""

    pack: Pack
    extract: Callable[[Document, Rules, Collection[str]], Extraction | Findings]


ZEOLITES = Miner("zeolite", extract_recipes)


@dataclass(frozen=True)
class _Method:
    """How files are mined. It is small, as it travels to a worker with each file."""

    rule_files: tuple[Path, ...]
    version: str
    chemdataextractor: Path | None
    miner: Miner


@dataclass(frozen=True)
class _Job:
    given: Path
    file: Path
    method: _Method
    path: str = ""
    sha256: str = ""
    mentions: list[str] | None = None
    """From an earlier run on the same content."""
    moved: Article | None = None
    outcome: Row | Mined | ArticleError | None = None


def mine(
    inputs: Files | None = None,
    *,
    rules: Files | None = None,
    chemdataextractor: File | None = None,
    prune: bool = False,
    scheduler: str | None = None,
    db: DatabasePath = None,
    jobs: int | None = None,
    on_failure: OnFailure = raise_failure,
) -> "pd.DataFrame":
    """Mine the articles that are new or edited, or were mined by other rules. A row for each file.

    `inputs` are files and folders; None means all that were mined before. `rules` are the user's
    own rule files, which the database remembers: None means the same as last time. `prune` drops
    the recipes of files that are gone. `scheduler` is the address of a Dask cluster whose workers
    see the same files.
    """
    rows = mine_rows(
        inputs,
        rules=rules,
        chemdataextractor=chemdataextractor,
        prune=prune,
        scheduler=scheduler,
        db=db,
        jobs=jobs,
        on_failure=on_failure,
    )
    return to_frame(rows).reindex(columns=_COLUMNS)


def mine_rows(
    inputs: Files | None,
    *,
    rules: Files | None = None,
    chemdataextractor: File | None = None,
    prune: bool = False,
    scheduler: str | None = None,
    db: DatabasePath,
    jobs: int | None,
    on_failure: OnFailure,
    miner: Miner | None = None,
) -> Iterator[Row]:
    """The rows of `mine`, each as soon as its file is stored."""
    db, miner = database_path(db).absolute(), miner or ZEOLITES
    paths = mined_before(db, miner.pack) if inputs is None else as_paths(inputs)
    rule_files = (
        own_rules(db, miner.pack) if rules is None else [x.resolve() for x in as_paths(rules)]
    )
    rule_files = list(dict.fromkeys(rule_files))
    python = None if chemdataextractor is None else Path(chemdataextractor)
    version = f"{READER_VERSION}/{load_rules(rule_files, miner.pack).version}"
    method = _Method(tuple(rule_files), version, python, miner)
    remember(db, miner.pack, [path for path in paths if path.is_dir()], rule_files)

    files = article_files(paths, on_failure)
    planned = (_plan(db, _Job(file, file.absolute(), method)) for file in files)
    # Each process would load a ChemDataExtractor of its own, which takes gigabytes.
    for job in map_in_processes(_work, planned, 1 if python else jobs, scheduler):
        outcome = _finish(db, job)
        if isinstance(outcome, ArticleError):
            on_failure(ArticleError(f"{job.given}: {str(outcome).removeprefix(f'{job.file}: ')}"))
        else:
            yield {"file": path_text(job.given)} | outcome
    if prune and db.exists():
        yield from drop_gone(db, miner.pack)


def _plan(db: Path, job: _Job) -> _Job:
    """Look the file up by its content, and give the outcome if there is nothing to do."""
    try:
        if job.file.exists() and not job.file.is_file():
            return replace(job, outcome=ArticleError("not a file; save it as one"))
        if job.file.stat().st_size > MAX_PDF_OR_DOCX_BYTES:
            return job  # The reader refuses it sooner than it could be hashed.
        with job.file.open("rb") as stream:
            sha256 = hashlib.file_digest(stream, "sha256").hexdigest()
    except OSError as error:
        return replace(job, outcome=ArticleError(f"can't be read: {error.strerror}"))
    job = replace(job, path=stored_path(job.file), sha256=sha256)
    with reading(db) as database:
        if database is None:
            return job
        pack = job.method.miner.pack
        here = articles(database, "path = ? AND +sha256 = ? AND pack = ?", job.path, sha256, pack)
        for copy in here + copies_of(database, sha256, pack):
            if copy.mentions is not None:
                job = replace(job, mentions=json.loads(copy.mentions))
            lacks_mentions = job.method.chemdataextractor and copy.mentions is None
            if copy.version != job.method.version or lacks_mentions:
                continue
            if copy.path == job.path:
                return replace(job, outcome=summary(database, copy.id, "unchanged"))
            # A renamed file is read again, since its name may give its DOI.
            if copy.name == Path(job.path).name and copy.is_gone:
                job = replace(job, moved=copy)
    return job


def _work(job: _Job) -> _Job:
    """The part that runs in parallel, away from the database."""
    try:
        if job.moved is not None or (job.outcome is not None and not _has_found_its_article(job)):
            return job
        return replace(job, outcome=_mine_file(job))
    except ArticleError as error:
        return replace(job, outcome=error)
    except ZeolitError:
        raise
    except Exception as error:  # One odd article must not end a run of thousands.
        cause = f"zeolit has a fault on this file ({type(error).__name__}: {error})"
        return replace(job, outcome=ArticleError(cause))


def _has_found_its_article(job: _Job) -> bool:
    """A supplement takes its DOI from the file that it is named after, which may come later."""
    lacks_doi = isinstance(job.outcome, dict) and job.outcome["doi"] is None
    return lacks_doi and parent_stem(job.file) is not None and bool(read_article(job.file).doi)


def _mine_file(job: _Job) -> Mined:
    document, mentions = read_article(job.file), job.mentions
    if mentions is None and job.method.chemdataextractor:
        mentions = chemical_mentions(job.method.chemdataextractor, document)
    extraction = job.method.miner.extract(document, _rules(job.method), mentions or ())
    authors = "; ".join(document.authors) or None
    paper = Paper(document.doi or "", document.title, authors, document.journal, document.year)
    version, pack = job.method.version, job.method.miner.pack
    return Mined(job.path, job.sha256, version, paper, mentions, extraction, pack)


@lru_cache(maxsize=1)
def _rules(method: _Method) -> Rules:
    return load_rules(method.rule_files, method.miner.pack)


def _finish(db: Path, job: _Job) -> Row | ArticleError:
    if job.moved is not None:
        with writing(db) as database:
            if row := follow_move(database, job.moved, job.path):
                return row
        job = _work(replace(job, moved=None))
    if isinstance(job.outcome, Mined):
        try:
            with writing(db) as database:
                return keep(database, job.outcome)
        except UnicodeEncodeError as error:
            return ArticleError(f"its text is not valid Unicode ({error.reason})")
    assert job.outcome is not None
    return job.outcome
