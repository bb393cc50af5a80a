"""The conditions of a catalytic test: temperatures and windows, space velocities and flows."""

import re
from dataclasses import dataclass
from functools import cache

from zeolit.mining.quantities import LIST_SEPARATOR, find_quantities
from zeolit.mining.rules import Rules
from zeolit.scr.record import is_possible

RATES = ("ghsv_per_h", "whsv_ml_per_g_h", "flow_ml_per_min")

# The superscript of 3 × 10⁵ is often lost. Thousands are marked in every way, and mistyped.
_POWER = r" ?[×x*·] ?10(?:\^|\*\*)? ?[\d¹²³⁴⁵⁶⁷]|[eE]\+?0?\d"
_GROUPED = r"\d{1,3}(?:,\d\d)?(?:(?:, ?| )\d{3,4}(?!\d)|\.000(?!\d)){1,2}"
_LARGE = rf"(?:{_GROUPED}|\d{{1,8}})(?:\.\d+)?(?:{_POWER})?"
_LARGE_RANGE = re.compile(rf"({_LARGE})(?:(?: ?[-~] ?| to )({_LARGE}))?")
_SEPARATOR = re.compile(LIST_SEPARATOR)
_TO = re.compile(r" (?:up )?to (?:about |around )?|[ -]{1,3}")
_NO_UNIT = re.compile(r"\)? ?(?:=|:|~|of|was|is) ?(?:about |~)?")


@dataclass(frozen=True)
class Listed:
    """Values of one kind that are listed together, each as the two ends of a range."""

    kind: str
    ranges: tuple[tuple[float, float], ...]
    start: int
    end: int


def find_windows(text: str, rules: Rules) -> list[Listed]:
    """The temperatures of a sentence at which something may have been tested."""
    found: list[Listed] = []
    for quantity in find_quantities(text, rules):
        if quantity.kind != "temperature_k":
            continue
        ranges = quantity.ranges or ((quantity.value, quantity.value),)
        start = quantity.start
        if len(ranges) == 2 and rules.cue("before_window").precedes(text, start):
            ranges = _as_window(ranges) if text[start : quantity.end].count(" and ") else ranges
        if found and (joined := _joined(found[-1], ranges, text, start, rules)):
            ranges, start = joined, found.pop().start
        found.append(Listed("reaction_k", ranges, start, quantity.end))
    return [
        listed
        for listed in found
        if all(is_possible("reaction_k", end) for ends in listed.ranges for end in ends)
        and not rules.cue("before_other_temperature").precedes(text, listed.start)
        and not rules.cue("after_other_temperature").follows(text, listed.end)
    ]


def _as_window(ranges: tuple[tuple[float, float], ...]) -> tuple[tuple[float, float], ...]:
    return ((ranges[0][0], ranges[-1][1]),) if all(a == b for a, b in ranges) else ranges


def _joined(
    last: Listed, ranges: tuple[tuple[float, float], ...], text: str, start: int, rules: Rules
) -> tuple[tuple[float, float], ...] | None:
    """One window for "from 400 K to 600 K", and one list for "400 K and 600 K"."""
    gap, both = text[last.end : start], (*last.ranges, *ranges)
    is_between = text.startswith("between", last.start) or rules.cue("before_window").precedes(
        text, last.start
    )
    if len(both) == 2 and (_TO.fullmatch(gap) or (gap == " and " and is_between)):
        return _as_window(both)
    return both if _SEPARATOR.fullmatch(gap) else None


def find_rates(text: str, rules: Rules) -> list[Listed]:
    """The space velocities and total flows of a sentence. The unit tells GHSV from WHSV."""
    pattern, units = _rate_patterns(rules)
    found: list[Listed] = []
    for match in pattern.finditer(text):
        kind, factor = units[str(match.lastgroup)]
        ranges = tuple((a * factor, b * factor) for a, b in large_ranges(match["amount"]))
        start = match.start()
        if text.endswith("between ", 0, start):
            ranges = _as_window(ranges)
        if (
            found
            and found[-1].kind == kind
            and (joined := _joined(found[-1], ranges, text, start, rules))
        ):
            ranges, start = joined, found.pop().start
        found.append(Listed(kind, ranges, start, match.end()))
    found = [listed for listed in found if _is_meant(listed, text, rules)]
    if all(listed.kind == "flow_ml_per_min" for listed in found):
        found += _without_unit(text, rules)
    return found


def large_ranges(text: str) -> tuple[tuple[float, float], ...]:
    """The two ends of each number or range in a list of space velocities or flows."""
    ranges = []
    for low, high in _LARGE_RANGE.findall(text):
        power = re.search(_POWER, high)  # "3-6 × 10⁴"
        shared = power[0] if power and not re.search(_POWER, low) and _large(low) < 10 else ""
        ranges.append((_large(low + shared), _large(high or low)))
    return tuple(ranges)


def _large(text: str) -> float:
    power = re.search(_POWER, text)
    digits = re.sub(r"[, ]|\.(?=000$)", "", text[: power.start()] if power else text)
    return round(float(digits) * 10.0 ** (int(power[0][-1].translate(_PLAIN)) if power else 0), 6)


_PLAIN = str.maketrans("¹²³⁴⁵⁶⁷", "1234567")


def _is_meant(listed: Listed, text: str, rules: Rules) -> bool:
    if not all(is_possible(listed.kind, end) for ends in listed.ranges for end in ends):
        return False
    if listed.kind == "flow_ml_per_min":
        return bool(rules.cue("total_flow").search(text))
    if rules.cue("not_space_velocity").precedes(text, listed.start):
        return False
    if listed.kind == "ghsv_per_h" and rules.cue("by_weight").search(text):
        return "GHSV" in text[max(0, listed.start - 30) : listed.end + 8]
    is_large = listed.ranges[0][0] >= 1000 and "s" not in text[listed.end - 4 : listed.end]
    return is_large or bool(rules.cue("space_velocity").search(text))


def _without_unit(text: str, rules: Rules) -> list[Listed]:
    """As in "GHSV = 30,000", where nothing that could be a unit follows."""
    name = rules.cue("space_velocity").search(text)
    gap = _NO_UNIT.match(text, name.end()) if name and name[0].lower() == "ghsv" else None
    amount = _LARGE_RANGE.match(text, gap.end()) if gap else None
    if not amount or not re.match(r"[,;)]|\.?$| (?:and|at|in|with)\b", text[amount.end() :]):
        return []
    ranges = large_ranges(amount[0])
    return [Listed("ghsv_per_h", ranges, *amount.span())] if ranges[0][0] >= 1000 else []


@cache
def _rate_patterns(rules: Rules) -> tuple[re.Pattern[str], dict[str, tuple[str, float]]]:
    listed = [
        (pattern, kind, factor)
        for kind, patterns in rules.table("rate_units").items()
        for pattern, factor in patterns.items()
    ]
    units = "|".join(f"(?P<unit{index}>{unit[0]})" for index, unit in enumerate(listed))
    one = rf"{_LARGE}(?:(?: ?[-~] ?| to ){_LARGE})?"
    amount = rf"(?<![\d.])(?<![A-Z])(?P<amount>{one}(?:(?:,? (?:and|or) |, ){one}){{0,6}}?)"
    meanings = {f"unit{index}": (kind, factor) for index, (_, kind, factor) in enumerate(listed)}
    return re.compile(rf"{amount} ?(?:{units})"), meanings
