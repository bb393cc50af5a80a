"""What went into one run: its gel in moles, its elements and its OSDAs, each with its evidence."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from math import inf

from zeolit.mining.amounts import atoms_in, evaluate
from zeolit.mining.chemicals import Chemical, identify
from zeolit.mining.gels import Gel
from zeolit.mining.glossary import Glossary
from zeolit.mining.records import Evidence
from zeolit.mining.rules import Rules
from zeolit.mining.sentences import Sentence


@dataclass(frozen=True)
class Part:
    """A term of a gel, and the substance that it names if that is known."""

    name: str
    amount: str
    chemical: Chemical | None
    evidence: Evidence

    @property
    def elements(self) -> frozenset[str]:
        """The synthesis elements that it brings."""
        return self.chemical.elements if self.chemical else frozenset()

    def unnamed(self) -> "Part":
        """The same part or, if it is an OSDA, one that stands for any OSDA."""
        if self.chemical and self.chemical.kind == "osda" and self.chemical.name:
            return replace(self, name="OSDA", chemical=replace(self.chemical, name=""))
        return self


@dataclass(frozen=True)
class Ingredient:
    """A reagent or an OSDA that the prose names."""

    chemical: Chemical
    evidence: Evidence


@dataclass(frozen=True)
class Mixture:
    """The contents of one run."""

    parts: tuple[Part, ...] = ()
    ingredients: tuple[Ingredient, ...] = ()
    values: Mapping[str, float] = field(default_factory=dict)
    """Of the variables in the amounts."""
    metals: Mapping[str, str] = field(default_factory=dict)
    """The element that a letter such as M stands for."""

    def moles(self, part: Part) -> float | None:
        """The amount of a part, if it is known."""
        return evaluate(part.amount, self.values)

    def gel(self) -> dict[str, float]:
        """The parts whose amounts are known and not zero."""
        return {part.name: moles for part in self.parts if (moles := self.moles(part))}

    def elements(self) -> dict[str, Evidence]:
        """Each element with its first evidence, leaving out those whose part of the gel is 0."""
        present = [part for part in self.parts if self.moles(part) != 0]
        found: dict[str, Evidence] = {}
        for part in reversed(present):
            found |= dict.fromkeys(part.elements, part.evidence)
        zero = {element for part in self.parts for element in part.elements} - found.keys()
        for ingredient in self.ingredients:
            if not ingredient.chemical.elements & zero:
                found = dict.fromkeys(ingredient.chemical.elements, ingredient.evidence) | found
        return {e: replace(found[e], field="element", value=e) for e in sorted(found)}

    def osdas(self) -> dict[str, Evidence]:
        """Each OSDA by its fullest name. Those of the gel stand in for those of the prose."""
        parts = [p for p in self.parts if p.chemical and p.chemical.kind == "osda"]
        named = [(p.chemical.name, p.evidence) for p in parts if p.chemical and self.moles(p) != 0]
        if not parts or any(not name for name, _ in named):
            organics = (i for i in self.ingredients if i.chemical.kind == "osda")
            named += [(i.chemical.name, i.evidence) for i in organics]
        found: dict[str, Evidence] = {}
        for name, evidence in sorted(named, key=lambda pair: -len(pair[0])):
            if name and not any(_letters(name) in _letters(longer) for longer in found):
                found[name] = replace(evidence, field="osda", value=name)
        return found

    def with_ratio(
        self, top: str, bottom: str, value: float | None, evidence: Evidence, glossary: Glossary
    ) -> "Mixture":
        """The same mixture with the amount that a ratio fixes, adding any part that is new."""
        parts = list(self.parts)
        sides = [self._side(name, parts, evidence, glossary) for name in (top, bottom)]
        (upper, upper_count), (lower, lower_count) = sides
        if value in (0, inf):
            index = lower if value else upper
            parts[index] = replace(parts[index], amount="0", evidence=evidence)
        if upper == lower or value is None or value in (0, inf):
            return replace(self, parts=tuple(parts))
        upper_moles, lower_moles = (self.moles(parts[index]) for index in (upper, lower))
        is_reference = "Si" in parts[upper].elements and "Si" not in parts[lower].elements
        if upper_moles is None and lower_moles is None:
            index = upper if is_reference else lower
            if any(map(self.moles, parts)):
                return replace(self, parts=tuple(parts))
            parts[index] = replace(parts[index], amount="1")
            upper_moles, lower_moles = (1.0, None) if is_reference else (None, 1.0)
        if upper_moles is not None and (lower_moles is None or is_reference):
            index, moles = lower, upper_moles * upper_count / lower_count / value
        else:
            index, moles = upper, value * (lower_moles or 0) * lower_count / upper_count
        if 1e-6 < moles < 1e6:
            parts[index] = replace(parts[index], amount=f"{moles:.6f}", evidence=evidence)
        return replace(self, parts=tuple(parts))

    def with_amount(
        self, name: str, moles: float | None, evidence: Evidence, glossary: Glossary
    ) -> "Mixture":
        """The same mixture with this much of one part, or with some of it."""
        parts = list(self.parts)
        index, _ = self._side(name, parts, evidence, glossary)
        amount = "?" if moles is None else f"{moles:.6f}"
        parts[index] = replace(parts[index], amount=amount, evidence=evidence)
        return replace(self, parts=tuple(parts))

    def with_metal(self, letter: str, symbol: str, glossary: Glossary) -> "Mixture":
        """The same mixture with M2O3 read as Ga2O3. An empty symbol means that there is none."""
        parts = list(self.parts)
        for index, part in enumerate(parts):
            if re.fullmatch(
                rf"{letter}(?:[\dx]?O[\dxy]?|\(?OH\)?\d?|F|Cl|Br|\(NO3\)\d|[+⁺])?", part.name
            ):
                name = symbol + part.name.removeprefix(letter)
                filled = replace(part, name=name, chemical=identify(symbol, glossary))
                parts[index] = filled if symbol else replace(part, amount="0")
        return replace(self, parts=tuple(parts), metals={**self.metals, letter: symbol or letter})

    def unlike(self, *others: "Mixture") -> "Mixture":
        """The same mixture without the reagents for elements that only the others' gels have."""
        elsewhere = {e for other in others for part in other.parts for e in part.elements}
        elsewhere -= {e for part in self.parts for e in part.elements}
        kept = tuple(i for i in self.ingredients if not i.chemical.elements & elsewhere)
        return replace(self, ingredients=kept)

    def _side(
        self, name: str, parts: list[Part], evidence: Evidence, glossary: Glossary
    ) -> tuple[int, int]:
        """The index of the part that a name means, and how many of the name a mole of it holds."""
        names = [part.name for part in parts]
        if name in names:
            return names.index(name), 1
        chemical = identify(name, glossary)
        if chemical and chemical.kind == "osda":
            organics = [i for i, p in enumerate(parts) if p.chemical and p.chemical.kind == "osda"]
            alike = [i for i in organics if names[i].startswith(name.rstrip("+⁺"))]
            if len(alike) == 1 or (len(organics) == 1 and not chemical.name):
                return (alike or organics)[0], 1
        for index, part in enumerate(parts if chemical and len(chemical.elements) == 1 else ()):
            if chemical and part.elements == chemical.elements:
                [symbol] = chemical.elements
                if (held := atoms_in(symbol, part.name)) >= (asked := atoms_in(symbol, name)):
                    return index, held // asked
        parts.append(Part(name, "?", chemical, evidence))
        return len(parts) - 1, 1


def gel_parts(gel: Gel, sentence: Sentence, glossary: Glossary) -> tuple[Part, ...]:
    """The parts of a gel; none if it has nothing to build a framework from."""
    parts = tuple(
        Part(
            term.name,
            term.amount or "1",
            identify(term.name, glossary),
            sentence.evidence("gel", f"{term.amount} {term.name}", gel.start, gel.end, gel.rule),
        )
        for term in gel.terms
    )
    elements = {element for part in parts for element in part.elements}
    known = sum(part.chemical is not None for part in parts)
    is_gel = elements & glossary.rules.words("tetrahedral") and 2 * known >= len(parts)
    return parts if is_gel else ()


def can_form_framework(elements: Iterable[str], rules: Rules) -> bool:
    """Whether the elements include silicon or germanium, or those of a phosphate framework."""
    found = set(elements)
    is_phosphate = bool(found & {"P", "As"} and found & rules.words("phosphate_formers"))
    return is_phosphate or bool(found & rules.words("formers"))


def _letters(name: str) -> str:
    return re.sub(r"\W", "", name.lower())
