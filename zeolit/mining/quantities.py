"""Numbers as papers write them, and temperatures and times in kelvin and hours."""

import re
from dataclasses import dataclass
from functools import cache

from zeolit.mining.cues import any_of
from zeolit.mining.rules import Rules

# 11,975 has a thousands separator and 0,5 a decimal comma.
_WHOLE = r"[1-9]\d?,\d{3}(?![\d,]\d)|0,\d{1,4}(?![\d.])|[1-9]\d?,\d(?![\d,.-])|\d{1,6}"
NUMBER = (
    rf"(?:(?:{_WHOLE})(?:\.\d{{1,6}})?|(?<![\w)])\.\d{{1,6}})"
    r"(?: ?[×x] ?10(?:⁻|-)[\d¹²³⁴⁵⁶])?"
)
RANGE = rf"{NUMBER}(?:(?: ?[-~] ?| to ){NUMBER})?"
LIST_SEPARATOR = r"(?:(?:,? |,)(?:and|or) |, ?)"

_RANGE = re.compile(rf"({NUMBER})(?:(?: ?[-~] ?| to | and )({NUMBER}))?")
_LISTED = re.compile(rf"({NUMBER})(?:(?: ?[-~] ?| to )({NUMBER}))?")
_POWER = re.compile(r" ?[×x] ?10[⁻-]")
_RATE = r"(?! ?(?:/ ?(?:min|h\b|s\b)|per (?:min|h)|[·.]? ?(?:min|h|s) ?[-⁻^]))(?![-⁻] ?[1¹]\b)"


@dataclass(frozen=True)
class Quantity:
    """A temperature or a time. A range gives its middle, and a list its first value."""

    kind: str
    """`temperature_k` or `time_h`."""
    value: float
    start: int
    end: int
    ranges: tuple[tuple[float, float], ...] = ()
    """The two ends of each listed value, which are equal unless it is a range."""


def number(text: str) -> float:
    """The value of text that matches `NUMBER`."""
    digits, *power = _POWER.split(text)
    digits = digits.replace(",", "." if digits.startswith("0,") or digits[-2:-1] == "," else "")
    scale = 10.0 ** -int(power[0].translate(str.maketrans("¹²³⁴⁵⁶", "123456"))) if power else 1.0
    return float(digits) * scale


def middle(text: str) -> float | None:
    """The first number of the text, or the middle of its first range."""
    if not (match := _RANGE.search(text)):
        return None
    return round((number(match[1]) + number(match[2] or match[1])) / 2, 9)


def ranges(text: str, between: bool = False) -> list[tuple[float, float]]:
    """The two ends of each number or range in a list. After "between", "and" makes a range."""
    pairs = (_RANGE if between else _LISTED).findall(text)
    return [(number(low), number(high or low)) for low, high in pairs]


def find_quantities(text: str, rules: Rules) -> list[Quantity]:
    """The temperatures and times in a sentence, in order. Heating rates are neither."""
    measured, phrases = _patterns(rules)
    found = []
    for match in measured.finditer(text):
        kind, factor, offset = _unit(match["unit"], rules)
        amount = match["amount"]
        if not match["between"]:
            amount = re.split(r"[, ]{1,2}(?:and|or) |, ", amount)[0]
        value = rules.table("number_words").get(amount.lower()) or middle(amount)
        if value is not None and _is_unit(match, kind, value):
            value = -value if match["minus"] else value
            ends = ranges(match["amount"], bool(match["between"])) if value > 0 else []
            scaled = [(a * factor + offset, b * factor + offset) for a, b in ends]
            listed = tuple((round(low, 6), round(high, 6)) for low, high in scaled)
            found.append(Quantity(kind, round(value * factor + offset, 6), *match.span(), listed))
    for kind, pattern, value in phrases:
        found += [Quantity(kind, value, *match.span()) for match in pattern.finditer(text)]
    return sorted(found, key=lambda quantity: quantity.start)


def _is_unit(match: re.Match[str], kind: str, value: float) -> bool:
    """A single letter is a unit only in the right company: not 13C, 2 K2O, Fig. 2d or the 1990s."""
    unit, joined = match["unit"], not match["space"]
    if unit in ("K", "k"):
        return value >= 70
    if unit == "°":  # Old papers leave out the C. An angle isn't something that one is "at".
        return value >= 60 and match.string.endswith(("at ", "to "), 0, match.start())
    if unit == "C":
        return value >= 20 and match["amount"][0].isdigit()
    if unit in ("d", "s") and joined:
        return match.string.endswith("for ", 0, match.start())
    return kind == "time_h" or not match["amount"].isalpha()


@cache
def _unit(text: str, rules: Rules) -> tuple[str, float, float]:
    return next(
        (kind, factor, offset)
        for kind, table in (("temperature_k", "temperature_units"), ("time_h", "time_units"))
        for pattern, (factor, offset) in rules.table(table).items()
        if re.fullmatch(pattern, text)
    )


@cache
def _patterns(rules: Rules) -> tuple[re.Pattern[str], list[tuple[str, re.Pattern[str], float]]]:
    units = any_of([*rules.table("temperature_units"), *rules.table("time_units")])
    words = "|".join(sorted(rules.table("number_words"), key=len, reverse=True))
    measured = re.compile(
        r"(?<![\w.-])(?P<between>between )?(?P<minus>(?<=[ (])(?<!\d )-)?"
        rf"(?P<amount>{RANGE}(?:{LIST_SEPARATOR}{RANGE}){{0,8}}|(?i:{words}))"
        rf"(?: ?± ?[\d.]{{1,4}})?(?: more| additional| further)?(?P<space>[ -]{{0,2}})"
        rf"(?P<unit>{units})(?:(?<=°C)|(?!\w)){_RATE}"
    )
    phrases = [
        (kind, re.compile(rf"\b(?:{pattern})(?!\w)"), float(value))
        for kind, table in (("temperature_k", "temperature_phrases"), ("time_h", "time_phrases"))
        for pattern, value in rules.table(table).items()
    ]
    return measured, phrases
