"""Cutting the sentences of a section into procedures, and finding the crystallisation of each."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from zeolit.mining.products import Name
from zeolit.mining.statements import Statement
from zeolit.mining.steps import Action

# No procedure is longer, so the work on each is bounded.
_MOST_SENTENCES = 60
# A vessel above the first of these crystallises its gel; above the second it is a furnace.
_HOT_K, _FURNACE_K = 345.0, 590.0
_WARM_K = 303.0
_HEATING = frozenset({"age", "crystallize", "heat", "react", "rotate", "stir"})
_WORK_UP = frozenset({"calcine", "dry", "recover", "wash"})


@dataclass
class Procedure:
    """The sentences on one synthesis, with the treatments that follow it."""

    statements: list[Statement] = field(default_factory=list)
    made: list[tuple[Statement, Name]] = field(default_factory=list)
    stages: list[tuple[Statement, Action]] = field(default_factory=list)
    """The heating that crystallises the gel."""
    is_hydrothermal: bool = False
    """Whether the words say so. Otherwise the stages are only the last heating before work-up."""
    end: tuple[int, int] | None = None
    """The sentence and the position at which work-up starts. Nothing after it is in the gel."""
    has_source: bool = False
    has_gel: bool = False
    has_vessel: bool = False
    is_treated: bool = False
    is_cited: bool = False
    is_variant: bool = False
    is_other_material: bool = False

    def synthesis(self) -> Iterator[tuple[Statement, int]]:
        """The sentences that fill the vessel, each with the position at which that stops."""
        last, position = self.end or (len(self.statements), 0)
        for index, statement in enumerate(self.statements[: last + 1]):
            limit = position if index == last else len(statement.sentence.text)
            if statement.treatment_at is not None:
                limit = min(limit, statement.treatment_at)
            if limit:
                yield statement, limit

    def crystallisation(self) -> list[tuple[Statement, Action]]:
        """The hottest stage, then any later stage that has no temperature but may give its time."""
        hottest = max(
            reversed(self.stages), key=lambda s: s[1].value("temperature_k") or 0, default=None
        )
        others = [s for s in self.stages if s[1].value("temperature_k") is None]
        return [hottest, *others] if hottest else []


def split_procedures(statements: Iterable[Statement]) -> Iterator[Procedure]:
    """Each procedure in turn. Many are no synthesis."""
    procedure = Procedure()
    for statement in statements:
        if procedure.statements and _starts_another(statement, procedure):
            yield procedure
            follows_on = not statement.opens_paragraph and not statement.says("own")
            cited = procedure.is_cited and follows_on and " we " not in statement.sentence.text
            procedure = Procedure(is_cited=cited)
        _add(statement, procedure)
    if procedure.statements:
        yield procedure


def _has_source(statement: Statement) -> bool:
    formers = statement.glossary.rules.words("tetrahedral")
    sources = (c for c in statement.chemicals if c.kind == "reagent" and not c.absent)
    return any(chemical.elements & formers for chemical in sources)


def _starts_another(statement: Statement, current: Procedure) -> bool:
    if len(current.statements) >= _MOST_SENTENCES:
        return True
    if current.is_cited:
        return statement.opens_paragraph or statement.says("own") or bool(statement.made)
    if statement.treatment_at == 0:
        return False
    is_done = current.is_hydrothermal or current.end is not None
    if statement.is_cited and (statement.made or statement.gels):
        return True
    if statement.makes_other_material:
        return True
    if statement.made:
        is_same = {n.text for n in statement.made} <= {n.text for _, n in current.made}
        has_content = statement.gels or statement.chemicals or statement.ratios
        if is_done and (is_same or not current.made) and not has_content:
            # "ZSM-5 was obtained" may close the procedure, where "was made as follows" opens one.
            return statement.opens_paragraph or not statement.actions
        if current.is_treated or current.is_other_material or is_done:
            return not (
                current.made
                and is_same
                and not current.has_source
                and not current.has_gel
                and not current.is_treated
            )
        return bool(current.made) and not is_same and (current.has_gel or current.has_source)
    if statement.gels and current.has_gel:
        return is_done or current.is_variant
    is_complete = is_done or current.is_variant
    if is_complete and statement.says("variant") and (statement.chemicals or statement.names):
        return True
    if current.is_treated and not current.has_source and not current.has_gel:
        return bool(statement.gels) or (statement.mixes and _has_source(statement))
    is_finished = current.end is not None and (current.is_hydrothermal or current.is_treated)
    is_finished = is_finished and (current.has_source or current.has_gel)
    return is_finished and statement.mixes and _has_source(statement)


def _add(statement: Statement, procedure: Procedure) -> None:
    is_first = not procedure.statements
    procedure.statements.append(statement)
    if is_first or statement.made or statement.gels:
        procedure.is_cited |= statement.is_cited
    if statement.treatment_at is not None:
        procedure.is_treated = True
        if procedure.end is None and (procedure.is_hydrothermal or procedure.stages):
            procedure.end = len(procedure.statements) - 1, statement.treatment_at
        if statement.treatment_at == 0:
            return
    procedure.is_other_material |= statement.makes_other_material
    procedure.is_variant |= is_first and statement.says("variant")
    if statement.made and procedure.end is None:
        # "A and B were made as follows. For A, …" narrows down what is being made.
        known = {name.code for _, name in procedure.made}
        if len(known) != 1 or not any(name.code in known for name in statement.made):
            procedure.made = []
        procedure.made += [(statement, name) for name in statement.made]
    procedure.has_gel |= bool(statement.gels)
    if procedure.end is None or not (procedure.is_hydrothermal or procedure.is_treated):
        procedure.has_source |= _has_source(statement)
        procedure.has_vessel |= statement.says("vessel")
        for action in statement.actions:
            _follow(statement, action, procedure)


def _follow(statement: Statement, action: Action, procedure: Procedure) -> None:
    """Track the heating. Heating that an autoclave or a crystallisation follows was preparation."""
    if procedure.end is not None and procedure.is_hydrothermal:
        return
    temperature = action.value("temperature_k") or 0
    if action.step in _WORK_UP:
        is_preparation = action.step in ("dry", "calcine") and not procedure.is_hydrothermal
        if procedure.stages and procedure.end is None and not is_preparation:
            procedure.end = len(procedure.statements) - 1, action.start
    elif action.step in _HEATING and temperature < _FURNACE_K:
        is_sealed = procedure.has_vessel and (temperature > _HOT_K or action.step == "heat")
        is_named = action.step == "crystallize" and bool(action.conditions or procedure.has_vessel)
        if is_named or (is_sealed and (action.step != "stir" or statement.says("vessel"))):
            if not procedure.is_hydrothermal:
                procedure.stages, procedure.end = [], None
            procedure.is_hydrothermal = True
            procedure.stages.append((statement, action))
        elif procedure.is_hydrothermal:
            if temperature > _HOT_K or (not temperature and action.step in ("age", "heat")):
                procedure.stages.append((statement, action))
        elif temperature > _WARM_K and procedure.end is None:
            procedure.stages = [(statement, action)]
