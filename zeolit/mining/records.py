"""What mining finds in a document, and where it found it."""

from dataclasses import dataclass, field

ZERO_CELSIUS_K = 273.15


@dataclass(frozen=True)
class Evidence:
    """The words that one value was read from."""

    field: str
    """What they show: `framework`, `element`, `gel`, `osda`, `temperature_k`, `time_h`, …."""
    value: str
    place: str
    """The section and paragraph, or the table and cell."""
    start: int
    end: int
    """The span of characters within that paragraph or cell."""
    quote: str
    """The sentence, or the table row."""
    rule: str
    quote_start: int | None = None
    """Where the quote starts, counted as `start` is. A row starts before its cell, below 0."""

    @property
    def span_in_quote(self) -> tuple[int, int] | None:
        """Where the words are in the quote, if that is known."""
        if self.quote_start is None or self.end <= self.start:
            return None
        return self.start - self.quote_start, self.end - self.quote_start


@dataclass(frozen=True)
class Step:
    """One operation of a procedure."""

    step: str
    temperature_k: float | None = None
    time_h: float | None = None
    evidence: tuple[Evidence, ...] = ()


@dataclass(frozen=True)
class MinedRecipe:
    """One synthesis that a paper reports as its own."""

    product: str
    """As the paper names it."""
    frameworks: tuple[str, ...]
    """The IZA code of each phase. Empty for a failed run, or a product with no code."""
    elements: frozenset[str]
    evidence: tuple[Evidence, ...]
    failed: bool = False
    gel: dict[str, float] = field(default_factory=dict)
    osda: str | None = None
    seeds: str | None = None
    temperature_k: float | None = None
    time_h: float | None = None
    steps: tuple[Step, ...] = ()
    doubts: tuple[str, ...] = ()
    """Why a person should look at it. A recipe with doubts doesn't count until it is accepted."""


@dataclass(frozen=True)
class Extraction:
    """The recipes of a document or, if there is none, the reason."""

    recipes: tuple[MinedRecipe, ...]
    reason: str | None = None
