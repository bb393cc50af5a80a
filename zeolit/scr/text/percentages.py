"""The percentages of a sentence, and the measure that each is a value of."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from zeolit.mining.quantities import LIST_SEPARATOR, NUMBER, middle, number
from zeolit.mining.rules import Rules
from zeolit.scr.text.measures import OTHER, Measure

_HEDGE = r"(?:(?:about|around|nearly|almost|only|approximately|over|above|ca\.) |[~<>] ?)"
_ITEM = rf"{NUMBER}(?: ?± ?[\d.]+)?(?: ?%? ?[-~] ?{NUMBER})?"
_JOINT = rf"(?:{LIST_SEPARATOR}| to | vs\.? ){_HEDGE}?"
_LIST = re.compile(rf"(?<![\w.]){_ITEM}(?: ?%?{_JOINT}{_ITEM}){{0,8}} ?%")
_EACH = re.compile(_ITEM)
_FRACTION = re.compile(
    r" ?(?:of|was|is|reached|=) (?:about )?(0\.\d+|1\.0+)(?= at |[.,;)]?$|[.,;)] )"
)
_LIGHT_OFF = re.compile(r"\bT_?(10|20|50|80|85|90|95|99|100)\b%?")
_SUBSTANCE = re.compile(r" ?-?(?:of )?\(?(?:[A-Z][A-Za-z]?(?:\d|[A-Z/-]|\b)|[αβγ]-)(?<!At)(?<!In)")
_COORDINATED = re.compile(r"(?: to N2)?(?:,? and|,| as well as) (?:the |an? )?")
_CHANGES = re.compile(
    r"\b(?:(?:in|de)creas|improv|enhanc|rais|drop|declin|ris|ros|f[ae]ll|reduc(?!t)|boost|loss)"
)
_NEXT_TO = 28


@dataclass(frozen=True)
class Value:
    """A conversion or a selectivity from 0 to 1. A range gives its middle."""

    value: float
    start: int
    end: int
    bound: str | None = None
    kind: str = OTHER
    rule: str = ""
    is_bare: bool = False


@dataclass(frozen=True)
class Values:
    """Percentages that are listed together."""

    items: tuple[Value, ...]
    start: int
    end: int
    is_change: bool = False
    """As in "from 60% to 90%", where the first is only what the second is compared with."""


def find_values(text: str, measures: list[Measure], rules: Rules) -> list[Values]:
    """The lists of percentages that are values of a measure, be it one of NOx or not."""
    lists = sorted(_candidates(text, measures, rules), key=lambda values: values.start)
    found = []
    for index, values in enumerate(lists):
        following = lists[index + 1].start if index + 1 < len(lists) else len(text)
        if measured := _measured(values, following, text, measures, rules):
            found.append(measured)
    if not any(values.items[0].kind == "conversion" for values in found):
        found += light_off(text, measures, rules)
    return sorted(found, key=lambda values: values.start)


def light_off(text: str, measures: list[Measure], rules: Rules) -> list[Values]:
    """T50 and T90 are the temperatures of 50% and 90% conversion."""
    kinds = {kind for measure in measures for kind in measure.kinds}
    if "conversion" not in kinds and (OTHER in kinds or rules.cue("other_reaction").search(text)):
        return []
    return [
        Values((Value(int(x[1]) / 100, *x.span(), None, "conversion", "light-off"),), *x.span())
        for x in _LIGHT_OFF.finditer(text)
    ]


def bound_at(text: str, start: int, end: int, rules: Rules) -> str | None:
    """Whether the value in this span is only a floor or a ceiling."""
    if rules.cue("before_at_most").precedes(text, start):
        return "at most"
    is_floor = rules.cue("before_at_least").precedes(text, start)
    return "at least" if is_floor or rules.cue("after_at_least").follows(text, end) else None


def _candidates(text: str, measures: list[Measure], rules: Rules) -> Iterator[Values]:
    for match in _LIST.finditer(text):
        yield from _listed(text, *match.span(), rules)
    position = 0
    while word := rules.cue("complete").search(text, position):
        position = word.end()
        yield Values((Value(1.0, *word.span()),), *word.span())
    for measure in measures:
        if fraction := _FRACTION.match(text, measure.end):
            yield Values((Value(float(fraction[1]), *fraction.span(1)),), *fraction.span(1))


def _listed(text: str, start: int, end: int, rules: Rules) -> Iterator[Values]:
    matches = list(_EACH.finditer(text, start, end))
    # In "Ti/Sn = 4, 92%" and "ZSM-5 and 90%" the first number is no percentage.
    while len(matches) > 1 and not text.startswith(("%", " %"), matches[0].end()):
        is_named = text.endswith(("-", "=", "= ", "Fig. ", "Table ", ":"), 0, matches[0].start())
        is_lone = len(matches) == 2 and text[matches[0].end() : matches[1].start()] == ", "
        if not (is_named or is_lone or number(re.split("[^\\d.]", matches[0][0])[0]) > 100):
            break
        matches.pop(0)
    start = matches[0].start()
    if rules.cue("before_change").precedes(text, start) and " to " not in text[start:end]:
        return
    if rules.cue("before_amount").precedes(text, start):
        return
    items: list[Value] = []
    for match in matches:
        value = middle(re.sub(r" ?%| ?± ?[\d.]+", "", match[0])) or 0.0
        stop = match.end() + (len(sign[0]) if (sign := re.match(" ?%", text[match.end() :])) else 0)
        bound = bound_at(text, match.start(), stop, rules) or (items[-1].bound if items else None)
        items.append(Value(round(value / 100, 8), match.start(), stop, bound))
    if any(item.value > 1 for item in items):
        return
    is_pair = len(items) == 2
    has_to = is_pair and " to " in text[items[0].end : items[1].start]
    is_spread = text.endswith("between ", 0, start) or (
        has_to and not _CHANGES.search(text.lower(), max(0, start - 120), start)
    )
    if is_pair and is_spread:
        yield Values(
            (Value(round((items[0].value + items[1].value) / 2, 8), start, end),), start, end
        )
    else:
        yield Values(tuple(items), start, end, has_to)


def _measured(
    values: Values, following: int, text: str, measures: list[Measure], rules: Rules
) -> Values | None:
    """The values with their kinds. `following` is where the next list starts."""
    gap = rules.cue("before_measure").search(text, values.end)
    reach = gap.end() if gap else values.end
    ahead = next((x for x in measures if values.end <= x.start <= reach), None)
    # In "a selectivity of 85% for NO conversion up to 70%" the value has its measure already.
    is_taken = any(0 <= values.start - x.end <= _NEXT_TO // 2 for x in measures)
    if is_taken and text.startswith(" for ", values.end):
        ahead = None
    if ahead is None and rules.cue("converted").follows(text, values.end):
        ahead = Measure(("conversion",), values.end, values.end)
    if ahead is not None:
        chain = _chain([ahead, *(x for x in measures if x.start > ahead.start)], text)
        # In "90% conversion and a selectivity of 95%" the second measure has its own value.
        if len(chain) > 1 and (
            ("%" in text[following:] and following - chain[-1].end < _NEXT_TO + 12)
            or text[chain[-2].end : chain[-1].start].endswith(("a ", "the ", ", "))
        ):
            chain = chain[:1]
        return _with_kinds(values, chain, "value before its measure")
    if rules.cue("after_change").follows(text, values.end):
        return None
    if rules.cue("after_amount").follows(text, values.end) or _SUBSTANCE.match(text, values.end):
        # "… was 90%, and 5% H2O had no effect" has one value.
        is_new_clause = len(values.items) == 2 and ", " in text[values.items[0].end : values.end]
        if not is_new_clause:
            return None
        values = Values(values.items[:1], values.start, values.items[0].end)
    behind = [
        x
        for x in measures
        if x.end <= values.start and (not x.is_weak or values.start - x.end <= _NEXT_TO)
    ]
    if not behind:
        return None
    chain = _chain(behind[::-1], text)[::-1]
    # A measure that has its value before it shares none of those that follow.
    while len(chain) > 1 and "%" in text[max(0, chain[0].start - 6) : chain[0].start]:
        chain.pop(0)
    return _with_kinds(values, chain, "value after its measure")


def _chain(measures: list[Measure], text: str) -> list[Measure]:
    """The first measure, and those that "and" joins to it."""
    chain = measures[:1]
    for measure in measures[1:]:
        first, second = sorted((chain[-1], measure), key=lambda x: x.start)
        if not _COORDINATED.fullmatch(text, first.end, second.start):
            break
        chain.append(measure)
    return chain


def _with_kinds(values: Values, chain: list[Measure], rule: str) -> Values:
    """Pair values and measures in order. One value is that of each; one measure has them all."""
    kinds = [(kind, measure.is_bare) for measure in chain for kind in measure.kinds]
    items = values.items
    if len(items) == len(kinds) and not values.is_change:
        pairs = list(zip(items, kinds, strict=True))
    elif len(items) == 1 or len(set(kinds)) == 1:
        pairs = [(item, kind) for kind in dict.fromkeys(kinds) for item in items]
    else:
        pairs = [(item, kinds[-1]) for item in items]
    named = (replace(item, kind=kind, is_bare=bare, rule=rule) for item, (kind, bare) in pairs)
    return replace(values, items=tuple(named))
