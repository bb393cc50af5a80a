"""The folder of a screen: its record, its chunks' files, and its two tables."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

import filelock

from zeolit.errors import ZeolitError
from zeolit.resources import File, replacing

if TYPE_CHECKING:
    import pandas as pd

FORMAT, FORMAT_VERSION = "zeolit screen", 1
RECORD, RESULTS, FAILURES = "screen.json", "results.parquet", "failures.parquet"
DESCRIPTORS, SCORES = "descriptors", "scores"
_LOCK = ".lock"


@dataclass(frozen=True)
class Screen:
    """What a screen's folder holds."""

    folder: Path
    inputs: list[str] | None
    """None if they were objects in memory."""
    method: str
    reference: str
    elements: list[str]
    labels_sha256: dict[str, str]
    finished: bool = False
    structures: int = 0
    failed: int = 0
    energy: str | None = None
    """The column of the results that holds the energy, if the properties had one."""
    chunks: list[str] = field(default_factory=list)
    """The names of the descriptor files, in the order of the results."""

    @classmethod
    def open(cls, folder: File) -> "Screen":
        """A screen, finished or not."""
        path = Path(folder) / RECORD
        try:
            record = json.loads(path.read_bytes())
            if record.pop("format") != FORMAT:
                raise ValueError("it is another kind of file")
            if record.pop("version") > FORMAT_VERSION:
                raise ZeolitError(f"{folder} was written by a newer zeolit. Upgrade zeolit")
            return cls(Path(folder), **record)
        except (FileNotFoundError, NotADirectoryError):
            raise ZeolitError(f"{folder} is not a folder that `zeolit screen` wrote") from None
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            raise ZeolitError(f"{path} is damaged ({error})") from None

    def require_finished(self) -> "Screen":
        """Itself, unless its last run was cut short."""
        if not self.finished:
            raise ZeolitError(
                f"the screen in {self.folder} is not finished. Run `zeolit screen` again"
            )
        return self

    def results(self, columns: list[str] | None = None) -> "pd.DataFrame":
        """A row for each structure, in input order."""
        import pandas as pd

        return pd.read_parquet(self.require_finished().folder / RESULTS, columns=columns)

    def failures(self) -> "pd.DataFrame":
        """The `index`, `name` and `cause` of each input that couldn't be read."""
        import pandas as pd

        return pd.read_parquet(self.require_finished().folder / FAILURES)

    def save(self) -> None:
        """Write the record."""
        record = {"format": FORMAT, "version": FORMAT_VERSION} | asdict(self)
        del record["folder"]
        write_whole(self.folder / RECORD, json.dumps(record, indent=1).encode())


def write_whole(path: Path, content: bytes) -> None:
    """The file has all of the content or doesn't exist, also after a power cut."""
    with replacing(path) as scratch, scratch.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def claimed(folder: Path) -> Iterator[Screen | None]:
    """Hold a folder that is new, empty or a screen's, and give the screen if there is one."""
    if (
        folder.exists()
        and not (folder / RECORD).exists()
        and (not folder.is_dir() or any(not x.name.startswith(".") for x in folder.iterdir()))
    ):
        raise ZeolitError(f"{folder} exists and is neither empty nor a screen; choose another name")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with filelock.FileLock(folder / _LOCK, timeout=0):
            for scratch in (*folder.glob(".zeolit-*"), *folder.glob("*/.zeolit-*")):
                shutil.rmtree(scratch)  # left by a run that was killed
            yield Screen.open(folder) if (folder / RECORD).exists() else None
    except filelock.Timeout:
        raise ZeolitError(f"another zeolit is screening into {folder}") from None
