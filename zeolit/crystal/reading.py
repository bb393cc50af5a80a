"""Reading structures: one, or many in parallel with a result for each."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Literal, TypeVar, overload

from zeolit.crystal.inputs import Entry, Inputs, entries
from zeolit.crystal.structure import Crystal, Framework
from zeolit.errors import OnFailure, StructureError, raise_failure
from zeolit.parallel import map_in_processes

Result = TypeVar("Result")

# About 100 ms of work: long enough to hide the cost of sending it to a worker.
_BATCH_BYTES = 2**22
_BATCH_ENTRIES = 256


@overload
def read(source: Inputs, *, all_atoms: Literal[False] = False) -> Framework: ...
@overload
def read(source: Inputs, *, all_atoms: bool) -> Crystal: ...
def read(source: Inputs, *, all_atoms: bool = False) -> Crystal:
    """The framework of one structure or, with `all_atoms`, the whole crystal."""
    found = list(islice(entries(source), 2))
    if len(found) != 1:
        raise StructureError(f"{source} doesn't hold exactly one structure; use read_all")
    return found[0].read(all_atoms=all_atoms)


@overload
def read_all(
    inputs: Inputs,
    *,
    all_atoms: Literal[False] = False,
    jobs: int | None = None,
    on_failure: OnFailure = raise_failure,
) -> Iterator[Framework]: ...
@overload
def read_all(
    inputs: Inputs, *, all_atoms: bool, jobs: int | None = None, on_failure: OnFailure = ...
) -> Iterator[Crystal]: ...
def read_all(
    inputs: Inputs,
    *,
    all_atoms: bool = False,
    jobs: int | None = None,
    on_failure: OnFailure = raise_failure,
) -> Iterator[Crystal]:
    """`read` for every structure of the inputs, streamed in order."""
    for batch in map_entries(partial(Entry.read, all_atoms=all_atoms), inputs, jobs, on_failure):
        yield from batch


def map_entries(
    function: Callable[[Entry], Result],
    inputs: Inputs,
    jobs: int | None,
    on_failure: OnFailure,
    at_once: int = _BATCH_ENTRIES,
) -> Iterator[list[Result]]:
    """Apply a function to each structure, and yield the results in batches, in input order."""
    parts = batches(entries(inputs), at_once)
    for outcomes in map_in_processes(partial(_attempt, function), parts, jobs):
        results = []
        for outcome in outcomes:
            if isinstance(outcome, StructureError):
                on_failure(outcome)
            else:
                results.append(outcome)
        if results:
            yield results


def batches(
    found: Iterable[Entry], most: int, most_bytes: int = _BATCH_BYTES
) -> Iterator[list[Entry]]:
    """The entries, a few at a time."""
    batch, size = [], 0
    for entry in found:
        batch.append(entry)
        size += entry.size
        if size >= most_bytes or len(batch) == most:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _attempt(
    function: Callable[[Entry], Result], batch: list[Entry]
) -> list[Result | StructureError]:
    outcomes: list[Result | StructureError] = []
    for entry in batch:
        try:
            outcomes.append(function(entry))
        except StructureError as error:
            outcomes.append(error)
    return outcomes
