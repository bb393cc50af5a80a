"""Pages on the known frameworks' labels, and the papers behind them."""

from flask import Blueprint, Response, request

from zeolit.rows import frame_rows
from zeolit.store.auditing import Audit
from zeolit.store.labelling import DEFAULT_RULE, Literature, label_rows
from zeolit.synthesis.maps import framework_map
from zeolit.web.bench import bench
from zeolit.web.pages import page

routes = Blueprint("labels", __name__)


@routes.get("/frameworks")
def tree() -> str:
    """The framework tree, coloured by one element."""
    table = framework_map(element=request.args.get("element", "Ge"), db=bench().db, jobs=1)
    elements = Literature.load(bench().db).modelled_elements()
    return page("tree", nodes={row["name"]: row for row in frame_rows(table)}, elements=elements)


@routes.get("/labels")
def table() -> str:
    """Frameworks by element."""
    return page("labels", rows=label_rows((), db=bench().db, rule=DEFAULT_RULE))


@routes.get("/label")
def label() -> str:
    """The papers for and against a label or, with no element, all on a framework."""
    return page("label", audit=_audit())


@routes.get("/label.bib")
def citations() -> Response:
    """The same papers as BibTeX."""
    audit = _audit()
    response = Response(audit.bibtex(), mimetype="application/x-bibtex")
    name = "-".join(filter(None, (audit.framework, audit.element)))
    response.headers.set("Content-Disposition", "attachment", filename=f"{name}.bib")
    return response


def _audit() -> Audit:
    asked = request.args
    return Audit.of(asked.get("framework", ""), asked.get("element") or None, db=bench().db)
