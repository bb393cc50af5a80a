"""Boosted trees of many classifiers, packed into flat arrays and evaluated together.

A tree is written as a sum over its splits. Let `last(n)` be the leaf reached from node n by always
going right. The tree's value is `last(root)`, plus `last(left) - last(right)` for each split on
the sample's path at which it goes left. Each split is then one short loop over all samples, with
no branch, which the compiler turns into vector instructions. The sums are kept in 32-bit fixed
point, which fits twice as many to a vector as doubles do, and rounds less than singles.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from zeolit.arrays import Floats, Ints
from zeolit.errors import UsageError
from zeolit.jit import kernel, unsigned

if TYPE_CHECKING:
    from xgboost import Booster

Singles = NDArray[np.float32]
Int32s = NDArray[np.int32]

LEAF = -1
MAX_DEPTH = 32
_SAMPLES_AT_ONCE = 512


@dataclass(frozen=True, eq=False)
class PackedTrees:
    """The trees of some binary classifiers, one after another, each in preorder."""

    feature: NDArray[np.int16]
    """The feature that a node splits on, or `LEAF`."""
    value: Singles
    """A split's threshold, below which a sample goes left, or a leaf's margin."""
    nodes: Ints
    """The number of nodes of each classifier."""

    def __len__(self) -> int:
        return len(self.nodes)

    @classmethod
    def from_booster(cls, booster: "Booster") -> "PackedTrees":
        """Pack a `binary:logistic` model. Trees with the same splits are added into one."""
        learner = json.loads(booster.save_raw("json"))["learner"]
        prior = float(learner["learner_model_param"]["base_score"].strip("[]"))
        merged: dict[tuple[tuple[int, float], ...], Floats] = {}
        merged[((LEAF, 0.0),)] = np.array([np.log(prior / (1 - prior))])
        for tree in learner["gradient_booster"]["model"]["trees"]:
            nodes = list(_preorder(tree, 0))
            splits = tuple((feature, 0.0 if feature == LEAF else x) for feature, x in nodes)
            leaves = np.array([x if feature == LEAF else 0 for feature, x in nodes], np.float32)
            merged[splits] = merged.get(splits, np.zeros(len(nodes))) + leaves
        feature, threshold = np.concatenate(list(merged)).T
        value = threshold + np.concatenate(list(merged.values()))
        return cls(feature.astype(np.int16), value.astype(np.float32), np.array([len(value)]))

    @classmethod
    def constant(cls, margin: float) -> "PackedTrees":
        """A classifier that is one leaf."""
        return cls(np.array([LEAF], np.int16), np.array([margin], np.float32), np.array([1]))

    @classmethod
    def join(cls, parts: Sequence["PackedTrees"]) -> "PackedTrees":
        """The classifiers of all parts, in order."""
        return cls(
            np.concatenate([part.feature for part in parts]),
            np.concatenate([part.value for part in parts]),
            np.concatenate([part.nodes for part in parts]),
        )

    def part(self, start: int, stop: int) -> "PackedTrees":
        """Some of the classifiers."""
        own = slice(self.nodes[:start].sum(), self.nodes[:stop].sum())
        return PackedTrees(self.feature[own], self.value[own], self.nodes[start:stop])

    def check(self, features: int) -> None:
        """Raise `ValueError` unless the arrays are whole trees on this many features."""
        ends = np.cumsum(self.nodes)
        if not (
            self.feature.shape == self.value.shape == (ends[-1],)
            and self.nodes.min() > 0
            and LEAF <= self.feature.min() <= self.feature.max() < features
            and np.isfinite(self.value).all()
            and len(self._splits[0]) == len(self)
        ):
            raise ValueError("the trees are malformed")

    def probabilities(self, X: NDArray[Any]) -> Floats:
        """The probability of the positive class: a row for each sample, a column per classifier."""
        if X.shape[1] <= self._last_feature or not np.isfinite(X).all():
            raise UsageError(f"the trees need {self._last_feature + 1} finite features")
        margins = np.empty((len(X), len(self)))
        for start in range(0, len(X), _SAMPLES_AT_ONCE):
            block = slice(start, start + _SAMPLES_AT_ONCE)
            # XGBoost, too, compares in single precision.
            columns = np.ascontiguousarray(X[block].T, np.float32)
            margins[block] = _margins(columns, *self._splits).T
        return np.asarray(1 / (1 + np.exp(-margins)))

    @cached_property
    def _last_feature(self) -> int:
        return int(self.feature.max())

    @cached_property
    def _splits(self) -> tuple[Floats, Ints, Int32s, Singles, Floats, Int32s]:
        bias, stops, links, threshold, gain = _list_splits(self.feature, self.value, self.nodes)
        return bias, stops, links, threshold, *_fixed_point(stops[: len(bias)], gain)


def _preorder(tree: dict[str, Any], node: int) -> Iterator[tuple[int, float]]:
    """In XGBoost's JSON, a leaf has no left child and keeps its value as its split condition."""
    is_leaf = tree["left_children"][node] == -1
    yield LEAF if is_leaf else tree["split_indices"][node], tree["split_conditions"][node]
    if not is_leaf:
        yield from _preorder(tree, tree["left_children"][node])
        yield from _preorder(tree, tree["right_children"][node])


@kernel
def _list_splits(
    feature: NDArray[np.int16], value: Singles, nodes: Ints
) -> tuple[Floats, Ints, Int32s, Singles, Floats]:
    """Each classifier's bias and last split, then each split's links, threshold and gain.

    The links are its feature, the slot that says which samples reach it, and whether its children
    need slots. A split at depth d fills slots 2d + 1 (left) and 2d + 2; slot 0 holds every sample.
    The biases come back empty if the arrays are not whole trees.
    """
    bias, stops = np.zeros(len(nodes)), np.empty(len(nodes), np.int64)
    links = np.empty((len(feature), 3), np.int32)
    threshold, gain = np.empty(len(feature), np.float32), np.empty(len(feature))
    path, gone_right = np.empty(MAX_DEPTH, np.int64), np.empty(MAX_DEPTH, np.int64)
    node = count = depth = 0
    for classifier in range(len(nodes)):
        for _ in range(nodes[classifier]):
            if feature[node] == LEAF:
                while depth > 0 and gone_right[depth - 1]:
                    depth -= 1
                    gain[path[depth]] -= value[node]
                if depth == 0:
                    bias[classifier] += value[node]
                else:
                    gain[path[depth - 1]], gone_right[depth - 1] = value[node], 1
            elif depth < MAX_DEPTH:
                slot = 2 * depth - 1 + gone_right[depth - 1] if depth else 0
                links[count, 0], links[count, 1], links[count, 2] = feature[node], slot, 0
                if depth:
                    links[path[depth - 1], 2] = 1
                threshold[count], path[depth], gone_right[depth] = value[node], count, 0
                count, depth = count + 1, depth + 1
            else:
                break
            node += 1
        if depth:
            return bias[:0], stops, links, threshold, gain
        stops[classifier] = count
    return bias, stops, links[:count], threshold[:count], gain[:count]


@kernel
def _fixed_point(stops: Ints, gain: Floats) -> tuple[Floats, Int32s]:
    """Each classifier's unit, as small as keeps any sum in range, and the gains in that unit."""
    unit, steps = np.empty(len(stops)), np.empty(len(gain), np.int32)
    for classifier in range(len(stops)):
        splits = range(stops[classifier - 1] if classifier else 0, stops[classifier])
        up = down = 1e-9
        for split in splits:
            up, down = up + max(gain[split], 0.0), down - min(gain[split], 0.0)
        unit[classifier] = max(up, down) / (2.0**31 - len(splits) - 1)
        for split in splits:
            steps[split] = round(gain[split] / unit[classifier])
    return unit, steps


@kernel
def _margins(
    columns: Singles,
    bias: Floats,
    stops: Ints,
    links: Int32s,
    threshold: Singles,
    unit: Floats,
    steps: Int32s,
) -> Floats:
    samples = unsigned(columns.shape[1])
    margins, total = np.empty((len(bias), columns.shape[1])), np.zeros(columns.shape[1], np.int32)
    reached = np.full((2 * MAX_DEPTH + 1, columns.shape[1]), -1, np.int32)  # every bit, or none
    for classifier in range(len(bias)):
        for split in range(stops[classifier - 1] if classifier else 0, stops[classifier]):
            feature, slot = unsigned(links[split, 0]), unsigned(links[split, 1])
            limit, step = threshold[split], steps[split]
            if links[split, 2]:
                left = unsigned((links[split, 1] + 1) // 2 * 2 + 1)
                for sample in range(samples):
                    here = reached[slot, sample]
                    goes_left = here & -np.int32(columns[feature, sample] < limit)
                    reached[left, sample] = goes_left
                    reached[left + unsigned(1), sample] = here ^ goes_left
                    total[sample] += step & goes_left
            else:
                for sample in range(samples):
                    goes_left = reached[slot, sample] & -np.int32(columns[feature, sample] < limit)
                    total[sample] += step & goes_left
        for sample in range(samples):
            margins[classifier, sample] = bias[classifier] + unit[classifier] * total[sample]
            total[sample] = 0
    return margins
