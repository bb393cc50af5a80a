"""Finding thousands of names in a sentence with one dictionary look-up a word."""

import re
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

Value = TypeVar("Value")

_TOKEN = re.compile(r"[^\W\d_]+|\d+")
_JOINTS = frozenset({"", " ", "-", "(", "_"})


class Lexicon(Generic[Value]):
    """Names and their values. Case, spaces and hyphens are ignored, except in an abbreviation."""

    def __init__(self, entries: Iterable[tuple[str, Value]]) -> None:
        self._entries: dict[str, tuple[Value, str | None]] = {}
        self._beginnings: set[str] = set()
        for name, value in entries:
            is_abbreviation = name.isalpha() and len(name) < 6 and not name[1:].islower()
            key = ""
            for token in _TOKEN.findall(name.lower()):
                key += token
                self._beginnings.add(key)
            self._entries[key] = value, name if is_abbreviation else None

    def get(self, name: str) -> Value | None:
        """The value of exactly this name."""
        entry = self._entries.get("".join(_TOKEN.findall(name.lower())))
        return entry[0] if entry and entry[1] in (None, name) else None

    def find(self, text: str) -> Iterator[tuple[int, int, Value]]:
        """The start, end and value of each name, the longest where several start together."""
        position = 0
        for token in _TOKEN.finditer(text):
            key = token[0].lower()
            known = key in self._beginnings or key.removesuffix("s") in self._entries
            if known and token.start() >= position and (found := self._longest(text, token)):
                position = found[0]
                yield token.start(), *found

    def _longest(self, text: str, first: re.Match[str]) -> tuple[int, Value] | None:
        key, end, longest = "", first.start(), None
        for token in _TOKEN.finditer(text, end):
            if text[end : token.start()] not in _JOINTS:
                break
            key, end = key + token[0].lower(), token.end()
            is_plural = len(key) > 6 and key not in self._entries
            entry = self._entries.get(key.removesuffix("s") if is_plural else key)
            if entry and entry[1] in (None, text[first.start() : end]):
                longest = end, entry[0]
            if key not in self._beginnings:
                break
        return longest
