"""The exceptions that zeolit raises, and how a batch reports the inputs that failed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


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


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Around the import of an optional library: if it is missing, say how to install it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ZeolitError(
            f'{purpose} needs {error.name}. Install it with: pip install "zeolit[{extra}]"'
        ) from None
