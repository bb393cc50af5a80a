import numpy as np
import pytest
import xgboost

from zeolit.errors import UsageError
from zeolit.learn.trees import PackedTrees


@pytest.mark.parametrize("tree_method", ["exact", "hist"])
@pytest.mark.parametrize(("rows", "depth"), [(6, 6), (40, 1), (300, 6), (900, 12)])
def test_packed_trees_predict_as_xgboost_does(rows, depth, tree_method):
    rng = np.random.default_rng(rows)
    X = rng.normal(size=(rows + 333, 9)).round(1)  # so that samples fall on thresholds
    models = []
    for cut in (-0.3, 0.2):
        y = X[:rows, 0] * X[:rows, 1] + rng.normal(size=rows) > cut
        y[:2] = 0, 1
        settings = {"max_depth": depth, "tree_method": tree_method, "learning_rate": 0.1}
        models.append(xgboost.XGBClassifier(n_jobs=1, subsample=0.5, **settings).fit(X[:rows], y))
    packed = PackedTrees.join([PackedTrees.from_booster(m.get_booster()) for m in models])
    expected = np.column_stack([model.predict_proba(X)[:, 1] for model in models])
    np.testing.assert_allclose(packed.probabilities(X), expected, rtol=0, atol=1e-6)
    assert np.array_equal(packed.probabilities(X[200:201]), packed.probabilities(X)[200:201])


def stump(feature):
    return PackedTrees(
        np.int16(feature), np.ones(len(feature), np.float32), np.array([len(feature)])
    )


@pytest.mark.parametrize("feature", [[0, -1], [5, -1, -1], [-2], [0] * 40 + [-1] * 41])
def test_malformed_trees_are_caught(feature):
    stump([0, -1, -1]).check(features=3)
    with pytest.raises(ValueError, match="malformed"):
        stump(feature).check(features=3)


@pytest.mark.parametrize("X", [np.zeros((1, 2)), np.full((1, 3), np.nan)])
def test_missing_features_are_refused(X):
    with pytest.raises(UsageError):
        stump([2, -1, -1]).probabilities(X)
