"""Cutting the sentences of a section into procedures, and finding the crystallisation of each."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from zeolit.mining.products import Name
from zeolit.mining.statements import Statement
from zeolit.mining.steps import Action

# No procedure is longer, so the work on each is bounded.
_MOST_SENTENCES = 60
# Gels crystallise between these temperatures. Some do in mere warmth, if nothing hotter follows.
_WARM_K, _HOT_K, _FURNACE_K = 303.0, 345.0, 590.0
_HEATING = frozenset({"age", "crystallize", "heat", "react", "rotate", "stir"})
WORK_UP = frozenset({"calcine", "dry", "recover", "wash"})


@dataclass(frozen=True)
class Stage:
    """One heating of the gel."""

    index: int
    statement: Statement
    action: Action

    @property
    def temperature_k(self) -> float:
        """0 if it is not given."""
        return self.action.value("temperature_k") or 0.0


@dataclass
class Procedure:
    """The sentences on one synthesis, with the treatments that follow it."""

    statements: list[Statement] = field(default_factory=list)
    made: list[tuple[Statement, Name]] = field(default_factory=list)
    stages: list[Stage] = field(default_factory=list)
    is_hydrothermal: bool = False
    """Whether the words say so. Otherwise the stages are only the heating before work-up."""
    end: tuple[int, int] | None = None
    """The sentence and the position at which work-up starts. Nothing after it is in the gel."""
    has_source: bool = False
    has_gel: bool = False
    has_vessel: bool = False
    is_refilled: bool = False
    """Whether sources were added after a work-up, which then only prepared a raw material."""
    is_treated: bool = False
    is_cited: bool = False
    is_variant: bool = False
    is_other_material: bool = False

    @property
    def has_content(self) -> bool:
        """Whether it names anything to build a framework from."""
        return self.has_source or self.has_gel

    @property
    def is_cooked(self) -> bool:
        """Whether something was heated as a gel is, if not in so many words."""
        return self.is_hydrothermal or any(
            stage.temperature_k > _HOT_K and (stage.action.value("time_h") or 0) >= 6
            for stage in self.stages
            if stage.action.step != "stir" or stage.temperature_k >= 373
        )

    def synthesis(self) -> Iterator[tuple[Statement, int]]:
        """The sentences that fill the vessel, each with the position at which that stops."""
        last, position = self.end or (len(self.statements), 0)
        closed = self.stages[-1].index if self.stages and self.is_cooked else last
        for index, statement in enumerate(self.statements):
            limit = len(statement.sentence.text)
            is_recap = index > min(last, closed) and statement.is_recap and not self.is_treated
            if statement.is_aside or (index > min(last, closed) and not is_recap):
                continue
            if index == last and not is_recap:
                limit = position
            if statement.treatment_at is not None:
                limit = min(limit, statement.treatment_at)
            if limit:
                yield statement, limit

    def crystallisation(self) -> list[Stage]:
        """The hottest stage, then any without a temperature, which may give its time."""
        hottest = max(reversed(self.stages), key=lambda stage: stage.temperature_k, default=None)
        others = [stage for stage in self.stages if not stage.temperature_k]
        return [hottest, *others] if hottest else []


def split_procedures(statements: Iterable[Statement]) -> Iterator[Procedure]:
    """Each procedure in turn. Many are no synthesis."""
    procedure = Procedure()
    for statement in statements:
        if procedure.statements and _starts_another(statement, procedure):
            yield procedure
            follows_on = not statement.opens_paragraph and not statement.says("own")
            procedure = Procedure(is_cited=procedure.is_cited and follows_on)
        _add(statement, procedure)
    if procedure.statements:
        yield procedure


def _starts_another(statement: Statement, current: Procedure) -> bool:
    if len(current.statements) >= _MOST_SENTENCES:
        return True
    if current.is_cited:
        return statement.opens_paragraph or statement.says("own") or bool(statement.made)
    if statement.treatment_at == 0:
        return False
    if statement.is_cited:
        return bool(statement.made or statement.gels)
    if statement.makes_other_material:
        return True
    is_done = current.is_cooked or current.end is not None
    if statement.made:
        return _announces_another(statement, current, is_done)
    if statement.gels and current.has_gel:
        return is_done or current.is_variant
    if (is_done or current.is_variant) and _varies(statement):
        return True
    if current.is_treated and not current.has_content:
        return bool(statement.gels) or (statement.mixes and statement.has_source)
    is_finished = current.end is not None and (current.is_hydrothermal or current.is_treated)
    return is_finished and current.has_content and statement.mixes and statement.has_source


def _announces_another(statement: Statement, current: Procedure, is_done: bool) -> bool:
    if current.is_other_material or (current.is_treated and not current.has_content):
        return True
    is_same = {name.text for name in statement.made} <= {name.text for _, name in current.made}
    if not is_done:
        is_begun = current.has_content or current.is_variant
        return bool(current.made) and not is_same and is_begun
    if current.made and not is_same:
        return True
    if not current.has_content:
        return False
    if statement.gels or statement.has_source or _varies(statement):
        return True
    # "ZSM-5 was obtained" may close a procedure, where "was made as follows" opens one.
    return statement.opens_paragraph or statement.says("own")


def _varies(statement: Statement) -> bool:
    """Whether it tells of another run by how it differs."""
    if statement.treatment_at is not None or not statement.says("variant"):
        return False
    if statement.made or statement.gels:
        return True
    is_work_up = any(action.step in WORK_UP for action in statement.actions)
    return not is_work_up and bool(statement.chemicals or statement.names or statement.ratios)


def _add(statement: Statement, procedure: Procedure) -> None:
    index = len(procedure.statements)
    procedure.statements.append(statement)
    if index == 0 or statement.made or statement.gels:
        procedure.is_cited |= statement.is_cited
    if statement.treatment_at != 0 and not statement.is_aside:
        _add_synthesis(index, statement, procedure)
    if statement.treatment_at is not None:
        procedure.is_treated = True
        if procedure.end is None and procedure.stages:
            procedure.end = index, statement.treatment_at


def _add_synthesis(index: int, statement: Statement, procedure: Procedure) -> None:
    procedure.is_other_material |= statement.makes_other_material
    procedure.is_variant |= index == 0 and statement.says("variant")
    if statement.made and (procedure.end is None or not procedure.made):
        # "A and B were made as follows. For A, …" narrows down what is being made.
        known = {name.code for _, name in procedure.made}
        if len(known) != 1 or not any(name.code in known for name in statement.made):
            procedure.made = []
        procedure.made += [(statement, name) for name in statement.made]
    procedure.has_gel |= bool(statement.gels)
    if procedure.end is not None and (procedure.is_hydrothermal or procedure.is_treated):
        procedure.has_source |= statement.is_recap and statement.has_source
        return
    procedure.is_refilled |= procedure.end is not None and statement.mixes and statement.has_source
    is_about_product = procedure.is_cooked and statement.says("product_subject")
    is_heated_on = statement.says("vessel") and any(a.step in _HEATING for a in statement.actions)
    if procedure.end is None and is_about_product and not is_heated_on:
        procedure.end = index, 0
    procedure.has_source |= statement.has_source
    procedure.has_vessel |= statement.says("vessel")
    for action in statement.actions:
        if action.start < (statement.treatment_at or len(statement.sentence.text)):
            _follow(Stage(index, statement, action), procedure)


def _follow(stage: Stage, procedure: Procedure) -> None:
    """Track the heating. Heating that an autoclave or a crystallisation follows was preparation."""
    action, temperature = stage.action, stage.temperature_k
    if procedure.end is not None and procedure.is_hydrothermal:
        return
    if action.step in WORK_UP:
        is_preparation = action.step in ("dry", "calcine") and not procedure.is_cooked
        if procedure.stages and procedure.end is None and not is_preparation:
            procedure.end = stage.index, action.start
    elif action.step in _HEATING and temperature < _FURNACE_K:
        is_sealed = procedure.has_vessel and (temperature > _HOT_K or action.step == "heat")
        is_sealed = is_sealed and (action.step != "stir" or stage.statement.says("vessel"))
        is_named = action.step == "crystallize" and bool(action.conditions or procedure.has_vessel)
        if is_named or is_sealed:
            if not procedure.is_hydrothermal:
                kept = [s for s in procedure.stages if s.index == stage.index]
                procedure.stages, procedure.end = kept, None
            procedure.is_hydrothermal = True
            procedure.stages.append(stage)
        elif procedure.is_refilled and temperature > _WARM_K:
            procedure.stages, procedure.end, procedure.is_refilled = [stage], None, False
        elif procedure.end is None:
            is_longer = procedure.is_cooked or bool(procedure.stages and action.step != "stir")
            is_longer = is_longer and action.conditions.keys() == {"time_h"}
            is_longer = is_longer and action.step in ("age", "heat")
            if is_longer or temperature > (_HOT_K if procedure.is_hydrothermal else _WARM_K):
                procedure.stages.append(stage)
