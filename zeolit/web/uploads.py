"""Files that were dropped on a page."""

import filecmp
import shutil
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from secrets import token_hex

from pathvalidate import sanitize_filename
from werkzeug.datastructures import FileStorage
from werkzeug.exceptions import NotFound

from zeolit.errors import UsageError

MAX_UPLOAD_BYTES = 256 * 2**20
MAX_FILES = 200
"""Each is held open while a request is read, and macOS allows a process 256."""
_DROPS_KEPT = 20
_DEEPEST = 8


@dataclass(frozen=True)
class Drops:
    """The latest drops, each in a folder under `root`."""

    root: Path
    _names: deque[str] = field(default_factory=deque)

    def add(self, files: Iterable[FileStorage]) -> str:
        """Save files under the names that they had, and give the name of the drop."""
        named = [(_safe_path(file.filename), file) for file in files if file.filename]
        if not named:
            raise UsageError("choose a file first")
        self._names.append(name := token_hex(8))
        while len(self._names) > _DROPS_KEPT:
            shutil.rmtree(self.root / self._names.popleft(), ignore_errors=True)
        for relative, file in named:
            if (path := self.root / name / relative).exists():
                raise UsageError(f"two files are named {relative}. Drop them one at a time")
            path.parent.mkdir(parents=True, exist_ok=True)
            file.save(path)
        return name

    def folder(self, name: str) -> Path:
        """Where a drop is."""
        if name not in self._names:
            raise NotFound("These files are no longer held. Drop them again.")
        return self.root / name

    def items(self, name: str) -> list[Path]:
        """The files and folders of a drop."""
        return sorted(self.folder(name).iterdir())

    def keep(self, name: str, home: Path) -> list[Path]:
        """Copy a drop's `items` to `home` or, if that would replace a file, to a folder in it."""
        drop = self.folder(name)
        places = (home / str(number) if number > 1 else home for number in count(1))
        place = next(place for place in places if _fits(drop, place))
        shutil.copytree(drop, place, dirs_exist_ok=True)
        return [place / item.name for item in self.items(name)]


def _safe_path(name: str) -> Path:
    """A dropped folder's files come with their paths in it. None leads out of the drop."""
    parts = [sanitize_filename(part, "_") for part in name.split("/")[-_DEEPEST:]]
    return Path(*[part for part in parts if part.strip(". ")] or ["file"])


def _fits(new: Path, old: Path) -> bool:
    if not old.exists():
        return True
    if new.is_dir():
        return old.is_dir() and all(_fits(item, old / item.name) for item in new.iterdir())
    return filecmp.cmp(new, old, shallow=False)
