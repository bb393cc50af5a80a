"""Gel compositions, in the notations that papers use."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise

from zeolit.crystal.codes import iza_codes
from zeolit.mining.cues import Cue
from zeolit.mining.quantities import NUMBER
from zeolit.mining.rules import Rules

_PLAIN = rf"(?:\d{{1,2}} \d{{3}}(?= ?H2O)|[1-9]\d?,\d{{1,2}}(?= ?[A-Z])|{NUMBER})"
_LETTER = r"(?:[a-z](?![a-z])|[XYZ](?= ?[A-Z(][A-Za-z\d])(?! ?[A-Z][a-z]{3}))"
_OPERAND = rf"(?:{_PLAIN}(?! ?[gh]\b) ?{_LETTER}?|(?!g ){_LETTER})"
_SUM = rf"{_OPERAND}(?:(?: ?[-+~] ?| to |/(?=\d|{_LETTER})){_OPERAND}){{0,3}}"
_AMOUNT = rf"(?:{_OPERAND}/\({_SUM}\)|[(\[] ?{_SUM} ?[)\]](?:/\d)?|{_SUM})"
_GROUP = r"[(\[][A-Za-z][A-Za-z\d+-]{0,12}(?:\([A-Za-z\d]{1,6}\)\d?)?[)\]]"
_FORMULA = (
    rf"(?:\d,\d-|[a-z]-)?(?:[A-Z]|{_GROUP}(?=[A-Z\d]))"
    rf"(?:[A-Za-z\d]|{_GROUP}){{0,24}}(?:(?:-(?:OH|Br|TEPA|[A-Z]{{2,5}})|(?<=OH)/Br)\b)?"
    r"(?:[²³]?[⁺⁻]|[+-](?= ?[:/,)=]| (?![\d.A-Z(])))?"
)
_SEPARATOR = re.compile(
    r"(?: \([^():]{1,25}\)|\)(?= ?:))?"
    r"(?: ?: ?\((?=[\d.-]{1,12} [A-Z])| ?[:/·*×] ?|\.(?! )| \. | ?- ?|(?:[,;]|,? and) | )"
)
_LETTERED = Cue([r"\b(?:gel|solution|sample|run|batch|mixture|zeolite|route|method) $"])
# Between colons, a name may have any form: cyclam, 18-crown-6, C22-6-6Br2.
_ODD_TERM = re.compile(
    rf"(?:(?P<amount>{_AMOUNT}) )?(?P<name>(?=[\d,-]{{0,6}}[A-Za-z]{{2}}|[A-Z]|\d[A-Z]\d)"
    r"(?(amount)|(?![\d.]|[a-z][A-Z(]))[\w,'()-]{2,40})(?= ?:)"
)
# Each name before its amount: "SiO2 = 1, …", "SiO2, 1.0; …" and "(SiO2)10(Al2O3)1".
_NAME_THEN_AMOUNT = (
    rf"(?<![\w/:])(?<![/:] ){{name}} ?= ?(?P<amount>{_AMOUNT})(?![:/])",
    rf"(?<![\w/]){{name}}[,:]? (?P<amount>{NUMBER})(?= ?[;:,] ?[A-Z(]|\.?$| and [A-Z])",
    rf"\({{name}}\)(?P<amount>{NUMBER})",
)
_LIST_ITEM = re.compile(
    rf"[(\[]?(?:∞|{NUMBER}(?: ?[-~] ?{NUMBER})?(?![a-z]\b)(?! ?- ?[a-z]\b)"
    rf"|(?:{NUMBER}(?: ?[-+] ?)?)?[A-Za-z](?![A-Za-z])(?:\(\w{{2,6}}\))?)[)\]]?"
)
_LIST_JOINT = re.compile(r" ?[:/] ?")
_TO_LIST = re.compile(
    r"[^\d:/.]{0,70}?(?:[=:(]|\b(?:of|was|is|were|at|to|follows|being|proportions?|ratios?)\b)"
    r" ?(?:about |~ ?)?"
)
_FROM_LIST = re.compile(r"(?:\)? (?:molar ratios? )?(?:for|of|in) |,? \(| )(?:molar ratios? of )?")


@dataclass(frozen=True)
class Term:
    """One part of a gel."""

    name: str
    amount: str | None
    """As written: a number, a range, a fraction, or an expression such as `1 - x`."""
    start: int
    end: int


@dataclass(frozen=True)
class Gel:
    """A list of parts with their amounts."""

    terms: tuple[Term, ...]
    start: int
    end: int
    rule: str


def find_gels(text: str, rules: Rules) -> Iterator[Gel]:
    """Everything in a sentence that has the form of a composition, whatever its parts are."""
    term_pattern, listed_patterns = _patterns(rules)
    for pattern in listed_patterns:
        listed = [Term(m["name"], m["amount"], *m.span()) for m in pattern.finditer(text)]
        if len(listed) > 2 and all(b.start - a.end < 7 for a, b in pairwise(listed)):
            yield Gel(tuple(listed), listed[0].start, listed[-1].end, "gel of named amounts")
            return
    position = 0
    while first := term_pattern.search(text, position):
        if not first["amount"] and _is_label(first):
            position = first.end()
            continue
        terms, joints = _chain(first, text, term_pattern)
        position = terms[-1].end
        if len(terms) < 2:
            continue
        if all(term.amount is None for term in terms):
            gel = _with_listed_amounts(terms, text)
        else:
            gel = _with_own_amounts(terms, joints)
        if gel:
            position = max(position, gel.end)
            yield gel


def _is_label(term: re.Match[str]) -> bool:
    """Whether a word only introduces the gel, as in "Beta: 1 SiO2 …" and "gel B: 1 SiO2 …"."""
    name, text = term["name"], term.string
    if not text.startswith(": ", term.end()):
        return False
    is_word = name.istitle() and name.isalpha() and len(name) > 3
    is_lettered = len(name) == 1 and _LETTERED.precedes(text, term.start())
    return is_word or is_lettered or (name in iza_codes() and term.start() < 30)


def _chain(first: re.Match[str], text: str, pattern: re.Pattern[str]) -> tuple[list[Term], str]:
    """The terms that follow one another from here, and the kind of joint that they share."""
    terms = [Term(first["name"], first["amount"], *first.span())]
    kind = ""
    while joint := _SEPARATOR.match(text, terms[-1].end):
        mark = joint[0].rpartition(")")[2].strip(" (")
        match = pattern.match(text, joint.end())
        if mark == ":" and (odd := _ODD_TERM.match(text, joint.end())):
            match = odd if not match or odd.end() > match.end() else match
        this = "tight" if mark in (":", "/") else "list" if mark[:1] in (",", ";", "a") else mark
        if not match or (kind and this != kind and not _is_slip(kind, this, match)):
            break
        if this in ("", "-", "list") and bool(match["amount"]) != bool(terms[-1].amount):
            is_unit_amount = this == "-" or (this == "" and len(terms) == 1 and match["amount"])
            if not is_unit_amount:
                break
        is_word = match["name"].istitle() and len(match["name"]) > 4 and match["name"].isalpha()
        if (this == "" and not match["amount"]) or (this == "." and is_word):
            break
        kind = kind or this or " "
        kind = "" if kind == " " else kind
        terms.append(Term(match["name"], match["amount"], *match.span()))
    return terms, kind


def _is_slip(kind: str, joint: str, match: re.Match[str]) -> bool:
    """Among colons, a lost colon or a hydrate's dot doesn't end the gel."""
    return kind == "tight" and joint in ("", "·", ".") and bool(match["amount"])


def _with_own_amounts(terms: list[Term], joint: str) -> Gel | None:
    stated = sum(term.amount is not None for term in terms)
    if len(terms) < 3 and (stated < 2 or joint != "tight"):
        return None
    if stated < 2 and len(terms) < 4 and joint != "tight":
        return None
    filled = tuple(term if term.amount else replace(term, amount="1") for term in terms)
    return Gel(filled, terms[0].start, terms[-1].end, "gel with amounts")


def _with_listed_amounts(terms: list[Term], text: str) -> Gel | None:
    """Names on one side and a list of as many amounts on the other."""
    start, end = terms[0].start, terms[-1].end
    for amounts, first, last in _amount_lists(text, max(0, start - 160), end + 240):
        if len(amounts) != len(terms):
            continue
        follows = first >= end and _TO_LIST.fullmatch(text, end, first)
        if follows or (last <= start and _FROM_LIST.fullmatch(text, last, start)):
            named = tuple(replace(t, amount=a) for t, a in zip(terms, amounts, strict=True))
            return Gel(named, min(start, first), max(end, last), "gel with listed amounts")
    return None


def _amount_lists(text: str, start: int, end: int) -> Iterator[tuple[list[str], int, int]]:
    while item := _LIST_ITEM.search(text, start, end):
        first, start = item.start(), item.end()
        if first and text[first - 1].isalnum():
            continue
        amounts = [item[0]]
        joints = []
        while (joint := _LIST_JOINT.match(text, start)) and (
            item := _LIST_ITEM.match(text, joint.end())
        ):
            amounts.append(item[0])
            joints.append(joint[0].strip())
            start = item.end()
        opening = first + text.startswith("(", first)
        if len(amounts) > 1:
            yield amounts, opening, start
        if len(set(joints)) > 1:  # Between colons, a slash may make a fraction: 1:1/60:30.
            joined = "".join(map("".join, zip(amounts, [*joints, ""], strict=True)))
            yield joined.split(":"), opening, start


@cache
def _patterns(rules: Rules) -> tuple[re.Pattern[str], list[re.Pattern[str]]]:
    def either(name: str) -> str:
        return "|".join(re.escape(word) for word in sorted(rules.words(name)) if word.islower())

    words = (
        rf"(?:[\d,N']{{1,7}}-)?[a-z-]{{0,40}}(?:{either('osda_endings')})"
        rf"(?: (?:hydroxide|bromide))?|{either('solvents')}|{either('osda_symbols')}|silica|alumina"
    )
    name = rf"(?P<name>{_FORMULA}|(?:{words})\b)"
    amount = rf"(?P<amount>{_AMOUNT})(?: mol(?:es)?(?: of)?)? ?"
    # n(SiO2) means the moles of SiO2.
    term = rf"(?<![A-Za-z\d])(?:(?P<moles>n\()|{amount})?{name}(?(moles)\))"
    listed = [re.compile(form.replace("{name}", name)) for form in _NAME_THEN_AMOUNT]
    return re.compile(term), listed
