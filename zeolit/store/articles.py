"""Keeping what was mined from one file, and telling which paper and which earlier file it is.

Each file is a source. Files belong to one paper if they have the same DOI or, where one has no DOI,
the same title.
"""

import json
import logging
import os
import re
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from zeolit.doi import parse_doi
from zeolit.mining.records import Extraction, MinedRecipe
from zeolit.rows import Row
from zeolit.store.database import real_path
from zeolit.store.matching import letters
from zeolit.store.recipe import Paper, Recipe
from zeolit.store.rows import insert_papers, insert_recipes, short_hash
from zeolit.store.scr_records import Findings, insert_records, stored_records
from zeolit.store.standing import is_markup, settle

if TYPE_CHECKING:
    from sqlite_utils import Database

_SUPPLEMENT = re.compile(
    r"(?i)\W*(?:electronic )?(?:supporting|supplement(?:ary|al)?)"
    r"(?: (?:information|materials?|data|online materials?))?(?: \(\w+\))?\W+(?:(?:for|to)\b)?"
)
_SHORTEST_TITLE = 20
"""In letters. "Experimental section" doesn't identify a paper."""
_LONGEST_TITLE = 300
_ALIKE_TITLES = 0.7
_COPIES_COMPARED = 20

log = logging.getLogger("zeolit")


@dataclass(frozen=True)
class Mined:
    """What one file says."""

    path: str
    sha256: str
    version: str
    """Of the readers and the rules."""
    paper: Paper
    """Its DOI is empty if the file gives none."""
    mentions: list[str] | None
    """ChemDataExtractor's, if it was asked."""
    extraction: Extraction | Findings
    pack: str


class Article(NamedTuple):
    """A file that has been mined."""

    id: int
    name: str
    path: str | None
    """None once another paper has been saved in its place."""
    sha256: str
    paper: str
    title_key: str | None
    version: str
    mentions: str | None
    reason: str | None
    pack: str
    """A file that two rule packs have mined is two articles."""

    @property
    def is_gone(self) -> bool:
        """Whether its file was deleted, moved or overwritten by another paper."""
        return self.path is None or not os.path.lexists(real_path(self.path))


def articles(db: "Database", where: str = "true", *values: object, most: int = -1) -> list[Article]:
    """The mined files that meet an SQL condition."""
    query = f"SELECT {', '.join(Article._fields)} FROM articles JOIN sources USING (id)"
    return list(map(Article._make, db.execute(f"{query} WHERE {where} LIMIT {most}", values)))


def copies_of(db: "Database", sha256: str, pack: str) -> list[Article]:
    """The files with this content, up to a number that keeps a heap of copies quick to mine."""
    return articles(db, "sha256 = ? AND pack = ?", sha256, pack, most=_COPIES_COMPARED)


def keep(db: "Database", new: Mined) -> Row:
    """Store a file's recipes in place of those of its earlier version, and sum them up."""
    title, name = _title_key(new.paper.title), Path(new.path).name
    copies = copies_of(db, new.sha256, new.pack)
    namesakes = articles(db, "title_key = ? AND paper GLOB 'no-doi:*'", title, most=1)
    earlier = _earlier_version(db, new, title, copies) or _moved_and_edited(db, new, namesakes)
    paper = _identify(db, new, title, [*copies, *earlier])
    for old in earlier:
        db.execute("DELETE FROM sources WHERE id = ?", [old.id])

    insert = "INSERT INTO sources (kind, name, path, sha256) VALUES ('mined', ?, ?, ?)"
    source = db.execute(insert, [name, new.path, new.sha256]).lastrowid
    assert source is not None
    mentions = None if new.mentions is None else json.dumps(new.mentions)
    row = [source, paper, title, new.version, mentions, new.extraction.reason, new.pack]
    db.execute("INSERT INTO articles VALUES (?, ?, ?, ?, ?, ?, ?)", row)
    cited = replace(new.paper, doi=paper) if parse_doi(paper) else None
    insert_papers(db, [cited] if cited else [], overwrite=is_markup(name))
    if isinstance(new.extraction, Findings):
        insert_records(db, source, ((paper, record) for record in new.extraction.records))
    else:
        recipes = [recipe for x in new.extraction.recipes for recipe in _for_phases(x, cited)]
        insert_recipes(db, source, recipes, without_doi=paper)

    unnamed = [copy for copy in copies if not parse_doi(copy.paper)]
    for former in dict.fromkeys(old.paper for old in [*earlier, *namesakes, *unnamed]):
        if former != paper:
            _carry_over(db, former, paper)
    settle(db, paper)
    if earlier:
        return summary(db, source, "updated" if earlier[0].path == new.path else "moved")
    return summary(db, source, "added")


def follow_move(db: "Database", article: Article, path: str) -> Row | None:
    """Note a file's new folder. None if it is no longer free to be moved, or the place is taken."""
    if articles(db, "id = ? OR (path = ? AND pack = ?)", article.id, path, article.pack) != [
        article
    ]:
        return None
    db.execute("UPDATE sources SET path = ? WHERE id = ?", [path, article.id])
    return summary(db, article.id, "moved")


def drop(db: "Database", article: Article) -> Row:
    """Remove a file's recipes. Decisions on them stay, and so do accepted recipes."""
    row = summary(db, article.id, "dropped")
    db.execute("DELETE FROM sources WHERE id = ?", [article.id])
    settle(db, article.paper)
    return {"file": article.path or article.name} | row


def summary(db: "Database", source: int, status: str) -> Row:
    """What a file gave."""
    (article,) = articles(db, "id = ?", source)
    query = "SELECT framework, status FROM recipes WHERE source_id = ?"
    found = db.execute(query, [source]).fetchall()
    if article.pack == "scr":
        records = (x for x in stored_records(db, article.paper) if x.source == source)
        found = [(x.facts["framework"], x.status) for x in records]
    return {
        "doi": parse_doi(article.paper),
        "status": status,
        "records" if article.pack == "scr" else "recipes": len(found),
        "frameworks": sorted({framework for framework, _ in found if framework}),
        "waiting": sum(standing == "waiting" for _, standing in found),
        "repeats": sum(standing == "repeat" for _, standing in found),
        "reason": article.reason,
    }


def _title_key(title: str | None) -> str | None:
    heading = _SUPPLEMENT.match(title or "")
    key = letters((title or "")[heading.end() if heading else 0 :])
    return key[:_LONGEST_TITLE] if len(key) >= _SHORTEST_TITLE else None


def _earlier_version(
    db: "Database", new: Mined, title: str | None, copies: list[Article]
) -> list[Article]:
    """The stored files that this one replaces: it was edited, moved or renamed."""
    found = []
    for old in articles(db, "path = ? AND pack = ?", new.path, new.pack):
        if old.sha256 == new.sha256 or _is_same_paper(old, new.paper.doi, title):
            found += [old, *(x for x in copies_of(db, old.sha256, new.pack) if x.is_gone)]
        elif len(copies_of(db, old.sha256, new.pack)) > 1:
            drop(db, old)
        else:
            db.execute("UPDATE sources SET path = NULL WHERE id = ?", [old.id])
            log.info("%s now holds another paper. The recipes of %s stay.", new.path, old.paper)
    return list(dict.fromkeys(found + [copy for copy in copies if copy.is_gone]))


def _moved_and_edited(db: "Database", new: Mined, namesakes: list[Article]) -> list[Article]:
    """A file of the same paper and name, which is gone from another folder."""
    papers = [new.paper.doi, *(namesake.paper for namesake in namesakes)]
    found = (articles(db, "paper = ? AND name = ?", x, Path(new.path).name) for x in papers)
    return [old for same in found for old in same if old.is_gone and old.pack == new.pack]


def _is_same_paper(old: Article, doi: str, title: str | None) -> bool:
    if doi and parse_doi(old.paper):
        return doi == old.paper or (title is not None and title == old.title_key)
    if title is None or old.title_key is None:
        return bool(doi) or not parse_doi(old.paper)
    return SequenceMatcher(None, title, old.title_key, autojunk=False).ratio() >= _ALIKE_TITLES


def _identify(db: "Database", new: Mined, title: str | None, relatives: list[Article]) -> str:
    """The DOI; else that of a file with the same content or title; else a name of its own."""
    if new.paper.doi:
        return new.paper.doi
    same = [old for old in relatives if old.sha256 == new.sha256]
    namesakes = articles(db, "title_key = ?", title, most=1)
    known = [old.paper for old in [*same, *namesakes, *relatives]]
    return next(filter(parse_doi, known), None) or next(
        iter(known), "no-doi:" + short_hash(title or new.sha256)
    )


def _carry_over(db: "Database", former: str, paper: str) -> None:
    """A paper has got a DOI, or another. Its files and the decisions on them follow."""
    doi = parse_doi(paper)
    db.execute(
        """INSERT INTO rejected_papers SELECT ?, framework, note, decided_at FROM rejected_papers
        WHERE paper = ?""",
        [paper, former],
    )
    if not parse_doi(former):
        db.execute("DELETE FROM rejected_papers WHERE paper = ?", [former])
        db.execute("UPDATE articles SET paper = ? WHERE paper = ?", [paper, former])
    if not articles(db, "paper = ?", former, most=1):
        db.execute("UPDATE OR IGNORE scr_decisions SET paper = ? WHERE paper = ?", [paper, former])
        db.execute(
            """UPDATE scr_records SET paper = ?1
            WHERE paper = ?2 AND source_id IN (SELECT id FROM articles WHERE paper = ?1)""",
            [paper, former],
        )
        mined = "UPDATE decisions SET paper = ? WHERE paper = ? AND origin = 'mined'"
        db.execute(mined, [paper, former])
        db.execute(
            """UPDATE recipes SET paper = ?1, doi = ?2, original_id = NULL
            WHERE paper = ?3 AND source_id IN (
                SELECT id FROM articles WHERE paper = ?1
                UNION SELECT id FROM decisions WHERE paper = ?1)""",
            [paper, doi, former],
        )
    settle(db, former)


def _for_phases(mined: MinedRecipe, paper: Paper | None) -> list[Recipe]:
    of_steps = [evidence for step in mined.steps for evidence in step.evidence]
    recipe = Recipe(
        paper,
        mined.product,
        None,
        mined.elements,
        None,
        failed=mined.failed,
        osda=mined.osda,
        gel=mined.gel,
        temperature_k=mined.temperature_k,
        time_h=mined.time_h,
        seeds=mined.seeds,
        steps=mined.steps,
        doubts=mined.doubts,
        evidence=tuple(dict.fromkeys([*mined.evidence, *of_steps])),
    )
    return [replace(recipe, framework=code) for code in mined.frameworks] or [recipe]
