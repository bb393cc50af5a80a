"""Tying each conversion and selectivity of a sentence to its temperature and its catalyst."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import TypeVar

from zeolit.mining.quantities import LIST_SEPARATOR
from zeolit.mining.rules import Rules
from zeolit.scr.text.conditions import Listed, find_rates, find_windows
from zeolit.scr.text.measures import OTHER, Measure
from zeolit.scr.text.names import Mention, find_catalysts
from zeolit.scr.text.percentages import Value, Values, find_values

Item = TypeVar("Item")

_LISTED = re.compile(rf"(?: catalysts?| samples?)?(?: \([^()]{{1,20}}\))?{LIST_SEPARATOR}(?:the )?")
_WITH = re.compile(r"\b(?:with|same|this temperature|together|accompanied|meanwhile)\b")
_NOT_EXPOSED = re.compile(
    r"(?i)\b(?:absence of|without|cutting off|remov\w+(?: of)?"
    r"|resist\w+ (?:to|against)|toleran\w+ (?:to|of))[^,;]{0,28}"
)


@dataclass(frozen=True)
class Figure:
    """A value with what its own sentence ties it to. Each `Listed` has one range."""

    value: Value
    window: Listed | None = None
    mention: Mention | None = None
    rates: tuple[Listed, ...] = ()
    exposures: tuple[str, ...] = ()
    is_earlier: bool = False
    """The value that a change started from, which is not that of the sentence's catalyst."""
    doubt: str | None = None


def find_figures(text: str, measures: list[Measure], rules: Rules) -> list[Figure]:
    """The NOx conversions and N2 selectivities of a sentence."""
    lists = find_values(text, measures, rules)
    if all(item.kind == OTHER for values in lists for item in values.items):
        return []
    windows = _share_windows(lists, find_windows(text, rules), text, measures, rules)
    mentions, rates = find_catalysts(text, rules), find_rates(text, rules)
    figures = []
    for index, values in enumerate(lists):
        start = lists[index - 1].end if index else 0
        stop = lists[index + 1].start if index + 1 < len(lists) else len(text)
        owners = _owners(values, start, stop, mentions, text, rules)
        exposures = _exposures(values, lists, text, rules)
        near = [x for x in rates if values.end <= x.start < stop]
        own = near + [x for x in rates if sum(x.kind == y.kind for y in rates) == 1]
        for kind, items in groupby(values.items, lambda item: item.kind):
            if kind != OTHER:
                figures += _paired(values, list(items), windows[index], owners, own, exposures)
    return [x for x in figures if x.window or x.value.rule != "light-off"]


def _paired(
    values: Values,
    items: list[Value],
    window: Listed | None,
    owners: list[Mention],
    rates: list[Listed],
    exposures: tuple[str, ...],
) -> list[Figure]:
    """Lists of equal length go together in order, as "respectively" says."""
    windows, doubt = _each(window) if window else [], None
    if len(items) < len(values.items) == len(windows):  # "NO and CO conversion at 400 and 450 K"
        windows = [windows[values.items.index(item)] for item in items]
    if len(items) == 1:  # One value may hold at several temperatures, or for several catalysts.
        items = items * (len(windows) if len(windows) > 1 else len(owners) or 1)
    if values.is_change and len(owners) > 1:
        owners = owners[-1:]
    if len(windows) not in (0, 1, len(items)) or len(owners) not in (0, 1, len(items)):
        doubt = "its sentence has lists of different lengths"
    figures = []
    for index, item in enumerate(items):
        chosen = {x.kind: _nth(_each(x), index, len(items)) for x in rates[::-1]}
        is_earlier = values.is_change and index == 0
        figures.append(
            Figure(
                item,
                _nth(windows, index, len(items)),
                _nth(owners, index, len(items)),
                tuple(filter(None, chosen.values())),
                () if is_earlier else exposures,
                is_earlier and not exposures and len(windows) < 2,
                doubt,
            )
        )
    return figures


def _each(listed: Listed) -> list[Listed]:
    return [replace(listed, ranges=(ends,)) for ends in listed.ranges]


def _nth(items: Sequence[Item], index: int, count: int) -> Item | None:
    return items[index] if len(items) == count else items[0] if len(items) == 1 else None


def _share_windows(
    lists: list[Values], windows: list[Listed], text: str, measures: list[Measure], rules: Rules
) -> list[Listed | None]:
    """A temperature is of the value before it, unless that has one or a new clause has begun."""
    own: list[Listed | None] = [None] * len(lists)
    for window in windows:
        index = sum(values.end <= window.start for values in lists)
        if index and _is_free(index - 1, window, own, lists, text, measures, rules):
            own[index - 1] = window
        elif index < len(lists):
            start = own[index - 1] if index else None
            is_stale = (
                start
                and start.end <= window.start
                and not _breaks(text, start.end, window.end, measures, rules)
            )
            if not is_stale and not _is_left_behind(window, lists[index], text):
                own[index] = window
    for index in reversed(range(len(lists) - 1)):  # "90% conversion and 95% selectivity at 500 K"
        between = lists[index].end, lists[index + 1].start
        is_apart = (
            rules.cue("clause_break").search(text, *between) or len(text[slice(*between)]) > 90
        )
        later = own[index + 1]
        is_same = lists[index].items[0].kind == lists[index + 1].items[0].kind
        is_same = (
            is_same and "(" not in text[slice(*between)] and " to " not in text[slice(*between)]
        )
        if (
            own[index] is None
            and later
            and later.start > between[1]
            and not is_apart
            and not is_same
        ):
            own[index] = later
    for index in range(1, len(lists)):
        earlier = own[index - 1]
        if own[index] is None and earlier:
            is_fronted = earlier.end <= lists[index - 1].start
            if is_fronted or _WITH.search(text, earlier.end, lists[index].end + 40):
                own[index] = earlier
    return own


def _is_free(
    index: int,
    window: Listed,
    own: list[Listed | None],
    lists: list[Values],
    text: str,
    measures: list[Measure],
    rules: Rules,
) -> bool:
    """Whether the values before a temperature take it."""
    values, taken = lists[index], own[index]
    is_last = index + 1 == len(lists)
    is_broken = _breaks(text, values.end, window.start + 1, [] if is_last else measures, rules)
    if taken is None:
        return not is_broken or (
            is_last and not re.search(r"while|whereas|but|;", text[values.end : window.start])
        )
    # "Active from 400 to 700 K, with 95% conversion at 500 K": the nearer one is meant.
    is_fronted = taken.end <= values.start
    return is_fronted and not is_broken and window.start - values.end < 45


def _breaks(text: str, start: int, end: int, measures: list[Measure], rules: Rules) -> bool:
    """Whether a new clause starts in this span."""
    is_renamed = any(start + 25 < x.start < end and not x.is_weak for x in measures)
    return is_renamed or bool(rules.cue("clause_break").search(text, start, end))


def _is_left_behind(window: Listed, values: Values, text: str) -> bool:
    """Whether a temperature belongs to an earlier statement than these values."""
    return bool(re.search(r"\b(?:while|whereas|whilst)\b|; ", text[window.end : values.start]))


def _owners(
    values: Values, start: int, stop: int, mentions: list[Mention], text: str, rules: Rules
) -> list[Mention]:
    """The catalysts of these values. Earlier values end at `start`, and later begin at `stop`."""
    runs: list[list[Mention]] = []
    for mention in mentions:
        if runs and _LISTED.fullmatch(text, runs[-1][-1].end, mention.start):
            runs[-1].append(mention)
        else:
            runs.append([mention])

    def is_compared(run: list[Mention]) -> bool:
        return rules.cue("before_compared").precedes(text, run[0].start)

    before = [run for run in runs if run[-1].end <= values.start]
    if before and text[before[-1][-1].end : values.start].strip(" ~<>") in ("(", "catalyst ("):
        return before[-1][-1:]
    for run in runs:
        if values.end <= run[0].start < stop and not is_compared(run):
            is_apart = rules.cue("clause_break").search(text, values.end, run[0].start)
            if not is_apart and rules.cue("before_owner").precedes(text, run[0].start):
                # In "90% over A and B gave 80%" the second name has its own value.
                return run[:1] if len(values.items) == 1 and stop < len(text) else run
            break
    subjects = [run for run in before if not is_compared(run)]
    if subjects:
        near = [run for run in subjects if run[0].start >= start] or subjects
        counted = [run for run in near if len(run) == len(values.items) > 1]
        return (counted or near)[-1]
    later = [run for run in runs if run[0].start >= stop and not is_compared(run)]
    return next(
        (run for run in later if rules.cue("before_owner").precedes(text, run[0].start)), []
    )


def _exposures(values: Values, lists: list[Values], text: str, rules: Rules) -> tuple[str, ...]:
    """What the clause of these values says that the catalyst had to stand."""
    cuts = [0, *(x.end() for x in re.finditer(r", (?:and|but)\b|\b(?:while|whereas)\b|; ", text))]
    start = max(cut for cut in cuts if cut <= values.start)
    stop = min([cut for cut in cuts if cut > values.start] + [len(text)])
    same = [x for x in lists if x.items[0].kind == values.items[0].kind]
    stop = min([stop, *(x.start for x in same if x.start > values.start)])
    if any(x.start > values.start for x in same):  # "44%, which fell to 21% with SO2"
        stop = min(stop, text.find(", ", values.end) % (len(text) + 1))
    clause = _NOT_EXPOSED.sub("", text[start:stop])
    table = rules.table("exposures")
    return tuple(name for name in table if re.search("|".join(table[name]), clause, re.IGNORECASE))
