"""Reading article files, and finding them in folders."""

import os
import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from zeolit.articles import file_names
from zeolit.articles.document import Document
from zeolit.articles.file_names import SUFFIXES
from zeolit.articles.formats import MAX_PDF_OR_DOCX_BYTES, MAX_TEXT_BYTES, read_content
from zeolit.articles.front_matter import letters, only
from zeolit.errors import ArticleError, OnFailure, raise_failure
from zeolit.resources import File

READER_VERSION = 4
"""Raise it with any change that gives a file another `Document`, so that it is mined again."""

_SAYS_SUPPLEMENT = re.compile(
    r"(?:electronic)?(?:supporting|supplementary|supplemental)(?:online)?(?:info|mat)"
)
_NOT_ARTICLES = ("readme", "license", "licence")


def read_article(path: File) -> Document:
    """The article in a file of any supported format. A supplement gets its parent's DOI."""
    file = Path(path)
    article = _read(file)
    if doi := file_names.parent_doi_in_name(file):
        return replace(article, doi=doi)
    if article.doi:
        return article
    if file_names.parent_stem(file) is not None or _says_supplement(article):
        return replace(article, doi=_parent_doi(file, article))
    return replace(article, doi=file_names.doi_in_name(file.stem))


def _says_supplement(article: Document) -> bool:
    return bool(_SAYS_SUPPLEMENT.search(_opening(article)[: len(article.title or "") + 100]))


def _opening(article: Document) -> str:
    """The letters and digits at the start, where a supplement repeats its article's title."""
    parts = [article.title or ""]
    for section in article.sections[:3]:
        parts += [*section.parents, section.title, *(text[:400] for text in section.paragraphs[:4])]
    return letters(" ".join(parts))[:600]


def _parent_doi(file: Path, supplement: Document) -> str | None:
    """That of the article beside it which its name or its opening words point to."""
    if named := [x.doi for x in _readable(file_names.namesakes(file)) if x.doi]:
        return only(named)
    if doi := file_names.doi_in_name(file_names.parent_stem(file) or ""):
        return doi
    opening = _opening(supplement)
    titled = ((x.doi, letters(x.title or "")) for x in _readable(file_names.neighbours(file)))
    return only(doi for doi, title in titled if doi and len(title) >= 25 and title in opening)


def _readable(files: Iterable[Path]) -> Iterator[Document]:
    for file in files:
        with suppress(ArticleError):  # It is reported when it is read for its own sake.
            article = _read(file)
            yield replace(article, doi=article.doi or file_names.doi_in_name(file.stem))


def _read(path: Path) -> Document:
    try:
        article = read_content(_content(path), path.suffix.lower())
        if not article.sections and not article.tables:
            raise ArticleError("it holds no text of an article")
    except ArticleError as error:
        raise ArticleError(f"{path}: {error}") from None
    except RecursionError:
        raise ArticleError(f"{path}: its elements are nested too deeply") from None
    return article


def _content(path: Path) -> bytes:
    limit = MAX_PDF_OR_DOCX_BYTES if path.suffix.lower() in (".pdf", ".docx") else MAX_TEXT_BYTES
    try:
        status = path.stat()
        content = b""
        if status.st_size <= limit:
            with path.open("rb") as file:
                # A pipe has no size to go by.
                content = file.read() if stat.S_ISREG(status.st_mode) else file.read(limit + 1)
    except OSError as error:
        raise ArticleError(f"can't be read: {error.strerror}") from None
    if max(status.st_size, len(content)) > limit:
        raise ArticleError(f"it is larger than the limit of {limit >> 20} MiB")
    return content


def article_files(
    inputs: File | Iterable[File], on_failure: OnFailure = raise_failure
) -> Iterator[Path]:
    """The files named, and the articles in the folders named, by name within each folder.

    A file that is named is always given, whatever its suffix.
    """
    for given in [inputs] if isinstance(inputs, str | os.PathLike) else inputs:
        path = Path(given)
        if not os.path.exists(given):  # noqa: PTH110 (Path("") is a folder)
            on_failure(ArticleError(f"{given}: no such file or folder"))
        elif not path.is_dir():
            yield path
        else:
            is_empty = True
            for file in _folder_files(path, on_failure, set()):
                is_empty = False
                yield file
            if is_empty:
                on_failure(
                    ArticleError(f"{path}: no article in this folder ({', '.join(SUFFIXES)})")
                )


def _folder_files(folder: Path, on_failure: OnFailure, seen: set[Path]) -> Iterator[Path]:
    if (real := folder.resolve()) in seen:  # by way of a link
        return
    seen.add(real)
    try:
        with os.scandir(folder) as found:
            entries = sorted((x.name, x.is_dir(), x.is_file() or x.is_symlink()) for x in found)
    except OSError as error:
        on_failure(ArticleError(f"{folder}: can't be read: {error.strerror}"))
        return
    names = {name for name, _, _ in entries}
    for name, is_folder, is_file in entries:
        # Word's lock files start with ~$.
        if name.startswith((".", "~$", "__MACOSX")):
            continue
        if is_folder:
            # A browser saves a page's scripts and frames in a folder named after it.
            page = name.removesuffix("_files")
            if page == name or not names & {f"{page}.html", f"{page}.htm"}:
                yield from _folder_files(folder / name, on_failure, seen)
        elif is_file and _is_article(folder / name):
            yield folder / name


def _is_article(file: Path) -> bool:
    suffix = file.suffix.lower()
    if suffix == ".json":  # Most JSON beside articles is about them.
        with suppress(OSError), file.open("rb") as content:
            return b'"passages"' in content.read(2**16).replace(b"\0", b"")
    return suffix in SUFFIXES and file.stem.lower() not in _NOT_ARTICLES
