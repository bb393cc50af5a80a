"""Snapshots of the literature, and the labels that differ between two of them.

A snapshot holds tallies, not labels, so it can be read under any rule and names the papers behind
a change. Snapshot 0 is the built-in reference.
"""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from zeolit.errors import UsageError
from zeolit.rows import Row, to_frame
from zeolit.store.database import DatabasePath, reading, timestamp, writing
from zeolit.store.frameworks import known_code
from zeolit.store.labelling import DEFAULT_RULE, LabelRule, Literature
from zeolit.store.tallies import Tally, built_in_tallies, stored_tallies, without_overlap
from zeolit.text import as_list

if TYPE_CHECKING:
    import pandas as pd
    from sqlite_utils import Database

CHANGE_COLUMNS = [
    *("framework", "element", "recipes", "with_element", "papers", "papers_with_element"),
    *("fraction", "fraction_low", "fraction_high", "label"),
    *("fraction_before", "label_before", "changed_by"),
]


@dataclass(frozen=True)
class LabelChanges:
    """The labels that differ between two states of the literature."""

    since: int
    until: int | None
    """None stands for now."""
    rows: list[Row]
    """As `labels` gives them, with `fraction_before`, `label_before` and `changed_by`."""

    @classmethod
    def of(
        cls,
        codes: str | Iterable[str] = (),
        *,
        since: int | None = None,
        until: int | None = None,
        db: DatabasePath = None,
        rule: LabelRule = DEFAULT_RULE,
    ) -> "LabelChanges":
        """Without `since`, the latest change: from the last snapshot that differs from `until`."""
        chosen = [known_code(code, db) for code in as_list(codes)]
        with reading(db) as database:
            last = _last(database)
            for number in (since, until):
                if number is not None and not 0 <= number <= last:
                    raise UsageError(f"there is no snapshot {number}; the last is {last}")
            after = _state(database, until)
            if since is None:
                earlier = range(last if until is None else until, 0, -1)
                since = next((n for n in earlier if _state(database, n) != after), 0)
            old, new = _literature(_state(database, since), rule), _literature(after, rule)
        frameworks = dict.fromkeys(chosen) or sorted(old.tallies.keys() | new.tallies.keys())
        return cls(since, until, list(_flips(old, new, frameworks)))

    def frame(self) -> "pd.DataFrame":
        """The rows as a DataFrame, with `since` in its `attrs`."""
        frame = to_frame(self.rows).reindex(columns=CHANGE_COLUMNS)
        frame.attrs["since"] = self.since
        return frame.astype({"label": "boolean", "label_before": "boolean"})


def label_changes(
    codes: str | Iterable[str] = (),
    *,
    since: int | None = None,
    until: int | None = None,
    db: DatabasePath = None,
    rule: LabelRule = DEFAULT_RULE,
) -> "pd.DataFrame":
    """The labels that flipped between two snapshots, and the papers that did it.

    `until` defaults to now, and `since` to the last snapshot before it that differs.
    """
    return LabelChanges.of(codes, since=since, until=until, db=db, rule=rule).frame()


def snapshots(*, db: DatabasePath = None) -> "pd.DataFrame":
    """The number, time and size of each snapshot."""
    return to_frame(snapshot_rows(db))


def snapshot_rows(db: DatabasePath) -> list[Row]:
    """The rows of `snapshots`."""
    rows = []
    with reading(db) as database:
        taken = (
            database.execute("SELECT id, taken_at FROM snapshots").fetchall() if database else []
        )
        for number, time in [(0, None), *taken]:
            literature = _literature(_state(database, number), DEFAULT_RULE)
            tallies = [tally for code in literature.tallies for tally in literature.papers(code)]
            rows.append(
                {
                    "snapshot": number,
                    "taken_at": time,
                    "papers": len({tally.paper for tally in tallies}),
                    "recipes": sum(tally.recipes for tally in tallies),
                }
            )
    return rows


def last_snapshot(db: DatabasePath) -> int:
    """The number of the newest snapshot."""
    with reading(db) as database:
        return _last(database)


def take_snapshot(db: DatabasePath) -> None:
    """Record how the literature differs from the last snapshot, if it does."""
    with writing(db) as database:
        number = _last(database) + 1
        now = _state(database, None)
        if now == _state(database, number - 1):
            return
        database.execute("INSERT INTO snapshots VALUES (?, ?)", [number, timestamp()])
        query = "SELECT tally, rowid FROM snapshot_tallies WHERE until IS NULL"
        held = dict(database.execute(query).fetchall())
        database.conn.executemany(
            "UPDATE snapshot_tallies SET until = ? WHERE rowid = ?",
            [(number, held[tally]) for tally in held.keys() - now],
        )
        database.conn.executemany(
            "INSERT INTO snapshot_tallies (tally, since) VALUES (?, ?)",
            [(tally, number) for tally in sorted(now - held.keys())],
        )


def _last(db: "Database | None") -> int:
    return db.execute("SELECT coalesce(max(id), 0) FROM snapshots").fetchone()[0] if db else 0


def _state(db: "Database | None", number: int | None) -> set[str]:
    """The tallies of a snapshot, or of now, each as a JSON list."""
    if db is None or number == 0:
        tallies: Iterable[Tally] = built_in_tallies()
    elif number is None:
        tallies = stored_tallies(db)
    else:
        query = (
            "SELECT tally FROM snapshot_tallies WHERE since <= ?1 AND coalesce(until > ?1, true)"
        )
        return {tally for (tally,) in db.execute(query, [number])}
    return {
        json.dumps([t.framework, t.doi, t.source, t.recipes, t.blank, t.elements, t.paper])
        for t in tallies
    }


def _literature(state: set[str], rule: LabelRule) -> Literature:
    tallies = (Tally._make([*sums, "", paper, ()]) for *sums, paper in map(json.loads, state))
    return Literature(rule, without_overlap(tallies, rule.count_blank))


def _flips(old: Literature, new: Literature, frameworks: Iterable[str]) -> Iterator[Row]:
    elements = sorted({*old.modelled_elements(), *new.modelled_elements()})
    for code in frameworks:
        if old.tallies.get(code) == new.tallies.get(code):
            continue
        pairs = zip(old.label_rows(code, elements), new.label_rows(code, elements), strict=True)
        for before, after in pairs:
            if before["label"] != after["label"]:
                yield after | {
                    "fraction_before": before["fraction"],
                    "label_before": before["label"],
                    "changed_by": _movers(old, new, before, after),
                }


def _movers(old: Literature, new: Literature, before: Row, after: Row) -> list[str]:
    """The papers that moved a label the way it went, the strongest first."""
    was, now = (_pulls(x, after["framework"], after["element"]) for x in (old, new))
    papers = sorted(was.keys() | now.keys())
    if before["label"] is None or after["label"] is None:
        return papers
    way = 1 if after["label"] else -1
    moved = {paper: way * (now.get(paper, 0) - was.get(paper, 0)) for paper in papers}
    return sorted((paper for paper in papers if moved[paper] > 0), key=lambda paper: -moved[paper])


def _pulls(literature: Literature, framework: str, element: str) -> dict[str, float]:
    """Each paper's votes for the element beyond the threshold's share. A label needs a sum ≥ 0."""
    rule, pulls = literature.rule, {}
    for tally in literature.papers(framework):
        votes, total = tally.elements.get(element, 0), rule.recipes(tally)
        votes, total = (min(votes, 1), 1) if rule.per_paper else (votes, total)
        pulls[tally.paper] = votes - rule.threshold * total
    return pulls
