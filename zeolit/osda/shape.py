"""The shape of a conformer: its size, its silhouettes and its convex hull."""

import numpy as np
from scipy.spatial import ConvexHull
from scipy.spatial.distance import pdist

from zeolit.arrays import Floats
from zeolit.osda.pores import directions

_SHELLS = np.array([3.0, 4, 5, 6, 7, 8, 9.5, 11, 13, 16])
SHAPE_FEATURES = (
    *("gyration_1", "gyration_2", "gyration_3", "box_1", "box_2", "box_3"),
    *("least_width", "mean_width", "most_width", "width_spread", "outer_radius"),
    *("least_tube", "mean_tube", "axial_tube", "least_shadow", "mean_shadow", "most_shadow"),
    *("hull_volume", "hull_area", "hull_filling", "box_filling", "tube_filling", "lopsidedness"),
    *(f"pairs_near_{x}" for x in _SHELLS),
)
_VIEWS = directions(120)
_SURFACE = np.vstack((directions(16), -directions(16)))


def shape_features(positions: Floats, radii: Floats) -> Floats:
    """The `SHAPE_FEATURES` of atoms with these van der Waals radii, in Å."""
    centred = positions - positions.mean(axis=0)
    moments, axes = np.linalg.eigh(centred.T @ centred / len(centred))
    atoms = centred @ axes
    box = (atoms + radii[:, None]).max(axis=0) - (atoms - radii[:, None]).min(axis=0)
    middle = (atoms + radii[:, None]).max(axis=0) - box / 2
    atoms -= middle

    along = atoms @ _VIEWS.T
    widths = (along + radii[:, None]).max(axis=0) - (along - radii[:, None]).min(axis=0)
    squared = (atoms**2).sum(axis=1)
    tubes = (np.sqrt(np.maximum(squared[:, None] - along**2, 0)) + radii[:, None]).max(axis=0)
    axial_tube = (np.hypot(atoms[:, 0], atoms[:, 1]) + radii).max()

    hull = ConvexHull((atoms[:, None] + radii[:, None, None] * _SURFACE).reshape(-1, 3))
    corners = hull.points[hull.simplices]
    faces = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    shadows = np.sqrt(np.abs(faces @ _VIEWS.T).sum(axis=0) / 4)  # Cauchy's projection formula

    near = np.exp(-(((pdist(atoms)[:, None] - _SHELLS) / (0.15 * _SHELLS)) ** 2))
    return np.array(
        [
            *np.sqrt(np.maximum(moments[::-1], 0)),
            *box[::-1],
            *(widths.min(), widths.mean(), widths.max(), widths.std()),
            *((np.sqrt(squared) + radii).max(), tubes.min(), tubes.mean(), axial_tube),
            *(shadows.min(), shadows.mean(), shadows.max()),
            *(np.cbrt(hull.volume), np.sqrt(hull.area), (radii**3).sum() / hull.volume),
            *(hull.volume / box.prod(), hull.volume / (axial_tube**2 * box[2])),
            np.linalg.norm(middle),
            *np.sqrt(near.sum(axis=0) / len(atoms)),
        ]
    )
