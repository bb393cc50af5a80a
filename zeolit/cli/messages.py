"""Everything that goes to standard error: notices, failures and progress."""

import logging
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TypeVar

import click

from zeolit.errors import ZeolitError

Item = TypeVar("Item")

_QUIET_SECONDS = 1.0
_LOG_EVERY_SECONDS = 10.0


def printable(text: str) -> str:
    """Text from files must not steer the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)


def say(text: str) -> None:
    """Print a message. `sys.stderr` is looked up now, as a progress bar may have wrapped it."""
    print(printable(text), file=sys.stderr, flush=True)


class Notices(logging.Handler):
    """Shows the library's log messages."""

    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())


def report_failure(error: ZeolitError) -> None:
    """An `on_failure` that names the input and lets the rest go on; the exit status becomes 1."""
    click.get_current_context().meta["zeolit.failed"] = True
    say(f"error: {error}")


@contextmanager
def progress(unit: str) -> Iterator[Callable[[int, int | None], None]]:
    """A function to call with the count done and the total. Short work shows nothing."""
    started = last_said = time.monotonic()
    move_bar: Callable[..., None] | None = None

    with ExitStack() as stack:

        def update(done: int, total: int | None) -> None:
            nonlocal move_bar, last_said
            now = time.monotonic()
            if move_bar is not None:
                move_bar(completed=done, total=total)
            elif now - started > _QUIET_SECONDS and sys.stderr.isatty():
                move_bar = _start_bar(stack, unit, done, total)
            elif now - last_said > _LOG_EVERY_SECONDS:
                last_said = now
                say(f"{done:,}{f' of {total:,}' if total else ''} {unit} in {now - started:.0f} s")

        yield update


def counted(items: Iterable[Item], unit: str) -> Iterator[Item]:
    """Pass the items on, showing how many have gone by."""
    with progress(unit) as update:
        for done, item in enumerate(items, 1):
            update(done, None)
            yield item


def _start_bar(stack: ExitStack, unit: str, done: int, total: int | None) -> Callable[..., None]:
    from functools import partial

    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    columns = BarColumn(), MofNCompleteColumn(), unit, TimeElapsedColumn()
    bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    stack.enter_context(bar)
    return partial(bar.update, bar.add_task(unit, total=total, completed=done))
