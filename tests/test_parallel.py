import os
import subprocess
import sys
from pathlib import Path

import pytest

from zeolit import parallel


def test_workers_follow_the_caller_into_another_folder(monkeypatch, tmp_path):
    monkeypatch.setattr(parallel, "HEAD_START_SECONDS", 0)
    for name in ("first", "second"):
        (tmp_path / name).mkdir()
        monkeypatch.chdir(tmp_path / name)
        assert set(parallel.map_in_processes(os.path.abspath, ["."] * 9, 2)) == {str(Path.cwd())}


@pytest.mark.skipif(sys.platform == "win32", reason="a process there keeps its parent's number")
def test_workers_end_when_their_parent_is_killed():
    script = """
import time
from zeolit import parallel
parallel.HEAD_START_SECONDS = 0
for _ in parallel.map_in_processes(time.sleep, [0.01, 0.01, 0.3, 0.3, 90, 90], 2):
    print(flush=True)
"""
    with subprocess.Popen(
        [sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        for _ in range(4):
            process.stdout.readline()
        process.kill()
        # The workers hold the pipe too, so it closes only once they have ended.
        assert process.communicate(timeout=30)[0] == b""
