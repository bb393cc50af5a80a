"""Recipes from the running text of an article."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from zeolit.articles.document import Section
from zeolit.mining.composition import Mixture, can_form_framework
from zeolit.mining.context import Context
from zeolit.mining.mixing import find_mixtures, ingredient
from zeolit.mining.outcome import Outcome, find_outcomes, parent_zeolites
from zeolit.mining.procedures import Procedure, split_procedures
from zeolit.mining.records import Evidence, Step
from zeolit.mining.rules import Rules
from zeolit.mining.runs import Run, checked
from zeolit.mining.variants import vary


@dataclass(frozen=True)
class Rejection:
    """Why a procedure is no recipe."""

    reason: str


def prose_runs(context: Context) -> tuple[list[Run], list[str]]:
    """The runs that the text describes, and why its other procedures are none."""
    runs: list[Run] = []
    reasons: list[str] = []
    for section in context.glossary.document.sections:
        if not is_worth_reading(section, context.glossary.rules):
            continue
        for procedure in split_procedures(context.statements(section)):
            found = _runs(procedure, section, runs[-1] if runs else None, context)
            if isinstance(found, Rejection):
                reasons.append(found.reason)
                _note_sources(procedure, context)
            else:
                runs += found
    return runs, reasons


def is_method(section: Section, rules: Rules) -> bool:
    """Whether a section is where a paper would give its own procedures."""
    if section.kind == "synthesis" or not (section.title or section.parents):
        return section.kind != "abstract"
    return any(map(rules.cue("method_heading").search, (section.title, *section.parents)))


def is_worth_reading(section: Section, rules: Rules) -> bool:
    """A quick look, which spares most of an article the slow reading."""
    if section.kind in ("abstract", "conclusion"):
        return False
    if any(map(rules.cue("background_heading").search, (section.title, *section.parents))):
        return False
    text = " ".join(section.paragraphs).lower()
    if is_method(section, rules):
        return any(word in text for word in rules.words("gate_methods"))
    return any(word in text for word in rules.words("gate_elsewhere"))


def _runs(
    procedure: Procedure, section: Section, previous: Run | None, context: Context
) -> list[Run] | Rejection:
    rules = context.glossary.rules
    if procedure.is_cited:
        return Rejection("it only cites other people's syntheses")
    is_variant = previous is not None and procedure.is_variant
    if not (procedure.has_gel or procedure.stages or procedure.made or is_variant):
        return _why_not(procedure)
    outcomes = find_outcomes(procedure, section, context)
    if not outcomes:
        return Rejection("what it makes is not a zeolite")
    parents = parent_zeolites(procedure)
    mixtures = find_mixtures(procedure, parents, context)
    conditions = _conditions(procedure)
    is_general = any(statement.says("tabulated") for statement in procedure.statements)
    runs = [
        Run(outcome, mixture, conditions, _seeds(procedure), _steps(procedure), doubts, is_general)
        for outcome, mixture, doubts in _paired(outcomes, mixtures, procedure)
    ]
    if previous and is_variant:
        runs = [varied for run in runs if (varied := vary(previous, run, procedure))]
    else:
        runs = [run for run in runs if _is_synthesis(run, procedure, section, context)]
    runs = [_with_sources(run, context) for run in runs]
    runs = [checked(r, rules) for r in runs if can_form_framework(r.mixture.elements(), rules)]
    return runs or _why_not(procedure)


def _paired(
    outcomes: list[Outcome], mixtures: list[Mixture], procedure: Procedure
) -> Iterator[tuple[Outcome, Mixture, tuple[str, ...]]]:
    """Which mixture gave which product."""
    if len(outcomes) == 1:
        yield from ((outcomes[0], mixture, ()) for mixture in mixtures)
    elif len(outcomes) == len(mixtures):
        yield from ((o, m, ()) for o, m in zip(outcomes, mixtures, strict=True))
    else:
        is_shared = len(mixtures) == 1 and procedure.has_gel
        doubts = () if is_shared else ("one procedure is given for several products",)
        yield from ((outcome, mixtures[0], doubts) for outcome in outcomes)


def _is_synthesis(run: Run, procedure: Procedure, section: Section, context: Context) -> bool:
    """Whether a gel was made and meant to crystallise, as opposed to a zeolite being treated."""
    rules, outcome = context.glossary.rules, run.outcome
    chemicals = [i.chemical for i in run.mixture.ingredients]
    fresh = {e for c in chemicals if c.kind == "reagent" for e in c.elements}
    fresh |= {e for part in run.mixture.parts for e in part.elements}
    has_mineraliser = (
        any(c.kind == "osda" for c in chemicals)
        or bool(run.mixture.osdas() or fresh & rules.words("mineralisers"))
        or any(statement.says("template") for statement, _ in procedure.synthesis())
    )
    parents = {name.code for _, name in parent_zeolites(procedure)}
    is_converted = bool(parents and outcome.frameworks and parents.isdisjoint(outcome.frameworks))
    is_named = outcome.is_stated and bool(outcome.phases or outcome.failure)
    if not is_method(section, rules) and not (run.conditions and procedure.is_hydrothermal):
        return False
    if not (outcome.phases or context.is_about_zeolites or run.mixture.osdas()):
        return False
    if procedure.has_gel and (is_converted or can_form_framework(fresh, rules)):
        is_heated = procedure.is_hydrothermal or procedure.end is not None
        return is_named or is_heated or (has_mineraliser and is_method(section, rules))
    if is_converted:
        return has_mineraliser and (procedure.is_hydrothermal or bool(procedure.made))
    if not can_form_framework(fresh, rules):
        return False
    if procedure.is_hydrothermal:
        return has_mineraliser or (is_named and not parents)
    if parents or not has_mineraliser:
        return False
    return bool(procedure.made) or (is_named and bool(procedure.stages))


def _why_not(procedure: Procedure) -> Rejection:
    statements = procedure.statements
    if any(s.names and (s.says("bought") or s.names[0].role == "bought") for s in statements):
        return Rejection("its zeolite was bought")
    if procedure.is_treated or parent_zeolites(procedure):
        return Rejection("it only treats a material that was already made")
    if procedure.made:
        return Rejection("it names a synthesis, but not what went into the gel")
    return Rejection("")


def _conditions(procedure: Procedure) -> dict[str, tuple[float, Evidence]]:
    found: dict[str, tuple[float, Evidence]] = {}
    for statement, action in procedure.crystallisation():
        for kind, q in action.conditions.items():
            evidence = statement.sentence.evidence(kind, q.value, q.start, q.end, "crystallisation")
            found.setdefault(kind, (q.value, evidence))
    return found


def _steps(procedure: Procedure) -> tuple[Step, ...]:
    """The steps up to the first treatment of the product."""
    steps: list[Step] = []
    for statement in procedure.statements:
        if statement.treatment_at == 0 and steps:
            break
        steps += [action.record(statement.sentence) for action in statement.actions]
    return tuple(steps)


def _seeds(procedure: Procedure) -> Evidence | None:
    unnamed = None
    for statement, _ in procedure.synthesis():
        sentence = statement.sentence
        for name in statement.names:
            if name.role == "seed":
                return sentence.evidence("seeds", name.text, name.start, name.end, "seed")
        if not statement.made and (
            seed := statement.glossary.rules.cue("seeded").search(sentence.text)
        ):
            unnamed = unnamed or sentence.evidence("seeds", "unnamed", *seed.span(), "seed")
    return unnamed


def _note_sources(procedure: Procedure, context: Context) -> None:
    """Remember a list of materials, such as "sodium aluminate was the aluminium source"."""
    for statement, _ in procedure.synthesis():
        if statement.says("named_source") and len(context.sources) < 50:
            used = (c for c in statement.chemicals if c.kind != "additive" and not c.absent)
            context.sources += [ingredient(statement, chemical) for chemical in used]


def _with_sources(run: Run, context: Context) -> Run:
    """A gel's Al2O3 brings sodium if the paper's only source of aluminium is sodium aluminate."""
    mixture = run.mixture
    named = [i.chemical for i in mixture.ingredients if not i.chemical.name.endswith("source")]
    extra = []
    for element in mixture.elements().keys() - {e for c in named for e in c.elements}:
        listed = [
            source
            for source in context.sources
            if element in source.chemical.elements & context.glossary.rules.words("tetrahedral")
            and not source.chemical.name.endswith("source")
            and source.chemical.rule != "element symbol"
        ]
        if len({source.chemical.elements for source in listed}) == 1:
            extra.append(listed[0])
    if not mixture.osdas():
        organics = [source for source in context.sources if source.chemical.kind == "osda"]
        has_symbol = any(p.chemical and p.chemical.kind == "osda" for p in mixture.parts)
        extra += organics if has_symbol and len(Mixture((), tuple(organics)).osdas()) == 1 else []
    extra.sort(key=lambda source: source.chemical.name)
    return replace(run, mixture=replace(mixture, ingredients=(*mixture.ingredients, *extra)))
