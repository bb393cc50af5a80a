"""The model of Daeyaert, Ye and Deem (2019): small networks on 3D-MoRSE intensities."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np

from zeolit.arrays import Floats, Ints
from zeolit.errors import UsageError
from zeolit.osda.learning import Adam, Weights, scaling, sigmoid, standardised
from zeolit.parallel import Progress, map_in_processes, with_progress

VARIANTS = "plain", "weighted", "charged", "linear"
MEMBERS = 30
S_MAXES, S_STEPS, MOST_HIDDEN = (8.0, 16.0, 24.0, 32.0), (0.125, 0.25, 0.5, 1.0), 10
MAX_INTENSITIES, MAX_HIDDEN = 1025, 100
# The paper's cut-off of -15 kJ/mol belongs to its own energies, so a quantile stands for it.
_LOW_QUANTILE, _LOW_WEIGHT = 0.2, 4.0
_STEPS, _CHECK_EVERY, _RATE, _TEST_PARTS = 800, 10, 0.02, 5


@dataclass(frozen=True)
class PaperSettings:
    """The defaults are those of the paper's model 1b."""

    variant: str = "plain"
    """`weighted` to low energies, trained on `charged` molecules only, or with `linear` output."""
    s_max: float = 8.0
    s_step: float = 0.5
    hidden: int = 8

    def __post_init__(self) -> None:
        if self.variant not in VARIANTS:
            raise UsageError(f"the variant is one of {', '.join(VARIANTS)}, not {self.variant!r}")
        if not 0 < self.s_step <= self.s_max < self.s_step * MAX_INTENSITIES:
            raise UsageError(f"s_max must be 1 to {MAX_INTENSITIES - 1:,} times a positive s_step")
        if not 1 <= self.hidden <= MAX_HIDDEN:
            raise UsageError(f"there must be 1 to {MAX_HIDDEN} hidden nodes")

    @property
    def s(self) -> Floats:
        """The scattering parameters 0, Δs, … s_max, in 1/Å."""
        return np.arange(int(self.s_max / self.s_step + 1e-9) + 1, dtype=float) * self.s_step

    @property
    def weights(self) -> int:
        """Of one network."""
        return (len(self.s) + 2) * self.hidden + 1


def morse_intensities(conformers: Sequence[Floats], s: Floats) -> Floats:
    """For each conformer, I(s) = Σ sin(s r) / (s r) over its pairs of atoms."""
    from scipy.spatial.distance import pdist

    return np.array([np.sinc(s[:, None] * pdist(x) / np.pi).sum(axis=1) for x in conformers])


@dataclass(frozen=True, eq=False)
class MorseNetworks:
    """An ensemble for each framework, which is the first axis of every array."""

    input_scale: Floats
    energy_range: Floats
    first: Weights
    """By input and hidden node, member by member. The last row is the bias."""
    second: Weights
    """By member and hidden node. The last column is the bias."""

    def predict(self, intensities: Floats, indices: Ints, settings: PaperSettings) -> Floats:
        """By member, molecule and framework."""
        columns = []
        for n in indices:
            inputs = standardised(intensities, self.input_scale[n])
            output = _forward(inputs, self.first[n], self.second[n], settings)[1]
            columns.append(self.energy_range[n, 0] + np.ptp(self.energy_range[n]) * output.T)
        return np.stack(columns, axis=2)


class Sample(NamedTuple):
    """The molecules that have an energy in one framework."""

    conformers: list[Floats]
    energies: Floats
    skeletons: Ints


class Fit(NamedTuple):
    """One framework's ensemble, with the mean RMSE of its single networks."""

    settings: PaperSettings
    arrays: tuple[Floats, Floats, Weights, Weights]
    training_rmse: float
    test_rmse: float


def fit_ensemble(sample: Sample, settings: PaperSettings, seed: int) -> Fit:
    """Each network keeps its own fifth of the skeletons aside, and stops where it is best there."""
    random = np.random.default_rng(seed)
    intensities = morse_intensities(sample.conformers, settings.s)
    scale, ends = scaling(intensities), np.array([sample.energies.min(), sample.energies.max()])
    inputs = standardised(intensities, scale).astype(np.float32)
    targets = ((sample.energies - ends[0]) / (np.ptp(ends) or 1)).astype(np.float32)[:, None]
    groups = np.unique(sample.skeletons, return_inverse=True)[1]
    parts = np.column_stack([random.permutation(groups.max() + 1) for _ in range(MEMBERS)])
    is_test = parts[groups] % _TEST_PARTS == 0
    is_low = (targets <= np.quantile(targets, _LOW_QUANTILE)) & (settings.variant == "weighted")
    weights = np.where(is_low, _LOW_WEIGHT, 1).astype(np.float32)

    size, hidden = inputs.shape[1], settings.hidden
    first = random.standard_normal((size + 1, MEMBERS * hidden), np.float32) / size**0.5
    second = 0.3 * random.standard_normal((MEMBERS, hidden + 1), np.float32)
    best_first, best_second, least = first.copy(), second.copy(), np.full(MEMBERS, np.inf)
    optimiser = Adam([first, second])
    for step in range(_STEPS + 1):
        nodes, output = _forward(inputs, first, second, settings)
        if step % _CHECK_EVERY == 0:
            loss = ((output - targets) ** 2 * weights * is_test).sum(axis=0)
            better, least = loss < least, np.minimum(loss, least)
            np.copyto(best_first, first, where=np.repeat(better, hidden))
            best_second[better] = second[better]
        error = (output - targets) * weights * ~is_test
        if settings.variant != "linear":
            error *= output * (1 - output)
        back = error.T[:, None] * second[:, :-1, None] * nodes * (1 - nodes)
        back = back.reshape(MEMBERS * hidden, -1)
        to_first = np.vstack(((back @ inputs).T, back.sum(axis=1)))
        to_second = np.column_stack((np.einsum("mhi,im->mh", nodes, error), error.sum(axis=0)))
        optimiser.step([to_first, to_second], _RATE)

    squared = (_forward(inputs, best_first, best_second, settings)[1] - targets) ** 2
    training, test = (
        float(np.ptp(ends) * np.sqrt(squared.mean(axis=0, where=part)).mean())
        for part in (~is_test, is_test)
    )
    return Fit(settings, (scale, ends, best_first, best_second), training, test)


def search_settings(
    sample: Sample, variant: str, seed: int, jobs: int | None, progress: Progress
) -> list[Fit]:
    """The paper's grid, best first by the mean test RMSE."""
    grid = list(_grid(variant, len(sample.energies) * (_TEST_PARTS - 1) // _TEST_PARTS))
    fits = map_in_processes(partial(fit_ensemble, sample, seed=seed), grid, jobs)
    return sorted(with_progress(fits, len(grid), progress), key=lambda fit: fit.test_rmse)


def _grid(variant: str, training_molecules: int) -> Iterator[PaperSettings]:
    """Hidden nodes are added while there are fewer weights than molecules to train on."""
    smallest = PaperSettings(variant, min(S_MAXES), max(S_STEPS), 1)
    for s_max, s_step, hidden in product(S_MAXES, S_STEPS, range(1, MOST_HIDDEN + 1)):
        settings = replace(smallest, s_max=s_max, s_step=s_step, hidden=hidden)
        if settings.weights < training_molecules or settings == smallest:
            yield settings


def _forward(
    inputs: Weights, first: Weights, second: Weights, settings: PaperSettings
) -> tuple[Weights, Weights]:
    """The hidden nodes by member, node and molecule, and the output by molecule and member."""
    nodes = sigmoid(first[:-1].T @ inputs.T + first[-1, :, None])
    nodes = nodes.reshape(MEMBERS, settings.hidden, len(inputs))
    output = (second[:, None, :-1] @ nodes)[:, 0].T + second[:, -1]
    return nodes, output if settings.variant == "linear" else sigmoid(output)
