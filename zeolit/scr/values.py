"""The values of a record, from the way that people type them."""

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from zeolit.crystal.codes import require_code
from zeolit.errors import TableError, UsageError
from zeolit.mining.records import ZERO_CELSIUS_K
from zeolit.mining.rules import load_rules
from zeolit.rows import Row
from zeolit.scr.record import FACTS, LIMITS, LISTS, METHODS, TARGETS, Record, check, window
from zeolit.scr.text.names import parse_catalyst
from zeolit.scr.text.preparations import find_methods
from zeolit.store.recipe import require_element
from zeolit.tables import PER_HOUR, Table, column_key, is_unknown

_HOURS = {"h": 1, "hr": 1, "hrs": 1, "hour": 1, "hours": 1, "min": 1 / 60, "d": 24, "days": 24}
_CELSIUS = "c", "degc", "celsius"
_PER_HOUR = re.compile(rf" ?(?:{PER_HOUR})$")
_WINDOW = "reaction_min_k", "reaction_max_k"
_OTHER_UNITS = {"c": "k", "min": "h"}


def fact_columns(columns: list[str]) -> dict[str, tuple[str, str | None]]:
    """For each column that holds a fact: its name, and the unit if the header gives another."""
    found: dict[str, tuple[str, str | None]] = {}
    for column in columns:
        stem, _, unit = column.rpartition("_")
        if column in FACTS:
            found[column] = column, None
        elif f"{stem}_{_OTHER_UNITS.get(unit)}" in FACTS:
            found[column] = f"{stem}_{_OTHER_UNITS[unit]}", unit
        elif stem in TARGETS and unit in ("percent", "pct"):
            found[column] = stem, "%"
        elif column in ("ghsv", "ghsv_h_1", "ghsv_1_h"):
            found[column] = "ghsv_per_h", None
    return found


def row_facts(table: Table, cells: dict[str, str], units: Mapping[str, str]) -> Row:
    """The checked values of one row. `units` are for the cells and headers that give none."""
    facts: Row = {}
    for column, (name, unit) in fact_columns(table.columns).items():
        cell = cells[column].removeprefix("'")
        if name in LIMITS:
            cell = _PER_HOUR.sub("", cell) if name == "ghsv_per_h" else cell
            is_percent = cell.endswith("%")
            quantity = table.quantity({column: cell.removesuffix("%").strip()}, column)
            own = "%" if is_percent else quantity and quantity[1]
            facts[name] = quantity and _converted(name, quantity[0], own or unit or units.get(name))
        elif name == "loadings":
            facts[name] = _loadings(cell)
        elif name in LISTS:
            facts[name] = [_word(name, word) for word in _words(name, cell)]
        else:
            facts[name] = None if is_unknown(cell) else _word(name, cell)
    check(facts)
    ends = [facts[key] for key in _WINDOW if facts.get(key)] or [facts.get("reaction_k")]
    if ends[0] is not None:
        facts |= window(ends[0], ends[-1])
    return facts


def typed_facts(values: Mapping[str, Any]) -> Row:
    """`row_facts` for values in memory, or as text with their units."""
    cells = {
        column_key(key): json.dumps(x) if isinstance(x, list | tuple | dict) else str(x)
        for key, x in values.items()
    }
    if unknown := cells.keys() - fact_columns(list(cells)).keys():
        raise UsageError(f"{min(unknown)!r} is none of {', '.join(FACTS)}")
    try:
        facts = row_facts(Table(list(cells), [], ","), cells, {})
    except TableError as error:
        raise UsageError(str(error)) from None
    return facts | (dict.fromkeys(_WINDOW) if facts.get("reaction_k", 0) is None else {})


def record_of(facts: Row) -> Record:
    """What the facts leave open of the metals and the support is read from the catalyst's name."""
    lists: Row = {key: tuple(facts[key]) for key in LISTS if key in facts}
    record = Record(**facts | lists)
    if record.catalyst is None:
        return record
    named = parse_catalyst(record.catalyst, load_rules(pack="scr"))
    keys = "metals", "loadings", "support", "framework"
    return replace(record, **{key: getattr(record, key) or getattr(named, key) for key in keys})


def _converted(name: str, value: float, unit: str | None) -> float:
    key = re.sub(r"[° ]", "", unit or "").lower()
    if key == "%" and name in TARGETS:
        return round(value / 100, 8)
    if name.endswith("_k") and key in ("k", "kelvin", *_CELSIUS):
        return round(value + ZERO_CELSIUS_K * (key in _CELSIUS), 6)
    if name.endswith("_h") and "_per_" not in name and key in _HOURS:
        return value * _HOURS[key]
    if key and not (name == "ghsv_per_h" and _PER_HOUR.fullmatch(key)):
        raise UsageError(f"{name} is in {unit}, which is not a unit that it can have")
    return value


def _words(name: str, cell: str) -> list[str]:
    """A comma inside a name, as in 1,3-propanediol, has no space after it."""
    if re.fullmatch(r'\[(".*")?\]', cell):
        return list(map(str, _json(cell)))
    separator = r"[;|]|, " if name in ("materials", "other_methods") else r"[;|,\s]"
    return [word for word in map(str.strip, re.split(separator, cell)) if not is_unknown(word)]


def _word(name: str, text: str) -> str:
    if name in ("method", "other_methods") and text.lower() not in METHODS:
        return next(iter(find_methods(text, load_rules(pack="scr"))), "other")
    if name == "exposures" and text.upper() in ("SO2", "H2O"):
        return text.upper()
    if name in ("metals", "framework"):
        return require_element(text) if name == "metals" else require_code(text)
    return text if name in ("catalyst", "support", "materials") else text.lower()


def _loadings(cell: str) -> dict[str, float]:
    pairs = re.findall(r'"?([A-Z]\w*)"? ?[:= ] ?(\d+(?:[.,]\d+)?)', cell)
    if not pairs and not is_unknown(cell) and cell != "{}":
        raise UsageError(f"loadings is {cell!r}. Write them in wt%, as in 'Cu: 3; Ce: 0.5'")
    return {species: float(amount.replace(",", ".")) for species, amount in pairs}


def _json(cell: str) -> Any:
    try:
        return json.loads(cell)
    except ValueError:
        raise UsageError(f"{cell} is not a valid list") from None
