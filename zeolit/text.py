"""Text as users give it: the bytes of a file, or one name in place of several."""

import os
from collections.abc import Iterable, Sequence


def as_list(names: str | Iterable[str]) -> list[str]:
    """One name or several."""
    return [names] if isinstance(names, str) else list(names)


def as_text(content: bytes) -> str | None:
    """The text as any editor, browser or spreadsheet saves it; None if it is no text."""
    from charset_normalizer import from_bytes

    encodings = ["utf_8", "utf_16", "cp1252"]
    valid = from_bytes(content, steps=1, chunk_size=32, cp_isolation=encodings, threshold=9)
    # Its own ranking goes by looks, and finds Al₂O₃ odder than Alâ‚‚Oâ‚ƒ.
    best = min(valid, key=lambda reading: reading.encoding == "cp1252", default=None)
    return None if best is None else str(best).lstrip("\ufeff")


def path_text(path: str | os.PathLike[str]) -> str:
    """A path as text that SQLite and pandas take, even if the name is not UTF-8."""
    return os.fsencode(path).decode(errors="backslashreplace")


def valid_name(name: str) -> str:
    """For showing. Unlike `path_text`, it also takes a name that no file could have."""
    return name.encode(errors="backslashreplace").decode()


def some_of(names: Sequence[str], most: int = 30) -> str:
    """Names for a message: all of them, or the first few and the count of the rest."""
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return (", ".join(names[:most]) or "none") + rest
