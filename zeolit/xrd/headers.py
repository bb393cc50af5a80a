"""The wavelength that a file states."""

import io
import re
import struct
import zipfile

from zeolit.xrd.radiation import LONGEST_ANGSTROM, SHORTEST_ANGSTROM, TUBES, Radiation

_HEADER_CHARACTERS = 2**16
_VALUE = r"""[^\d\n]{0,30}?(\d[.,]\d+(?:e[-+]?\d+)?)[\s"]*(nm)?"""
# Kα1 by name comes first, as a header may list Kα2 and Kβ too.
_LENGTHS = (
    re.compile(r"(?i)(?:alpha|α|\bka|_wl)[ _-]?1" + _VALUE),
    re.compile(r"(?i)(?:wave[ _-]?length|lambda|λ)1?" + _VALUE),
)
_RATIO = re.compile(r"(?i)ratio[ _]?k.?alpha.?2.{0,3}k.?alpha.?1|alpha.?2 ?/ ?\w?.?alpha.?1")
_ANODES = "|".join(TUBES)
_ANODE = re.compile(
    rf"(?i:anode|target|tube|radiation)\w*(?: (?i:material))?\W{{1,6}}({_ANODES})(?![a-z])"
    rf"|\b({_ANODES})[ _-]?K[ _-]?(?:a\b|a1|α|(?i:alpha))"
)


def stated_radiation(content: bytes, text: str) -> Radiation | None:
    """From the header of a text or XML file, a Bruker RAW file, or a zipped vendor file."""
    if content.startswith(b"RAW"):
        return _plausible(_raw_alpha1(content))
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            names = [x for x in archive.namelist() if re.search(r"(RawData|Conditions)\d+\.xml", x)]
            return _in_text(archive.read(names[0]).decode(errors="replace")) if names else None
    return _in_text(text[:_HEADER_CHARACTERS])


def _in_text(text: str) -> Radiation | None:
    text = _RATIO.sub("", text)
    for pattern in _LENGTHS:
        for found in pattern.finditer(text):
            length = float(found[1].replace(",", "."))
            if radiation := _plausible(length * (10 if "nm" in found[0].lower() else 1)):
                return radiation
    anode = _ANODE.search(text)
    return TUBES[anode[1] or anode[2]] if anode else None


def _plausible(length: float) -> Radiation | None:
    return Radiation(length) if SHORTEST_ANGSTROM <= length <= LONGEST_ANGSTROM else None


def _raw_alpha1(content: bytes) -> float:
    """Version 3 has it at byte 624. Version 4 has it in the record of type 30, on the hardware."""
    if content.startswith(b"RAW1.01"):
        return float(struct.unpack_from("<d", content, 624)[0])
    at = 61
    while at + 88 <= len(content):
        kind, length = struct.unpack_from("<II", content, at)
        if kind == 30:
            return float(struct.unpack_from("<d", content, at + 80)[0])
        if kind in (0, 160) or length < 8:  # The ranges begin.
            break
        at += length
    return 0.0
