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

_LABEL = r"(?i:(?:supplementary |extended data )?(?:{})) ?(?:[A-Z][.\-]?)?(?:\d+(?:\.\d+)?[a-z]?|[IVX]+)\b"
# What follows the label tells "Table 1 Gels" from "Table 1 shows".
_THEN_CAPTION = r"(?:$| ?[.:|–—] ?| (?![a-z]{2}|\(?(?:see|[A-Za-z]\)? [a-z]+s\b)))"
TABLE_LABEL = re.compile(f"({_LABEL.format('table')}){_THEN_CAPTION}")
FIGURE_LABEL = re.compile(
    "({}){}".format(_LABEL.format(r"fig\.?|figure|scheme|chart"), _THEN_CAPTION)
)
FOOTNOTE_START = re.compile(
    r"[\^*†‡§]|[¹²³⁴-⁹] |[\[(]?[a-h][\])]|[a-h][.:]? [A-Z\d]|(?:Notes?|Abbreviations|(?:\w+ )?[Cc]onditions):"
)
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
    body = list(_with_captions(list(blocks)))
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
    """The table with its label, caption and further footnotes, each of which starts with its mark."""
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


def _with_captions(blocks: Sequence[Block]) -> Iterator[Block]:
    """Where markup doesn't tie a caption or footnote to its table, nearness and wording do."""
    done: list[Block] = []
    index = 0
    while index < len(blocks):
        block = blocks[index]
        index += 1
        if isinstance(block, Table) and not block.label:
            caption = block.caption or _take_caption(done)
            notes = []
            while index < len(blocks) and (note := _as_note(blocks[index])) is not None:
                notes.append(note)
                index += 1
            if not caption and index < len(blocks) and TABLE_LABEL.match(_text(blocks[index])):
                caption = _text(blocks[index])
                index += 1
            block = captioned(block, "", caption, notes)
        elif isinstance(block, str) and FIGURE_LABEL.match(block):
            block = Caption(block)
        done.append(block)
    for block in done:
        # The caption of a table that is only a picture must not start a section.
        is_label = isinstance(block, Heading) and (
            TABLE_LABEL.match(block.title) or FIGURE_LABEL.match(block.title)
        )
        yield Caption(_text(block)) if is_label else block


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
            # Where no markup ends an abstract, the next heading does.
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
        elif isinstance(block, Heading | End):
            yield from stack[-1].flush()
            while len(stack) > 1 and stack[-1].level >= block.level:
                stack.pop()
            if isinstance(block, Heading):
                if stack[-1].kind == "abstract" and not stack[-1].is_settled:
                    stack.pop()
                stack.append(stack[-1].child(block))
    yield from stack[-1].flush()
