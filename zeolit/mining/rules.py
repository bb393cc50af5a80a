"""The rule packs in `extractors/`, with whatever a user's own files add to them."""

import hashlib
import json
import os
import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal

from zeolit.crystal.codes import parse_code
from zeolit.errors import UsageError
from zeolit.mining.cues import Cue
from zeolit.mining.formulas import SYMBOLS
from zeolit.resources import File, rule_file

Pack = Literal["zeolite", "scr"]

_ZEOLITE = {
    "common": ("text", "quantities", "steps"),
    "zeolite": ("cues", "materials", "osdas", "reagents"),
}
# The files of each pack, by folder. SCR papers name zeolites and reagents too.
_PACKS = {
    "zeolite": _ZEOLITE,
    "scr": _ZEOLITE | {"scr": ("catalysts", "performance", "preparation")},
}
# The tables that a user's file may add to. Each key holds a list of texts, except in `osdas`.
_OPEN_TABLES = ("materials", "material_patterns", "reagents", "osdas", "steps", "cues", "words")
_PATTERN_TABLES = ("material_patterns", "steps", "cues", "methods")


@dataclass(frozen=True)
class Rules:
    """A set of rules. It holds only the user's text, so each process compiles its own patterns."""

    version: str
    """Changes whenever a pack, a user's file or the extraction code does."""
    additions: tuple[str, ...] = ()
    pack: Pack = "zeolite"

    def table(self, name: str) -> dict[str, Any]:
        """One table of the packs, with the user's entries."""
        return _tables(self.pack, self.additions)[name]

    def cue(self, name: str) -> Cue:
        """The patterns of one cue."""
        return _cue(self.pack, self.additions, name)

    def words(self, name: str) -> frozenset[str]:
        """One list of `words`, or one group of elements."""
        return _words(self.pack, self.additions, name)


def load_rules(extra: Iterable[File] = (), pack: Pack = "zeolite") -> Rules:
    """The built-in rules, and those of each TOML file in `extra`."""
    paths = [extra] if isinstance(extra, str | os.PathLike) else extra
    return _rules(pack, tuple(_read_addition(Path(path), pack) for path in paths))


@cache
def _rules(pack: Pack, additions: tuple[str, ...]) -> Rules:
    facts = _tables(pack, additions), rule_file("zeolite", "frameworks")
    digest = hashlib.sha256(json.dumps(facts).encode())
    for folder in ("mining", "scr/text") if pack == "scr" else ("mining",):
        for source in sorted((Path(__file__).parents[1] / folder).glob("*.py")):
            digest.update(source.read_bytes())
    return Rules(digest.hexdigest()[:16], additions, pack)


@cache
def _tables(pack: Pack, additions: tuple[str, ...]) -> dict[str, dict[str, Any]]:
    """Every file's tables in one. A later file lengthens lists and replaces other values."""
    files = [rule_file(folder, name) for folder, names in _PACKS[pack].items() for name in names]
    merged: dict[str, dict[str, Any]] = {}
    for file in [*files, *map(tomllib.loads, additions)]:
        for name, entries in file.items():
            table = merged.setdefault(name, {})
            for key, value in entries.items():
                # Keys that come last win, so a user's name overrides a built-in one.
                earlier = table.pop(key, []) if name == "materials" else table.get(key, [])
                table[key] = earlier + value if isinstance(value, list) else value
    return merged


@cache
def _cue(pack: Pack, additions: tuple[str, ...], name: str) -> Cue:
    return Cue(_tables(pack, additions)["cues"][name])


@cache
def _words(pack: Pack, additions: tuple[str, ...], name: str) -> frozenset[str]:
    tables = _tables(pack, additions)
    return frozenset(tables["words"].get(name) or tables["groups"][name].split())


def _read_addition(path: Path, pack: Pack) -> str:
    try:
        text = path.read_text("utf-8-sig")
        problem = next(_problems(tomllib.loads(text), pack), None)
    except OSError as error:
        problem = error.strerror
    except (UnicodeDecodeError, tomllib.TOMLDecodeError) as error:
        problem = f"a rule file must be TOML in UTF-8: {error}"
    if problem:
        raise UsageError(f"{path}: {problem}")
    return text


def _problems(file: dict[str, Any], pack: Pack) -> Iterator[str]:
    tables = _OPEN_TABLES + (("methods", "supports") if pack == "scr" else ())
    for name, entries in file.items():
        if name not in tables or not isinstance(entries, dict):
            yield f"{name!r} is not one of the tables {', '.join(f'[{t}]' for t in tables)}"
            continue
        for key, value in entries.items():
            if problem := _key_problem(name, key, pack) or _value_problem(name, value):
                yield f"[{name}] {key}: {problem}"


def _key_problem(table: str, key: str, pack: Pack) -> str | None:
    if table.startswith("material") and key != "none" and not parse_code(key):
        return "the key must be an IZA code, or none"
    if table == "reagents" and not (key.split() and SYMBOLS.issuperset(key.split())):
        return 'the key must be element symbols, such as "Si Na"'
    if table in ("cues", "words", "methods") and key not in _tables(pack, ())[table]:
        return f"the key must be one of {', '.join(sorted(_tables(pack, ())[table]))}"
    return None


def _value_problem(table: str, value: object) -> str | None:
    if table == "osdas":
        return None if isinstance(value, str) else "the value must be a name in quotes"
    if not isinstance(value, list) or not all(isinstance(x, str) and x.strip() for x in value):
        return 'the value must be a list of texts, such as ["one", "two"]'
    for pattern in value if table in _PATTERN_TABLES else ():
        try:
            if re.compile(f"(?:{pattern})").match(""):
                return f"{pattern!r} matches empty text"
        except re.error as error:
            return f"{pattern!r} is not a regular expression: {error.msg}"
    return None
