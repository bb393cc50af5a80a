"""All that is known of one paper."""

from dataclasses import dataclass

from zeolit.doi import parse_doi
from zeolit.rows import Row
from zeolit.store.database import DatabasePath, reading
from zeolit.store.labelling import DEFAULT_RULE, Literature
from zeolit.store.listing import STATUSES, recipe_rows
from zeolit.store.recipe import Paper
from zeolit.store.rows import paper_with
from zeolit.store.tallies import Tally
from zeolit.store.targets import find_target


@dataclass(frozen=True)
class PaperRecord:
    """A paper's recipes, and what it adds to the labels."""

    name: str
    """The DOI or, without one, `no-doi:` and a name."""
    paper: Paper | None
    tallies: list[Tally]
    """One for each framework that it counts for."""
    recipes: list[Row]
    """As `recipes` gives them, without repeats. A built-in tally has none."""
    rejected_for: list[str | None]
    """Frameworks, or None for all."""

    @classmethod
    def of(cls, name: str, db: DatabasePath = None) -> "PaperRecord":
        """The paper with this DOI, mined file or recipe."""
        with reading(db) as database:
            name = find_target(database, name).paper
            counted = Literature.of(database, DEFAULT_RULE).tallies.values()
            tallies = [tally for own in counted for tally in own if tally.paper == name]
            paper = paper_with(database, doi) if (doi := parse_doi(name)) else None
            if database is None:
                return cls(name, paper, tallies, [], [])
            query = "SELECT framework FROM rejected_papers WHERE paper = ?"
            rejected = [code for (code,) in database.execute(query, [name])]
        recipes = recipe_rows(doi=name, statuses=set(STATUSES) - {"repeat"}, db=db)
        return cls(name, paper, tallies, recipes, rejected)
