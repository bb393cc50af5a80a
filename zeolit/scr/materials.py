"""What a catalyst is made from, and the part that each raw material plays."""

from functools import lru_cache

from zeolit.mining.rules import load_rules
from zeolit.scr.record import Record
from zeolit.scr.text.names import elements_of, parse_catalyst, supports


def elements(material: str) -> frozenset[str]:
    """Without those of water, anions and organics."""
    return elements_of(material, load_rules(pack="scr"))


def ingredients(record: Record) -> list[str]:
    """Its raw materials, and then its support and each metal if they don't account for it."""
    names = list(record.materials)
    for name in filter(None, (record.support, *record.metals)):
        given = frozenset().union(*map(elements, names))
        if not elements(name) <= given or (is_zeolite(name) and not any(map(is_zeolite, names))):
            names.append(name)
    return names


def composition(record: Record) -> frozenset[str]:
    """The elements of its `ingredients`."""
    return frozenset().union(*map(elements, ingredients(record)))


@lru_cache(maxsize=8192)
def is_zeolite(material: str) -> bool:
    """Whether it names a framework."""
    named = parse_catalyst(material, load_rules(pack="scr"))
    return bool(named.framework) or "zeolite" in material.lower()


def is_support(material: str) -> bool:
    """A zeolite, a known carrier, or what gives titania, alumina, silica or zirconia."""
    rules = load_rules(pack="scr")
    is_carrier = bool(elements(material)) and elements(material) <= rules.words("carriers")
    return is_carrier or is_zeolite(material) or any(supports(rules).find(material))


def is_metal_source(material: str) -> bool:
    """Whether it brings an active metal, and is no support."""
    has_metal = elements(material) & load_rules(pack="scr").words("active")
    return bool(has_metal) and not is_support(material)
