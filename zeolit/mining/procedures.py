"""A procedure, followed sentence by sentence from mixing through crystallisation to work-up."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from zeolit.mining.products import Name
from zeolit.mining.statements import Statement
from zeolit.mining.steps import Action

# The hotter a gel is kept, the less else has to show that this is its crystallisation.
_WARM_K, _OVEN_K, _HOT_K, _BOILING_K, _PRESSURE_K = 303.0, 333.0, 345.0, 368.0, 400.0
_FURNACE_K = 590.0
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
        if self.temperature_k >= _BOILING_K:
            return time_h >= 1 or self.temperature_k > _PRESSURE_K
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
    last_mixed: int = 0
    """The last sentence that adds a reagent. Heating before it only prepared the gel."""
    has_source: bool = False
    has_former: bool = False
    """Whether its sources could build a framework, and not merely modify one."""
    has_result: bool = False
    """Whether a product has been named after the heating."""
    is_worked_up: bool = False
    is_closed: bool = False
    """Whether the paragraph that held its crystallisation has ended."""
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
        if self.is_cooked and self.stages[-1].index <= last:
            # Nothing goes in after the last heating, though its sentence may go on to the product.
            stage = self.stages[-1]
            text, rules = stage.statement.sentence.text, stage.statement.glossary.rules
            rest = rules.cue("product_clause").search(text, stage.action.end)
            last, position = min(
                (last, position), (stage.index, rest.start() if rest else len(text))
            )
        for index, statement in enumerate(self.statements):
            limit = len(statement.sentence.text)
            if index >= last and not self._is_recap(index):
                limit = position if index == last else 0
            if statement.treatment_at is not None:
                limit = min(limit, statement.treatment_at)
            if limit and not statement.is_aside:
                yield statement, limit

    def _is_recap(self, index: int) -> bool:
        """Whether a sentence after the heating goes back to what was in the gel."""
        statement = self.statements[index]
        is_near = index < (self.sequel or len(self.statements)) and not self.is_treated
        return is_near and statement.is_recap and not is_heating(statement)

    def crystallisation(self) -> list[Stage]:
        """The hottest stage, then any without a temperature, which may give its time."""
        stages = [stage for stage in self.stages if stage.index >= self.last_mixed] or self.stages
        hottest = max(reversed(stages), key=lambda stage: stage.temperature_k, default=None)
        others = [stage for stage in stages if not stage.temperature_k]
        return [hottest, *others] if hottest else []


def is_heating(statement: Statement) -> bool:
    """Whether a sentence heats something as a gel is heated."""
    stages = (Stage(0, statement, a) for a in statement.actions if a.step in _HEATING)
    return any(s.is_cooking or (s.action.step == "crystallize" and s.temperature_k) for s in stages)


def extend(procedure: Procedure, statement: Statement) -> None:
    """Add the next sentence to a procedure."""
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
    if procedure.has_result and procedure.is_cooked and procedure.end is None:
        procedure.end = index, len(statement.sentence.text)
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
    if procedure.end is None and statement.chemicals and statement.mixes:
        procedure.last_mixed = index
    procedure.has_vessel |= statement.says("vessel")
    for action in statement.actions:
        if action.start < (statement.treatment_at or len(statement.sentence.text)):
            _follow(Stage(index, statement, action), procedure)


def _is_after_treatment(stage: Stage, procedure: Procedure) -> bool:
    """Whether it is a warm bath, such as an ion exchange, after crystallising under pressure."""
    statement = stage.statement
    if not 0 < stage.temperature_k < _BOILING_K or stage.action.step == "crystallize":
        return False
    is_crystallised = any(
        s.index < stage.index
        and s.temperature_k > _PRESSURE_K
        and (s.action.value("time_h") or 0) >= 12
        for s in procedure.stages
    )
    return is_crystallised and not (statement.has_former or statement.says("vessel"))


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
        if _is_after_treatment(stage, procedure):
            return
        is_long = temperature >= _OVEN_K and (action.value("time_h") or 0) >= 24
        is_sealed = procedure.has_vessel and (
            temperature > _HOT_K or action.step == "heat" or is_long
        )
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
            is_longer = bool(procedure.stages) or (action.step == "heat" and procedure.has_former)
            is_longer = is_longer and action.conditions.keys() == {"time_h"}
            is_longer = is_longer and action.step in ("age", "heat")
            if is_longer or temperature > (_HOT_K if procedure.is_hydrothermal else _WARM_K):
                procedure.stages.append(stage)
