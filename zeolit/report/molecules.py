"""Drawing a molecule."""

import base64
from importlib import import_module

from zeolit.osda.chem import Chem


def drawing(smiles: str) -> str:
    """The address of an SVG image."""
    drawer = import_module("rdkit.Chem.Draw.rdMolDraw2D").MolDraw2DSVG(-1, -1)
    drawer.drawOptions().scalingFactor = 14
    drawer.drawOptions().explicitMethyl = len(smiles) < 3
    drawer.DrawMolecule(Chem.MolFromSmiles(smiles))
    drawer.FinishDrawing()
    return (
        f"data:image/svg+xml;base64,{base64.b64encode(drawer.GetDrawingText().encode()).decode()}"
    )
