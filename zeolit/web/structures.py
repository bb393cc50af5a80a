"""Pages on structures: predictions, reasons, neighbours and a starting recipe."""

from itertools import islice

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from zeolit.crystal.inputs import Inputs, entries
from zeolit.descriptors.summary import topology_summary
from zeolit.descriptors.units import unit_names
from zeolit.errors import raise_failure
from zeolit.report.nets import DrawnNet
from zeolit.report.pages import STRUCTURES_LISTED
from zeolit.store.frameworks import known_code
from zeolit.synthesis.explanation import Explainer
from zeolit.synthesis.prediction import Predictor, predict_rows
from zeolit.synthesis.suggestion import suggest_rows
from zeolit.web.bench import bench
from zeolit.web.notices import note_failure
from zeolit.web.pages import as_dropped, page

routes = Blueprint("structures", __name__)


@routes.get("/")
def start() -> str:
    """Where a structure is dropped."""
    return page("start")


@routes.post("/structures")
def drop() -> ResponseReturnValue:
    """Take the files."""
    name = bench().drops.add(request.files.getlist("files"))
    return redirect(url_for(".dropped", name=name), 303)


@routes.get("/structures/<name>")
def dropped(name: str) -> str:
    """A table of several structures; or the only one, or the chosen one, in full."""
    found = list(islice(entries(bench().drops.items(name)), STRUCTURES_LISTED + 1))
    if chosen := request.args.get("structure"):
        found = [x for x in found if as_dropped(x.origin) == chosen][:1] or abort(404)
    if len(found) == 1:
        return _in_full(found)
    predictor = Predictor.load(None, bench().db)
    rows = list(predict_rows(predictor, found[:STRUCTURES_LISTED], True, 1, note_failure))
    is_cut = len(found) > STRUCTURES_LISTED
    return page("structures", name=name, rows=rows, model=predictor.model, is_cut=is_cut)


@routes.get("/structure")
def known() -> str:
    """A known framework in full."""
    return _in_full(known_code(request.args.get("code", ""), bench().db))


def _in_full(given: Inputs) -> str:
    db = bench().db
    predictor = Predictor.load(None, db)
    (row,) = predict_rows(predictor, given, True, 1, raise_failure)
    ((structure, framework),) = predictor.structures(given)
    explainer = Explainer.of(predictor, bench().seed)
    return page(
        "structure",
        row=row,
        explained=explainer.rows(predictor, structure, predictor.model.elements),
        suggestions=list(suggest_rows(given, None, predictor.model, db, 1, note_failure)),
        net=framework and DrawnNet.of(framework).for_script(),
        topology=framework and topology_summary(framework),
        units=unit_names(),
    )
