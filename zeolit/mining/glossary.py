"""What one paper means by its abbreviations."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cache, cached_property

from zeolit.articles.document import Document
from zeolit.mining.lexicon import Lexicon
from zeolit.mining.passages import mentions_zeolites
from zeolit.mining.rules import Rules
from zeolit.mining.sentences import repaired

_SHORT = r"(?=[\w()-]{0,6}[A-Z])[A-Za-z\d](?:[\w+⁺-]|\(OH\)){0,15}"
_IN_BRACKETS = re.compile(
    r"\((?:(?:[^()]{0,60} )?(?:abbreviated|denoted|hereafter|named|labell?ed)(?: as)? )?"
    rf"(?:R ?= ?)?({_SHORT})[,;)]"
)
_DEFINED = re.compile(
    rf"(?<![\w/])({_SHORT})(?: ?= ?|[:,] | (?:is|was|denotes|represents|stands for|being) )"
    r"(?:the (?:\w+ ){0,3}?(?:template|O?SDA|agent),? )?(?=[^\s]{0,12}[A-Za-z]{2})"
)
_LONGEST_NAME, _LONGEST_IN_WORDS = 160, 6


@dataclass
class Glossary:
    """A paper's own definitions, looked up only when a sentence needs one."""

    document: Document
    rules: Rules
    mentions: Collection[str] = ()
    """Chemical names that an outside recogniser found."""
    _leads: dict[str, str] = field(default_factory=dict)
    _definitions: dict[str, str] = field(default_factory=dict)

    def before(self, abbreviation: str) -> str | None:
        """The text that leads up to `(ABBREVIATION)` where the paper first writes that."""
        if abbreviation not in self._bracketed:
            return None
        if abbreviation not in self._leads:
            paragraph, end = self._bracketed[abbreviation]
            text = paragraph[max(0, end - _LONGEST_NAME) : end].rstrip()
            lead = " ".join(text.split(" ")[-_LONGEST_IN_WORDS:])
            self._leads[abbreviation] = repaired(lead, "", self.rules).text
        return self._leads[abbreviation]

    def define(self, text: str) -> None:
        """Take note of "where R is …" in a sentence. A later definition replaces an earlier one."""
        for match in _DEFINED.finditer(text):
            self._definitions[match[1]] = text[match.end() : match.end() + _LONGEST_NAME]

    def after(self, abbreviation: str) -> str | None:
        """The text that follows `ABBREVIATION =` in the sentences noted so far."""
        return self._definitions.get(abbreviation)

    @cached_property
    def is_about_zeolites(self) -> bool:
        """Whether the paper speaks of zeolites at all."""
        return mentions_zeolites(self.document, self.rules)

    @cached_property
    def outside_names(self) -> Lexicon[str]:
        """The outside recogniser's names."""
        return Lexicon((name, name) for name in sorted(self.mentions) if len(name) > 2)

    @cached_property
    def _bracketed(self) -> dict[str, tuple[str, int]]:
        found: dict[str, tuple[str, int]] = {}
        # What the methods define comes first: CHA may be a framework elsewhere, and an amine there.
        for section in sorted(self.document.sections, key=lambda s: s.kind != "synthesis"):
            for paragraph in section.paragraphs:
                for match in _IN_BRACKETS.finditer(paragraph):
                    found.setdefault(match[1], (paragraph, match.start()))
        return found


@cache
def empty_glossary(rules: Rules) -> Glossary:
    """For names that stand outside any paper."""
    return Glossary(Document(None, None, None, ()), rules)
