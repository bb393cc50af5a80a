"""Timing a function or a whole command."""

import subprocess
import sys
import time
from collections.abc import Callable
from typing import NamedTuple

import psutil


def best_time(work: Callable[[], object], repeats: int = 2) -> float:
    """The fastest of several runs, after one to warm up."""
    work()
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


class Cost(NamedTuple):
    """Of a process and its workers. PSS counts shared libraries once."""

    seconds: float
    resident_mb: float
    pss_mb: float

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.resident_mb:.0f} MB, PSS {self.pss_mb:.0f} MB"


def measured_command(*arguments: object) -> Cost:
    """Run zeolit. Some inputs may fail."""
    return measured_python("-m", "zeolit", *arguments, statuses=(0, 1))


def measured_python(*arguments: object, statuses: tuple[int, ...] = (0,)) -> Cost:
    """Run Python, sampling its memory."""
    started, resident, pss = time.perf_counter(), 0.0, 0.0
    line = [sys.executable, *map(str, arguments)]
    process = psutil.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        try:
            sizes = [x.memory_full_info() for x in (process, *process.children(recursive=True))]
            resident = max(resident, sum(x.rss for x in sizes) / 2**20)
            pss = max(pss, sum(x.pss for x in sizes) / 2**20)
            process.wait(min(1, (time.perf_counter() - started) / 10 + 0.05))
        except psutil.Error:
            pass
    assert process.returncode in statuses, arguments
    return Cost(time.perf_counter() - started, resident, pss)
