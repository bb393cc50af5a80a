"""Recipes from the running text of an article."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain

from zeolit.articles.document import Section
from zeolit.mining.composition import Mixture, can_form_framework
from zeolit.mining.context import Context
from zeolit.mining.mixing import find_mixtures, ingredient
from zeolit.mining.outcome import Outcome, find_outcomes, parent_zeolites
from zeolit.mining.passages import is_method, passages
from zeolit.mining.procedures import Procedure
from zeolit.mining.products import implied_elements
from zeolit.mining.quantities import find_quantities
from zeolit.mining.records import Evidence, Step
from zeolit.mining.rules import Rules
from zeolit.mining.runs import Run, checked
from zeolit.mining.segmenting import split_procedures
from zeolit.mining.statements import Conditions, Statement
from zeolit.mining.variants import changes_gel, vary


@dataclass(frozen=True)
class Rejection:
    """Why a procedure is no recipe."""

    reason: str


def prose_runs(context: Context) -> tuple[list[Run], list[str]]:
    """The runs that the text describes, and why its other procedures are none."""
    runs: list[Run] = []
    reasons: list[str] = []
    for section, paragraphs in _stretches(context):
        for procedure in split_procedures(paragraphs):
            found = _runs(procedure, section, runs[-1] if runs else None, context)
            if isinstance(found, Rejection):
                reasons.append(found.reason)
                _note_sources(procedure, context)
            else:
                runs += found
            is_other = isinstance(found, Rejection) and procedure.is_over
            context.has_just_treated = (
                procedure.is_treated
                or is_other
                or (context.has_just_treated and isinstance(found, Rejection))
            )
    return _without_announcements(runs), reasons


def _stretches(context: Context) -> list[tuple[Section, Iterator[list[Statement]]]]:
    """The paragraphs that are read as one text. A heading such as "Ageing" doesn't end one."""
    rules, short = context.glossary.rules, context.is_short
    found: list[tuple[Section, list[Iterator[list[Statement]]]]] = []
    is_open = False
    for section in context.glossary.document.sections:
        read = [context.paragraphs(section, p) for p in passages(section, rules, short)]
        if is_open and rules.cue("stage_heading").search(section.title):
            found[-1][1].extend(read)
        else:
            found += [(section, [paragraphs]) for paragraphs in read]
            is_open = bool(read) and is_method(section, rules, short)
    return [(section, chain.from_iterable(parts)) for section, parts in found]


def _without_announcements(runs: list[Run]) -> list[Run]:
    """A run with no conditions only announces one that has them and the same contents."""
    keys = [(run.outcome.frameworks, *run.mixture.elements()) for run in runs]
    told = {key for key, run in zip(keys, runs, strict=True) if run.conditions}
    return [run for key, run in zip(keys, runs, strict=True) if run.conditions or key not in told]


def _runs(
    procedure: Procedure, section: Section, previous: Run | None, context: Context
) -> list[Run] | Rejection:
    rules = context.glossary.rules
    if procedure.is_cited:
        return Rejection("it only cites other people's syntheses")
    is_variant = previous is not None and procedure.is_variant
    is_general = procedure.has_content and any(s.says("tabulated") for s in procedure.statements)
    if not (procedure.has_gel or procedure.stages or procedure.made or is_variant or is_general):
        return _why_not(procedure)
    if not (procedure.has_content or is_variant or _has_hidden_source(procedure)):
        return _why_not(procedure)
    outcomes = find_outcomes(procedure, section, context)
    if not outcomes:
        return Rejection("what it makes is not a zeolite")
    # A zeolite of the product's own framework is a core or a seed, and not a raw material.
    products = {code for outcome in outcomes for code in outcome.frameworks}
    parents = [parent for parent in parent_zeolites(procedure) if parent[1].code not in products]
    mixtures = find_mixtures(procedure, parents, context)
    conditions = _conditions(procedure) or ({} if is_variant else context.conditions)
    runs = [
        Run(
            outcome,
            mixture,
            conditions | outcome.conditions,
            _seeds(procedure),
            _steps(procedure),
            doubts,
            is_general,
        )
        for outcome, mixture, doubts in _paired(outcomes, mixtures, procedure)
    ]
    if previous and is_variant and not _stands_alone(procedure, runs[0], rules):
        if context.has_just_treated and not changes_gel(previous, runs[0], procedure):
            return Rejection("it only treats a material that was already made")
        runs = [varied for run in runs if (varied := vary(previous, run, procedure))]
    else:
        whole = [run for run in runs if _is_synthesis(run, procedure, section, context)]
        is_outline = (
            is_general and is_method(section, rules, context.is_short) and not procedure.is_treated
        )
        runs = whole or [replace(run, is_outline=True) for run in runs if is_outline]
    runs = [_with_sources(run, context) for run in runs]
    runs = [checked(r, rules) for r in runs if can_form_framework(r.mixture.elements(), rules)]
    return runs or _why_not(procedure)


def _has_hidden_source(procedure: Procedure) -> bool:
    """Whether ratios, a parent zeolite or a word such as germanosilicate stand in for reagents."""
    told = (statement for statement, _ in procedure.synthesis())
    return bool(parent_zeolites(procedure)) or any(s.ratios or s.chemicals for s in told)


def _stands_alone(procedure: Procedure, run: Run, rules: Rules) -> bool:
    """Whether "by a similar method" is followed by a whole procedure of its own."""
    if procedure.has_gel or not procedure.is_cooked:
        return False
    is_changed = any(c.absent for s, _ in procedure.synthesis() for c in s.chemicals)
    return not is_changed and can_form_framework(run.mixture.elements(), rules)


def _paired(
    outcomes: list[Outcome], mixtures: list[Mixture], procedure: Procedure
) -> Iterator[tuple[Outcome, Mixture, tuple[str, ...]]]:
    """Which mixture gave which product."""
    if len(outcomes) == 1:
        yield from ((outcomes[0], mixture, ()) for mixture in mixtures)
    elif len(outcomes) == len(mixtures):
        yield from ((o, m, ()) for o, m in zip(outcomes, mixtures, strict=True))
    else:
        is_shared = len(mixtures) == 1 and (procedure.has_gel or bool(outcomes[-1].conditions))
        rules, elements = procedure.statements[0].glossary.rules, mixtures[0].elements().keys()
        for outcome in outcomes:
            usual = implied_elements(outcome.product, rules) or {"Si", "Al", "Na"}
            is_safe = is_shared or (len(mixtures) == 1 and elements <= usual)
            doubts = () if is_safe else ("one procedure is given for several products",)
            yield outcome, mixtures[0], doubts


def _is_synthesis(run: Run, procedure: Procedure, section: Section, context: Context) -> bool:
    """Whether a gel was made and meant to crystallise, as opposed to a zeolite being treated."""
    rules, outcome, mixture = context.glossary.rules, run.outcome, run.mixture
    chemicals = [i.chemical for i in mixture.ingredients]
    fresh = {e for c in chemicals if c.rule != "parent zeolite" for e in c.elements}
    fresh |= {e for part in mixture.parts for e in part.elements}
    has_mineraliser = bool(mixture.osdas() or fresh & rules.words("mineralisers")) or any(
        statement.says("template") for statement, _ in procedure.synthesis()
    )
    parents = {name.code for _, name in parent_zeolites(procedure)}
    is_converted = bool(parents and outcome.frameworks and parents.isdisjoint(outcome.frameworks))
    is_named = outcome.is_stated and bool(outcome.phases or outcome.failure)
    has_gel = procedure.has_gel or len(mixture.gel()) > 2
    if not is_method(section, rules, context.is_short):
        is_weighed = any(s.has_source and s.says("amount") for s, _ in procedure.synthesis())
        if not (procedure.is_cooked and run.conditions and (has_gel or is_weighed)):
            return False
    has_organic = any(p.chemical and p.chemical.kind == "osda" for p in mixture.parts)
    is_typical = (
        has_organic
        or mixture.osdas()
        or (has_gel and {"Si", "Al"} <= fresh)
        or {"Al", "P"} <= fresh
    )
    if not (outcome.phases or context.glossary.is_about_zeolites or is_typical):
        return False
    if is_converted:
        return has_mineraliser and (procedure.is_cooked or bool(procedure.made or has_gel))
    if not can_form_framework(fresh, rules):
        return False
    if has_gel:
        is_mixed = any(s.mixes or s.says("gel_word") for s, _ in procedure.synthesis())
        is_made = procedure.made or procedure.stages or outcome.failure or is_mixed
        return bool(is_made) and (is_named or procedure.is_cooked or has_mineraliser)
    if not any(c.kind == "reagent" and c.elements & rules.words("tetrahedral") for c in chemicals):
        is_meant = procedure.made or (is_named and procedure.is_cooked)
        return bool(is_meant) and has_mineraliser and not parents
    if procedure.is_hydrothermal and not (parents and not mixture.osdas()):
        return has_mineraliser or "P" in fresh or (is_named and not parents)
    if parents or not has_mineraliser:
        return False
    is_told = procedure.is_cooked or (procedure.stages and procedure.end)
    return bool(procedure.made or (is_named and is_told) or (procedure.is_cooked and is_typical))


def _why_not(procedure: Procedure) -> Rejection:
    statements = procedure.statements
    if any(s.names and (s.says("bought") or s.names[0].role == "bought") for s in statements):
        return Rejection("its zeolite was bought")
    if procedure.is_treated or parent_zeolites(procedure):
        return Rejection("it only treats a material that was already made")
    if procedure.made:
        return Rejection("it names a synthesis, but not what went into the gel")
    return Rejection("")


def _conditions(procedure: Procedure) -> Conditions:
    found: Conditions = {}
    for stage in procedure.crystallisation():
        for kind, quantity in stage.action.conditions.items():
            found.setdefault(kind, stage.statement.condition(quantity, "crystallisation"))
    # "It was made at 440 K" names no step, and nor does "After 5 days the solid was filtered".
    after = procedure.stages[-1].index + 1 if procedure.stages else len(procedure.statements)
    following = [s for s in procedure.statements[after : after + 1] if s.says("elapsed")]
    for statement in [s for s, _ in procedure.synthesis() if s.made or s.gels] + following:
        owned = [q for action in statement.actions for q in action.conditions.values()]
        for q in find_quantities(statement.sentence.text, statement.glossary.rules):
            is_likely = q.kind == "time_h" or 300 < q.value < 590
            if q not in owned and is_likely and q.start < (statement.treatment_at or q.end):
                found.setdefault(q.kind, statement.condition(q, "crystallisation"))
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
    """Remember what holds for later procedures: "NaAlO2 was the Al source", "all ran at 450 K"."""
    is_bare = not (procedure.has_content or procedure.is_treated)
    if is_bare and any(
        s.statement.says("all_runs") and not s.statement.names for s in procedure.stages
    ):
        context.conditions = _conditions(procedure)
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
