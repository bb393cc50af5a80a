"""What a procedure made."""

from collections.abc import Iterator
from dataclasses import dataclass

from zeolit.articles.document import Section
from zeolit.mining.context import Context, Mention, products_in
from zeolit.mining.procedures import Procedure
from zeolit.mining.records import Evidence


@dataclass(frozen=True)
class Outcome:
    """A product, of one phase or several."""

    phases: tuple[Mention, ...] = ()
    failure: Evidence | None = None
    is_stated: bool = True
    """Whether the procedure or its heading names it, and not merely the paper."""
    doubt: str | None = None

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
    """The product of a procedure, or one for each if it serves for several. None if no zeolite."""
    reported = _reported(procedure)
    if reported and (reported.failure or len(reported.frameworks) > 1):
        return [reported]
    if reported and reported.frameworks and procedure.made:
        aimed_at = {name.code for _, name in procedure.made}
        if aimed_at.isdisjoint(reported.frameworks) and procedure.made[0][0].says("aim"):
            return [reported]
    if procedure.made:
        return _outcomes(procedure.made, together=procedure.made[0][0].says("mixture"))
    if procedure.is_other_material:
        return []
    for mentions, is_stated in _candidates(procedure, section, context):
        if mentions is None:
            return []
        if mentions:
            first = _outcomes(mentions, together=False)
            if len(first) == 1:
                return [Outcome(first[0].phases, is_stated=is_stated)]
            if mentions[0][0] is mentions[-1][0] and mentions[0][0].says("mixture"):
                return _outcomes(mentions, together=True)
            names = ", ".join(outcome.product for outcome in first)
            return [Outcome(is_stated=False, doubt=f"the product could be any of {names}")]
    return [Outcome(is_stated=False, doubt="the product is not named")]


def _reported(procedure: Procedure) -> Outcome | None:
    """What the sentences from the crystallisation on say came out."""
    if not procedure.stages:
        return None
    start = next(i for i, s in enumerate(procedure.statements) if s is procedure.stages[0][0])
    for statement in procedure.statements[start:]:
        if statement.treatment_at is not None:
            break
        results = [
            m
            for m in products_in(statement)
            if m[1].role != "made" or not statement.opens_paragraph
        ]
        if any(name.role == "result" for _, name in results):
            is_mixture = statement.says("mixture")
            stated = [m for m in results if is_mixture or m[1].role == "result"]
            return Outcome(_distinct(stated if is_mixture else stated[:1]))
        sentence = statement.sentence
        failed = statement.glossary.rules.cue("failed").search(sentence.text)
        if failed and not results and not statement.says("conditional"):
            return Outcome(failure=sentence.evidence("failed", failed[0], *failed.span(), "failed"))
    return None


def _candidates(
    procedure: Procedure, section: Section, context: Context
) -> Iterator[tuple[list[Mention] | None, bool]]:
    """Where to look for an unannounced product, best first. None means that it is no zeolite."""
    parents = {name.code for _, name in parent_zeolites(procedure)}

    def new(mentions: list[Mention]) -> list[Mention]:
        return [m for m in mentions if m[1].code not in parents] or mentions

    own = [m for s in procedure.statements if not s.says("bought") for m in products_in(s)]
    inside = {id(statement) for statement, _ in procedure.synthesis()}
    own = [m for m in own if m[1].role != "other" or id(m[0]) not in inside or not m[0].mixes]
    untreated = [m for m in own if m[0].treatment_at is None]
    yield new([m for m in untreated if m[1].role != "other"][:1]), True
    heading = context.line(section.title, "heading")
    in_heading = new(products_in(heading))
    if len(_distinct(in_heading)) == 1:
        yield in_heading, True
    if not in_heading and heading.says("other_material"):
        yield None, True
    if in_heading:
        codes = {name.code for _, name in in_heading}
        yield [m for m in own if m[1].code in codes][:1], True
    yield new(untreated), True
    yield new(own)[:1], True
    if any(statement.says("other_material") for statement in procedure.statements):
        yield None, True
    yield in_heading, True
    for title in reversed(section.parents):
        yield new(products_in(context.line(title, "heading"))), True
    if context.glossary.document.title or len(context.glossary.document.sections) > 1:
        yield new(context.subject), False


def parent_zeolites(procedure: Procedure) -> list[Mention]:
    """The zeolites that went into the vessel as a raw material, or to be treated."""
    found = []
    for statement, limit in procedure.synthesis():
        adds = any(action.step == "add" for action in statement.actions)
        for name in statement.names:
            is_added = adds and name.role in ("other", "bought") and not statement.made
            if name.start < limit and (name.role == "input" or is_added):
                found.append((statement, name))
    return found


def _outcomes(mentions: list[Mention], together: bool) -> list[Outcome]:
    phases = _distinct(mentions)
    return [Outcome(phases)] if together else [Outcome((phase,)) for phase in phases]


def _distinct(mentions: list[Mention]) -> tuple[Mention, ...]:
    """The first mention of each framework. A name without a code yields to one that has a code."""
    found: dict[str | None, Mention] = {}
    for mention in mentions:
        found.setdefault(mention[1].code, mention)
    return tuple(m for code, m in found.items() if code or len(found) == 1)
