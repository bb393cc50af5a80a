"""Everything that one sentence says about a synthesis."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from zeolit.mining.amounts import Ratio, find_ratios
from zeolit.mining.chemicals import Chemical, find_chemicals, identify
from zeolit.mining.composition import Part, gel_parts
from zeolit.mining.gels import find_gels
from zeolit.mining.glossary import Glossary
from zeolit.mining.products import Name, find_names, with_roles
from zeolit.mining.quantities import Quantity
from zeolit.mining.records import Evidence
from zeolit.mining.sentences import Sentence
from zeolit.mining.steps import Action, find_actions

Conditions = dict[str, tuple[float, Evidence]]
"""A `temperature_k` and a `time_h`, where they are known."""

_GEL_LIKE = re.compile(r"O[2-5]|H2O|Si|Ge|Al|TEOS|silica")
_MIXING = frozenset({"add", "stir"})


@dataclass
class Statement:
    """A sentence. Each reading of it is made when it is first asked for."""

    sentence: Sentence
    glossary: Glossary
    opens_paragraph: bool = False
    _said: dict[str, bool] = field(default_factory=dict)

    def says(self, cue: str) -> bool:
        """Whether the sentence has this cue."""
        if cue not in self._said:
            self._said[cue] = self.glossary.rules.cue(cue).search(self.sentence.text) is not None
        return self._said[cue]

    def condition(self, quantity: Quantity, rule: str) -> tuple[float, Evidence]:
        """A temperature or a time of this sentence, with its evidence."""
        span = quantity.start, quantity.end
        return quantity.value, self.sentence.evidence(quantity.kind, quantity.value, *span, rule)

    @cached_property
    def actions(self) -> list[Action]:
        """Its steps."""
        return find_actions(self.sentence.text, self.glossary.rules)

    @cached_property
    def chemicals(self) -> list[Chemical]:
        """Its reagents and OSDAs, outside gels, ratios and the names of zeolites."""
        taken = [(name.start, name.end) for name in self.names] + self._gel_spans
        taken += [(ratio.start, ratio.end) for ratio in self.ratios]
        return [
            chemical
            for chemical in find_chemicals(self.sentence.text, self.glossary)
            if not any(start <= chemical.start < end for start, end in taken)
        ]

    @cached_property
    def names(self) -> list[Name]:
        """Its zeolites, with their roles."""
        text = self.sentence.text
        names = [
            name
            for name in find_names(text, self.glossary)
            if not any(start <= name.start < end for start, end in self._gel_spans)
        ]
        return with_roles(names, text, self.glossary.rules)

    @cached_property
    def gels(self) -> list[tuple[Part, ...]]:
        """Its gel compositions."""
        return [parts for parts, _ in self._gels]

    @cached_property
    def ratios(self) -> list[Ratio]:
        """Its molar ratios between chemicals."""
        text = self.sentence.text
        if ("/" not in text and ":" not in text) or self.says("not_gel"):
            return []
        return [
            ratio
            for ratio in find_ratios(text)
            if any(identify(side, self.glossary) for side in (ratio.top, ratio.bottom))
        ]

    @cached_property
    def treatment_at(self) -> int | None:
        """Where it turns to treating a finished zeolite. It is 0 if it does nothing else."""
        match = self.glossary.rules.cue("treatment").search(self.sentence.text)
        if not match or self.says("not_treatment"):
            return None
        if self._prepares_reagent(match.start()):
            return None
        crystallises = any(a.step == "crystallize" and a.end < match.start() for a in self.actions)
        if any(start > match.start() for start, _ in self._gel_spans):
            return None
        before = self.sentence.text[: match.start()]
        is_heated = any(a.step == "heat" and a.end < match.start() for a in self.actions)
        cues = map(self.glossary.rules.cue, ("vessel", "made"))
        is_heated = is_heated and any(cue.search(before) for cue in cues)
        has_synthesis = crystallises or is_heated or bool(self.gels)
        return match.start() if has_synthesis else 0

    @cached_property
    def made(self) -> list[Name]:
        """The zeolites whose synthesis it announces."""
        made = [name for name in self.names if name.role == "made"]
        return made if made and self.treatment_at != 0 else []

    @cached_property
    def mixes(self) -> bool:
        """Whether it puts things together, as opposed to listing them."""
        return any(action.step in _MIXING for action in self.actions) or self.says("amount")

    @cached_property
    def has_source(self) -> bool:
        """Whether it names a reagent that brings tetrahedral atoms."""
        tetrahedral = self.glossary.rules.words("tetrahedral")
        reagents = (c for c in self.chemicals if c.kind == "reagent" and not c.absent)
        return any(reagent.elements & tetrahedral for reagent in reagents)

    @cached_property
    def has_former(self) -> bool:
        """Whether its reagents could build a framework, and not merely modify one."""
        elements = {e for c in self.chemicals if c.kind == "reagent" for e in c.elements}
        return bool(elements & self.glossary.rules.words("formers")) or {"Al", "P"} <= elements

    @cached_property
    def makes_osda(self) -> bool:
        """Whether it tells how the OSDA was made, with reagents that never reach the gel."""
        first = self.chemicals[0] if self.chemicals else None
        is_subject = first is not None and first.kind == "osda" and first.start < 10
        is_subject = is_subject or self.says("osda_subject")
        return is_subject and self.says("made") and not (self.made or self.has_source)

    @cached_property
    def changes_product(self) -> bool:
        """Whether it reads "when KOH was added, zeolite L formed"."""
        is_result = any(name.role == "result" for name in self.names)
        return is_result and self.says("changed") and bool(self.chemicals) and not self.gels

    @cached_property
    def is_recap(self) -> bool:
        """Whether it names the reagents of the gel, which it may do after the procedure."""
        is_source = self.says("named_source") and not self.says("modifier")
        return self.treatment_at is None and (is_source or self.says("recap") or bool(self.gels))

    @cached_property
    def is_cited(self) -> bool:
        """Whether it tells of other people's work, or of a simulation."""
        return (self.says("cited") and not self.says("own")) or self.says("simulated")

    @cached_property
    def is_aside(self) -> bool:
        """Whether it is about other people's work or a measurement, and so no part of a recipe."""
        is_measurement = self.says("measurement") or (
            self.says("technique") and self.says("sample_preparation")
        )
        is_measurement = is_measurement and not (self.says("vessel") or self.gels)
        return self.is_cited or (is_measurement and not self.made)

    @cached_property
    def makes_other_material(self) -> bool:
        """Whether it announces the synthesis of something that is no zeolite."""
        rules, text = self.glossary.rules, self.sentence.text
        is_announced = self.says("made") or any(word in text for word in ("ynthes", "repar"))
        other = rules.cue("other_material").search(text) if is_announced else None
        if not other or self.made:
            return False
        subject = Name("", None, *other.span(), "other material")
        return with_roles([subject], text, rules)[0].role == "made"

    def _prepares_reagent(self, position: int) -> bool:
        """Whether what is exchanged or leached is the OSDA or a raw material, and no zeolite."""
        text = self.sentence.text
        has_organic = any(chemical.kind == "osda" for chemical in self.chemicals)
        if not self.names and self.has_former and (has_organic or self.says("template")):
            return True
        subject = next((c for c in self.chemicals if c.start < min(30, position)), None)
        if subject is None or any(name.start < position for name in self.names):
            return False
        if subject.kind == "osda":
            return "zeolit" not in text[:position].lower()
        return "Si" in subject.elements and text.startswith(("leach", "acid", "etch"), position)

    @cached_property
    def _gel_spans(self) -> list[tuple[int, int]]:
        return [span for _, span in self._gels]

    @cached_property
    def _gels(self) -> list[tuple[tuple[Part, ...], tuple[int, int]]]:
        text = self.sentence.text
        gels = list(find_gels(text, self.glossary.rules)) if _GEL_LIKE.search(text) else []
        if not gels or (self.says("not_gel") and "molar" not in text):
            return []
        self.glossary.define(text)
        found = ((gel_parts(g, self.sentence, self.glossary), (g.start, g.end)) for g in gels)
        return [(parts, span) for parts, span in found if parts]
