"""The exceptions that zeolit raises, and how a batch reports the inputs that failed."""

from collections.abc import Callable


class ZeolitError(Exception):
    """Base of every expected failure. The message is written for the user."""


class StructureError(ZeolitError):
    """A structure can't be read, or holds no framework."""


class ArticleError(ZeolitError):
    """An article can't be found, downloaded or read."""


class TableError(ZeolitError):
    """A table, or one of its rows, can't be used."""


class UsageError(ZeolitError, ValueError):
    """An argument has a value that no input could make right."""


OnFailure = Callable[[ZeolitError], None]


def raise_failure(error: ZeolitError) -> None:
    """The default `on_failure`: stop at the first input that fails."""
    raise error
