"""Writing an HTML page from a template."""

import base64
from importlib.metadata import version
from pathlib import Path
from typing import Any

import jinja2
from matplotlib.figure import Figure

from zeolit.doi import doi_url
from zeolit.report.figures import rendered
from zeolit.resources import File, replacing


def _address(figure: Figure, kind: str) -> str:
    media = {"png": "image/png", "svg": "image/svg+xml"}[kind]
    return f"data:{media};base64,{base64.b64encode(rendered(figure, kind)).decode()}"


def environment(*packages: str) -> jinja2.Environment:
    """For the templates of reports and of these packages. Values are escaped, unless `Markup`."""
    loaders = [jinja2.PackageLoader(name) for name in (*packages, "zeolit.report")]
    made = jinja2.Environment(
        loader=jinja2.ChoiceLoader(loaders),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made.filters |= {"address": _address, "doi_url": doi_url, "percent": "{:.0%}".format}
    made.globals["version"] = version("zeolit")
    return made


def write_page(path: File, template: str, **content: Any) -> None:
    """Fill a template."""
    page = environment().get_template(f"{template}.html").render(**content)
    with replacing(Path(path)) as scratch:
        scratch.write_text(page, "utf-8", "replace")
