"""Captions and footnotes, known by their wording where no markup ties them to a table."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from zeolit.articles.blocks import Block, Caption, Heading, Note, text_of
from zeolit.articles.document import Table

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
_NEXT_FOOTNOTE = re.compile(r"(?<=[.;]) ?(?=\^[a-z] )|(?<=\.) (?=\[[a-z]\] )")
_LEADING_MARK = re.compile(r"^(?:\^(\S{1,3})|[\[(]([a-z])[\])]|([a-z])\)) ?")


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


def with_captions(blocks: Sequence[Block]) -> list[Block]:
    """The blocks, with each table's caption and footnotes moved into it."""
    done: list[Block] = []
    index = 0
    while index < len(blocks):
        block = blocks[index]
        index += 1
        if isinstance(block, Caption | Heading) and _is_lone_caption(blocks[index - 1 : index + 2]):
            block = Table("", text_of(block), (), ())  # It is only a picture.
        if isinstance(block, Table) and not block.label:
            caption = block.caption or _take_caption(done)
            notes = []
            while index < len(blocks) and (note := _as_note(blocks[index])) is not None:
                notes.append(note)
                index += 1
            if not caption and _is_lone_caption(blocks[index : index + 3]):
                caption = text_of(blocks[index])  # It stands below its table.
                index += 1
            label = ""
            if not caption and done and isinstance(done[-1], Table):  # a further part of it
                label, caption = done[-1].label, done[-1].caption[:1000]
            block = captioned(block, label, caption, notes)
        elif isinstance(block, str | Heading) and FIGURE_LABEL.match(text_of(block)):
            block = Caption(text_of(block))
        done.append(block)
    return done


def _is_lone_caption(blocks: Sequence[Block]) -> bool:
    """Whether the first block is a table's caption with no table after it."""
    if not blocks or not (label := TABLE_LABEL.match(text := text_of(blocks[0]))):
        return False
    reach = 3 if label.end() == len(text) or getattr(blocks[0], "is_of_table", False) else 2
    return not any(isinstance(block, Table) and not block.label for block in blocks[1:reach])


def _take_caption(before: list[Block]) -> str:
    """The last block, or the last two if the label stands alone."""
    parts = []
    while before and isinstance(before[-1], Caption) and before[-1].is_of_table:
        parts.append(text_of(before.pop()))
    if parts:
        return " ".join(reversed(parts))
    for count, matches in ((1, TABLE_LABEL.match), (2, TABLE_LABEL.fullmatch)):
        if len(before) >= count and matches(text_of(before[-count])):
            caption = " ".join(map(text_of, before[-count:]))
            del before[-count:]
            return caption
    return ""


def _as_note(block: Block) -> str | None:
    if isinstance(block, Note):
        return block.text
    return block if isinstance(block, str) and FOOTNOTE_START.match(block) else None
