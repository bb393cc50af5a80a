"""IZA framework type codes."""

import re
from functools import cache

from zeolit.errors import UsageError
from zeolit.resources import rule_file

# Spreadsheets put an apostrophe before a leading hyphen, and word processors make it a dash.
_MARKED = re.compile(r"[\s'*∗‐-―−-]*([A-Za-z]{3})[\s*]*")


@cache
def iza_codes() -> frozenset[str]:
    """Every approved code, without its marks."""
    return frozenset(rule_file("zeolite", "frameworks")["codes"].split())


def bare_code(text: str) -> str | None:
    """Three letters in capitals and without their marks, whether approved as a code or not."""
    marked = _MARKED.fullmatch(text)
    return marked[1].upper() if marked else None


def parse_code(text: str) -> str | None:
    """`*BEA`, `-CLO`, `*-ITN` or `cha` as a plain code; None if the text is no IZA code."""
    code = bare_code(text)
    return code if code in iza_codes() else None


def require_code(text: str) -> str:
    """`parse_code` for an argument that has to be a code."""
    if code := parse_code(text):
        return code
    raise UsageError(f"{text!r} is not an IZA framework code, such as CHA or *BEA")
