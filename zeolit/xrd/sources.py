"""The structures from which the built-in library is computed."""

import logging
import tomllib
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from zeolit.crystal.elements import atomic_numbers
from zeolit.crystal.inputs import Entry
from zeolit.crystal.lattice import cell_from_parameters
from zeolit.crystal.reading import map_entries
from zeolit.crystal.structure import Sites, Symmetry
from zeolit.errors import ZeolitError
from zeolit.resources import DATA, source_path
from zeolit.store.tallies import built_in_tallies
from zeolit.xrd.atoms import scatterers_of
from zeolit.xrd.distortions import Specimen
from zeolit.xrd.library import Library
from zeolit.xrd.phases import dense_phase, host_and_guests, phase_of

_DENSE_B, _DENSE_STRAIN = 0.8, 0.002


def specimens(jobs: int | None = None) -> list[Specimen]:
    """The idealised frameworks, the materials that can be read, and the dense phases."""
    found: list[Specimen] = []
    for folder in ("structures/iza", "structures/materials"):
        for batch in map_entries(_specimen, source_path(folder), jobs, _pass_over):
            found += batch
    return [*found, *dense_specimens()]


def _pass_over(error: ZeolitError) -> None:
    logging.getLogger("zeolit").warning("Left out of the XRD library: %s", error)


def _specimen(entry: Entry) -> Specimen:
    """A material's file is named by its code and a number, and its data block by the material."""
    code = entry.name[:3]
    phase = phase_of(entry, "idealized" if entry.name == code else "material")
    name = f"idealized {code}"
    if phase.kind == "material":
        title = Path(entry.origin).read_text("latin-1").partition("data_")[2].splitlines()[0]
        name = " ".join(title.replace("_", " ").split())
    return Specimen(replace(phase, name=name, framework=code), *host_and_guests(entry))


def dense_specimens() -> Iterator[Specimen]:
    """Those of `xrd_dense.toml`."""
    for name, given in tomllib.loads((DATA / "xrd_dense.toml").read_text("utf-8")).items():
        rows = [[*site.split(), "1"][:5] for site in given["sites"]]
        values = np.array([row[1:] for row in rows], float)
        sites = Sites(
            cell_from_parameters(*given["cell"]),
            np.ascontiguousarray(values[:, :3]),
            atomic_numbers([row[0] for row in rows]),
            values[:, 3],
            Symmetry(hermann_mauguin=given["group"]),
        )
        atoms = scatterers_of(sites, _DENSE_B)
        phase = dense_phase(name, atoms, given.get("strain", _DENSE_STRAIN))
        yield Specimen(phase, atoms, atoms.only(atoms.numbers < 0))


def library_of(found: list[Specimen]) -> Library:
    """With the number of papers on each framework, from the built-in tallies."""
    papers = Counter(code for code, _ in {(x.framework, x.doi) for x in built_in_tallies()})
    phases = [specimen.phase for specimen in found]
    return Library(phases, np.array([papers[phase.framework] for phase in phases], float))
