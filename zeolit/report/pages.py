"""Reports: each one HTML file that holds its own figures, runs no script and loads nothing."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from zeolit.crystal.inputs import Inputs
from zeolit.crystal.structure import Framework
from zeolit.descriptors.known import built_in_description
from zeolit.descriptors.summary import topology_summary
from zeolit.descriptors.units import unit_names
from zeolit.errors import OnFailure, ZeolitError, raise_failure
from zeolit.report.figures import plot, styled
from zeolit.report.html import write_page
from zeolit.report.model_figures import projections
from zeolit.report.phrases import ranked_elements
from zeolit.report.screen_figures import energy_against_density, shares
from zeolit.resources import File
from zeolit.rows import Row, figure_frame, to_frame
from zeolit.screening.selection import Folder, finished
from zeolit.store.auditing import Audit
from zeolit.store.database import DatabasePath
from zeolit.store.labelling import DEFAULT_RULE, LabelRule, labels
from zeolit.synthesis.explanation import Elements, Explainer, chosen_elements
from zeolit.synthesis.maps import framework_map
from zeolit.synthesis.model import ModelChoice
from zeolit.synthesis.prediction import Predictor, predict_rows

if TYPE_CHECKING:
    import pandas as pd

STRUCTURES_IN_DETAIL = 10
STRUCTURES_LISTED = 1000
_SELECTED_LISTED = 100
_ELEMENTS_EXPLAINED = 4


def prediction_report(
    inputs: Inputs,
    path: File,
    elements: Elements = (),
    *,
    model: ModelChoice = None,
    identify: bool = True,
    db: DatabasePath = None,
    seed: int = 0,
    jobs: int | None = None,
    on_failure: OnFailure = raise_failure,
) -> None:
    """A page that lists the first 1,000 structures, and shows the first 10 in full.

    It gives the reasons for `elements`, or else for each structure's likeliest four.
    """
    predictor = Predictor.load(model, db)
    inputs = list(inputs) if isinstance(inputs, Iterator) else inputs
    found = predict_rows(predictor, inputs, identify, jobs, on_failure)
    rows = list(islice(found, STRUCTURES_LISTED + 1))
    if not rows:
        raise ZeolitError(f"{path} is not written, as there is no structure to put in it")
    asked = chosen_elements(elements, predictor.model.elements) if elements else None
    explainer, details, shown = Explainer.of(predictor, seed), [], []
    for row, (structure, framework) in zip(
        rows[:STRUCTURES_IN_DETAIL], predictor.structures(inputs), strict=False
    ):
        ranked = ranked_elements(row)
        reasons = explainer.rows(predictor, structure, asked or ranked[:_ELEMENTS_EXPLAINED])
        explained = {
            "ranked": ranked,
            "reasons": plot(figure_frame(reasons, "reasons")),
            "similar": reasons[0]["similar"],
        }
        details.append(row | explained | _structure_facts(framework))
        shown.append(
            structure.name
            if structure is built_in_description(structure.name, predictor.model.reference)
            else framework
        )
    element = (asked or details[0]["ranked"])[0]
    tree = framework_map(shown, element=element, reference=predictor.model.reference, db=db, jobs=1)
    write_page(
        path,
        "prediction",
        model=predictor.model,
        rows=rows[:STRUCTURES_LISTED],
        is_cut=len(rows) > STRUCTURES_LISTED,
        details=details,
        tree=plot(tree),
        units=unit_names(),
    )


def model_report(table: "pd.DataFrame", path: File) -> None:
    """A page for a table from `explain_model` or `distance_correlations`."""
    write_page(
        path, "model", figure=plot(table), rows=table.to_dict("records"), kind=table.attrs["figure"]
    )


def audit_report(
    code: str,
    path: File,
    element: str | None = None,
    *,
    db: DatabasePath = None,
    rule: LabelRule = DEFAULT_RULE,
) -> None:
    """A page of a framework's labels and every paper behind them."""
    audit = Audit.of(code, element, db=db, rule=rule)
    predictor, framework, prediction = Predictor.load(None, db), None, None
    for structure, framework in predictor.structures(audit.framework):  # noqa: B007
        prediction = next(predictor.rows([structure]))
    element = audit.element or (audit.sums[0]["element"] if audit.sums else "Si")
    placed = [audit.framework] if prediction else []
    write_page(
        path,
        "audit",
        audit=audit,
        prediction=prediction,
        structure=_structure_facts(framework),
        tree=plot(framework_map(placed, element=element, db=db, jobs=1)),
        units=unit_names(),
    )


def screen_report(
    folder: Folder, path: File, selected: "pd.DataFrame | None" = None, *, db: DatabasePath = None
) -> None:
    """A page that sums up a whole screen, and marks the rows that `select` gave."""
    found = finished(folder)
    if not found.structures:
        raise ZeolitError(f"{path} is not written, as the screen has no structures")
    agreements = [f"{element}_agreement" for element in found.elements]
    energy = [found.energy] if found.energy else []
    rows = found.results(
        [
            *found.elements,
            *agreements,
            *energy,
            "density",
            "nearest",
            "in_domain",
            "framework",
            "topology_key",
        ]
    )
    chosen = rows[:0] if selected is None or len(selected) == len(rows) else selected
    known = labels(db=db).groupby("element")["label"].mean()
    table = to_frame(
        {
            "probability ≥ 0.5": (rows[element] >= 0.5).mean(),
            "agreement ≥ 0.8": (rows[agreement] >= 0.8).mean(),
            "known frameworks with the label": known.get(element, 0.0),
        }
        for element, agreement in zip(found.elements, agreements, strict=True)
    ).set_axis(found.elements)
    tree = framework_map(reference=found.reference, db=db)
    tree["structures"] = tree["name"].map(rows["nearest"].value_counts()).fillna(0)
    with_energy = rows.dropna(subset=energy) if energy else rows[:0]
    with styled():
        energies = (
            energy_against_density(with_energy, chosen, energy[0]) if len(with_energy) else None
        )
        figures = {"shares": shares(table), "energies": energies, "tree": plot(tree)}
    write_page(
        path,
        "screen",
        screen=found,
        in_domain=rows["in_domain"].mean(),
        topologies=rows["topology_key"].nunique(),
        known=rows["framework"].count(),
        selected=len(chosen),
        rows=chosen[:_SELECTED_LISTED].to_dict("records"),
        **figures,
    )


def _structure_facts(framework: Framework | None) -> Row:
    if framework is None:
        return {"picture": None, "topology": None}
    with styled():
        return {"picture": projections(framework), "topology": topology_summary(framework)}
