"""From the evidence for a fitted phase to the odds that it is really in the sample."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from zeolit.arrays import Floats, Mask
from zeolit.resources import REFERENCE

FILE = "xrd_judge.npz"
_MEMBERS, _HIDDEN = 5, 32


@dataclass(frozen=True, eq=False)
class Judge:
    """A network with one hidden layer, which has learnt from simulated samples alone."""

    low: Floats
    high: Floats
    """Evidence beyond what it has seen counts as the most that it has."""
    first: Floats
    first_bias: Floats
    second: Floats
    second_bias: Floats

    @classmethod
    def fit(cls, evidence: Floats, is_right: Mask) -> "Judge":
        """Several small networks, side by side as one wide one."""
        from sklearn.neural_network import MLPClassifier

        low, high = np.quantile(evidence, (0.0005, 0.9995), axis=0)
        inputs = _scaled(evidence, low, high)
        members = [
            MLPClassifier(_HIDDEN, alpha=0.03, batch_size=256, tol=3e-4, random_state=seed).fit(
                inputs, is_right
            )
            for seed in range(_MEMBERS)
        ]
        return cls(
            low,
            high,
            np.hstack([x.coefs_[0] for x in members]),
            np.hstack([x.intercepts_[0] for x in members]),
            np.vstack([x.coefs_[1] for x in members])[:, 0] / _MEMBERS,
            np.mean([x.intercepts_[1] for x in members], axis=0),
        )

    def log_odds(self, evidence: Floats) -> Floats:
        """For each row."""
        hidden = _scaled(evidence, self.low, self.high) @ self.first + self.first_bias
        return np.asarray(np.maximum(hidden, 0) @ self.second + self.second_bias)


@cache
def built_in_judge() -> Judge:
    """The one that ships."""
    with np.load(REFERENCE / FILE) as file:
        return Judge(**file)


def _scaled(evidence: Floats, low: Floats, high: Floats) -> Floats:
    return np.asarray(6 * ((evidence - low) / (high - low + 1e-12)).clip(0, 1) - 3)
