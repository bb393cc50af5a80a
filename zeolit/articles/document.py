"""An article as every reader gives it.

Text is plain, with single spaces. Subscripts join their formula (`Al2O3`, `Si0.9Ge0.1O2`).
Superscript digits and signs are Unicode (`10³`, `h⁻¹`, `Na⁺`), and any other superscript follows a
caret (`150^a`). Citation marks are dropped.
"""

from dataclasses import dataclass
from typing import Literal

SectionKind = Literal["abstract", "synthesis", "reaction", "conclusion", "other"]


@dataclass(frozen=True)
class Section:
    """The paragraphs under one heading."""

    title: str
    """Empty for text under no heading."""
    kind: SectionKind
    paragraphs: tuple[str, ...]
    parents: tuple[str, ...] = ()
    """The titles of the sections that hold this one, outermost first."""


@dataclass(frozen=True)
class Table:
    """A rectangular grid. A cell that spans rows or columns is repeated in each."""

    label: str
    caption: str
    header: tuple[tuple[str, ...], ...]
    rows: tuple[tuple[str, ...], ...]
    footnotes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Document:
    """An article, or a supplement under its parent's DOI."""

    doi: str | None
    title: str | None
    year: int | None
    sections: tuple[Section, ...]
    tables: tuple[Table, ...] = ()
    authors: tuple[str, ...] = ()
    journal: str | None = None
    captions: tuple[str, ...] = ()
    """Of the figures and schemes. They are in no section."""
