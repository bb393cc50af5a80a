"""Rebuilding the OSDA part of the built-in reference."""

import re
from collections.abc import Iterable
from contextlib import suppress

import numpy as np

from zeolit.osda import literature
from zeolit.osda.chem import Chem
from zeolit.osda.describing import Described, describe_all
from zeolit.osda.model import BUILT_IN_FILE, built_in_model
from zeolit.osda.molecules import MoleculeError, fingerprint, osda_smiles, skeleton_key
from zeolit.osda.training import train
from zeolit.resources import REFERENCE, save_reference, source_folder

ENERGIES = "osda/osdb_binding.csv"


def rebuild_model(jobs: int | None) -> None:
    """The default method on the OSDB's table."""
    train(source_folder() / ENERGIES, jobs=jobs).save(REFERENCE / BUILT_IN_FILE)
    built_in_model.cache_clear()


def rebuild_literature(used: Iterable[str], common: dict[str, str], jobs: int | None) -> None:
    """From the SMILES cells of recipe tables, and the names of the commonest by their SMILES."""
    molecules = [
        Chem.MolFromSmiles(x) for x in sorted({x for cell in used for x in osdas_in(cell)})
    ]
    bits = {skeleton_key(x): np.packbits(fingerprint(x)) for x in molecules}
    alone = {osdas_in(x)[0]: name for x, name in common.items() if len(osdas_in(x)) == 1}
    named = {
        found.key: (alone[smiles], smiles, found.features)
        for smiles, found in zip(alone, describe_all(alone, jobs), strict=True)
        if isinstance(found, Described) and found.elements <= {*built_in_model().known.elements}
    }
    keys = sorted(bits)
    content = literature.Literature(
        np.array(keys),
        np.array([bits[key] for key in keys]),
        *map(np.array, zip(*named.values(), strict=True)),
    )
    save_reference(literature.FILE, **vars(content))
    literature.built_in_literature.cache_clear()


def osdas_in(cell: str) -> list[str]:
    """Recipe tables join several OSDAs with a plus between spaces, or with a dot."""
    found = []
    for part in re.split(r"\s\+\s|\.", cell):
        with suppress(MoleculeError):
            found.append(osda_smiles(part.strip()))
    return list(dict.fromkeys(found))
