"""Telling when two readings of a paper describe the same synthesis.

Spans are no help, as they shift with every edit and differ between formats. Values and wording are.
"""

import math
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from zeolit.store.recipe import Recipe
from zeolit.store.rows import fingerprint

_SHORTEST_SENTENCE = 20


def letters(text: str) -> str:
    """Only the letters and digits, which is all that a PDF and its XML agree on."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


@dataclass(frozen=True)
class _Reading:
    recipe: Recipe
    fingerprint: str
    osda: str
    sentence: str
    """The one that most of the gel was read from."""
    passage: str

    @classmethod
    def of(cls, recipe: Recipe) -> "_Reading":
        gel = Counter(x.quote for x in recipe.evidence if x.field in ("element", "gel", "row"))
        sentence = letters(gel.most_common(1)[0][0]) if gel else ""
        passage = letters("".join(dict.fromkeys(x.quote for x in recipe.evidence)))
        return cls(recipe, fingerprint(recipe), letters(recipe.osda or ""), sentence, passage)


def pair_up(
    earlier: Sequence[Recipe], later: Sequence[Recipe], apart: Sequence[Collection[str]] = ()
) -> dict[int, int]:
    """For each later recipe that repeats an earlier one, the index of that one.

    Recipes with equal values pair first. The rest pair one to one, the most alike first, so that
    the rows of a table aren't all taken for one of them. `apart` has, for each earlier recipe, the
    fingerprints of recipes that are known to be other syntheses.
    """
    old, new = list(map(_Reading.of, earlier)), list(map(_Reading.of, later))
    equal = {reading.fingerprint: index for index, reading in enumerate(old)}
    pairs = {j: equal[x.fingerprint] for j, x in enumerate(new) if x.fingerprint in equal}
    taken = {new[j].fingerprint for j in pairs}

    unpaired = defaultdict(list)
    for j, reading in enumerate(new):
        if j not in pairs:
            unpaired[reading.recipe.phase].append(j)
    candidates = [
        (-likeness, i, j)
        for fact, i in equal.items()
        if fact not in taken
        for j in unpaired[old[i].recipe.phase]
        if not (apart and new[j].fingerprint in apart[i])
        and (likeness := _likeness(old[i], new[j])) is not None
    ]
    chosen: dict[str, int] = {}
    for _, i, j in sorted(candidates):
        if old[i].fingerprint not in taken and new[j].fingerprint not in chosen:
            taken.add(old[i].fingerprint)
            chosen[new[j].fingerprint] = i
    return pairs | {j: chosen[x.fingerprint] for j, x in enumerate(new) if x.fingerprint in chosen}


def _likeness(one: _Reading, other: _Reading) -> int | None:
    """Higher for a better match; None unless they share their sentence or agree in every value."""
    a, b = one.recipe, other.recipe
    numbers = [(a.gel[name], b.gel[name]) for name in a.gel.keys() & b.gel.keys()]
    numbers += [(x, y) for x, y in _conditions(a, b) if x is not None and y is not None]
    agreements = [math.isclose(x, y, rel_tol=1e-3) for x, y in numbers]
    agreements += [a.elements == b.elements, a.failed == b.failed]
    # One reading may have resolved an abbreviation that the other has left as it stands.
    agreements.append(
        one.osda in other.osda + other.passage or other.osda in one.osda + one.passage
    )
    same_words = any(
        len(x.sentence) >= _SHORTEST_SENTENCE and x.sentence in y.passage
        for x, y in ((one, other), (other, one))
    )
    if not same_words and not all(agreements):
        return None
    return 2 * same_words + sum(1 if agrees else -2 for agrees in agreements)


def _conditions(a: Recipe, b: Recipe) -> list[tuple[float | None, float | None]]:
    return [(a.temperature_k, b.temperature_k), (a.time_h, b.time_h)]
