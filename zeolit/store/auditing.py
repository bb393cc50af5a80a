"""Tracing a label to the papers for and against it."""

import json
import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from zeolit.doi import doi_url
from zeolit.rows import Row, to_frame
from zeolit.store.database import DatabasePath, reading
from zeolit.store.frameworks import known_code
from zeolit.store.labelling import DEFAULT_RULE, LabelRule, Literature
from zeolit.store.recipe import Paper, require_element
from zeolit.store.rows import paper_with, stored_recipes, with_evidence
from zeolit.store.tallies import IN_REJECTED_PAPER, Tally

if TYPE_CHECKING:
    import pandas as pd
    from sqlite_utils import Database

AUDIT_COLUMNS = [
    *("doi", "source", "recipes", "with_element", "verdict", "elements", "evidence"),
    *("url", "title", "year", "quotes", "paper"),
]

_QUOTES_CITED = 6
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
    waiting: int = 0
    """Recipes that don't count until they are accepted."""
    rejected: tuple[str, ...] = ()
    """Papers that would count, had they not been rejected."""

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
        with reading(db) as database:
            literature = Literature.of(database, rule)
            tallies = literature.tallies.get(framework, [])
            papers = {tally.doi: paper_with(database, tally.doi) for tally in tallies if tally.doi}
            rows = [
                _row(tally, papers.get(tally.doi or ""), symbol, rule)
                | _evidence(database, tally, symbol)
                | {"paper": tally.paper}
                for tally in tallies
            ]
            left_out = _left_out(database, framework) if database else (0, ())
        fractions = literature.fractions(framework) or {}
        used = sorted(fractions, key=lambda name: (-fractions[name], name))
        rows.sort(key=lambda row: ("for", "against", "unknown", None).index(row["verdict"]))
        sums = literature.label_rows(framework, [symbol] if symbol else used)
        cited = [papers[row["doi"]] for row in rows if row["doi"]]
        return cls(framework, symbol, rule, sums, rows, cited, *left_out)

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
    frame = to_frame(found.rows, AUDIT_COLUMNS)
    frame.attrs["labels"] = found.sums
    return frame


def _left_out(db: "Database", framework: str) -> tuple[int, tuple[str, ...]]:
    (waiting,) = db.execute(
        f"""SELECT count(*) FROM recipes
        WHERE framework = ? AND status = 'waiting' AND NOT {IN_REJECTED_PAPER}""",
        [framework],
    ).fetchone()
    rejected = db.execute(
        """SELECT DISTINCT paper FROM rejected_papers
        WHERE coalesce(framework = ?1, true) AND paper IN (
            SELECT paper FROM recipes WHERE framework = ?1
            UNION SELECT doi FROM tallies WHERE framework = ?1)""",
        [framework],
    )
    return waiting, tuple(sorted(paper for (paper,) in rejected))


def _evidence(db: "Database | None", tally: Tally, element: str | None) -> Row:
    """A table's rows are cited by number, and an article's words are quoted where they stand."""
    if db is None or not tally.recipe_ids:
        return {"quotes": []}
    where = "recipes.id IN (SELECT value FROM json_each(?))"
    found = list(stored_recipes(db, where, [json.dumps(tally.recipe_ids)]))
    quotes: dict[str, str] = {}
    for stored in sorted(found, key=lambda stored: element not in stored.recipe.elements):
        remark = " (since corrected)" * (stored.verdict == "corrected")
        for quote, place in with_evidence(db, stored).quotes(element).items():
            quotes.setdefault(quote, f"{stored.file}, {place}{remark}: “{quote}”")
    if tally.source != "reviewed" and all(stored.recipe.row for stored in found):
        return {"quotes": list(quotes)}
    cited = list(quotes.values())[:_QUOTES_CITED]
    if more := len(quotes) - len(cited):
        cited.append(f"{more} more")
    return {"evidence": "; ".join(cited) or tally.evidence, "quotes": list(quotes)}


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
