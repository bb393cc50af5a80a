"""Model files: NPZ with a JSON header that names the format and version. Nothing is pickled."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from zeolit.errors import ZeolitError
from zeolit.resources import File, replacing

_MAX_UNPACKED_BYTES = 2**30
_DAMAGE = (
    *(ArithmeticError, AttributeError, LookupError, TypeError, ValueError),
    *(zipfile.BadZipFile, zlib.error, EOFError),
)


class ModelFormat(NamedTuple):
    """One kind of model file, and the newest version of it that this zeolit reads."""

    name: str
    version: int

    def to_bytes(
        self, about: Mapping[str, Any], arrays: Mapping[str, Any], compressed: bool = True
    ) -> bytes:
        """The content of a file."""
        header, file = {"format": self.name, "version": self.version, **about}, io.BytesIO()
        (np.savez_compressed if compressed else np.savez)(
            file, allow_pickle=False, about=json.dumps(header), **arrays
        )
        return file.getvalue()

    def save(self, path: File, about: Mapping[str, Any], arrays: Mapping[str, Any]) -> None:
        """Write a file, whole or not at all."""
        with replacing(Path(path)) as scratch:
            scratch.write_bytes(self.to_bytes(about, arrays))

    @contextmanager
    def opened(
        self, path: File, content: bytes | None = None
    ) -> Iterator[tuple[dict[str, Any], Mapping[str, Any]]]:
        """The header and the arrays. An error inside the block is taken for a damaged file.

        With `content`, `path` only says where it came from.
        """
        try:
            content = Path(path).read_bytes() if content is None else content
        except OSError as error:
            raise ZeolitError(f"{path}: can't be read: {error.strerror}") from None
        try:
            unpacked = sum(x.file_size for x in zipfile.ZipFile(io.BytesIO(content)).infolist())
            if unpacked > _MAX_UNPACKED_BYTES:
                raise ValueError("it is too large")
            arrays = np.load(io.BytesIO(content), allow_pickle=False)
            about = json.loads(str(arrays["about"]))
            if (name := about.pop("format")) != self.name:
                raise ZeolitError(f"{path} is another kind of model: a {name}, not a {self.name}")
            if about.pop("version") > self.version:
                raise ZeolitError(f"{path} was written by a newer zeolit. Upgrade zeolit")
            yield about, arrays
        except _DAMAGE as error:
            raise ZeolitError(f"{path} is not a zeolit model, or is damaged ({error})") from None
