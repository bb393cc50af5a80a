"""The application: its pages, scripts and errors."""

from importlib.resources import files

from flask import Flask, Response, send_file
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from zeolit.errors import ZeolitError
from zeolit.web import articles, guards, labels, patterns, reviewing, structures
from zeolit.web.bench import Bench
from zeolit.web.notices import Messages, messages
from zeolit.web.pages import page
from zeolit.web.uploads import MAX_FILES, MAX_UPLOAD_BYTES

_SCRIPTS = {
    "plotly": files("plotly") / "package_data" / "plotly.min.js",
    "net": files("zeolit.report") / "templates" / "net.js",
}
_FIELDS_BESIDE_FILES = 2


def create_app(bench: Bench) -> Flask:
    """The WSGI application."""
    app = Flask(__name__)
    app.extensions["zeolit"] = bench
    app.config["MAX_CONTENT_LENGTH"] = MAX_UPLOAD_BYTES
    app.config["MAX_FORM_PARTS"] = MAX_FILES + _FIELDS_BESIDE_FILES
    app.before_request(guards.refuse_strangers)
    app.before_request(_start_messages)
    app.after_request(guards.restrict)
    for module in (structures, labels, articles, reviewing, patterns):
        app.register_blueprint(module.routes)
    app.add_url_rule("/scripts/<any(plotly, net):name>.js", "script", _script)
    for kind in (ZeolitError, OSError, HTTPException):
        app.register_error_handler(kind, _error_page)
    return app


def _start_messages() -> None:
    messages.set(Messages())


def _script(name: str) -> Response:
    return send_file(str(_SCRIPTS[name]), "text/javascript")


def _error_page(error: Exception) -> tuple[str, int]:
    text, status = str(error), 400
    if isinstance(error, HTTPException):
        text, status = error.description or error.name, error.code or 500
    if isinstance(error, RequestEntityTooLarge):
        text = f"Drop at most {MAX_FILES} files and {MAX_UPLOAD_BYTES >> 20} MiB at a time."
    messages.get().failures.append(text)
    return page("error"), status
