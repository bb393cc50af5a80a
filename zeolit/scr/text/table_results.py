"""The results in a table of catalysts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from zeolit.articles.document import Table
from zeolit.mining.columns import plain
from zeolit.mining.quantities import find_quantities, middle
from zeolit.mining.rules import Rules
from zeolit.mining.sentences import Sentence, repaired
from zeolit.scr.record import TARGETS, Record, is_possible
from zeolit.scr.text.conditions import RATES, Listed, find_rates, find_windows, large_ranges
from zeolit.scr.text.figures import Figure, find_figures
from zeolit.scr.text.measures import OTHER, find_measures
from zeolit.scr.text.names import find_catalysts, parse_catalyst
from zeolit.scr.text.percentages import Value, bound_at, light_off
from zeolit.scr.text.preparations import find_methods
from zeolit.scr.text.results import figure_record, with_catalyst, with_condition

_NUMERIC = re.compile(r"[~<>]? ?\d")
_TEMPERATURE = re.compile(r"°C|\bK\b")
_IS_TEMPERATURE = re.compile(r"(?i)\btemp|^T ?(?:max|opt\w*)?\b")


@dataclass(frozen=True)
class _Column:
    kind: str
    """`catalyst`, `reference`, `method`, `level`, or the key of a record."""
    head: Sentence
    level: Value | None = None
    """The figure that a column of temperatures is for, as T90 is."""


def table_results(table: Table, rules: Rules) -> Iterator[Record]:
    """A record for each figure. Rows that cite other papers are left out."""
    if not table.rows or not table.header:
        return
    label = table.label or "table"
    notes = [
        repaired(text, f"{label}, caption", rules) for text in (table.caption, *table.footnotes)
    ]
    columns = []
    for index, heads in enumerate(zip(*table.header, strict=False), 1):
        text = " ".join(plain(head, rules) for head in dict.fromkeys(heads) if head)
        columns.append(
            _column(repaired(text, f"{label}, head of column {index}", rules), notes[0], rules)
        )
    kinds = [column.kind for column in columns]
    if not {*TARGETS, "level"}.intersection(kinds):
        return
    if "catalyst" not in kinds and kinds[0] == OTHER:
        columns[0] = _Column("catalyst", columns[0].head)
    for number, row in enumerate(table.rows, 1):
        cells = [
            (column, replace(cell, quote=" | ".join(row), quote_start=None))
            for index, (column, text) in enumerate(zip(columns, row, strict=False), 1)
            for cell in [
                repaired(plain(text, rules), f"{label}, row {number}, column {index}", rules)
            ]
        ]
        if all(rules.cue("own_row").search(x.text) for c, x in cells if c.kind == "reference"):
            yield from _row_results(cells, notes, rules)


def _column(head: Sentence, caption: Sentence, rules: Rules) -> _Column:
    text = head.text
    measures = find_measures(
        re.sub(
            r"\bX ?\(?(NOx?)\)?", r"\1 conversion", re.sub(r"\bS ?\(?N2\)?", "N2 selectivity", text)
        ),
        rules,
    )
    is_temperature = bool(_TEMPERATURE.search(text)) and not find_windows(text, rules)
    if rules.cue("reference_column").search(text):
        return _Column("reference", head)
    if is_temperature:
        elsewhere = measures or find_measures(caption.text, rules)
        levels = [x.items[0] for x in light_off(text, elsewhere, rules)]
        levels += [x.value for x in find_figures(text, measures, rules)]
        if levels:
            return _Column("level", head, levels[0])
        if "alcin" in text:
            return _Column("calcination_k", head)
        return _Column(
            "reaction_k"
            if _IS_TEMPERATURE.search(text) or rules.cue("window_column").search(text)
            else OTHER,
            head,
        )
    if rules.cue("space_velocity").search(text):
        unit = find_rates(f"GHSV 1000 {_unit(text)}", rules)
        is_weighed = rules.cue("by_weight").search(text)
        return _Column(unit[0].kind if unit else OTHER if is_weighed else "ghsv_per_h", head)
    if (
        not measures and find_windows(text, rules) and len(text) < 12
    ):  # The caption has the measure.
        measures = find_measures(caption.text, rules)[:1]
    if measures and not measures[0].is_weak:
        return _Column(measures[0].kinds[0], head)
    if re.search(r"(?i)\b(?:method|preparation)\b", text):
        return _Column("method", head)
    is_named = rules.cue("catalyst_column").search(text) and "(" not in text
    return _Column("catalyst" if is_named else OTHER, head)


def _unit(head: str) -> str:
    """What stands in brackets or after a slash."""
    return re.sub(r"^[^(\[/,]*[(\[/,] ?(?:×? ?10[³⁴⁵345] ?)?|[)\]]$", "", head)


def _row_results(
    cells: list[tuple[_Column, Sentence]], notes: list[Sentence], rules: Rules
) -> Iterator[Record]:
    for column, cell in cells:
        if not _NUMERIC.match(cell.text) or column.kind not in (*TARGETS, "level"):
            continue
        if column.level:
            record = figure_record(Figure(column.level), column.head)
            sources = [(cell, _temperatures(cell, column, rules))]
            if not sources[0][1]:
                continue
        else:
            amount = re.split(r" ?[(@]| at ", cell.text)[0]
            value = middle(amount.replace("%", "")) or 0.0
            is_fraction = "%" not in column.head.text + cell.text + notes[0].text and value <= 1
            value = value if is_fraction else round(value / 100, 8)
            if value > 1:
                continue
            start = next(i for i, x in enumerate(cell.text) if x.isdigit())
            bound = bound_at(cell.text, start, len(amount), rules)
            figure = Figure(Value(value, 0, len(amount), bound, column.kind, "table cell"))
            record = figure_record(figure, cell)
            sources = [(x, find_windows(x.text, rules)) for x in (cell, column.head)]
            sources += [(x, _temperatures(x, c, rules)) for c, x in cells if c.kind == "reaction_k"]
            sources += [(x, find_windows(x.text, rules)) for x in notes]
        for sentence, windows in sources:
            if len(windows) == 1 and len(windows[0].ranges) == 1:
                record = with_condition(record, windows[0], sentence, "table")
                break
        yield _with_row(record, cells, notes, rules)


def _temperatures(cell: Sentence, column: _Column, rules: Rules) -> list[Listed]:
    """The temperature or window of a cell, in its own unit or in that of its head."""
    unit = _TEMPERATURE.search(column.head.text)
    if cell.text.startswith(("<", ">")):  # The level was not reached, or was passed before.
        return []
    found = find_windows(cell.text, rules) or find_windows(
        f"{cell.text} {unit[0] if unit else ''}", rules
    )
    return [replace(listed, start=0, end=len(cell.text)) for listed in found]


def _with_row(
    record: Record, cells: list[tuple[_Column, Sentence]], notes: list[Sentence], rules: Rules
) -> Record:
    """With the catalyst and the conditions that the other cells, or else the notes, give."""
    for column, cell in cells:
        span = 0, len(cell.text)
        if column.kind == "catalyst" and cell.text and record.catalyst is None:
            mentions = find_catalysts(cell.text, rules)
            catalyst = mentions[0].catalyst if mentions else parse_catalyst(cell.text, rules)
            evidence = cell.evidence("catalyst", cell.text, *span, "table cell")
            record = with_catalyst(record, replace(catalyst, name=cell.text), evidence)
        elif column.kind in RATES and (ranges := large_ranges(cell.text)):
            power = re.search(r"10([³⁴⁵345])\b", column.head.text)
            scale = 10 ** ("³⁴⁵345".index(power[1]) % 3 + 3) if power else 1
            unit = find_rates(f"GHSV 1000 {_unit(column.head.text)}", rules)
            scale *= unit[0].ranges[0][0] / 1000 if unit else 1
            low, high = (end * scale for end in ranges[0])
            if is_possible(column.kind, low):
                record = with_condition(
                    record, Listed(column.kind, ((low, high),), *span), cell, "table"
                )
        elif column.kind == "method" and (methods := find_methods(cell.text, rules)):
            evidence = cell.evidence("method", method := next(iter(methods)), *span, "table cell")
            record = replace(record, method=method, evidence=(*record.evidence, evidence))
        elif column.kind == "calcination_k" and (unit_k := _TEMPERATURE.search(column.head.text)):
            for quantity in find_quantities(f"{cell.text} {unit_k[0]}", rules)[:1]:
                evidence = cell.evidence(column.kind, quantity.value, *span, "table cell")
                record = replace(
                    record, calcination_k=quantity.value, evidence=(*record.evidence, evidence)
                )
    for note in notes:
        for listed in find_rates(note.text, rules):
            if getattr(record, listed.kind) is None and len(listed.ranges) == 1:
                record = with_condition(record, listed, note, "table")
    return record
