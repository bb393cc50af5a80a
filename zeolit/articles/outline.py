"""Assembling a reader's flat run of headings, paragraphs and tables into a `Document`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from zeolit.articles import headings
from zeolit.articles.document import Document, Section, SectionKind, Table
from zeolit.doi import parse_doi


class Heading(NamedTuple):
    """It ends every open section whose level is at least its own."""

    level: int
    title: str
    kind: SectionKind | None = None
    """What the markup says the section is. The title's words come first."""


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

_LABEL = r"(?i:(?:supplementary |extended data )?(?:{})) ?"
_LABEL += r"(?:[A-Z][.\-]?)?(?:\d+(?:\.\d+)?[a-z]?|[IVX]+)\b"
# What follows the label tells "Table 1 Gels" from "Table 1 shows".
_THEN_CAPTION = r"(?:$| ?[.:|–—] ?| (?![a-z]{2,}\b|\(?[A-Za-z]\)?,? [a-z]+s\b|\(see))"
TABLE_LABEL = re.compile(f"({_LABEL.format('table')}){_THEN_CAPTION}")
FIGURE_LABEL = re.compile(f"({_LABEL.format('fig[.]?|figure|scheme|chart')}){_THEN_CAPTION}")
FOOTNOTE_START = re.compile(
    r"[\^†‡§]|\*(?![A-Z]{3}\b)|[¹²³⁴-⁹] |[\[(]?[a-h][\])]|[a-h][.:]? [A-Z\d]"
    r"|(?:Notes?|Abbreviations|(?:\w+ )?[Cc]onditions|(?:Gel|Molar) composition):"
)
_WHOLE_ABSTRACT = 300  # characters
_NEXT_FOOTNOTE = re.compile(r"(?<=[.;]) ?(?=\^[a-z] )|(?<=\.) (?=\[[a-z]\] )")
_LEADING_MARK = re.compile(r"^(?:\^(\S{1,3})|[\[(]([a-z])[\])]|([a-z])\)) ?")


def document(
    blocks: Iterable[Block],
    *,
    doi: str | None = None,
    title: str | None = None,
    date: str | None = None,
    authors: Iterable[str] = (),
    journal: str | None = None,
) -> Document:
    """The document with this body and front matter. `date` is any text that holds the year."""
    body = _with_captions(list(blocks))
    year = re.search(r"(?<!\d)(?:19|20)\d\d", date or "")
    return Document(
        doi=parse_doi(doi) if doi and len(doi) < 300 else None,
        title=re.sub(r"(?: ?\^?[†‡§*☆⋆]){1,4}$", "", title) if title else None,
        year=int(year[0]) if year else None,
        sections=tuple(_sections(body)),
        tables=tuple(x for x in body if isinstance(x, Table)),
        authors=tuple(filter(None, authors)),
        journal=journal or None,
        captions=tuple(x.text for x in body if isinstance(x, Caption) and x.text),
    )


def captioned(table: Table, label: str, caption: str, notes: Iterable[str] = ()) -> Table:
    """The table with its label, caption and further footnotes. Each starts with its mark."""
    if not label and (match := TABLE_LABEL.match(caption)):
        label, caption = match[1], caption[match.end() :]
    footnotes = [
        _LEADING_MARK.sub(r"\1\2\3 ", note).strip()
        for text in (*table.footnotes, *notes)
        for note in _NEXT_FOOTNOTE.split(text)
    ]
    return replace(
        table, label=label.rstrip(".: "), caption=caption, footnotes=tuple(filter(None, footnotes))
    )


def without_title(blocks: list[Block]) -> tuple[str | None, list[Block]]:
    """For formats with no place for a title: the first block, if it reads as one, and the rest."""
    if len(blocks) < 2:
        return None, blocks
    # A supplement says what it is before it names its article.
    start = int(_text(blocks[0]).lower().startswith(("supp", "electronic supp")))
    opening, text = blocks[start], _text(blocks[start])
    later = [block for block in blocks[start + 1 :] if isinstance(block, Heading)]
    if not later or headings.is_main(text) or headings.numbered_level(text):
        return None, blocks
    if isinstance(opening, Heading):
        is_title = all(x.level > opening.level for x in later) or any(
            headings.is_main(x.title) or headings.numbered_level(x.title) for x in later
        )
    else:
        is_title = (
            isinstance(opening, str) and len(text) < 250 and not re.search(r"\.$|10\.\d{4}", text)
        )
    return (text, blocks[:start] + blocks[start + 1 :]) if is_title else (None, blocks)


def _with_captions(blocks: Sequence[Block]) -> list[Block]:
    """Where markup doesn't tie a caption or footnote to its table, nearness and wording do."""
    done: list[Block] = []
    index = 0
    while index < len(blocks):
        block = blocks[index]
        index += 1
        if isinstance(block, Caption | Heading) and _is_lone_caption(blocks[index - 1 : index + 2]):
            block = Table("", _text(block), (), ())  # It is only a picture.
        if isinstance(block, Table) and not block.label:
            caption = block.caption or _take_caption(done)
            notes = []
            while index < len(blocks) and (note := _as_note(blocks[index])) is not None:
                notes.append(note)
                index += 1
            if not caption and _is_lone_caption(blocks[index : index + 3]):
                caption = _text(blocks[index])  # It stands below its table.
                index += 1
            label = ""
            if not caption and done and isinstance(done[-1], Table):  # a further part of it
                label, caption = done[-1].label, done[-1].caption[:1000]
            block = captioned(block, label, caption, notes)
        elif isinstance(block, str | Heading) and FIGURE_LABEL.match(_text(block)):
            block = Caption(_text(block))
        done.append(block)
    return done


def _is_lone_caption(blocks: Sequence[Block]) -> bool:
    """Whether the first block is a table's caption with no table after it."""
    if not blocks or not (label := TABLE_LABEL.match(text := _text(blocks[0]))):
        return False
    reach = 3 if label.end() == len(text) or getattr(blocks[0], "is_of_table", False) else 2
    return not any(isinstance(block, Table) and not block.label for block in blocks[1:reach])


def _text(block: Block) -> str:
    if isinstance(block, Heading):
        return block.title
    return block if isinstance(block, str) else block.text if isinstance(block, Caption) else ""


def _take_caption(before: list[Block]) -> str:
    """The last block, or the last two if the label stands alone."""
    parts = []
    while before and isinstance(before[-1], Caption) and before[-1].is_of_table:
        parts.append(_text(before.pop()))
    if parts:
        return " ".join(reversed(parts))
    for count, matches in ((1, TABLE_LABEL.match), (2, TABLE_LABEL.fullmatch)):
        if len(before) >= count and matches(_text(before[-count])):
            caption = " ".join(map(_text, before[-count:]))
            del before[-count:]
            return caption
    return ""


def _as_note(block: Block) -> str | None:
    if isinstance(block, Note):
        return block.text
    return block if isinstance(block, str) and FOOTNOTE_START.match(block) else None


@dataclass
class _Open:
    """A section whose end has not been reached."""

    level: int
    titles: tuple[str, ...] = ()
    title: str = ""
    kind: SectionKind = "other"
    is_settled: bool = False
    """Its subsections have its kind, whatever they are called."""
    is_dropped: bool = False
    paragraphs: list[list[str]] = field(default_factory=list)

    @property
    def is_loose_abstract(self) -> bool:
        return self.kind == "abstract" and not self.is_settled

    def child(self, heading: Heading) -> "_Open":
        title = heading.title
        if self.is_settled:
            kind = self.kind
        elif heading.kind == "abstract":
            kind = heading.kind
        else:
            kind = headings.named_kind(title) or heading.kind or self.kind
        return _Open(
            heading.level,
            (*self.titles, self.title) if self.title and self.title != title else self.titles,
            title,
            kind,
            self.is_settled or heading.kind == "abstract" or headings.is_background(title),
            self.is_dropped or headings.is_dropped(title),
        )

    def add(self, text: str) -> None:
        """A paragraph that a formula, figure or page cut in mid-sentence is put together again."""
        last = self.paragraphs[-1][-1] if self.paragraphs else "."
        if last[-1] not in ".!?" and (text[0].islower() or (last[-1] == ":" and text[0].isdigit())):
            self.paragraphs[-1].append(text)
        else:
            self.paragraphs.append([text])

    def flush(self) -> Iterator[Section]:
        if self.paragraphs and not self.is_dropped:
            yield Section(self.title, self.kind, tuple(map(" ".join, self.paragraphs)), self.titles)
        self.paragraphs = []


def _sections(blocks: Iterable[Block]) -> Iterator[Section]:
    stack = [_Open(0)]
    for block in blocks:
        if isinstance(block, str | Note):
            if text := block if isinstance(block, str) else block.text:
                stack[-1].add(text)
                # In a letter no heading follows the abstract, and only markup would end it.
                if stack[-1].is_loose_abstract and len(text) > _WHOLE_ABSTRACT:
                    yield from stack.pop().flush()
        elif isinstance(block, Heading | End):
            yield from stack[-1].flush()
            while len(stack) > 1 and stack[-1].level >= block.level:
                stack.pop()
            if isinstance(block, Heading):
                if stack[-1].is_loose_abstract:
                    stack.pop()
                stack.append(stack[-1].child(block))
    yield from stack[-1].flush()
