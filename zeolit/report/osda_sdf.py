"""Designed OSDAs as an SDF file."""

import json
from pathlib import Path

from zeolit.osda.chem import Chem
from zeolit.osda.designing import Designs
from zeolit.resources import File, replacing


def write_sdf(designs: Designs, path: File) -> None:
    """Each molecule's lowest conformer, with the columns of its row as properties."""
    with (
        replacing(Path(path)) as scratch,
        scratch.open("w", encoding="utf-8") as stream,
        Chem.SDWriter(stream) as writer,
    ):
        for row, described in zip(designs.rows, designs.molecules, strict=True):
            molecule = Chem.AddHs(Chem.MolFromSmiles(row["smiles"]))
            conformer = Chem.Conformer(molecule.GetNumAtoms())
            conformer.SetPositions(described.positions)
            molecule.AddConformer(conformer)
            molecule.SetProp("_Name", row["smiles"])
            for key, value in row.items():
                name = "predicted_energy" if key == "energy" else key
                molecule.SetProp(name, value if isinstance(value, str) else json.dumps(value))
            writer.write(molecule)
