"""The atlas as a file for the chemiscope viewer."""

import warnings
from pathlib import Path

import numpy as np

from zeolit.atlas.mapping import Cloud
from zeolit.descriptors.soap import as_silica
from zeolit.errors import needs_extra
from zeolit.resources import File, replacing

_CUTOFF_ANGSTROM = 6.0


def write_chemiscope(cloud: Cloud, path: File) -> None:
    """Write `.json` or `.json.gz`, with an environment for each distinct site."""
    with needs_extra("atlas", "A chemiscope file"):
        import chemiscope

    def column(target: str, values: object) -> dict[str, object]:
        return {"target": target, "values": np.asarray(values).tolist()}

    known = [key for key in ("volume", "energy") if cloud.sites[key].notna().all()]
    properties = {key: column("atom", cloud.sites[key]) for key in ("kpc1", "kpc2", "kpc3", "site")}
    properties |= {key: column("atom", cloud.sites[key]) for key in known}
    properties["name"] = column("structure", cloud.structures["name"])
    properties |= {
        f"mean {key}": column("structure", cloud.structures[key])
        for key in known
        if cloud.structures[key].notna().all()
    }
    environments = [
        (number, int(atom), _CUTOFF_ANGSTROM)
        for number, structure in enumerate(cloud.described)
        for atom in structure.sites.atoms
    ]
    axes = {axis: {"property": f"kpc{n}"} for n, axis in enumerate("xyz", 1)}
    with replacing(Path(path)) as scratch, warnings.catch_warnings(action="ignore"):
        lower_case = scratch.with_name(scratch.name.lower())  # chemiscope goes by the suffix
        chemiscope.write_input(
            str(lower_case),
            [as_silica(x.sites.framework) for x in cloud.described],
            properties=properties,
            environments=environments,
            metadata={"name": "An atlas of T sites, by zeolit"},
            settings={"target": "atom", "map": axes | {"color": {"property": known[-1]}}},
        )
        lower_case.replace(scratch)
