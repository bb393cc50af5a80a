"""The little TeX that chemistry needs: scripts, upright type and a few symbols."""

import re
from html.entities import html5

from zeolit.articles.typography import superscript

_SYMBOLS = {
    "cdot": "·", "bullet": "·", "circ": "°", "degree": "°", "textdegree": "°", "celsius": "°C",
    "sim": "~", "colon": ":", "quad": " ", "qquad": " ", "to": "→", "AA": "Å", "div": "÷",
}  # fmt: skip
_ESCAPES = {"%": "%", "&": "&", "#": "#"} | dict.fromkeys("!()[]", "")
_COMMAND = re.compile(r"\\([A-Za-z]+) ?|\\(.)|~")
_SCRIPT = re.compile(r"([_^])(?:\{((?:[^{}]|\{[^{}]{0,40}\}){0,40})\}|([^\s{}]))")
_FRACTION = re.compile(r"\\[dt]?frac ?\{([^{}]{1,40})\} ?\{([^{}]{1,40})\}")
_CHEMISTRY = re.compile(r"\\(?:ce|text\w*|mbox) ?\{[^{}]{0,200}\}")


def from_latex(source: str) -> str:
    """The text of a formula. As in TeX, its spaces don't count outside `\\text` and `\\ce`."""
    source = _CHEMISTRY.sub(
        lambda match: match[0].replace(" ", "~"), _FRACTION.sub(r"{\1}/{\2}", source)
    )
    text = _COMMAND.sub(_symbol, source.replace("$", ""))
    text = _SCRIPT.sub(_script, "".join(text.split()))
    return _unbraced(text).replace("\0", " ")


def _symbol(match: re.Match[str]) -> str:
    if match[1]:
        name = match[1].removeprefix("up")
        # Greek letters and most operators have the same names in HTML. Font commands have none.
        text = _SYMBOLS.get(name) or html5.get(name + ";", "") * (name not in ("it", "sc"))
    else:
        text = _ESCAPES.get(match[2], " ")
    return text.replace(" ", "\0")


def _script(match: re.Match[str]) -> str:
    text = _unbraced(match[2] or match[3] or "")
    return superscript(text) if match[1] == "^" else text


def _unbraced(text: str) -> str:
    return text.replace("{", "").replace("}", "")
