"""An ordered, streaming parallel map."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from zeolit.errors import UsageError

Item = TypeVar("Item")
Result = TypeVar("Result")
Progress = Callable[[int, int], None]
"""Called with the count done and the total."""

# Worker processes take most of a second to start, so work that ends sooner never starts them.
HEAD_START_SECONDS = 1.0


def silently(done: int, total: int) -> None:
    """The default `Progress`."""


def with_progress(results: Iterable[Result], total: int, progress: Progress) -> Iterator[Result]:
    """Pass the results on, reporting each."""
    progress(0, total)
    for done, result in enumerate(results, 1):
        progress(done, total)
        yield result


def core_count(jobs: int | None) -> int:
    """`jobs`, or every core that this process may use."""
    if jobs is None:
        if hasattr(os, "sched_getaffinity"):
            return len(os.sched_getaffinity(0))
        return os.cpu_count() or 1
    if jobs < 1:
        raise UsageError(f"jobs must be at least 1, not {jobs}")
    return jobs


def map_in_threads(
    function: Callable[[Item], Result], items: Iterable[Item], jobs: int | None
) -> Iterator[Result]:
    """`map`, for functions that spend their time outside the GIL."""
    workers = core_count(jobs)
    if workers == 1:
        yield from map(function, items)
        return
    with ThreadPoolExecutor(workers) as pool:
        yield from _in_order(pool, function, items, workers)


def map_in_processes(
    function: Callable[[Item], Result], items: Iterable[Item], jobs: int | None
) -> Iterator[Result]:
    """`map`, moving to worker processes once the work has proved long enough to pay for them."""
    workers = core_count(jobs)
    remaining = iter(items)
    deadline = time.monotonic() + HEAD_START_SECONDS
    for item in remaining:
        yield function(item)
        if workers > 1 and time.monotonic() > deadline:
            import loky

            # Unlike multiprocessing, loky doesn't run the caller's script again in each worker.
            # It starts new workers if the arguments differ from last time.
            setting = os.getpid(), Path.cwd(), os.environ.get("ZEOLIT_DATA", "")
            pool = loky.get_reusable_executor(workers, initializer=_start_worker, initargs=setting)
            yield from _in_order(pool, function, remaining, workers)


def _in_order(
    pool: Executor, function: Callable[[Item], Result], items: Iterable[Item], workers: int
) -> Iterator[Result]:
    """Only a few items per worker are in flight, so memory doesn't grow with the input."""
    pending: deque[Future[Result]] = deque()
    try:
        for item in items:
            pending.append(pool.submit(function, item))
            if len(pending) > 3 * workers:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


def _start_worker(parent: int, folder: Path, source_folder: str) -> None:
    """A worker finds files where its parent does, leaves interrupts to it, and ends with it."""
    os.chdir(folder)
    os.environ["ZEOLIT_DATA"] = source_folder
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.getppid() == parent:  # On Windows a launcher may stand between them.
        threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)
