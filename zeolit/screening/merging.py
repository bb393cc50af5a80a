"""Joining the chunks of a screen into its two tables, a few thousand rows at a time."""

import json
import logging
import math
import re
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from zeolit.crystal.properties import Properties
from zeolit.resources import replacing
from zeolit.screening.chunks import failures_of
from zeolit.screening.folder import FAILURES, RESULTS

MAX_FIELDS = 200

_CHUNKS_AT_ONCE = 16
_FAILED = pa.schema([("index", pa.int64()), ("name", pa.string()), ("cause", pa.string())])
_WHOLE = re.compile(r"-?(0|[1-9]\d{0,17})")
_DECIMAL = re.compile(r"[-+]?(\d+\.\d*|\.\d+|\d(?=[eE]))([eE][-+]?\d+)?")
_KINDS = (int, pa.int64()), (float, pa.float64()), (str, pa.string())

log = logging.getLogger("zeolit")


def merge(
    chunks: list[tuple[Path, int]], properties: Properties | None, folder: Path
) -> tuple[int, int]:
    """Write the results and failures, from each chunk's scores and size. Returns their counts."""
    starts = accumulate((size for _, size in chunks), initial=0)
    placed = list(zip((path for path, _ in chunks), starts, strict=False))
    kinds, structures, matched = _field_kinds([path for path, _ in chunks]), 0, 0
    with replacing(folder / RESULTS) as scratch:
        writer = None
        for table in _groups(placed):
            rows = list(map(properties.row_of, table["name"].to_pylist())) if properties else []
            table = _with_extras(table, kinds, properties, rows)
            writer = writer or pq.ParquetWriter(scratch, table.schema)
            writer.write_table(table)
            structures, matched = structures + len(table), matched + len(rows) - rows.count(None)
        assert writer is not None
        writer.close()
    if properties and matched < structures:
        log.warning(
            "%s has a row for %s of the %s structures.",
            properties.path,
            f"{matched:,}",
            f"{structures:,}",
        )
    with replacing(folder / FAILURES) as scratch, pq.ParquetWriter(scratch, _FAILED) as failures:
        for path, start in placed:
            if failed := [(start + n, *rest) for n, *rest in failures_of(pq.read_schema(path))]:
                failures.write_table(pa.table(list(zip(*failed, strict=True)), schema=_FAILED))
    return structures, sum(size for _, size in chunks) - structures


def _read(path: Path, columns: list[str] | None = None) -> pa.Table:
    with pq.ParquetFile(path) as file:
        return file.read(columns, use_threads=False).replace_schema_metadata()


def _groups(placed: list[tuple[Path, int]]) -> Iterator[pa.Table]:
    """The chunks' scores, with `index`, the place in the whole input, for `position`."""
    for first in range(0, len(placed), _CHUNKS_AT_ONCE):
        tables = []
        for path, start in placed[first : first + _CHUNKS_AT_ONCE]:
            table = _read(path)
            index = pc.add(table["position"].cast(pa.int64()), start)
            tables.append(table.drop_columns("position").append_column("index", index))
        yield pa.concat_tables(tables)


def _field_kinds(paths: list[Path]) -> dict[str, int]:
    """For each field of the inputs, the first of `_KINDS` that all its values are."""
    kinds: dict[str, int] = {}
    for path in paths:
        for fields in _read(path, ["fields"])["fields"].unique().to_pylist():
            for name, text in json.loads(fields).items():
                is_decimal = _DECIMAL.fullmatch(text) and math.isfinite(float(text))
                kind = 0 if _WHOLE.fullmatch(text) else 1 if is_decimal else 2
                if name in kinds or len(kinds) < MAX_FIELDS:
                    kinds[name] = max(kind, kinds.get(name, 0))
    return kinds


def _with_extras(
    table: pa.Table, kinds: dict[str, int], properties: Properties | None, rows: list[int | None]
) -> pa.Table:
    """An input's own `energy` is of its whole cell, so it too gets a prefix, like a taken name."""
    fields = list(map(json.loads, table["fields"].to_pylist())) if kinds else []
    columns: dict[str, Any] = {name: table[name] for name in table.column_names if name != "fields"}

    def add(name: str, prefix: str, values: Any) -> None:
        while name in columns:
            name = prefix + name
        columns[name] = values

    if properties:
        joined = properties.columns.take(pa.array(rows, pa.int64()))
        for name in joined.column_names:
            add(name, "property_", joined[name])
    for name, kind in kinds.items():
        parse, arrow_type = _KINDS[kind]
        values = pa.array([parse(x[name]) if name in x else None for x in fields], arrow_type)
        add("input_energy" if name.lower() == "energy" else name, "input_", values)
    return pa.table(columns)
