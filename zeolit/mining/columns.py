"""What each column of a synthesis table holds."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal

from zeolit.mining.amounts import RATIO, ratio_sides
from zeolit.mining.chemicals import identify
from zeolit.mining.context import Context
from zeolit.mining.products import cell_names
from zeolit.mining.quantities import middle
from zeolit.mining.rules import Rules
from zeolit.mining.sentences import repaired
from zeolit.resources import rule_file

Kind = Literal[
    "reference", "product", "sample", "temperature_k", "time_h", "gel", "variable", "ratio",
    "amount", "mass", "osda", "source", "seeds", "other",
]  # fmt: skip

_FOOTNOTE_MARK = re.compile(r"\^\(?[\w,*†‡]{1,7}\)?|(?<=\w)[*†‡]+| ?\[[a-z](?:,[a-z])*\]")
_NUMERIC = re.compile(r"[~<>(]? ?[\d.∞]")
_RATIO = re.compile(RATIO)
_VARIABLE = re.compile(r"(?:^|\()([a-su-z])(?:$|\)| ?[(=]| [A-Z])")
_WEIGHED = re.compile(r"[(/\[, ](?:m?g|m[lL]|wt\.? ?%|M)\b")
_UNITS = re.compile(r" ?[(\[][^()]{1,12}[)\]]$| ?/ ?(?:m?g|m[lL]|m?mol)$")
_SUBSTANCES: tuple[Kind, ...] = "seeds", "source", "osda"
# A column is told from this many of its cells.
_SAMPLED = 12


@dataclass(frozen=True)
class Column:
    """One column. `key` is its variable, its chemical or the two sides of its ratio."""

    kind: Kind
    head: str
    key: tuple[str, ...] = ()


@lru_cache(maxsize=1024)
def plain(cell: str, rules: Rules) -> str:
    """A cell without footnote marks."""
    return repaired(_FOOTNOTE_MARK.sub("", cell[:300]), "", rules).text.strip()


def failure_in(cell: str, rules: Rules) -> re.Match[str] | None:
    """The word by which a cell reports a failed run."""
    return _failures(rules).search(cell)


@cache
def _failures(rules: Rules) -> re.Pattern[str]:
    words = [*rule_file("zeolite", "frameworks")["failed"], *sorted(rules.words("failures"))]
    return re.compile(rf"(?i)\b(?:{'|'.join(map(re.escape, words))})\b")


def read_column(heads: list[str], cells: list[str], context: Context) -> Column:
    """Classify a column by its header cells, from the top down, and by its first cells."""
    rules = context.glossary.rules
    heads = [plain(head, rules) for head in dict.fromkeys(heads) if head.strip()] or [""]
    head, last = " ".join(heads), heads[-1]
    cells = [plain(cell, rules) for cell in cells[:_SAMPLED]]
    cells = [cell for cell in cells if any(map(str.isalnum, cell))] or [""]

    def has(cue: str, text: str = head) -> bool:
        return rules.cue(f"{cue}_column").search(text) is not None

    def most(test: Callable[[str], object]) -> bool:
        passed = {cell: bool(test(cell)) for cell in set(cells)}
        return 2 * sum(passed[cell] for cell in cells) >= len(cells)

    if has("reference"):
        return Column("reference", head)
    is_numeric = most(_NUMERIC.match)
    is_measured = has("measured") and not has("gel", last)
    if is_numeric and not is_measured:
        if last.count(":") + last.count("/") > 1 and most(re.compile("[:/]").search):
            return Column("gel", head)
        if column := _numeric(head, last, context):
            return column
    if not is_measured and most(lambda cell: len(cell) > 12 and context.line(cell, "").gels):
        return Column("gel", head)
    for kind in _SUBSTANCES:
        if has(kind, last) and not has("result", last):
            return Column(kind, head)
    if is_numeric and not any(map(str.isalpha, "".join(cells))):
        return Column("other", head)
    if most(lambda cell: cell_names(cell, context.glossary) or failure_in(cell, rules)) or (
        has("result", last) and any(cell_names(cell, context.glossary) for cell in cells)
    ):
        return Column("product" if has("product") and not has("sample", last) else "sample", head)
    if not is_measured and all(middle(cell) is not None for cell in cells):
        for kind in ("temperature_k", "time_h"):
            if has(kind, last):
                return Column(kind, head)
    return Column("other", head)


def _numeric(head: str, last: str, context: Context) -> Column | None:
    rules, glossary = context.glossary.rules, context.glossary
    for kind in ("temperature_k", "time_h"):
        if rules.cue(f"{kind}_column").search(last):
            return Column(kind, head)
    ratio = _RATIO.search(head if _RATIO.search(last) is None else last)
    sides = ratio_sides(ratio) if ratio else ()
    is_ratio = any(identify(side, glossary) for side in sides)
    if variable := _VARIABLE.search(last if is_ratio else _UNITS.sub("", last) or last):
        return Column("variable", head, (variable[1], *(sides if is_ratio else ())))
    if is_ratio:
        return Column("ratio", head, sides)
    name = last if identify(last, glossary) and " " not in last else _UNITS.sub("", last)
    name = re.sub(r"^[a-z] ?(?=[A-Z(])", "", name)
    if name not in ("No", "S", "V") and identify(name, glossary):
        return Column("mass" if _WEIGHED.search(head) else "amount", head, (name,))
    return None
