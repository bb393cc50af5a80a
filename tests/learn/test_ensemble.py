import numpy as np
import pytest
from sklearn.utils.estimator_checks import parametrize_with_checks

from zeolit import BalancedEnsemble, parallel
from zeolit.learn.ensemble import balanced_sample


@parametrize_with_checks([BalancedEnsemble(3, n_estimators=20, min_child_weight=0.1, n_jobs=1)])
def test_scikit_learn_conventions(estimator, check):
    check(estimator)


@pytest.mark.parametrize("positives", [7, 93])
def test_the_larger_class_is_cut_down_without_repeats(positives):
    positive = np.arange(100) < positives
    rows = balanced_sample(positive, np.random.default_rng(0))
    assert (len(set(rows)), len(rows), positive[rows].sum()) == (14, 14, 7)


def test_the_result_depends_on_the_seed_and_not_on_the_workers(monkeypatch):
    monkeypatch.setattr(parallel, "HEAD_START_SECONDS", 0)
    X = np.random.default_rng(0).normal(size=(90, 5))

    def fitted(**options):
        return BalancedEnsemble(6, **options).fit(X, X[:, 0] > 0.5).predict_proba(X)

    assert np.array_equal(fitted(n_jobs=1), fitted(n_jobs=2))
    assert not np.array_equal(fitted(n_jobs=1), fitted(n_jobs=1, random_state=1))


def test_the_ensemble_is_the_mean_of_its_xgboost_members():
    X = np.random.default_rng(0).normal(size=(150, 20))
    ensemble = BalancedEnsemble(5, n_jobs=1).fit(X[:100], X[:100, 0] > 0.5)
    members = [b.inplace_predict(X) for b in ensemble.boosters(X[:100], X[:100, 0] > 0.5)]
    np.testing.assert_allclose(ensemble.predict_proba(X)[:, 1], np.mean(members, axis=0), atol=1e-6)
    assert ensemble.score(X[100:], X[100:, 0] > 0.5) > 0.9
