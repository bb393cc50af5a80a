"""The elements of a chemical formula."""

import re
from functools import lru_cache

_PERIODIC_TABLE = """
H He Li Be B C N O F Ne Na Mg Al Si P S Cl Ar K Ca Sc Ti V Cr Mn Fe Co Ni Cu Zn Ga Ge As Se Br Kr Rb
Sr Y Zr Nb Mo Ru Rh Pd Ag Cd In Sn Sb Te I Xe Cs Ba La Ce Pr Nd Sm Eu Gd Tb Dy Ho Er Tm Yb Lu Hf Ta
W Re Os Ir Pt Au Hg Tl Pb Bi Th U
"""
SYMBOLS = frozenset(_PERIODIC_TABLE.split())

_ANIONS = frozenset({"O", "F", "Cl", "Br", "I"})
_FORMULA = re.compile(r"(?:(?:[A-Z][a-z]?|[)\]])(?:0\.\d{1,3}|[1-9]\d?)?|[(\[])+")
_SYMBOL = re.compile(r"[A-Z][a-z]?")


@lru_cache(maxsize=4096)
def formula_elements(text: str, ligands: frozenset[str] = frozenset()) -> frozenset[str]:
    """The elements of an oxide, a salt or a complex; none if the text is no such formula.

    Many abbreviations spell elements too (PVP, CBV760, NaY), so a formula must have an anion, and
    capitals alone are not enough. `ligands` are abbreviations that may stand in it, such as acac.
    """
    if text.isalpha() and text.isupper():
        return frozenset()
    plain = _ligand_pattern(ligands).sub("(O)", text) if ligands else text
    if not _FORMULA.fullmatch(plain):
        return frozenset()
    elements = frozenset(_SYMBOL.findall(plain))
    if len(elements) < 2 or not elements <= SYMBOLS or not elements & _ANIONS:
        return frozenset()
    return elements


@lru_cache(maxsize=8)
def _ligand_pattern(ligands: frozenset[str]) -> re.Pattern[str]:
    names = "|".join(map(re.escape, sorted(ligands, key=lambda name: (-len(name), name))))
    return re.compile(rf"(?:(?<=[(\[])|-?(?=[A-Z]))(?:{names})(?![a-z])")
