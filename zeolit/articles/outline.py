"""Assembling a reader's flat run of headings, paragraphs and tables into a `Document`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from zeolit.articles import headings
from zeolit.articles.blocks import Block, Caption, End, Heading, Note, text_of
from zeolit.articles.captions import with_captions
from zeolit.articles.document import Document, Section, SectionKind, Table
from zeolit.doi import parse_doi

_FULL_PARAGRAPH = 300  # characters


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
    body = with_captions(list(blocks))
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


def without_title(blocks: list[Block]) -> tuple[str | None, list[Block]]:
    """For formats with no place for a title: the first block, if it reads as one, and the rest."""
    if len(blocks) < 2:
        return None, blocks
    # A supplement says what it is before it names its article.
    start = int(text_of(blocks[0]).lower().startswith(("supp", "electronic supp")))
    opening, text = blocks[start], text_of(blocks[start])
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

    def is_leaf(self, has_text: bool) -> bool:
        """Whether a heading of unknown level more likely follows this section than divides it."""
        if headings.is_references(self.title):
            return not has_text  # It was a line in a table of contents.
        is_closed = (
            self.is_dropped or self.kind == "conclusion" or headings.is_background(self.title)
        )
        return is_closed and not headings.numbered_level(self.title)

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


def _is_prose(text: str) -> bool:
    return len(text) > _FULL_PARAGRAPH / 2 and text.endswith(".") and " the " in text


def _sections(blocks: Iterable[Block]) -> Iterator[Section]:
    stack = [_Open(0)]
    for block in blocks:
        if isinstance(block, str | Note):
            if text := block if isinstance(block, str) else block.text:
                if stack[-1].is_dropped and _is_prose(text) and headings.is_list(stack[-1].title):
                    stack.pop()
                stack[-1].add(text)
                # In a letter no heading follows the abstract, and only markup would end it.
                if stack[-1].is_loose_abstract and len(text) > _FULL_PARAGRAPH:
                    yield from stack.pop().flush()
        elif isinstance(block, Heading | End):
            has_text = bool(stack[-1].paragraphs)
            yield from stack[-1].flush()
            while len(stack) > 1 and stack[-1].level >= block.level:
                stack.pop()
            if isinstance(block, Heading):
                if stack[-1].is_loose_abstract or (block.is_guess and stack[-1].is_leaf(has_text)):
                    stack.pop()
                stack.append(stack[-1].child(block))
    yield from stack[-1].flush()
