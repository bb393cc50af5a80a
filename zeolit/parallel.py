"""An ordered, streaming parallel map."""

import logging
import operator
import os
import pickle
import signal
import tempfile
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, TypeVar

from zeolit.errors import UsageError, ZeolitError, needs_extra

Item = TypeVar("Item")
Result = TypeVar("Result")
Progress = Callable[[int, int], None]
"""Called with the count done and the total."""

# Worker processes take most of a second to start, so work that ends sooner never starts them.
HEAD_START_SECONDS = 1.0
# There is a worker for each core already.
_ONE_THREAD = {f"{name}_NUM_THREADS": "1" for name in ("OMP", "OPENBLAS", "MKL")}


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
        yield from _in_order(pool, function, items, lambda: workers)


def map_in_processes(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    jobs: int | None,
    scheduler: str | None = None,
    *,
    is_long: bool = False,
) -> Iterator[Result]:
    """`map`, moving to worker processes once the work has proved long enough to pay for them.

    With `scheduler`, the address of a Dask cluster, all of it runs there. Work that `is_long` goes
    to the workers at once.
    """
    if scheduler is not None:
        yield from _map_on_cluster(function, items, scheduler)
        return
    workers = core_count(jobs)
    remaining = iter(items)
    if is_long and workers > 1:
        yield from _map_in_workers(function, remaining, workers)
    deadline = time.monotonic() + HEAD_START_SECONDS
    for item in remaining:
        yield function(item)
        if workers > 1 and time.monotonic() > deadline:
            yield from _map_in_workers(function, remaining, workers)


def _map_in_workers(
    function: Callable[[Item], Result], items: Iterable[Item], workers: int
) -> Iterator[Result]:
    """Unlike multiprocessing, loky doesn't run the caller's script again in each worker."""
    import loky

    # A reused worker grows as it imports libraries. loky replaces it, and calls that a leak.
    warnings.filterwarnings("ignore", "A worker (was restarted|stopped while)", module="loky")
    # It starts new workers if these arguments differ from last time.
    setting = os.getpid(), Path.cwd(), os.environ.get("ZEOLIT_DATA", "")
    pool = loky.get_reusable_executor(
        workers, initializer=_start_worker, initargs=setting, env=_ONE_THREAD
    )
    try:
        _start_deaf(pool)
        # The function may hold a model of many megabytes, so it isn't sent with every item.
        with tempfile.TemporaryDirectory(prefix="zeolit-") as folder:
            file = Path(folder) / "function"
            file.write_bytes(pickle.dumps(function))
            yield from _in_order(pool, partial(_call_stored, file), items, lambda: workers)
    except loky.BrokenProcessPool:
        raise ZeolitError(
            "a worker process died, perhaps for lack of memory. Try fewer --jobs"
        ) from None


def _start_deaf(pool: Executor) -> None:
    """Ctrl-C reaches workers too. If they inherit that it is ignored, it can't break a start."""
    handler = signal.getsignal(signal.SIGINT)
    if handler is not None and threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            pool.submit(int)
        finally:
            signal.signal(signal.SIGINT, handler)


def _call_stored(file: Path, item: object) -> Any:
    return _stored_function(file)(item)


@lru_cache(maxsize=1)
def _stored_function(file: Path) -> Any:
    return pickle.loads(file.read_bytes())


def _map_on_cluster(
    function: Callable[[Item], Result], items: Iterable[Item], scheduler: str
) -> Iterator[Result]:
    """Dask gives the work of a worker that dies to another. Workers may join at any time."""
    with needs_extra("cluster", "A cluster"):
        from distributed import Client, KilledWorker
        from distributed.comm.addressing import resolve_address

    try:
        resolve_address(scheduler)  # A client takes a minute to give up on a malformed one.
        client = Client(scheduler, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ZeolitError(f"can't reach the Dask scheduler at {scheduler}: {error}") from None
    with client:
        if not client.nthreads():
            logging.getLogger("zeolit").warning("Waiting for a worker to join %s.", scheduler)
        try:
            pool = client.get_executor(pure=False)
            # As the result of a task, the function travels to each worker once.
            shared = client.submit(pickle.loads, pickle.dumps(function), pure=False)
            yield from _in_order(
                pool, operator.call, items, lambda: sum(client.nthreads().values()), shared
            )
        except (CancelledError, KilledWorker) as error:
            raise ZeolitError(
                f"the cluster lost some work ({error}). Run this again to go on"
            ) from None


def _in_order(
    pool: Executor,
    function: Callable[..., Result],
    items: Iterable[object],
    workers: Callable[[], int],
    *first: object,
) -> Iterator[Result]:
    """Only a few items per worker are in flight, so memory doesn't grow with the input."""
    pending: deque[Future[Result]] = deque()
    try:
        for item in items:
            pending.append(pool.submit(function, *first, item))
            while len(pending) > 2 * workers():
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
