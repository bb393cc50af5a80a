"""What a file's name and place say: its DOI, and whether it is another file's supplement."""

import os
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from urllib.parse import quote

from zeolit.doi import parse_doi

SUPPLEMENT_SUFFIXES = (".pdf", ".docx")
_MARKUP_SUFFIXES = (".xml", ".nxml", ".tei", ".html", ".htm", ".xhtml", ".json")
SUFFIXES = (*_MARKUP_SUFFIXES, *SUPPLEMENT_SUFFIXES, ".md", ".markdown", ".txt")
SUPPLEMENTS = ".supplements"
"""Ends the name of the folder in which `fetch` puts an article's supplements."""

_MOST_NEIGHBOURS = 20
_SUPPLEMENT_ENDING = re.compile(
    r"(?:^|[ ._-]+\(?)(?:e?si|esm|sm|mmc|moesm\d+_esm|sup-\d+.*|supp?l?"
    r"|supplement(?:al|ary)?|supporting)"
    r"(?:[ ._-]?(?:info(?:rmation)?|materials?|data|methods|file))?[ ._-]?\d{0,3}\)?$",
    re.IGNORECASE,
)
_SPRINGER_SUPPLEMENT = re.compile(r"(\d{5})_20(\d\d)_(\d+)_MOESM")


def stem_for(doi: str) -> str:
    """A file name that is safe on every system, and from which the DOI can be read back."""
    prefix, _, suffix = doi.partition("/")
    return f"{prefix}_{quote(suffix, safe='()').replace('_', '%5F')}"


def doi_in_name(stem: str) -> str | None:
    """The DOI that a name spells out. A browser's or a user's additions make it unsure."""
    if not re.fullmatch(r"10\.\d{4,5}(?:_|%2F)[^\s]+", stem, re.IGNORECASE) or re.search(
        r"\(\d\)$|copy$", stem
    ):
        return None
    # An underscore may stand for a second slash, and may start a remark.
    return None if "_" in stem[9:] else parse_doi(stem)


def parent_doi_in_name(path: Path) -> str | None:
    """The DOI in the name of the folder that `fetch` saved this supplement in."""
    folder = path.absolute().parent.name
    return parse_doi(folder.removesuffix(SUPPLEMENTS)) if folder.endswith(SUPPLEMENTS) else None


def parent_stem(path: Path) -> str | None:
    """`paper` for `paper_SI.pdf`, "" for `SI.pdf`, and None if it is not named as a supplement."""
    match = _SUPPLEMENT_ENDING.search(path.stem)
    # Zeolites have names such as ZSM-5-Si, and Sm is an element too.
    if match is None or re.search(r"S[im]\d*$", match[0]):
        return None
    return path.stem[: match.start()]


def namesakes(path: Path) -> Iterator[Path]:
    """The files beside a supplement whose names say that they are its article."""
    if not (stem := parent_stem(path)):
        return
    stems = [stem, f"{stem}-main", f"{stem}_main", stem.removeprefix("1-s2.0-")]
    if match := _SPRINGER_SUPPLEMENT.match(path.name):
        journal, year, number = match.groups()
        stems += [
            f"s{journal}-0{year}-{number:0>{n}}-{check}"
            for n in (4, 5)
            for check in "0123456789wxyz"
        ]
    for name in dict.fromkeys(x + suffix for x in stems for suffix in SUFFIXES):
        if os.path.isfile(path.parent / name):  # noqa: PTH113 (Path raises on a name too long)
            yield path.parent / name


def neighbours(path: Path) -> list[Path]:
    """The other articles in a small folder. In a large one, reading them all would be quadratic."""
    try:
        with os.scandir(path.parent) as found:
            entries = list(islice(found, _MOST_NEIGHBOURS + 1))
    except OSError:
        return []
    files = (
        path.parent / x.name for x in entries if x.is_file() and x.name.lower().endswith(SUFFIXES)
    )
    return (
        []
        if len(entries) > _MOST_NEIGHBOURS
        else [x for x in files if x.name != path.name and parent_stem(x) is None]
    )
