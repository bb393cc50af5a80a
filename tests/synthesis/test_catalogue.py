import pandas as pd
import pytest
from samples import HYPOTHETICAL, SODALITE, label, recipe_csv

import zeolit


def misses(folder):
    table = zeolit.identify(folder, jobs=1, on_failure=lambda error: None)
    other = table[table["framework"] != table["name"].str[:3]]
    assert other["framework"].isna().all()
    return len(table), other["name"].tolist()


def test_relaxed_frameworks_are_identified(source):
    assert misses(source("structures/relaxed")) == (236, ["PTY", "SFS"])


def test_materials_are_identified_and_none_wrongly(source):
    read, new = misses(source("structures/materials"))
    assert read - len(new) >= 255


def test_an_added_framework_is_identified_labelled_and_trained_on(run, rows):
    zeolit.import_recipes(recipe_csv("10.5555/a,QQQ,Si Ge F"))
    assert rows("identify", HYPOTHETICAL)[0]["framework"] is None
    run("add-framework", "*qqq", HYPOTHETICAL)
    assert [row["framework"] for row in rows("identify", HYPOTHETICAL, "QQQ")] == ["QQQ", "QQQ"]
    assert label("QQQ", "Ge")["label"]
    model, without = (zeolit.train(members=2, jobs=1, exclude=x) for x in ((), "QQQ"))
    after, before = (zeolit.predict("QQQ", model=x).iloc[0] for x in (model, without))
    assert (after["nearest"], after["literature"]["papers"]) == ("QQQ", 1)
    assert after["Ge"] > 2 * before["Ge"]
    assert "QQQ" in zeolit.framework_map(by="soap")["name"].tolist()

    run("add-framework", "QQQ", "--remove")
    assert pd.isna(zeolit.identify(HYPOTHETICAL)["framework"][0])
    assert "QQQ" not in zeolit.labels()["framework"].tolist()


@pytest.mark.parametrize(
    ("code", "file", "cause"),
    [
        ("CHA", HYPOTHETICAL, "built in already"),
        ("QQQ", SODALITE, "topology of SOD"),
        ("ITQ-21", HYPOTHETICAL, "three letters"),
    ],
)
def test_a_framework_that_would_clash_is_not_added(code, file, cause, tmp_path):
    with pytest.raises(zeolit.ZeolitError, match=cause):
        zeolit.add_framework(code, file)
    assert not list(tmp_path.iterdir())
