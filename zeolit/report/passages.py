"""A recipe's evidence as passages, with the words that were read marked."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from zeolit.mining.records import Evidence


class Run(NamedTuple):
    """Neighbouring characters, and the values that were read from them."""

    text: str
    read: list[Evidence]


class Passage(NamedTuple):
    """A sentence or a table's row."""

    place: str
    runs: list[Run]


def passages(evidence: Iterable[Evidence]) -> list[Passage]:
    """Each quote once."""
    by_quote: dict[str, list[Evidence]] = {}
    for one in evidence:
        by_quote.setdefault(one.quote, []).append(one)
    return [Passage(own[0].place, _runs(quote, own)) for quote, own in by_quote.items()]


def _runs(quote: str, evidence: list[Evidence]) -> list[Run]:
    spans = [(x, span) for x in evidence if (span := _span(x))]
    cuts = sorted({0, len(quote), *(end for _, span in spans for end in span)})
    return [
        Run(quote[start:end], [x for x, (first, last) in spans if first <= start and end <= last])
        for start, end in pairwise(cuts)
    ]


def _span(evidence: Evidence) -> tuple[int, int] | None:
    """The evidence for an element or an OSDA may be a whole gel, of which one term says more."""
    terms = {
        "element": rf"(?<![A-Za-z]){re.escape(evidence.value)}(?![a-z])\w*",
        "osda": re.escape(evidence.value.rpartition(" (")[2].removesuffix(")")),
    }
    span = evidence.span_in_quote
    if span and evidence.field in terms and re.search("[:/]", evidence.quote[slice(*span)]):
        found = re.compile(terms[evidence.field]).search(evidence.quote, *span)
        return found.span() if found else span
    return span
