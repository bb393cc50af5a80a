"""Maps of the space of frameworks, as tables. `zeolit.plot` draws them."""

import warnings
from dataclasses import dataclass
from itertools import combinations
from typing import TYPE_CHECKING

import numpy as np

from zeolit.arrays import Floats
from zeolit.crystal.inputs import Inputs
from zeolit.descriptors.describing import describe_rows
from zeolit.descriptors.distances import chebyshev
from zeolit.descriptors.features import feature_list
from zeolit.descriptors.soap import soap_distances
from zeolit.errors import OnFailure, UsageError, ZeolitError, needs_extra, raise_failure
from zeolit.rows import Row, figure_frame
from zeolit.store.database import DatabasePath
from zeolit.store.labelling import Literature
from zeolit.store.recipe import require_element
from zeolit.synthesis.catalogue import Catalogue
from zeolit.synthesis.dataset import Dataset
from zeolit.synthesis.tree_layout import ROOM, laid_out

if TYPE_CHECKING:
    import pandas as pd

KINDS = ("tree", "dendrogram", "homogeneity", "amd-soap", "umap")
_UMAP_NEIGHBOURS = 10


@dataclass(frozen=True, eq=False)
class _Known:
    data: Dataset
    distances: Floats
    rows: list[Row]


def framework_map(
    inputs: Inputs = (),
    kind: str = "tree",
    *,
    element: str = "Si",
    by: str = "amd",
    reference: str = "idealized",
    db: DatabasePath = None,
    seed: int = 0,
    jobs: int | None = None,
    on_failure: OnFailure = raise_failure,
) -> "pd.DataFrame":
    """The table behind one kind of map. `tree` and `umap` place the inputs among the known.

    `fraction` is the share of a known framework's recipes that use `element`.
    """
    if kind not in KINDS or by not in ("amd", "soap"):
        raise UsageError(f"a map is one of {', '.join(KINDS)}, by amd or soap")
    if reference != "idealized" and (by == "soap" or kind == "amd-soap"):
        raise UsageError("SOAP is built in for the idealized frameworks only")
    if kind not in ("tree", "umap") and not (isinstance(inputs, tuple | list) and not inputs):
        raise UsageError(f"the {kind} map shows known frameworks only, so it takes no structures")
    symbol, literature, catalogue = (
        require_element(element),
        Literature.load(db),
        Catalogue.load(db),
    )
    data = Dataset.of(literature, catalogue, reference)
    vectors = data.amd if by == "amd" else catalogue.soap(data.codes)
    measure = chebyshev if by == "amd" else soap_distances
    shares = [literature.fractions(code) for code in data.codes]
    rows = [
        {"name": code, "known": True, "element": symbol, "fraction": x and x.get(symbol, 0.0)}
        for code, x in zip(data.codes, shares, strict=True)
    ]
    known = _Known(data, measure(vectors, vectors), rows)

    if kind == "tree":
        placed = describe_rows(catalogue.resolve(inputs), by, 100, False, jobs, on_failure)
        table = _tree(known, [(x["name"], measure(x[by], vectors)[0]) for x in placed])
    elif kind == "umap":
        if by != "amd":
            raise UsageError("the umap map is made from AMD distances")
        table = _umap(known, catalogue, inputs, seed, jobs, on_failure)
    elif kind == "amd-soap":
        soap = catalogue.soap(data.codes)
        table = _pairs(data.codes, chebyshev(data.amd, data.amd), soap_distances(soap, soap))
    else:
        table = (_dendrogram if kind == "dendrogram" else _homogeneity)(known)
    frame = figure_frame(table, figure=kind)
    frame.attrs["by"] = by
    return frame


def _tree(known: _Known, placed: list[tuple[str, Floats]]) -> list[Row]:
    """The minimum spanning tree. A placed structure hangs from its nearest known framework."""
    (layout, parents), rows = laid_out(known.distances), []
    for node, row in enumerate(known.rows):
        rows.append(row | _link(known, known.distances[node], parents.get(node), layout[node]))
    turns, taken = np.linspace(0, 2 * np.pi, 24, endpoint=False), layout
    for name, distances in placed:
        nearest = int(distances.argmin())
        around = layout[nearest] + 3 * ROOM * np.column_stack((np.cos(turns), np.sin(turns)))
        place = around[chebyshev(around, taken).min(axis=1).argmax()]
        taken = np.vstack((layout, place, taken[len(layout) :][:100]))
        row = known.rows[0] | {"name": name, "known": False, "fraction": None}
        rows.append(row | _link(known, distances, nearest, place))
    return rows


def _link(known: _Known, distances: Floats, parent: int | None, place: Floats) -> Row:
    return {
        "joined_to": None if parent is None else known.data.codes[parent],
        "distance": None if parent is None else float(distances[parent]),
        "x": float(place[0]),
        "y": float(place[1]),
    }


def _ward(known: _Known) -> Floats:
    from scipy.cluster.hierarchy import linkage

    return np.asarray(linkage(known.distances[np.triu_indices(len(known.rows), 1)], "ward"))


def _dendrogram(known: _Known) -> list[Row]:
    """The leaves in order, each with the height at which it joins the one before it."""
    from scipy.cluster.hierarchy import cophenet, leaves_list
    from scipy.spatial.distance import squareform

    tree = _ward(known)
    order, heights = leaves_list(tree).tolist(), squareform(cophenet(tree))
    return [
        known.rows[leaf] | {"height": None if before is None else float(heights[before, leaf])}
        for before, leaf in zip([None, *order], order, strict=False)
    ]


def _homogeneity(known: _Known) -> list[Row]:
    """Negatives may only be unreported, so only clusters with a positive are scored."""
    from scipy.cluster.hierarchy import fcluster
    from sklearn.metrics import homogeneity_score

    tree, labelled, rows = _ward(known), known.data.papers > 0, []
    for threshold in np.geomspace(np.quantile(tree[:, 2], 0.05), tree[-1, 2], 30).tolist():
        clusters = fcluster(tree, threshold, "distance")[labelled]
        for element, labels in zip(known.data.elements, known.data.labels[labelled].T, strict=True):
            scored = np.isin(clusters, clusters[labels])
            value = float(homogeneity_score(labels[scored], clusters[scored]))
            rows.append({"threshold": threshold, "element": element, "homogeneity": value})
    return rows


def _pairs(codes: list[str], amd: Floats, soap: Floats) -> list[Row]:
    return [
        {"first": codes[a], "second": codes[b], "amd": float(amd[a, b]), "soap": float(soap[a, b])}
        for a, b in combinations(range(len(codes)), 2)
    ]


def _umap(
    known: _Known,
    catalogue: Catalogue,
    inputs: Inputs,
    seed: int,
    jobs: int | None,
    on_failure: OnFailure,
) -> list[Row]:
    """Structures are compared by the cosine between their standardised distances to the known."""
    found = [x for batch in catalogue.describe(inputs, jobs, on_failure) for x in batch]
    if not found:
        raise ZeolitError("the umap map needs a set of structures")
    with needs_extra("atlas", "UMAP"):
        from umap import UMAP

    everything = [*catalogue.known(known.data.reference).by_code.values(), *found]
    distances = chebyshev(np.array([x.amd for x in everything]), known.data.amd).astype(np.float32)
    distances = (distances - distances.mean(axis=0)) / distances.std(axis=0)
    mapping = UMAP(_UMAP_NEIGHBOURS, metric="cosine", random_state=seed, n_jobs=1)
    with warnings.catch_warnings(action="ignore", category=FutureWarning):
        places = mapping.fit_transform(distances).tolist()
    density = [feature.name for feature in feature_list()].index("density")
    return [
        {"name": x.name, "known": n < len(known.rows), "density": float(x.features[density])}
        | dict(zip("xy", place, strict=True))
        for n, (x, place) in enumerate(zip(everything, places, strict=True))
    ]
