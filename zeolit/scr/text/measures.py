"""The measures that a sentence names: NOx conversion, N2 selectivity, and those of other things."""

import re
from dataclasses import dataclass, replace
from functools import cache

from zeolit.mining.cues import any_of, lower_case
from zeolit.mining.rules import Rules

OTHER = "other"
_JOINT = r"(?:,? and |, | ?[/&+] ?| or )"
_SPLIT = re.compile(_JOINT)
_CATALYST = re.compile(r"[/@-]|\S* (?:catalyst|sample)")
_REACH = 60


@dataclass(frozen=True)
class Measure:
    """A noun with its substances, as in "NO and CO conversion"."""

    kinds: tuple[str, ...]
    """For each substance: `conversion`, `selectivity` or `other`."""
    start: int
    end: int
    is_bare: bool = False
    """It names no substance."""
    is_weak: bool = False
    """It has a value only if that stands next to it."""


@dataclass(frozen=True)
class _Patterns:
    nouns: re.Pattern[str]
    species: dict[str, re.Pattern[str]]
    before: re.Pattern[str]
    after: dict[str, re.Pattern[str]]


def find_measures(text: str, rules: Rules, elsewhere: bool = False) -> list[Measure]:
    """The measures of a sentence, in order.

    One without a substance is of NOx or N2, unless the sentence speaks of another reaction or, with
    `elsewhere`, the sentences before it did.
    """
    found: list[Measure] = []
    for noun in _patterns(rules).nouns.finditer(lower_case(text)):
        measure = _measure(text, str(noun.lastgroup), *noun.span(), rules)
        if measure and (not found or noun.start() >= found[-1].end):
            found.append(measure)
    if not found:
        return []
    is_reduction = bool(rules.cue("reduction").search(text))
    if not is_reduction and rules.cue("no_oxidation").search(text):
        return [replace(x, kinds=(OTHER,) * len(x.kinds)) for x in found]
    named = {kind for x in found if not x.is_bare and not x.is_weak for kind in x.kinds}
    if "conversion" not in named and (
        OTHER in named
        or (not is_reduction and (elsewhere or rules.cue("other_reaction").search(text)))
    ):
        return [replace(x, kinds=(OTHER,)) if x.is_bare else x for x in found]
    return found


def _measure(text: str, noun: str, start: int, end: int, rules: Rules) -> Measure | None:
    patterns = _patterns(rules)
    kind = "selectivity" if noun == "selectivity" else "conversion"
    tail = rules.cue("measure_tail").search(text, end, end + 30)
    end = tail.end() if tail and tail.start() == end else end
    names: list[str] = []
    if before := patterns.before.search(text, max(0, start - _REACH), start):
        names, start = _SPLIT.split(before["names"]), before.start()
    after = patterns.after[kind].match(text, end)
    # "The conversion of Cu/TiO2" names a catalyst, and so does "the NO conversion of CZW".
    if after and (not names or kind == "selectivity") and not _is_catalyst(text, after, patterns):
        is_product = not names or after["word"] != "of"
        names, end = (_SPLIT.split(after["names"]), after.end()) if is_product else (names, end)
    if noun == OTHER:
        return Measure((OTHER,), start, end, is_bare=True)
    is_wanted = patterns.species[kind].fullmatch
    kinds = tuple(kind if is_wanted(name.strip("()")) else OTHER for name in names)
    if kinds and rules.cue("after_oxidised").follows(text, end):
        kinds = (OTHER,)
    if noun == "weak" and kind not in kinds:
        return None
    if not kinds:
        return None if noun == "named" else Measure((kind,), start, end, is_bare=True)
    return Measure(kinds, start, end, is_weak=noun == "weak")


def _is_catalyst(text: str, after: re.Match[str], patterns: _Patterns) -> bool:
    is_wanted = any(pattern.match(after["names"]) for pattern in patterns.species.values())
    return not is_wanted and bool(_CATALYST.match(text, after.end()))


@cache
def _patterns(rules: Rules) -> _Patterns:
    species, measures = rules.table("species"), rules.table("measures")
    one = rf"(?:{any_of(x for patterns in species.values() for x in patterns)})(?![\w⁰])"
    names = rf"(?P<names>{one}(?:{_JOINT}{one}){{0,3}})"
    nouns = "|".join(f"(?P<{noun}>{any_of(measures[noun])})" for noun in measures)
    formed = r"(?:the )?(?:formation of |production of )?"
    return _Patterns(
        re.compile(rf"\b(?=[a-y])(?:{nouns})(?!\w)"),
        {kind: re.compile(any_of(species[kind])) for kind in ("conversion", "selectivity")},
        re.compile(
            rf"(?<![\w/]){names}(?:[ -]to[ -]N2)?(?: (?:catalytic|removal|reduction))?[ -]$"
        ),
        {
            "conversion": re.compile(rf" (?P<word>of|for) (?:the |both )?{names}"),
            "selectivity": re.compile(rf" (?P<word>to|towards?|for|of|into) {formed}{names}"),
        },
    )
