import numpy as np
import pandas as pd
import pytest
from samples import write
from sklearn.metrics import roc_auc_score

import zeolit
from zeolit.synthesis.evaluation import FIXED_SPLITS, fixed_folds


def means(table):
    return table[table["element"] == "mean"].set_index(["method", "split"])["roc_auc"]


def test_the_fixed_folds_are_the_published_ones(source):
    published = pd.read_csv(source("folds.csv"), index_col=0)
    for split in FIXED_SPLITS:
        folds = {code: n for n, codes in enumerate(fixed_folds(split)) for code in codes}
        assert folds == published[split].to_dict()


def test_the_score_is_that_of_training_without_each_fold_and_predicting_its_files(source):
    fractions = source("published/synthesis_fraction.csv")
    score = means(
        zeolit.evaluate(splits=["random_0", "family_0"], against=fractions, members=6, jobs=1)
    )
    assert score["default", "random_0"] >= 0.81
    assert score["default", "family_0"] >= 0.72
    assert score["neighbours", "random_0"] < 0.7

    tables = []
    for fold in fixed_folds("random_0"):
        model = zeolit.train(exclude=fold, members=6, jobs=1)
        files = [source(f"structures/iza/{code}.cif") for code in fold]
        tables.append(zeolit.predict(files, model=model, jobs=1).set_index("name")[model.elements])
    pooled = pd.concat(tables)
    truth = pd.read_csv(fractions, index_col=0).loc[pooled.index, pooled.columns] >= 0.25
    assert roc_auc_score(truth, pooled) == pytest.approx(score["default", "random_0"], abs=1e-9)


def test_nothing_is_learnt_from_shuffled_labels():
    table = zeolit.evaluate(splits="random", shuffle=True, members=3, jobs=1)
    shuffled, _, base_rate = table.query("element == 'mean'").to_dict("records")
    assert base_rate["roc_auc"] - 0.05 < shuffled["roc_auc"] < 0.55
    assert shuffled["roc_auc_in_folds"] == pytest.approx(0.5, abs=0.06)
    assert base_rate["roc_auc_in_folds"] == pytest.approx(0.5)


def test_tuning_reports_each_fold_s_choice(rows):
    table = pd.DataFrame(
        rows("tune", "--method", "logistic", "--split", "family", "--by", "soap", "--jobs", 1)
    )
    mean = table.query("method == 'logistic' and element == 'mean'").iloc[0]
    assert [set(choice) for choice in mean["settings"]] == [{"C"}] * 5
    assert 0.45 < mean["roc_auc_low"] < mean["roc_auc"] < mean["roc_auc_high"] < 0.8
    assert np.isfinite(table["brier"]).all()


def test_a_table_of_percentages_is_not_taken_for_fractions():
    header = "code," + ",".join(zeolit.labels("CHA")["element"])
    with pytest.raises(zeolit.ZeolitError, match="row 2 has a fraction"):
        zeolit.evaluate(against=write("truth.csv", f"{header}\nCHA{',30' * 14}\n"))
