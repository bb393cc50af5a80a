"""What the pages of one running workbench share."""

import logging
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from flask import current_app

from zeolit.store.database import DatabasePath, database_path, reading
from zeolit.web.notices import Collector
from zeolit.web.tasks import Tasks
from zeolit.web.uploads import Drops


@dataclass(frozen=True)
class Bench:
    """The settings, the files that were dropped and the work in the background."""

    db: Path
    seed: int
    jobs: int | None
    drops: Drops
    tasks: Tasks

    @property
    def articles(self) -> Path:
        """Dropped articles are kept, so that better rules can mine them again."""
        return self.db.with_name(f"{self.db.stem}-articles")


@contextmanager
def opened_bench(db: DatabasePath, seed: int, jobs: int | None) -> Iterator[Bench]:
    """A database that can't be used is refused at once. None is created."""
    with reading(db):
        path = database_path(db).resolve()
    log, collector = logging.getLogger("zeolit"), Collector()
    log.addHandler(collector)
    try:
        with tempfile.TemporaryDirectory(prefix="zeolit-") as folder, closing(Tasks()) as tasks:
            yield Bench(path, seed, jobs, Drops(Path(folder)), tasks)
    finally:
        log.removeHandler(collector)


def bench() -> Bench:
    """That of the request being answered."""
    found: Bench = current_app.extensions["zeolit"]
    return found
