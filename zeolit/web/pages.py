"""Rendering a page, with the messages that its work gave."""

import os
import re
from functools import cache
from typing import Any

import jinja2
from flask import request, url_for

from zeolit.report import phrases
from zeolit.report.html import environment
from zeolit.report.molecules import drawing
from zeolit.web.bench import bench
from zeolit.web.notices import messages
from zeolit.web.uploads import MAX_FILES, MAX_UPLOAD_BYTES


def page(template: str, **content: Any) -> str:
    """Fill a template."""
    said = {kind: dict.fromkeys(texts) for kind, texts in vars(messages.get()).items()}
    return _templates().get_template(f"{template}.html").render(said | content, bench=bench())


def as_dropped(text: object) -> str:
    """Text that names dropped files, without the folder that holds them here."""
    held = re.escape(f"{bench().drops.root}{os.sep}") + r"\w+" + re.escape(os.sep)
    return re.sub(held, "", str(text))


@cache
def _templates() -> jinja2.Environment:
    made = environment("zeolit.web")
    made.filters |= {"as_dropped": as_dropped, "drawing": cache(drawing)}
    made.globals |= {"request": request, "url_for": url_for, "phrases": phrases}
    made.globals |= {"max_bytes": MAX_UPLOAD_BYTES, "max_files": MAX_FILES}
    return made
