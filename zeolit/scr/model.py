"""A model of conversion or selectivity, with its held-out predictions and its records."""

from dataclasses import asdict, dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from zeolit.arrays import Floats, Ints
from zeolit.doi import parse_doi
from zeolit.learn.files import ModelFormat
from zeolit.resources import File
from zeolit.rows import Row, to_frame
from zeolit.scr.features import Encoder, Routes
from zeolit.scr.record import Record
from zeolit.scr.values import record_of

if TYPE_CHECKING:
    import pandas as pd

FORMAT = ModelFormat("zeolit SCR model", 1)
BASELINE = "mean"
COVERAGE = 0.8
_CONVINCING = 2.5
"""In standard errors. The better of two learners is tested, so 2 would pass noise too often."""
_BATCH = 10_000


@dataclass(frozen=True, eq=False)
class ScrModel:
    """Trees that predict `target` from a route."""

    target: str
    seed: int
    records_sha256: str
    learner: str
    """The one of `held_out` that `trees` are of."""
    settings: Row
    encoder: Encoder
    trees: bytes
    """XGBoost's JSON."""
    papers: list[str]
    records: list[Record]
    held_out: dict[str, Floats]
    """For each learner and the baseline, each record's prediction without its paper."""

    @cached_property
    def values(self) -> Floats:
        """The records' own."""
        return np.array([getattr(record, self.target) for record in self.records])

    @cached_property
    def routes(self) -> Routes:
        """The records as arrays."""
        return Routes.of(self.records)

    @cached_property
    def booster(self) -> Any:
        """The trees, loaded."""
        import xgboost

        return xgboost.Booster(model_file=bytearray(self.trees))

    @property
    def dois(self) -> list[str | None]:
        """Of each record."""
        return list(map(parse_doi, self.papers))

    @property
    def beats_baseline(self) -> bool:
        """Whether its held-out error is below the mean's by more than chance."""
        return self._beats(self.learner)

    @property
    def margins(self) -> Floats:
        """Added to a prediction, they hold `COVERAGE` of the held-out values."""
        ends = (1 - COVERAGE) / 2, (1 + COVERAGE) / 2
        return np.asarray(np.quantile(self.values - self.held_out[self.learner], ends))

    def predict(self, routes: Routes) -> Floats:
        """From 0 to 1."""
        parts = (routes.part(slice(n, n + _BATCH)) for n in range(0, len(routes), _BATCH))
        values = [self.booster.inplace_predict(self.encoder.features(part)) for part in parts]
        return np.concatenate(values, dtype=float).clip(0, 1)

    def scores(self) -> "pd.DataFrame":
        """The cross-validated R² and mean absolute error of each learner and the baseline."""
        return to_frame(
            {
                "learner": name,
                "features": None if name == BASELINE else self.encoder.encoding,
                "r2": 1 - np.mean((predicted - self.values) ** 2) / (self.values.var() or np.nan),
                "mae": np.abs(predicted - self.values).mean(),
                "beats_baseline": self._beats(name),
                "chosen": name == self.learner,
                "records": len(self.records),
                "papers": len(set(self.papers)),
            }
            for name, predicted in self.held_out.items()
        )

    def _beats(self, learner: str) -> bool:
        """A paper is one observation, as its records err together."""
        own, plain = ((self.held_out[x] - self.values) ** 2 for x in (learner, BASELINE))
        papers: Ints = np.unique(self.papers, return_inverse=True)[1]
        gains = np.bincount(papers, plain - own) / np.bincount(papers)
        return bool(gains.mean() > _CONVINCING * gains.std(ddof=1) / np.sqrt(len(gains)) + 1e-9)

    def to_bytes(self) -> bytes:
        """The content of its file."""
        return FORMAT.to_bytes(*self._parts())

    def save(self, path: File) -> None:
        """Write the model as NPZ."""
        FORMAT.save(path, *self._parts())

    def _parts(self) -> tuple[Row, Row]:
        names = "target", "seed", "records_sha256", "learner", "settings", "papers"
        about = {name: getattr(self, name) for name in names}
        about |= {"encoder": asdict(self.encoder), "records": [x.facts() for x in self.records]}
        about["learners"] = list(self.held_out)
        return about, {"trees": np.frombuffer(self.trees, np.uint8), **self.held_out}

    @classmethod
    def load(cls, path: File, content: bytes | None = None) -> "ScrModel":
        """Read a file that `save` or `zeolit scr train` wrote."""
        with FORMAT.opened(path, content) as (about, arrays):
            about["held_out"] = {name: arrays[name] for name in about.pop("learners")}
            about["encoder"] = Encoder(**about["encoder"])
            about["records"] = list(map(record_of, about["records"]))
            return cls(**about, trees=arrays["trees"].tobytes())
