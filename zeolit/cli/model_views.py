"""Predictions, their reasons and their scores, for a person at a terminal."""

from itertools import groupby
from operator import itemgetter

from rich.text import Text

from zeolit.cli.messages import printable
from zeolit.cli.views import as_lines, make_table, show, show_table
from zeolit.report.phrases import OUT_OF_DOMAIN, framework_of, ranked_elements, suggested_ranges
from zeolit.rows import Row

_DETAILED_PREDICTIONS = 4
_SELECTED_SHOWN = 100
_BAR_WIDTH = 20
_REASONS_SHOWN = 4


def show_predictions(rows: list[Row]) -> None:
    """Every element for a few structures; a line each for many."""
    if len(rows) > _DETAILED_PREDICTIONS:
        header = "name", "framework", "likely elements (probability ≥ 0.5)", "nearest", "in domain"
        lines = (
            (r["name"], framework_of(r), _likely(r), r["nearest"], r["in_domain"], *_energy(r))
            for r in rows
        )
        show(make_table((*header, *["estimated energy"] * len(_energy(rows[0]))), lines))
        return
    for row in rows:
        _heading(row, framework_of(row))
        known = row["literature"] if row["literature"] and row["literature"]["papers"] else None
        columns = ["element", "probability", "", "agreement"]
        columns += [f"recipes in {known['papers']} paper(s)"] if known else []
        scores = (
            [name, f"{row[name]:.2f}", _bar(row[name]), f"{row[f'{name}_agreement']:.0%}"]
            + (
                [f"{known['fractions'][name]:.0%}" + "  label" * (name in known["elements"])]
                if known
                else []
            )
            for name in ranked_elements(row)
        )
        show(make_table(columns, scores))
        _show_frameworks(row["neighbours"])
        for estimate in _energy(row):
            show(Text(f"Estimated energy: {estimate}"))
        show(Text(f"Nearest by AMD: {row['nearest']}, {row['nearest_distance']:.3f} Å away.\n"))
    code = rows[0]["framework"] or rows[0]["neighbours"][0]["framework"]
    show(
        Text(f"The reasons: zeolit explain. All papers on a framework: zeolit audit {code}", "dim")
    )


def show_selection(rows: list[Row]) -> None:
    """The first rows, with the columns that one chooses by."""
    extra = [key for key in rows[0] if key == "near_distance" or "energy" in key]
    extra = [key for key in extra if not key.startswith("estimated_energy_")]
    header = "name", "likely elements", "density", "nearest", "in domain", *extra
    lines = (
        (
            r["name"],
            _likely(r),
            f"{r['density']:.1f}",
            r["nearest"],
            r["in_domain"],
            *map(r.get, extra),
        )
        for r in rows[:_SELECTED_SHOWN]
    )
    show(make_table(header, lines))
    if len(rows) > _SELECTED_SHOWN:
        show(Text(f"These are the first {_SELECTED_SHOWN}. For all, add -o FILE.csv.", "dim"))


def show_reasons(rows: list[Row]) -> None:
    """The few largest reasons for each element."""
    for _, group in groupby(rows, itemgetter("name", "similar")):
        own = list(group)
        _heading(own[0])
        lines = (
            (
                *(
                    (row["element"], f"{row['base']:.2f} → {row['probability']:.2f}")
                    if n == 0
                    else ("", "")
                ),
                Text(f"{reason['shap']:+.2f}", "green" if reason["shap"] > 0 else "magenta"),
                reason["reason"],
            )
            for row in own
            for n, reason in enumerate(row["reasons"][: _REASONS_SHOWN * (1 + (len(own) < 4))])
            if n == 0 or abs(reason["shap"]) >= 0.015
        )
        show(make_table(("element", "average → this", "effect", "because"), lines))
        _show_frameworks(own[0]["similar"])


def show_importance(rows: list[Row]) -> None:
    """The features that matter most to each element."""
    lines = (
        (
            element,
            ", ".join(
                f"{x['feature']} {x['mean_abs_shap']:.3f}" for x in list(own)[:_REASONS_SHOWN]
            ),
        )
        for element, own in groupby(rows, itemgetter("element"))
    )
    show(make_table(("element", "features, by their mean effect on the probability"), lines))


def show_map(rows: list[Row]) -> None:
    """Only the user's structures, if there are any."""
    shown = [row for row in rows if row.get("known") is False] or rows
    hidden = {"x", "y", "known"} | (set() if shown is rows else {"element", "fraction"})
    show_table([{key: x for key, x in row.items() if key not in hidden} for row in shown])
    show(Text("For the figure, add -o map.png or -o map.svg.", "dim"))


def show_suggestions(rows: list[Row]) -> None:
    """A recipe for each structure and chemistry."""
    for row, following in zip(rows, [*rows[1:], None], strict=True):
        _heading(row, f"{row['chemistry']} ({row['probability']:.0%} likely)")
        if ranges := list(suggested_ranges(row)):
            show(make_table(("", "start at", "10–90% of precedents", "stated in"), ranges))
        else:
            show(Text("No recipe of this chemistry has its gel or conditions on record."))
        precedents = (
            (
                x["framework"],
                as_lines([osda["name"] for osda in x["osdas"]] or ["none on record"]),
                as_lines(x["dois"]),
            )
            for x in row["precedents"]
        )
        show(make_table(("precedent", "OSDAs", "papers"), precedents))
        if row["best_osdas"] and not (following and following["name"] == row["name"]):
            osdas = (
                (x["name"], x["smiles"], f"{x['predicted_energy']:.1f} ± {x['uncertainty']:.1f}")
                for x in row["best_osdas"]
            )
            show(make_table(("best-binding OSDA", "SMILES", "predicted, kJ/mol SiO2"), osdas))


def show_scores(rows: list[Row]) -> None:
    """The first method's scores by element, and then every method's mean."""
    keys = "roc_auc", "pr_auc", "precision", "recall", "f1", "brier"
    header = "ROC AUC", "95% interval", "PR AUC", "precision", "recall", "F1", "Brier"

    def line(row: Row) -> list[str | None]:
        auc, *others = (None if row[key] is None else f"{row[key]:.3f}" for key in keys)
        return [auc, auc and f"{row['roc_auc_low']:.2f}–{row['roc_auc_high']:.2f}", *others]

    first = next(groupby(rows, itemgetter("method", "split")))
    show(Text(", ".join(first[0]), "bold"))
    show(make_table(("element", *header), ([x["element"], *line(x)] for x in first[1])), False)
    means = [row for row in rows if row["element"] == "mean"]
    show(
        make_table(
            ("method", "split", *header), ([x["method"], x["split"], *line(x)] for x in means)
        ),
        False,
    )
    if tuned := [row for row in means if row["settings"]]:
        choices = (
            (x["method"], x["split"], as_lines(list(map(str, x["settings"])))) for x in tuned
        )
        show(make_table(("method", "split", "the settings chosen in each fold"), choices))


def _heading(row: Row, remark: str = "") -> None:
    show(Text(printable(row["name"]) + f": {remark}" * bool(remark), "bold"))
    if not row["in_domain"]:
        show(Text(OUT_OF_DOMAIN, "yellow"))


def _energy(row: Row) -> list[str]:
    """Empty unless it was asked for."""
    if "estimated_energy" not in row:
        return []
    if row["estimated_energy"] is None:
        return ["none for this geometry"]
    text = f"{row['estimated_energy']:.2f} ± {row['estimated_energy_uncertainty']:.2f}"
    return [text if row["estimated_energy_in_domain"] else f"{text} (out of domain)"]


def _show_frameworks(rows: list[Row]) -> None:
    lines = (
        (x["framework"], x["distance"], x["elements"], x["papers"], as_lines(x["dois"]))
        for x in rows
    )
    show(make_table(("similar", "distance", "made with", "papers", "for example"), lines))


def _likely(row: Row) -> str:
    return "  ".join(f"{name} {row[name]:.2f}" for name in ranked_elements(row) if row[name] >= 0.5)


def _bar(probability: float) -> Text:
    return Text("█" * round(probability * _BAR_WIDTH), "green" if probability >= 0.5 else "dim")
