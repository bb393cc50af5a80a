"""Where one procedure ends and the next begins."""

from collections.abc import Iterable, Iterator

from zeolit.mining.procedures import WORK_UP, Procedure, extend, is_heating
from zeolit.mining.statements import Statement

# No procedure is longer, so the work on each is bounded.
_MOST_SENTENCES = 60


def split_procedures(paragraphs: Iterable[list[Statement]]) -> Iterator[Procedure]:
    """Each procedure in turn. Many are no synthesis."""
    procedure = Procedure()
    for paragraph in paragraphs:
        if procedure.statements and not _goes_on(paragraph, procedure):
            yield procedure
            procedure = Procedure()
        elif paragraph and not procedure.is_closed and not _tells_of_heating(paragraph):
            procedure.close(refers_back=paragraph[0].says("refers_back"))
        for statement in paragraph:
            if procedure.statements and _starts_another(statement, procedure):
                yield procedure
                procedure = Procedure(is_cited=procedure.is_cited and not statement.says("own"))
            extend(procedure, statement)
    if procedure.statements:
        yield procedure


def _goes_on(paragraph: list[Statement], current: Procedure) -> bool:
    """Whether a paragraph belongs to the procedure before it, having no synthesis of its own."""
    if current.is_cited:
        return False
    told = [s for s in paragraph if s.treatment_at != 0 and not s.is_aside]
    has_content = any(s.gels or (s.has_former and not s.is_recap) for s in told)
    is_announced = any(s.made or s.makes_other_material for s in told)
    is_heated = any(map(is_heating, told))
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


def _tells_of_heating(paragraph: list[Statement]) -> bool:
    """A recipe card does so with a line for each condition, such as "Time: 24 h"."""
    return paragraph[0].says("setting") or any(map(is_heating, paragraph))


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
        return bool(statement.chemicals or statement.ratios or current.made or current.has_result)
    if current.is_treated and not current.has_content:
        return bool(statement.gels) or (statement.mixes and statement.has_source)
    is_final = current.is_hydrothermal or current.is_treated or (current.is_cooked and current.made)
    is_finished = current.has_result or (current.end is not None and is_final)
    if statement.gels:
        return bool(is_finished) and is_heating(statement)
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
    if not current.made and not statement.opens_paragraph and not statement.chemicals:
        return False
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
