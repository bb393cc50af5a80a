"""Sentences, repaired for reading but still able to point into their paragraph."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from zeolit.mining.records import Evidence
from zeolit.mining.rules import Rules

# Longer runs are cut. Every pattern sees one sentence, so none can be slow on a huge paragraph.
LONGEST_SENTENCE = 1200

# Digits after the stop are a citation that has lost its superscript.
_STOP = re.compile(
    r"[.!?](?<! \.)(?:(?<=[a-z)][.!?])\d{1,3}(?:[,–-]\d{1,3}){0,5}(?= [A-Z][a-z ]))?"
    r"[\"”]?\s(?=\s?[^a-z\s])"
)


@dataclass(frozen=True)
class Sentence:
    """A sentence or a table cell. Positions are in `text`, which has been repaired."""

    text: str
    quote: str
    place: str
    shifts: tuple[tuple[int, int], ...]
    """From each position of `text` on, what to add to reach the position in the paragraph."""
    quote_start: int | None
    """As in `Evidence`."""

    def evidence(self, field: str, value: object, start: int, end: int, rule: str) -> Evidence:
        """The record that this span gave this value."""
        shown = f"{value:g}" if isinstance(value, float) else str(value)
        span = self._original(start), self._original(end)
        return Evidence(field, shown, self.place, *span, self.quote, rule, self.quote_start)

    def _original(self, position: int) -> int:
        index = bisect_right(self.shifts, position, key=lambda shift: shift[0])
        return position + self.shifts[index - 1][1]


def split_sentences(paragraph: str, place: str, rules: Rules) -> Iterator[Sentence]:
    """The sentences of a paragraph, in order."""
    start = 0
    for end in _ends(paragraph, rules):
        while start < end:
            cut = end
            if end - start > LONGEST_SENTENCE:
                limit = start + LONGEST_SENTENCE
                cut = paragraph.rfind(" ", limit - 200, limit) + 1 or limit
            if quote := paragraph[start:cut].rstrip():
                yield repaired(quote, place, rules, start)
            start = cut


def repaired(text: str, place: str, rules: Rules, offset: int = 0) -> Sentence:
    """One sentence, with look-alike characters made plain and broken formulas joined."""
    characters, pattern, replacements = _repairs(rules)
    plain = text[:LONGEST_SENTENCE].translate(characters)
    parts, shifts, position = [], [(0, offset)], 0
    for match in pattern.finditer(plain):
        replacement = replacements[(match.lastindex or 0) - 1]
        parts += [plain[position : match.start()], replacement]
        position = match.end()
        shift = shifts[-1][1] + len(match[0]) - len(replacement)
        shifts.append((position + offset - shift, shift))
    return Sentence("".join([*parts, plain[position:]]), text, place, tuple(shifts), offset)


def _ends(paragraph: str, rules: Rules) -> Iterator[int]:
    abbreviations = rules.words("abbreviations")
    for stop in _STOP.finditer(paragraph):
        word = paragraph[max(0, stop.start() - 8) : stop.start()].rpartition(" ")[2]
        if word.lstrip("([0123456789") not in abbreviations:
            yield stop.end()
    yield len(paragraph)


@cache
def _repairs(rules: Rules) -> tuple[dict[int, str], re.Pattern[str], list[str]]:
    table, repairs = rules.table("characters"), rules.table("repairs")
    characters = {ord(odd): plain for plain, odd_ones in table.items() for odd in odd_ones}
    # The empty group goes last, which lets the engine skip ahead to a possible first character.
    pattern = re.compile("|".join(f"{pattern}()" for pattern in repairs))
    return characters, pattern, list(repairs.values())
