"""The frameworks that zeolit knows, the built-in ones and the user's, and recognising them."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

import numpy as np

from zeolit.arrays import Floats
from zeolit.crystal.codes import bare_code, parse_code
from zeolit.crystal.inputs import Entry, Inputs
from zeolit.crystal.reading import map_entries, read
from zeolit.crystal.structure import Crystal
from zeolit.descriptors.known import (
    Description,
    KnownFrameworks,
    built_in_description,
    built_in_soap,
    known_frameworks,
)
from zeolit.descriptors.soap import soap
from zeolit.descriptors.topology import Topology
from zeolit.errors import OnFailure, UsageError, ZeolitError, raise_failure
from zeolit.rows import Row, to_frame
from zeolit.store.database import DatabasePath, writing
from zeolit.store.frameworks import added_frameworks, drop_framework, store_framework

if TYPE_CHECKING:
    import pandas as pd

_IDENTITY = "name", "framework", "topology_key", "path"


@dataclass(frozen=True, eq=False)
class Catalogue:
    """The built-in frameworks, and those in a database."""

    added: dict[str, Crystal]

    @classmethod
    def load(cls, db: DatabasePath = None) -> "Catalogue":
        """A framework that has since become built in is no longer taken from the database."""
        built_in = known_frameworks().by_code
        return cls({x.name: x for x in added_frameworks(db) if x.name not in built_in})

    def known(self, geometry: str = "idealized") -> KnownFrameworks:
        """An added framework has only the geometry that it came in, which serves for both."""
        built_in = known_frameworks(geometry)
        if not self.added:
            return built_in
        rows = {row.name: row for row in self._described} | built_in.by_code
        return KnownFrameworks.of([rows[code] for code in sorted(rows)])

    @cached_property
    def code_of(self) -> dict[str, str]:
        """The code for each topology key."""
        return dict(zip(self.known().keys, self.known().codes, strict=True))

    def describe(
        self,
        inputs: Inputs,
        jobs: int | None,
        on_failure: OnFailure,
        *,
        geometry: str = "idealized",
        topology: bool = True,
    ) -> Iterator[list[Description]]:
        """The inputs' descriptions, in batches. `geometry` is that of a bare code."""
        describe_one = partial(describe_entry, geometry, topology, jobs)
        return map_entries(describe_one, self.resolve(inputs), jobs, on_failure)

    def soap(self, codes: Iterable[str]) -> Floats:
        """The SOAP vectors of known frameworks."""
        vectors = built_in_soap() | {code: soap(read(x)) for code, x in self.added.items()}
        return np.array([vectors[code] for code in codes])

    def resolve(self, inputs: Inputs) -> Inputs:
        """Put the structure of an added framework in the place of its code."""
        if not self.added or not isinstance(inputs, str | list | tuple):
            return inputs
        given: Iterable[Inputs] = [inputs] if isinstance(inputs, str) else inputs
        return [self.added.get((isinstance(x, str) and bare_code(x)) or "", x) for x in given]

    @cached_property
    def _described(self) -> list[Description]:
        return [Description.of(read(crystal)) for crystal in self.added.values()]


def identify(
    inputs: Inputs,
    *,
    db: DatabasePath = None,
    jobs: int | None = None,
    on_failure: OnFailure = raise_failure,
) -> "pd.DataFrame":
    """One row for each structure: `name`, `framework` (null if it is new), key and path."""
    return to_frame(identify_rows(inputs, db=db, jobs=jobs, on_failure=on_failure), _IDENTITY)


def identify_rows(
    inputs: Inputs, *, db: DatabasePath, jobs: int | None, on_failure: OnFailure
) -> Iterator[Row]:
    """The rows of `identify`, streamed."""
    catalogue = Catalogue.load(db)
    for batch in map_entries(_name_and_key, catalogue.resolve(inputs), jobs, on_failure):
        for name, key, path in batch:
            yield dict(zip(_IDENTITY, (name, catalogue.code_of.get(key), key, path), strict=True))


def add_framework(code: str, structure: Inputs, *, db: DatabasePath = None) -> str:
    """Make a framework known under a three-letter code, which is returned without its marks.

    It is then identified, its recipes give it labels, and the next training uses it.
    """
    plain = _plain_code(code)
    if plain in known_frameworks().by_code:
        raise ZeolitError(f"{plain} is built in already")
    framework, catalogue = read(structure), Catalogue.load(db)
    same = catalogue.code_of.get(Topology.of(framework).key)
    if same not in (None, plain):
        raise ZeolitError(f"this structure has the topology of {same}, so it can't be {plain}")
    if same is None and plain in catalogue.added:
        raise ZeolitError(f"{plain} was added with another topology. Remove that one first")
    if not parse_code(plain):
        logging.getLogger("zeolit").info("%s is not among the IZA codes that zeolit lists.", plain)
    with writing(db) as database:
        store_framework(database, plain, replace(framework, name=plain))
    return plain


def remove_framework(code: str, *, db: DatabasePath = None) -> None:
    """Forget an added framework. Its recipes are kept."""
    plain = _plain_code(code)
    if plain not in (added.name for added in added_frameworks(db)):
        raise ZeolitError(f"{plain} is not a framework that was added")
    with writing(db) as database:
        drop_framework(database, plain)


def _plain_code(code: str) -> str:
    if plain := bare_code(code):
        return plain
    raise UsageError(f"a framework's code is three letters, not {code!r}")


def describe_entry(geometry: str, topology: bool, jobs: int | None, entry: Entry) -> Description:
    """A bare code has its built-in description, in this geometry."""
    known = built_in_description(entry.code, geometry)
    found = known or Description.of(entry.framework(), topology=topology, jobs=jobs)
    return found._replace(path=entry.origin)


def _name_and_key(entry: Entry) -> tuple[str, str, str]:
    known = built_in_description(entry.code)
    return entry.name, known.key if known else Topology.of(entry.framework()).key, entry.origin
