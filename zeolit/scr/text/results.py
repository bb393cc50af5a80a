"""What one sentence or one row of a table reports, as a record that still lacks its preparation."""

from dataclasses import replace
from typing import Any

from zeolit.mining.records import Evidence
from zeolit.mining.sentences import Sentence
from zeolit.scr.record import TARGETS, Record, window
from zeolit.scr.text.conditions import Listed
from zeolit.scr.text.figures import Figure
from zeolit.scr.text.names import Catalyst

_TEST = (
    "catalyst",
    "reaction_min_k",
    "reaction_max_k",
    "ghsv_per_h",
    "whsv_ml_per_g_h",
    "exposures",
)


def with_catalyst(record: Record, catalyst: Catalyst, *evidence: Evidence) -> Record:
    """The record, of this catalyst."""
    return replace(
        record,
        catalyst=catalyst.name,
        metals=catalyst.metals,
        loadings=catalyst.loadings,
        support=catalyst.support,
        framework=catalyst.framework,
        evidence=(*record.evidence, *evidence),
    )


def with_condition(record: Record, listed: Listed, sentence: Sentence, rule: str) -> Record:
    """The record, with the first range of a temperature, a space velocity or a flow."""
    low, high = listed.ranges[0]
    facts = window(low, high) if listed.kind == "reaction_k" else {listed.kind: (low + high) / 2}
    shown = f"{low:g}" if low == high else f"{low:g} to {high:g}"
    evidence = sentence.evidence(listed.kind, shown, listed.start, listed.end, rule)
    return replace(record, **facts, evidence=(*record.evidence, evidence))


def figure_record(figure: Figure, sentence: Sentence) -> Record:
    """What a figure's own sentence says."""
    value, doubts = figure.value, [figure.doubt]
    if figure.is_earlier:
        doubts.append("it is where a change started, and may be of another catalyst")
    facts: dict[str, Any] = {value.kind: value.value, f"{value.kind}_bound": value.bound}
    evidence = sentence.evidence(value.kind, value.value, value.start, value.end, value.rule)
    record = Record(
        **facts,
        exposures=figure.exposures,
        doubts=tuple(filter(None, doubts)),
        evidence=(evidence,),
    )
    for listed in filter(None, (figure.window, *figure.rates)):
        record = with_condition(record, listed, sentence, "in the sentence of the figure")
    if mention := figure.mention:
        name, span = mention.catalyst.name, (mention.start, mention.end)
        named = sentence.evidence("catalyst", name, *span, "in the sentence of the figure")
        record = with_catalyst(record, mention.catalyst, named)
    return record


def merged(records: list[Record]) -> list[Record]:
    """One record for a conversion and a selectivity of one test, and for a repeated figure."""
    tests: dict[tuple[Any, ...], list[Record]] = {}
    for record in records:
        same = tests.setdefault(tuple(getattr(record, name) for name in _TEST), [])
        for index, other in list(enumerate(same))[-20:]:
            if _agree(other, record):
                same[index] = _joined(other, record)
                break
        else:
            same.append(record)
    order = {id(record.evidence[0]): index for index, record in enumerate(records)}
    return sorted(
        (x for same in tests.values() for x in same), key=lambda x: order[id(x.evidence[0])]
    )


def _agree(first: Record, second: Record) -> bool:
    pairs = [(getattr(first, target), getattr(second, target)) for target in TARGETS]
    if any(a is not None and b is not None and a != b for a, b in pairs):
        return False
    # With no temperature, only one sentence or an equal figure shows that the test is the same.
    is_repeated = any(a is not None and a == b for a, b in pairs)
    is_together = first.evidence[0].quote == second.evidence[0].quote
    return is_repeated or is_together or first.reaction_k is not None


def _joined(first: Record, second: Record) -> Record:
    facts: dict[str, Any] = {}
    for target in TARGETS:
        if getattr(first, target) is None:
            facts |= {key: getattr(second, key) for key in (target, f"{target}_bound")}
    doubts = tuple(dict.fromkeys(first.doubts + second.doubts))
    if not facts.keys() & {target for target in TARGETS if getattr(second, target) is not None}:
        doubts = min(first.doubts, second.doubts, key=len)
    evidence = tuple(dict.fromkeys(first.evidence + second.evidence))
    return replace(first, **facts, doubts=doubts, evidence=evidence)
