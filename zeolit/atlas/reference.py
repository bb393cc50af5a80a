"""Rebuilding the atlas's part of the built-in reference."""

from dataclasses import replace
from pathlib import Path

from zeolit.atlas import known_sites
from zeolit.atlas.fitting import fit
from zeolit.atlas.model import BUILT_IN_FILE, AtlasModel, built_in_model
from zeolit.crystal.inputs import Inputs
from zeolit.crystal.reading import read_all
from zeolit.resources import REFERENCE, STRUCTURE_FOLDERS, save_reference, source_folder
from zeolit.tables import read_table

ENERGIES = "published/iza_nnpscan_features.csv"
MAX_UNCERTAINTY = 0.3
"""In kJ/mol Si. Above it, geometries from other methods get through, with errors of 1 to 2."""


def rebuild(jobs: int | None) -> None:
    """The energy model and the known sites."""
    sources = source_folder()
    energies = published_energies(sources / ENERGIES)
    model = energy_model(sources / STRUCTURE_FOLDERS["relaxed"], energies, jobs)
    model.save(REFERENCE / BUILT_IN_FILE)
    frameworks = list(read_all(sources / STRUCTURE_FOLDERS["idealized"], jobs=jobs))
    save_reference(known_sites.FILE, **known_sites.KnownSites.of(frameworks).arrays())
    built_in_model.cache_clear()
    known_sites.built_in_sites.cache_clear()


def published_energies(path: Path) -> dict[str, float]:
    """In kJ/mol Si above quartz, by code."""
    table = read_table(path, {"iza_code", "relative_energy"}.issubset, "iza_code, relative_energy")
    records = (table.record(cells) for _, cells in table.rows)
    return {record["iza_code"]: float(record["relative_energy"]) for record in records}


def energy_model(inputs: Inputs, energies: dict[str, float], jobs: int | None) -> AtlasModel:
    """A model that gives no number where it is unreliable."""
    model = fit(inputs, energies, jobs=jobs)
    ridge = replace(model.ridge, usual_uncertainty=MAX_UNCERTAINTY)
    return replace(model, target="energy_kj_per_mol_si", ridge=ridge, withholds=True)
