import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from samples import HYPOTHETICAL, SODALITE
from scipy.sparse.csgraph import minimum_spanning_tree

import zeolit


def test_the_tree_is_that_of_the_published_distances(source):
    published = pd.read_csv(source("published/iza_dm.csv"), index_col=0)
    first, second = minimum_spanning_tree(published.to_numpy()).nonzero()
    expected = set(
        map(frozenset, zip(published.index[first], published.index[second], strict=True))
    )
    tree = zeolit.framework_map().dropna(subset="joined_to")
    edges = set(map(frozenset, zip(tree["name"], tree["joined_to"], strict=True)))
    # The two that differ are a tie: their published lengths are 0.00004 Å apart.
    assert edges ^ expected == {frozenset(("AFV", "AFX")), frozenset(("AFV", "GME"))}
    assert edges >= {frozenset(pair.split("-")) for pair in ("ITH-ITR", "SBS-SBT", "MWF-PAU")}


@pytest.mark.parametrize("by", ["amd", "soap"])
def test_a_structure_hangs_from_its_nearest_framework(by, rows):
    *known, placed = rows("map", SODALITE, "--element", "Ge", "--by", by)
    assert (len(known), placed["joined_to"], placed["known"]) == (253, "SOD", False)
    assert {x["name"]: x["fraction"] for x in known if x["name"] in ("UTL", "SEW")} == {
        "UTL": 1,
        "SEW": None,
    }


def test_small_clusters_are_more_homogeneous_and_close_pairs_are_neighbouring_leaves():
    curve = zeolit.framework_map(kind="homogeneity").groupby("threshold")["homogeneity"].mean()
    assert curve.iloc[0] > 0.5 > 0.1 > curve.iloc[-1]
    leaves = zeolit.framework_map(kind="dendrogram")["name"].tolist()
    assert abs(leaves.index("SBS") - leaves.index("SBT")) == 1


@pytest.mark.parametrize(
    ("kind", "suffix", "start"),
    [
        ("tree", "svg", b"<?xml"),
        *((x, "png", b"\x89PNG") for x in ("dendrogram", "homogeneity", "amd-soap")),
    ],
)
def test_figures_are_saved(kind, suffix, start, run):
    run("map", "--kind", kind, "-o", f"map.{suffix}")
    assert Path(f"map.{suffix}").read_bytes().startswith(start)


def test_umap_puts_a_structure_beside_its_own_framework():
    table = zeolit.framework_map([SODALITE, HYPOTHETICAL], "umap")
    places = table.set_index("name")[["x", "y"]]
    gaps = np.linalg.norm(places - places.loc["sodalite"], axis=1)
    assert "SOD" in places.index[gaps.argsort()[:8]]
    assert zeolit.plot(table).axes[0].get_xlabel() == "UMAP 1"


def test_a_missing_extra_gives_the_install_command(monkeypatch, run):
    monkeypatch.setitem(sys.modules, "umap", None)
    assert 'pip install "zeolit[atlas]"' in run("map", SODALITE, "--kind", "umap", status=1).stderr
