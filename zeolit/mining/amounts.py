"""Turning a gel's variables and ratios into moles."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import inf, isfinite

from zeolit.mining.quantities import LIST_SEPARATOR, NUMBER, RANGE, middle, number

# No more runs than this are read from one list of values.
_LONGEST_LIST = 12
_VALUE = rf"(?:{RANGE}|∞|infinity)(?![\d/:]|\.\d| ?(?:°|%|h\b|K\b|g\b|[A-Z][a-z]?\d?O))"
_VALUES = rf"(?P<values>{_VALUE}(?:{LIST_SEPARATOR}{_VALUE}){{0,{_LONGEST_LIST - 1}}})"
_IS = (
    r"(?: ?[=~] ?| (?:(?:was|were|is|are|being) )?(?:(?:set|fixed|kept|varied|adjusted|equals?"
    r"|rang(?:ed|es|ing)|var(?:ies|ying)|changed) )?"
    r"(?:(?:of|at|to|as|from|between|in the range(?: of)?) )?)"
    r"(?:about |ca\. )?"
)
_VARIABLE = re.compile(
    r"(?<![\w/.-])(?P<name>[a-zXYZ])(?: values?)?"
    r"(?: (?:is|was|represents?|denotes?|stands for) [^.=/()\d]{1,60}\(|,? \(?(?==)= ?|"
    rf"(?! \d){_IS}){_VALUES}"
)
_LETTERS = re.compile(r"\(([a-z](?:, ?[a-z]){1,4})\)(?: ?= ?| (?:was|were|is) )")
_TUPLE = re.compile(rf"\(({NUMBER}(?:, {NUMBER}){{1,4}})\)")
_BOUNDED = re.compile(rf"({NUMBER}) ?[<≤] ?([a-z]) ?[<≤] ?({NUMBER})")
_SIDE = (
    r"(?:n?\([A-Z]\w{0,7}\)(?![\dA-Z])|\([A-Z]\w{0,7}(?: ?\+ ?[A-Z]\w{0,7}){1,2}\)"
    r"|[A-Z](?:\w|\(OH\)){0,11}[+⁺⁻-]?)"
)
RATIO = rf"(?<![\w/:])(?P<top>{_SIDE})(?: ?[/:] ?|-to-)(?P<bottom>{_SIDE})(?! ?[/:] ?[A-Z(])"
_RATIO = re.compile(
    rf"{RATIO}(?: (?:molar|mole|atomic))?(?: ratios?)?(?: (?:in|of) the (?:\w+ )?(?:gel|mixture))?"
    rf"{_IS}{_VALUES}"
)
_ITEM = re.compile(rf"{RANGE}|∞|infinity")
_PIECE = re.compile(rf" ?([-+]?) ?({NUMBER})? ?([A-Za-z]?)(?:/({NUMBER}|[a-z]))?")
_SPAN = re.compile(rf"{NUMBER}(?: ?[-~] ?| to ){NUMBER}")


@dataclass(frozen=True)
class Ratio:
    """`Si/Al = 15, 30`: a ratio, and the values that it took."""

    top: str
    bottom: str
    values: tuple[float, ...]
    start: int
    end: int


def find_variables(text: str) -> dict[str, tuple[float, ...]]:
    """The values that a sentence gives to `x`, `y` and so on. A range gives its middle."""
    found: dict[str, tuple[float, ...]] = {
        m[2]: ((number(m[1]) + number(m[3])) / 2,) for m in _BOUNDED.finditer(text)
    }
    if letters := _LETTERS.search(text):
        runs = [run.split(", ") for run in _TUPLE.findall(text, letters.end())[:_LONGEST_LIST]]
        for letter, *values in zip(re.split(", ?", letters[1]), *runs, strict=False):
            found |= {letter: tuple(map(number, values))} if values else {}
    for match in _VARIABLE.finditer(text):
        found.setdefault(match["name"].lower(), _values(match))
    return found


def find_ratios(text: str) -> Iterator[Ratio]:
    """The ratios of two things to which a sentence gives values."""
    for match in _RATIO.finditer(text):
        yield Ratio(*ratio_sides(match), _values(match), *match.span())


def ratio_sides(match: re.Match[str]) -> tuple[str, str]:
    """The two names that `RATIO` matched, with n(Si) as Si."""
    top, bottom = (re.sub(r"^n?\((\w+)\)$", r"\1", match[side]) for side in ("top", "bottom"))
    return top, bottom


def variables_of(amount: str) -> list[str]:
    """The letters in an amount."""
    return re.findall(r"(?<![a-z])[a-z](?![a-z])", _bare(amount))


def evaluate(amount: str, values: Mapping[str, float]) -> float | None:
    """The moles that `0.5`, `1/30`, `2-4` or `1 - x` stands for; None if a variable is unknown."""
    if amount.replace(".", "", 1).isdecimal():
        return float(amount)
    if "/(" in amount:
        top, bottom = (evaluate(side, values) for side in amount.split("/(", 1))
        return round(top / bottom, 9) if top is not None and bottom else None
    text = re.sub(r"(?<=\d) (?=\d{3})", "", _bare(amount))
    text = re.sub(r"(?<=\d),(?=\d{1,2}$)", ".", text)
    if _SPAN.fullmatch(text):
        return middle(text)
    total, position = 0.0, 0
    while position < len(text):
        piece = _PIECE.match(text, position)
        if not piece or not (piece[2] or piece[3]):
            return None
        sign, digits, letter, divisor = piece.groups()
        factor = values.get(letter) if letter else 1.0
        below = values.get(divisor) if divisor and divisor.isalpha() else number(divisor or "1")
        if factor is None or not below:
            return None
        total += (-1 if sign == "-" else 1) * (number(digits) if digits else 1) * factor / below
        position = piece.end()
    return round(total, 9) if isfinite(total) and total >= 0 else None


def atoms_in(symbol: str, formula: str) -> int:
    """How often an element occurs in a simple formula: 2 for Al in Al2O3."""
    match = re.search(rf"{re.escape(symbol)}(?![a-z])(\d?)", formula)
    return int(match[1] or 1) if match else 1


def _bare(amount: str) -> str:
    return re.sub(r"(?<=[A-Za-z])\(\w+\)|[()\[\]]", "", amount).strip().lower()


def _values(match: re.Match[str]) -> tuple[float, ...]:
    text = match["values"]
    if match.string.endswith("between ", 0, match.start("values")):
        text = text.replace(" and ", "-", 1)
    middles = (middle(item) for item in _ITEM.findall(text))
    return tuple(inf if value is None else value for value in middles)
