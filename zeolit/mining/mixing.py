"""The mixtures of a procedure: one for each gel, and for each value that a variable takes."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, takewhile

from zeolit.mining.amounts import Ratio, find_variables, variables_of
from zeolit.mining.chemicals import Chemical
from zeolit.mining.composition import Ingredient, Mixture, Part
from zeolit.mining.context import Context, Mention
from zeolit.mining.formulas import SYMBOLS
from zeolit.mining.procedures import WORK_UP, Procedure
from zeolit.mining.products import implied_elements, prefix_elements
from zeolit.mining.statements import Statement

_MOST_MIXTURES = 24
_ALTERNATIVE = re.compile(r"(?: \([^()]{1,60}\))?,? \(?or (?:[\d.]+ ?m?g (?:of )?)?(?:[a-z]+ )?")
_PURITY = re.compile(r"%[,)]")
_METAL = r"[A-Z][a-z]?\b[²³⁴⁺+]{0,2}"
_METALS = re.compile(
    r"\b(Me?|[TX])(?: ?= ?| (?:is|was|being|denotes) )"
    rf"({_METAL}(?:(?:, |,? or |,? and ){_METAL}){{0,9}})"
)


def find_mixtures(procedure: Procedure, parents: list[Mention], context: Context) -> list[Mixture]:
    """At least one mixture, which may be empty."""
    ingredients = (*_ingredients(procedure), *(_as_source(parent) for parent in parents))
    gels = _gels(procedure)
    variables: dict[str, tuple[float, ...]] = {}
    for statement in reversed(procedure.statements if gels else ()):
        variables |= find_variables(statement.sentence.text)
    ratios = _ratios(procedure)
    mixtures: list[Mixture] = []
    for parts in gels or [()]:
        mixture = Mixture(parts, ingredients).unlike(*map(Mixture, gels))
        choices = _with_metals(mixture, procedure.statements, context)
        for with_metal in choices if len(choices) > 1 else _with_choices(choices[0], procedure):
            for valued in _with_variables(with_metal, variables):
                if len(mixtures) < _MOST_MIXTURES:
                    mixtures += _with_ratios(valued, ratios, context)
    return _distinct(mixtures[:_MOST_MIXTURES])


def _distinct(mixtures: list[Mixture]) -> list[Mixture]:
    """Without repeats, or a gel with an open variable that another has with its value filled in."""
    unique = {(*m.gel().items(), *m.elements()): m for m in reversed(mixtures)}
    gels = [mixture.gel().items() for mixture in unique.values()]
    return [
        mixture
        for mixture in reversed(unique.values())
        if all(mixture.moles(part) is not None for part in mixture.parts)
        or not any(mixture.gel().items() < gel for gel in gels)
    ]


def mixture_of_notes(notes: list[Statement], context: Context) -> Mixture:
    """What the caption and the footnotes of a table say of every row."""
    general = [n for n in notes if n is notes[0] or n.gels or n.says("shared_note")]
    general = [n for n in general if n.treatment_at is None and not n.says("measured_note")]
    values = {
        name: found[0]
        for note in general
        for name, found in find_variables(note.sentence.text).items()
        if len(found) == 1
    }
    parts = next((note.gels[0] for note in general if note.gels), ())
    used = [(n, c) for n in general for c in n.chemicals if c.kind != "additive" and not c.absent]
    mixture = Mixture(parts, tuple(ingredient(*pair) for pair in used), values)
    for note in general:
        for ratio in note.ratios:
            evidence = note.sentence.evidence("gel", ratio.top, ratio.start, ratio.end, "ratio")
            mixture = mixture.with_ratio(
                ratio.top, ratio.bottom, ratio.values[0], evidence, context.glossary
            )
    return mixture


def ingredient(statement: Statement, chemical: Chemical) -> Ingredient:
    """A chemical with the place at which it is named."""
    span = chemical.start, chemical.end
    return Ingredient(
        chemical, statement.sentence.evidence("reagent", chemical.name, *span, chemical.rule)
    )


def _ingredients(procedure: Procedure) -> Iterator[Ingredient]:
    """The chemicals that went in. A mere list of reagents also holds those for later treatments."""
    named = {e for _, name in procedure.made for e in prefix_elements(name.text)}
    announcement = procedure.made[0][0] if procedure.made else None
    is_begun = announcement is None
    organic = {id(statement) for statement in _before_the_gel(procedure)}
    for statement, limit in procedure.synthesis():
        rules = statement.glossary.rules
        is_begun |= statement is announcement
        if statement.says("bought") and not (statement.made or statement.actions):
            continue
        is_list = (
            not is_begun
            or statement.says("source")
            or len(_PURITY.findall(statement.sentence.text)) > 2
        )
        is_used = statement.mixes or statement.made or statement.gels or statement.says("variant")
        usual = rules.words("tetrahedral") | rules.words("mineralisers") | named
        for chemical in statement.chemicals:
            if chemical.absent or chemical.kind == "additive" or chemical.start >= limit:
                continue
            if (statement.makes_osda or id(statement) in organic) and chemical.kind != "osda":
                continue
            if is_used or not is_list or (statement.says("source") and chemical.elements <= usual):
                yield ingredient(statement, chemical)


def _before_the_gel(procedure: Procedure) -> list[Statement]:
    """The sentences on something that was purified before any source went in: usually the OSDA."""
    lead = list(takewhile(lambda s: not (s.has_source or s.gels), procedure.statements))
    if len(lead) == len(procedure.statements) or any(
        n.role == "input" for s in lead for n in s.names
    ):
        return []
    purified = [i for i, s in enumerate(lead) if any(a.step in WORK_UP for a in s.actions)]
    return lead[: purified[-1] + 1] if purified else []


def _as_source(parent: Mention) -> Ingredient:
    statement, name = parent
    rules = statement.glossary.rules
    elements = implied_elements(name.text, rules)
    before = statement.sentence.text[max(0, name.start - 24) : name.start + 3]
    elements = elements or frozenset(
        {"Si"} if rules.cue("siliceous").search(before) else {"Si", "Al"}
    )
    elements |= prefix_elements(name.text) & rules.words("tetrahedral")
    chemical = Chemical(name.text, "family", elements, name.start, name.end, "parent zeolite")
    return ingredient(statement, chemical)


def _gels(procedure: Procedure) -> list[tuple[Part, ...]]:
    """The gels that were crystallised. A seed gel is only one of their ingredients."""
    stated = [s for s in procedure.statements if s.gels and s.treatment_at != 0]
    if len(stated) > 1:
        overall = [s for s in stated if s.says("overall_gel")]
        stated = overall or [s for s in stated if not s.says("seed_gel")] or stated
    return [parts for statement in stated for parts in statement.gels][:_MOST_MIXTURES]


def _ratios(procedure: Procedure) -> list[tuple[Statement, Ratio]]:
    """The ratios of the gel, as opposed to those of a seed, a parent zeolite or the product."""
    found = []
    limits = {id(statement): limit for statement, limit in procedure.synthesis()}
    for statement in procedure.statements:
        limit = limits.get(id(statement), 0)
        if not limit and statement.treatment_at is None and statement.says("gel_ratio"):
            limit = len(statement.sentence.text)
        for ratio in statement.ratios if limit else ():
            before = [name for name in statement.names if 0 < ratio.start - name.end < 45]
            is_foreign = before and before[-1].role in ("seed", "input", "bought")
            if ratio.start < limit and not is_foreign:
                found.append((statement, ratio))
    return found[:_MOST_MIXTURES]


def _with_choices(mixture: Mixture, procedure: Procedure) -> list[Mixture]:
    """A mixture for each reagent in "boric acid or alumina", unless the gel has them all."""
    in_gel = {element for part in mixture.parts for element in part.elements}
    for statement, limit in procedure.synthesis():
        text = statement.sentence.text
        reagents = [c for c in statement.chemicals if c.elements and not c.absent]
        reagents = [c for c in reagents if c.start < limit and text[c.start - 1 : c.start] != "("]
        for first, second in pairwise(reagents):
            differing = (first.elements ^ second.elements) - in_gel
            if differing and _ALTERNATIVE.fullmatch(text, first.end, second.start):
                return [_without(mixture, differing - c.elements) for c in (first, second)]
    return [mixture]


def _without(mixture: Mixture, elements: frozenset[str]) -> Mixture:
    kept = tuple(i for i in mixture.ingredients if not i.chemical.elements & elements)
    return replace(mixture, ingredients=kept)


def _with_metals(mixture: Mixture, statements: list[Statement], context: Context) -> list[Mixture]:
    """A mixture for each element in "where M = Na or K"."""
    for statement in statements if any(part.chemical is None for part in mixture.parts) else ():
        if match := _METALS.search(statement.sentence.text):
            symbols = [s for s in re.findall(r"[A-Z][a-z]?", match[2]) if s in SYMBOLS]
            filled = [mixture.with_metal(match[1], s, context.glossary) for s in symbols]
            if filled and filled[0].parts != mixture.parts:
                return [each.unlike(*filled) for each in filled]
    return [mixture]


def _with_variables(mixture: Mixture, variables: dict[str, tuple[float, ...]]) -> list[Mixture]:
    """Lists of equal length run together. Lists that can't be paired leave their amounts open."""
    used = {
        v: variables[v] for p in mixture.parts for v in variables_of(p.amount) if v in variables
    }
    fixed = {name: values[0] for name, values in used.items() if len(values) == 1}
    varied = {name: values for name, values in used.items() if len(values) > 1}
    if len({len(values) for values in varied.values()}) != 1:
        return [replace(mixture, values=fixed)]
    runs = zip(*varied.values(), strict=True)
    return [replace(mixture, values=fixed | dict(zip(varied, run, strict=True))) for run in runs]


def _with_ratios(
    mixture: Mixture, ratios: list[tuple[Statement, Ratio]], context: Context
) -> list[Mixture]:
    """Ratios fill in what the gel leaves open. One of them may take several values."""
    glossary, stated = context.glossary, mixture.gel()
    mixtures = [mixture]
    varied = {(ratio.top, ratio.bottom) for _, ratio in ratios if len(ratio.values) > 1}
    for statement, ratio in ratios:
        shown = f"{ratio.top}/{ratio.bottom}"
        evidence = statement.sentence.evidence("gel", shown, ratio.start, ratio.end, "ratio")
        is_open = len(ratio.values) > 1 and (len(varied) > 1 or len(mixtures) > 1)
        changed = [
            m.with_ratio(ratio.top, ratio.bottom, value, evidence, glossary)
            for m in mixtures
            for value in ([None] if is_open else ratio.values)
        ]
        if all(stated.items() <= m.gel().items() for m in changed):
            mixtures = changed
    if not stated and len(mixtures[0].gel()) < 3:
        # One ratio names elements, but is no gel.
        mixtures = [
            replace(m, parts=tuple(replace(p, amount="?") if m.moles(p) else p for p in m.parts))
            for m in mixtures
        ]
    return mixtures
