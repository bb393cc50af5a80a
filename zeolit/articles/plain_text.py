"""Plain text and Markdown. One reader serves both, as people mix them."""

import re
from collections.abc import Iterator
from html import unescape
from itertools import groupby, takewhile
from statistics import median

from zeolit.articles import front_matter, headings
from zeolit.articles.blocks import Block, End, Heading, guessed_heading
from zeolit.articles.captions import FIGURE_LABEL, FOOTNOTE_START, TABLE_LABEL
from zeolit.articles.document import Document, Table
from zeolit.articles.grid import Cell, lay_out
from zeolit.articles.html_markup import fragment_blocks
from zeolit.articles.latex import from_latex
from zeolit.articles.lines import could_be_heading, ends_sentence, join_lines, vocabulary
from zeolit.articles.outline import document, without_title
from zeolit.articles.typography import (
    CITATION,
    footnote_mark,
    mark_typed_citations,
    plain,
    superscript,
    without_controls,
)

_MARKED_HEADING = re.compile(r"(#{1,6}) +(.*)")
_RULE = re.compile(r"[-=*_]{3,}|```.*|~~~.*")
_TABLE_RULE = re.compile(r"[|: ]*+-[-|: +]*+")
_BULLET = re.compile(r"[-*+•] +(?=\S)|\d{1,2}[.)] +(?=[A-Za-z])")
_FIELD = re.compile(r"\**(title|doi|year|date|authors?|journal)\**:\** *(.{1,400})", re.IGNORECASE)
_ABSTRACT = re.compile(r"(abstract)(?:[:.] | ?[–—] ?)(?=\S)", re.IGNORECASE)
_INLINE = re.compile(
    r"(?=[<$^~*_!\[\\`])(?:"
    r"<sub>(?P<sub>[^<]{0,80})</sub>|<sup>(?P<sup>[^<]{0,80})</sup>"
    r"|(?P<space><br ?/?>)|</?(?:i|b|em|strong|span|small|u|a|p|div)(?: [^<>]{0,200})?>"
    r"|<!--[^<>]{0,500}-->"
    r"|\$\$?(?P<math>(?=[^$]{0,80}[\\_^])[^$]{1,1000})\$\$?|\\\((?P<math2>[^()]{1,200})\\\)"
    r"|(?<=[A-Za-z)\]])~(?P<sub2>[\w.+−-]{1,12})~|\^(?P<sup2>[\w+−–,-]{1,12})\^"
    r"|(?:(?<=[A-Z)])|(?<=[A-Z][a-z]))_(?P<sub4>\d{1,2})(?![a-z\d_])"
    r"|_\{(?P<sub3>[^{}]{1,20})\}|\^\{(?P<sup3>[^{}]{1,20})\}"
    r"|(?<=[\da-z])\^(?P<sup4>[-−]?\d{1,2})(?![\w.]\w)"
    r"|!\[[^\[\]]{0,300}\]\([^()]{0,500}\)|\[(?P<link>[^\[\]]{1,300})\]\([^() ]{0,500}\)(?![\dA-Z])"
    r"|\[\^(?P<mark>\w{1,12})\]:?|\\(?P<escaped>[^\w\s])|\*\*|`"
    r"|(?<!\w)(?P<quote>[*_])(?![A-Z]{3}\b(?![*_]))"
    r"(?P<stress>[^\s*_](?:[^*_]{0,200}[^\s*_(/])?)(?P=quote)(?![A-Z]{3}\b)"
    r")"
)
_LONG_LINE = 200
"""Lines this long on average are whole paragraphs, not wrapped ones."""


def read_text(text: str) -> Document:
    """A text, with any title and `DOI:` line at its top, or in YAML front matter."""
    text = without_controls(text).replace("\xa0", " ")
    lines = [line.strip(" ") for line in text.strip().splitlines() or [""]]
    fields = {}
    if lines[0] == "---" and "---" in lines[1:60]:
        end = lines.index("---", 1)
        if fields := _fields(lines[1:end]):
            lines = lines[end + 1 :]
    front = list(takewhile(lambda line: not _starts_body(line), lines[:40]))
    stated = front_matter.stated_doi("-" if _is_field(line, but="doi") else line for line in front)
    doi = front_matter.only(front_matter.dois_in(fields.get("doi", ""))) or stated
    top = front[:12]
    fields = _fields(top) | fields
    lines[: len(top)] = ["" if _is_field(line) else line for line in top]
    title, blocks = without_title(list(_blocks(lines)))
    return document(
        blocks,
        doi=doi,
        title=fields.get("title") or title,
        date=fields.get("year") or fields.get("date"),
        authors=re.split(
            "; | and |, (?=[^ ,]+ [^ ,])", fields.get("authors") or fields.get("author", "")
        ),
        journal=fields.get("journal"),
    )


def text_blocks(text: str) -> list[Block]:
    """The blocks of a text that is part of another format."""
    return list(_blocks([line.strip() for line in text.splitlines()]))


def _starts_body(line: str) -> bool:
    title = line.strip("#*_ ")
    is_front = headings.is_list(title) or title.lower().startswith(("abstract", "supp"))
    return headings.is_main(title) and not is_front


def _is_field(line: str, but: str = "") -> bool:
    match = _FIELD.fullmatch(line)
    return match is not None and match[1].lower() != but


def _fields(lines: list[str]) -> dict[str, str]:
    matches = filter(None, map(_FIELD.fullmatch, lines))
    return {match[1].lower(): _inline(match[2]).strip("\"'[]") for match in matches}


def _inline(text: str) -> str:
    """The text without Markdown's and HTML's marks."""
    text = _INLINE.sub(_unmarked, text)
    if "&" in text:
        text = re.sub(r"&#?\w{1,30};", lambda match: unescape(match[0]), text)
    return plain(mark_typed_citations(text))


def _unmarked(match: re.Match[str]) -> str:
    kind = (match.lastgroup or "").rstrip("234")
    text = match[match.lastgroup] if match.lastgroup else ""
    if kind == "sup":
        whole, start, end = match.string, match.start(), match.end()
        return superscript(text, whole[max(start - 8, 0) : start], whole[end : end + 1])
    if kind == "math":
        return from_latex(text)
    if kind == "mark":
        return CITATION if text.isdigit() else footnote_mark(text)
    if kind == "link" and text.isdigit():
        return CITATION
    if kind in ("link", "stress"):
        return _INLINE.sub(_unmarked, text)
    return " " if kind == "space" else text


def _blocks(lines: list[str]) -> Iterator[Block]:
    has_marks = any(map(_MARKED_HEADING.match, lines))
    words = vocabulary(" ".join(lines)) if any(line.endswith("-") for line in lines) else set()
    for is_filled, group in groupby(lines, lambda line: bool(line.strip())):
        if not is_filled:
            continue
        run = list(group)
        if run[0].startswith(("<table", "<html")):
            yield from fragment_blocks(" ".join(run))
            continue
        for separator, part in groupby(run, _separator):
            rows = list(part)
            if separator and (table := _table(rows, separator)):
                yield table
            else:
                yield from _prose(
                    [row.strip().removeprefix("> ") for row in rows], words, has_marks
                )


def _separator(line: str) -> str:
    return "|" if "|" in line else "\t" if "\t" in line.strip() else ""


def _table(lines: list[str], separator: str) -> Table | None:
    if separator == "|":
        depth = next((i for i, line in enumerate(lines) if _TABLE_RULE.fullmatch(line)), 0)
        lines = [
            x.strip().removeprefix("|").removesuffix("|")
            for x in lines
            if not _TABLE_RULE.fullmatch(x)
        ]
        cells = [re.split(r"(?<!\\)\|", line) for line in lines]
    else:
        depth, cells = 0, [line.split("\t") for line in lines]
    # A tab also follows the number of a step.
    if len(cells) < 2 or (
        not depth and (len(cells[0]) < 2 or _BULLET.match(lines[0].replace("\t", " ")))
    ):
        return None
    rows = [[Cell(_inline(cell)) for cell in row] for row in cells]
    return lay_out(rows[:depth], rows[depth:])


def _prose(lines: list[str], words: set[str], has_marks: bool) -> Iterator[Block]:
    """The headings and paragraphs of lines that have no blank one among them."""
    unfinished = [len(line) for line in lines if not ends_sentence(line)]
    is_unwrapped = (
        sum(map(len, lines)) > _LONG_LINE * max(len(lines) - len(unfinished), 1)
        and max(map(len, lines)) > _LONG_LINE
    )
    # In wrapped text only a paragraph's last line is short.
    short = 0.7 * median(unfinished) if len(unfinished) > len(lines) / 2 else 0
    held: list[str] = []

    def paragraph() -> Iterator[Block]:
        text = _inline(join_lines(held, words))
        held.clear()
        if match := _ABSTRACT.match(text):
            yield Heading(1, match[1])
            yield text[match.end() :]
            yield End(1)
        elif text:
            yield text

    for index, line in enumerate(lines):
        following = lines[index + 1] if index + 1 < len(lines) else ""
        is_free = not held or ends_sentence(held[-1])
        heading = _heading(line, following, is_free, has_marks)
        if heading or _RULE.fullmatch(line):
            yield from paragraph()
            yield from [heading] if heading else []
            continue
        if (
            is_free
            and held
            and (TABLE_LABEL.match(line) or FIGURE_LABEL.match(line) or FOOTNOTE_START.match(line))
        ):
            yield from paragraph()
        if (is_free or held[-1].endswith(":") or line[0] in "-*•") and (
            bullet := _BULLET.match(line)
        ):
            # The items of a list are the steps of one procedure, so they share a paragraph.
            line = line[bullet.end() :]
        held.append(line)
        if ends_sentence(line) and (is_unwrapped or len(line) < short):
            yield from paragraph()
    yield from paragraph()


def _heading(line: str, following: str, is_free: bool, has_marks: bool) -> Heading | None:
    """`is_free` says that no sentence is under way."""
    if match := _MARKED_HEADING.match(line):
        return Heading(len(match[1]), _inline(match[2].rstrip("# ")))
    if len(line) > _LONG_LINE or _RULE.fullmatch(line):
        return None
    if is_free and re.fullmatch("={3,}|-{3,}", following) and not ends_sentence(line):
        return Heading(1 if following[0] == "=" else 2, _inline(line))
    is_bold = line.startswith("**") and line.endswith("**") and line.count("**") == 2
    title = _inline(line).rstrip(":")
    if not could_be_heading(title) or TABLE_LABEL.match(title) or FIGURE_LABEL.match(title):
        return None
    if has_marks:
        return Heading(7, title) if is_bold and is_free else None
    if headings.is_main(title):
        return Heading(1, title) if is_free or not ends_sentence(title) else None
    is_named = headings.named_kind(title) is not None
    is_dotted = (headings.numbered_level(title) or 0) > 1
    if (
        not is_free
        or following[:1].islower()
        or (ends_sentence(title) and not (is_bold or (is_dotted and is_named)))
    ):
        return None
    # The first line of a wrapped paragraph is as long as the next.
    stands_out = (
        not following
        or len(line) < 0.7 * len(following)
        or headings.numbered_level(following.strip("* "))
    )
    if (
        is_bold
        or is_dotted
        or (is_named and stands_out)
        or (not following and headings.numbered_level(title))
    ):
        return guessed_heading(title)
    return None
