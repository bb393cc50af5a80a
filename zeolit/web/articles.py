"""Pages that mine dropped articles and retrain, with their progress."""

from typing import Any

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from zeolit.articles.reading import article_files
from zeolit.store.listing import count_waiting
from zeolit.store.mining import mine_rows
from zeolit.synthesis.refreshing import pending_changes, refresh
from zeolit.web.bench import bench
from zeolit.web.notices import messages, note_failure
from zeolit.web.pages import page
from zeolit.web.tasks import Task

routes = Blueprint("articles", __name__)


@routes.get("/articles")
def start() -> str:
    """Where articles are dropped."""
    db = bench().db
    return page("articles", mined=[], waiting=count_waiting(db), flips=pending_changes(db).rows)


@routes.post("/articles")
def drop() -> ResponseReturnValue:
    """Keep the files, and start to mine them."""
    own = bench()
    paths = own.drops.keep(own.drops.add(request.files.getlist("files")), own.articles)

    def work(task: Task) -> dict[str, Any]:
        rows, total = [], len(list(article_files(paths, lambda error: None)))
        task.progress("articles", 0, total)
        for row in mine_rows(paths, db=own.db, jobs=own.jobs, on_failure=note_failure):
            rows.append(row)
            task.progress("articles", len(rows), total)
        flips = pending_changes(own.db).rows
        return {"mined": rows, "waiting": count_waiting(own.db), "flips": flips}

    return redirect(url_for(".task", name=own.tasks.start("Mining", "articles", work)), 303)


@routes.post("/refresh")
def retrain() -> ResponseReturnValue:
    """Start what `zeolit refresh` does."""
    own = bench()

    def work(task: Task) -> dict[str, Any]:
        done = refresh(db=own.db, jobs=own.jobs, on_failure=note_failure, progress=task.progress)
        return {"done": done}

    return redirect(url_for(".task", name=own.tasks.start("Retraining", "refreshed", work)), 303)


@routes.get("/tasks/<name>")
def task(name: str) -> str:
    """The progress of a task, and then its result."""
    found = bench().tasks.get(name) or abort(404)
    if not found.outcome.done():
        return page("progress", task=found)
    content = found.outcome.result()
    messages.set(found.messages)
    return page(found.template, **content)
