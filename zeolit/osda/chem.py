"""RDKit, which is an extra. Its modules are untyped here, as its own stubs are incomplete."""

from importlib import import_module
from typing import Any

from zeolit.errors import needs_extra

Molecule = Any

with needs_extra("osda", "Working with molecules"):
    base: Any = import_module("rdkit.rdBase")
    Chem: Any = import_module("rdkit.Chem")
    descriptors: Any = import_module("rdkit.Chem.rdMolDescriptors")
    embedding: Any = import_module("rdkit.Chem.rdDistGeom")
    fingerprinting: Any = import_module("rdkit.Chem.rdFingerprintGenerator")
    force_fields: Any = import_module("rdkit.Chem.rdForceFieldHelpers")
    templates: Any = import_module("rdkit.Chem.rdChemReactions")
