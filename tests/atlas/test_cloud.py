import gzip
import json
import shutil
from pathlib import Path

import lxml.html
import numpy as np
import pytest
from samples import SODALITE

import zeolit


def test_site_volumes_average_to_their_structures(family):
    cloud = zeolit.atlas.cloud(family, jobs=1)
    means = [
        np.average(sites["volume"], weights=sites["multiplicity"])
        for _, sites in cloud.sites.groupby("name", sort=False)
    ]
    assert means == pytest.approx(list(cloud.structures["volume"]), abs=1)
    assert cloud.components["variance"].is_monotonic_decreasing
    assert cloud.components["volume"].abs().max() > 0.5


def test_the_page_is_offline_and_keeps_names_as_text(run):
    name = '<img src=x onerror="alert(1)">'
    shutil.copy(SODALITE, f"{name}.cif")
    run("atlas", "map", f"{name}.cif", "MOR", "-o", "a.html", "--chemiscope", "A.JSON.GZ")
    page = lxml.html.fromstring(Path("a.html").read_text(encoding="utf-8"))
    assert not page.xpath("//*[@onerror] | //script[@src] | //link[@href]")
    assert json.loads(page.get_element_by_id("data").text)["structures"][0]["name"] == name

    viewer = json.loads(gzip.decompress(Path("A.JSON.GZ").read_bytes()))
    assert len(viewer["structures"]) == 2
    assert len(viewer["environments"]) == len(viewer["properties"]["kpc1"]["values"]) == 5
