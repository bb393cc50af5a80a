"""Precision and recall of the recipe miner, beside plain baselines.

    python benchmarks/mining_accuracy.py development [--misses]
    python benchmarks/mining_accuracy.py held_out

`ZEOLIT_DATA` names the reference data. Recipes with doubts are left out, as they are for labels.
"""

import argparse
import json
import os
import re
import tomllib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from zeolit.articles.document import Document, Section
from zeolit.articles.reading import read_article
from zeolit.crystal.codes import iza_codes
from zeolit.mining.extracting import extract_recipes, extract_steps
from zeolit.mining.formulas import formula_elements
from zeolit.mining.records import Evidence, MinedRecipe, Step
from zeolit.mining.rules import load_rules

CORPUS = Path(__file__).parents[1] / "tests" / "mining" / "corpus"

Gold = dict[str, Any]
Example = tuple[str, Document, list[Gold]]
Miner = Callable[[Document], list[MinedRecipe]]


@dataclass
class Score:
    """Counts of right, wrong and missed items."""

    right: int = 0
    wrong: int = 0
    missed: int = 0
    misses: list[str] = field(default_factory=list)

    def add(self, name: str, found: Iterable[object], expected: Iterable[object]) -> None:
        """Compare the items of one example. Pass sets to count each item once."""
        got, wanted = Counter(found), Counter(expected)
        self.right += (got & wanted).total()
        self.wrong += (got - wanted).total()
        self.missed += (wanted - got).total()
        if got != wanted:
            self.misses.append(f"{name}: wrong {list(got - wanted)}, missed {list(wanted - got)}")

    @property
    def precision(self) -> float:
        return self.right / max(1, self.right + self.wrong)

    @property
    def recall(self) -> float:
        return self.right / max(1, self.right + self.missed)

    @property
    def f1(self) -> float:
        return 2 * self.right / max(1, 2 * self.right + self.wrong + self.missed)


def text_document(text: str) -> Document:
    """Bare paragraphs, with no title or heading."""
    paragraphs = tuple(" ".join(p.split()) for p in text.split("\n\n") if p.strip())
    return Document(None, None, None, (Section("", "other", paragraphs),))


def all_recipes(document: Document) -> list[MinedRecipe]:
    """The miner's recipes, doubtful or not."""
    return list(extract_recipes(document, load_rules()).recipes)


def counted_recipes(document: Document) -> list[MinedRecipe]:
    """The recipes that would count toward labels."""
    return [recipe for recipe in all_recipes(document) if not recipe.doubts]


def baseline_recipes(document: Document) -> list[MinedRecipe]:
    """In each paragraph on an autoclave or a crystallisation: every name with every element."""
    rules = load_rules()
    names = {n.lower(): code for code, all_ in rules.table("materials").items() for n in all_}
    reagents = {n.lower(): e.split() for e, all_ in rules.table("reagents").items() for n in all_}
    recipes = []
    for text in (p for section in document.sections for p in section.paragraphs):
        if not re.search("autoclave|crystalli[sz]", text):
            continue
        words = re.findall(r"[A-Za-z][\w()-]*\w", text)
        codes = {names.get(word.lower(), word) for word in words} & iza_codes()
        elements = {e for w in words for e in reagents.get(w.lower()) or formula_elements(w)}
        gel = re.findall(r"(\d+\.?\d*) ?([A-Z]\w+) ?(?=[:/])|[:/] ?(\d+\.?\d*) ?([A-Z]\w+)", text)
        kelvin, hours = _first_conditions(text[max(0, text.find("autoclave")) :])
        recipes.append(
            MinedRecipe(
                "",
                tuple(sorted(codes)),
                frozenset(elements - rules.words("ignored")),
                (),
                gel={b or d: float(a or c) for a, b, c, d in gel},
                temperature_k=kelvin,
                time_h=hours,
            )
        )
    return recipes


def _first_conditions(text: str) -> tuple[float | None, float | None]:
    heat = re.search(r"(\d+) ?[°º◦]? ?([CK℃])(?![A-Za-z\d])", text)
    time = re.search(r"(\d+\.?\d*) ?(h|min|d)", text)
    kelvin = float(heat[1]) + (0 if heat[2] == "K" else 273.15) if heat else None
    return kelvin, float(time[1]) * {"h": 1, "min": 1 / 60, "d": 24}[time[2]] if time else None


def procedures(half: str, data: Path) -> Iterator[Example]:
    """The real procedures of one half."""
    text = (data / "labelled" / "110_zeolite_recipes.txt").read_text("utf-8")
    lines = [line for line in text.split("\n") if line.strip()]
    for entry in _entries(f"procedures_{half}.toml", "procedure"):
        yield f"line {entry['line']}", text_document(lines[entry["line"] - 1]), entry["recipes"]


def real_articles(data: Path) -> Iterator[Example]:
    """The real articles, all of which were used in development."""
    for entry in _entries("articles_development.toml", "article"):
        yield (
            entry["file"],
            read_article(data / "articles/zeolite" / entry["file"]),
            entry["recipes"],
        )


def cases(half: str) -> Iterator[Example]:
    """The invented paragraphs of one half."""
    for entry in _entries(f"cases_{half}.toml", "case"):
        yield entry["name"], text_document(entry["text"]), entry["recipes"]


def invented_articles(half: str) -> Iterator[Example]:
    """The invented JATS and Elsevier articles of one half."""
    for entry in _entries(f"articles_{half}/expected.toml", "article"):
        yield (
            entry["file"],
            read_article(CORPUS / f"articles_{half}" / entry["file"]),
            entry["recipes"],
        )


def _entries(name: str, key: str) -> list[Gold]:
    return tomllib.loads((CORPUS / name).read_text("utf-8"))[key]


def score_recipes(examples: Iterable[Example], miner: Miner) -> dict[str, Score]:
    """Distinct (framework, element) pairs of each text, whole recipes, and the labelled values."""
    scores = {key: Score() for key in ("pairs", "recipes", "gel", "temperature_k", "time_h")}
    for name, document, gold in examples:
        found = miner(document)
        free = {element for recipe in gold for element in recipe.get("optional", ())}
        free -= {element for recipe in gold for element in recipe["elements"]}
        got = [(tuple(sorted(r.frameworks)), tuple(sorted(r.elements - free))) for r in found]
        wanted = [(tuple(sorted(r["frameworks"])), tuple(sorted(r["elements"]))) for r in gold]
        pairs = [{(f, e) for fs, es in side for f in fs for e in es} for side in (got, wanted)]
        scores["pairs"].add(name, *pairs)
        scores["recipes"].add(name, (r for r in got if r[0]), (r for r in wanted if r[0]))
        named = [recipe for recipe in gold if recipe["frameworks"] or recipe.get("failed")]
        for key in ("gel", "temperature_k", "time_h"):
            if named and len(named) == len(gold) and all(key in recipe for recipe in gold):
                values = _values(getattr(r, key) for r in found)
                scores[key].add(name, values, _values(recipe[key] for recipe in gold))
    return scores


def _values(values: Iterable[Any]) -> set[object]:
    """Distinct numbers, or distinct (formula, moles) pairs, to three figures."""
    found: set[object] = set()
    for value in filter(None, values):
        items = value.items() if isinstance(value, dict) else [("", value)]
        found |= {(name.replace(" ", ""), float(f"{amount:.3g}")) for name, amount in items}
    return found


def tdm_papers(data: Path) -> Iterator[tuple[Document, list[Gold]]]:
    """Each paper of Zeolite_TDM, with the samples that its authors crystallised."""
    for paper in json.loads((data / "labelled" / "zeolite_tdm.json").read_text("utf-8")):
        lead, *headed = paper["text"].split("<header>")
        parts = [("", lead), *(part.partition("<text>")[::2] for part in headed)]
        sections = tuple(Section(title, "synthesis", (text,)) for title, text in parts if text)
        sources = [sample["zeolite_source"] for sample in paper["samples"]]
        made = [source for source in sources if source["source"].startswith("hydrothermal")]
        yield Document(paper["doi"], None, None, sections), made


def score_tdm(data: Path, miner: Miner) -> dict[str, Score]:
    """Distinct values of each paper, against the gold values as they are published."""
    keys = "synthesis", "components", "amounts", "temperature_k", "time_h"
    scores = {key: Score() for key in keys}
    for document, made in tdm_papers(data):
        name, found = str(document.doi), miner(document)
        scores["synthesis"].add(name, {True for _ in found}, {True for _ in made})
        terms = [t.strip() for s in made for t in (s.get("gel_composition") or "").split(":") if t]
        split = [re.fullmatch(r"([\d.,/]+|[a-z] )? ?(.+)", term).groups("1") for term in terms]
        if split:
            got = {part for recipe in found for part in recipe.gel}
            scores["components"].add(name, got, {part for _, part in split})
            gold = ({part: _number(n)} for n, part in split if n[0].isdigit())
            scores["amounts"].add(name, _values(r.gel for r in found), _values(gold))
        stated = [_first_conditions(f"{s.get('temperature')}, {s.get('time')}") for s in made]
        for key, gold in zip(keys[3:], zip(*stated, strict=True), strict=False):
            if any(gold):
                scores[key].add(name, _values(getattr(r, key) for r in found), _values(gold))
    return scores


def _number(text: str) -> float:
    top, _, bottom = text.replace(",", "").partition("/")
    return float(top) / float(bottom or 1)


_ZSEE_STEPS = {"Particle Recovery": "recover", "Set PH": "adjust_ph"}
_STEMS = {
    **{step: step for step in ("add", "stir", "heat", "cool", "wash", "transfer", "seal")},
    **{step: step[:-1] for step in ("crystallize", "calcine", "rotate", "sonicate")},
    "age": "age[d ]|agi",
    "recover": "filt|centrifug",
    "dry": "dr[yi]",
}


def mined_steps(text: str) -> list[Step]:
    """The miner's steps of one sentence."""
    return extract_steps(text_document(text), load_rules())


def baseline_steps(text: str) -> list[Step]:
    """A dictionary of stems, and the first temperature and time in the next 50 characters."""
    steps = []
    for step, stem in _STEMS.items():
        for word in re.finditer(rf"(?i)\b(?:{stem})", text):
            evidence = [
                Evidence(kind, "", "", *found.span(), text, "")
                for kind, pattern in (
                    ("temperature_k", r"\d+ ?[°º]? ?[CK]\b|room temp"),
                    ("time_h", r"\d+ ?(?:h|min|day)|overnight"),
                )
                if (found := re.compile(pattern).search(text, word.end(), word.end() + 50))
            ]
            steps.append(Step(step, evidence=tuple(evidence)))
    return steps


def score_steps(file: Path, finder: Callable[[str], list[Step]]) -> dict[str, Score]:
    """The steps of each sentence, and each (step, temperature or time) by its first number."""
    scores = {"types": Score(), "conditions": Score()}
    kinds = {"temperature": "temperature_k", "duration": "time_h"}
    for line in file.read_text("utf-8").split("\n"):
        if not line:
            continue
        row = json.loads(line)
        text, tokens, first = " ".join(row["raw_sentence"].split()), row["sentence"], row["s_start"]
        types, conditions = [], []
        for (_, label), *arguments in row["event"]:
            types.append(_ZSEE_STEPS.get(label, label.lower()))
            conditions += [
                (types[-1], kinds[role], _gist(" ".join(tokens[a - first : b - first + 1])))
                for a, b, role in arguments
                if role in kinds
            ]
        steps = finder(text)
        scores["types"].add(text, (step.step for step in steps), types)
        found = (
            (step.step, e.field, _gist(text[e.start : e.end]))
            for step in steps
            for e in step.evidence
            if e.field != "step"
        )
        scores["conditions"].add(text, found, conditions)
    return scores


def _gist(words: str) -> str:
    """The first number or, without one, the first word."""
    found = re.search(r"\d+(?:\.\d+)?", words) or re.search(r"\w+", words)
    return found[0].lower() if found else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("half", choices=["development", "held_out"])
    parser.add_argument("--misses", action="store_true", help="list the miner's errors")
    arguments = parser.parse_args()
    half, data = arguments.half, Path(os.environ["ZEOLIT_DATA"])
    sets = {
        "real procedures": list(procedures(half, data)),
        "invented cases": list(cases(half)),
        "invented articles": list(invented_articles(half)),
    }
    miners = counted_recipes, all_recipes, baseline_recipes
    if half == "development":
        sets["real articles"] = list(real_articles(data))
    results = {name: [score_recipes(sets[name], miner) for miner in miners] for name in sets}
    if half == "development":
        results["Zeolite_TDM"] = [score_tdm(data, miner) for miner in miners]
    zsee = data / "labelled" / ("zsee_train.jsonl" if half == "development" else "zsee_dev.jsonl")
    results[zsee.stem] = [score_steps(zsee, f) for f in (mined_steps, mined_steps, baseline_steps)]
    print(f"{'':34}    n  precision  recall     F1  with doubtful  baseline F1")
    for name, (counted, every, baseline) in results.items():
        for key, s in counted.items():
            if s.right + s.missed:
                print(
                    f"{name + ', ' + key:34}{s.right + s.missed:5}{s.precision:11.3f}"
                    f"{s.recall:8.3f}{s.f1:7.3f}{every[key].f1:15.3f}{baseline[key].f1:13.3f}"
                )
                for miss in s.misses if arguments.misses else ():
                    print("   ", miss)


if __name__ == "__main__":
    main()
