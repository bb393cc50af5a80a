"""A run while it is being pieced together, and the recipe that it becomes."""

from dataclasses import dataclass, replace

from zeolit.mining.composition import Mixture
from zeolit.mining.outcome import Outcome
from zeolit.mining.products import implied_elements
from zeolit.mining.records import Evidence, MinedRecipe, Step
from zeolit.mining.rules import Rules
from zeolit.mining.statements import Conditions


@dataclass(frozen=True)
class Run:
    """One gel, heated in one way, and what came of it."""

    outcome: Outcome
    mixture: Mixture
    conditions: Conditions
    """The `temperature_k` and `time_h` of the crystallisation."""
    seeds: Evidence | None = None
    steps: tuple[Step, ...] = ()
    doubts: tuple[str, ...] = ()
    is_general: bool = False
    """Whether it leaves the details to a table."""
    is_outline: bool = False
    """Whether it says too little to be a recipe without that table."""

    def recipe(self) -> MinedRecipe:
        """The finished record."""
        outcome, mixture = self.outcome, self.mixture
        elements, osdas, gel = mixture.elements(), mixture.osdas(), mixture.gel()
        values = {kind: value for kind, (value, _) in self.conditions.items()}
        evidence = [
            *outcome.evidence(),
            *elements.values(),
            *(part.evidence for part in mixture.parts if part.name in gel),
            *osdas.values(),
            *(evidence for _, evidence in self.conditions.values()),
            *([self.seeds] if self.seeds else []),
        ]
        return MinedRecipe(
            product=outcome.product,
            frameworks=outcome.frameworks,
            elements=frozenset(elements),
            evidence=tuple(evidence),
            failed=outcome.failure is not None,
            gel=gel,
            osda=" + ".join(osdas) or None,
            seeds=self.seeds.value if self.seeds else None,
            temperature_k=values.get("temperature_k"),
            time_h=values.get("time_h"),
            steps=self.steps,
            doubts=(*self.doubts, outcome.doubt) if outcome.doubt else self.doubts,
        )


def checked(run: Run, rules: Rules) -> Run:
    """The run, doubted if its product's name asks for elements that nothing brought."""
    elements = run.mixture.elements().keys()
    for _, name in run.outcome.phases[:1]:
        if missing := implied_elements(name.text, rules) - elements:
            doubt = f"{name.text} needs {', '.join(sorted(missing))}, but no source is named"
            return replace(run, doubts=(*run.doubts, doubt))
    return run
