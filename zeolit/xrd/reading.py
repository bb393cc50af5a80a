"""Reading patterns from files and folders."""

import io
import logging
import os
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import count, pairwise
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from zeolit.crystal.inputs import folder_members
from zeolit.errors import OnFailure, TableError, UsageError, needs_extra, raise_failure
from zeolit.parallel import map_in_processes
from zeolit.tables import cell_text, workbook_sheets
from zeolit.text import as_text, some_of, valid_name
from zeolit.xrd.columns import Scan, read_cells, read_columns
from zeolit.xrd.headers import stated_radiation
from zeolit.xrd.pattern import Pattern, PatternError
from zeolit.xrd.radiation import Radiation, Wavelength, as_radiation

Result = TypeVar("Result")
Patterns = Any
"""A file, a folder, a `Pattern`, a DataFrame with `two_theta` and `intensity`, or several."""

MAX_BYTES = 32 * 2**20
MAX_SCANS = 1000
_VENDOR_SUFFIXES = {".xrdml", ".ras", ".rasx", ".raw", ".brml", ".uxd", ".gsas", ".gsa", ".fxye"}
_TEXT_SUFFIXES = {".xy", ".xye", ".dat", ".txt", ".csv", ".tsv", ".asc", ".chi", ".xlsx"}
_VENDOR_TEXT = re.compile(r"^(?:\*RAS_|BANK +\d|_2THETA|<xrdMeasurements)", re.MULTILINE)


def read_pattern(source: Patterns, wavelength: Wavelength | None = None) -> Pattern:
    """The one pattern of a file. `wavelength` overrides what the file states."""
    found = list(read_patterns(source, wavelength))
    if len(found) != 1:
        raise PatternError(f"{source} holds {len(found)} patterns; use read_patterns")
    return found[0]


def read_patterns(
    inputs: Patterns, wavelength: Wavelength | None = None, on_failure: OnFailure = raise_failure
) -> Iterator[Pattern]:
    """Every pattern of the inputs, in order."""
    given = None if wavelength is None else as_radiation(wavelength)
    for source in _sources(inputs):
        try:
            if isinstance(source, Pattern):
                yield replace(source, radiation=given or source.radiation)
            elif isinstance(source, str):
                yield from _file(source, given)
            else:
                yield from _frame(source, given)
        except (PatternError, TableError) as error:
            origin = valid_name(source) if isinstance(source, str) else "the table"
            on_failure(PatternError(f"{origin}: {error}"))


def map_patterns(
    function: Callable[[Pattern], Result],
    inputs: Patterns,
    wavelength: Wavelength | None,
    jobs: int | None,
    on_failure: OnFailure,
) -> Iterator[Result]:
    """Apply a function to each pattern, in order, and say which are taken to be of Cu Kα."""
    assumed = []

    def noted(pattern: Pattern) -> Pattern:
        assumed.extend([pattern.name] * (pattern.radiation is None))
        return pattern

    patterns = map(noted, read_patterns(inputs, wavelength, on_failure))
    for outcome in map_in_processes(partial(_attempt, function), patterns, jobs):
        if isinstance(outcome, PatternError):
            on_failure(outcome)
        else:
            yield outcome
    if assumed:
        logging.getLogger("zeolit").warning(
            "No wavelength is given for %s, so Cu Kα was assumed.", some_of(assumed, 3)
        )


def _attempt(function: Callable[[Pattern], Result], pattern: Pattern) -> Result | PatternError:
    try:
        return function(pattern)
    except PatternError as error:
        return error


def _sources(inputs: Patterns) -> Iterator[Any]:
    is_one = not isinstance(inputs, Iterable) or isinstance(inputs, str) or hasattr(inputs, "iloc")
    for source in [inputs] if is_one else inputs:
        if isinstance(source, Pattern) or hasattr(source, "columns"):
            yield source
        elif not isinstance(source, str | os.PathLike):
            raise UsageError(
                "a pattern is a path, a DataFrame, or Pattern.of(two_theta, intensity)"
            )
        elif (path := os.fsdecode(source)) and Path(path).is_dir():
            files = (Path(file) for file, _ in folder_members(path))
            known = _VENDOR_SUFFIXES | _TEXT_SUFFIXES
            found = [str(x) for x in files if x.suffix.lower() in known and x.name[0] != "."]
            yield from found or [path]
        else:
            yield path


def _frame(table: Any, radiation: Radiation | None) -> list[Pattern]:
    if not {"two_theta", "intensity"} <= set(table.columns):
        raise PatternError("it needs the columns two_theta and intensity")
    parts = table.groupby("name", sort=False) if "name" in table else [("pattern", table)]
    return [Pattern.of(x["two_theta"], x["intensity"], radiation, str(name)) for name, x in parts]


def _file(path: str, given: Radiation | None) -> list[Pattern]:
    content, origin, suffix = _content(path), valid_name(path), Path(path).suffix.lower()
    is_binary = content.startswith((b"PK\3\4", b"RAW1", b"RAW2", b"RAW4"))
    text = "" if is_binary else as_text(content) or ""
    if suffix == ".xlsx":
        sheets = (
            [list(map(cell_text, row)) for row in rows] for rows, _ in workbook_sheets(content)
        )
        rows = max(sheets, key=len)
        scans, text = read_cells(rows, origin), "\n".join(map(" ".join, rows[:100]))
        content = b""
    elif suffix in _VENDOR_SUFFIXES - {".raw"} or is_binary or _VENDOR_TEXT.search(text[:20_000]):
        scans = _vendor_scans(content, Path(origin).name)
    elif not text or "\0" in text:
        raise PatternError("it is neither text nor a known vendor format. Export it as .xy")
    else:
        scans = read_columns(text, origin)
    if len(scans) > MAX_SCANS:
        raise PatternError(f"it holds more scans than the limit of {MAX_SCANS:,}")
    radiation = given or stated_radiation(content, text)
    return [
        Pattern.of(
            scan.two_theta,
            scan.intensity,
            scan.radiation or radiation,
            origin if len(scans) == 1 else f"{origin}:{scan.label}",
        )
        for scan in scans
    ]


def _content(path: str) -> bytes:
    try:
        with Path(path).open("rb") as stream:
            content = stream.read(MAX_BYTES + 1)
        size = len(content)
        if content.startswith(b"PK\3\4") and size <= MAX_BYTES:
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                size = sum(member.file_size for member in archive.infolist()) // 8
    except IsADirectoryError:
        raise PatternError("the folder holds no pattern files (.xy, .csv, .xrdml, …)") from None
    except OSError as error:
        raise PatternError(f"can't be read: {error.strerror}") from None
    except zipfile.BadZipFile:
        raise PatternError("it is damaged or cut short") from None
    if size > MAX_BYTES:
        raise PatternError(f"it is larger than the limit of {MAX_BYTES >> 20} MiB")
    if not content.strip(b" \t\r\n\xef\xbb\xbf\xff\xfe"):
        raise PatternError("the file is empty")
    return content


def _vendor_scans(content: bytes, name: str) -> list[Scan]:
    """geddes gives one scan at a time, and tells of the end only by an error."""
    with needs_extra("xrd", "Reading a vendor's file"):
        import geddes

    scans: list[Scan] = []
    for index in count():
        try:
            scan = geddes.read_bytes(content, name, index=index)
        except (ValueError, OSError) as error:
            if scans and re.search("out of range|index", str(error)):
                break
            raise PatternError(f"can't be read ({error}). Export it as .xy") from None
        scans.append(Scan(str(index), np.array(scan.x), np.array(scan.y)))
        if index == MAX_SCANS:
            break
    return _joined(scans)


def _joined(scans: list[Scan]) -> list[Scan]:
    """Ranges that follow one another are one scan."""
    if all(abs(b.two_theta[0] - a.two_theta[-1]) < 1 for a, b in pairwise(scans)):
        angles, counts = np.hstack([scan[1:3] for scan in scans])
        return [Scan("", angles, counts)]
    return scans
