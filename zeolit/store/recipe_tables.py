"""Turning the rows of each known recipe table into recipes."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from zeolit.crystal.codes import parse_code
from zeolit.doi import parse_doi
from zeolit.errors import OnFailure, TableError
from zeolit.mining.records import ZERO_CELSIUS_K, Evidence
from zeolit.resources import rule_file
from zeolit.store.recipe import Paper, Recipe, element_symbol, parse_elements
from zeolit.tables import Table, is_unknown, read_table

Record = dict[str, str]
# For each pattern of units, a factor and then an offset.
_TO_KELVIN = {"k|kelvin": (1.0, 0.0), "(?:deg|o)?c|celsius": (1.0, ZERO_CELSIUS_K)}
_TO_HOURS = {
    "mins?|minutes?": (1 / 60, 0.0),
    "h|hrs?|hours?": (1.0, 0.0),
    "d|days?": (24, 0.0),
    "weeks?": (168, 0.0),
}


@dataclass(frozen=True)
class _Layout:
    kind: str
    columns: set[str]
    read: Callable[[Table, Record, int], Iterator[Recipe]]
    quoted: str
    """A pattern for the columns that a label rests on."""


def read_recipes(path: Path, on_failure: OnFailure) -> tuple[str, list[Recipe]]:
    """The kind of a table, told from its columns, and the recipes of the rows that can be used."""
    try:
        table = read_table(
            path,
            lambda columns: _layout(columns) is not None,
            "'framework' and 'elements' (and usually 'doi'), or the columns of the Jensen, "
            "ZeoSyn or germanosilicate table",
        )
    except TableError as error:
        raise TableError(f"{path}: {error}") from None
    layout = _layout(set(table.columns))
    assert layout is not None
    recipes = []
    for row, cells in table.rows:
        try:
            record = table.record(cells)
            evidence = (_quote(layout, record, row),)
            recipes += [replace(x, evidence=evidence) for x in layout.read(table, record, row)]
        except TableError as error:
            on_failure(TableError(f"{path}, row {row}: {error}"))
    if not recipes:
        raise TableError(f"{path}: it has no row that can be used")
    return layout.kind, recipes


def _quote(layout: _Layout, record: Record, row: int) -> Evidence:
    text = "; ".join(
        f"{column}: {cell}"
        for column, cell in record.items()
        if cell not in ("", "0", "0.0") and re.fullmatch(layout.quoted, column)
    )
    return Evidence("row", "", f"row {row}", 0, len(text), text, layout.kind)


def _jensen(table: Table, record: Record, row: int) -> Iterator[Recipe]:
    """Columns syn1 to syn8 list elements, but also seeds, solvents and acids."""
    listed = (cell for column, cell in record.items() if re.fullmatch(r"syn\d+", column))
    elements = frozenset(filter(None, map(element_symbol, listed)))
    recipe = Recipe(
        _paper(table, record), "", None, elements, row, **_osda(record, "sda", "smiles")
    )
    yield from _for_products(recipe, [record["code"]], record.get("zeo", ""))


def _zeosyn(table: Table, record: Record, row: int) -> Iterator[Recipe]:
    """There is a column of gel amounts for each element, and up to three products."""
    species = {column: element_symbol(column) for column in table.columns if len(column) <= 2}
    # The column "pH" and the hydroxide are short too, but no elements.
    gel = _gel(table, record, {c: s for c, s in species.items() if s} | {"h2o": "H2O", "oh": "OH"})
    gel |= _gel(table, record, {"sda1": "OSDA", "sda2": "OSDA2", "sda3": "OSDA3"})
    names, smiles = (
        [record.get(f"osda{n}{suffix}", "") for n in "123"] for suffix in ("", "_smiles")
    )
    recipe = Recipe(
        _paper(table, record),
        "",
        None,
        frozenset(gel.keys() & species.values()),
        row,
        osda="; ".join(name for name in names if not is_unknown(name) and name != "0") or None,
        smiles=".".join(sorted(text for text in smiles if not is_unknown(text) and text != "0"))
        or None,
        gel=gel,
        temperature_k=_kelvin(table.number(record, "cryst_temp")),
        time_h=table.number(record, "cryst_time") or None,
    )
    codes = [record.get(f"code{n}", "") for n in "123"]
    yield from _for_products(recipe, codes, record.get("product1", ""))


def _germanosilicate(table: Table, record: Record, row: int) -> Iterator[Recipe]:
    species = {"si": "Si", "ge": "Ge", "al": "Al", "b": "B", "hf": "F"}
    gel = _gel(table, record, species | {"oh": "OH", "h2o": "H2O", "sda": "OSDA"})
    recipe = Recipe(
        _paper(table, record),
        "",
        None,
        frozenset(gel.keys() & species.values()),
        row,
        **_osda(record, "sda_type", "smiles"),
        gel=gel,
        temperature_k=_kelvin(table.number(record, "temp")),
        time_h=table.number(record, "time") or None,
    )
    codes = [record["zeo1"], record.get("zeo2", "")]
    if all(map(is_unknown, codes)):
        recipe = replace(recipe, failed=True)
    yield from _for_products(recipe, codes, record.get("extracted", ""))


def _plain(table: Table, record: Record, row: int) -> Iterator[Recipe]:
    recipe = Recipe(
        _paper(table, record),
        "",
        None,
        _elements(record["elements"]),
        row,
        failed=_is_yes(record.get("failed", "")),
        **_osda(record, "osda", "smiles"),
        temperature_k=_condition(table, record, "temperature|temp", _TO_KELVIN),
        time_h=_condition(table, record, "time|duration", _TO_HOURS),
    )
    if min(recipe.temperature_k or 0, recipe.time_h or 0) < 0:
        raise TableError("the temperature or the time is negative")
    yield from _for_products(recipe, [record["framework"]], record.get("product", ""))


def _elements(cell: str) -> frozenset[str]:
    """No zeolite is made of sodium or nobelium alone, so `NA` and `no` mean unknown."""
    return frozenset() if is_unknown(cell) or cell in ("NA", "no", "No") else parse_elements(cell)


_LAYOUTS = (
    _Layout("user", {"framework", "elements"}, _plain, "framework|elements|osda"),
    _Layout("jensen", {"doi", "code", "syn1"}, _jensen, r"code|sda|syn\d+"),
    _Layout("zeosyn", {"doi", "code1", "si", "al"}, _zeosyn, r"code\d|osda\d|[a-z]{1,2}"),
    _Layout(
        "germanosilicate",
        {"doi", "zeo1", "si", "ge", "hf"},
        _germanosilicate,
        r"zeo\d|sda_type|si|ge|al|b|hf",
    ),
)


def _layout(columns: set[str]) -> _Layout | None:
    return next((layout for layout in _LAYOUTS if layout.columns <= columns), None)


def _for_products(recipe: Recipe, codes: list[str], name: str) -> Iterator[Recipe]:
    """One recipe for each phase of a mixture or an intergrowth, such as `ISV/BEC`."""
    parts = (part.strip() for cell in codes for part in re.split(r"[/+,;]", cell))
    products = [part for part in parts if not is_unknown(part) and not is_unknown("/".join(codes))]
    if not products and not name and not recipe.failed:
        raise TableError("it names no product")
    failures = rule_file("zeolite", "frameworks")["failed"]
    phases = {parse_code(product) or product: product for product in products or [name]}
    for product in phases.values():
        framework = parse_code(product) if products else None
        failed = recipe.failed or product.lower() in failures
        yield replace(recipe, product=product, framework=framework, failed=failed)


def _paper(table: Table, record: Record) -> Paper | None:
    doi = record.get("doi", "")
    if is_unknown(doi) or doi.lower() in ("na", "unpublished"):
        return None
    if (plain := parse_doi(doi)) is None:
        raise TableError(f"{doi!r} is not one DOI. Leave the cell empty if there is none")
    year = re.match(r"\d{4}\b", record.get("year", ""))
    title, authors, journal = (_known(record, name) for name in ("title", "authors", "journal"))
    return Paper(plain, title, authors, journal, int(year[0]) if year else None)


def _known(record: Record, column: str) -> str | None:
    cell = record.get(column, "")
    return None if is_unknown(cell) or cell in ("NA", "cannot identify") else cell


def _osda(record: Record, name: str, smiles: str) -> dict[str, Any]:
    return {"osda": _known(record, name), "smiles": _known(record, smiles)}


def _gel(table: Table, record: Record, species: dict[str, str]) -> dict[str, float]:
    amounts = {name: table.number(record, column) for column, name in species.items()}
    return {name: amount for name, amount in amounts.items() if amount and amount > 0}


def _condition(
    table: Table, record: Record, names: str, units: dict[str, tuple[float, float]]
) -> float | None:
    """A temperature or a time, in the unit that its cell or else its column's name gives."""
    pattern = rf"(?:cryst[a-z]*_)?(?:{names})(?:_(?:in_)?({'|'.join(units)}))?"
    for name in filter(None, map(re.compile(pattern).fullmatch, table.columns)):
        if quantity := table.quantity(record, name[0]):
            value, unit = quantity[0], quantity[1] or name[1] or ""
            for spellings, (factor, offset) in units.items():
                if re.fullmatch(spellings, re.sub(r"\W", "", unit.lower())):
                    return round(value * factor + offset, 6)
            raise TableError(
                f"{name[0]} is {record[name[0]]!r}, which has no known unit. Name the column "
                "temperature_c, temperature_k or time_h"
            )
    return None


def _kelvin(celsius: float | None) -> float | None:
    """The published tables write 0 for an unknown temperature."""
    return round(celsius + ZERO_CELSIUS_K, 6) if celsius else None


def _is_yes(cell: str) -> bool:
    if cell.lower() in ("1", "1.0", "true", "yes", "y", "x", "failed"):
        return True
    if is_unknown(cell) or cell.lower() in ("0", "0.0", "false", "no", "n", "na"):
        return False
    raise TableError(f"failed is {cell!r}; write yes or no")
