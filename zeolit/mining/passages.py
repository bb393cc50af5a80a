"""A quick look at each section, which spares most of an article the slow reading."""

import re
from collections.abc import Iterator

from zeolit.articles.document import Document, Section
from zeolit.mining.rules import Rules

_WEIGHED = re.compile(r"\d ?(?:m?g|m[lL])\b")
# A text of more characters than this would say "zeolite" if it made one.
_SHORT = 12_000


def is_off_topic(document: Document, rules: Rules) -> bool:
    """Whether a whole paper never speaks of zeolites."""
    size = sum(len(paragraph) for s in document.sections for paragraph in s.paragraphs)
    return size > _SHORT and not mentions_zeolites(document, rules)


def mentions_zeolites(document: Document, rules: Rules) -> bool:
    """Whether it has a general word for zeolites anywhere."""
    texts = [document.title or "", *(table.caption for table in document.tables)]
    texts += [
        text for section in document.sections for text in (section.title, *section.paragraphs)
    ]
    return _holds(" ".join(texts), "zeolite", rules)


def is_method(section: Section, rules: Rules) -> bool:
    """Whether a section is where a paper would give its own procedures."""
    headings = (*section.parents, section.title)
    if section.kind in ("abstract", "conclusion") or _is_background(section, rules):
        return False
    if any(map(rules.cue("results_heading").search, headings)):
        return False
    if section.kind == "synthesis" or not any(headings):
        return True
    return any(map(rules.cue("method_heading").search, headings))


def passages(section: Section, rules: Rules) -> Iterator[list[int]]:
    """The runs of paragraphs that are worth reading, by their indices.

    A procedure may span the paragraphs of a section on methods. Elsewhere each stands alone.
    """
    paragraphs = section.paragraphs
    if is_method(section, rules) and not section.title and sum(map(len, paragraphs)) < _SHORT:
        yield list(range(len(paragraphs)))
        return
    if is_method(section, rules):
        near = [_holds(paragraph, "gate_methods", rules) for paragraph in paragraphs]
        if any(near) and _holds(" ".join(paragraphs), "gate_sources", rules):
            yield [i for i in range(len(near)) if any(near[max(0, i - 1) : i + 2])]
        return
    # Masses show a procedure that has lost its heading, as happens in PDFs.
    needs_masses = section.kind in ("abstract", "conclusion") or _is_background(section, rules)
    for index, paragraph in enumerate(paragraphs):
        is_likely = _holds(paragraph, "gate_elsewhere", rules)
        if is_likely and (not needs_masses or len(_WEIGHED.findall(paragraph)) > 1):
            yield [index]


def _is_background(section: Section, rules: Rules) -> bool:
    return any(map(rules.cue("background_heading").search, (section.title, *section.parents)))


def _holds(text: str, words: str, rules: Rules) -> bool:
    return any(map(text.lower().__contains__, rules.words(words)))
