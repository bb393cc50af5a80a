"""A table of binding energies, as a matrix of molecules by frameworks."""

import logging
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from zeolit.arrays import Floats, Ints, Mask
from zeolit.errors import OnFailure, TableError, ZeolitError
from zeolit.osda.describing import Described, describe_all
from zeolit.osda.hosts import framework_label
from zeolit.osda.molecules import MoleculeError, osda_smiles
from zeolit.osda.reading import Listed, smiles_column
from zeolit.parallel import Progress, silently, with_progress
from zeolit.resources import File
from zeolit.tables import Table, column_key, is_unknown, read_table

MAX_CELLS = 20_000_000
_FRAMEWORK = re.compile(r"(iza_|zeolite_|framework_)?(framework|zeolite|code|type|topology)")
_ENERGY = re.compile(r"(^|_)(energy|binding|stabili[sz]ation)(_|$)")
_KJ_PER_MOL = {"kcal": 4.184, "ev": 96.485, "mev": 0.096485}

Pair = tuple[str, str, str, float]
"""Where it stands, the SMILES as given, the framework and the energy."""


@dataclass(frozen=True, eq=False)
class EnergyTable:
    """Binding energies in kJ/mol SiO2. A pair that the table lacks is NaN."""

    smiles: list[str]
    molecules: list[Described]
    frameworks: list[str]
    energies: Floats

    @classmethod
    def of(
        cls,
        pairs: Iterable[Pair],
        jobs: int | None,
        on_failure: OnFailure,
        progress: Progress = silently,
    ) -> "EnergyTable":
        """A pair that is listed several times, as for several loadings, gets its lowest energy."""
        first, lowest = _lowest_energies(pairs, on_failure)
        frameworks = sorted({framework for _, framework in lowest})
        if len(first) * len(frameworks) > MAX_CELLS:
            raise TableError(f"its molecules times its frameworks pass the limit of {MAX_CELLS:,}")
        described = {}
        outcomes = with_progress(describe_all(sorted(first), jobs), len(first), progress)
        for smiles, outcome in zip(sorted(first), outcomes, strict=True):
            if isinstance(outcome, MoleculeError):
                on_failure(first[smiles].failure(outcome))
            else:
                described[smiles] = outcome
        rows = [[lowest.get((x, name), np.nan) for name in frameworks] for x in described]
        energies = np.reshape(rows, (len(described), len(frameworks)))
        return cls(list(described), list(described.values()), frameworks, energies)

    @cached_property
    def features(self) -> Floats:
        """A row for each molecule."""
        return np.array([molecule.features for molecule in self.molecules])

    @cached_property
    def skeletons(self) -> Ints:
        """The same number for molecules that differ only in stereochemistry or protonation."""
        return np.unique([molecule.key for molecule in self.molecules], return_inverse=True)[1]

    def part(self, molecules: Mask | None = None, frameworks: Mask | None = None) -> "EnergyTable":
        """Some rows and columns, without those that are then empty."""
        kept = np.isfinite(self.energies)
        kept &= True if molecules is None else molecules[:, None]
        kept &= True if frameworks is None else frameworks
        rows, columns = np.flatnonzero(kept.any(axis=1)), np.flatnonzero(kept.any(axis=0))
        return EnergyTable(
            [self.smiles[row] for row in rows],
            [self.molecules[row] for row in rows],
            [self.frameworks[column] for column in columns],
            self.energies[np.ix_(rows, columns)],
        )


def read_pairs(
    path: File, framework: str | None, energy: str | None, on_failure: OnFailure
) -> list[Pair]:
    """The rows of a CSV or Excel file. `framework` stands in for a column that it lacks."""
    try:
        table = read_table(
            Path(path), lambda names: bool(smiles_column(names)), "smiles, framework and energy"
        )
        hosts = [name for name in table.columns if _FRAMEWORK.fullmatch(name)]
        if not hosts and framework is None:
            raise TableError("it has no column named framework. Add one, or give --framework")
        host = max(hosts, key=lambda name: "code" in name or "framework" in name, default=None)
        column = _energy_column(table.columns, energy)
    except TableError as error:
        raise TableError(f"{path}: {error}") from None
    return list(_pairs(table, os.fspath(path), host, framework or "", column, on_failure))


def _energy_column(columns: list[str], asked: str | None) -> str:
    if asked is not None:
        found = [x for x in columns if x == column_key(asked)]
    else:
        found = [x for x in columns if x in ("binding_sio2", "energy")]
        found = found or [x for x in columns if _ENERGY.search(x)]
    if len(found) != 1:
        raise TableError(
            f"which column holds the energy? It has {', '.join(filter(None, columns))}. "
            "Name one with --energy"
        )
    return found[0]


def _pairs(
    table: Table, file: str, host: str | None, framework: str, column: str, on_failure: OnFailure
) -> Iterator[Pair]:
    factor = next((_KJ_PER_MOL[x] for x in column.split("_") if x in _KJ_PER_MOL), 1.0)
    smiles = smiles_column(table.columns) or ""
    for number, cells in table.rows:
        try:
            record = table.record(cells)
            energy, name = table.number(record, column), record[host] if host else framework
            if energy is not None and is_unknown(name):
                raise TableError("it names no framework")
        except TableError as error:
            on_failure(TableError(f"{file}, line {number}: {error}"))
            continue
        if energy is not None:
            yield f"{file}, line {number}", record[smiles], name, energy * factor


def _lowest_energies(
    pairs: Iterable[Pair], on_failure: OnFailure
) -> tuple[dict[str, Listed], dict[tuple[str, str], float]]:
    """Also where each molecule first stands. A bad SMILES is reported once."""
    canonical: dict[str, str | None] = {}
    first: dict[str, Listed] = {}
    labels: dict[str, str] = {}
    lowest: dict[tuple[str, str], float] = {}
    for origin, given, name, energy in pairs:
        if given not in canonical:
            try:
                canonical[given] = found = osda_smiles(given)
                first.setdefault(found, Listed(given, None, origin, found))
            except ZeolitError as error:
                canonical[given] = None
                on_failure(Listed(given, None, origin, "").failure(error))
        if smiles := canonical[given]:
            label = labels.get(name.lower()) or labels.setdefault(
                name.lower(), framework_label(name)
            )
            lowest[smiles, label] = min(energy, lowest.get((smiles, label), energy))
    return first, _binding(lowest)


def _binding(energies: dict[tuple[str, str], float]) -> dict[tuple[str, str], float]:
    """A molecule that is forced into a pore can have any positive energy. It just doesn't fit."""
    bound = {pair: energy for pair, energy in energies.items() if energy <= 0}
    log = logging.getLogger("zeolit")
    if energies and not bound:
        log.warning("All the energies are positive. The lowest is taken to be the best.")
        return energies
    if repelled := len(energies) - len(bound):
        log.info("%d pair(s) have a positive energy, and count as not fitting.", repelled)
    return bound
