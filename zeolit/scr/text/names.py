"""The catalysts that a sentence names, and what a name says of metals, loadings and support."""

import re
from dataclasses import dataclass, field
from functools import cache, lru_cache

from zeolit.mining.chemicals import find_chemicals
from zeolit.mining.formulas import SYMBOLS
from zeolit.mining.glossary import empty_glossary
from zeolit.mining.lexicon import Lexicon
from zeolit.mining.products import cell_names, implied_elements
from zeolit.mining.rules import Rules

_PERCENT = r"\d{1,2}(?:\.\d{1,3})? ?(?:wt\.? ?%|% ?(?:wt\.?|\(w/w\))?) ?"
_PIECE = rf"(?:{_PERCENT}(?=[A-Z])|[A-Za-zα-ω\d]|\.(?=\d)|\((?:{_PERCENT}|[A-Za-z\d.:/]{{1,12}})\))"
_WORD = re.compile(rf"(?<![\w.%]){_PIECE}(?:{_PIECE}|[-/@_](?={_PIECE})){{1,60}}")
_LOADING = re.compile(
    rf"(?P<before>{_PERCENT})(?P<of>[A-Z][a-z]?(?:\d?O[\dx]?(?![a-z]))?)"
    rf"|(?P<species>[A-Z][a-z]?(?:\d?O[\dx]?)?)\((?P<after>{_PERCENT})\)"
)
_CHUNK = re.compile(r"[A-Z][A-Za-zδ\d.]*")
_SYMBOL = re.compile(r"([A-Z](?:[a-w]|(?<=D)y)?)[\d.]*[xyzδ]?")
_SALT = re.compile(
    r"\((?:NO3|SO4|CH3\w+|OH|NH[34]|acac|OAc|C\d?[HO]\w+)\)|^NH4[A-Z]|Cl\d?$|(?:NO3|CO3|SO4|OH)$|^KMnO4|^H\d"
)
_ADJECTIVE = re.compile(r"-(?:based|type|supported|[a-z]{2,}ed|containing|free|like|rich)\b.*")


@dataclass(frozen=True)
class Catalyst:
    """A name, and what it shows."""

    name: str
    metals: tuple[str, ...] = ()
    loadings: dict[str, float] = field(default_factory=dict)
    support: str | None = None
    framework: str | None = None


@dataclass(frozen=True)
class Mention:
    """A catalyst in a sentence."""

    catalyst: Catalyst
    start: int
    end: int


def find_catalysts(text: str, rules: Rules) -> list[Mention]:
    """The catalysts of a sentence, in order. Salts and gases are none."""
    found = []
    for word in _WORD.finditer(text):
        name, start = word[0], word.start()
        if name.islower() or (name[1:].islower() and name.isalpha() and len(name) > 2):
            continue
        if name.startswith("(") and name.endswith(")") and name.count("(") == 1:
            name, start = name[1:-1], start + 1
        end = start + len(name := _ADJECTIVE.sub("", name))
        if _SALT.search(name) or name in rules.words("not_labels") or name.endswith("-SCR"):
            continue
        catalyst = parse_catalyst(name, rules)
        is_called = rules.cue("after_catalyst").follows(text, end)
        is_formula = bool(catalyst.metals) and not re.fullmatch(
            rf"(?:{_PERCENT})?[A-Z][a-z]?\d?(?:\(\w+\))?", name
        )
        is_label = text.startswith((" catalyst", " sample"), end) and _is_label(name)
        if rules.cue("after_ingredient").follows(text, end):
            continue
        is_name = is_formula or is_label or (is_called and catalyst.metals)
        if is_name and (is_called or not rules.cue("before_ingredient").precedes(text, start)):
            found.append(Mention(catalyst, start, end))
    return found


def _is_label(name: str) -> bool:
    return sum(map(str.isupper, name)) > 1 or bool(re.fullmatch(r"[A-Z]\w*-?\d+", name))


@lru_cache(maxsize=4096)
def parse_catalyst(name: str, rules: Rules) -> Catalyst:
    """What a name such as 3 wt% Cu-SSZ-13 or V2O5-WO3/TiO2 shows."""
    active, support, framework = _split(name, rules)
    metals = [x for x in _symbols(active) if x not in rules.words("nonmetals")]
    if support is None and set(metals) - rules.words("carriers"):
        carrier = next((x for x in metals if x in rules.words("carriers")), None)
        oxides = {element: oxide for oxide, element in rules.table("support_elements").items()}
        support = oxides.get(carrier or "")
        metals = [x for x in metals if x != carrier]
    loadings = {
        x["of"] or x["species"]: float(re.split(r"[^\d.]", x["before"] or x["after"])[0])
        for x in _LOADING.finditer(name)
    }
    loadings = {key: x for key, x in loadings.items() if set(_symbols(key)) & set(metals)}
    return Catalyst(name, tuple(dict.fromkeys(metals)), loadings, support, framework)


def _split(name: str, rules: Rules) -> tuple[str, str | None, str | None]:
    """The active part of a name, its support, and that's IZA code."""
    for zeolite in cell_names(name, empty_glossary(rules)):
        # The zeolite pack's names take in their cations.
        cations = re.match(
            r"(?:(?:NH4|[A-Z][a-z]|[HVWK](?=[/,-]))[\d.]*[,/-]?(?![a-z]))*", zeolite.text
        )
        cut = zeolite.start + (cations.end() if cations else 0)
        cut = zeolite.start if cut >= zeolite.end else cut
        return name[:cut], name[cut : zeolite.end], zeolite.code
    active, slash, carrier = re.sub("@", "/", name).rpartition("/")
    if slash and not carrier[:1].isdigit() and _symbols(active):
        known = [support for _, _, support in supports(rules).find(carrier)]
        is_one = len(known) == 1 and len(set(_symbols(carrier)) - {"O"}) < 2
        return active, known[0] if is_one else carrier, None
    for start, _, support in supports(rules).find(name):
        if start and name[start - 1] == "-" and support != "CeO2":
            return name[:start], support, None
    return name, None, None


def _symbols(text: str) -> list[str]:
    """The elements of each part that is spelled with nothing else. CZW and NF are mere labels."""
    found = []
    for chunk in _CHUNK.findall(re.sub(_PERCENT, " ", text)):
        symbols = _SYMBOL.findall(chunk)
        is_whole = not _SYMBOL.sub("", chunk) and SYMBOLS.issuperset(symbols)
        is_label = chunk.isalpha() and chunk.isupper() and chunk not in ("V", "W", "K", "VW")
        found += symbols if is_whole and not is_label and "U" not in symbols else []
    return found


@lru_cache(maxsize=8192)
def elements_of(material: str, rules: Rules) -> frozenset[str]:
    """The elements of a raw material or a support, without those of water, anions and organics."""
    catalyst = parse_catalyst(material, rules)
    found = {
        x for chemical in find_chemicals(material, empty_glossary(rules)) for x in chemical.elements
    }
    found |= {*catalyst.metals, *_symbols(material.replace("(", " ").replace(")", " "))}
    found -= rules.words("ignored")
    for _, _, support in supports(rules).find(material):
        found |= set(rules.table("support_elements").get(support, "").split())
    if catalyst.framework or "zeolite" in material.lower():
        found |= implied_elements(material, rules) or {"Si", "Al"}
    return frozenset(found)


@cache
def supports(rules: Rules) -> Lexicon[str]:
    """The names of the supports that are no zeolites."""
    table = rules.table("supports")
    return Lexicon((name, support) for support in table for name in table[support])
