"""What a heading says about its section, by the vocabulary in `extractors/articles`."""

import re
from functools import cache

from zeolit.articles.document import SectionKind
from zeolit.resources import rule_file

UNKNOWN_LEVEL = 6
"""Below every numbered heading."""

_NUMBER = re.compile(
    r"(?:■ ?)?(?:(?:Section )?(S?[1-9]\d?(?:\.\d{1,2}){0,4})(?:[.:]? (?:\| )?|\.(?=[^\W\d]))"
    r"|([IVX]{1,4})\. |[A-H]\. )?"
)
_LONGEST = 300


@cache
def _named(*groups: str) -> re.Pattern[str]:
    return re.compile(
        "|".join(x for group in groups for x in rule_file("articles", "sections")[group])
    )


@cache
def _kinds() -> list[tuple[SectionKind, re.Pattern[str]]]:
    entries = rule_file("articles", "sections")["kind"]
    return [(entry["name"], re.compile("|".join(entry["words"]))) for entry in entries]


def unnumbered(title: str) -> str:
    """A heading without its number."""
    return _NUMBER.sub("", title, count=1)


def _words(title: str) -> str:
    words = unnumbered(title[:_LONGEST]).lower().rstrip(".: ")
    # Some journals space out the letters: A B S T R A C T.
    return words.replace(" ", "") if not words[1::2].strip() else words


def numbered_level(title: str) -> int | None:
    """1 for "2. Methods", 2 for "2.1 Synthesis", and None without a number."""
    match = _NUMBER.match(title)
    return (match[1] or match[2]).count(".") + 1 if match and match.lastindex else None


def is_main(title: str) -> bool:
    """Whether it is a usual name for a main part, such as "Methods" or "References"."""
    return bool(_named("main").fullmatch(_words(title))) or is_dropped(title)


def is_dropped(title: str) -> bool:
    """Whether it heads references, acknowledgements or the like."""
    return bool(_named("dropped", "references", "lists").fullmatch(_words(title)))


def is_list(title: str) -> bool:
    """Whether it heads keywords or the like, which the body may follow with no heading."""
    return bool(_named("lists").fullmatch(_words(title)))


def is_references(title: str) -> bool:
    """Whether it heads the list of cited works."""
    return len(title) < 40 and bool(_named("references").fullmatch(_words(title)))


def is_background(title: str) -> bool:
    """Whether it heads an account of other people's work."""
    return bool(_named("background").fullmatch(_words(title)))


def named_kind(title: str) -> SectionKind | None:
    """The kind that the heading's own words give, if any."""
    words = _words(title)
    return next((kind for kind, pattern in _kinds() if pattern.search(words)), None)
