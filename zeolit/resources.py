"""Finding the files that ship with zeolit, and the local copy of the source data."""

import os
import tempfile
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from zeolit.errors import ZeolitError

_PACKAGE = Path(__file__).parent
# A wheel holds data/ and extractors/ inside the package; a clone holds them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

File = str | os.PathLike[str]

DATA = _ROOT / "data"
EXAMPLES = DATA / "examples"
REFERENCE = DATA / "reference"
STRUCTURE_FOLDERS = {"idealized": "structures/iza", "relaxed": "structures/relaxed"}
"""Within the source data."""


@cache
def rule_file(pack: str, name: str) -> dict[str, Any]:
    """One TOML file of a rule pack in `extractors/`."""
    return tomllib.loads((_ROOT / "extractors" / pack / f"{name}.toml").read_text("utf-8"))


def source_folder() -> Path:
    """Where the publishers' files are: `ZEOLIT_DATA`, or the cache that `data fetch` fills."""
    if folder := os.environ.get("ZEOLIT_DATA"):
        return Path(folder).expanduser()
    import pooch

    return Path(pooch.os_cache("zeolit"))


def source_path(name: str) -> Path:
    """A file or folder of the source data."""
    if not (path := source_folder() / name).exists():
        raise ZeolitError(f"{path} is missing. Run `zeolit data fetch` first")
    return path


def save_reference(name: str, **arrays: Any) -> None:
    """Write one NPZ file of the built-in reference."""
    import numpy as np

    with replacing(REFERENCE / name) as scratch:
        np.savez_compressed(scratch, **arrays)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch path that becomes `path` only if the block succeeds, so no write is half done."""
    path = path.resolve()
    with tempfile.TemporaryDirectory(prefix=".zeolit-", dir=path.parent) as folder:
        scratch = Path(folder) / path.name
        yield scratch
        if path.exists():
            scratch.chmod(path.stat().st_mode)
        scratch.replace(path)
