import pytest
from samples import recipe_csv

import zeolit
from zeolit.resources import EXAMPLES
from zeolit.store.snapshots import snapshots
from zeolit.synthesis import refreshing
from zeolit.synthesis.refreshing import refresh


def test_a_refresh_that_is_cut_short_shows_its_flips_again_and_a_finished_one_does_not(monkeypatch):
    zeolit.import_recipes(recipe_csv("10.5555/a,LTN,Si Al Na B"))
    monkeypatch.setattr(refreshing, "update_model", lambda **_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        refresh(EXAMPLES / "articles")
    monkeypatch.setattr(refreshing, "update_model", lambda **_: [])
    done = refresh()
    assert (done.files, done.flips["element"].tolist()) == ({"unchanged": 3}, ["B", "Ge"])
    assert refresh().flips.empty
    assert len(snapshots()) == 2
