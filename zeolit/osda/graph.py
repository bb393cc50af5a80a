"""What the bonds alone say of a molecule. It takes microseconds, so the search runs on it."""

import numpy as np

from zeolit.arrays import Floats, Ints
from zeolit.jit import kernel

_FARTHEST = 12
GRAPH_FEATURES = (
    *("heavy_atoms", "carbons", "nitrogens", "oxygens", "other_atoms", "hydrogens"),
    *("polar_hydrogens", "charge", "volume", "aromatic_atoms", "double_bonds", "triple_bonds"),
    *("rings", "rotatable_bonds", "sp3_chain", "ring_branchings", "ring_substituents"),
    *(f"degree_{n}" for n in (1, 2, 3, 4)),
    *(f"bonds_in_ring_{n}" for n in ("4", "5", "6", "7", "8_or_more")),
    *(f"pairs_{n}_apart" for n in range(2, _FARTHEST + 1)),
    *("diameter", "mean_distance", "length", "width", "thickness"),
    *("crowding_2", "crowding_3", "side_atoms", "side_depth", "charge_spacing", "charge_offset"),
)
COLUMN = {name: column for column, name in enumerate(GRAPH_FEATURES)}

# By atomic number. Volumes are those of spheres of Bondi's radii, in Å³.
_VALENCE, _VOLUME = np.ones(119), np.full(119, 26.5)
_VALENCE[[5, 6, 7, 8, 14, 15, 16]] = 3, 4, 3, 2, 4, 3, 2
_VOLUME[[1, 6, 7, 8, 9, 15, 16, 17]] = 7.24, 20.58, 15.60, 14.71, 13.31, 24.43, 24.43, 22.45


@kernel
def features_of_bonds(orders: Floats, numbers: Ints, charges: Ints) -> Floats:
    """The `GRAPH_FEATURES`, from the heavy atoms' bond orders, atomic numbers and charges."""
    size = len(orders)
    degree, neighbours = np.zeros(size, np.int64), np.empty((size, size), np.int64)
    for a, b in np.ndindex(size, size):
        if orders[a, b] > 0:
            neighbours[a, degree[a]] = b
            degree[a] += 1
    distances, ring = np.empty((size, size), np.int64), np.zeros((size, size), np.int64)
    detour, queue = np.empty(size, np.int64), np.empty(size, np.int64)
    for a in range(size):
        _walk(neighbours, degree, a, -1, distances[a], queue)
        for b in neighbours[a, : degree[a]]:
            if b < a and min(degree[a], degree[b]) > 1:
                _walk(neighbours, degree, a, b, detour, queue)
                ring[a, b] = ring[b, a] = detour[b] + 1
    return np.concatenate(
        (
            _composition(orders, numbers, charges, degree),
            _bonding(orders, ring, degree, distances),
            _extent(distances),
            _bulk(distances, charges),
        )
    )


@kernel
def _walk(neighbours: Ints, degree: Ints, start: int, cut: int, steps: Ints, queue: Ints) -> None:
    """The bonds from `start` to each atom, without its bond to `cut`; -1 if there is no way."""
    steps[:] = -1
    steps[start], queue[0], head, tail = 0, start, 0, 1
    while head < tail:
        atom, head = queue[head], head + 1
        for slot in range(degree[atom]):
            other = neighbours[atom, slot]
            if steps[other] < 0 and not (atom == start and other == cut):
                steps[other], queue[tail], tail = steps[atom] + 1, other, tail + 1


@kernel
def _composition(orders: Floats, numbers: Ints, charges: Ints, degree: Ints) -> Floats:
    """The volume is that of Zhao, Abraham and Zissimos, J. Org. Chem. 68, 7368 (2003)."""
    size = len(orders)
    hydrogens = np.maximum(_VALENCE[numbers] + charges - np.floor(orders.sum(axis=1)), 0)
    carbons, nitrogens, oxygens = (numbers == 6).sum(), (numbers == 7).sum(), (numbers == 8).sum()
    bonds, aromatic = degree.sum() / 2, (orders == 1.5).sum() / 2
    rings = bonds - size + 1
    aromatic_rings = min(np.ceil(aromatic / 6), rings)
    volume = _VOLUME[numbers].sum() + (_VOLUME[1] - 5.92) * hydrogens.sum() - 5.92 * bonds
    volume -= 14.7 * aromatic_rings + 3.8 * (rings - aromatic_rings)
    values = [float(size), carbons, nitrogens, oxygens, size - carbons - nitrogens - oxygens]
    values += [hydrogens.sum(), hydrogens[numbers != 6].sum(), charges.sum(), volume, aromatic]
    return np.array([*values, (orders == 2).sum() / 2, (orders == 3).sum() / 2, rings])


@kernel
def _bonding(orders: Floats, ring: Ints, degree: Ints, distances: Ints) -> Floats:
    """A rotatable bond is single, on no ring, and has more than hydrogen at both ends."""
    size = len(orders)
    values, by_degree, by_ring = np.zeros(4), np.zeros(4), np.zeros(5)
    is_sp3 = np.array([orders[a].max() <= 1 for a in range(size)])
    chain = np.arange(size)  # Atoms that rotatable sp³–sp³ bonds join have the same number.
    for a in range(size):
        ring_bonds = 0
        for b in range(size):
            ring_bonds += ring[a, b] > 0
            if b < a and ring[a, b]:
                by_ring[min(max(int(ring[a, b]), 4), 8) - 4] += 1
            elif b < a and orders[a, b] == 1 and min(degree[a], degree[b]) > 1:
                values[0] += 1
                if is_sp3[a] and is_sp3[b]:
                    chain[chain == chain[a]] = chain[b]
        by_degree[min(max(int(degree[a]), 1), 4) - 1] += 1
        values[2] += ring_bonds > 2
        values[3] += (degree[a] - ring_bonds) * (ring_bonds > 0)
    for a, b in np.ndindex(size, size):
        if chain[a] == chain[b]:
            values[1] = max(values[1], distances[a, b])
    return np.concatenate((values, by_degree, by_ring))


@kernel
def _extent(distances: Ints) -> Floats:
    """Length, width and thickness are those of the distances' classical scaling."""
    size = len(distances)
    pairs = np.zeros(_FARTHEST + 1)
    for distance in distances.flat:
        pairs[min(int(distance), _FARTHEST)] += 1 / size
    squared = distances.astype(np.float64) ** 2
    means = squared.sum(axis=1) / size
    gram = (means.reshape(1, -1) + means.reshape(-1, 1) - squared - means.mean()) / (2 * size)
    axes = np.zeros(3)
    axes[: min(size, 3)] = np.linalg.eigvalsh(gram)[::-1][:3]
    whole = np.array([float(distances.max()), distances.mean()])
    return np.concatenate((pairs[2:], whole, np.sqrt(np.maximum(axes, 0) + 0.01)))


@kernel
def _bulk(distances: Ints, charges: Ints) -> Floats:
    """How crowded it is, how far it sticks out of its longest paths, and where its charges are."""
    size, diameter = len(distances), distances.max()
    crowding_2 = crowding_3 = side_atoms = side_depth = paths = spacing = offset = 0.0
    reach = distances.sum(axis=1) / size
    for a in range(size):
        within_2 = within_3 = 0
        for b in range(size):
            within_2, within_3 = (
                within_2 + (distances[a, b] <= 2),
                within_3 + (distances[a, b] <= 3),
            )
            if charges[a] > 0 and charges[b] > 0:
                spacing = max(spacing, distances[a, b])
            if distances[a, b] == diameter and b <= a:
                paths, deepest = paths + 1, 0
                for other in range(size):
                    depth = distances[a, other] + distances[b, other] - diameter
                    side_atoms, deepest = side_atoms + (depth > 0), max(deepest, depth)
                side_depth += deepest / 2
        crowding_2, crowding_3 = max(crowding_2, within_2), max(crowding_3, within_3)
        if charges[a] > 0:
            offset = max(offset, reach[a] - reach.min())
    return np.array(
        [crowding_2, crowding_3, side_atoms / paths, side_depth / paths, spacing, offset]
    )
