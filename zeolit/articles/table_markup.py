"""The two table models of article markup: HTML's rows and cells, and CALS."""

from collections.abc import Iterable

from zeolit.articles.captions import captioned
from zeolit.articles.document import Table
from zeolit.articles.grid import Cell, lay_out
from zeolit.articles.markup import Element, children, local_name, whole_number
from zeolit.articles.typography import plain
from zeolit.articles.walking import Action, Walk

_MOST_COLUMNS = 1000  # as in the HTML standard
_MOST_PARTS = 20  # of one table that each repeat its caption and footnotes


def html_table(walk: Walk, table: Element) -> Table:
    """A `table` element. What its foot says across the whole width is a footnote."""
    head: list[list[Cell]] = []
    body: list[list[Cell]] = []
    footnotes = []
    for part in table:
        name = local_name(part)
        for row in [part] if name == "tr" else part.iterchildren("{*}tr"):
            cells = list(row.iterchildren("{*}td", "{*}th"))
            if name == "tfoot" and len(cells) == 1:
                footnotes += walk.paragraphs(cells[0])
                continue
            is_head = name == "thead" or (not body and all(local_name(x) == "th" for x in cells))
            (head if is_head else body).append([_html_cell(walk, cell) for cell in cells])
    return lay_out(head, body, footnotes) if body else lay_out([], head, footnotes)


def _html_cell(walk: Walk, cell: Element) -> Cell:
    columns = min(whole_number(cell.get("colspan"), 1), _MOST_COLUMNS) or 1
    return Cell(plain(walk.raw(cell)), columns, whole_number(cell.get("rowspan"), 1))


def cals_table(walk: Walk, group: Element) -> Table:
    """A `tgroup` element."""
    columns, number = {}, 0
    for spec in children(group, "colspec"):
        number = whole_number(spec.get("colnum"), 0) or number + 1
        columns[spec.get("colname", f"col{number}")] = number - 1
    spans = {spec.get("spanname"): spec for spec in children(group, "spanspec")}

    def cell(entry: Element) -> Cell:
        extent = spans.get(entry.get("spanname", ""), entry)
        start = columns.get(extent.get("namest") or entry.get("colname", ""))
        end = columns.get(extent.get("nameend", ""))
        width = 1 if start is None or end is None else max(end - start + 1, 1)
        return Cell(
            plain(walk.raw(entry)), width, whole_number(entry.get("morerows"), 0) + 1, start
        )

    def rows(name: str) -> list[list[Cell]]:
        found = (row for part in children(group, name) for row in part.iterchildren("{*}row"))
        return [[cell(entry) for entry in row.iterchildren("{*}entry")] for row in found]

    footnotes = [" ".join(x.text for x in row) for row in rows("tfoot")]
    return lay_out(rows("thead"), rows("tbody"), footnotes)


def table(*, label: str, caption: str, notes: str, marks: str) -> Action:
    """The action for a table with these children. A footnote's mark is its child `marks`."""

    def footnotes(walk: Walk, holders: Iterable[Element]) -> list[str]:
        found = []
        for holder in holders:
            if mark := children(holder, marks):
                found.append(f"{walk.text(*mark)} {walk.text(holder)}")
            elif children(holder, "fn", "fn-group"):
                found += footnotes(walk, holder)
            else:
                found += walk.paragraphs(holder)
        return found

    def read(walk: Walk, element: Element) -> None:
        named = walk.text(*children(element, label)), walk.text(*children(element, caption))
        said = footnotes(walk, children(element, *notes.split()))
        # A table that is only a picture still has its caption and footnotes.
        for index, grid in enumerate(_grids(walk, element) or [Table("", "", (), ())]):
            walk.blocks.append(captioned(grid, *named, said) if index < _MOST_PARTS else grid)

    return read


def _grids(walk: Walk, holder: Element) -> list[Table]:
    found = []
    for child in holder:
        name = local_name(child)
        if name == "tgroup":
            found.append(cals_table(walk, child))
        elif name == "table" and not children(child, "tgroup"):
            found.append(html_table(walk, child))
        elif name in ("table", "alternatives"):
            found += _grids(walk, child)
    return found
