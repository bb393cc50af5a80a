"""What a procedure made."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from zeolit.articles.document import Section
from zeolit.mining.context import Context, Mention, products_in
from zeolit.mining.procedures import WORK_UP, Procedure
from zeolit.mining.products import implied_elements
from zeolit.mining.quantities import find_quantities
from zeolit.mining.records import Evidence
from zeolit.mining.statements import Conditions, Statement

_TOGETHER = re.compile(r"(?: \([^()]{1,20}\))?(?:,| and|/) ?(?:[\d.]+ ?% )?")


@dataclass(frozen=True)
class Outcome:
    """A product, of one phase or several."""

    phases: tuple[Mention, ...] = ()
    failure: Evidence | None = None
    is_stated: bool = True
    """Whether the procedure or its heading names it, and not merely the paper."""
    doubt: str | None = None
    conditions: Conditions = field(default_factory=dict)
    """Those under which one gel gave this product, where it also gave others."""

    @property
    def frameworks(self) -> tuple[str, ...]:
        """The code of each phase that has one."""
        return tuple(dict.fromkeys(name.code for _, name in self.phases if name.code))

    @property
    def product(self) -> str:
        """Its name in the paper."""
        if self.failure:
            return self.failure.value
        return " + ".join(dict.fromkeys(name.text for _, name in self.phases))

    def evidence(self) -> list[Evidence]:
        """Where each phase, or the failure, is named."""
        found = [
            statement.sentence.evidence("framework", n.code or n.text, n.start, n.end, n.rule)
            for statement, n in self.phases
        ]
        return [*found, self.failure] if self.failure else found


def find_outcomes(procedure: Procedure, section: Section, context: Context) -> list[Outcome]:
    """The product of a procedure, or one for each if it had several. None if it is no zeolite."""
    doubt = "the text says that a synthesis did not succeed"
    return [
        replace(outcome, doubt=doubt) if _is_denied(outcome, procedure) else outcome
        for outcome in _named_outcomes(procedure, section, context)
    ]


def _is_denied(outcome: Outcome, procedure: Procedure) -> bool:
    """Whether the zeolite was only hoped for: "attempts to make it were unsuccessful"."""
    if not outcome.phases:
        return False
    source, name = outcome.phases[0]
    if name.role == "result" and not source.says("unachieved"):
        return False
    is_attempt = source.says("aim") or not outcome.is_stated
    for statement in procedure.statements[: procedure.sequel]:
        if statement is not source and not is_attempt:
            continue
        rules, text = statement.glossary.rules, statement.sentence.text
        same = (other for other in statement.names if other.code == name.code)
        if is_attempt and any(rules.cue("after_missing").follows(text, n.end) for n in same):
            return True
        denial = rules.cue("unachieved").search(text)
        if not denial:
            continue
        if statement is source:
            # In "ZSM-5 formed, whereas Beta could not be made" the denial is of the later name.
            turn = rules.cue("contrast").search(text, name.end)
            is_past = turn is not None and turn.start() < denial.start() and not is_attempt
            is_instead = name.role == "result" and name is not source.names[0]
            if not (is_past or is_instead):
                return True
        elif all(other.code == name.code for other in statement.names):
            return True
    return False


def _named_outcomes(procedure: Procedure, section: Section, context: Context) -> list[Outcome]:
    reports = list(_reports(procedure))
    if len(reports) > 1 and all(report.conditions for report in reports[1:]):
        aimed_at = reports[0].conditions or not procedure.made
        return reports if aimed_at else [replace(reports[0], conditions={}), *reports[1:]]
    reported = reports[0] if reports else None
    if procedure.made:
        announcement = procedure.made[0][0]
        if _only_seeds_announced(procedure):
            doubt = "only its seeds are named"
            return [replace(reported, conditions={}) if reported else Outcome(doubt=doubt)]
        announced = _outcomes(procedure.made, together=announcement.says("mixture"))
        if reported and _is_impurity(reported, announced):
            return [Outcome((*announced[0].phases, *reported.phases))]
        if reported and _overrules(reported, announced, announcement):
            return [*announced, reported] if _is_aside(reported, procedure) else [reported]
        return announced
    if procedure.is_other_material:
        return []
    if reported and (reported.failure or any(n.role != "other" for _, n in reported.phases)):
        return [replace(reported, conditions={}) if procedure.stages else reported]
    for mentions, is_stated in _candidates(procedure, reported, section, context):
        if mentions is None:
            return []
        if mentions and mentions[0][0] is mentions[-1][0] and mentions[0][0].says("mixture"):
            return [Outcome(_distinct(mentions), is_stated=is_stated)]
        if len(phases := _distinct(mentions)) > 1:
            names = ", ".join(name.text for _, name in phases)
            return [Outcome(is_stated=False, doubt=f"the product could be any of {names}")]
        if phases:
            return [Outcome(phases, is_stated=is_stated)]
    return [Outcome(is_stated=False, doubt="the product is not named")]


def _only_seeds_announced(procedure: Procedure) -> bool:
    """Whether it reads "Beta seeds were made as reported. They were added to a gel …"."""
    statement, name = procedure.made[-1]
    cue = statement.glossary.rules.cue("after_seed")
    if statement.gels or statement.has_source or not cue.follows(statement.sentence.text, name.end):
        return False
    return any(s is not statement and s.says("seeds_added") for s, _ in procedure.synthesis())


def _is_impurity(reported: Outcome, announced: list[Outcome]) -> bool:
    """Whether the report names only a second phase, as in "it held traces of mordenite"."""
    if len(announced) > 1 or not reported.frameworks or reported.conditions:
        return False
    statement = reported.phases[0][0]
    is_new = set(reported.frameworks).isdisjoint(announced[0].frameworks)
    return is_new and statement.says("impurity") and not statement.says("conditional")


def _overrules(reported: Outcome, announced: list[Outcome], announcement: Statement) -> bool:
    """Whether what came out is said to differ from what was announced."""
    if reported.failure:
        return True
    aimed_at = {code for outcome in announced for code in outcome.frameworks}
    if len(announced) > 1 or aimed_at >= set(reported.frameworks):
        return False
    statement = reported.phases[0][0]
    is_result = any(name.role == "result" for _, name in reported.phases)
    is_mixture = len(reported.frameworks) > 1 and (is_result or aimed_at < set(reported.frameworks))
    return is_mixture or announcement.says("aim") or (is_result and statement.says("instead"))


def _is_aside(reported: Outcome, procedure: Procedure) -> bool:
    """Whether the report is of other conditions than the procedure's own."""
    own = {
        kind: stage.action.value(kind)
        for stage in procedure.stages
        for kind in stage.action.conditions
    }
    return any(own.get(kind, value) != value for kind, (value, _) in reported.conditions.items())


def _reports(procedure: Procedure) -> Iterator[Outcome]:
    """What the sentences from the crystallisation to the first treatment say came out."""
    gels = (index for index, statement in enumerate(procedure.statements) if statement.gels)
    start = (
        procedure.stages[0].index
        if procedure.stages
        else next(gels, 0 if procedure.is_variant else None)
    )
    parents = [name for _, name in parent_zeolites(procedure)]
    first = procedure.statements[start] if start is not None else None
    seen: set[object] = set()
    for statement in procedure.statements[start : procedure.sequel] if start is not None else ():
        if statement.treatment_at is not None and seen:
            break
        if statement.is_cited or statement.says("bought"):
            continue
        report = _report(statement, {name.code for name in parents}, statement is first)
        if report and (key := (report.frameworks, report.failure is None)) not in seen:
            seen.add(key)
            yield report
        if statement.treatment_at is not None:
            break


def _report(statement: Statement, parents: set[str | None], is_first: bool) -> Outcome | None:
    sentence, rules = statement.sentence, statement.glossary.rules
    limit = statement.treatment_at or len(sentence.text)
    named = [m for m in products_in(statement) if m[1].start < limit and m[1].code not in parents]
    if statement.treatment_at == 0:
        named = []
    elif is_first and statement.actions:  # A name before the heating is only what was intended.
        last = statement.actions[-1].start
        is_aim = statement.says("aim")
        named = [
            (s, n)
            for s, n in named
            if n.role == "result" or (n.start > last and not (is_aim and n.role == "made"))
        ]
    if other_case := rules.cue("other_case").search(sentence.text):
        named = [m for m in named if m[1].start < other_case.start()]
    failed = rules.cue("failed").search(sentence.text, 0, limit)
    if failed and (statement.says("not_failed")):
        failed = None
    if not failed and not named:
        return None
    conditions: Conditions = {}
    if not any(action.step in WORK_UP for action in statement.actions):
        for quantity in find_quantities(sentence.text[:limit], rules):
            conditions.setdefault(quantity.kind, statement.condition(quantity, "crystallisation"))
    results = [mention for mention in named if mention[1].role == "result"]
    if failed and not results and not (named and statement.says("mixture")):
        if statement.says("conditional") and not conditions and not statement.gels:
            return None
        evidence = sentence.evidence("failed", "no zeolite", *failed.span(), "failed run")
        return Outcome(failure=evidence, conditions=conditions)
    joints = (sentence.text[a.end : b.start] for (_, a), (_, b) in pairwise(results))
    is_pair = len(results) > 1 and (statement.says("gave") or statement.says("diffraction"))
    is_pair = is_pair and all(_TOGETHER.fullmatch(joint) for joint in joints)
    chosen = results if is_pair and "respectively" not in sentence.text else (results or named)[:1]
    phases = _distinct(named if statement.says("mixture") else chosen)
    return Outcome(phases, conditions=conditions) if phases else None


def _candidates(
    procedure: Procedure, reported: Outcome | None, section: Section, context: Context
) -> Iterator[tuple[list[Mention] | None, bool]]:
    """Where to look for an unannounced product, best first. None means that it is no zeolite."""
    parents = parent_zeolites(procedure)
    codes = {name.code for _, name in parents}

    def new(mentions: list[Mention]) -> list[Mention]:
        return [m for m in mentions if m[1].code not in codes] or mentions

    told = [s for s in procedure.statements if not s.says("bought") and not s.is_cited]
    own = [m for s in told for m in products_in(s) if not any(m[1] is n for _, n in parents)]
    near = {id(statement) for statement in procedure.statements[: procedure.sequel]}
    untreated = new([m for m in own if m[0].treatment_at is None and id(m[0]) in near])
    heading = context.line(section.title, "heading")
    in_heading = new(products_in(heading))
    if reported:
        yield list(reported.phases), True
    if len(_distinct(in_heading)) == 1:
        yield in_heading, True
    if not in_heading and heading.says("other_material"):
        yield None, True
    yield [m for m in own if any(m[1].code == name.code for _, name in in_heading)][:1], True
    yield untreated, True
    yield new(own)[:1], True
    # What goes on to be treated is what was made.
    after = procedure.statements[procedure.end[0] + 1 :] if procedure.end else []
    used = [(s, n) for s in after if not s.says("bought") for n in s.names if n.role == "input"]
    yield new(used)[:1], True
    if any(statement.says("other_material") for statement, _ in procedure.synthesis()):
        yield None, True
    yield in_heading, True
    for title in reversed(section.parents):
        yield new(products_in(context.line(title, "heading"))), True
    document = context.glossary.document
    if document.title or len(document.sections) > 1:
        yield new(context.subject), False


def parent_zeolites(procedure: Procedure) -> list[Mention]:
    """The zeolites that went into the vessel as a raw material, or to be treated."""
    found = []
    heated = procedure.statements[procedure.stages[-1].index + 1 :] if procedure.stages else []
    for statement, limit in procedure.synthesis():
        is_mixed = statement.mixes and not statement.made and not statement.gels
        is_mixed = is_mixed and not any(statement is later for later in heated)
        heating = (s.action.start for s in procedure.stages[-1:] if s.statement is statement)
        heated_at = next(heating, limit)
        for name in statement.names:
            is_added = is_mixed and name.role in ("other", "bought") and name.start < heated_at
            if statement.made and name.role == "other":
                sources = statement.sentence.text[statement.made[-1].end : name.start]
                is_other = name.code != statement.made[0].code
                is_other = is_other and not statement.glossary.rules.cue("contrast").search(sources)
                is_added = (" from " in sources and is_other) or (
                    (is_other or " by " in sources) and statement.mixes and name.start < heated_at
                )
            if name.start < limit and (name.role == "input" or is_added):
                found.append((statement, name))
    return found


def _outcomes(mentions: list[Mention], together: bool) -> list[Outcome]:
    """One for each material. ZSM-5 and TS-1 are two, though they share a framework."""
    phases = _distinct(mentions)
    if together:
        return [Outcome(phases)]
    rules, statement = mentions[0][0].glossary.rules, mentions[0][0]
    kinds = {(n.code, implied_elements(n.text, rules)): (s, n) for s, n in reversed(mentions)}
    if len(statement.gels) == len(kinds) > len(phases):
        phases = tuple(sorted(kinds.values(), key=lambda mention: mention[1].start))
    return [Outcome((phase,)) for phase in phases]


def _distinct(mentions: list[Mention]) -> tuple[Mention, ...]:
    """The first mention of each framework. A name without a code yields to one that has a code."""
    found: dict[str | None, Mention] = {}
    for mention in mentions:
        found.setdefault(mention[1].code, mention)
    return tuple(m for code, m in found.items() if code or len(found) == 1)
