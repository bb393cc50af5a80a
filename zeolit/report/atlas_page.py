"""The atlas as one HTML file: a cloud to turn and click, and the framework of the chosen site."""

from typing import Any

import numpy as np
from markupsafe import Markup

from zeolit.atlas.environments import Structure
from zeolit.atlas.mapping import Cloud
from zeolit.errors import needs_extra
from zeolit.report import atlas_figures
from zeolit.report.figures import styled
from zeolit.report.html import write_page
from zeolit.report.nets import DrawnNet
from zeolit.resources import File

MAX_SITES, MAX_ATOMS = 100_000, 300_000
"""A browser turns a cloud of that many sites smoothly, and the atoms then take about 30 MB."""
_VALUES = "kpc1", "kpc2", "kpc3", "volume", "energy"


def atlas_report(cloud: Cloud, path: File) -> None:
    """Write the page. Of a very large set, it draws as many structures as fit, chosen at random."""
    with needs_extra("atlas", "The atlas's page"):
        from plotly.offline import get_plotlyjs

    counts = np.array([(len(x.sites), len(x.sites.site_of)) for x in cloud.described])
    order = np.random.default_rng(0).permutation(len(counts))
    fitting = (counts[order].cumsum(axis=0) <= (MAX_SITES, MAX_ATOMS)).all(axis=1)
    drawn = np.sort(order[: max(1, fitting.sum())])
    owners = np.repeat(np.arange(len(counts)), counts[:, 0])
    sites = cloud.sites.loc[np.isin(owners, drawn), list(_VALUES)].round(4)
    has_energy = bool(cloud.sites["energy"].notna().any())
    with styled():
        correlations = atlas_figures.correlations(cloud.components, cloud.energy)
        contours = has_energy and atlas_figures.energy_against_volume(
            cloud.sites, cloud.structures, cloud.energy
        )
    data = {
        "values": sites.astype(object).where(sites.notna(), None).to_dict("list"),
        "structures": [_drawing(cloud.described[n]) for n in drawn],
    }
    write_page(
        path,
        "atlas",
        cloud=cloud,
        data=data,
        has_energy=has_energy,
        correlations=correlations,
        contours=contours,
        plotly=Markup(get_plotlyjs()),
    )


def _drawing(structure: Structure) -> dict[str, Any]:
    sites = structure.sites
    about = {"name": structure.name, "sites": len(sites), "site_of": sites.site_of.tolist()}
    return about | DrawnNet.of(sites.framework, None).for_script()
