"""Long work, done in the background one task after another."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from secrets import token_hex
from threading import Event
from typing import Any

from zeolit.web.notices import Messages, messages


@dataclass
class Task:
    """Its result is the content of its template."""

    title: str
    template: str
    stopping: Event
    outcome: Future[dict[str, Any]] = field(init=False)
    messages: Messages = field(default_factory=Messages)
    state: tuple[str, int, int | None] = ("", 0, None)
    """The unit, the count done and the total."""

    def progress(self, unit: str, done: int, total: int | None) -> None:
        """Also where work ends if the server is stopping: between two transactions."""
        if self.stopping.is_set():
            raise CancelledError
        self.state = unit, done, total


class Tasks(dict[str, Task]):
    """By the name in their page's address."""

    def __init__(self) -> None:
        self._worker, self._stopping = ThreadPoolExecutor(1), Event()

    def start(self, title: str, template: str, work: Callable[[Task], dict[str, Any]]) -> str:
        """Queue the work, and give its name."""
        name, task = token_hex(8), Task(title, template, self._stopping)

        def run() -> dict[str, Any]:
            messages.set(task.messages)
            return work(task)

        task.outcome = self._worker.submit(run)
        self[name] = task
        return name

    def close(self) -> None:
        """Wait for the running task's next step, and drop the rest."""
        self._stopping.set()
        self._worker.shutdown(cancel_futures=True)
