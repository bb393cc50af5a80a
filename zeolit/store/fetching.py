"""Downloading the source data from its publishers, checked against pinned hashes."""

import tomllib
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from zeolit.errors import OnFailure, UsageError, ZeolitError, raise_failure
from zeolit.parallel import map_in_threads
from zeolit.resources import DATA, source_folder
from zeolit.rows import Row, to_frame
from zeolit.text import as_list

if TYPE_CHECKING:
    import pandas as pd

_CONNECTIONS = 4
_TIMEOUT_SECONDS = 30


class _File(NamedTuple):
    source: str
    path: str
    url: str
    sha256: str


def fetch_data(
    names: Iterable[str] = (),
    *,
    mirror: str | None = None,
    on_failure: OnFailure = raise_failure,
) -> "pd.DataFrame":
    """Download the sources of `data/sources.toml`, or those named, to the source folder.

    `mirror` is the address of a server that holds a copy of that folder.
    """
    return to_frame(fetch_rows(names, mirror=mirror, on_failure=on_failure))


def fetch_rows(names: Iterable[str], *, mirror: str | None, on_failure: OnFailure) -> Iterator[Row]:
    """The rows of `fetch_data`, as the files arrive."""
    import pooch
    import requests

    pooch.get_logger().setLevel("WARNING")
    files = _files(as_list(names), mirror)
    outcomes = map_in_threads(partial(_fetch, source_folder()), files, _CONNECTIONS)
    for file, outcome in zip(files, outcomes, strict=True):
        if isinstance(outcome, requests.ConnectionError | requests.Timeout):
            # Hundreds more files would only fail in the same way.
            on_failure(
                ZeolitError(
                    f"can't reach {file.url} ({type(outcome).__name__}). Run this again to go on, "
                    "or set ZEOLIT_DATA to a local copy"
                )
            )
            return
        if isinstance(outcome, Exception):
            on_failure(ZeolitError(f"{file.path}: {outcome}"))
        else:
            yield outcome


def _files(names: list[str], mirror: str | None) -> list[_File]:
    credited = tomllib.loads((DATA / "sources.toml").read_text("utf-8"))
    sources = {name: source for name, source in credited.items() if "address" in source}
    if unknown := set(names) - sources.keys():
        raise UsageError(f"no source is named {min(unknown)!r}; there are {', '.join(sources)}")
    files = []
    for name in dict.fromkeys(names or sources):
        source = sources[name]
        address = f"{mirror.rstrip('/')}/{source['folder']}" if mirror else source["address"]
        for file, sha256 in source["sha256"].items():
            files.append(_File(name, f"{source['folder']}/{file}", f"{address}/{file}", sha256))
    return files


def _fetch(folder: Path, file: _File) -> Row | Exception:
    import pooch

    target = folder / file.path
    try:
        status = "present" if target.exists() else "downloaded"
        if status == "downloaded":
            download = pooch.HTTPDownloader(timeout=_TIMEOUT_SECONDS, chunk_size=2**16)
            pooch.retrieve(file.url, file.sha256, target.name, target.parent, downloader=download)
        elif pooch.file_hash(target) != file.sha256:
            # It may be the user's own edit, so it is not overwritten.
            return ValueError(f"{target} is not the published file; move it away to download that")
    except (OSError, ValueError) as error:  # requests' errors are OSErrors
        return error
    return {"source": file.source, "file": str(target), "status": status}
