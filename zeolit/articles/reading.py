"""Reading article files, and finding them in folders."""

import os
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path

from zeolit.articles.document import Document
from zeolit.articles.formats import read_content
from zeolit.errors import ArticleError, OnFailure, raise_failure

READER_VERSION = 1
"""Raise it with any change that gives a file another `Document`, so that it is mined again."""

MAX_ARTICLE_BYTES = 20 * 2**20
MAX_PDF_OR_DOCX_BYTES = 200 * 2**20
"""These two hold their pictures."""

SUFFIXES = (
    ".xml",
    ".nxml",
    ".tei",
    ".html",
    ".htm",
    ".xhtml",
    ".json",
    ".pdf",
    ".docx",
    ".md",
    ".markdown",
    ".txt",
)

PathLike = str | os.PathLike[str]


def read_article(path: PathLike) -> Document:
    """The article in a file of any supported format. A supplement gets its parent's DOI."""
    return _read(Path(path))


def _read(path: Path) -> Document:
    try:
        article = read_content(_content(path), path.suffix.lower())
        if not article.sections and not article.tables:
            raise ArticleError("it holds no text of an article")
    except ArticleError as error:
        raise ArticleError(f"{path}: {error}") from None
    return article


def _content(path: Path) -> bytes:
    limit = MAX_PDF_OR_DOCX_BYTES if path.suffix.lower() in (".pdf", ".docx") else MAX_ARTICLE_BYTES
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
    inputs: PathLike | Iterable[PathLike], on_failure: OnFailure = raise_failure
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
        elif (
            is_file
            and name.lower().endswith(SUFFIXES)
            and name.lower().partition(".")[0] not in ("readme", "license", "licence")
        ):
            yield folder / name
