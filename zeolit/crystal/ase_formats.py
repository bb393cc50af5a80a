"""Reading POSCAR and ASE's other periodic formats."""

import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from zeolit.errors import StructureError


def read_with_ase(origin: str, name: str, stream: IO[bytes], max_bytes: int) -> Iterator[Any]:
    """Each `Atoms` of a file. ASE wants a path, so anything packed goes through a scratch file."""
    is_poscar = re.search(r"(?i)poscar|contcar|\.vasp$", name) is not None
    if Path(origin).name == name and Path(origin).is_file() and not is_poscar:
        yield from _images(Path(origin), None)
        return
    content = stream.read(max_bytes + 1)
    if len(content) > max_bytes:
        raise StructureError(f"it is larger than the limit of {max_bytes >> 20} MiB")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / re.sub(r"[^\w.]", "_", name)
        if is_poscar:
            # ASE would stumble over a byte-order mark, or an accent in the title line.
            content = content.decode("utf-8-sig", "replace").encode("ascii", "replace")
        path.write_bytes(content)
        yield from _images(path, "vasp" if is_poscar else None)


def _images(path: Path, file_format: str | None) -> Iterator[Any]:
    import ase.io
    from ase.io.formats import UnknownFileTypeError

    if path.stat().st_size == 0:
        raise StructureError("the file is empty")
    try:
        if path.suffix.lower() == ".db":
            yield from _database_rows(path)
            return
        # The absolute path keeps ASE from taking a name for a database address.
        yield from ase.io.iread(path.resolve(), ":", file_format, do_not_split_by_at_sign=True)
    except UnknownFileTypeError:
        raise StructureError(
            "the format is unknown. Name the file .cif, .extxyz, .cssr, .vasp, or as ASE expects"
        ) from None
    except Exception as error:  # ASE's readers raise whatever their parsing runs into.
        raise StructureError(
            f"not a valid structure file, or cut short ({type(error).__name__}: {error})"
        ) from None


def _database_rows(path: Path) -> Iterator[Any]:
    """`ase.io` would leave out a row's own keys."""
    import ase.db

    for row in ase.db.connect(path.resolve(), "db").select():
        atoms = row.toatoms()
        atoms.info |= {"id": row.id, **row.key_value_pairs}
        yield atoms
