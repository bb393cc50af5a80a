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

    @property
    def is_cooking(self) -> bool:
        """Whether it is too long or too hot for dissolving a reagent or driving off an alcohol."""
        time_h = self.action.value("time_h") or 0
        if self.temperature_k >= _FURNACE_K:
            return False
        if self.temperature_k >= 368:
            return time_h >= 1 or self.temperature_k > 400
        is_long = time_h >= 6 and self.action.step != "stir"
        return self.temperature_k > _HOT_K and (is_long or bool(self.statement.made))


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
    sequel: int | None = None
    """The first sentence of the paragraphs that follow it, if they don't speak of its product."""
    has_source: bool = False
    has_former: bool = False
    has_result: bool = False
    """Whether a product has been named after the heating."""
    is_worked_up: bool = False
    is_closed: bool = False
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
        return self.is_hydrothermal or any(stage.is_cooking for stage in self.stages)

    @property
    def is_over(self) -> bool:
        """Whether it has come to an end, of whatever kind."""
        is_ended = self.is_treated or self.is_worked_up or self.has_result or self.is_variant
        return is_ended or self.is_cooked or any(s.statement.made for s in self.stages)

    def close(self, refers_back: bool) -> None:
        """Mark the end of the paragraph that held the crystallisation."""
        if self.is_cooked or self.has_result:
            self.end = self.end or (len(self.statements), 0)
            self.is_closed = True
            self.sequel = None if refers_back else len(self.statements)

    def synthesis(self) -> Iterator[tuple[Statement, int]]:
        """The sentences that fill the vessel, each with the position at which that stops."""
        last, position = self.end or (len(self.statements), 0)
        closed = self.stages[-1].index if self.stages and self.is_cooked else last
        for index, statement in enumerate(self.statements):
            limit = len(statement.sentence.text)
            is_recap = min(last - 1, closed) < index < (self.sequel or len(self.statements))
            is_recap = (
                is_recap
                and statement.is_recap
                and not self.is_treated
                and not _is_heating(statement)
            )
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


def split_procedures(paragraphs: Iterable[list[Statement]]) -> Iterator[Procedure]:
    """Each procedure in turn. Many are no synthesis."""
    procedure = Procedure()
    for paragraph in paragraphs:
        if procedure.statements and not _goes_on(paragraph, procedure):
            yield procedure
            procedure = Procedure()
        elif paragraph and not procedure.is_closed and not any(map(_is_heating, paragraph)):
            procedure.close(refers_back=paragraph[0].says("refers_back"))
        for statement in paragraph:
            if procedure.statements and _starts_another(statement, procedure):
                yield procedure
                procedure = Procedure(is_cited=procedure.is_cited and not statement.says("own"))
            _add(statement, procedure)
    if procedure.statements:
        yield procedure


def _goes_on(paragraph: list[Statement], current: Procedure) -> bool:
    """Whether a paragraph belongs to the procedure before it, having no synthesis of its own."""
    if current.is_cited:
        return False
    told = [s for s in paragraph if s.treatment_at != 0 and not s.is_aside]
    has_content = any(s.gels or (s.has_former and not s.is_recap) for s in told)
    is_announced = any(s.made or s.makes_other_material for s in told)
    is_heated = any(map(_is_heating, told))
    if not current.is_over:
        is_rival = is_heated and bool(current.stages) and not (current.made or current.has_gel)
        return not (has_content and (is_announced or is_rival))
    if current.is_cooked and current.end is None and told and _is_work_up(told[0]):
        return True
    has_parent = any(name.role == "input" for s in told for name in s.names)
    if is_heated:
        is_open = not (current.is_treated or current.is_variant or current.has_result)
        is_open = is_open and not any(stage.statement.made for stage in current.stages)
        is_open = is_open and not (current.is_hydrothermal or (current.is_cooked and current.end))
        return is_open and not (has_content or has_parent or is_announced)
    if not current.has_content:
        return not (has_content or has_parent or is_announced) and current.is_cooked
    return not has_content or not (current.has_gel or any(s.made or s.mixes for s in told))


def _is_heating(statement: Statement) -> bool:
    stages = (Stage(0, statement, a) for a in statement.actions if a.step in _HEATING)
    return any(s.is_cooking or (s.action.step == "crystallize" and s.temperature_k) for s in stages)


def _is_work_up(statement: Statement) -> bool:
    return any(action.step in WORK_UP for action in statement.actions) and not statement.mixes


def _starts_another(statement: Statement, current: Procedure) -> bool:
    if len(current.statements) >= _MOST_SENTENCES:
        return True
    if current.is_cited:
        return statement.says("own") or bool(statement.made)
    if statement.treatment_at == 0:
        return False
    if statement.is_cited:
        return bool(statement.made or statement.gels)
    if statement.makes_other_material:
        return True
    is_done = current.is_cooked or current.end is not None or current.has_result
    if statement.made:
        return _announces_another(statement, current, is_done)
    if statement.gels and current.has_gel:
        return is_done or current.is_variant
    if (is_done or current.is_variant) and _varies(statement):
        return True
    if current.is_treated and not current.has_content:
        return bool(statement.gels) or (statement.mixes and statement.has_source)
    is_final = current.is_hydrothermal or current.is_treated or (current.is_cooked and current.made)
    is_finished = current.has_result or (current.end is not None and is_final)
    if statement.gels:
        return bool(is_finished) and _is_heating(statement)
    return bool(is_finished) and current.has_content and statement.mixes and statement.has_former


def _announces_another(statement: Statement, current: Procedure, is_done: bool) -> bool:
    if current.is_other_material or (current.is_over and not current.has_content):
        return True
    is_same = {name.text for name in statement.made} <= {name.text for _, name in current.made}
    if not is_done:
        is_begun = current.has_content or current.is_variant
        return bool(current.made) and not is_same and is_begun
    if (current.made and not is_same) or statement.gels or statement.has_source:
        return True
    # "ZSM-5 was obtained" may close a procedure, where "was made as follows" opens one.
    return statement.opens_paragraph or statement.says("own") or _varies(statement)


def _varies(statement: Statement) -> bool:
    """Whether it tells of another run by how it differs."""
    if statement.treatment_at is not None:
        return False
    if not statement.says("variant"):
        return statement.changes_product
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
    steps = {action.step for action in statement.actions}
    roles = {name.role for name in statement.names}
    is_used_up = "input" in roles and not procedure.made and bool(steps - {"add", "stir"})
    is_other = bool(procedure.stages or procedure.has_gel) and statement.says("other_material")
    procedure.is_worked_up |= bool(steps & WORK_UP) or is_used_up or is_other
    procedure.has_result |= (
        bool(procedure.stages or statement.gels)
        and "result" in roles
        and not statement.made
        and (bool(procedure.stages) or statement.says("gave"))
    )
    if statement.treatment_at is not None:
        procedure.is_treated = True
        if procedure.end is None and procedure.stages:
            procedure.end = index, statement.treatment_at


def _add_synthesis(index: int, statement: Statement, procedure: Procedure) -> None:
    procedure.is_other_material |= statement.makes_other_material
    procedure.is_variant |= index == 0 and (statement.says("variant") or statement.changes_product)
    if statement.made and (procedure.end is None or not procedure.made):
        # "A and B were made as follows. For A, …" narrows down what is being made.
        known = {name.code for _, name in procedure.made}
        if len(known) != 1 or not any(name.code in known for name in statement.made):
            procedure.made = []
        procedure.made += [(statement, name) for name in statement.made]
    procedure.has_gel |= bool(statement.gels)
    is_final = procedure.is_hydrothermal or procedure.is_treated or procedure.is_closed
    if procedure.end is not None and is_final:
        procedure.has_source |= statement.is_recap and statement.has_source
        return
    if procedure.end is not None and statement.mixes and not statement.names:
        procedure.is_refilled |= (
            statement.has_former if procedure.is_cooked else statement.has_source
        )
    is_about_product = procedure.is_cooked and statement.says("product_subject")
    is_heated_on = statement.says("vessel") and any(a.step in _HEATING for a in statement.actions)
    if procedure.end is None and is_about_product and not is_heated_on:
        procedure.end = index, 0
    procedure.has_source |= statement.has_source
    procedure.has_former |= statement.has_former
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
