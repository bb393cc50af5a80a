import numpy as np
import pytest
import shap

from zeolit.learn.attribution import group_shap

GROUPS = np.array([0, 0, 1, 2, 3, 3])


def in_pairs(X):
    return np.column_stack((X[:, 0] * X[:, 2] + X[:, 1] * X[:, 5], np.sin(X[:, 3]) * X[:, 4]))


def in_threes(X):
    return in_pairs(X) + X[:, [0]] * X[:, [2]] * X[:, [3]]


@pytest.mark.parametrize(("predict", "tolerance"), [(in_pairs, 1e-12), (in_threes, 0.01)])
def test_the_values_are_those_of_shap_s_exact_explainer(predict, tolerance):
    """An order and its reverse are exact as long as no three groups interact."""
    background = np.random.default_rng(0).random((200, 6)).round()
    row = np.array([1, 0, 1, 0.5, 1, 1])

    def with_groups(present):
        return np.array([predict(np.where(x[GROUPS], row, background)).mean(0) for x in present])

    exact = shap.ExactExplainer(with_groups, np.zeros((1, 4)))(np.ones((1, 4)))
    base, values = group_shap(predict, row, background, GROUPS, 0)
    assert base == pytest.approx(exact.base_values[0])
    assert values == pytest.approx(exact.values[0], abs=tolerance)
