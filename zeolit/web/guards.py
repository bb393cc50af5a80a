"""Keeping other sites, open in the same browser, away from the workbench."""

import re

from flask import Response, request

_OWN_HOST = re.compile(r"(?i)(?:127\.0\.0\.1|localhost)(?::\d+)?")
"""Any port will do, since a tunnel may change it. A name that only resolves to loopback won't."""
_HEADERS = {
    # plotly compiles its WebGL commands with eval, and styles its own elements.
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self' 'unsafe-eval'; style-src 'self' 'unsafe-inline'; "
        "img-src 'self' data: blob:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    # With no-referrer, a browser would send its own forms with the origin `null`.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def refuse_strangers() -> Response | None:
    """Another site may link to a page, and do nothing else. Only a POST changes anything."""
    headers = request.headers
    host = headers.get("Host", "")
    is_link = request.method == "GET" and headers.get("Sec-Fetch-Dest") == "document"
    if (
        _OWN_HOST.fullmatch(host)
        and headers.get("Origin", f"http://{host}") == f"http://{host}"
        and (is_link or headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin"))
    ):
        return None
    text = "The workbench answers only its own pages, at 127.0.0.1 or localhost.\n"
    return Response(text, 403, mimetype="text/plain")


def restrict(response: Response) -> Response:
    """A page loads nothing from elsewhere, and runs no script that it holds itself."""
    response.headers.update(_HEADERS)
    return response
