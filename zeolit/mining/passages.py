"""A quick look at each section, which spares most of an article the slow reading."""

import re
from collections.abc import Iterator
from itertools import accumulate

from zeolit.articles.document import Document, Section
from zeolit.mining.rules import Rules

_WEIGHED = re.compile(r"\d ?(?:m?g|m[lL])\b")
# A text of more characters than this is a whole paper.
_SHORT = 12_000


def is_short(document: Document) -> bool:
    """Whether it is an excerpt or a note, which is read whole, whatever its headings."""
    return sum(len(paragraph) for s in document.sections for paragraph in s.paragraphs) <= _SHORT


def is_off_topic(document: Document, rules: Rules) -> bool:
    """Whether a whole paper speaks of zeolites only in passing, if at all."""
    return not is_short(document) and not mentions_zeolites(document, rules, times=3)


def mentions_zeolites(document: Document, rules: Rules, times: int = 1) -> bool:
    """Whether it has general words for zeolites, in any part."""
    texts = [document.title or "", *(table.caption for table in document.tables)]
    texts += [text for part in document.sections for text in (part.title, *part.paragraphs)]
    whole = " ".join(texts).lower()
    counts = accumulate(map(whole.count, rules.table("words")["zeolite"]))
    return any(count >= times for count in counts)


def is_method(section: Section, rules: Rules, short: bool) -> bool:
    """Whether a section is where a paper would give its own procedures."""
    headings = (*section.parents, section.title)
    if section.kind in ("abstract", "conclusion") or is_background(section, rules):
        return False
    if any(map(rules.cue("results_heading").search, headings)):
        return False
    is_making = rules.cue("making_heading").search(section.title)
    if not is_making and rules.cue("other_method_heading").search(section.title):
        return False
    if short or section.kind == "synthesis" or not any(headings):
        return True
    return any(map(rules.cue("method_heading").search, headings))


def passages(section: Section, rules: Rules, short: bool) -> Iterator[list[int]]:
    """The runs of paragraphs that are worth reading, by their indices.

    A procedure may span the paragraphs of a section on methods. Elsewhere each stands alone.
    """
    paragraphs = section.paragraphs
    if is_method(section, rules, short):
        if short:
            yield list(range(len(paragraphs)))
            return
        near = [_holds(paragraph, "gate_methods", rules) for paragraph in paragraphs]
        if any(near) and _holds(" ".join(paragraphs), "gate_sources", rules):
            yield [i for i in range(len(near)) if any(near[max(0, i - 1) : i + 2])]
        return
    # Masses show a procedure that has lost its heading, as happens in PDFs.
    needs_masses = section.kind in ("abstract", "conclusion") or is_background(section, rules)
    for index, paragraph in enumerate(paragraphs):
        is_likely = (short and not needs_masses) or _holds(paragraph, "gate_elsewhere", rules)
        if is_likely and (not needs_masses or len(_WEIGHED.findall(paragraph)) > 1):
            yield [index]


def is_background(section: Section, rules: Rules) -> bool:
    """Whether a section tells of other people's work, as an introduction does."""
    return any(map(rules.cue("background_heading").search, (section.title, *section.parents)))


def _holds(text: str, words: str, rules: Rules) -> bool:
    return any(map(text.lower().__contains__, rules.words(words)))
