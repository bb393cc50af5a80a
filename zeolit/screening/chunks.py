"""The work on one chunk of a screen. It runs unchanged here, in a worker, or on a cluster."""

import io
import json
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from zeolit.arrays import Floats
from zeolit.atlas.model import AtlasModel
from zeolit.atlas.prediction import ENERGY_COLUMNS, energy_columns
from zeolit.crystal.inputs import Entry
from zeolit.descriptors.distances import chebyshev
from zeolit.descriptors.features import feature_list
from zeolit.descriptors.known import NEIGHBOURS, Description
from zeolit.errors import StructureError
from zeolit.synthesis.model import SynthesisModel
from zeolit.synthesis.prediction import NEIGHBOURS_SHOWN

_DESCRIBED = pa.schema(
    [
        ("position", pa.int32()),
        ("name", pa.string()),
        ("path", pa.string()),
        ("n_atoms", pa.int32()),
        ("density", pa.float64()),
        ("topology_key", pa.string()),
        ("fields", pa.string()),
        ("amd", pa.list_(pa.float64())),
        ("features", pa.list_(pa.float64())),
    ]
)
_ENERGY = pa.schema(zip(ENERGY_COLUMNS, (pa.float64(), pa.float64(), pa.bool_()), strict=True))


@dataclass(frozen=True)
class Scorer:
    """All that a worker needs besides the chunk."""

    model: SynthesisModel
    code_of: dict[str, str] | None
    """The IZA code of each topology key; None if structures aren't identified."""
    topology: bool
    energy: AtlasModel | None


class Chunk(NamedTuple):
    """Some structures, at whatever stage an earlier run left them."""

    digest: str
    size: int
    entries: list[Entry] | None = None
    descriptors: bytes | None = None
    scores: bytes | None = None


def work(scorer: Scorer, chunk: Chunk) -> Chunk:
    """Add the Parquet files that the chunk lacks, and drop what needn't travel back."""
    if chunk.entries is None and chunk.descriptors is None:
        return chunk
    if chunk.entries is None:
        described, descriptors = pq.ParquetFile(pa.BufferReader(chunk.descriptors)).read(), None
    else:
        described = _describe(chunk.entries, scorer)
        descriptors = _as_parquet(described)
    return Chunk(
        chunk.digest, chunk.size, None, descriptors, _as_parquet(_score(scorer, described))
    )


def failures_of(schema: pa.Schema) -> list[tuple[int, str, str]]:
    """The position, name and cause of each structure of a chunk that couldn't be read."""
    return [tuple(failure) for failure in json.loads(schema.metadata[b"failures"])]


def as_matrix(column: pa.ChunkedArray, width: int) -> Floats:
    """A column of equal lists."""
    return np.asarray(column.combine_chunks().flatten()).reshape(-1, width)


def _describe(entries: list[Entry], scorer: Scorer) -> pa.Table:
    rows, failures = [], []
    for position, entry in enumerate(entries):
        try:
            framework, fields = entry.framework_and_fields()
            found = Description.of(framework, topology=scorer.topology, jobs=1)
            energy = energy_columns(scorer.energy, framework) if scorer.energy else {}
        except StructureError as error:
            failures.append((position, entry.name, str(error)))
            continue
        facts = found.n_atoms, framework.density, found.key or None, json.dumps(fields)
        vectors = found.amd, found.features
        rows.append((position, entry.name, entry.origin, *facts, *vectors, *energy.values()))
    schema = pa.schema(
        [*_DESCRIBED, *(_ENERGY if scorer.energy else ())], {"failures": json.dumps(failures)}
    )
    return pa.table(list(zip(*rows, strict=True)) or [()] * len(schema), schema=schema)


def _score(scorer: Scorer, described: pa.Table) -> pa.Table:
    model, count = scorer.model, len(described)
    amd = as_matrix(described["amd"], NEIGHBOURS)
    distances = chebyshev(amd, model.amd)
    inputs = (
        model.inputs(amd, as_matrix(described["features"], len(feature_list())))
        if model.blend
        else distances
    )
    probabilities, agreement = model.score(inputs)
    order = np.argsort(distances, axis=1, kind="stable")[:, :NEIGHBOURS_SHOWN]
    codes, gaps = np.array(model.frameworks)[order], np.take_along_axis(distances, order, axis=1)
    keys = [None] * count if scorer.code_of is None else described["topology_key"].to_pylist()
    columns: dict[str, Any] = {
        "name": described["name"],
        **dict(zip(model.elements, probabilities.T, strict=True)),
        **{f"{x}_agreement": shares for x, shares in zip(model.elements, agreement.T, strict=True)},
    }
    for rank in range(order.shape[1]):
        key = f"nearest_{rank + 1}" if rank else "nearest"
        columns |= {key: pa.array(codes[:, rank], pa.string()), f"{key}_distance": gaps[:, rank]}
    columns |= {
        "framework": pa.array([(scorer.code_of or {}).get(key or "") for key in keys], pa.string()),
        "in_domain": model.in_domain(inputs),
        "topology_key": pa.array(keys, pa.string()),
        **{name: described[name] for name in ENERGY_COLUMNS if scorer.energy},
        **{name: described[name] for name in ("density", "n_atoms", "path", "position", "fields")},
    }
    return pa.table(columns, metadata={"failures": described.schema.metadata[b"failures"]})


def _as_parquet(table: pa.Table) -> bytes:
    file = io.BytesIO()
    pq.write_table(
        table, file, use_dictionary=False, write_statistics=False, write_page_checksum=True
    )
    return file.getvalue()
