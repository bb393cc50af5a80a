"""A framework's topology as plain values, for people and tables."""

import numpy as np

from zeolit.arrays import Floats
from zeolit.crystal.structure import Framework
from zeolit.descriptors.large_rings import channel_rings, vertex_symbol
from zeolit.descriptors.topology import RING_SIZES, Topology
from zeolit.descriptors.units import unit_names
from zeolit.rows import Row


def topology_summary(framework: Framework) -> Row:
    """Sites that topology can't tell apart are listed once, by their coordination sequences."""
    topology = Topology.of(framework)
    weights, angles = topology.weights, topology.net.angles
    _, distinct, kinds = np.unique(topology.colours, return_index=True, return_inverse=True)
    rings, king = topology.ring_vectors, topology.king_vectors
    multiplicity = np.bincount(kinds, topology.multiplicity)
    sites = [
        {
            "multiplicity": int(multiplicity[kind]),
            "coordination_sequence": topology.coordination_sequence[site].tolist(),
            "vertex_symbol": vertex_symbol(topology, site),
            "rings": _by_size(rings[site]),
            "king_rings": _by_size(king[site]),
        }
        for kind, site in enumerate(distinct)
    ]
    return {
        "key": topology.key,
        "framework_density": framework.density,
        "bipartite": topology.is_bipartite,
        "interrupted": framework.interrupted,
        "channel_rings": channel_rings(topology),
        "rings_per_t_atom": _by_size(weights @ rings / RING_SIZES),
        "units": dict(
            zip(unit_names(), (topology.in_units @ weights).round(9).tolist(), strict=True)
        ),
        "tot_angle_mean": float(np.nanmean(angles)),
        "tot_angle_min": float(np.nanmin(angles)),
        "tot_angle_max": float(np.nanmax(angles)),
        "sites": sorted(sites, key=lambda site: site["coordination_sequence"]),
    }


def _by_size(values: Floats) -> dict[str, float]:
    return dict(zip(map(str, RING_SIZES), values.round(9).tolist(), strict=True))
