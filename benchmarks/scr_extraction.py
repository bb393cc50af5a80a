"""F1 of `zeolit scr extract`, and of the SCR paper's patterns, on model-labelled real text.

    python benchmarks/scr_extraction.py development [--errors]
    python benchmarks/scr_extraction.py held_out

It needs `$ZEOLIT_DATA/scr/text`. tests/scr/labels/README.md says what the labels mean.
"""

import argparse
import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from scr_corpus import HALVES, Passage, sample

from zeolit.mining.rules import load_rules
from zeolit.resources import source_folder
from zeolit.scr.text.extracting import extract_records

LABELS = Path(__file__).parents[1] / "tests" / "scr" / "labels"
FIELDS = "conversion", "selectivity", "ghsv", "temperature", "tied"
_KINDS = {"c": "conversion", "s": "selectivity"}

Facts = set[tuple[object, ...]]
"""Each is a field and a value. `tied` is a figure together with its temperature, or with none."""


def figure(kind: str, percent: float, kelvin: float | None) -> Facts:
    return {(kind, round(percent, 2)), ("tied", kind, round(percent, 2), kelvin and round(kelvin))}


def temperature(kelvin: float | None) -> Facts:
    """A window counts by its middle, which is all that the paper keeps of it."""
    return {("temperature", round(kelvin))} if kelvin else set()


def read_labels(half: str) -> dict[str, Facts]:
    labels = {}
    for line in (LABELS / f"{half}.txt").read_text("utf-8").splitlines():
        name, *words = line.split()
        labels[name] = facts = set()
        for word in words:
            value, _, at = word[1:].partition("@") if word[0] != "t" else ("", "", word[1:])
            ends = [float(x) + 273.15 * (at[-1] != "K") for x in re.findall(r"[\d.]+", at)]
            kelvin = sum(ends) / len(ends) if ends else None
            facts |= temperature(kelvin)
            if word[0] in _KINDS:
                facts |= figure(_KINDS[word[0]], float(value), kelvin)
            elif word[0] == "g":
                facts.add(("ghsv", round(float(value))))
    return labels


def by_zeolit(passage: Passage) -> Facts:
    facts: Facts = set()
    for record in extract_records(passage.document(), load_rules(pack="scr")).records:
        facts |= temperature(record.reaction_k)
        facts |= {("ghsv", round(record.ghsv_per_h))} if record.ghsv_per_h else set()
        for kind in _KINDS.values():
            if (value := getattr(record, kind)) is not None:
                facts |= figure(kind, 100 * value, record.reaction_k)
    return facts


_VALUE = re.compile(r"\d\d.?%|0\.\d{2,4}")
_GHSV = re.compile(
    r"(\d{1,4} ?,?\d{3},?\d?\d?\d?)\s*(h−1|h⁻¹|s⁻¹|m/s|mL/\(h·g\)|mL·g−1·h−1|/h|hr−1)"
)
_TEMPERATURE = re.compile(r"\b(\d+\.?\d*)\s*([−–-]|to)?\s*(\d+\.?\d*)?\s*(°C|K)\b(?!/[a-zA-Z]+)")


def by_paper(passage: Passage) -> Facts:
    """The patterns as the paper prints them, with every dash allowed in a range."""
    facts: Facts = set()
    for sentence in re.split(r"\. (?=[A-Z])", passage.text):
        found = []
        for low, _, high, unit in _TEMPERATURE.findall(sentence):
            found.append((float(low) + float(high or low)) / 2 + 273.15 * (unit != "K"))
        if not found and re.search(r"\b(ambient|room temperature)\b", sentence):
            found = [298.15]
        figures: Facts = set()
        for kind in _KINDS.values():
            for word in re.finditer(kind, sentence):
                for value in _VALUE.findall(sentence[max(0, word.start() - 20) : word.end() + 20]):
                    digits = float(re.sub(r"[^\d.]", "", value))
                    figures |= figure(
                        kind, digits if "%" in value else 100 * digits, next(iter(found), None)
                    )
        # Only the temperatures that the labels ask for are held against it.
        if figures or passage.kind == "reaction":
            facts = facts.union(figures, *map(temperature, found))
        if re.search("space velocity|GHSV", sentence):
            facts |= {("ghsv", int(re.sub(r"\D", "", x))) for x, _ in _GHSV.findall(sentence)}
    return facts


def score(
    half: str, folder: Path, extractor: Callable[[Passage], Facts], errors: bool = False
) -> dict[str, dict[str, float]]:
    labels, counts = read_labels(half), Counter[tuple[object, str]]()
    for passage in sample(folder, half):
        wanted, found = labels[passage.name], extractor(passage)
        for outcome, facts in (
            ("right", wanted & found),
            ("missed", wanted - found),
            ("wrong", found - wanted),
        ):
            counts.update((fact[0], outcome) for fact in facts)
        if errors and wanted != found:
            print(passage.name, passage.text)
            print(f"  missed {wanted - found}\n  wrong {found - wanted}")
    scores = {}
    for field in FIELDS:
        right, missed, wrong = (counts[field, x] for x in ("right", "missed", "wrong"))
        f1 = 2 * right / (2 * right + missed + wrong)
        scores[field] = {"labels": right + missed, "missed": missed, "wrong": wrong, "f1": f1}
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("half", choices=HALVES)
    parser.add_argument(
        "--errors", action="store_true", help="Print the passages that are misread."
    )
    given = parser.parse_args()
    folder = source_folder() / "scr" / "text"
    ours, theirs = (
        score(given.half, folder, by_zeolit, given.errors),
        score(given.half, folder, by_paper),
    )
    print(f"{len(read_labels(given.half))} passages")
    print("field        labels   zeolit F1 (missed, wrong)   paper F1 (missed, wrong)")
    for field in FIELDS:
        cells = (
            f"{x['f1']:.3f} ({x['missed']:3}, {x['wrong']:3})" for x in (ours[field], theirs[field])
        )
        print(f"{field:12} {ours[field]['labels']:6}   {'            '.join(cells)}")


if __name__ == "__main__":
    main()
