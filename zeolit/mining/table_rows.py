"""Recipes from the rows of a synthesis table."""

import re
from collections.abc import Iterator
from dataclasses import replace

from zeolit.articles.document import Section, Table
from zeolit.mining.amounts import variables_of
from zeolit.mining.columns import Column, plain, read_column
from zeolit.mining.composition import Mixture, can_form_framework
from zeolit.mining.context import Context
from zeolit.mining.mixing import mixture_of_notes
from zeolit.mining.outcome import Outcome
from zeolit.mining.products import cell_names
from zeolit.mining.quantities import find_quantities
from zeolit.mining.runs import Run, checked
from zeolit.mining.statements import Conditions, Statement
from zeolit.mining.table_cells import (
    Cell,
    row_conditions,
    row_mixture,
    row_outcome,
    row_seeds,
    substances,
)

_CONDITIONS = frozenset({"temperature_k", "time_h", "gel", "variable", "ratio", "amount", "mass"})
_DITTO = frozenset({'"', "″", "〃", "''", "”", "ditto", "idem"})
_MARKS = re.compile(r"\^\(?([a-z](?:,[a-z])*)")
_WIDEST = 60


def table_runs(
    table: Table, prose: list[Run], context: Context
) -> Iterator[tuple[Run, Run | None]]:
    """The run of each row, with the procedure of the text that it is an instance of."""
    label = table.label or "table"
    rules = context.glossary.rules
    caption = plain(table.caption, rules)
    if not table.rows or not (
        prose or context.glossary.is_about_zeolites or _names_zeolite(table, context)
    ):
        return
    if rules.cue("other_table").search(caption):
        return
    is_announced = rules.cue("synthesis_table").search(caption) is not None
    for header, rows, word in _layouts(table):
        heads = " ".join(" ".join(line) for line in header)[:2000]
        if not (is_announced or rules.cue("result_column").search(heads)):
            continue
        is_cited = any(rules.cue("reference_column").search(head) for head in header[-1])
        if is_cited and not any(rules.cue("own_row").search(" ".join(row)) for row in rows):
            return
        columns = [
            read_column([line[i] for line in header], [row[i] for row in rows[:40]], context)
            for i in range(min(len(rows[0]), _WIDEST))
        ]
        if _is_synthesis_table(columns, is_announced, any(r.is_general for r in prose), context):
            sections = (
                Section(f"{label} caption", "other", (table.caption,)),
                Section(f"{label} footnotes", "other", table.footnotes),
            )
            notes = [s for section in sections for s in context.statements(section)][:40]
            yield from _runs(
                _cells(rows, columns, f"{label}, {word}", context), notes, prose, context
            )
            return


def _names_zeolite(table: Table, context: Context) -> bool:
    first_rows = " | ".join(" | ".join(row) for row in table.rows[:5])
    return bool(cell_names(context.line(first_rows, "").sentence.text, context.glossary))


def _layouts(table: Table) -> Iterator[tuple[list[tuple[str, ...]], list[tuple[str, ...]], str]]:
    """The header and the rows as they are printed, and then with a run in each column."""
    grid = [*table.header, *table.rows]
    depth = len(table.header) or 1
    if len(grid) > depth:
        yield grid[:depth], grid[depth:], "row"
    if len(grid) <= _WIDEST and len(turned := list(zip(*grid, strict=False))) > 1:
        yield turned[:1], turned[1:], "column"


def _is_synthesis_table(
    columns: list[Column], is_announced: bool, has_procedure: bool, context: Context
) -> bool:
    kinds = [column.kind for column in columns]
    cue = context.glossary.rules.cue
    has_result = any(c.kind == "product" and cue("result_column").search(c.head) for c in columns)
    settings = sum(kind in _CONDITIONS or kind in ("osda", "source", "seeds") for kind in kinds)
    in_gel = any(c.kind == "gel" or cue("gel_column").search(c.head) for c in columns)
    amounts = sum(kind in ("ratio", "amount", "mass", "osda") for kind in kinds)
    if has_result and not is_announced:
        return in_gel or "variable" in kinds or amounts > 1 or (settings > 0 and has_procedure)
    if is_announced and "product" in kinds:
        return settings > 0
    return is_announced and (settings > 1 or (in_gel and settings > 0))


def _cells(
    rows: list[tuple[str, ...]], columns: list[Column], place: str, context: Context
) -> Iterator[list[Cell]]:
    """The cells of each run. Each quotes its whole row."""
    above: tuple[str, ...] = rows[0]
    for number, row in enumerate(rows, 1):
        if len(set(filter(None, row))) < 2:
            continue  # A heading within the table.
        above = tuple(a if c.strip() in _DITTO else c for a, c in zip(above, row, strict=False))
        parts = [f"{column.head}: {text}" for column, text in zip(columns, row, strict=False)]
        quote, cells, end = " | ".join(parts), [], 0
        for column, text, part in zip(columns, above, parts, strict=False):
            cell, end = context.line(text, f"{place} {number}, {column.head}"), end + len(part)
            start = len(text) - end if part.endswith(text) else None  # A ditto mark has no words.
            sentence = replace(cell.sentence, quote=quote, quote_start=start)
            cells.append((column, replace(cell, sentence=sentence)))
            end += len(" | ")
        cited = [cell.sentence.text for column, cell in cells if column.kind == "reference"]
        if all(context.glossary.rules.cue("own_row").search(text) for text in cited):
            yield cells


def _runs(
    rows: Iterator[list[Cell]], notes: list[Statement], prose: list[Run], context: Context
) -> Iterator[tuple[Run, Run | None]]:
    rules = context.glossary.rules
    table = list(rows)
    for note in notes:
        context.glossary.define(note.sentence.text)
    marked = _row_notes(table, notes)
    notes = [note for note in notes if not any(note is n for own in marked.values() for n in own)]
    shared = mixture_of_notes(notes, context)
    conditions = _noted_conditions(notes)
    # What a column chooses between can't be taken from the general procedure.
    chosen = {
        element
        for cells in table
        for column, cell in cells
        if column.kind == "source"
        for chemical in substances(cell)
        for element in chemical.elements
    }
    for cells in table:
        outcome = row_outcome(cells, notes, context)
        general = _general_procedure(outcome, cells, prose)
        if outcome is None and general is None:
            continue
        own = [note for mark in sorted(_marks(cells)) for note in marked.get(mark, ())]
        mixture = _starting_mixture(shared, general, cells, chosen)
        if own:
            added = mixture_of_notes(own, context)
            mixture = replace(
                mixture,
                parts=added.parts if len(added.parts) > 2 else mixture.parts,
                ingredients=(*mixture.ingredients, *added.ingredients),
            )
        mixture = row_mixture(mixture, cells, context)
        if not can_form_framework(mixture.elements(), rules):
            continue
        run = general or Run(Outcome(), mixture, {})
        is_whole = general is not None or len(mixture.parts) > 2
        doubts = () if is_whole else ("the row gives part of a gel, and no procedure fits it",)
        run = Run(
            outcome or run.outcome,
            mixture,
            run.conditions | conditions | _noted_conditions(own) | row_conditions(cells),
            row_seeds(cells, run.seeds),
            run.steps,
            doubts,
        )
        yield checked(run, rules), general


def _marks(cells: list[Cell]) -> set[str]:
    marks = (mark for _, cell in cells for mark in _MARKS.findall(cell.sentence.text))
    return {letter for mark in marks for letter in mark.split(",")}


def _row_notes(table: list[list[Cell]], notes: list[Statement]) -> dict[str, list[Statement]]:
    """The sentences of each footnote whose mark stands in a row, and not in the head."""
    in_rows = {mark for cells in table for mark in _marks(cells)}
    found: dict[str, list[Statement]] = {}
    mark = ""
    for note in notes:
        if note.opens_paragraph:
            mark = note.sentence.text.partition(" ")[0].strip("^[]()")
        if mark in in_rows and "footnotes" in note.sentence.place:
            found.setdefault(mark, []).append(note)
    return found


def _general_procedure(outcome: Outcome | None, cells: list[Cell], prose: list[Run]) -> Run | None:
    """The run of the text that the row fills in, if the candidates agree on what went in."""
    variables = {column.key[0] for column, _ in cells if column.kind == "variable"}
    frameworks = set(outcome.frameworks if outcome else ())
    names = {name.text for _, name in (outcome.phases if outcome else ())}
    prose = prose[:50]
    for candidates in (
        [r for r in prose if any(variables & {*variables_of(p.amount)} for p in r.mixture.parts)],
        [run for run in prose if run.is_general],
        [run for run in prose if run.outcome.product in names],
        [run for run in prose if frameworks & set(run.outcome.frameworks)],
        prose,
    ):
        kinds = {
            frozenset(e for p in r.mixture.parts for e in p.elements)
            or frozenset(r.mixture.elements())
            for r in candidates
        }
        if len(kinds) == 1 or (candidates and len({run.steps for run in candidates}) == 1):
            return candidates[0]
    return None


def _starting_mixture(
    shared: Mixture, general: Run | None, cells: list[Cell], chosen: set[str]
) -> Mixture:
    """What the notes and the general procedure say, less what the row will say for itself."""
    base = general.mixture if general else Mixture()
    in_row = any(column.kind == "osda" for column, _ in cells)
    noted = [i for i in shared.ingredients if not (in_row and i.chemical.kind == "osda")]
    has_osda = in_row or any(i.chemical.kind == "osda" for i in noted)
    kept = [
        i
        for i in base.ingredients
        if not (has_osda and i.chemical.kind == "osda") and not i.chemical.elements & chosen
    ]
    parts = shared.parts if len(shared.parts) > 2 or not base.parts else base.parts
    values = {**base.values, **shared.values}
    if in_row:  # The row's OSDA takes the place of the one that the general gel names.
        parts = tuple(part.unnamed() for part in parts)
    return Mixture(parts, (*kept, *noted), values).unlike(base)


def _noted_conditions(notes: list[Statement]) -> Conditions:
    """The temperature and time that a caption or a footnote gives for every row."""
    found: Conditions = {}
    for note in notes:
        if any(action.step in ("age", "calcine", "dry") for action in note.actions):
            continue
        is_general = note is notes[0] or note.says("shared_note")
        for q in find_quantities(note.sentence.text, note.glossary.rules) if is_general else ():
            found.setdefault(q.kind, note.condition(q, "table note"))
    return found
