"""Finding the phases of one pattern, one after another."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from zeolit.arrays import Floats, Ints
from zeolit.xrd.fitting import Fit, correlation, fit, target_of
from zeolit.xrd.judge import built_in_judge
from zeolit.xrd.library import Library, reflections
from zeolit.xrd.pattern import Pattern
from zeolit.xrd.radiation import Radiation
from zeolit.xrd.signals import Prepared, Signal, prepare
from zeolit.xrd.trials import Trial, trials

MOST_PHASES = 3
MATCH_LOG_ODDS = 0.0
_WORTH_A_LOOK = -3.0
_ODDS_PER_LOG_PAPERS, _USUAL_LOG_PAPERS = 0.3, 2.0
_REFINING_ROUNDS, _CLEARLY_BETTER = 8, 0.001


class Judged(NamedTuple):
    """A fitted phase, and the log of the odds that it is in the sample."""

    log_odds: float
    trial: Trial


class Matches(NamedTuple):
    """The phases that were found, in that order, and the best of each other identity."""

    found: list[Judged]
    others: list[Judged]


@dataclass(frozen=True, eq=False)
class Comparison:
    """A pattern, taken to be of one radiation, and a library."""

    pattern: Pattern
    radiation: Radiation
    library: Library

    @cached_property
    def prepared(self) -> Prepared:
        """Without its background."""
        return prepare(self.pattern, self.radiation.wavelength)

    def matches(self) -> Matches:
        """Each phase that is found is taken out, and the search goes on in what is left."""
        offered = np.arange(len(self.library.phases))
        signal, found = self.prepared.signal, list[Judged]()
        ranked = first = self._ranked(signal, offered)
        while ranked and ranked[0].log_odds > _WORTH_A_LOOK:
            found.append(ranked[0])
            if len(found) == MOST_PHASES:
                break
            signal = signal.without(ranked[0].trial.fit.profile)
            offered = offered[self.library.identities[offered] != self._identity(ranked[0])]
            ranked = self._ranked(signal, offered)
        found = self._confirmed(found)
        # Those that explain the same peaks as the best one have to share its odds.
        rival = np.logaddexp(0, first[0].log_odds) if found else 0
        others: dict[str, Judged] = {}
        for one in first:
            others.setdefault(self._identity(one), one._replace(log_odds=one.log_odds - rival))
        for one in found:
            others.pop(self._identity(one), None)
        return Matches(found, list(others.values()))

    def best_log_odds(self) -> float:
        """Of the likeliest single phase."""
        ranked = self._ranked(self.prepared.signal, np.arange(len(self.library.phases)))
        return ranked[0].log_odds if ranked else -np.inf

    def refined(self, found: list[Judged]) -> list[Fit]:
        """At the full resolution, each beside the others, and with Kα2 unless that fits worse."""
        lines, sharp = reflections(self.library, self.radiation.wavelength), self.prepared.sharp
        tube, coarse = self.radiation.as_tube, self.prepared.signal.q
        profiles = [np.interp(sharp.q, coarse, x.trial.fit.profile) for x in found]
        split, fits = tube.lines[-1][0] / tube.wavelength - 1, []
        for n, (_, (phase, filling, rough, *_)) in enumerate(found):
            signal = sharp.without(sum(profiles[:n] + profiles[n + 1 :], 0 * sharp.net))
            target = target_of(signal)
            single = fit(lines, phase, filling, rough.state, signal, target, 0.0, _REFINING_ROUNDS)
            # The measured width includes the doublet's own, which grows with q.
            own = np.sqrt(
                np.maximum(signal.width**2 - (split * signal.q) ** 2, signal.width**2 / 2)
            )
            signal = signal._replace(width=own)
            double = fit(
                lines, phase, filling, rough.state, signal, target, split, _REFINING_ROUNDS
            )
            without, with_it = (correlation(x.profile, signal, target) for x in (single, double))
            fits.append(single if without > with_it + _CLEARLY_BETTER else double)
            profiles[n] = fits[-1].profile
        return fits

    def _confirmed(self, found: list[Judged]) -> list[Judged]:
        """The first phase took some of the others' intensity, so each is judged again beside them.

        A phase gains from that only if another is sure already.
        """
        found = list(found)
        if len(found) > 1 and any(x.log_odds > MATCH_LOG_ODDS for x in found):
            for place, one in enumerate(found):
                others = [x.trial.fit.model_profile for x in found if x is not one]
                signal = self.prepared.signal.without(np.sum(others, axis=0))
                same = np.flatnonzero(self.library.identities == self._identity(one))
                for again in self._ranked(signal, same)[:1]:
                    found[place] = again._replace(log_odds=max(one.log_odds, again.log_odds))
        return [x for x in found if x.log_odds > MATCH_LOG_ODDS]

    def _ranked(self, signal: Signal, offered: Ints) -> list[Judged]:
        """A framework that many labs make is likelier than one that was made once."""
        lines = reflections(self.library, self.radiation.wavelength)
        if not (tried := trials(self.library, lines, signal, offered)):
            return []
        odds = built_in_judge().log_odds(np.array([x.evidence for x in tried]))
        odds += self._prior[[x.phase for x in tried]]
        return sorted(map(Judged, odds.tolist(), tried), key=_odds, reverse=True)

    @cached_property
    def _prior(self) -> Floats:
        is_known = [x.kind in ("idealized", "material") for x in self.library.phases]
        excess = np.log1p(self.library.papers) - _USUAL_LOG_PAPERS
        return np.asarray(_ODDS_PER_LOG_PAPERS * excess * is_known)

    def _identity(self, judged: Judged) -> str:
        return self.library.phases[judged.trial.phase].identity


def _odds(judged: Judged) -> float:
    return judged.log_odds
