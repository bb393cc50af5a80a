"""Finding an article's own DOI in text that has no markup for it."""

import re
from collections.abc import Iterable

from zeolit.doi import parse_doi

DOI = re.compile(r"(?<![\w.])10\.\d{4,9}/[^\s\"]{1,200}")
# All that may stand before an article's own DOI on its line. A reference has authors there.
_LEAD = re.compile(
    r"[\W_]*+(?:(?:(?:research )?article|paper|view online|(?:to )?link to this article|doi|https?"
    r"|url|digital object identifier|www|dx|org|pnas|cgi|lookup|pubs|acs)[\W_]*+)*+",
    re.IGNORECASE,
)
_NUMBERED_REFERENCE = re.compile(r"[\[(]?\d{1,3}[\]).]? .{0,30}\b[A-Z]\.[ ,;]")
# The Royal Society of Chemistry ends this footnote with the article's DOI.
_ESI_NOTE = re.compile(r"\(ESI\) available.{0,600}?[Ss]ee DOI: ?(10\.1039/\w+)")
_SELF_CITATION = re.compile(
    r"\W*(?:cite this|to cite this|please cite|citation:|how to cite)", re.IGNORECASE
)
_ENDS_AS_REFERENCE = re.compile(r"(?:\d[-–]\d+|\((?:19|20)\d\d\)|\d, \d+)[.,;]?$")
_POINTS_ON = re.compile(
    r"\b(?:see|at|in|from|of|by|to|following|elsewhere|previously|ref)[.,:]?$|[(\[]$"
)
_LONGEST_LINE = 400


def dois_in(text: str) -> list[str]:
    """Every DOI in the text, without the punctuation around it."""
    found = []
    for doi in DOI.findall(text):
        doi = doi.partition("](")[0].rstrip(".,;*_>]'")
        found.append(doi[:-1] if doi.endswith(")") and doi.count(")") > doi.count("(") else doi)
    return list(filter(None, map(parse_doi, found)))


def only(dois: Iterable[str]) -> str | None:
    """The DOI, if all are the same. No DOI is better than another paper's."""
    distinct = set(dois)
    return distinct.pop() if len(distinct) == 1 else None


def stated_doi(lines: Iterable[str]) -> str | None:
    """The DOI that lines of front matter give as the article's own."""
    found, previous = [], ""
    for line in filter(None, lines):
        if len(line) < _LONGEST_LINE and (match := DOI.search(line)):
            lead, rest = line[: match.start()], line[match.end() :]
            is_alone = _LEAD.fullmatch(lead) and not re.search(r"\b[a-z]{3,} [a-z]{2,} ", rest)
            if _SELF_CITATION.match(lead) or (is_alone and not _leads_to_citation(previous)):
                found += dois_in(line)
        previous = "" if _SELF_CITATION.match(line) else line
    return only(found)


def _leads_to_citation(line: str) -> bool:
    """Whether a DOI on the next line would be the end of a reference or of a sentence."""
    has_authors = re.search(r"\b[A-Z]\.[ ,;]|\bet al", line[:_LONGEST_LINE])
    return bool(
        _NUMBERED_REFERENCE.match(line)
        or _POINTS_ON.search(line[-20:])
        or (has_authors and _ENDS_AS_REFERENCE.search(line[-20:]))
    )


def doi_in_esi_note(text: str) -> str | None:
    """The DOI that the footnote on supplementary information gives."""
    return only(doi for match in _ESI_NOTE.findall(text) for doi in dois_in(match))


def letters(text: str) -> str:
    """A title reduced to what stays the same in every format."""
    return re.sub(r"[^a-z0-9]+", "", text.lower())
