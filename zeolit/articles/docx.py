"""Word files, in which most supporting information comes."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from itertools import groupby, pairwise

from zeolit.articles import front_matter, headings
from zeolit.articles.blocks import Block, Heading, guessed_heading
from zeolit.articles.document import Document, Table
from zeolit.articles.grid import Cell, lay_out
from zeolit.articles.lines import could_be_heading, ends_sentence
from zeolit.articles.markup import Element, children, first, local_name, parse_xml, whole_number
from zeolit.articles.outline import document, without_title
from zeolit.articles.typography import mark_typed_citations, plain, superscript
from zeolit.errors import ArticleError

MAX_PART_BYTES = 50 * 2**20
"""The text of a Word file is XML, which its zip may hold at a thousandth of the size."""

_CHARACTERS = {"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
# Deleted and moved text, pictures, and the copy of each text box that is kept for old programs.
_NOT_SHOWN = {"del", "moveFrom", "drawing", "pict", "AlternateContent", "pPr", "rPr", "object"}
_Run = tuple[str, bool, str]
"""Its vertical alignment, whether it is bold or italic, and its text."""


def read_docx(content: bytes) -> Document:
    """The text as it reads with every tracked change accepted."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            main, styles = (_part(archive, f"word/{name}.xml") for name in ("document", "styles"))
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError) as error:
        raise ArticleError(f"the Word file is damaged or cut short: {error}") from None
    if main is None:
        raise ArticleError("it is a zip archive but not a Word file. Unpack it first")
    names = {_attribute(x, "styleId"): _setting(x, "name") or "" for x in children(styles, "style")}
    blocks = list(_blocks(main, names))
    opening = (x for x in blocks[:15] if isinstance(x, str | Heading))
    doi = front_matter.stated_doi(x if isinstance(x, str) else x.title for x in opening)
    title, blocks = without_title(blocks)
    return document(blocks, doi=doi, title=title)


def _part(archive: zipfile.ZipFile, name: str) -> Element | None:
    if name not in archive.namelist():
        return None
    if archive.getinfo(name).file_size > MAX_PART_BYTES:
        raise ArticleError(f"its text unpacks to more than the limit of {MAX_PART_BYTES >> 20} MiB")
    with archive.open(name) as part:
        return parse_xml(part.read(MAX_PART_BYTES).decode("utf-8-sig"))


def _attribute(element: Element, name: str) -> str | None:
    return element.get(f"{str(element.tag).rpartition('}')[0]}}}{name}")


def _setting(holder: Element | None, name: str) -> str | None:
    """The value of a property, "" if it is only present, and None if it is absent."""
    found = children(holder, name)
    return _attribute(found[0], "val") or "" if found else None


def _properties(element: Element) -> Element | None:
    return next(element.iterchildren(f"{element.tag!s}Pr"), None)


def _blocks(holder: Element, style_names: dict[str | None, str]) -> Iterator[Block]:
    for element in holder:
        name = local_name(element)
        if name == "tbl":
            table = _table(element)
            rows = table.header + table.rows
            # A table of one row or column only frames text.
            if len(rows) > 1 and len(rows[0]) > 1:
                yield table
            else:
                yield from (cell for row in rows for cell in row if cell)
        elif name == "p":
            yield from _paragraph(element, style_names)
        elif name not in _NOT_SHOWN:
            yield from _blocks(element, style_names)


def _paragraph(element: Element, style_names: dict[str | None, str]) -> Iterator[Block]:
    runs = list(_runs(element))
    text, style = _text(runs), style_names.get(_setting(_properties(element), "pStyle"), "").lower()
    if not text or style.startswith(
        ("toc ", "table of figures", "endnote bibliography", "bibliography")
    ):
        return
    is_short = could_be_heading(text.rstrip(":"))
    is_stressed = all(stressed for _, stressed, words in runs if words.strip())
    if style == "title":
        yield Heading(0, text)
    elif style.startswith("heading ") and len(text) < 200:
        yield Heading(whole_number(style[8:], 1) or 1, text)
    elif is_short and (
        is_stressed
        or headings.is_main(text)
        or (headings.numbered_level(text) and not ends_sentence(text))
    ):
        yield guessed_heading(text.rstrip(":"))
    else:
        yield text


def _runs(holder: Element, alignment: str = "") -> Iterator[_Run]:
    for element in holder:
        name = local_name(element)
        if name == "r":
            look = _properties(element)
            if _setting(look, "vanish") not in ("", "1", "true"):
                is_stressed = any(_setting(look, x) in ("", "1", "true") for x in ("b", "i"))
                yield (
                    _setting(look, "vertAlign") or alignment,
                    is_stressed,
                    "".join(map(_characters, element)),
                )
        elif name not in _NOT_SHOWN:
            # Equations raise text with an element of its own.
            yield from _runs(element, "superscript" if name == "sup" else alignment)
            if name in ("p", "num"):
                yield "", False, " " if name == "p" else "/"


def _characters(element: Element) -> str:
    name = local_name(element)
    if name == "sym":
        code = (_attribute(element, "char") or "").lower()
        return (
            chr(0xF000 + int(code[-2:], 16))
            if len(code) == 4 and not code.strip("0123456789abcdef")
            else " "
        )
    return element.text or "" if name == "t" else _CHARACTERS.get(name, "")


def _text(runs: list[_Run]) -> str:
    """Word splits runs at will, even within a superscript."""
    joined = [
        (raised, "".join(x[2] for x in same))
        for raised, same in groupby((x for x in runs if x[2]), lambda x: x[0] == "superscript")
    ]
    parts = [""]
    for (raised, text), (_, after) in pairwise([*joined, (False, "")]):
        parts.append(
            superscript(text, parts[-1], after) + " " * text[-1].isspace() if raised else text
        )
    return plain(mark_typed_citations("".join(parts)))


def _table(table: Element) -> Table:
    rows: list[list[Cell]] = []
    above: dict[int, tuple[int, int]] = {}  # for each column, the row and index of its last cell
    marked = 0
    for row in children(table, "tr"):
        rows.append([])
        marked += marked == len(rows) - 1 and _setting(_properties(row), "tblHeader") in (
            "",
            "1",
            "true",
        )
        column = whole_number(_setting(_properties(row), "gridBefore"), 0)
        for holder in children(row, "tc", "sdt"):
            cell = holder if local_name(holder) == "tc" else first(holder, "tc")
            if cell is None:
                continue
            width = whole_number(_setting(_properties(cell), "gridSpan"), 1) or 1
            if _setting(_properties(cell), "vMerge") in ("", "continue") and column in above:
                top, index = above[column]
                rows[top][index] = rows[top][index]._replace(rows=len(rows) - top)
            else:
                above[column] = len(rows) - 1, len(rows[-1])
                rows[-1].append(Cell(_text(list(_runs(cell))), width, 1, column))
            column += width
    depth = marked if 1 < marked < len(rows) else 0
    return lay_out(rows[:depth], rows[depth:])
