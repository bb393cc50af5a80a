"""Writing structures as CIF."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

import numpy as np

from zeolit.crystal.elements import symbol
from zeolit.crystal.lattice import cell_parameters
from zeolit.crystal.structure import Crystal
from zeolit.errors import ZeolitError
from zeolit.resources import File, replacing


def cif_blocks(crystals: Iterable[Crystal]) -> Iterator[tuple[str, str]]:
    """Each crystal's name and its data block in P1. Names are made distinct and safe for files."""
    uses: dict[str, int] = {}
    for crystal in crystals:
        name = stem = (
            re.sub(r"[^A-Za-z0-9.+-]+", "_", crystal.name)[-70:].lstrip(".") or "structure"
        )
        while name.lower() in uses:
            uses[stem.lower()] += 1
            name = f"{stem}_{uses[stem.lower()]}"
        uses[name.lower()] = 1
        yield name, _block(name, crystal)


def write_cifs(crystals: Crystal | Iterable[Crystal], path: File) -> int:
    """Write one `.cif` file with a block each, or else a new folder with a file each.

    Returns how many. With none, nothing is written.
    """
    target, count = Path(path), 0
    blocks = cif_blocks([crystals] if isinstance(crystals, Crystal) else crystals)
    is_file = target.suffix.lower() == ".cif"
    require_free(target)
    if (first := next(blocks, None)) is None:
        return 0
    with replacing(target) as scratch:
        if not is_file:
            scratch.mkdir()
        for name, block in chain([first], blocks):
            with (scratch if is_file else scratch / f"{name}.cif").open(
                "a", encoding="ascii"
            ) as file:
                file.write(block)
            count += 1
    return count


def require_free(path: Path, inputs: Iterable[str] = ()) -> None:
    """Files from two runs must not mix in a folder, and an input must not be overwritten."""
    if path.suffix.lower() == ".cif" and not path.is_dir():
        if any(path.resolve().is_relative_to(Path(x).resolve()) for x in inputs) and path.exists():
            raise ZeolitError(f"{path} is one of the inputs; choose another name")
    elif path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise ZeolitError(f"{path} exists and is not an empty folder; choose another name")


def _block(name: str, crystal: Crystal) -> str:
    lengths, angles = np.split(cell_parameters(crystal.cell), 2)
    # Cell parameters describe right-handed axes, so a left-handed cell is turned inside out.
    fractional = (crystal.fractional * np.sign(np.linalg.det(crystal.cell))).round(7) % 1
    atoms = zip(
        map(symbol, crystal.numbers), fractional.tolist(), crystal.occupancy.tolist(), strict=True
    )
    lines = [
        f"data_{name}",
        *(f"_cell_length_{edge} {x:.6f}" for edge, x in zip("abc", lengths, strict=True)),
        *(
            f"_cell_angle_{n} {x:.6f}"
            for n, x in zip(("alpha", "beta", "gamma"), angles, strict=True)
        ),
        "_symmetry_space_group_name_H-M 'P 1'",
        "_symmetry_Int_Tables_number 1",
        "loop_\n_symmetry_equiv_pos_as_xyz\nx,y,z\nloop_",
        *(
            f"_atom_site_{x}"
            for x in ("label", "type_symbol", "fract_x", "fract_y", "fract_z", "occupancy")
        ),
        *(
            f"{element}{number} {element} {x:.7f} {y:.7f} {z:.7f} {share:g}"
            for number, (element, (x, y, z), share) in enumerate(atoms, 1)
        ),
    ]
    return "\n".join(lines) + "\n"
