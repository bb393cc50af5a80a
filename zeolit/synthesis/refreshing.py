"""Bringing the labels and the model up to date with the articles."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from zeolit.errors import OnFailure, raise_failure
from zeolit.resources import File
from zeolit.store.database import DatabasePath, database_path
from zeolit.store.importing import Files
from zeolit.store.mining import mine_rows
from zeolit.store.snapshots import LabelChanges, last_snapshot, take_snapshot
from zeolit.synthesis.model import choose_model
from zeolit.synthesis.training import update_model

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Refresh:
    """What a refresh did."""

    files: Counter[str]
    """The number of articles with each status of `mine`."""
    changes: LabelChanges
    """Since the refresh before, whether by mining, importing or reviewing."""
    retrained: list[str]
    """The elements; none if the model was current."""

    @property
    def flips(self) -> "pd.DataFrame":
        """The labels that flipped, and the papers that did it."""
        return self.changes.frame()


def refresh(
    inputs: Files | None = None,
    *,
    rules: Files | None = None,
    chemdataextractor: File | None = None,
    db: DatabasePath = None,
    jobs: int | None = None,
    on_failure: OnFailure = raise_failure,
    progress: Callable[[str, int, int | None], None] = lambda unit, done, total: None,
) -> Refresh:
    """`mine` what is new, retrain the model if its labels changed, and take a snapshot.

    Labels are compared under the rule of the model that `predict` uses. `progress` is called with
    `articles` or `elements`, the number done and the total.
    """
    files: Counter[str] = Counter()
    for row in mine_rows(
        inputs,
        rules=rules,
        chemdataextractor=chemdataextractor,
        db=db,
        jobs=jobs,
        on_failure=on_failure,
    ):
        files[row["status"]] += 1
        progress("articles", files.total(), None)
    changes = pending_changes(db)
    if not database_path(db).exists():
        return Refresh(files, changes, [])
    retrained = update_model(
        db=db, jobs=jobs, progress=lambda done, total: progress("elements", done, total)
    )
    # Last, so that a refresh that was cut short shows the same flips when it is run again.
    take_snapshot(db)
    return Refresh(files, changes, retrained)


def pending_changes(db: DatabasePath) -> LabelChanges:
    """The labels that have flipped since the last refresh."""
    return LabelChanges.of(since=last_snapshot(db), db=db, rule=choose_model(None, db).rule)
