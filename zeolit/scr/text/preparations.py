"""The preparations in a paper's methods: method, raw materials, steps and their conditions."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

from zeolit.mining.chemicals import find_chemicals
from zeolit.mining.cues import Cue
from zeolit.mining.glossary import Glossary
from zeolit.mining.lexicon import Lexicon
from zeolit.mining.products import find_names
from zeolit.mining.quantities import Quantity
from zeolit.mining.records import ZERO_CELSIUS_K, Evidence
from zeolit.mining.rules import Rules
from zeolit.mining.sentences import Sentence
from zeolit.mining.steps import Action, find_actions
from zeolit.rows import Row
from zeolit.scr.record import STEPS, TIMED_STEPS, is_possible
from zeolit.scr.text.names import Catalyst, elements_of, find_catalysts, supports

# Heating above this is calcining, and ageing above it is a test of durability.
_HOT_K = 570.0
_HYDRATE = re.compile(r" ?[·.*] ?[\dxn]{0,2} ?H2[O0]$| \w{0,5}hydrate$")
_WEIGHT = re.compile(r"(?<![\d.])(\d{1,2}(?:\.\d+)?) ?(?:wt\.? ?%|% ?(?:wt|by weight|\(w/w\)))")
_LOADED = re.compile(
    r"\b([A-Z][a-z]?(?:\d?O[\dx]?)?) (?:loading|content)\b"
    r"|\b(?:loading|content) of ([A-Z][a-z]?(?:\d?O[\dx]?)?)\b"
)
_OF = re.compile(r"\.? (?:of )?([A-Z][a-z]?(?:\d?O[\dx]?)?)(?![\w(/-])")


@dataclass
class Preparation:
    """One way of making a catalyst. It fills as its sentences are read."""

    catalysts: dict[str, Catalyst] = field(default_factory=dict)
    methods: dict[str, bool] = field(default_factory=dict)
    """In order, each with whether the paper says that the catalyst was prepared by it."""
    materials: list[str] = field(default_factory=list)
    steps: set[str] = field(default_factory=set)
    loadings: dict[str, float] = field(default_factory=dict)
    conditions: dict[str, tuple[float, ...]] = field(default_factory=dict)
    """Of the last drying, ageing and calcination. A series has several values."""
    evidence: dict[tuple[str, str], Evidence] = field(default_factory=dict)

    def facts(self, name: str | None) -> Row:
        """As keys of a record. In a series, Cu-500 is the one that was heated to 500 °C."""
        stated = [method for method in self.methods if self.methods[method]]
        method = next(iter(stated), None) or next(reversed(self.methods), None)
        numbers = {float(x) for x in re.findall(r"\d{3,4}", name or "")}
        conditions = {}
        for key, values in self.conditions.items():
            named = [x for x in values if {round(x - ZERO_CELSIUS_K), round(x)} & numbers]
            choice = values if len(values) == 1 else named
            conditions[key] = choice[0] if len(choice) == 1 else None
        return conditions | {
            "method": method,
            "other_methods": tuple(x for x in self.methods if x not in (method, "other")),
            "materials": tuple(self.materials),
            "steps": tuple(step for step in STEPS if step in self.steps),
        }

    def metals(self, rules: Rules) -> set[str]:
        """The elements of its raw materials and of the catalysts that it names."""
        named = {metal for catalyst in self.catalysts.values() for metal in catalyst.metals}
        return named.union(*(elements_of(material, rules) for material in self.materials))

    def note(self, evidence: Evidence, per_value: bool = True) -> None:
        """Keep the first words for each of many values, or the last for a single one."""
        if per_value:
            self.evidence.setdefault((evidence.field, evidence.value), evidence)
        else:
            self.evidence[evidence.field, ""] = evidence


def find_preparations(sentences: Iterable[Sentence], glossary: Glossary) -> list[Preparation]:
    """A preparation ends when it has been dried or calcined, and another is announced."""
    rules, found = glossary.rules, [Preparation()]
    for sentence in sentences:
        text = sentence.text
        if rules.cue("durability").search(text) or rules.cue("other_test").search(text):
            continue
        is_announced = bool(rules.cue("prepared").search(text))
        last = found[-1]
        if is_announced and last.steps & {"dry", "calcine"} and _is_another(text, last, rules):
            found.append(Preparation())
            if rules.cue("same_way").search(text):
                found[-1] = Preparation({}, dict(last.methods), [], set(last.steps))
                found[-1].conditions = dict(last.conditions)
                kept = ("materials", "catalyst", "loadings")
                found[-1].evidence = {k: x for k, x in last.evidence.items() if k[0] not in kept}
        _read(sentence, found[-1], is_announced, glossary)
    return [x for x in found if x.methods or x.conditions]


def _is_another(text: str, last: Preparation, rules: Rules) -> bool:
    """Not "the catalyst was obtained by calcining it", which finishes the same one."""
    if set(find_methods(text, rules)) - {"calcination"} or rules.cue("same_way").search(text):
        return True
    names = {mention.catalyst.name for mention in find_catalysts(text, rules)}
    return "calcine" in last.steps and bool(names - last.catalysts.keys())


def find_methods(text: str, rules: Rules) -> dict[str, tuple[int, int]]:
    """The methods that a text names, in its order, with their spans."""
    spans: dict[str, tuple[int, int]] = {}
    for method, cue in _method_cues(rules).items():
        match = cue.search(text)
        if match and not any(a <= match.start() < b for a, b in spans.values()):
            spans[method] = match.span()
    # One-pot hydrothermal synthesis is hydrothermal.
    return dict(sorted(spans.items(), key=lambda item: (item[0] == "one-step", item[1])))


def _read(sentence: Sentence, into: Preparation, is_announced: bool, glossary: Glossary) -> None:
    text, rules = sentence.text, glossary.rules
    methods = find_methods(text, rules)
    if into.steps:
        methods.pop("calcination", None)
    if is_announced and not methods and (some := rules.cue("some_method").search(text)):
        methods = {} if rules.cue("same_way").search(text) else {"other": some.span()}
    for method, span in methods.items():
        into.methods[method] = into.methods.get(method, False) or is_announced
        into.note(sentence.evidence("method", method, *span, "method name"))
    mentions = [
        x for x in find_catalysts(text, rules) if _is_product(x.catalyst, x.end, text, rules)
    ]
    for mention in mentions:
        into.catalysts.setdefault(mention.catalyst.name, mention.catalyst)
        span = mention.start, mention.end
        into.note(sentence.evidence("catalyst", mention.catalyst.name, *span, "catalyst name"))
    for name, start, end in _materials(text, glossary):
        is_product = any(x.start < end and start < x.end for x in mentions)
        if not is_product and name not in into.materials:
            into.materials.append(name)
            into.note(sentence.evidence("materials", name, start, end, "raw material"))
    _read_loadings(sentence, into, rules)
    for action in find_actions(text, rules):
        _read_step(sentence, action, into, rules)


def _is_product(catalyst: Catalyst, end: int, text: str, rules: Rules) -> bool:
    """A plain oxide or an H-form zeolite is a raw material, unless it is called a catalyst."""
    active = rules.words("active").intersection(catalyst.metals)
    is_compound = len(active) > 1 or bool(active and catalyst.support)
    return is_compound or text.startswith((" catalyst", " sample"), end)


def _materials(text: str, glossary: Glossary) -> list[tuple[str, int, int]]:
    """The chemicals, supports and zeolites of a sentence. A formula in brackets is an alias."""
    rules = glossary.rules
    spans = [
        (x.start, x.end)
        for x in find_chemicals(text, glossary)
        if not x.absent and x.kind in ("reagent", "osda")
    ]
    spans += [(start, end) for start, end, _ in supports(rules).find(text)]
    spans += [(start, end) for start, end, _ in _auxiliaries(rules).find(text)]
    spans += [(x.start, x.end) for x in find_names(text, glossary)]
    found: list[tuple[str, int, int]] = []
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        name = _HYDRATE.sub("", text[start:end])
        is_element = name.isalpha() and (
            len(name) < 3 or name.endswith(("ium", "per", "iron", "ese"))
        )
        if (found and start < found[-1][2]) or (is_element and name != "AC"):
            continue
        if rules.cue("after_ingredient").follows(text, end) and not text.startswith(
            " support", end
        ):
            continue
        gap = text[found[-1][2] : start] if found else ""
        if re.fullmatch(r"(?: \w*hydrate)? [(\[]", gap) and elements_of(name, rules) == elements_of(
            found[-1][0], rules
        ):
            found.pop()
        found.append((name, start, end))
    return found


def _read_loadings(sentence: Sentence, into: Preparation, rules: Rules) -> None:
    """As in "the Cu loading was 3 wt%" and "3 wt% of Cu". A series of loadings gives none."""
    text = sentence.text
    named = [x[1] or x[2] for x in _LOADED.finditer(text)]
    weights = list(_WEIGHT.finditer(text))
    for weight in weights:
        after = _OF.match(text, weight.end())
        species = after[1] if after else named[0] if len(named) == len(weights) == 1 else ""
        is_series = re.search(r"\d(?:,| and|, and| or| to|-) ?$", text[: weight.start()])
        if elements_of(species, rules) & rules.words("active") and not is_series:
            into.loadings[species] = float(weight[1])
            into.note(
                sentence.evidence("loadings", f"{species} {weight[1]}", *weight.span(), "loading")
            )


def _read_step(sentence: Sentence, action: Action, into: Preparation, rules: Rules) -> None:
    word, is_hot = (
        sentence.text[action.start : action.end],
        (action.value("temperature_k") or 0) > _HOT_K,
    )
    kind = "calcine" if is_hot and action.step in ("heat", "react", "dry") else action.step
    operations = rules.table("operations").items()
    step = next(
        (x for x, (of, start) in operations if of == kind and re.match(start, word.lower())), None
    )
    if step is None or (step == "age" and is_hot):
        return
    into.steps.add(step)
    into.note(sentence.evidence("steps", step, action.start, action.end, "step word"))
    if step not in TIMED_STEPS or not action.conditions:
        return
    keys = {"temperature_k": f"{TIMED_STEPS[step]}_k", "time_h": f"{TIMED_STEPS[step]}_h"}
    if "temperature_k" in action.conditions:  # The time of an earlier stage is not this one's.
        into.conditions.pop(keys["time_h"], None)
        into.evidence.pop((keys["time_h"], ""), None)
    for quantity in action.conditions.values():
        key, values = keys[quantity.kind], _values(quantity)
        if all(is_possible(key, value) for value in values):
            into.conditions[key] = values
            shown, span = ", ".join(f"{x:g}" for x in values), (quantity.start, quantity.end)
            into.note(sentence.evidence(key, shown, *span, f"{step} step"), per_value=False)


def _values(quantity: Quantity) -> tuple[float, ...]:
    return tuple(round((a + b) / 2, 6) for a, b in quantity.ranges) or (quantity.value,)


@cache
def _method_cues(rules: Rules) -> dict[str, Cue]:
    return {method: Cue(patterns) for method, patterns in rules.table("methods").items()}


@cache
def _auxiliaries(rules: Rules) -> Lexicon[str]:
    return Lexicon((name, name) for name in sorted(rules.words("auxiliaries")))
