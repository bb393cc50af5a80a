"""Runs told as a change to the one before: "the same, but with GeO2 instead of boric acid"."""

from dataclasses import replace

from zeolit.mining.composition import Mixture
from zeolit.mining.procedures import Procedure
from zeolit.mining.products import implied_elements
from zeolit.mining.runs import Run


def vary(previous: Run, change: Run, procedure: Procedure) -> Run | None:
    """The earlier run with what the procedure changes; None if it changes nothing."""
    is_named = change.outcome.is_stated and bool(procedure.made or change.outcome.failure)
    is_named = is_named or any(name.role == "result" for _, name in change.outcome.phases)
    outcome = change.outcome if is_named else previous.outcome
    mixture = change.mixture
    if not procedure.has_gel:
        mixture = _changed(previous.mixture, change, procedure)
    elif not any(i.chemical.elements for i in mixture.ingredients):
        # A new gel without reagents of its own takes those that supply its elements.
        needed = mixture.elements().keys() & procedure.statements[0].glossary.rules.words(
            "tetrahedral"
        )
        reused = tuple(i for i in previous.mixture.ingredients if i.chemical.elements & needed)
        mixture = replace(mixture, ingredients=(*mixture.ingredients, *reused))
        mixture = mixture.unlike(previous.mixture)
    conditions = previous.conditions | change.conditions
    run = replace(
        change,
        outcome=outcome,
        mixture=mixture,
        conditions=conditions,
        steps=change.steps if change.conditions else previous.steps,
    )
    is_same_gel = _contents(mixture) == _contents(previous.mixture)
    if is_same_gel and outcome.frameworks == previous.outcome.frameworks:
        is_new = any(
            value != previous.conditions.get(kind, [None])[0]
            for kind, (value, _) in change.conditions.items()
        )
        return run if is_new and procedure.is_hydrothermal else None
    if is_same_gel and not change.conditions and not outcome.failure:
        return replace(run, doubts=(*run.doubts, "how it differs from the run before is not said"))
    return run


def changes_gel(previous: Run, change: Run, procedure: Procedure) -> bool:
    """Whether "the same method" must be the synthesis, and not the treatment after it."""
    if procedure.has_gel or procedure.is_hydrothermal or change.mixture.osdas():
        return True
    told = [statement for statement, _ in procedure.synthesis()]
    absent = [chemical for s in told for chemical in s.chemicals if chemical.absent]
    is_replaced = any(
        c.kind == "osda" or c.elements & previous.mixture.elements().keys() for c in absent
    )
    return is_replaced or any(s.has_former or s.says("gel_ratio") for s in told)


def _contents(mixture: Mixture) -> object:
    return mixture.elements().keys(), mixture.osdas().keys(), mixture.gel()


def _changed(before: Mixture, change: Run, procedure: Procedure) -> Mixture:
    absent = [c for statement, _ in procedure.synthesis() for c in statement.chemicals if c.absent]
    rules = procedure.statements[0].glossary.rules
    tetrahedral = rules.words("tetrahedral")
    gone = {e for c in absent for e in (c.elements & tetrahedral or c.elements)}
    gone |= {e for p in change.mixture.parts if change.mixture.moles(p) == 0 for e in p.elements}
    for _, name in change.outcome.phases[:1] if procedure.made else ():
        if implied_elements(name.text, rules) == {"Si"} and not change.mixture.elements():
            gone |= tetrahedral - {"Si"}
    new_osda = any(chemical.kind == "osda" for chemical in absent) or (
        bool(change.mixture.osdas()) and bool(procedure.made) and not absent
    )

    def stays(elements: frozenset[str], kind: str) -> bool:
        return not elements & gone and not (new_osda and kind == "osda")

    parts = [p for p in before.parts if stays(p.elements, p.chemical.kind if p.chemical else "")]
    kept = [i for i in before.ingredients if stays(i.chemical.elements, i.chemical.kind)]
    present = {element for part in parts for element in part.elements}
    parts += [replace(p, amount="?") for p in change.mixture.parts if p.elements - present - gone]
    if change.mixture.ingredients or change.mixture.parts:
        # What came in has no amount, so the earlier amounts no longer describe the gel.
        parts = [p if before.moles(p) == 0 else replace(p, amount="?") for p in parts]
    ingredients = {i.chemical.name: i for i in (*kept, *change.mixture.ingredients)}
    return Mixture(tuple(parts), tuple(ingredients.values()), before.values)
