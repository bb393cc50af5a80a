"""Downloading articles and their supplements, each from a service that may give it."""

import re
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from zeolit.articles import elsevier_api
from zeolit.articles.crossref import Crossref
from zeolit.articles.doi_lists import Dois, listed_dois
from zeolit.articles.elsevier_api import ScienceDirect
from zeolit.articles.europe_pmc import EuropePmc
from zeolit.articles.file_names import SUPPLEMENTS, stem_for
from zeolit.articles.formats import decoded, read_content
from zeolit.articles.markup import local_name, parse_xml
from zeolit.doi import doi_url
from zeolit.errors import ArticleError, OnFailure, raise_failure
from zeolit.resources import File, replacing
from zeolit.rows import Row, to_frame

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = ("doi", "title", "source", "status", "file", "supplements")

_ELSEVIER_PREFIXES = ("10.1016/", "10.1006/")


def fetch(
    dois: Dois,
    folder: File = "articles",
    *,
    supplements: bool = True,
    on_failure: OnFailure = raise_failure,
) -> "pd.DataFrame":
    """Download articles to a folder. What is already there is not asked for again.

    `dois` is a DOI, a file that lists some, the result of `search`, or several of these.
    """
    rows = fetch_rows(dois, Path(folder), supplements=supplements, on_failure=on_failure)
    return to_frame(rows).reindex(columns=COLUMNS)


def fetch_rows(
    dois: Dois, folder: Path, *, supplements: bool, on_failure: OnFailure
) -> Iterator[Row]:
    """The rows of `fetch`, as the articles arrive."""
    crossref = Crossref()
    sources: dict[str, EuropePmc | ScienceDirect] = {"europepmc": EuropePmc()}
    if elsevier_api.has_key():
        sources["elsevier"] = ScienceDirect()
    with ExitStack() as stack:
        for source in (crossref, *sources.values()):
            stack.enter_context(source.service.session)
        for doi in listed_dois(dois, on_failure):
            file = folder / f"{stem_for(doi)}.xml"
            try:
                status = "present" if file.exists() else "downloaded"
                content = (
                    file.read_bytes() if status == "present" else _download(doi, sources, crossref)
                )
                title = _checked_title(doi, content, file if status == "present" else None)
                if status == "downloaded":
                    folder.mkdir(parents=True, exist_ok=True)
                    with replacing(file) as scratch:
                        scratch.write_bytes(content)
            except (ArticleError, OSError) as error:
                on_failure(ArticleError(f"{doi}: {error}"))
                continue
            article = parse_xml(decoded(content))
            name = (
                "elsevier" if local_name(article) == "full-text-retrieval-response" else "europepmc"
            )
            beside = file.with_suffix(SUPPLEMENTS)
            if supplements and name in sources and not beside.exists():
                try:
                    _save_supplements(sources[name].supplements(doi, article), beside)
                except (ArticleError, OSError) as error:
                    on_failure(ArticleError(f"{doi}: saved, but not its supplements: {error}"))
            saved = [str(path) for path in sorted(beside.glob("[!.]*"))]
            yield dict(zip(COLUMNS, (doi, title, name, status, str(file), saved), strict=True))


def _download(doi: str, sources: dict[str, EuropePmc | ScienceDirect], crossref: Crossref) -> bytes:
    """The open copy comes first, as it costs none of the user's quota."""
    fault = None
    try:
        if content := sources["europepmc"].article(doi):
            _checked_title(doi, content, None)
            return content
    except ArticleError as error:
        fault = error
    name, is_elsevier = "Elsevier", doi.startswith(_ELSEVIER_PREFIXES)
    if not is_elsevier and (fault is None or "elsevier" in sources):
        try:
            publisher = crossref.publisher(doi)
        except ArticleError as error:
            raise fault or ArticleError(f"Europe PMC has no open copy, and {error}") from None
        if publisher is None:
            raise fault or ArticleError("neither Europe PMC nor Crossref knows this DOI")
        name, is_elsevier = publisher
    if is_elsevier and "elsevier" in sources:
        if content := sources["elsevier"].article(doi):
            return content
        raise fault or ArticleError("neither Europe PMC nor Elsevier has this DOI")
    advice = f"Set {elsevier_api.KEY_VARIABLE}, or save" if is_elsevier else "Save"
    raise fault or ArticleError(
        f"Europe PMC has no open copy. {advice} it from {name}: {doi_url(doi)}"
    )


def _checked_title(doi: str, content: bytes, file: Path | None) -> str | None:
    """Only the full text of the article that was asked for is kept."""
    try:
        article = read_content(content, ".xml")
        parse_xml(decoded(content))
        if article.doi not in (None, doi):
            raise ArticleError(f"it is the article {article.doi}")
        if all(section.kind == "abstract" for section in article.sections):
            raise ArticleError("it has no text beyond the abstract")
    except ArticleError as error:
        # A file that is there may be the user's own, so it is not overwritten.
        where = f"move {file} away to download it again" if file else "the reply was not kept"
        raise ArticleError(f"{where}: {error}") from None
    return article.title


def _save_supplements(files: Iterator[tuple[str, bytes]], folder: Path) -> None:
    """The folder appears only once it holds them all."""
    with ExitStack() as stack:
        scratch = None
        for given, content in files:
            if not content.startswith(b"PK") and b"%PDF-" not in content[:1024]:
                raise ArticleError(f"{given} is not a PDF or Word file")
            if scratch is None:
                scratch = stack.enter_context(replacing(folder))
                scratch.mkdir()
            name = re.sub(r"[^\w.()-]+", "_", given).lstrip("._")[-100:]
            while (scratch / name).exists():
                name = f"_{name}"
            (scratch / name).write_bytes(content)
