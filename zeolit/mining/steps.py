"""The steps of a procedure, each with the temperature and time that its sentence gives it."""

import re
from dataclasses import dataclass, field
from functools import cache

from zeolit.mining.cues import Cue, any_of, lower_case
from zeolit.mining.quantities import Quantity, find_quantities
from zeolit.mining.records import Step
from zeolit.mining.rules import Rules
from zeolit.mining.sentences import Sentence

# Keeping something warmer than this is heating it, and no longer ageing.
_WARM_K = 345.0
_THERMAL = frozenset({"age", "calcine", "crystallize", "dry", "heat", "hold", "react"})
# Steps that are over at once. A condition beside one belongs to what follows: "placed at 450 K".
_INSTANT = frozenset({"seal", "transfer"})
_AFTER = re.compile(r" after $")
_JOINED = re.compile(r" (?:and|then|before|followed by|prior to) |; ")
_LATER = re.compile(r"(?:and|,|;) after $")
_OTHER_VERB = re.compile(r"(?:and|,|then|was|were) (?:\w+ly )?(?:\w{3,}ed|stood|brought|grown)\b")
_SETTING = Cue([r"(?:(?:synthesis|reaction|oven) |^)(?:temperature|time|duration)(?::| was| =) $"])
_BEFORE_NOUN = re.compile(r" (?:(?:of|under) (?:\w+ ){0,2})?")
_LEADS_PHRASE = Cue([r"(?:^|,|\b(?:after|and|by|an?|with))(?: \w+)? ?$"])


@dataclass
class Action:
    """A step, and where its sentence names it."""

    step: str
    start: int
    end: int
    conditions: dict[str, Quantity] = field(default_factory=dict)

    def value(self, kind: str) -> float | None:
        """Its `temperature_k` or `time_h`."""
        return self.conditions[kind].value if kind in self.conditions else None

    def record(self, sentence: Sentence) -> Step:
        """The step with its evidence."""
        evidence = [sentence.evidence("step", self.step, self.start, self.end, "step word")]
        for kind, quantity in self.conditions.items():
            span = quantity.start, quantity.end
            evidence.append(sentence.evidence(kind, quantity.value, *span, f"{self.step} step"))
        return Step(self.step, self.value("temperature_k"), self.value("time_h"), tuple(evidence))


def find_actions(text: str, rules: Rules) -> list[Action]:
    """The steps that a sentence names, in its order."""
    any_step, steps = _step_patterns(rules)
    actions = []
    for match in any_step.finditer(lower_case(text)):
        step = next(name for name, pattern in steps.items() if pattern.match(text, match.start()))
        actions.append(Action(step, *match.span()))
    for quantity in find_quantities(text, rules):
        _attach(quantity, actions, text, rules)
    return _settle(actions, text)


def _attach(quantity: Quantity, actions: list[Action], text: str, rules: Rules) -> None:
    """Give a quantity to its step. A second temperature starts a second stage of that step."""
    before = text[max(0, quantity.start - 24) : quantity.start]
    index = sum(action.start < quantity.start for action in actions)
    owner = _owner(quantity, actions[:index], actions[index:], text, rules)
    if owner is None:
        owner = Action("implied", quantity.start, quantity.end)
        actions.insert(index, owner)
    if quantity.kind == "time_h" and owner.step == "heat" and before.endswith((" in ", "within ")):
        return
    earlier = owner.conditions.get(quantity.kind)
    if (
        earlier is None
        or before.endswith("night (")
        or (before.endswith(" to ") and text.endswith("from ", 0, earlier.start))
    ):
        owner.conditions[quantity.kind] = quantity
    elif (
        quantity.value != earlier.value
        and quantity.start - earlier.end > 3
        and (quantity.kind == "temperature_k" or "then" in text[earlier.end : quantity.start])
    ):
        actions.insert(index, Action(owner.step, owner.start, owner.end, {quantity.kind: quantity}))


def _owner(
    quantity: Quantity, earlier: list[Action], later: list[Action], text: str, rules: Rules
) -> Action | None:
    if later and _describes(quantity, later[0], text):
        return later[0]
    if not earlier:
        fronted = later and later[0].step in _THERMAL and "fter " not in text[: quantity.start]
        is_joined = later and _JOINED.search(text, quantity.end, later[0].start)
        if fronted and ", " in text[quantity.end : later[0].start]:
            # In "was made at 440 K, calcined and …" the condition already has its verb.
            fronted = not rules.cue("made").search(text, 0, quantity.start)
        return later[0] if fronted and not is_joined else None
    owner = earlier[-1]
    later_words = _AFTER if owner.step in ("cool", "recover") else _LATER
    if owner.step != "implied" and later_words.search(text, owner.end, quantity.start):
        return None
    is_hot = quantity.kind == "temperature_k" and quantity.value > _WARM_K
    if (
        is_hot
        and owner.step not in {"implied", *_THERMAL, *_INSTANT}
        and _OTHER_VERB.search(text, owner.end, quantity.start)
    ):
        return None
    if owner.step in ("stir", "rotate") and len(earlier) > 1 and earlier[-2].step in _THERMAL:
        is_background = rules.cue("during").precedes(text, owner.start)
        if is_background and quantity.kind not in earlier[-2].conditions:
            return earlier[-2]
    if owner.step in _INSTANT and later and later[0].step in ("crystallize", "hold"):
        return later[0]
    return owner


def _describes(quantity: Quantity, action: Action, text: str) -> bool:
    """As in "after 2 h of stirring" and "and overnight drying"."""
    gap = text[quantity.end : action.start]
    if not _BEFORE_NOUN.fullmatch(gap):
        return False
    is_noun = text.endswith(("ing", "ion", "ment"), 0, action.end)
    return is_noun and ("of" in gap or _LEADS_PHRASE.precedes(text, quantity.start))


def _settle(actions: list[Action], text: str) -> list[Action]:
    """Decide the steps that only their conditions can name."""
    settled: list[Action] = []
    for action in actions:
        is_hot = (action.value("temperature_k") or 0) > _WARM_K
        if action.step in _INSTANT and (is_hot or len(action.conditions) == 2):
            settled.append(Action(action.step, action.start, action.end))
            action.step = "hold"
        if action.step == "implied":
            if not (is_hot and "time_h" in action.conditions) and not _SETTING.precedes(
                text, action.start
            ):
                continue
            action.step = "heat"
        elif action.step in ("stir", "rotate") and settled and _goes_on(settled[-1], action, text):
            settled[-1].conditions["time_h"] = action.conditions["time_h"]
        elif action.step == "hold":
            if not action.conditions or (settled and _lengthen(settled[-1], action)):
                continue
            action.step = "heat" if is_hot else "age"
        settled.append(action)
    return settled


def _goes_on(action: Action, stirring: Action, text: str) -> bool:
    """Whether the stirring gives the heating its time: "heated to 440 K and stirred for 3 d"."""
    is_open = action.step == "heat" and action.conditions.keys() == {"temperature_k"}
    return (
        is_open and stirring.conditions.keys() == {"time_h"} and text.startswith(" to ", action.end)
    )


def _lengthen(action: Action, hold: Action) -> bool:
    """Make one step of "heated to 820 K and kept for 5 h"."""
    if action.step not in _THERMAL or "time_h" in action.conditions:
        return False
    temperatures = {action.value("temperature_k"), hold.value("temperature_k")} - {None}
    if len(temperatures) > 1:
        return False
    action.conditions = hold.conditions | action.conditions
    return True


@cache
def _step_patterns(rules: Rules) -> tuple[re.Pattern[str], dict[str, re.Pattern[str]]]:
    """One pattern that finds any step in lower-case text, and one for each that tells which."""
    steps = rules.table("steps")
    every = [pattern for patterns in steps.values() for pattern in patterns]
    quick = any_of(p if p == p.lower() else f"(?i:{p})" for p in every)
    each = {name: re.compile(rf"(?i)(?:{any_of(steps[name])})\b") for name in steps if steps[name]}
    return re.compile(rf"\b(?=\w)(?:{quick})\b"), each
