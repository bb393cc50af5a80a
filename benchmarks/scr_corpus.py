"""The real SCR sentences and paragraphs in `$ZEOLIT_DATA/scr/text`, and the labelled sample.

Line n of the four files of sentences is one article, as a Python list of its sentences. Odd lines
are for development and even ones are held out, so no article is in both halves.
"""

import ast
import hashlib
import re
from dataclasses import dataclass
from pathlib import Path

from zeolit.articles.document import Document, Section, SectionKind

FILES = {
    "ac": "abstract_conversion",
    "cc": "conclusion_conversion",
    "as": "abstract_selectivity",
    "cs": "conclusion_selectivity",
    "rp": "reaction_paragraphs",
}
HALVES = {"development": 1, "held_out": 0}
# Each stratum is the files, what its text must hold, and how many are drawn from a half.
_STRATA = [
    (("rp",), r".", 30),
    (("ac", "cc"), r"%", 85),
    (("as", "cs"), r"%", 45),
    (("ac", "cc", "as", "cs"), r"(?i)[GW]HSV|space velocit", 20),
    (("ac", "cc", "as", "cs"), r"^[^%]*\d ?(?:°C|℃|K)[^%]*$", 10),
]


@dataclass(frozen=True)
class Passage:
    file: str
    line: int
    index: int
    text: str

    @property
    def name(self) -> str:
        return f"{self.file}{self.line}.{self.index}"

    @property
    def kind(self) -> SectionKind:
        kinds: dict[str, SectionKind] = {"a": "abstract", "c": "conclusion", "r": "reaction"}
        return kinds[self.file[0]]

    def document(self) -> Document:
        return Document(None, None, None, (Section("", self.kind, (self.text,)),))


def passages(folder: Path) -> list[Passage]:
    """Every sentence and paragraph, with single spaces as the readers give them."""
    found = []
    for file, stem in FILES.items():
        lines = (folder / f"{stem}.txt").read_text("utf-8").split("\n")
        for number, line in enumerate(lines, 1):
            texts = [line] if file == "rp" else ast.literal_eval(line or "[]")
            found += [Passage(file, number, i, " ".join(x.split())) for i, x in enumerate(texts, 1)]
    return found


def sample(folder: Path, half: str) -> list[Passage]:
    """The passages to label: those of each stratum whose names hash lowest, and no text twice."""
    own = [x for x in passages(folder) if x.line % 2 == HALVES[half]]
    own.sort(key=lambda x: hashlib.sha256(x.name.encode()).digest())
    chosen: dict[str, Passage] = {}
    for files, pattern, count in _STRATA:
        fitting = {x.text: x for x in own if x.file in files and re.search(pattern, x.text)}
        chosen |= dict([item for item in fitting.items() if item[0] not in chosen][:count])
    return list(chosen.values())
