"""Joining the lines of a paragraph, and telling a heading from a line of prose."""

import re
from collections.abc import Container, Iterable

from zeolit.articles import headings

_SENTENCE_END = re.compile(r"[.!?][\"”’)\]]?[\x01⁰¹²³⁴-⁹]*$")
_ABBREVIATION = re.compile(r"\b(?:Figs?|Eqs?|[Rr]efs?|ca|approx|vs|al|e\.g|i\.e|wt|Co|No)\.$")
_BROKEN_WORD = re.compile(r"([A-Za-z]+)-$")
_WORD_START = re.compile(r"[a-z]+")
# First parts of compounds. The list is short, as the article's own spelling is asked first.
_KEEPS_HYPHEN = {
    "as", "well", "self", "half", "high", "low", "large", "small", "pure", "all", "one", "two",
    "three", "four", "non", "cross", "tert", "solid", "ion", "teflon", "single", "long", "short",
}  # fmt: skip
_FOLLOWS_HYPHEN = {
    "free", "based", "type", "like", "lined", "rich", "containing", "directing", "assisted",
    "exchanged", "membered", "shaped", "doped", "made", "supported", "derived", "dimensional",
}  # fmt: skip
_NOT_IN_HEADING = re.compile(
    r"[=:;] ?\S.*\d|\b(?:was|were|is|are|we|has|have|had)\b"
    r"|\d ?(?:°|%|(?:m?[gLl]|m?mol|h|K|min|days?)\b)"
    r"|\b(?:and|of|the|in|with|for|to|a|by|at|from|or)$|[,;\-–/(]$|\d, \d|@|https?:"
    r"|\bet al\b|[a-z\d]\. [A-Z]\w* [a-z]|, [A-Z]\.|\b[A-Z]\. [A-Z](?:\.|[a-z]+,)"
    # A gel on a line of its own starts as a numbered heading does.
    r"|\d\.\d|H2O\b|·|^(?=.*[a-z\d])(?:[A-Z][a-z]?\d?)++$"
)


def ends_sentence(line: str) -> bool:
    """Whether the line ends with a full stop that is not an abbreviation's."""
    return bool(_SENTENCE_END.search(line[-12:])) and not _ABBREVIATION.search(line[-12:])


def vocabulary(text: str) -> set[str]:
    """The words of an article, hyphenated ones whole, to learn how it spells them."""
    return {word.strip(".,;:()") for word in set(text.lower().split())}


def join_lines(lines: Iterable[str], words: Container[str]) -> str:
    """One paragraph. A hyphen at a line's end goes only if the typesetter put it there."""
    parts: list[str] = []
    for line in lines:
        last = parts[-1] if parts else ""
        if last.endswith("\xad"):
            parts[-1] = last[:-1]
        elif (
            last.endswith(("-", "–", "/", "·"))
            and last[-2:-1].strip()
            and not re.match("(?:and|or) ", line)
        ):
            if (start := _BROKEN_WORD.search(last[-40:])) and (end := _WORD_START.match(line)):
                parts[-1] = last[:-1] if _is_one_word(start[1], end[0], words) else last
        elif parts:
            parts.append(" ")
        parts.append(line)
    return "".join(parts)


def _is_one_word(start: str, end: str, words: Container[str]) -> bool:
    lower = start.lower()
    if lower + end in words or f"{lower}-{end}" in words:
        return lower + end in words
    is_name = len(start) == 1 or not start[1:].islower()
    return not (is_name or lower in _KEEPS_HYPHEN or end in _FOLLOWS_HYPHEN)


def could_be_heading(line: str) -> bool:
    """Whether a line is short, starts as a title does, and reads as no sentence or quantity."""
    if len(line) > 120:
        return False
    words = headings.unnumbered(line)
    is_spaced_out = len(words) > 10 and not words[1::2].strip()
    starts_as_title = words[:1].isupper() or (words != line and words[:1] in "[⁰¹²³⁴⁵⁶⁷⁸⁹")
    return is_spaced_out or (
        starts_as_title and len(words) > 2 and not _NOT_IN_HEADING.search(words)
    )
