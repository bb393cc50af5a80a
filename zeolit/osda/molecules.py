"""From a SMILES to the one organic molecule that it stands for, and its keys."""

import numpy as np

from zeolit.arrays import Floats, Mask
from zeolit.errors import ZeolitError
from zeolit.osda.chem import Chem, Molecule, base, fingerprinting
from zeolit.osda.graph import features_of_bonds

MAX_HEAVY_ATOMS = 80
MAX_SMILES_LENGTH = 2000
FINGERPRINT_BITS = 1024
ELEMENTS = frozenset(("H", "B", "C", "N", "O", "F", "Si", "P", "S", "Cl", "Br", "I"))

_NOT_PLAIN_CARBON = Chem.MolFromSmarts("[!#6,!+0]")
_MORGAN = fingerprinting.GetMorganGenerator(radius=2, fpSize=FINGERPRINT_BITS)


class MoleculeError(ZeolitError):
    """A molecule can't be read or described."""


def parse_smiles(text: str) -> Molecule:
    """All that the SMILES holds. Spaces would start a name, so there may be none."""
    if len(text) > MAX_SMILES_LENGTH:
        raise MoleculeError(f"it is longer than the limit of {MAX_SMILES_LENGTH:,} characters")
    with base.BlockLogs():
        # RDKit stops without a word at the first character that isn't ASCII.
        is_one_word = text.isascii() and text.isprintable() and len(text.split()) == 1
        molecule = Chem.MolFromSmiles(text, sanitize=False) if is_one_word else None
    if molecule is None:
        raise MoleculeError("it is not valid SMILES. Check its brackets, ring numbers and symbols")
    return sanitised(molecule)


def sanitised(molecule: Molecule) -> Molecule:
    """With its valences checked, and without hydrogen atoms, isotopes or atom numbers."""
    for atom in molecule.GetAtoms():
        atom.SetIsotope(0)
        atom.SetAtomMapNum(0)
    with base.BlockLogs():
        try:
            Chem.SanitizeMol(molecule)
        except ValueError as error:
            hint = ". A nitrogen with four bonds is written [N+]" * (" N, 4" in str(error))
            raise MoleculeError(f"it is not a possible molecule: {error}{hint}") from None
        plain = Chem.RemoveHs(molecule)
    Chem.AssignStereochemistry(plain, cleanIt=True, force=True)
    return plain


def organic_part(molecule: Molecule) -> str:
    """The canonical SMILES of the OSDA, without its counter-ions, acids, water or solvent."""
    parts = {
        Chem.MolToSmiles(part): part
        for part in Chem.GetMolFrags(molecule, asMols=True)
        if "C" in elements_of(part)
    }
    if not parts:
        raise MoleculeError("it holds no organic molecule")
    best = max(map(_likeness_to_osda, parts.values()))
    chosen = [smiles for smiles, part in parts.items() if _likeness_to_osda(part) == best]
    if len(chosen) > 1:
        raise MoleculeError(f"it is a mixture of {' and '.join(chosen[:3])}. Give each by itself")
    part = parts[chosen[0]]
    if others := elements_of(part) - ELEMENTS:
        raise MoleculeError(f"it holds {', '.join(sorted(others))}, for which there is no model")
    if part.GetNumAtoms() > MAX_HEAVY_ATOMS:
        raise MoleculeError(f"it has more than the limit of {MAX_HEAVY_ATOMS} heavy atoms")
    return str(chosen[0])


def _likeness_to_osda(part: Molecule) -> tuple[bool, bool]:
    charge = Chem.GetFormalCharge(part)
    return charge >= 0, charge > 0 or bool(elements_of(part) & {"N", "P"})


def osda_smiles(text: str) -> str:
    """`organic_part` of a SMILES."""
    return organic_part(parse_smiles(text))


def elements_of(molecule: Molecule) -> set[str]:
    """The symbols of its atoms, without implicit hydrogens."""
    return {atom.GetSymbol() for atom in molecule.GetAtoms()}


def graph_features(molecule: Molecule) -> Floats:
    """The `GRAPH_FEATURES` of a connected molecule whose hydrogens are implicit."""
    orders = Chem.GetAdjacencyMatrix(molecule, useBO=True, force=True)
    numbers, charges = np.full(len(orders), 6), np.zeros(len(orders), np.int64)
    for (index,) in molecule.GetSubstructMatches(_NOT_PLAIN_CARBON):
        atom = molecule.GetAtomWithIdx(index)
        numbers[index], charges[index] = atom.GetAtomicNum(), atom.GetFormalCharge()
    return features_of_bonds(orders, numbers, charges)


def skeleton_key(molecule: Molecule) -> str:
    """The InChIKey's first block: a hash that stereoisomers and protonated forms share."""
    with base.BlockLogs():
        return str(Chem.MolToInchiKey(molecule))[:14]


def fingerprint(molecule: Molecule) -> Mask:
    """The Morgan fingerprint of radius 2."""
    return np.asarray(_MORGAN.GetFingerprintAsNumPy(molecule), bool)
