"""Tracing a label to the papers for and against it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from zeolit.doi import doi_url
from zeolit.store.database import DatabasePath, reading
from zeolit.store.frameworks import known_code
from zeolit.store.labelling import DEFAULT_RULE, LabelRule, Literature
from zeolit.store.recipe import Paper, require_element
from zeolit.store.tallies import Tally
from zeolit.tables import Row, to_frame

if TYPE_CHECKING:
    import pandas as pd

_TEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_TEX |= {"{": r"\textbraceleft{}", "}": r"\textbraceright{}"}
_TEX |= {mark: "\\" + mark for mark in "&%$#_"}


@dataclass(frozen=True)
class Audit:
    """A framework's labels and the papers behind them."""

    framework: str
    element: str | None
    rule: LabelRule
    sums: list[Row]
    """As `labels` gives them: for the element, or else for each element that was ever used."""
    rows: list[Row]
    """One for each paper."""
    papers: list[Paper]

    @classmethod
    def of(
        cls,
        code: str,
        element: str | None = None,
        *,
        db: DatabasePath = None,
        rule: LabelRule = DEFAULT_RULE,
    ) -> "Audit":
        """The audit of one element of a framework, or of all."""
        framework = known_code(code, db)
        symbol = None if element is None else require_element(element)
        literature = Literature.load(db, rule)
        tallies = literature.tallies.get(framework, [])
        fractions = literature.fractions(framework) or {}
        used = sorted(fractions, key=lambda name: (-fractions[name], name))
        papers = _papers(db, [tally.doi for tally in tallies if tally.doi])
        rows = [_row(tally, papers.get(tally.doi or ""), symbol, rule) for tally in tallies]
        rows.sort(key=lambda row: ("for", "against", "unknown", None).index(row["verdict"]))
        sums = literature.label_rows(framework, [symbol] if symbol else used)
        cited = [papers[row["doi"]] for row in rows if row["doi"]]
        return cls(framework, symbol, rule, sums, rows, cited)

    def bibtex(self) -> str:
        """An entry for each paper that has a DOI."""
        verdicts = {row["doi"]: row["verdict"] for row in self.rows}
        entries, keys = [], set()
        for paper in self.papers:
            key = "doi:" + re.sub(r"[^a-z0-9./:-]", "-", paper.doi)
            while key in keys:
                key += "+"
            keys.add(key)
            subject = f"{self.framework} {self.element}: {verdicts[paper.doi]}"
            entries.append(_entry(key, paper, subject if self.element else self.framework))
        return "\n".join(entries)


def audit(
    code: str,
    element: str | None = None,
    *,
    db: DatabasePath = None,
    rule: LabelRule = DEFAULT_RULE,
) -> "pd.DataFrame":
    """One row for each paper on a framework. The sums are in `.attrs["labels"]`."""
    found = Audit.of(code, element, db=db, rule=rule)
    frame = to_frame(found.rows)
    frame.attrs["labels"] = found.sums
    return frame


def _papers(db: DatabasePath, dois: Iterable[str]) -> dict[str, Paper]:
    with reading(db) as database:
        if database is None:
            return {doi: Paper(doi) for doi in dois}
        return {doi: Paper(**database.table("papers").get(doi)) for doi in dois}


def _row(tally: Tally, paper: Paper | None, element: str | None, rule: LabelRule) -> Row:
    recipes, count = rule.recipes(tally), tally.elements.get(element or "", 0)
    verdict = "unknown" if not recipes else "for" if count else "against"
    return {
        "doi": tally.doi,
        "source": tally.source,
        "recipes": recipes,
        "with_element": count if element else None,
        "verdict": verdict if element else None,
        "elements": dict(tally.elements),
        "evidence": tally.evidence,
        "url": doi_url(tally.doi) if tally.doi else None,
        "title": paper.title if paper else None,
        "year": paper.year if paper else None,
    }


def _entry(key: str, paper: Paper, keywords: str) -> str:
    authors = re.sub(r"\s*;\s*", " and ", paper.authors or "")
    text = {"title": paper.title, "author": authors, "journal": paper.journal, "year": paper.year}
    fields = {
        name: str(value).translate(str.maketrans(_TEX)) for name, value in text.items() if value
    }
    if "title" in fields:
        fields["title"] = f"{{{fields['title']}}}"  # keeps the capitals of ZSM-5
    # Styles print these two verbatim, so only a brace could do harm.
    fields |= {"doi": re.sub(r"[{}\\]", "", paper.doi), "url": doi_url(paper.doi)}
    lines = [
        f"  {name} = {{{value}}},\n" for name, value in {**fields, "keywords": keywords}.items()
    ]
    return f"@{'article' if paper.journal else 'misc'}{{{key},\n{''.join(lines)}}}\n"
