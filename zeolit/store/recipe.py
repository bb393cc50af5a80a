"""A synthesis recipe, and the one spelling that each of its identifiers gets."""

import re
from dataclasses import dataclass, field
from functools import cache

from zeolit.errors import TableError, UsageError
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
    row: int
    failed: bool = False
    osda: str | None = None
    smiles: str | None = None
    gel: dict[str, float] = field(default_factory=dict)
    temperature_k: float | None = None
    time_h: float | None = None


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
