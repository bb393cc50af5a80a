"""The zeolites that a sentence names, and the part that each plays in it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Literal

from zeolit.crystal.codes import iza_codes, parse_code
from zeolit.mining.chemicals import identify
from zeolit.mining.cues import any_of
from zeolit.mining.formulas import SYMBOLS
from zeolit.mining.glossary import Glossary
from zeolit.mining.lexicon import Lexicon
from zeolit.mining.rules import Rules

Role = Literal["made", "result", "seed", "input", "bought", "compared", "other"]

_NUMBERED = re.compile(r"(?<![A-Za-z])([A-Z][A-Za-z]{1,13})(4(?=-))?\]?[- ]?(\d{1,3})(?!\d|\.\d)")
_PHOSPHATE = re.compile(r"(?:APO|APSO|A[lL]PO|GaPO)$")
_CODE = re.compile(r"(?<![A-Za-z\d])(?:H|Na|K)?([A-Z]{3})(?![A-Za-z])")
_ABBREVIATION = re.compile(r"(?<![\w-])[A-Z][A-Za-z]{0,5}-?\d{0,2}(?![\w])")
_PREFIX = re.compile(r"(?:\[?(?:[A-Z][a-z]?[,/]?){1,3}\]?-|\[\w{1,5}\]|(?:SAPO|AlPO4?)-)$")
_OTHER_CLAUSE = re.compile(r"(?<!which)(?<!that) (?:was|were) (?!used as)")
_HEADING = re.compile(r"[\d.() ]{0,8}(?:[\w-]+ )?")
_LISTED = re.compile(
    r"(?: zeolites?)?(?: \([^()]{0,40}\))?(?:,? (?:and|or) |, | ?[/+@] ?)(?:[\w%]+ )?\S{0,6}"
)


@dataclass(frozen=True)
class Name:
    """One mention of a zeolite."""

    text: str
    code: str | None
    start: int
    end: int
    rule: str
    role: Role = "other"


def find_names(text: str, glossary: Glossary) -> list[Name]:
    """The zeolites of a sentence, in order and without their roles."""
    rules = glossary.rules
    names = _plain_names(text, rules)
    names = [n for n in names if n.rule != "framework code" or not _is_amine(n, text, glossary)]
    # Two capitals, such as HY, mean too many other things.
    names = [
        n
        for n in names
        if len(n.text) > 2 or n.text[1:].islower() or "β" in n.text or glossary.is_about_zeolites
    ]
    for match in _ABBREVIATION.finditer(text):
        word = match[0]
        if word[1:].islower() or not (before := glossary.before(word)):
            continue
        meant = _names_in_definition(before, rules)
        if meant and before[meant[-1].end :] in ("", " zeolite") and word not in SYMBOLS:
            names.append(Name(word, meant[-1].code, *match.span(), "abbreviation"))
    return _without_overlaps(names)


def cell_names(text: str, glossary: Glossary) -> list[Name]:
    """The zeolites of a table's cell or of a heading, where any code is a framework."""
    codes = [m for m in _CODE.finditer(text) if m[1] in iza_codes()]
    bare = [Name(m[0], m[1], *m.span(), "framework code") for m in codes]
    return _without_overlaps([*find_names(text, glossary), *bare])


def with_roles(names: list[Name], text: str, rules: Rules) -> list[Name]:
    """The same names, each with what the sentence does with it."""
    made = rules.cue("made").search(text) if names else None
    placed: list[Name] = []
    for name in names:
        role = _role(name, text, made.start() if made else None, rules)
        if placed and role in ("other", "made") and _is_listed(placed[-1], name, text):
            role = placed[-1].role
        if (
            placed
            and text[placed[-1].end : name.start] == " ("
            and name.code
            and role == placed[-1].role
        ):
            # In "hexagonal faujasite (EMC-2)" the second name is the exact one.
            placed[-1] = replace(placed[-1], code=name.code)
        placed.append(replace(name, role=role))
    return placed


def implied_elements(name: str, rules: Rules) -> frozenset[str]:
    """The elements that a name such as SAPO-34 or TS-1 stands for."""
    table = rules.table("implied_elements")
    return frozenset(next((table[key] for key in table if re.search(key, name)), "").split())


def prefix_elements(name: str) -> frozenset[str]:
    """The symbols that lead a name: Cu in Cu-SSZ-13, Co in CoAPO-5 and B in [B]-MFI."""
    prefix = re.match(r"\[?((?:[A-Z][a-z][,/-]?|[BKV][,/\]-]){1,3})(?![a-z])", name)
    return SYMBOLS.intersection(re.findall(r"[A-Z][a-z]?", prefix[1]) if prefix else ())


def _is_listed(first: Name, second: Name, text: str) -> bool:
    gap = text[first.end : second.start]
    return gap in (" (", " zeolite (") or _LISTED.fullmatch(gap) is not None


def _role(name: Name, text: str, made_at: int | None, rules: Rules) -> Role:
    def has(role: str, side: str) -> bool:
        cue = rules.cue(f"{side}_{role}")
        return (
            cue.precedes(text, name.start)
            if side == "before"
            else bool(cue.follows(text, name.end))
        )

    is_subject = made_at is not None and name.start < made_at
    is_subject = is_subject and not _OTHER_CLAUSE.search(text, name.end, (made_at or 1) - 1)
    if rules.cue("before_matched").precedes(text, name.start) and rules.cue("diffraction").search(
        text
    ):
        return "result"
    if has("compared", "before") or has("missing", "after"):
        return "compared"
    if has("seed", "after") or has("seed", "before"):
        is_made = is_subject and "seeded" not in text[: name.start].lower()
        is_made = is_made and not has("input", "before")
        return "made" if is_made or has("made", "before") else "seed"
    if (has("bought", "before") or has("bought", "after")) and not has("made", "before"):
        return "input" if has("input", "before") or has("input", "after") else "bought"
    if has("made", "before") and not has("input", "after"):
        return "made"
    if has("intended", "after") and not is_subject:
        return "made" if name.start < 25 else "result"
    is_converted = text.endswith(("to ", "into "), 0, name.start) and has("result", "before")
    if not is_converted and (has("input", "before") or has("input", "after")):
        return "made" if is_subject and text[: name.start].lower().endswith("parent ") else "input"
    is_heading = _HEADING.fullmatch(text, 0, name.start) and has("heading", "after")
    if is_subject or is_heading or (name.start < 25 and has("made", "after")):
        return "made"
    return "result" if has("result", "before") or has("result", "after") else "other"


def _is_amine(name: Name, text: str, glossary: Glossary) -> bool:
    """MOR is also morpholine, and CHA cyclohexylamine."""
    chemical = identify(name.text, glossary)
    if chemical is None or chemical.rule != "abbreviation":
        return False
    return not glossary.rules.cue("after_code").follows(text, name.end)


def _plain_names(text: str, rules: Rules) -> list[Name]:
    lexicon, pattern, codes = _vocabulary(rules)
    names = [_named(text, a, b, code, "material name") for a, b, code in lexicon.find(text)]
    for match in pattern.finditer(text):
        names.append(_named(text, *match.span(), codes[match.lastgroup or ""], "material pattern"))
    for match in _NUMBERED.finditer(text):
        if code := _numbered_code(match[1], match[2] or "", match[3], rules):
            names.append(_named(text, *match.span(), code, "material name"))
    names += _codes(text, rules)
    return _without_overlaps(names)


_names_in_definition = lru_cache(maxsize=1024)(_plain_names)


def _named(text: str, start: int, end: int, code: str, rule: str) -> Name:
    if prefix := _PREFIX.search(text, max(0, start - 12), start):
        start = prefix.start()
    return Name(text[start:end], None if code == "none" else code, start, end, rule)


@lru_cache(maxsize=4096)
def _numbered_code(letters: str, four: str, digits: str, rules: Rules) -> str | None:
    """The code of HZSM-5 or CoAPO-34, `none` for a zeolite without one, and None for any other."""
    if _PHOSPHATE.search(letters):
        numbers = rules.table("phosphates")
        known = next((code for code in numbers if int(digits) in numbers[code]), None)
        return known or (None if digits == "4" and not four else "none")
    for cut in range(len(letters) - 1):
        prefix, series = letters[:cut], letters[cut:]
        symbols = re.findall(r"[A-Z][a-z]?|.", prefix)
        if SYMBOLS.issuperset(symbols) and (len(series) > 2 or not prefix):
            if code := _vocabulary(rules)[0].get(f"{series}-{digits}"):
                return code
            if series in rules.words("series"):
                return "none"
    return None


def _codes(text: str, rules: Rules) -> Iterator[Name]:
    for match in _CODE.finditer(text):
        code = match[1]
        if code in iza_codes() and (
            code in rules.words("plain_codes")
            or rules.cue("after_code").follows(text, match.end())
            or rules.cue("before_code").precedes(text, match.start())
        ):
            yield _named(text, *match.span(), code, "framework code")


def _without_overlaps(names: list[Name]) -> list[Name]:
    kept: list[Name] = []
    for name in sorted(names, key=lambda n: (n.start, -n.end)):
        if not kept or name.start >= kept[-1].end:
            kept.append(name)
    return kept


@cache
def _vocabulary(rules: Rules) -> tuple[Lexicon[str], re.Pattern[str], dict[str, str]]:
    materials, patterns = rules.table("materials"), rules.table("material_patterns")
    lexicon = Lexicon((n, parse_code(key) or key) for key in materials for n in materials[key])
    groups = {f"name{index}": key for index, key in enumerate(patterns)}
    either = "|".join(f"(?P<{group}>{any_of(patterns[key])})" for group, key in groups.items())
    codes = {group: parse_code(key) or key for group, key in groups.items()}
    return lexicon, re.compile(rf"(?<!\w)(?=\w)(?:{either})(?!\w)"), codes
