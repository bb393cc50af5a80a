"""The reagents and OSDAs that a sentence names, and the elements that each brings to a gel."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Literal

from zeolit.mining.formulas import SYMBOLS, formula_elements
from zeolit.mining.glossary import Glossary
from zeolit.mining.lexicon import Lexicon
from zeolit.mining.rules import Rules

Kind = Literal["reagent", "osda", "family", "additive"]

_FORMULA_LIKE = re.compile(
    r"(?<![A-Za-z])(?:[A-Z]|[(\[](?=[A-Z][\w()]{0,12}[)\]][\dA-Z]))"
    r"(?:[A-Za-z\d]|(?<=[a-z]0)\.(?=\d)|[(\[][A-Za-z\d()-]{1,14}[)\]]|[)\]](?=[\dA-Z])){0,40}"
)
_WORD = re.compile(r"[^\W\d_]{6,}")
_SYMBOL_AS_SOURCE = re.compile(
    r"\b([A-Z][a-z]|[BPKVF](?= sources?))(?:\([IV]{1,3}\))?"
    r"(?=(?:(?:,| and) [A-Z][a-z]?){0,3}[ -](?:sources?|precursors?|powder|foil|metal|salt|"
    r"\w{2,12}(?:ate|ide)|solution|complex|TEPA|EDTA)\b)"
)
_OXIDATION_STATE = r"(?: ?\([IVX]{1,4}\))?"
_PERCENT_BEFORE = re.compile(r"([\d.]{1,6}) ?(?:wt\.? ?)?%(?: of)? ?$")
_PERCENT_AFTER = re.compile(r"(?:[,:=(<≤ ]|content|of|is){1,5}([\d.]{1,6}) ?(?:wt\.? ?)?%")
_TRACE = re.compile(r"[:,]? ?[<≤]? ?(?:0\.\d+ ?(?:wt\.? ?)?%|[\d.]+ ?ppm)")
_CONJUNCTION = re.compile(r",? (?:or|nor|and) |/")


@dataclass(frozen=True)
class Chemical:
    """One mention of a substance."""

    name: str
    kind: Kind
    elements: frozenset[str]
    start: int
    end: int
    rule: str
    absent: bool = False
    """The sentence says that it was left out, or replaced."""


def find_chemicals(text: str, glossary: Glossary) -> list[Chemical]:
    """The chemicals of a sentence, in order, without apparatus and impurities."""
    rules = glossary.rules
    found: list[Chemical] = []
    for chemical in _mentions(text, rules, glossary):
        if _is_no_ingredient(chemical, text, rules):
            continue
        absent = _is_absent(chemical, found[-1] if found else None, text, rules)
        found.append(replace(chemical, absent=True) if absent else chemical)
    return found


def identify(name: str, glossary: Glossary) -> Chemical | None:
    """What a part of a gel or the head of a column is: a formula, a symbol or an abbreviation."""
    rules = glossary.rules
    symbol = re.sub(r"[\d⁰-⁹²³]?[+⁺⁻-]$", "", name)
    if "+" in symbol and symbol.startswith("("):  # As in (Si + Ge)/Al.
        parts = [identify(part.strip(), glossary) for part in symbol.strip("()").split("+")]
        elements = frozenset(e for part in parts if part for e in part.elements)
        return Chemical(name, "family", elements, 0, len(name), "sum") if elements else None
    if symbol in SYMBOLS:
        return _reagent(name, frozenset({symbol}), 0, len(name), "element symbol", rules)
    whole = [c for c in _mentions(name, rules, glossary) if c.end - c.start > len(name) / 2]
    if whole and whole[0].name != name:
        return whole[0]
    if whole:  # The paper may say which of its meanings TEA has.
        return (_defined(name, glossary) if whole[0].kind == "osda" else None) or whole[0]
    for short in dict.fromkeys((name, _without_ion(name, rules)[0])):
        if defined := _defined(short, glossary):
            return replace(defined, elements=defined.elements | _ion_elements(name, short))
    short = _without_ion(name, rules)[0]
    if short.rstrip("0123456789") in rules.words("osda_symbols"):
        return Chemical("", "osda", _ion_elements(name, short), 0, len(name), "OSDA symbol")
    return None


def _mentions(text: str, rules: Rules, glossary: Glossary | None = None) -> list[Chemical]:
    """Every mention. Of two that overlap the earlier and longer wins. A salt's words are joined."""
    candidates = [
        *_organics(text, rules),
        *_formulas(text, rules, glossary),
        *_named_reagents(text, rules),
        *(_outside_names(text, glossary) if glossary and glossary.mentions else ()),
    ]
    found: list[Chemical] = []
    for chemical in sorted(candidates, key=lambda c: (c.start, -c.end)):
        last = found[-1] if found else None
        if last and _is_same_substance(last, chemical, text):
            end = max(last.end, chemical.end)
            elements = last.elements | chemical.elements
            found[-1] = replace(last, name=text[last.start : end], elements=elements, end=end)
        elif not last or chemical.start >= last.end:
            found.append(chemical)
    return found


@lru_cache(maxsize=1024)
def _plain_mentions(text: str, rules: Rules) -> list[Chemical]:
    """`_mentions` in a definition, which is read again each time that its abbreviation is used."""
    return _mentions(text, rules)


def _is_same_substance(first: Chemical, second: Chemical, text: str) -> bool:
    is_salt = first.kind == second.kind == "reagent" and first.rule == second.rule
    return is_salt and first.rule == "reagent name" and text[first.end : second.start] in ("", " ")


def _reagent(
    name: str, elements: frozenset[str], start: int, end: int, rule: str, rules: Rules
) -> Chemical:
    return Chemical(name, "reagent", elements - rules.words("ignored"), start, end, rule)


def _named_reagents(text: str, rules: Rules) -> Iterator[Chemical]:
    vocabulary = _vocabulary(rules)
    spans = list(vocabulary.reagents.find(text))
    for word in _WORD.finditer(text):
        if elements := _by_ending(word[0].lower().removesuffix("s"), rules):
            spans.append((*word.span(), elements))
    for start, end, elements in spans:
        if text[start:end].lower().removesuffix("s") in rules.table("families"):
            yield Chemical(text[start:end], "family", elements, start, end, "family name")
            continue
        end = tail.end() if (tail := vocabulary.salt_tail.match(text, end)) else end
        yield _reagent(text[start:end], elements, start, end, "reagent name", rules)
    for match in _SYMBOL_AS_SOURCE.finditer(text):
        if match[1] in SYMBOLS and match[1] not in ("In", "As", "At", "No"):
            yield _reagent(match[0], frozenset({match[1]}), *match.span(), "element symbol", rules)


@lru_cache(maxsize=8192)
def _by_ending(word: str, rules: Rules) -> frozenset[str]:
    if word in rules.table("families"):
        return frozenset(rules.table("families")[word].split())
    endings = rules.table("reagent_endings")
    ending = max(filter(word.endswith, endings), key=len, default=None)
    return frozenset(endings[ending].split() if ending else ())


def _formulas(text: str, rules: Rules, glossary: Glossary | None) -> Iterator[Chemical]:
    """Formulas and abbreviations, which both start with a capital."""
    for match in _FORMULA_LIKE.finditer(text):
        word = match[0]
        if len(word) < 2 or word == "OH" or (word[1:].islower() and word.isalpha()):
            continue
        short, ion = _without_ion(word, rules)
        known = rules.table("osdas").get(short.removesuffix("2"))
        defined = _defined(word, glossary, in_brackets=True) if glossary else None
        elements = formula_elements(word, rules.words("ligands"))
        if defined and not elements:
            yield replace(defined, start=match.start(), end=match.end())
        elif word in rules.words("solvents"):
            yield Chemical(word, "additive", frozenset(), *match.span(), "additive")
        elif known is not None:
            known = known or ("tetraethylammonium" if short == "TEA" and ion else "")
            name = f"{known} {ion}".strip() + f" ({word})" if known else word
            yield Chemical(name, "osda", _ion_elements(word, short), *match.span(), "OSDA name")
        elif elements:
            if {"C", "H"} <= elements and "CO3" not in word:
                elements -= {"P"}
            yield _reagent(word, elements, *match.span(), "formula", rules)
        elif _is_called_osda(short, text, match.end(), rules):
            yield Chemical(word, "osda", frozenset(), *match.span(), "named as the OSDA")


def _is_called_osda(word: str, text: str, end: int, rules: Rules) -> bool:
    is_name = word.isalpha() and word not in rules.words("osda_symbols")
    return is_name and rules.cue("after_template").follows(text, end)


def _without_ion(word: str, rules: Rules) -> tuple[str, str]:
    """TPABr as TPA and bromide."""
    match = _vocabulary(rules).ion.fullmatch(word)
    if not match or word in rules.table("osdas"):
        return word, ""
    return match["cation"].strip("()[]"), rules.table("counter_ions").get(match["ion"], "")


def _ion_elements(word: str, cation: str) -> frozenset[str]:
    return frozenset({"F"} if word.removeprefix(cation).strip("-2") == "F" else ())


def _defined(word: str, glossary: Glossary, in_brackets: bool = False) -> Chemical | None:
    """The chemical that the paper abbreviates as this word."""
    rules, chemical = glossary.rules, None
    if not in_brackets and (text := glossary.after(word)):
        chemical = next((c for c in _plain_mentions(text, rules) if c.start < 12), None)
    if chemical is None and (text := glossary.before(word)):
        text = re.sub(r"(?: (?:aqueous|solution|cations?|\w{0,5}hydrate|powder))+$", "", text)
        found = _plain_mentions(text, rules) or list(_outside_names(text, glossary, anywhere=True))
        chemical = found[-1] if found and found[-1].end >= len(text) - 1 else None
    if chemical is None or chemical.kind == "family":
        return None
    is_symbol = word in rules.words("osda_symbols") or chemical.name.endswith(")")
    name = chemical.name if is_symbol else f"{chemical.name} ({word})"
    return replace(chemical, name=name, rule="abbreviation")


def _organics(text: str, rules: Rules) -> Iterator[Chemical]:
    for match in _vocabulary(rules).organic.finditer(text):
        start = _name_start(text, match.start())
        name = text[start : match.end()]
        word = text[start : match.end("ending")].lower()
        if word in rules.words("not_osdas") or _by_ending(word, rules):
            continue
        is_additive = any(part in name.lower() for part in rules.words("mesoporogens"))
        elements = frozenset({"F"} if name.endswith(" fluoride") else ())
        kind: Kind = "additive" if is_additive else "osda"
        yield Chemical(name, kind, elements, start, match.end(), "OSDA name")


def _name_start(text: str, position: int) -> int:
    """The start of the organic name around this position. It may have been broken at a space."""
    floor = max(0, position - 150)
    start = max(text.rfind(mark, floor, position) for mark in " :/=") + 1 or floor
    for _ in range(3):
        if not text.endswith(("yl ", "yl) ", "tetra ", "ylene ", "N, ", "- "), 0, start):
            break
        start = text.rfind(" ", floor, start - 1) + 1 or floor
    word = text[start:position]
    return start + 1 if word.startswith("(") and word.count("(") > word.count(")") else start


def _outside_names(text: str, glossary: Glossary, anywhere: bool = False) -> Iterator[Chemical]:
    """An outside recogniser's name is an OSDA if the sentence says so, or a reagent by its stem."""
    rules = glossary.rules
    for start, end, name in glossary.outside_names.find(text):
        if _mentions(name, rules) or name in rules.words("solvents"):
            continue
        stems = _vocabulary(rules).stems
        elements = frozenset(e for stem, found in stems if stem in name.lower() for e in found)
        if elements:
            yield _reagent(name, elements, start, end, "outside recogniser", rules)
        elif anywhere or rules.cue("after_template").follows(text, end):
            yield Chemical(name, "osda", frozenset(), start, end, "outside recogniser")


def _is_no_ingredient(chemical: Chemical, text: str, rules: Rules) -> bool:
    if not chemical.elements:
        return chemical.kind == "reagent"
    is_analysis = chemical.name in ("SiO2", "Al2O3") and text.count("%") > 3
    is_assayed = is_analysis or chemical.name in rules.words("assayed")
    if is_assayed and not rules.cue("gel_contents").search(text):
        before = _PERCENT_BEFORE.search(text, max(0, chemical.start - 16), chemical.start)
        if share := before or _PERCENT_AFTER.match(text, chemical.end):
            percent = float(re.sub(r"\.(?!\d)|\..*\.", "", share[1]) or 0)
            return percent < (7 if chemical.name == "Na2O" else 90)
        is_minor = chemical.name not in ("SiO2", "Al2O3")
        if is_minor and (analysis := rules.cue("raw_analysis").search(text, 0, chemical.start)):
            return not rules.cue("analysis_end").search(text, analysis.end(), chemical.start)
    if _TRACE.match(text, chemical.end) and " " not in chemical.name and chemical.rule != "formula":
        return True
    if rules.cue("after_apparatus").follows(text, chemical.end):
        return True
    return rules.cue("before_apparatus").precedes(text, chemical.start)


def _is_absent(chemical: Chemical, previous: Chemical | None, text: str, rules: Rules) -> bool:
    if previous and previous.absent:
        gap = text[previous.end : chemical.start]
        if gap == " (" or (_CONJUNCTION.fullmatch(gap) and gap != ", and "):
            return True
    is_absent = rules.cue("before_absent").precedes(text, chemical.start) or bool(
        rules.cue("after_absent").follows(text, chemical.end)
    )
    return is_absent and not rules.cue("partly").search(text)


@dataclass(frozen=True)
class _Vocabulary:
    reagents: Lexicon[frozenset[str]]
    stems: list[tuple[str, frozenset[str]]]
    salt_tail: re.Pattern[str]
    organic: re.Pattern[str]
    ion: re.Pattern[str]


@cache
def _vocabulary(rules: Rules) -> _Vocabulary:
    def either(names: frozenset[str] | dict[str, str]) -> str:
        return "|".join(map(re.escape, sorted(names, key=lambda name: (-len(name), name))))

    reagents = [
        (name, frozenset(elements.split()))
        for elements, names in rules.table("reagents").items()
        for name in names
    ]
    stems = [(name[:-3], found) for name, found in reagents if re.fullmatch(r"[a-z]{5,}ium", name)]
    ions = rules.table("counter_ions")
    salts = (
        rf"(?:di|tri)?(?:{either(frozenset(ions.values()))})|\w{{3,14}}fluoro\w{{3,8}}ate|cations?"
    )
    endings = either(rules.words("osda_endings"))
    cages = rf"(?:{either(rules.words('osda_parts'))})\S{{0,50}}?(?:ane|ene)"
    return _Vocabulary(
        Lexicon(reagents),
        stems,
        re.compile(rf"{_OXIDATION_STATE}(?: (?:{either(rules.words('anions'))})\b){{0,2}}"),
        re.compile(rf"(?P<ending>{endings}|{cages})(?:\)[a-z]*)?(?: ?(?i:{salts}))?\b"),
        re.compile(rf"(?P<cation>.+?)(?:[-·]?\(?(?P<ion>{either(ions)})\)?2?|(?<=\))2O|2?[+⁺])"),
    )
