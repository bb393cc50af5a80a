"""One catalyst under one set of conditions: how it was made, and how it did."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from zeolit.errors import UsageError
from zeolit.mining.formulas import SYMBOLS
from zeolit.mining.records import Evidence
from zeolit.resources import rule_file
from zeolit.rows import Row

METHODS: tuple[str, ...] = tuple(rule_file("scr", "preparation")["methods"])
STEPS: tuple[str, ...] = tuple(rule_file("scr", "preparation")["operations"])
EXPOSURES: tuple[str, ...] = tuple(rule_file("scr", "performance")["exposures"])
BOUNDS = ("at least", "at most")
TARGETS = ("conversion", "selectivity")
TIMED_STEPS = {"dry": "drying", "age": "ageing", "calcine": "calcination"}
"""The steps that have a temperature and a time, with the stem of those two keys."""

LIMITS = {
    "conversion": (0.0, 1.0),
    "selectivity": (0.0, 1.0),
    **dict.fromkeys(("reaction_k", "reaction_min_k", "reaction_max_k"), (250.0, 1400.0)),
    **dict.fromkeys(("ghsv_per_h", "whsv_ml_per_g_h"), (10.0, 1e8)),
    "flow_ml_per_min": (0.1, 1e8),
    "drying_k": (180.0, 800.0),
    "ageing_k": (250.0, 1400.0),
    "calcination_k": (370.0, 1900.0),
    **{f"{stem}_h": (0.001, 2000.0) for stem in TIMED_STEPS.values()},
}
"""What each number can be at all."""


@dataclass(frozen=True)
class Record:
    """None, or an empty list, means unknown."""

    catalyst: str | None = None
    metals: tuple[str, ...] = ()
    loadings: dict[str, float] = field(default_factory=dict)
    """In wt%, by the metal or oxide that the paper gives it for."""
    support: str | None = None
    framework: str | None = None
    conversion: float | None = None
    conversion_bound: str | None = None
    selectivity: float | None = None
    selectivity_bound: str | None = None
    reaction_k: float | None = None
    """The middle, if it is a window."""
    reaction_min_k: float | None = None
    reaction_max_k: float | None = None
    ghsv_per_h: float | None = None
    whsv_ml_per_g_h: float | None = None
    flow_ml_per_min: float | None = None
    exposures: tuple[str, ...] = ()
    method: str | None = None
    other_methods: tuple[str, ...] = ()
    materials: tuple[str, ...] = ()
    steps: tuple[str, ...] = ()
    drying_k: float | None = None
    drying_h: float | None = None
    ageing_k: float | None = None
    ageing_h: float | None = None
    calcination_k: float | None = None
    calcination_h: float | None = None
    doubts: tuple[str, ...] = ()
    """Why a person should look at it. A record with doubts doesn't count until it is accepted."""
    evidence: tuple[Evidence, ...] = ()

    def facts(self) -> Row:
        """Its values, as JSON holds them."""
        values = ((name, getattr(self, name)) for name in FACTS)
        return {name: list(x) if isinstance(x, tuple) else x for name, x in values}


FACTS = tuple(f.name for f in fields(Record) if f.name not in ("doubts", "evidence"))
LISTS = tuple(f.name for f in fields(Record) if f.default == () and f.name in FACTS)

_CHOICES: dict[str, Any] = {
    "method": METHODS,
    "other_methods": METHODS,
    "steps": STEPS,
    "exposures": EXPOSURES,
    "conversion_bound": BOUNDS,
    "selectivity_bound": BOUNDS,
    "metals": SYMBOLS,
}


def is_possible(name: str, value: float) -> bool:
    """Whether a number is within its `LIMITS`."""
    return LIMITS[name][0] <= value <= LIMITS[name][1]


def check(facts: Mapping[str, Any]) -> None:
    """Raise `UsageError` at the first value that a record can't have."""
    for name, value in facts.items():
        if name not in FACTS:
            raise UsageError(f"{name!r} is none of {', '.join(FACTS)}")
        if name in LIMITS and value is not None and not is_possible(name, value):
            low, high = LIMITS[name]
            raise UsageError(f"{name} is {value:g}, but must be from {low:g} to {high:g}")
        for word in value if name in LISTS else [value]:
            if word is not None and name in _CHOICES and word not in _CHOICES[name]:
                known = "an element" if name == "metals" else f"one of {', '.join(_CHOICES[name])}"
                raise UsageError(f"{name} has {word!r}, which is not {known}")


def window(low: float, high: float) -> Row:
    """The three keys of a reaction temperature, or of a window."""
    low, high = sorted((low, high))
    return {"reaction_k": round((low + high) / 2, 6), "reaction_min_k": low, "reaction_max_k": high}
