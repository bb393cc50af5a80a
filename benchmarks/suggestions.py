"""Test `suggest` on frameworks that it hasn't seen, beside the global median.

    ZEOLIT_DATA=… python benchmarks/suggestions.py [SPLIT…]

Each fold's frameworks are held out of both the model and the precedents. Their ZeoSyn routes are
then compared with the suggestion. Each framework has the same weight, as has each of its papers.
`floor` is the error of the held-out framework's own median, which no honest guess could know.
"""

import sys
from collections import Counter, defaultdict

import numpy as np
import pandas as pd

import zeolit
from zeolit.descriptors.known import known_frameworks
from zeolit.errors import raise_failure
from zeolit.resources import source_folder
from zeolit.store.recipe_tables import read_recipes
from zeolit.synthesis.evaluation import FIXED_SPLITS, fixed_folds
from zeolit.synthesis.profiles import OTHER, chemistries, chemistry_of, profiles_of, quantities_of
from zeolit.synthesis.reference import ZEOSYN
from zeolit.synthesis.suggestion import Precedents


def error(name: str, guess: float, value: float) -> float:
    """In K for the temperature, and otherwise in powers of ten."""
    return abs(guess - value) if name == "temperature_k" else abs(np.log10(guess / value))


def held_out(fold: list[str], recipes: list) -> list[dict]:
    model, known = zeolit.train(exclude=fold, members=30), known_frameworks().by_code
    training = [recipe for recipe in recipes if recipe.framework not in fold]
    precedents, stated = Precedents.of(model, profiles_of(training)), defaultdict(list)
    for recipe in training:
        for name, value in quantities_of(recipe).items():
            stated[name].append(value)
    medians = {name: np.median(values) for name, values in stated.items()}
    commonest = Counter(p.chemistry for p in precedents.profiles).most_common(1)[0][0]
    rows = []
    for code in fold:
        runs = [recipe for recipe in recipes if recipe.framework == code]
        inputs = model.inputs(known[code].amd[None], known[code].features[None])[0]
        ranked = precedents.suggestions(inputs, wanted=[*chemistries(), OTHER])
        papers = Counter(run.paper for run in runs)
        own = {name: [x[name] for x in map(quantities_of, runs) if name in x] for name in medians}
        for run in runs:
            kind = chemistry_of(run.elements)
            same = next(row for row in ranked if row["chemistry"] == kind)
            weight = 1 / len(papers) / papers[run.paper]
            missed = {"top": ranked[0]["chemistry"] != kind, "global": commonest != kind}
            rows.append({"quantity": "wrong chemistry", "weight": weight} | missed)
            for name, value in quantities_of(run).items():
                # A quantity that the suggestion leaves out is scored as the global median.
                row = {
                    "quantity": name,
                    "weight": weight,
                    "global": error(name, medians[name], value),
                }
                row["floor"] = error(name, np.median(own[name]), value)
                for key, found in (("top", ranked[0][name]), ("chosen", same[name])):
                    row[key] = error(name, found["median"], value) if found else row["global"]
                if found := same[name]:
                    row["in range"] = found["low"] <= float(f"{value:.4g}") <= found["high"]
                rows.append(row)
    return rows


def main() -> None:
    _, recipes = read_recipes(source_folder() / ZEOSYN, raise_failure)
    recipes = [r for r in recipes if r.framework and r.elements and not r.failed]
    for kind in sys.argv[1:] or ("random", "family"):
        folds = [fold for x in FIXED_SPLITS if x.startswith(kind) for fold in fixed_folds(x)]
        rows = pd.DataFrame([row for fold in folds for row in held_out(fold, recipes)])
        values = rows[["global", "top", "chosen", "floor", "in range"]].astype(float)
        sums = values.mul(rows["weight"], axis=0).groupby(rows["quantity"]).sum(min_count=1)
        table = sums / values.notna().mul(rows["weight"], axis=0).groupby(rows["quantity"]).sum()
        ratios = (
            table[["top", "chosen", "floor"]].div(table["global"], axis=0).drop("wrong chemistry")
        )
        print(f"\n{kind} folds: mean error of the global median, of the top suggestion, and of the")
        print("suggestion for the route's own chemistry", table.round(3), sep="\n")
        print("mean ratio to the global median:", ratios.mean().round(2).to_dict())


if __name__ == "__main__":
    main()
