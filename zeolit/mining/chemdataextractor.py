"""Chemical mentions from ChemDataExtractor, which runs under an interpreter of its own.

It needs an older numpy than zeolit, takes long to load, and empties `./log.txt` on import. So one
worker process serves every document, from a temporary directory.
"""

import atexit
import json
import os
import shutil
import subprocess
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

from zeolit.articles.document import Document
from zeolit.errors import ArticleError, UsageError, ZeolitError

START_SECONDS = 1800.0
"""The first start downloads the models."""
REPLY_SECONDS = 600.0

_PROGRAM = Path(__file__).with_name("chemdataextractor_worker.py")


class _Worker:
    """A running `chemdataextractor_worker`."""

    def __init__(self, python: str) -> None:
        self.folder = tempfile.TemporaryDirectory(prefix="zeolit-", ignore_cleanup_errors=True)
        self.messages = Path(self.folder.name) / "messages.txt"
        with self.messages.open("wb") as messages:
            # Run by its path, the program would import this module in place of the package.
            self.process = subprocess.Popen(
                [python, "-c", _PROGRAM.read_text("utf-8")],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=messages,
                cwd=self.folder.name,
            )

    def ask(self, paragraphs: list[str] | None, seconds: float) -> list[str]:
        """Send the paragraphs, if any, and wait for one reply."""
        assert self.process.stdin
        assert self.process.stdout
        timer = threading.Timer(seconds, self.process.kill)
        timer.start()
        try:
            if paragraphs is not None:
                self.process.stdin.write(json.dumps(paragraphs).encode() + b"\n")
                self.process.stdin.flush()
            while (line := self.process.stdout.readline()) and not line.startswith(b'{"'):
                pass  # A wrapper script may greet before Python starts.
            reply = json.loads(line)
        except (OSError, ValueError):
            self.process.kill()
            status = self.process.wait()
            said = self.messages.read_text("utf-8", "replace").strip().splitlines()
            cause = ": ".join([f"it ended with status {status}", *said[-1:]])
            timer.join(0.1)
            raise ArticleError(
                cause if timer.is_alive() else f"no reply in {seconds:g} s"
            ) from None
        finally:
            timer.cancel()
        if "error" in reply:
            raise ArticleError(reply["error"])
        return list(reply["mentions"])

    def stop(self) -> None:
        """End the process and remove its directory."""
        with suppress(OSError), self.process:
            self.process.kill()
        self.folder.cleanup()


_workers: dict[tuple[int, str], _Worker] = {}
_one_at_a_time = threading.Lock()


def chemical_mentions(python: Path, document: Document) -> list[str]:
    """The distinct chemicals in the synthesis sections or, if there is none, in all sections.

    `python` is an interpreter that has ChemDataExtractor. `ArticleError` means that this document
    failed; any other `ZeolitError`, that every document would.
    """
    sections = [section for section in document.sections if section.kind == "synthesis"]
    paragraphs = [text for section in sections or document.sections for text in section.paragraphs]
    key = os.getpid(), _interpreter(python)
    with _one_at_a_time:
        worker = _workers.pop(key, None) or _started(key[1])
        try:
            mentions = worker.ask(paragraphs, REPLY_SECONDS)
        except BaseException as error:
            worker.stop()  # It may be half-way through a reply; the next document gets a new one.
            if isinstance(error, ArticleError):
                raise ArticleError(f"ChemDataExtractor failed: {error}") from None
            raise
        _workers[key] = worker
        return mentions


@atexit.register
def stop_workers() -> None:
    """End this process's workers, and so free their memory."""
    for key in [key for key in _workers if key[0] == os.getpid()]:
        _workers.pop(key).stop()


def _interpreter(python: Path) -> str:
    found = shutil.which(Path(python).expanduser())
    if found is None:
        raise UsageError(
            f"{python} is not a program. Name the Python of an environment that has "
            "ChemDataExtractor, such as cde/bin/python"
        )
    # Not resolved: a virtual environment's interpreter is a link to one without its packages.
    return str(Path(found).absolute())


def _started(python: str) -> _Worker:
    worker = _Worker(python)
    try:
        worker.ask(None, START_SECONDS)
    except BaseException as error:
        worker.stop()
        if isinstance(error, ArticleError):
            raise ZeolitError(
                f"ChemDataExtractor doesn't run under {python} ({error}). There, run "
                "`pip install chemdataextractor2` and `cde data download`"
            ) from None
        raise
    return worker
