"""New candidate structures: ABC-6 frameworks, and the ideal geometry of any framework."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from zeolit.crystal.abc6 import checked_sequence, stacked
from zeolit.crystal.inputs import Entry, Inputs
from zeolit.crystal.reading import map_entries, read
from zeolit.crystal.refinement import refine
from zeolit.crystal.structure import Framework
from zeolit.errors import OnFailure, StructureError, raise_failure
from zeolit.parallel import map_in_processes
from zeolit.text import as_list


def build_abc6(sequences: str | Iterable[str], *, jobs: int | None = None) -> Iterator[Framework]:
    """The refined framework of each stacking sequence, named by it."""
    return map_in_processes(_built, list(map(checked_sequence, as_list(sequences))), jobs)


def idealize(
    inputs: Inputs, *, jobs: int | None = None, on_failure: OnFailure = raise_failure
) -> Iterator[Framework]:
    """Each structure's framework as SiO2, refined by distance least squares."""
    for batch in map_entries(_idealized, inputs, jobs, on_failure):
        yield from batch


def _built(sequence: str) -> Framework:
    return _refined(stacked(sequence))


def _idealized(entry: Entry) -> Framework:
    framework = entry.framework()
    try:
        return _refined(framework)
    except StructureError as error:
        raise StructureError(f"{entry.origin}: {error}") from None


def _refined(framework: Framework) -> Framework:
    """Least squares knows nothing of atoms that aren't neighbours, so the result is read back."""
    refined = refine(framework)
    with suppress(StructureError):
        if sorted(read(refined).bonds.tolist()) == sorted(refined.bonds.tolist()):
            return refined
    raise StructureError("its net has no SiO2 geometry nearby: the refined atoms collide")
