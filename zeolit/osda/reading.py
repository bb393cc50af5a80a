"""Reading molecules from SMILES lists, SDF files, tables, or the arguments themselves."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from zeolit.errors import OnFailure, ZeolitError
from zeolit.osda.chem import Chem, Molecule, base
from zeolit.osda.molecules import MoleculeError, organic_part, parse_smiles, sanitised
from zeolit.tables import MAX_TABLE_BYTES, Table, read_table
from zeolit.text import as_text

Molecules = Any
"""A file, a SMILES, an RDKit molecule, or several of them."""

_TABLES = ".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods"
_MOLFILES = ".sdf", ".sd", ".mol"
_FILE_NAME = re.compile(r"(?i).*\.(smi|smiles|txt|sdf?|mol|[ct]sv|xls[xm]?|ods|gz|zip)")
_SMILES_COLUMN = re.compile(r"(?i)(\w+_)?smiles(_string)?")
_FIELD = re.compile(r'"([^"]*)"|([^\s,;"]+)')
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00\x1a\xad\u200b\ufeff]")


class Listed(NamedTuple):
    """A molecule of the input."""

    given: str
    """Its SMILES as the input has it, with any counter-ions."""
    name: str | None
    origin: str
    """Where it is, for messages."""
    smiles: str
    """The canonical SMILES of its organic part."""

    def failure(self, cause: object) -> MoleculeError:
        """An error that says where it is."""
        shown = self.given if len(self.given) < 80 else f"{self.given[:77]}…"
        return MoleculeError(": ".join(filter(None, (self.origin, shown, str(cause)))))


_Found = tuple[Listed, Callable[[], Molecule]]


def read_molecules(inputs: Molecules, on_failure: OnFailure) -> Iterator[Listed]:
    """Each molecule, in order. Without `on_failure` raising, a bad one stops nothing."""
    is_one = isinstance(inputs, str | os.PathLike) or not isinstance(inputs, Iterable)
    for number, source in enumerate([inputs] if is_one else inputs, 1):
        try:
            found = _source(source, f"molecule {number}")
        except ZeolitError as error:
            on_failure(MoleculeError(f"{source}: {error}"))
            continue
        for listed, parse in found:
            try:
                molecule = parse()
                listed = listed._replace(given=listed.given or Chem.MolToSmiles(molecule))
                listed = listed._replace(smiles=organic_part(molecule))
            except ZeolitError as error:
                on_failure(listed.failure(error))
            else:
                yield listed


def smiles_column(columns: Iterable[str]) -> str | None:
    """The column named `smiles`, or else the first such as `canonical_smiles`."""
    named = [name for name in columns if _SMILES_COLUMN.fullmatch(name)]
    return "smiles" if "smiles" in named else next(iter(named), None)


def _source(source: object, origin: str) -> list[_Found]:
    if isinstance(source, Chem.Mol):
        return [(Listed("", None, origin, ""), partial(sanitised, Chem.Mol(source)))]
    if isinstance(source, os.PathLike) or (isinstance(source, str) and _is_file(source)):
        if found := list(_file(Path(source))):
            return found
        raise MoleculeError("it holds no molecules")
    return [_smiles(source.strip() if isinstance(source, str) else f"{source!r} ", None, origin)]


def _is_file(text: str) -> bool:
    """Unlike `Path`'s, this test takes a SMILES that is too long for a file's name."""
    return os.path.exists(text) or bool(_FILE_NAME.fullmatch(text))  # noqa: PTH110


def _smiles(text: str, name: str | None, origin: str) -> _Found:
    return Listed(text, name or None, origin, ""), partial(parse_smiles, text)


def _file(path: Path) -> Iterator[_Found]:
    if path.suffix.lower() in _TABLES:
        table = read_table(path, lambda names: bool(smiles_column(names)), "a column named smiles")
        return _rows(table, str(path))
    try:
        if path.stat().st_size > MAX_TABLE_BYTES:
            raise MoleculeError(f"it is larger than the limit of {MAX_TABLE_BYTES >> 20} MiB")
        text = as_text(path.read_bytes())
    except OSError as error:
        raise MoleculeError(f"can't be read: {error.strerror}") from None
    if text is None or "\0" in text.rstrip("\0"):
        raise MoleculeError("it is not text. Give a SMILES list, an SDF file or a table")
    lines = re.split(r"\r*\n|\r", _INVISIBLE.sub("", text))
    is_molfile = path.suffix.lower() in _MOLFILES or "M  END" in lines
    return (_records if is_molfile else _lines)(lines, str(path))


def _rows(table: Table, file: str) -> Iterator[_Found]:
    column = smiles_column(table.columns) or ""
    for number, cells in table.rows:
        record = dict(zip(table.columns, cells, strict=False))
        name = record.get("name") or record.get("id")
        listed, parse = _smiles(record.get(column, ""), name, f"{file}, line {number}")
        yield listed, partial(_checked_row, table, cells, parse)


def _checked_row(table: Table, cells: list[str], parse: Callable[[], Molecule]) -> Molecule:
    table.record(cells)
    return parse()


def _lines(lines: list[str], file: str) -> Iterator[_Found]:
    """A SMILES and then any name. A header may put the SMILES last instead."""
    is_last = False
    for number, line in enumerate(map(str.strip, lines), 1):
        fields = list(_FIELD.finditer(line))
        if not fields or line.startswith(("#", "//", "```")):
            continue
        words = [field[1] or field[2] or "" for field in fields]
        if _SMILES_COLUMN.fullmatch(words[0]) or words[-1].lower() == "smiles":
            is_header = len(words) == 1 or not _parses(words[0])
            if is_header:
                is_last = not _SMILES_COLUMN.fullmatch(words[0])
                continue
        rest = line[: fields[-1].start()] if is_last else line[fields[0].end() :]
        name = re.sub(r"^\s*\|[^|]*\|", "", rest).strip(' \t\xa0,;"')  # after any CXSMILES part
        yield _smiles(words[-is_last], name, f"{file}, line {number}")


def _parses(text: str) -> bool:
    with base.BlockLogs():
        return Chem.MolFromSmiles(text) is not None


def _records(lines: list[str], file: str) -> Iterator[_Found]:
    start = 0
    for end, line in enumerate([*lines, "$$$$"]):
        if line.strip() == "$$$$":
            block = lines[start:end]
            if any(map(str.strip, block)):
                header, body = _split_molfile(block)
                listed = Listed("", header or None, f"{file}, line {start + 1}", "")
                yield listed, partial(_molfile, body)
            start = end + 1


def _split_molfile(block: list[str]) -> tuple[str, str]:
    """Its title, and its text. The header is three lines, but editors add and drop blank ones."""
    counts = next((n for n, x in enumerate(block) if re.search(r"V[23]000\s*$", x)), 3)
    header = ["", "", "", *block[:counts]][-3:]
    return header[0].strip(), "\n".join([*header, *block[counts:], ""])


def _molfile(text: str) -> Molecule:
    with base.BlockLogs():
        # Only a sanitising read takes the stereochemistry from the coordinates.
        molecule = Chem.MolFromMolBlock(text) or Chem.MolFromMolBlock(text, sanitize=False)
    if molecule is None:
        raise MoleculeError("this record is not a valid molfile, or is cut short")
    return sanitised(molecule)
