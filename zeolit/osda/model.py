"""A model of binding energies with its domain and its error bar, and its file."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from zeolit.arrays import Floats, Ints, Mask
from zeolit.crystal.inputs import Inputs
from zeolit.errors import StructureError, UsageError
from zeolit.learn.files import ModelFormat
from zeolit.osda.graph import COLUMN, GRAPH_FEATURES
from zeolit.osda.hosts import Host, find_host
from zeolit.osda.known import KnownMolecules
from zeolit.osda.paper import MorseNetworks, PaperSettings, morse_intensities
from zeolit.osda.towers import NEW, Towers
from zeolit.resources import REFERENCE, File
from zeolit.text import some_of

if TYPE_CHECKING:
    from zeolit.osda.describing import Described

FORMAT = ModelFormat("zeolit OSDA model", 1)
BUILT_IN_FILE = "osda.npz"


class Scores(NamedTuple):
    """Each is by molecule and host."""

    energy: Floats
    """Predicted, in kJ/mol SiO2."""
    uncertainty: Floats
    in_domain: Mask


@dataclass(frozen=True, eq=False)
class Limits:
    """Each array has a value for each framework of the table, and a last one for a new one."""

    volume: Floats
    """Of the largest molecule that has an energy there."""
    least_odds: Floats
    """The log of the odds of fitting, below which a molecule is unlike those that fit."""
    error: Floats
    """The RMSE for held-out molecules or, in the last place, held-out frameworks."""
    growth: Floats
    """The error is this polynomial of a molecule's strangeness times `error`."""
    baseline_error: Floats
    """Of predicting the mean energy."""


@dataclass(frozen=True, eq=False)
class OsdaModel:
    """Predicts the binding energy of a molecule in a framework."""

    method: str
    seed: int
    energies_sha256: str
    hosts: list[Host]
    known: KnownMolecules
    limits: Limits
    quick: Towers
    """It needs no conformer, and so serves the search."""
    fitting: Towers
    """Whether the table would have an energy for a pair. It has none where a molecule won't fit."""
    networks: Towers | MorseNetworks
    known_energies: Floats
    """What the paper's networks predict for the known molecules. It is empty for the default."""
    paper: PaperSettings | None = None

    def host(self, framework: Inputs | None) -> Host:
        """The framework that a code, a name in the table or a structure stands for."""
        names = some_of([host.name for host in self.hosts], 10)
        if framework is None:
            if len(self.hosts) > 1:
                raise UsageError("name the framework: an IZA code, or a structure's file")
            return self.hosts[0]
        try:
            host = find_host(framework, self.hosts)
        except StructureError as error:
            raise UsageError(f"{error}. The model's own frameworks are {names}") from None
        if self.indices([host])[0] == NEW and np.isnan(self.limits.error[NEW]):
            raise UsageError(f"this model knows only {names}, and can't score {host.name}")
        return host

    def indices(self, hosts: Sequence[Host]) -> Ints:
        """The place of each in the table, or `NEW`."""
        places = {host[:2]: n for n, host in enumerate(self.hosts)}
        return np.array([places.get(host[:2], NEW) for host in hosts])

    def score(self, molecules: Sequence["Described"], hosts: Sequence[Host]) -> Scores:
        """For molecules with their conformers."""
        features = np.array([x.features for x in molecules])
        if isinstance(self.networks, MorseNetworks):
            assert self.paper
            intensities = morse_intensities([x.positions for x in molecules], self.paper.s)
            energy = self.networks.predict(intensities, self.indices(hosts), self.paper).mean(0)
        else:
            energy = self._mean(self.networks, features, hosts)
        scores = self._judged(energy, features, hosts)
        scores.in_domain[[not x.elements <= {*self.known.elements} for x in molecules]] = False
        return scores

    def score_features(self, features: Floats, hosts: Sequence[Host]) -> Scores:
        """With only the `GRAPH_FEATURES`, it is the quick network that scores."""
        towers = self.quick if features.shape[1] == len(GRAPH_FEATURES) else self.networks
        assert isinstance(towers, Towers)
        return self._judged(self._mean(towers, features, hosts), features, hosts)

    def known_ladder(self, host: Host) -> Floats:
        """The predicted energy of each known skeleton that fits, at its best, in rising order."""
        if self.paper:
            energy = self.known_energies[:, self.indices([host])]
            scores = self._judged(energy, self.known.features, [host])
        else:
            scores = self.score_features(self.known.features, [host])
        order = np.flatnonzero(scores.in_domain[:, 0])
        order = order[scores.energy[order, 0].argsort()]
        return np.sort(scores.energy[order[np.unique(self.known.keys[order], True)[1]], 0])

    def _mean(self, towers: Towers, features: Floats, hosts: Sequence[Host]) -> Floats:
        vectors = towers.framework_vectors(np.array([x.pores for x in hosts]), self.indices(hosts))
        return np.asarray(towers.predict(features, vectors).mean(axis=0))

    def _judged(self, energy: Floats, features: Floats, hosts: Sequence[Host]) -> Scores:
        own, limits = self.indices(hosts), self.limits
        strangeness = self.known.strangeness(features)[:, None]
        in_domain = (
            (strangeness <= 1)
            & (features[:, [COLUMN["volume"]]] <= limits.volume[own])
            & (self._mean(self.fitting, features, hosts) >= limits.least_odds[own])
        )
        return Scores(energy, limits.error[own] * np.polyval(limits.growth, strangeness), in_domain)

    def save(self, path: File) -> None:
        """Write the model as NPZ."""
        about: dict[str, Any] = {x.name: getattr(self, x.name) for x in fields(self)[:3]}
        about |= {"hosts": [x[:2] for x in self.hosts], "paper": self.paper and asdict(self.paper)}
        arrays = {
            f"{part}.{x.name}": getattr(getattr(self, part), x.name)
            for part, kind in _parts(self.paper).items()
            for x in fields(kind)
        }
        arrays |= {"pores": [x.pores for x in self.hosts], "known_energies": self.known_energies}
        FORMAT.save(path, about, arrays)

    @classmethod
    def load(cls, path: File) -> "OsdaModel":
        """Read a file that `save` or `zeolit osda train` wrote."""
        with FORMAT.opened(path) as (about, arrays):
            named = zip(about["hosts"], arrays["pores"], strict=True)
            about["hosts"] = [Host(name, key, pores) for (name, key), pores in named]
            about["paper"] = about["paper"] and PaperSettings(**about["paper"])
            for part, kind in _parts(about["paper"]).items():
                about[part] = kind(*(arrays[f"{part}.{x.name}"] for x in fields(kind)))
            return cls(**about, known_energies=arrays["known_energies"])


ModelChoice = OsdaModel | File | None


def choose_model(model: ModelChoice) -> OsdaModel:
    """The given model, or else the built-in one."""
    if model is None:
        return built_in_model()
    return model if isinstance(model, OsdaModel) else OsdaModel.load(model)


@cache
def built_in_model() -> OsdaModel:
    """The default method, trained on the OSDB's binding energies."""
    return OsdaModel.load(REFERENCE / BUILT_IN_FILE)


def _parts(paper: PaperSettings | None) -> dict[str, Any]:
    networks = MorseNetworks if paper else Towers
    shared = {"known": KnownMolecules, "limits": Limits, "quick": Towers, "fitting": Towers}
    return shared | {"networks": networks}
