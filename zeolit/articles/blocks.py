"""What a reader finds, in reading order: paragraphs as plain strings, tables, and these."""

from typing import NamedTuple

from zeolit.articles import headings
from zeolit.articles.document import SectionKind, Table


class Heading(NamedTuple):
    """It ends every open section whose level is at least its own."""

    level: int
    title: str
    kind: SectionKind | None = None
    """What the markup says the section is. The title's words come first."""
    is_guess: bool = False
    """The format doesn't say which section holds it."""


class End(NamedTuple):
    """The end of the sections at this level and deeper; the one that holds them goes on."""

    level: int


class Caption(NamedTuple):
    """Of a figure, or of the table that comes next."""

    text: str
    is_of_table: bool = False


class Note(NamedTuple):
    """A footnote. It belongs to the table just before it, if there is one."""

    text: str


Block = str | Heading | End | Caption | Note | Table


def guessed_heading(title: str, level: int = headings.UNKNOWN_LEVEL) -> Heading:
    """A heading at the level that its number or its words give, or else at `level`."""
    if known := headings.numbered_level(title) or int(headings.is_main(title)):
        return Heading(known, title)
    return Heading(level, title, is_guess=True)


def text_of(block: Block) -> str:
    """The words of a paragraph, heading or caption."""
    if isinstance(block, Heading):
        return block.title
    return block if isinstance(block, str) else block.text if isinstance(block, Caption) else ""
