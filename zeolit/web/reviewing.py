"""Pages that show recipes beside their words, and take decisions on them."""

from collections.abc import Mapping
from typing import Any

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from zeolit.errors import UsageError
from zeolit.report.passages import passages
from zeolit.rows import Row
from zeolit.store import reviewing
from zeolit.store.listing import count_waiting, recipe_rows
from zeolit.store.papers import PaperRecord
from zeolit.store.review_log import evidence_for
from zeolit.synthesis.refreshing import pending_changes
from zeolit.web.bench import bench
from zeolit.web.pages import page

routes = Blueprint("reviewing", __name__)

_NUMBERS = "temperature_k", "time_h"


@routes.get("/review")
def queue() -> str:
    """One of the recipes that wait, and the labels that have flipped."""
    db = bench().db
    rows = recipe_rows(statuses="waiting", db=db) if count_waiting(db) else []
    at = max(0, min(request.args.get("at", 0, int), len(rows) - 1))
    recipe = _with_words(rows[at]) if rows else None
    return page("review", recipe=recipe, at=at, total=len(rows), flips=pending_changes(db).rows)


@routes.get("/paper")
def paper() -> str:
    """A paper's recipes, with their evidence marked."""
    record = PaperRecord.of(request.args.get("name", ""), bench().db)
    recipes = [_with_words(row) for row in record.recipes]
    first = request.args.get("framework")
    recipes.sort(key=lambda row: row["framework"] != first)
    return page("paper", record=record, recipes=recipes)


@routes.post("/review/<any(accept, reject, correct, undo):decision>")
def decide(decision: str) -> ResponseReturnValue:
    """Decide on a recipe or a paper, and go back to the queue or to that paper."""
    form, given = request.form, dict[str, Any](db=bench().db)
    if decision != "undo":
        given["note"] = form.get("note") or None
    if decision == "correct":
        given |= _changes(form)
    getattr(reviewing, decision)(form["target"], **given)
    if "paper" in form:
        return redirect(url_for(".paper", name=form["paper"], _anchor=form["target"]), 303)
    last = None if decision == "undo" else form["target"]
    return redirect(url_for(".queue", at=form.get("at"), last=last, did=last and decision), 303)


def _with_words(row: Row) -> Row:
    file, evidence = evidence_for(row["id"], bench().db)
    return row | {"file": file, "passages": passages(evidence)}


def _changes(form: Mapping[str, str]) -> Row:
    """The fields that differ from what the form showed."""
    names = "framework", "elements", "osda", *_NUMBERS
    changes: Row = {x: form[x] for x in names if form.get(x) != form.get(f"old_{x}") and x in form}
    for name in changes.keys() & set(_NUMBERS):
        try:
            changes[name] = float(changes[name])
        except ValueError:
            raise UsageError("the temperature and the time must be numbers") from None
    if ("failed" in form) != ("old_failed" in form):
        changes["failed"] = "failed" in form
    return changes
