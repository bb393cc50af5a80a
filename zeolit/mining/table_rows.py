"""Recipes from the rows of a synthesis table."""

import re
from collections.abc import Iterator
from dataclasses import replace
from math import inf

from zeolit.articles.document import Section, Table
from zeolit.mining.amounts import variables_of
from zeolit.mining.chemicals import Chemical, find_chemicals, identify
from zeolit.mining.columns import Column, failure_in, plain, read_column
from zeolit.mining.composition import Ingredient, Mixture, can_form_framework
from zeolit.mining.context import Context, products_in
from zeolit.mining.formulas import SYMBOLS
from zeolit.mining.mixing import mixture_of_notes
from zeolit.mining.outcome import Outcome
from zeolit.mining.products import cell_names
from zeolit.mining.quantities import find_quantities, middle
from zeolit.mining.records import Evidence
from zeolit.mining.runs import Run, checked
from zeolit.mining.statements import Conditions, Statement

_CONDITIONS = frozenset({"temperature_k", "time_h", "gel", "variable", "ratio", "amount", "mass"})
# Variables and metals come first, as the ratios depend on them.
_ORDER = ("gel", "source", "osda", "variable", "amount", "mass", "ratio")
_DITTO = frozenset({'"', "″", "〃", "''", "”", "ditto", "idem"})
_WIDEST = 60

Cell = tuple[Column, Statement]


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
        quote = " | ".join(f"{c.head}: {text}" for c, text in zip(columns, row, strict=False))
        cells = []
        for column, text in zip(columns, above, strict=False):
            cell = context.line(text, f"{place} {number}, {column.head}")
            cells.append((column, replace(cell, sentence=replace(cell.sentence, quote=quote))))
        cited = [cell.sentence.text for column, cell in cells if column.kind == "reference"]
        if all(context.glossary.rules.cue("own_row").search(text) for text in cited):
            yield cells


def _runs(
    rows: Iterator[list[Cell]], notes: list[Statement], prose: list[Run], context: Context
) -> Iterator[tuple[Run, Run | None]]:
    rules = context.glossary.rules
    table = list(rows)
    shared = mixture_of_notes(notes, context)
    conditions = _noted_conditions(notes)
    # What a column chooses between can't be taken from the general procedure.
    chosen = {
        element
        for cells in table
        for column, cell in cells
        if column.kind == "source"
        for chemical in _substances(cell)
        for element in chemical.elements
    }
    for cells in table:
        outcome = _outcome(cells, notes, context)
        general = _general_procedure(outcome, cells, prose)
        if outcome is None and general is None:
            continue
        mixture = _starting_mixture(shared, general, cells, chosen)
        for column, cell in sorted(cells, key=lambda c: (*_ORDER, c[0].kind).index(c[0].kind)):
            mixture = _with_cell(mixture, column, cell, context)
        if not can_form_framework(mixture.elements(), rules):
            continue
        run = general or Run(Outcome(), mixture, {})
        doubts = () if general or not prose or mixture.gel() else ("no procedure fits the row",)
        run = Run(
            outcome or run.outcome,
            mixture,
            run.conditions | conditions | _row_conditions(cells),
            _seeds(cells, run.seeds),
            run.steps,
            doubts,
        )
        yield checked(run, rules), general


def _outcome(cells: list[Cell], notes: list[Statement], context: Context) -> Outcome | None:
    rules = context.glossary.rules
    products = [cell for column, cell in cells if column.kind == "product"]
    for cell in products[::-1] or [cell for column, cell in cells if column.kind == "sample"]:
        text = cell.sentence.text
        if names := cell_names(text, context.glossary):
            return Outcome(tuple((cell, name) for name in names))
        if products and (failure := failure_in(text, rules)):
            evidence = cell.sentence.evidence(
                "failed", plain(text, rules), *failure.span(), "failed"
            )
            return Outcome(failure=evidence)
    if products:
        shown = plain(products[-1].sentence.text, rules)
        return Outcome(doubt=f"the product {shown!r} is not a known zeolite")
    named = products_in(notes[0]) if notes else []
    return Outcome(tuple(named[:1])) if len({name.code for _, name in named}) == 1 else None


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


def _with_cell(mixture: Mixture, column: Column, cell: Statement, context: Context) -> Mixture:
    glossary, text = context.glossary, plain(cell.sentence.text, context.glossary.rules)
    evidence = cell.sentence.evidence("gel", text, 0, len(cell.sentence.text), "table cell")
    if column.kind == "gel":
        gels = cell.gels or context.line(f"{column.head} = {text}", "").gels
        if not gels:
            return mixture
        parts = tuple(replace(part, evidence=evidence) for part in gels[0])
        return replace(mixture, parts=parts).unlike(mixture)
    if column.kind in ("source", "osda"):
        return _with_substances(mixture, column, cell, evidence)
    value = inf if re.search("∞|inf", text) else middle(text)
    if column.kind == "variable":
        letter, *sides = column.key
        if any(letter in variables_of(part.amount) for part in mixture.parts) or not sides:
            amount = 0.0 if value is None or value == inf else value
            return replace(mixture, values={**mixture.values, letter: amount})
        column = Column("ratio", column.head, tuple(sides))
    if column.kind == "ratio":
        top, bottom = (mixture.metals.get(side, side) for side in column.key)
        if value is None:  # A dash: whatever is not the silica is missing.
            value = inf if top.startswith(("Si", "(Si", "TEOS")) else 0.0
        return mixture.with_ratio(top, bottom, value, evidence, glossary)
    if column.kind in ("amount", "mass"):
        moles = None if column.kind == "mass" and value else value or 0.0
        return mixture.with_amount(column.key[0], moles, evidence, glossary)
    return mixture


def _substances(cell: Statement) -> list[Chemical]:
    text, glossary = cell.sentence.text, cell.glossary
    words = re.findall(r"[^\s,/+^]+", plain(text, glossary.rules))
    if words and all(word.rstrip("⁺²³⁴") in SYMBOLS for word in words):
        return [chemical for word in words if (chemical := identify(word, glossary))]
    return find_chemicals(text, glossary)


def _with_substances(
    mixture: Mixture, column: Column, cell: Statement, evidence: Evidence
) -> Mixture:
    glossary, text = cell.glossary, evidence.value
    chemicals = _substances(cell)
    if column.kind == "osda" and not chemicals and re.search(r"[A-Za-z]", text) and text != "none":
        named = identify(text, glossary)
        chemicals = [named or Chemical(text, "osda", frozenset(), 0, len(text), "table cell")]
    for name in cell_names(text, glossary) if column.kind == "source" and not chemicals else ():
        chemicals = [Chemical(name.text, "family", frozenset({"Si", "Al"}), 0, 0, "parent zeolite")]
    metals = sorted({e for c in chemicals for e in c.elements})
    if column.kind == "source" and len(metals) < 2:
        letter = re.search(r"\b(?:Me?|[TX])\b", column.head)
        if letter or metals:
            mixture = mixture.with_metal(letter[0] if letter else "M", "".join(metals), glossary)
    added = tuple(Ingredient(chemical, evidence) for chemical in chemicals)
    return replace(mixture, ingredients=(*added, *mixture.ingredients))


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


def _row_conditions(cells: list[Cell]) -> Conditions:
    found: Conditions = {}
    for column, cell in cells:
        if column.kind not in ("temperature_k", "time_h"):
            continue
        rules, sentence = cell.glossary.rules, cell.sentence
        text = plain(sentence.text, rules)
        units = re.findall(
            r"°C|\b(?:K|C|h|hours?|d|days?|min|weeks?)\b", column.head.replace("Day", "day")
        )
        values = re.split(r" ?[/,] ?", text) if len(units) > 1 else [text]
        spelled = ", ".join(f"{value} {unit}" for value, unit in zip(values, units, strict=False))
        for quantity in find_quantities(text, rules) or find_quantities(spelled, rules):
            span = 0, len(sentence.text)
            evidence = sentence.evidence(quantity.kind, quantity.value, *span, "table cell")
            found[quantity.kind] = quantity.value, evidence
    return found


def _seeds(cells: list[Cell], otherwise: Evidence | None) -> Evidence | None:
    for column, cell in cells:
        if column.kind == "seeds":
            text = cell.sentence.text
            if not re.search(r"(?i)[1-9]|\b(?!no|none\b|without)[a-z]{2}", text):
                return None
            names = cell_names(text, cell.glossary)
            shown = names[0].text if names else otherwise.value if otherwise else "unnamed"
            return cell.sentence.evidence("seeds", shown, 0, len(text), "table cell")
    return otherwise
