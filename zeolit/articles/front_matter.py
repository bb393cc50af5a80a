"""Finding an article's own DOI in text that has no markup for it."""

import re
from collections.abc import Iterable

from zeolit.doi import parse_doi

DOI = re.compile(r"(?<![\w.])10\.\d{4,9}/[^\s\"]{1,200}")
# All that may stand before an article's own DOI on its line. A reference has authors there.
_LEAD = re.compile(
    r"[\W_]*(?:(?:article|paper|research article|view online|link to this article|to link to this article|"
    r"digital object identifier|doi|https?|www|dx|org|pnas|cgi|lookup|pubs|acs)[\W_]*)*+",
    re.IGNORECASE,
)
_SELF_CITATION = re.compile(
    r"\W*(?:cite this|to cite this|please cite|citation:|how to cite)", re.IGNORECASE
)
_ENDS_AS_REFERENCE = re.compile(
    r"(?:\d[-–]\d+|\((?:19|20)\d\d\)|\d, \d+|\bsee|\bat|\bin|\bfrom|\bof)[.,;:]?$"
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
    for line in lines:
        if len(line) < _LONGEST_LINE and (match := DOI.search(line)):
            lead = line[: match.start()]
            is_alone = _LEAD.fullmatch(lead) and not re.search(
                r"\b[a-z]{3,} [a-z]{2,} ", line[match.end() :]
            )
            ends_reference = _ENDS_AS_REFERENCE.search(previous[-20:]) and re.search(
                r"\b[A-Z]\.[ ,]|et al|[a-z]$", previous
            )
            if _SELF_CITATION.match(lead) or (is_alone and not ends_reference):
                found += dois_in(line)
        previous = "" if _SELF_CITATION.match(line) else line[:_LONGEST_LINE]
    return only(found)
