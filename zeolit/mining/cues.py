"""Many patterns searched as one, whatever the case of the text."""

import re
from collections.abc import Iterable
from functools import lru_cache

# How far before a thing a cue may start.
_REACH = 90
_LOOKS_BEHIND = re.compile(r"^((?:\(\?<[!=][\w -]+\))+)([a-z])(?![?*{])")
_CAPITAL = re.compile(r"(?<!\\)[A-Z]")


class Cue:
    """Patterns that ignore case. A match gives positions only, as its text may be in lower case.

    The engine skips an alternative whose first letter differs, but not when it has to ignore case.
    So patterns without capitals, which are most, search the text in lower case.
    """

    def __init__(self, patterns: Iterable[str]) -> None:
        patterns = list(patterns)
        cased = [pattern for pattern in patterns if _CAPITAL.search(pattern)]
        lower = [pattern for pattern in patterns if pattern not in cased]
        self._lower = re.compile(any_of(lower) or "(?!)")
        self._cased = re.compile(any_of(cased), re.IGNORECASE) if cased else None

    def search(self, text: str, start: int = 0, end: int = 2**31) -> re.Match[str] | None:
        """The first match between two positions."""
        found = self._lower.search(lower_case(text), start, end)
        other = self._cased.search(text, start, end) if self._cased else None
        return other if other and (not found or other.start() < found.start()) else found

    def follows(self, text: str, position: int) -> bool:
        """Whether an `after_…` cue starts at this position."""
        found = self._lower.match(lower_case(text), position)
        return bool(found or (self._cased and self._cased.match(text, position)))

    def precedes(self, text: str, position: int) -> bool:
        """Whether a `before_…` cue ends at this position."""
        return self.search(text, max(0, position - _REACH), position) is not None


def any_of(patterns: Iterable[str]) -> str:
    """One pattern that matches what any of these does, testing a shared word boundary once."""
    plain: list[str] = []
    bounded: list[str] = []
    for given in patterns:
        # A look-behind that follows the first letter lets the engine skip the alternative at once.
        pattern = _LOOKS_BEHIND.sub(_letter_first, given)
        is_bounded = pattern.startswith(r"\b") and "|" not in _outside_groups(pattern)
        (bounded if is_bounded else plain).append(f"(?:{pattern[2:] if is_bounded else pattern})")
    return "|".join([*plain, rf"\b(?:{'|'.join(bounded)})"] if bounded else plain)


@lru_cache(maxsize=64)
def lower_case(text: str) -> str:
    """The text in lower case, with every position kept."""
    return text.replace("İ", "I").lower()


def _letter_first(match: re.Match[str]) -> str:
    return match[2] + match[1].replace(")", f"{match[2]})")


def _outside_groups(pattern: str) -> str:
    shorter = re.sub(r"\\.|\[(?:\\.|[^\]])*\]|\([^()\\\[]*\)", "", pattern)
    return pattern if shorter == pattern else _outside_groups(shorter)
