import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from zeolit.learn import search
from zeolit.learn.kernel import KernelRegression
from zeolit.learn.metrics import score_table, scores
from zeolit.learn.splits import family_folds


@given(st.integers(0, 2**32))
def test_scores_are_scikit_learn_s_also_with_ties_and_resampling(seed):
    generator = np.random.default_rng(seed)
    labels, counts = np.arange(40) % 3 == 0, generator.integers(1, 4, 40)
    probabilities = (0.3 * labels + 0.7 * generator.random(40)).round(1)
    y, p = labels.repeat(counts), probabilities.repeat(counts)
    expected = [
        metrics.roc_auc_score(y, p),
        metrics.average_precision_score(y, p),
        *metrics.precision_recall_fscore_support(y, p >= 0.5, average="binary")[:3],
        metrics.brier_score_loss(y, p),
    ]
    assert scores(labels, probabilities, counts[None] * 1.0)[0, :6] == pytest.approx(expected)


def test_calibration_error_is_the_gap_between_promise_and_outcome():
    labels = np.arange(10) < 3
    assert [scores(labels, np.full(10, p))[0, 6] for p in (0.3, 0.8)] == pytest.approx([0, 0.5])


def test_a_target_with_no_positive_has_no_auc_and_stays_out_of_the_mean():
    labels = np.column_stack((np.arange(20) < 8, np.zeros(20, bool)))
    perfect, undefined, mean = score_table(labels, labels * 0.9, seed=0)
    assert (perfect["roc_auc"], undefined["roc_auc"], mean["roc_auc"]) == (1, None, 1)


def test_the_kernel_s_left_out_scores_are_those_of_solving_without_the_row(monkeypatch):
    monkeypatch.setattr("zeolit.learn.kernel.RIDGES", [0.7])
    generator = np.random.default_rng(0)
    views, weights = generator.random((2, 30, 5)), generator.uniform(0.5, 1.5, 30)
    target = generator.random((30, 1))
    model, left_out = KernelRegression.fit(views, target, weights)
    kernel, standard = np.exp(-model.spacing()), (target - target.mean()) / target.std()
    rest = np.linalg.solve(kernel[1:, 1:] + np.diag(0.7 / weights[1:]), standard[1:])
    assert left_out[0] == pytest.approx(kernel[0, 1:] @ rest)


def test_family_folds_keep_clusters_together():
    generator = np.random.default_rng(0)
    features = generator.normal(size=(10, 4)).repeat(8, axis=0) + generator.normal(0, 1e-3, (80, 4))
    folds = family_folds(features, seed=1).reshape(10, 8)
    assert (folds == folds[:, :1]).all()
    assert np.bincount(folds.ravel()).tolist() == [16] * 5


@pytest.mark.parametrize("kind", search.GRIDS)
def test_the_grid_search_learns_and_never_sees_the_test_labels(kind):
    X, part = np.random.default_rng(0).normal(size=(150, 2)), np.arange(150) % 5
    labels = X[:, :1] > 0.5
    first, flipped = (
        search.grid_search(kind, X, y, part > 1, part == 1, seed=0)[0]
        for y in (labels, labels ^ (part == 0)[:, None])
    )
    assert np.array_equal(first, flipped)
    assert metrics.roc_auc_score(labels[part == 0], first[part == 0]) > 0.95
