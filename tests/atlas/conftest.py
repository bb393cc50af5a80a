import numpy as np
import pytest
from samples import HYPOTHETICAL, atoms_of

import zeolit

CODES = [
    "ABW",
    "AFI",
    "AST",
    "ATO",
    "BIK",
    "CAN",
    "CAS",
    "CHA",
    "EDI",
    "GIS",
    "JBW",
    "LAU",
    "MON",
    "NAT",
    "SOD",
    "THO",
]


@pytest.fixture(scope="session")
def family(tmp_path_factory):
    """A folder of 48 small structures: sixteen frameworks, each at three sizes."""
    folder, random = tmp_path_factory.mktemp("family"), np.random.default_rng(0)
    for code in CODES:
        for copy in range(3):
            atoms = atoms_of(code)
            atoms.set_cell(atoms.cell * random.uniform(0.97, 1.03), scale_atoms=True)
            atoms.write(folder / f"{code}-{copy}.xyz")
    return folder


@pytest.fixture(scope="session")
def volume_model(family):
    return zeolit.atlas.fit(family, "volume", anchors=100, jobs=1)


@pytest.fixture
def unseen():
    return atoms_of(HYPOTHETICAL)
