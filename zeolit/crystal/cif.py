"""Reading CIF, through gemmi."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from typing import Any

import numpy as np
from gemmi import cif

from zeolit.arrays import Floats
from zeolit.crystal.building import check_atom_count
from zeolit.crystal.elements import atomic_numbers
from zeolit.crystal.lattice import cell_from_parameters, to_fractional
from zeolit.crystal.structure import Sites, Symmetry
from zeolit.errors import StructureError

Items = dict[str, Sequence[str]]

# The categories of the crystallographic dictionaries. Any other tag is a field of the structure.
_STANDARD = (
    *("_atom", "_audit", "_cell", "_chemical", "_citation", "_computing", "_diffrn", "_exptl"),
    *(
        "_geom",
        "_journal",
        "_pd_",
        "_publ",
        "_refine",
        "_refln",
        "_shelx",
        "_space_group",
        "_symmetry",
    ),
)
_TENSOR = (11, 12, 13, 12, 22, 23, 13, 23, 33)
_BOUNDARY = re.compile(r"\n(?:(;)|[ \t]*data_)", re.IGNORECASE)
_HEADER = re.compile(r"^[ \t]*data[_ ](.*)", re.IGNORECASE | re.MULTILINE)
_CRYSTALLOGRAPHY = re.compile(r"_cell[_.]length_a|_atom_site[_.](?:fract|cartn)_x", re.IGNORECASE)
_SPACED_TAG = re.compile(r"^([ \t]*_space) (?=group)", re.MULTILINE)
_UNQUOTED = re.compile(r"^([ \t]*_\S+[ \t]+)([^\s'\"#_][^\n#]*[ \t][^\s#]+)", re.MULTILINE)


def split_blocks(chunks: Iterable[str]) -> Iterator[tuple[str, int, str]]:
    """The name, first line and text of each data block. Chunks must end at line ends."""
    parts: list[str] = []
    line, in_text_field = 1, False
    for chunk in chunks:
        start = 0
        # No block starts after the last `data_`, and looking for that is the quicker search.
        end = (
            len(chunk) if ";" in chunk or not chunk.isascii() else chunk.lower().rfind("data_") + 5
        )
        for boundary in _BOUNDARY.finditer("\n" + chunk[:end]):
            if boundary[1]:
                in_text_field = not in_text_field
            elif not in_text_field:
                text = "".join([*parts, chunk[start : boundary.start()]])
                yield _block_name(text), line, text
                parts, start, line = [], boundary.start(), line + text.count("\n")
        parts.append(chunk[start:])
    text = "".join(parts)
    yield _block_name(text), line, text


def holds_structure(text: str) -> bool:
    """False for a block that has only publication details."""
    return _CRYSTALLOGRAPHY.search(text) is not None


def _block_name(text: str) -> str:
    header = _HEADER.search(text)
    return header[1].strip() if header else ""


def read_block(text: str, first_line: int = 1) -> Sites:
    """The sites of one data block."""
    items = _items(_parse(text, first_line))
    cell = cell_from_parameters(
        *(_cell_value(items, f"_cell_length_{edge}") for edge in "abc"),
        *(_cell_value(items, f"_cell_angle_{angle}") for angle in ("alpha", "beta", "gamma")),
    )
    kind = "fract" if "_atom_site_fract_x" in items else "cartn"
    columns = [items.get(f"_atom_site_{kind}_{axis}", ()) for axis in "xyz"]
    types = items.get("_atom_site_type_symbol") or items.get("_atom_site_label", ())
    if not types or any(len(column) != len(types) for column in columns):
        raise StructureError("there are no atom sites with x, y and z. The file may be cut short")
    check_atom_count(len(types))
    labels = items.get("_atom_site_label", types)
    coordinates = np.column_stack([_numbers(column) for column in columns])
    numbers = atomic_numbers(types)
    if not numbers.all():
        numbers = np.where(numbers > 0, numbers, atomic_numbers(labels))
    occupancy = _occupancy(items, len(types))

    unplaced = []
    if np.isnan(coordinates).any():
        for site, values in enumerate(zip(*columns, strict=True)):
            if set(values) <= {"?", "."}:
                unplaced.append(labels[site])
                coordinates[site] = occupancy[site] = 0
    fractional = coordinates if kind == "fract" else to_fractional(cell, coordinates)
    formula = "".join(items.get("_chemical_formula_sum", ()))
    fields = {
        tag[1:]: cif.as_string(values[0]).strip()
        for tag, values in items.items()
        if len(values) == 1 and not tag.startswith(_STANDARD) and values[0] not in ("?", ".")
    }
    symmetry, u_iso = _symmetry(items), _u_iso(items, labels, cell)
    return Sites(
        cell, fractional, numbers, occupancy, symmetry, labels, unplaced, formula, fields, u_iso
    )


def _parse(text: str, first_line: int) -> cif.Block:
    try:
        return cif.read_string(text, check_level=0)[0]
    except (ValueError, RuntimeError, IndexError):
        pass
    try:
        return cif.read_string(_repair(text), check_level=0)[0]
    except (ValueError, RuntimeError) as error:
        place = re.match(r"\w+:(\d+)\S*:? (.*)", str(error))
        where = f"line {int(place[1]) + first_line - 1}: {place[2]}" if place else str(error)
        raise StructureError(f"not valid CIF, or cut short: {where}") from None


def _repair(text: str) -> str:
    """Mend what programs and text editors commonly get wrong. Line numbers stay as they are."""
    text, headers = _HEADER.subn("data_block", text, count=1)
    text = text.replace("\N{NO-BREAK SPACE}", " ").replace("\N{MINUS SIGN}", "-").rstrip("\x1a\n")
    text = re.sub("[‘’]", "'", re.sub("[“”]", '"', text))
    text = _UNQUOTED.sub(r'\1"\2"', _SPACED_TAG.sub(r"\1_", text))
    text = text.encode("ascii", "backslashreplace").decode()
    return text if headers else f"data_block {text}"


def _items(block: cif.Block) -> Items:
    """Each tag's values. Tags are in lower case, and dotted ones in the older spelling."""
    items: Items = {}
    for item in block:
        pair: Any = item.pair
        if pair:
            items[pair[0].lower().replace(".", "_")] = pair[1:]
        elif loop := item.loop:
            values, width = loop.values, loop.width()
            for column, tag in enumerate(loop.tags):
                items[tag.lower().replace(".", "_")] = values[column::width]
    return items


def _numbers(values: Sequence[str]) -> Floats:
    """Uncertainties in brackets are dropped; what is no number becomes NaN."""
    numbers = np.fromiter(map(cif.as_number, values), np.float64, len(values))
    if np.isnan(numbers).any():
        numbers = np.array([cif.as_number(value.strip("'\"")) for value in values])
    return numbers


def _occupancy(items: Items, count: int) -> Floats:
    values = items.get("_atom_site_occupancy", ())
    if len(values) != count:
        occupancy = np.ones(count)
    elif len(set(values)) == 1:
        occupancy = np.full(count, np.fmin(cif.as_number(values[0]), 1))
    else:
        occupancy = np.fmin(_numbers(values), 1)
    if len(flags := items.get("_atom_site_calc_flag", ())) == count:
        occupancy[np.array(flags) == "dum"] = 0
    return occupancy


def _u_iso(items: Items, labels: Sequence[str], cell: Floats) -> Floats | None:
    """A site with only an anisotropic tensor gets the equivalent isotropic value."""
    found = []
    for letter, to_u in (("u", 1.0), ("b", 1 / (8 * np.pi**2))):
        if len(values := items.get(f"_atom_site_{letter}_iso_or_equiv", ())) == len(labels):
            found.append(to_u * np.fromiter(map(cif.as_number, values), np.float64, len(values)))
        if names := items.get("_atom_site_aniso_label"):
            tensor = [items.get(f"_atom_site_aniso_{letter}_{ij}", ()) for ij in _TENSOR]
            if all(len(column) == len(names) for column in tensor):
                scaled = cell * np.linalg.norm(np.linalg.inv(cell), axis=0)[:, None]
                weights = (scaled @ scaled.T).ravel() * to_u / 3
                by_name = dict(zip(names, weights @ list(map(_numbers, tensor)), strict=True))
                found.append(np.array([by_name.get(label, np.nan) for label in labels]))
    return reduce(lambda a, b: np.where(np.isnan(a), b, a), found) if found else None


def _cell_value(items: Items, tag: str) -> float:
    if not items.get(tag):
        # The core dictionary gives an angle the default of 90°.
        if "angle" in tag:
            return 90.0
        raise StructureError(f"the cell is missing: there is no {tag}")
    value = cif.as_number(items[tag][0].strip("'\""))
    if np.isnan(value):
        raise StructureError(f"{tag} is {items[tag][0]}, which is not a number")
    return value


def _symmetry(items: Items) -> Symmetry:
    def text(*tags: str) -> str:
        values = (cif.as_string(items[tag][0]).strip() for tag in tags if items.get(tag))
        return next(filter(None, values), "")

    operations = items.get("_space_group_symop_operation_xyz") or items.get(
        "_symmetry_equiv_pos_as_xyz", ()
    )
    number = text("_space_group_it_number", "_symmetry_int_tables_number")
    return Symmetry(
        operations=tuple(triplet for triplet in operations if triplet not in ("?", ".")),
        hall=text("_space_group_name_hall", "_symmetry_space_group_name_hall"),
        hermann_mauguin=text(
            "_space_group_name_h-m_alt",
            "_symmetry_space_group_name_h-m",
            "_space_group_name_h-m_ref",
            "_space_group_name_h-m_full",
        ),
        number=int(number) if number.isdecimal() else 0,
        origin_choice=text("_space_group_it_coordinate_system_code"),
    )
