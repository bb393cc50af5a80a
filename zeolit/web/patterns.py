"""Pages on powder patterns."""

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from zeolit.errors import UsageError
from zeolit.report.xrd_figures import MOST_PANELS
from zeolit.rows import Row
from zeolit.web.bench import bench
from zeolit.web.notices import note_failure
from zeolit.web.pages import page
from zeolit.xrd.identifying import identified

routes = Blueprint("patterns", __name__)

_ROWS_SHOWN = 5


@routes.get("/patterns")
def start() -> str:
    """Where a pattern is dropped."""
    return page("patterns", results=[])


@routes.post("/patterns")
def drop() -> ResponseReturnValue:
    """Take the files."""
    name = bench().drops.add(request.files.getlist("files"))
    return redirect(url_for(".dropped", name=name, wavelength=request.form.get("wavelength")), 303)


@routes.get("/patterns/<name>")
def dropped(name: str) -> str:
    """Each pattern's matches and overlay."""
    files, results = bench().drops.items(name), list[Row]()
    wavelength = request.args.get("wavelength", "").strip() or None
    for result in identified(files, wavelength, (), _ROWS_SHOWN, 1, note_failure):
        if len(results) == MOST_PANELS:
            note_failure(UsageError(f"only the first {MOST_PANELS} patterns are shown"))
            break
        curves = [(label, values.round(4).tolist()) for label, values in result.curves.items()]
        results.append({"rows": result.rows, "curves": curves})
    return page("patterns", results=results)
