"""The default model's held-out accuracy from files, and what both methods say of new frameworks.

    ZEOLIT_DATA=… python benchmarks/accuracy.py

This goes the way that a user would, by `train(exclude=…)` and `predict`, so it checks `evaluate`.
"""

import os
import tempfile

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

import zeolit
from zeolit.resources import source_folder
from zeolit.synthesis.evaluation import FIXED_SPLITS, fixed_folds

STRUCTURES = source_folder() / "structures"


def held_out(fold: list[str]) -> pd.DataFrame:
    """Predictions for every file of the fold's frameworks, by folder and code."""
    model, tables = zeolit.train(exclude=fold), {}
    for folder in ("iza", "relaxed", "materials"):
        files = [file for file in sorted((STRUCTURES / folder).iterdir()) if file.name[:3] in fold]
        table = zeolit.predict(files, model=model, on_failure=lambda error: None)
        tables[folder] = table.set_index(table["name"].str[:3])[model.elements]
    return pd.concat(tables)


def compare_built_in_coordinates() -> None:
    files = sorted((STRUCTURES / "iza").iterdir())
    gaps = {x.stem: np.abs(zeolit.amd(x) - zeolit.amd(x.stem)).max() for x in files}
    median, most, worst = np.quantile(list(gaps.values()), (0.5, 0.9, 1))
    print(
        f"AMD distance of the built-in coordinates from the IZA's: median {median:.3f} Å, nine in "
        f"ten within {most:.3f} Å, largest {worst:.2f} Å ({max(gaps, key=gaps.get)})"
    )


def main() -> None:
    compare_built_in_coordinates()
    fractions = pd.read_csv(source_folder() / "published/synthesis_fraction.csv", index_col=0)
    for split in FIXED_SPLITS:
        pooled = pd.concat(map(held_out, fixed_folds(split)))
        idealized = pooled.loc["iza"]
        auc = roc_auc_score(fractions.loc[idealized.index, idealized.columns] >= 0.25, idealized)
        relaxed, real = (
            np.abs(table - idealized.loc[table.index].to_numpy()).mean(axis=None)
            for table in (pooled.loc["relaxed"], pooled.loc["materials"])
        )
        print(
            f"{split}: ROC AUC {auc:.4f}. Mean difference in probability from the idealised "
            f"geometry: relaxed {relaxed:.3f}, refined materials {real:.3f}",
            flush=True,
        )
    for model in (None, zeolit.train(method="paper", reference="relaxed")):
        table = zeolit.predict(STRUCTURES / "hypothetical", model=model).set_index("name")
        keys = [f"{x}{end}" for x in ("Be", "Ge", "K", "Si") for end in ("", "_agreement")]
        print("\npaper, relaxed" if model else "\ndefault")
        print(table[[*keys, "nearest", "nearest_distance"]].round(2).to_string())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as empty:
        os.environ["ZEOLIT_DB"] = f"{empty}/none.db"
        main()
