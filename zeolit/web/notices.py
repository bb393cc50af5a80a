"""The library's notices and failures, gathered for the page or the task that caused them."""

import logging
from contextvars import ContextVar
from dataclasses import dataclass, field

from zeolit.errors import ZeolitError


@dataclass
class Messages:
    """For the top of a page."""

    notices: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)


messages: ContextVar[Messages] = ContextVar("messages")


class Collector(logging.Handler):
    """Adds each log message to the current `messages`."""

    def emit(self, record: logging.LogRecord) -> None:
        messages.get(Messages()).notices.append(record.getMessage())


def note_failure(error: ZeolitError) -> None:
    """An `on_failure` that lets the other inputs go on."""
    messages.get().failures.append(str(error))
