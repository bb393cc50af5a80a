"""A synthesis recipe, and the one spelling that each of its identifiers gets."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

from zeolit.errors import TableError, UsageError
from zeolit.mining.records import Evidence, Step
from zeolit.resources import rule_file


@dataclass(frozen=True)
class Paper:
    """What is known of a paper. Only the DOI is sure to be."""

    doi: str
    title: str | None = None
    authors: str | None = None
    journal: str | None = None
    year: int | None = None


@dataclass(frozen=True)
class Recipe:
    """One synthesis and one of its products."""

    paper: Paper | None
    product: str
    """As the source names it."""
    framework: str | None
    """Its IZA code, if it has one."""
    elements: frozenset[str]
    """Empty means unknown."""
    row: int | None
    """In its table, as a spreadsheet numbers it. None if it was mined."""
    failed: bool = False
    osda: str | None = None
    smiles: str | None = None
    gel: dict[str, float] = field(default_factory=dict)
    temperature_k: float | None = None
    time_h: float | None = None
    seeds: str | None = None
    steps: tuple[Step, ...] = ()
    doubts: tuple[str, ...] = ()
    evidence: tuple[Evidence, ...] = ()

    @property
    def phase(self) -> str:
        """The product, spelled the same before and after the user adds it as a framework."""
        return (self.framework or self.product.strip(" *-")).upper()

    def quotes(self, element: str | None = None) -> dict[str, str]:
        """The sentences or rows behind a label, each with its place.

        They name the product, and the element or, if none does, the elements that are used.
        """
        elements = [x for x in self.evidence if x.field in ("element", "row")]
        named = [x for x in elements if x.value == element]
        product = [x for x in self.evidence if x.field == "framework"]
        own = [x for x in product if x.value == self.framework] or product
        shown: Iterable[Evidence] = [*(named or elements), *own[:1]] or self.evidence[:1]
        places: dict[str, str] = {}
        for evidence in shown:
            places.setdefault(evidence.quote, evidence.place)
        return places


@cache
def _element_names() -> dict[str, str]:
    from ase.data import atomic_names, chemical_symbols

    names = {symbol.lower(): symbol for symbol in chemical_symbols[1:]}
    names |= {n.lower(): s for n, s in zip(atomic_names[1:], chemical_symbols[1:], strict=True)}
    return {**names, **rule_file("zeolite", "chemicals")["aliases"]}


def element_symbol(text: str) -> str | None:
    """The symbol for `ge`, `Na+` or `fluoride`; None for anything that isn't an element."""
    name = re.sub(r"\d?[+-]$", "", text.strip())
    exact: dict[str, str] = rule_file("zeolite", "chemicals")["exact_aliases"]
    return exact.get(name) or _element_names().get(name.lower())


def require_element(text: str) -> str:
    """`element_symbol` for an argument that has to be an element."""
    if symbol := element_symbol(text):
        return symbol
    raise UsageError(f"{text!r} is not a chemical element")


def parse_elements(text: str) -> frozenset[str]:
    """The elements of a typed list. An unknown word is refused: dropping it would mean "absent"."""
    elements = set()
    for word in re.findall(r"[^\s,;/|\[\]'\"]+", _additives().sub(" ", text)):
        if (symbol := element_symbol(word)) is not None:
            elements.add(symbol)
        elif word.lower() not in ("and", "&", "+"):
            raise TableError(f"{word!r} is not an element. List symbols, such as 'Si Al Na F'")
    return frozenset(elements)


@cache
def _additives() -> re.Pattern[str]:
    groups = rule_file("zeolite", "chemicals")["additives"].values()
    names = sorted((name for group in groups for name in group), key=len, reverse=True)
    return re.compile(rf"(?i)(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)[+-]?")
