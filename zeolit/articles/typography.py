"""Turning typeset text into the plain text that `document` describes."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

# Readers leave these control characters in their text, and `plain` resolves them.
CITATION = "\x01"
_NAME_START, _NAME_END = "\x02", "\x03"
_RAISED_END = "\x04"

_RAISED = str.maketrans("0123456789+-−–‐‑", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁻⁻")
_SPELLINGS = {
    **{
        chr(code): unicodedata.normalize("NFKC", chr(code))
        for first, last in ((0x2080, 0x209C), (0xFB00, 0xFB06), (0xFF01, 0xFF5E))
        for code in range(first, last + 1)
    },
    **dict.fromkeys("\xad\u200b\u200c\u200d\u200e\u200f\u2060\u2061\u2062\u2063\ufeff", ""),
    **{"‐": "-", "‑": "-", "℃": "°C", "\u212a": "K", "\u212b": "Å", "∶": ":", "˚": "°", "º": "°"},
    # Word keeps characters of the Symbol font at these private code points.
    **dict(
        zip(
            "\uf0b0\uf0b4\uf0b1\uf0d7\uf0b7\uf02d\uf06d\uf061\uf062\uf067",
            "°×±··−μαβγ",
            strict=True,
        )
    ),
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1b\ud800-\udfff](?:(?<=\x1b)\[[\d;]{0,20}m)?")
_ODD = re.compile(f"[{''.join(_SPELLINGS)}]")
_FALSE_DEGREE = re.compile(rf"(?:\^[oO]{_RAISED_END}|◦|∘|(?<=[\d ])⁰) ?(?=C\b)")
_NAMED = f"{_NAME_START}[^{_NAME_START}{_NAME_END}]*+{_NAME_END}"
_NAMES_IN_BRACKETS = re.compile(rf"[(\[](?:e\.g\.,? |see )?{_NAMED}(?:[,; ]*+{_NAMED})*+[)\]]")
_MARKS = rf"{CITATION}(?:[ ,;\-–−]*+{CITATION})*+"
_CITATIONS = re.compile(rf"\[ ?{_MARKS} ?\]|\( ?{_MARKS} ?\)|{_MARKS}")
_NUMBERS = r"[1-9]\d{0,2}(?: ?[,\-–−] ?[1-9]\d{0,2})*+"
_REFERENCE_NUMBERS = re.compile(_NUMBERS)
# A mark that nothing links to the references is known by what it follows: not a unit or a formula.
_BEFORE_CITATION = re.compile(r"(?:[^\d\s][.,;:]|\d[.,;]|[a-z]{4}|[A-Z]{2}-\d{1,3}|\bref\. ?)$")
_TYPED_CITATION = re.compile(
    rf"\[(?<![^ .,]\[)(?!0){_NUMBERS}\](?![\w\-]| ?(?:direction|axis|zone|plane))"
)


def plain(text: str) -> str:
    """Text with single spaces, one spelling for each character, and no citation marks."""
    if not text.isascii():
        text = _ODD.sub(lambda match: _SPELLINGS[match[0]], text)
        if "⁰" in text or "◦" in text or "∘" in text:
            text = _FALSE_DEGREE.sub("°", text)
    if _RAISED_END in text:
        text = _rejoin(_FALSE_DEGREE.sub("°", text).split(_RAISED_END), str.isalnum)
    if not text.isprintable() or "  " in text:
        text = " ".join(text.split())
    if _NAME_START in text:
        text = (
            _NAMES_IN_BRACKETS.sub(CITATION, text).replace(_NAME_START, "").replace(_NAME_END, "")
        )
    if CITATION in text:
        pieces = [piece.strip() for piece in _CITATIONS.split(text)]
        text = _rejoin(pieces, lambda first: first not in ".,;:)]?!")
    return text.strip()


def _rejoin(pieces: list[str], needs_space: Callable[[str], bool]) -> str:
    return pieces[0] + "".join(" " + x if needs_space(x[0]) else x for x in pieces[1:] if x)


def without_controls(text: str) -> str:
    """For formats that, unlike XML, let in control characters and a terminal's colour codes."""
    return _CONTROL.sub("", text)


def citation(text: str) -> str:
    """What stands for a link to the references. "Zones (2005)" may be part of the sentence."""
    return f"{_NAME_START}{text}{_NAME_END}" if re.search(r"[^\W\d]{3}", text) else CITATION


def mark_typed_citations(text: str) -> str:
    """For text without links: `[12]` and `[3–5]` are citations."""
    return _TYPED_CITATION.sub(CITATION, text) if "[" in text else text


def superscript(text: str, before: str = "", after: str = "") -> str:
    """A superscript in plain text. What is around it tells a citation from a power or isotope."""
    text = text.strip()
    if CITATION in text:
        return CITATION
    if _REFERENCE_NUMBERS.fullmatch(text) and not after[:1].isalnum():
        # After a digit, a list is part of a name: tricyclo[5.2.1.0^2,6]decane.
        is_list = not text.isdigit() and not before[-1:].isdigit()
        if is_list or _BEFORE_CITATION.search(before[-8:]):
            return CITATION
    return _raised(text)


@lru_cache(maxsize=1024)
def _raised(text: str) -> str:
    if not text.strip("0123456789+-−–‐‑ "):
        return text.replace(" ", "").translate(_RAISED)
    if text in ("°", "◦", "∘", "○", "º", "˚"):
        return "°"
    if text in ("®", "™", "©", "′", "″", ".", "·", "•"):
        return "·" if text in ".•" else text
    return CITATION if re.fullmatch(rf"\[{_NUMBERS}\]|{_NUMBERS}\)", text) else footnote_mark(text)


def footnote_mark(text: str) -> str:
    """A mark follows a caret even if it is a digit, so it is never taken for a power."""
    text = text.replace("^", "").replace(_RAISED_END, "").strip()
    return f"^{unicodedata.normalize('NFKC', text)}{_RAISED_END}" if text else ""
