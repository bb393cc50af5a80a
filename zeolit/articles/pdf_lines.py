"""The lines of a PDF as they stand on its pages, with their place, size and font.

PDFium gives a page's text in one call, but geometry only a character at a time. So a line is
measured at three characters, and only likely scripts and table cells are looked at more closely.
"""

import ctypes
import math
import re
import threading
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, groupby, pairwise
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from zeolit.articles.captions import TABLE_LABEL
from zeolit.articles.typography import superscript
from zeolit.errors import ArticleError

MAX_PAGES = 1000
MAX_CHARACTERS = 10_000_000

_ONE_AT_A_TIME = threading.Lock()  # PDFium is not thread-safe.
# PDFium leaves out the line break after a hyphen, and writes the hyphen as U+FFFE.
_FRAGMENT = re.compile(r"\S[^\r\n\ufffe]*+\ufffe?")
_MAYBE_SCRIPT = re.compile(r"[\d+\-−–*†‡þ][\d,+\-−–]*+|[a-h](?![a-z])(?:,(?=[a-h]\b))?|o(?=C\b)")
# Older publishers' symbol fonts call a degree sign 8, 1 or u, and a dash e.
_MAYBE_SYMBOL = re.compile(r"(?<=\d)e(?=\d)|(?:(?<=\d)|(?<=\d ))[^\s°](?=C\b)")
_MISNAMED = re.compile(r"[\x00-\x08\x0e-\x1f]|(?<= )¼(?= )|þ(?![a-zà-ÿ])|\ufffe")
_LINE_NUMBER = re.compile(r"^\d{1,4}(?:\s+|$)| \d{1,4}$")
_LONE_NUMBER = re.compile(r"^\d{1,4}$")
# In font sizes above the baseline. Some fonts have raised glyphs of their own, which keep the
# baseline, so the ink counts too. Signs stand higher than digits even when they aren't raised.
_RAISED, _LOWERED, _NEXT_LINE = 0.2, -0.08, -0.55
_RAISED_INK = {"-": 0.42, "−": 0.42, "–": 0.42, "+": 0.28, "þ": 0.28, ",": 0.1, "g": 0.1, "*": 1.0}
_CELL_GAP = 0.7  # in font sizes; a space is under half of that
_LINES_BEFORE_CELLS = 8


class Piece(NamedTuple):
    """Words that a wide gap sets apart from the rest of their line."""

    left: float
    right: float
    text: str


@dataclass(frozen=True)
class Line:
    """Lengths are in points. `y` is the baseline, measured down the page."""

    page: int
    text: str
    left: float
    right: float
    y: float
    size: float
    fonts: tuple[bytes, ...]
    """At its start, middle and end."""
    in_margin: bool
    pieces: tuple[Piece, ...] = ()
    """Measured only after a table's caption."""


class _Fragment(NamedTuple):
    """PDFium also ends a line after a superscript, so a line may be several of these."""

    start: int
    end: int
    angle: int
    left: float
    right: float
    y: float
    size: float
    fonts: tuple[bytes, ...]


def read_lines(content: bytes) -> tuple[list[Line], dict[str, str]]:
    """The lines in the order that the file draws them, and the file's metadata."""
    try:
        with _ONE_AT_A_TIME, pypdfium2.PdfDocument(content) as file:
            if len(file) > MAX_PAGES:
                raise ArticleError(f"it has more than the limit of {MAX_PAGES:,} pages")
            return list(_lines(file)), file.get_metadata_dict()
    except (pypdfium2.PdfiumError, UnicodeError) as error:
        if getattr(error, "err_code", None) == pdfium.FPDF_ERR_PASSWORD:
            raise ArticleError("the PDF needs a password; save a copy without one") from None
        raise ArticleError(f"the PDF is damaged or cut short: {error}") from None


def _lines(file: pypdfium2.PdfDocument) -> Iterator[Line]:
    characters = lines_to_measure = 0
    for number in range(len(file)):
        sheet = file[number]
        page = _Page(sheet, number)
        characters += len(page.text)
        if characters > MAX_CHARACTERS:
            raise ArticleError(f"it has more than the limit of {MAX_CHARACTERS:,} characters")
        for fragments in page.rows():
            line = page.line(fragments, with_pieces=lines_to_measure > 0)
            is_tabular = len(line.pieces) > 1 or TABLE_LABEL.match(line.text)
            lines_to_measure = _LINES_BEFORE_CELLS if is_tabular else lines_to_measure - 1
            if line.text:
                yield line
        sheet.close()


class _Page:
    """One page's text, and the geometry of its characters in the direction of writing."""

    def __init__(self, sheet: pypdfium2.PdfPage, number: int) -> None:
        self.number, self.box = number, sheet.get_bbox()
        self.owner = sheet.get_textpage()
        self.handle = self.owner.raw
        self.x, self.y = ctypes.c_double(), ctypes.c_double()
        self.matrix, self.rectangle = pdfium.FS_MATRIX(), pdfium.FS_RECTF()
        self.ink = [ctypes.c_double() for _ in range(4)]
        self.name = ctypes.create_string_buffer(256)
        self.turn_to(0)
        count = self.owner.count_chars()
        self.text: str = self.owner.get_text_range() if 0 < count <= MAX_CHARACTERS else " " * count
        if len(self.text) != count:
            # The text leaves out unnamed glyphs, so its indices would not be PDFium's.
            codes = (pdfium.FPDFText_GetUnicode(self.handle, index) for index in range(count))
            self.text = "".join(
                "\ufffe"
                if code == 2
                else chr(code)
                if code < 0xD800 or 0xDFFF < code < 0x110000
                else "\0"
                for code in codes
            )

    def turn_to(self, angle: int) -> None:
        self.cos, self.sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))

    def turned(self, x: float, y: float) -> tuple[float, float]:
        return x * self.cos + y * self.sin, x * self.sin - y * self.cos

    def origin(self, index: int) -> tuple[float, float]:
        pdfium.FPDFText_GetCharOrigin(self.handle, index, self.x, self.y)
        return self.turned(self.x.value, self.y.value)

    def right_edge(self, index: int) -> float:
        box = self.rectangle
        pdfium.FPDFText_GetLooseCharBox(self.handle, index, box)
        return max(self.turned(box.left, box.bottom)[0], self.turned(box.right, box.top)[0])

    def foot(self, index: int) -> float:
        left, right, bottom, top = self.ink
        pdfium.FPDFText_GetCharBox(self.handle, index, left, right, bottom, top)
        return max(self.turned(left.value, bottom.value)[1], self.turned(right.value, top.value)[1])

    def font(self, index: int) -> bytes:
        self.name[0] = b"\0"
        pdfium.FPDFText_GetFontInfo(self.handle, index, self.name, len(self.name), None)
        return self.name.value.rpartition(b"+")[2]  # Each subset of a font has its own prefix.

    def size(self, index: int) -> float:
        matrix = self.matrix
        pdfium.FPDFText_GetMatrix(self.handle, index, matrix)
        scale = abs(matrix.a * matrix.d - matrix.b * matrix.c) / (
            math.hypot(matrix.a, matrix.b) or 1
        )
        return round(float(abs(pdfium.FPDFText_GetFontSize(self.handle, index)) * scale), 1)

    def fragment(self, start: int, end: int) -> _Fragment:
        middle = (start + end) // 2
        while self.text[middle].isspace():
            middle -= 1
        probes = start, middle, end - 1
        sizes = [self.size(index) for index in probes]
        angle = round(math.degrees(math.atan2(self.matrix.b, self.matrix.a)))
        self.turn_to(angle)
        # A script is smaller than its line, and a drop capital much larger.
        size = max(sizes[1:]) if sizes[0] > 2 * sizes[1] else max(sizes)
        y = self.origin(probes[sizes.index(size)])[1]
        left, right = self.origin(start)[0], self.right_edge(end - 1)
        return _Fragment(start, end, angle, left, right, y, size, tuple(map(self.font, probes)))

    def rows(self) -> list[list[_Fragment]]:
        """The fragments of each line. Stamps that run across the page's direction are left out."""
        spans = [(x.start(), x.start() + len(x[0].rstrip())) for x in _FRAGMENT.finditer(self.text)]
        fragments = [self.fragment(*span) for span in _without_line_numbers(self.text, spans)]
        angles = Counter[int]()
        for fragment in fragments:
            angles[fragment.angle] += fragment.end - fragment.start
        angle = max(angles, key=angles.__getitem__, default=0)
        self.turn_to(angle)
        rows: list[list[_Fragment]] = []
        for fragment in fragments:
            if fragment.angle != angle or fragment.size < 3:
                continue
            last = rows[-1][-1] if rows else None
            reach = max(last.size, fragment.size) if last else 0
            if (
                last
                and abs(fragment.y - last.y) < 0.65 * reach
                and fragment.left > last.right - reach
            ):
                rows[-1].append(fragment)
            else:
                rows.append([fragment])
        return rows

    def line(self, fragments: list[_Fragment], *, with_pieces: bool) -> Line:
        main = max(fragments, key=lambda x: (x.end - x.start > 1, x.size, x.end - x.start))
        top, bottom = sorted(self.turned(*corner)[1] for corner in (self.box[:2], self.box[2:]))
        margin = 0.11 * (bottom - top)
        return Line(
            self.number,
            self.typeset(fragments, main),
            fragments[0].left,
            fragments[-1].right,
            main.y,
            main.size,
            (fragments[0].fonts[0], main.fonts[1], fragments[-1].fonts[2]),
            not top + margin < main.y < bottom - margin,
            self.pieces(fragments, main) if with_pieces else (),
        )

    def typeset(self, fragments: list[_Fragment], main: _Fragment) -> str:
        """The text of fragments on the baseline of `main`, with its scripts resolved."""
        runs: list[tuple[int, str]] = []
        for previous, fragment in pairwise([fragments[0], *fragments]):
            if fragment is not previous and fragment.left - previous.right > 0.15 * main.size:
                runs.append((0, " "))
            runs += self.runs(fragment, main)
        merged = [
            (rise, "".join(x for _, x in same)) for rise, same in groupby(runs, lambda x: x[0])
        ]
        parts = [""]
        for (rise, text), (_, after) in pairwise([*merged, (0, "")]):
            text = _MISNAMED.sub(_renamed, text)
            if rise < 0:
                parts[-1] = parts[-1].rstrip()
            parts.append(superscript(text, parts[-1], after) if rise > 0 else text)
        return " ".join("".join(parts).split())

    def runs(self, fragment: _Fragment, main: _Fragment) -> Iterator[tuple[int, str]]:
        """Stretches of text, each with 1 if raised, -1 if lowered, and otherwise 0."""
        start, text = fragment.start, self.text[fragment.start : fragment.end]

        def symbol(match: re.Match[str]) -> str:
            is_foreign = self.font(start + match.start()) != self.font(start + match.end())
            return ("°" if text[match.end()] == "C" else "–") if is_foreign else match[0]

        text, done = _MAYBE_SYMBOL.sub(symbol, text), 0
        for match in _MAYBE_SCRIPT.finditer(text):
            for index in range(*match.span()):
                if shift := self.shift(start + index, main):
                    if index > done:
                        yield 0, text[done:index]
                    yield shift, text[index]
                    done = index + 1
        if done < len(text):
            yield 0, text[done:]

    def shift(self, index: int, main: _Fragment) -> int:
        rise = (main.y - self.origin(index)[1]) / main.size
        # A mark that starts the next line is sometimes given with this one.
        if rise > _RAISED or rise < _NEXT_LINE:
            return 1
        if rise < _LOWERED:
            return -1
        ink = (main.y - self.foot(index)) / main.size
        return int(ink > _RAISED_INK.get(self.text[index], _RAISED))

    def pieces(self, fragments: list[_Fragment], main: _Fragment) -> tuple[Piece, ...]:
        cells: list[list[_Fragment]] = []
        for fragment in fragments:
            for word in re.finditer(r"\S+", self.text[fragment.start : fragment.end]):
                start, end = (fragment.start + index for index in word.span())
                left, right = self.origin(start)[0], self.right_edge(end - 1)
                if not cells or left - cells[-1][-1].right > _CELL_GAP * main.size:
                    cells.append([])
                cells[-1].append(fragment._replace(start=start, end=end, left=left, right=right))
        return tuple(Piece(x[0].left, x[-1].right, self.typeset(x, main)) for x in cells)


def _renamed(match: re.Match[str]) -> str:
    """A glyph with no name may be a minus sign or a dash, so it must not vanish between digits."""
    return {"¼": "=", "þ": "+", "\ufffe": "-"}.get(match[0], "\ufffd")


def _without_line_numbers(text: str, spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Manuscripts number their lines in the margin. A table that numbers its rows is not prose."""
    is_prose = sum(map(text.count, (" the ", " of ", " and ", " was "))) > len(spans) / 3
    for pattern in [_LONE_NUMBER, _LINE_NUMBER] if is_prose else [_LONE_NUMBER]:
        found = [(span, x) for span in spans if (x := pattern.search(text[span[0] : span[1]]))]
        steps = [pair for pair in pairwise(found) if int(pair[1][1][0]) == int(pair[0][1][0]) + 1]
        if len(steps) >= max(0.35 * len(spans), 5):
            break
    else:
        return spans
    numbers = dict(chain.from_iterable(steps))
    kept = []
    for start, end in spans:
        match = numbers.get((start, end))
        if match and match.start():
            end = start + len(text[start : start + match.start()].rstrip())
        elif match:
            start += match.end()
        if start < end:
            kept.append((start, end))
    return kept
