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


def has_failed() -> bool:
    """Whether this command has reported a failure."""
    return bool(click.get_current_context().meta.get("zeolit.failed"))


@contextmanager
def progress(unit: str) -> Iterator[Callable[[int, int | None], None]]:
    """A function to call with the count done and the total. Short work shows nothing."""
    started = last_said = time.monotonic()
    move_bar: Callable[..., None] | None = None
    is_terminal = sys.stderr.isatty()

    with ExitStack() as stack:

        def update(done: int, total: int | None) -> None:
            nonlocal move_bar, last_said
            now = time.monotonic()
            if move_bar is not None:
                move_bar(completed=done, total=total, rate=_rate(done, now - started))
            elif now - started > _QUIET_SECONDS and is_terminal:
                move_bar = _start_bar(stack, unit, done, total)
            elif now - last_said > _LOG_EVERY_SECONDS:
                last_said = now
                count = f"{done:,} of {total:,}" if total else f"{done:,}"
                noun = unit.removesuffix("s") if count == "1" else unit
                say(f"{count} {noun} in {now - started:.0f} s, {_rate(done, now - started)}")

        yield update


def counted(items: Iterable[Item], unit: str) -> Iterator[Item]:
    """Pass the items on, showing how many have gone by."""
    with progress(unit) as update:
        for done, item in enumerate(items, 1):
            update(done, None)
            yield item


def _rate(done: int, seconds: float) -> str:
    return f"{done / seconds:,.{0 if done > 10 * seconds else 1}f} a second"


def _start_bar(stack: ExitStack, unit: str, done: int, total: int | None) -> Callable[..., None]:
    from functools import partial

    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    columns = BarColumn(), MofNCompleteColumn(), unit, TimeElapsedColumn(), "{task.fields[rate]}"
    bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    stack.enter_context(bar)
    return partial(bar.update, bar.add_task(unit, total=total, completed=done, rate=""))
