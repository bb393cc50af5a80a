"""Running a screen, or finishing one that was cut short.

A chunk's files are named by a hash of all that they were computed from. A run reads the inputs
again, and uses a file only under that name, so results of other inputs or models can't get in.
"""

import hashlib
import json
import os
import pickle
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from importlib.metadata import version
from itertools import chain, islice
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from zeolit.atlas.model import AtlasModel, asked_model
from zeolit.atlas.prediction import ENERGY_COLUMNS, say_withheld
from zeolit.crystal.codes import parse_code
from zeolit.crystal.inputs import Entry, Inputs, entries
from zeolit.crystal.properties import Properties
from zeolit.crystal.reading import batches
from zeolit.descriptors.features import feature_list
from zeolit.errors import UsageError, ZeolitError
from zeolit.parallel import map_in_processes
from zeolit.resources import File
from zeolit.screening.chunks import Chunk, Scorer, work
from zeolit.screening.folder import (
    DESCRIPTORS,
    FAILURES,
    RESULTS,
    SCORES,
    Screen,
    claimed,
    write_whole,
)
from zeolit.screening.merging import merge
from zeolit.store.database import DatabasePath
from zeolit.synthesis.model import ModelChoice
from zeolit.synthesis.prediction import Predictor

_CHUNK_ENTRIES, _CHUNK_BYTES = 512, 2**23
_LONG_CHUNKS = 5
_CHUNK_FILE = re.compile(r"[0-9a-f]{32}(-[0-9a-f]{16})?\.parquet")


def screen(
    inputs: Inputs,
    folder: File,
    *,
    model: ModelChoice = None,
    identify: bool = True,
    properties: File | None = None,
    energy: bool | AtlasModel | File = False,
    overwrite: bool = False,
    scheduler: str | None = None,
    db: DatabasePath = None,
    jobs: int | None = None,
    progress: Callable[[int, None], None] = lambda done, total: None,
) -> Screen:
    """Predict every structure into a folder. What an earlier run left there is not done again.

    An input that can't be read goes to the screen's `failures`. `overwrite` allows the folder of
    a screen of other inputs, and `scheduler` is the address of a Dask cluster. `energy` adds the
    estimate of an atlas model or, if True, of the built-in one.
    """
    target, predictor = Path(folder), Predictor.load(model, db)
    inputs = predictor.catalogue.resolve(inputs)
    paths = _paths(inputs)
    table = None if properties is None else Properties.read(Path(properties))
    chosen = predictor.model
    code_of = predictor.catalogue.code_of if identify else None
    scorer = Scorer(chosen, code_of, predictor.needs_topology(identify), asked_model(energy))
    scoring = hashlib.sha256(
        chosen.to_bytes(compressed=False) + json.dumps(code_of).encode()
    ).hexdigest()[:16]

    with claimed(target) as earlier:
        if earlier and earlier.inputs != paths and not overwrite:
            raise ZeolitError(
                f"{target} holds a screen of other inputs. Choose another folder, or replace that "
                "screen with --overwrite"
            )
        found = Screen(
            target, paths, chosen.method, chosen.reference, chosen.elements, chosen.labels_sha256
        )
        found.save()
        for name in (RESULTS, FAILURES):
            (target / name).unlink(missing_ok=True)
        for name in (DESCRIPTORS, SCORES):
            (target / name).mkdir(exist_ok=True)

        chunks: list[tuple[Path, int]] = []
        digests = []
        done, planned = 0, _plan(inputs, target, scorer, scoring)
        is_long, planned = _has_at_least(_LONG_CHUNKS, planned)
        for chunk in map_in_processes(
            partial(work, scorer), planned, jobs, scheduler, is_long=is_long
        ):
            descriptors, scores = _files(target, chunk.digest, scoring)
            for path, content in ((descriptors, chunk.descriptors), (scores, chunk.scores)):
                if content is not None:
                    write_whole(path, content)
            chunks.append((scores, chunk.size))
            digests.append(chunk.digest)
            progress(done := done + chunk.size, None)

        if not chunks:
            raise UsageError("there are no inputs to screen")
        structures, failed = merge(chunks, table, target)
        found = replace(
            found,
            finished=True,
            structures=structures,
            failed=failed,
            chunks=[f"{x}.parquet" for x in digests],
            energy=(table.energy if table else None) or (ENERGY_COLUMNS[0] if energy else None),
        )
        found.save()
        if energy:
            estimates = pq.read_table(target / RESULTS, columns=[ENERGY_COLUMNS[0]])
            say_withheld(estimates[0].null_count, structures)
        if structures:
            _remove_others(target, {path for x in digests for path in _files(target, x, scoring)})
    return found


def _paths(inputs: Inputs) -> list[str] | None:
    """A path that is missing is refused now, before an earlier screen of it is touched."""
    given = [inputs] if isinstance(inputs, str | os.PathLike) else inputs
    if not isinstance(given, list | tuple) or not all(
        isinstance(x, str | os.PathLike) for x in given
    ):
        return None
    if not given:
        raise UsageError("there are no inputs to screen")
    paths = []
    for name in map(os.fsdecode, given):
        if not os.path.lexists(name) and not parse_code(name):
            raise ZeolitError(f"{name}: there is no such file or folder, and it is not an IZA code")
        paths.append(os.path.abspath(name) if os.path.lexists(name) else name)  # noqa: PTH100
    return paths


def _plan(inputs: Inputs, target: Path, scorer: Scorer, scoring: str) -> Iterator[Chunk]:
    names = [feature.name for feature in feature_list()] if scorer.topology else []
    method = json.dumps([version("zeolit"), names]).encode()
    if scorer.energy:
        method += hashlib.sha256(scorer.energy.to_bytes()).digest()
    for batch in batches(entries(inputs), _CHUNK_ENTRIES, _CHUNK_BYTES):
        chunk = Chunk(_digest(method, batch), len(batch))
        descriptors, scores = _files(target, chunk.digest, scoring)
        if not _is_whole(descriptors):
            yield chunk._replace(entries=batch)
        else:
            yield (
                chunk if _is_whole(scores) else chunk._replace(descriptors=descriptors.read_bytes())
            )


def _has_at_least(count: int, chunks: Iterator[Chunk]) -> tuple[bool, Iterator[Chunk]]:
    start = list(islice(chunks, count))
    return len(start) == count, chain(iter(start), chunks)


def _digest(method: bytes, batch: list[Entry]) -> str:
    """An entry holds its own text or atoms, and pickling is the quickest way to their bytes."""
    digest = hashlib.sha256(method)
    for entry in batch:
        digest.update(pickle.dumps((entry.name, entry.origin, entry.sites), 5))
    return digest.hexdigest()[:32]


def _files(target: Path, digest: str, scoring: str) -> tuple[Path, Path]:
    return (
        target / DESCRIPTORS / f"{digest}.parquet",
        target / SCORES / f"{digest}-{scoring}.parquet",
    )


def _is_whole(path: Path) -> bool:
    """A file that was damaged since it was written is made again."""
    try:
        with pq.ParquetFile(path, page_checksum_verification=True) as file:
            file.read(use_threads=False)
    except (OSError, pa.ArrowException):
        return False
    return True


def _remove_others(target: Path, kept: set[Path]) -> None:
    for folder in (DESCRIPTORS, SCORES):
        for path in (target / folder).iterdir():
            if path not in kept and _CHUNK_FILE.fullmatch(path.name):
                path.unlink()
