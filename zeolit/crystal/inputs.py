"""Walking files, folders and archives, and cutting them into one entry for each structure.

Nothing is parsed here, so one process can feed many workers.
"""

import bz2
import gzip
import logging
import lzma
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any, cast

from zeolit.crystal import cif, extxyz
from zeolit.crystal.ase_formats import read_with_ase
from zeolit.crystal.building import build, sites_of
from zeolit.crystal.built_in import built_in_sites
from zeolit.crystal.codes import parse_code
from zeolit.crystal.cssr import read_cssr
from zeolit.crystal.splitting import MAX_STRUCTURE_BYTES, Piece, split_text, whole
from zeolit.crystal.structure import Crystal, Framework, Sites
from zeolit.errors import StructureError, UsageError
from zeolit.text import valid_name

Inputs = Any
"""A path, an IZA code, an ASE `Atoms`, a pymatgen `Structure`, a `Crystal`, or several of them."""

MAX_ARCHIVE_DEPTH = 3

_DECOMPRESSORS: dict[str, Callable[[Any], Any]] = {
    "gz": gzip.open,
    "tgz": gzip.open,
    "bz2": bz2.open,
    "xz": lzma.open,
}
_STREAM_ERRORS = (OSError, EOFError, zlib.error, lzma.LZMAError, tarfile.TarError)
_ZIP_ERRORS = (zipfile.BadZipFile, NotImplementedError, RuntimeError)
# What counts as a structure inside a folder or archive. A file that is named is always tried.
_STRUCTURE_NAME = re.compile(
    r"(\.(m?cif|(ext)?xyz|cssr|vasp|pdb|res|cell|xsf|gen|traj|car|pwi|pwo|gro|f34|zip|tar|tgz)"
    r"|(poscar|contcar)([^.]*|\.\d+|\.\w{4,})|^geometry\.in)(\.(gz|bz2|xz))?$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Entry:
    """One structure, found but not yet parsed."""

    name: str
    origin: str
    """Where it is, for messages."""
    sites: Callable[[], Sites]
    size: int = 10_000
    """Roughly its length as text, to share out work evenly."""
    code: str | None = None
    """Set if the input was a bare IZA code."""

    def read(self, *, all_atoms: bool = False) -> Crystal:
        """Its `Framework` or, with `all_atoms`, the whole `Crystal`."""
        return self._build(all_atoms)[0]

    def framework(self) -> Framework:
        """`read`, for callers that need the type."""
        return cast(Framework, self.read())

    def framework_and_fields(self) -> tuple[Framework, Mapping[str, str]]:
        """Also what else the file says of the structure."""
        crystal, sites = self._build(all_atoms=False)
        return cast(Framework, crystal), sites.fields

    def _build(self, all_atoms: bool) -> tuple[Crystal, Sites]:
        try:
            sites = self.sites()
            return build(sites, self.name, all_atoms=all_atoms), sites
        except StructureError as error:
            raise StructureError(f"{self.origin}: {error}") from None


def entries(inputs: Inputs) -> Iterator[Entry]:
    """Every structure of the inputs, in order. One that is unreadable fails when it is read."""
    if isinstance(inputs, str | os.PathLike) or _is_structure(inputs):
        inputs = [inputs]
    if not isinstance(inputs, Iterable):
        raise UsageError(f"{inputs!r} is not a path, an IZA code or a structure")
    for index, given in enumerate(inputs):
        if isinstance(given, Entry):
            yield given
        elif _is_structure(given):
            name = given.name if isinstance(given, Crystal) and given.name else str(index)
            yield Entry(name, f"structure {name}", partial(sites_of, given), 60 * len(given))
        elif not isinstance(given, str | os.PathLike):
            raise UsageError(f"{given!r} is not a path, an IZA code or a structure")
        elif os.path.isdir(path := os.fsdecode(given)):  # noqa: PTH112 (Path("") is a folder)
            yield from _members(path, folder_members(path))
        elif (code := parse_code(path)) and not os.path.lexists(path):
            yield Entry(code, code, partial(built_in_sites, code), code=code)
        else:
            yield from _file(path, partial(_open, path), 0)


def _is_structure(given: object) -> bool:
    return isinstance(given, Crystal) or hasattr(given, "lattice") or hasattr(given, "get_cell")


def _refuse(reason: str) -> Sites:
    raise StructureError(reason)


def _failed(origin: str, reason: str) -> Entry:
    return Entry(valid_name(origin), valid_name(origin), partial(_refuse, reason))


Opener = Callable[[], IO[bytes]]


def _open(path: str) -> IO[bytes]:
    return open(path, "rb")  # noqa: PTH123 (building a Path costs as much as reading a small file)


def _members(origin: str, members: Iterable[tuple[str, Opener]], depth: int = 0) -> Iterator[Entry]:
    """The structures of a folder or archive; other files in it are passed over."""
    found, skipped, example = False, 0, ""
    for path, opener in members:
        parts = path[len(origin) :].replace("\\", "/").split("/")
        if any(part == "__MACOSX" or re.match(r"\.[^.]", part) for part in parts):
            continue
        if ".." in parts:
            found = True
            yield _failed(path, "an archive member may not have '..' in its name")
        elif _STRUCTURE_NAME.search(parts[-1]) or path.endswith("/"):
            found = True
            yield from _file(path, opener, depth)
        else:
            skipped, example = skipped + 1, example or parts[-1]
    if not found:
        yield _failed(origin, "it holds no structure files (CIF, extxyz, POSCAR, CSSR, …)")
    elif skipped:
        logging.getLogger("zeolit").info(
            "%s: passed over %d file(s) not named as structures, such as %s",
            *(origin, skipped, example),
        )


def folder_members(folder: str, above: tuple[str, ...] = ()) -> Iterator[tuple[str, Opener]]:
    """Files in name order. Links are followed, but not in circles."""
    real = os.path.realpath(folder)
    try:
        with os.scandir(folder) as listing:
            found = sorted((item.path, item.is_dir()) for item in listing)
    except OSError:
        yield f"{folder}/", partial(_open, folder)  # Opening it reports the cause.
        return
    for path, is_folder in found:
        if not is_folder:
            yield path, partial(_open, path)
        elif not Path(path).name.startswith(".") and os.path.realpath(path) not in (real, *above):
            yield from folder_members(path, (real, *above))


def _file(origin: str, opener: Opener, depth: int) -> Iterator[Entry]:
    origin = valid_name(origin)
    try:
        with opener() as stream:
            yield from _stream(origin, re.split(r"[\\/]", origin)[-1], stream, depth)
    except FileNotFoundError:
        yield _failed(origin, "there is no such file or folder, and it is not an IZA code")
    except (*_STREAM_ERRORS, *_ZIP_ERRORS) as error:
        cause = getattr(error, "strerror", None) or f"it is damaged or cut short ({error})"
        yield _failed(origin, f"can't be read: {cause}")
    except StructureError as error:
        yield _failed(origin, str(error))


def _stream(origin: str, name: str, stream: IO[bytes], depth: int) -> Iterator[Entry]:
    stem, dot, suffix = name.rpartition(".")
    stem, suffix = (stem, suffix.lower()) if dot else (name, "")
    if suffix in _DECOMPRESSORS:
        inner = f"{stem}.tar" if suffix == "tgz" else stem
        with _DECOMPRESSORS[suffix](stream) as plain:
            yield from _stream(origin, inner, plain, depth)
    elif suffix in ("zip", "tar"):
        if depth >= MAX_ARCHIVE_DEPTH:
            raise StructureError(f"archives are nested more than {MAX_ARCHIVE_DEPTH} deep")
        members = _zip_members if suffix == "zip" else _tar_members
        yield from _members(origin, members(origin, stream), depth + 1)
    elif suffix in ("cif", "mcif"):
        blocks = split_text(cif.split_blocks, stream)
        blocks = (block for block in blocks if cif.holds_structure(block[2]))
        yield from _named(origin, stem, _parts(blocks, cif.read_block), "cell and no atom sites")
    elif suffix in ("xyz", "extxyz"):
        frames = split_text(extxyz.split_frames, stream)
        yield from _named(origin, stem, _parts(frames, extxyz.read_frame), "atoms")
    elif suffix == "cssr":
        text = "".join(text for _, _, text in split_text(whole, stream))
        yield Entry(stem, origin, partial(read_cssr, text), len(text))
    else:
        images = enumerate(read_with_ase(origin, name, stream, MAX_STRUCTURE_BYTES))
        parts = ((str(n), partial(sites_of, atoms), 60 * len(atoms)) for n, atoms in images)
        yield from _named(origin, stem, parts, "atoms")


def _zip_members(origin: str, stream: IO[bytes]) -> Iterator[tuple[str, Opener]]:
    with zipfile.ZipFile(stream) as archive:
        for member in archive.infolist():
            if not member.is_dir():
                yield f"{origin}/{member.filename}", partial(archive.open, member)


def _tar_members(origin: str, stream: IO[bytes]) -> Iterator[tuple[str, Opener]]:
    with tarfile.open(fileobj=stream, mode="r:") as archive:
        while member := archive.next():
            archive.members.clear()  # type: ignore[attr-defined]  # or it grows with the archive
            if member.isfile():
                yield f"{origin}/{member.name}", partial(archive.extractfile, member)  # type: ignore[misc]
        # tarfile takes a missing or damaged header for the end of the archive.
        stream.seek(archive.offset)
        if stream.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
            raise tarfile.ReadError("the end of the archive is missing")


Part = tuple[str, Callable[[], Sites], int]


def _parts(pieces: Iterable[Piece], read: Callable[[str, int], Sites]) -> Iterator[Part]:
    return ((label, partial(read, text, line), len(text)) for label, line, text in pieces)


def _named(origin: str, stem: str, parts: Iterator[Part], lacking: str) -> Iterator[Entry]:
    """A file's only structure takes its stem; several add their block name or frame index."""
    first = list(islice(parts, 2))
    if not first:
        raise StructureError(f"it holds no {lacking}")
    for label, sites, size in chain(first, parts):
        tail = f":{label}" if len(first) > 1 else ""
        yield Entry(stem + tail, origin + tail, sites, size)
