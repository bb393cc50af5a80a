"""Low-energy conformers of a molecule, also of the cages that defeat a default embedding."""

import numpy as np

from zeolit.arrays import Floats
from zeolit.osda.chem import Chem, Molecule, base, descriptors, embedding, force_fields

_SEED = 1
_FEWEST, _MOST = 2, 6
_ATTEMPTS = 4
_STEPS = 400
# Tried in turn. Torsion rules for open chains and plain rings contradict a cage's geometry, and a
# SMILES may give a bridgehead a configuration that no geometry has.
_EMBEDDINGS: tuple[dict[str, bool], ...] = (
    {},
    {"useExpTorsionAnglePrefs": False, "useRandomCoords": True},
    {"useExpTorsionAnglePrefs": False, "useRandomCoords": True, "enforceChirality": False},
)


def low_energy_conformers(smiles: str) -> tuple[Molecule, list[Floats]]:
    """The molecule with its hydrogens, and the coordinates of some conformers, lowest first.

    A flexible molecule gets more of them. There are none if it can't be embedded.
    """
    molecule = Chem.AddHs(Chem.MolFromSmiles(smiles))
    count = min(_FEWEST + descriptors.CalcNumRotatableBonds(Chem.RemoveHs(molecule)), _MOST)
    with base.BlockLogs():
        if not any(_embed(molecule, count, changes) for changes in _EMBEDDINGS):
            Chem.RemoveStereochemistry(molecule)
            if not _embed(molecule, count, _EMBEDDINGS[-1] | {"useBasicKnowledge": False}):
                return molecule, []
        energies = _optimise(molecule)
    positions = [conformer.GetPositions() for conformer in molecule.GetConformers()]
    return molecule, [positions[n] for n in np.argsort(energies, kind="stable")]


def _embed(molecule: Molecule, count: int, changes: dict[str, bool]) -> bool:
    """A limit on attempts, unlike one on time, gives the same result on any computer."""
    settings = embedding.ETKDGv3()
    settings.randomSeed, settings.maxIterations = _SEED, _ATTEMPTS
    for name, value in changes.items():
        setattr(settings, name, value)
    return len(embedding.EmbedMultipleConfs(molecule, count, settings)) > 0


def _optimise(molecule: Molecule) -> list[float]:
    """With MMFF94, or with UFF if it has atoms that MMFF94 lacks."""
    has_mmff = force_fields.MMFFHasAllMoleculeParams(molecule)
    relax = (
        force_fields.MMFFOptimizeMoleculeConfs
        if has_mmff
        else force_fields.UFFOptimizeMoleculeConfs
    )
    return [energy for _, energy in relax(molecule, maxIters=_STEPS)]
