"""Labelling each framework with the elements that its recipes use."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from zeolit.errors import UsageError
from zeolit.rows import Row, to_frame
from zeolit.store.database import DatabasePath, reading
from zeolit.store.frameworks import known_code
from zeolit.store.tallies import Tally, built_in_tallies, stored_tallies, without_overlap
from zeolit.text import as_list

if TYPE_CHECKING:
    import pandas as pd
    from sqlite_utils import Database

PAPER_ELEMENTS = tuple("Al B Be Ca Co F Ga Ge K Mg Na P Si Zn".split())  # noqa: SIM905
MIN_FRAMEWORKS = 10
"""Another element is modelled once this many frameworks have it."""
_Z_95 = 1.959964


@dataclass(frozen=True)
class LabelRule:
    """How recipes become labels."""

    threshold: float = 0.25
    """A framework has an element when at least this share of its recipes do."""
    per_paper: bool = False
    """Give each paper one vote, for an element if any of its recipes use it."""
    count_blank: bool = False
    """Count a recipe that lists no element as one without, as the original study did."""

    def __post_init__(self) -> None:
        if not 0 < self.threshold <= 1:
            raise UsageError(f"the threshold must be above 0 and at most 1, not {self.threshold}")

    def recipes(self, tally: Tally) -> int:
        """How many of a paper's recipes count."""
        return tally.recipes + tally.blank * self.count_blank


DEFAULT_RULE = LabelRule()


@dataclass(frozen=True)
class Literature:
    """The papers that count for each framework under one rule, and the labels that follow."""

    rule: LabelRule
    tallies: dict[str, list[Tally]]

    @classmethod
    def load(cls, db: DatabasePath = None, rule: LabelRule = DEFAULT_RULE) -> "Literature":
        """From the database or, if there is none, from the built-in reference."""
        with reading(db) as database:
            return cls.of(database, rule)

    @classmethod
    def of(cls, database: "Database | None", rule: LabelRule) -> "Literature":
        """`load`, from what `reading` gave."""
        found = built_in_tallies() if database is None else stored_tallies(database)
        return cls(rule, without_overlap(found, rule.count_blank))

    def papers(self, framework: str) -> list[Tally]:
        """The tallies that have a say."""
        return [tally for tally in self.tallies.get(framework, []) if self.rule.recipes(tally)]

    def fractions(self, framework: str) -> dict[str, float] | None:
        """The share of the votes for each element that has any; None with no usable recipe."""
        votes: Counter[str] = Counter()
        for tally in self.papers(framework):
            votes.update(tally.elements.keys() if self.rule.per_paper else tally.elements)
        total = sum(self._weights(framework))
        return {element: count / total for element, count in votes.items()} if total else None

    def made_with(self, framework: str) -> list[str] | None:
        """The elements that a framework is labelled with, commonest first."""
        fractions = self.fractions(framework)
        if fractions is None:
            return None
        labelled = [name for name, share in fractions.items() if share >= self.rule.threshold]
        return sorted(labelled, key=lambda name: (-fractions[name], name))

    def modelled_elements(self) -> list[str]:
        """The original 14, and any other that enough frameworks have."""
        counts = Counter(name for code in self.tallies for name in self.made_with(code) or ())
        common = {name for name, count in counts.items() if count >= MIN_FRAMEWORKS}
        return sorted(common.union(PAPER_ELEMENTS))

    def label_rows(self, framework: str, elements: Iterable[str]) -> list[Row]:
        """The sums behind a framework's labels."""
        papers, fractions = self.papers(framework), self.fractions(framework)
        weights, rows = self._weights(framework), []
        for element in elements:
            counts = [tally.elements.get(element, 0) for tally in papers]
            fraction = None if fractions is None else fractions.get(element, 0.0)
            low, high = (None, None) if fraction is None else _interval(fraction, weights)
            rows.append(
                {
                    "framework": framework,
                    "element": element,
                    "recipes": sum(map(self.rule.recipes, papers)),
                    "with_element": sum(counts),
                    "papers": len(papers),
                    "papers_with_element": sum(map(bool, counts)),
                    "fraction": fraction,
                    "fraction_low": low,
                    "fraction_high": high,
                    "label": None if fraction is None else fraction >= self.rule.threshold,
                }
            )
        return rows

    def _weights(self, framework: str) -> list[int]:
        return [1 if self.rule.per_paper else self.rule.recipes(t) for t in self.papers(framework)]


def labels(
    codes: str | Iterable[str] = (), *, db: DatabasePath = None, rule: LabelRule = DEFAULT_RULE
) -> "pd.DataFrame":
    """One row for each framework, or each of `codes`, and each modelled element."""
    return to_frame(label_rows(codes, db=db, rule=rule)).astype({"label": "boolean"})


def label_rows(codes: str | Iterable[str], *, db: DatabasePath, rule: LabelRule) -> list[Row]:
    """The rows of `labels`."""
    chosen = [known_code(code, db) for code in as_list(codes)]
    literature = Literature.load(db, rule)
    elements = literature.modelled_elements()
    frameworks = dict.fromkeys(chosen) or sorted(literature.tallies)
    return [row for code in frameworks for row in literature.label_rows(code, elements)]


def _interval(fraction: float, weights: list[int]) -> tuple[float, float]:
    """Wilson's 95% interval. One paper's recipes aren't independent, so the sample size is
    Kish's effective number of papers."""
    size = sum(weights) ** 2 / sum(weight**2 for weight in weights)
    extra = _Z_95**2 / size
    centre = fraction + extra / 2
    reach = math.sqrt(extra * fraction * (1 - fraction) + extra**2 / 4)
    low, high = (centre - reach) / (1 + extra), (centre + reach) / (1 + extra)
    return min(max(low, 0.0), fraction), max(min(high, 1.0), fraction)
