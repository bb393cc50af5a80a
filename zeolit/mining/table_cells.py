"""What the cells of one row of a synthesis table say."""

import re
from dataclasses import replace
from math import inf

from zeolit.mining.amounts import variables_of
from zeolit.mining.chemicals import Chemical, find_chemicals, identify
from zeolit.mining.columns import Column, failure_in, plain
from zeolit.mining.composition import Ingredient, Mixture
from zeolit.mining.context import Context, products_in
from zeolit.mining.formulas import SYMBOLS
from zeolit.mining.outcome import Outcome
from zeolit.mining.products import cell_names
from zeolit.mining.quantities import find_quantities, middle
from zeolit.mining.records import Evidence
from zeolit.mining.statements import Conditions, Statement

# Variables and metals come first, as the ratios depend on them.
_ORDER = ("gel", "source", "osda", "variable", "amount", "mass", "ratio")

Cell = tuple[Column, Statement]


def row_outcome(cells: list[Cell], notes: list[Statement], context: Context) -> Outcome | None:
    """The product of a row; None if only the general procedure could name it."""
    rules = context.glossary.rules
    products = [cell for column, cell in cells if column.kind == "product"]
    for cell in products[::-1] or [cell for column, cell in cells if column.kind == "sample"]:
        text = cell.sentence.text
        if names := cell_names(text, context.glossary):
            return Outcome(tuple((cell, name) for name in names))
        if meaning := context.glossary.after(plain(text, rules)):  # "A, amorphous; Q, quartz"
            meant = context.line(re.split(r"[;,]", meaning)[0], cell.sentence.place)
            if names := cell_names(meant.sentence.text, context.glossary):
                return Outcome(tuple((cell, replace(n, start=0, end=len(text))) for n in names))
            if products and failure_in(meant.sentence.text, rules):
                shown = meant.sentence.text.rstrip(".")
                return Outcome(
                    failure=cell.sentence.evidence("failed", shown, 0, len(text), "footnote")
                )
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


def row_mixture(mixture: Mixture, cells: list[Cell], context: Context) -> Mixture:
    """The general mixture with what the cells of one row say."""
    for column, cell in sorted(cells, key=lambda c: (*_ORDER, c[0].kind).index(c[0].kind)):
        mixture = _with_cell(mixture, column, cell, context)
    return mixture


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


def substances(cell: Statement) -> list[Chemical]:
    """The chemicals of a cell, where a bare symbol is an element."""
    text, glossary = cell.sentence.text, cell.glossary
    words = re.findall(r"[^\s,/+^]+", plain(text, glossary.rules))
    if words and all(word.rstrip("⁺²³⁴") in SYMBOLS for word in words):
        return [chemical for word in words if (chemical := identify(word, glossary))]
    return find_chemicals(text, glossary)


def _with_substances(
    mixture: Mixture, column: Column, cell: Statement, evidence: Evidence
) -> Mixture:
    glossary, text = cell.glossary, evidence.value
    chemicals = substances(cell)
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
    if column.kind == "osda" and text.isalnum() and chemicals:
        parts = (
            replace(p, name=text) if p.name in ("R", "OSDA", "SDA") else p for p in mixture.parts
        )
        mixture = replace(mixture, parts=tuple(parts))
    added = tuple(Ingredient(chemical, evidence) for chemical in chemicals)
    return replace(mixture, ingredients=(*added, *mixture.ingredients))


def row_conditions(cells: list[Cell]) -> Conditions:
    """The temperature and time of a row, in the units of their cells or heads."""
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


def row_seeds(cells: list[Cell], otherwise: Evidence | None) -> Evidence | None:
    """The seeds of a row or, if it has no column for them, those of the general procedure."""
    for column, cell in cells:
        if column.kind == "seeds":
            text = cell.sentence.text
            if not re.search(r"(?i)[1-9]|\b(?!no|none\b|without)[a-z]{2}", text):
                return None
            names = cell_names(text, cell.glossary)
            shown = names[0].text if names else otherwise.value if otherwise else "unnamed"
            return cell.sentence.evidence("seeds", shown, 0, len(text), "table cell")
    return otherwise
