"""Predicting how well molecules bind in a framework, and where they would rather go."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, tee
from typing import TYPE_CHECKING

import numpy as np

from zeolit.arrays import Floats, Mask
from zeolit.crystal.inputs import Inputs
from zeolit.errors import OnFailure, raise_failure
from zeolit.osda.describing import Described, describe_all
from zeolit.osda.hosts import Host
from zeolit.osda.known import tanimoto
from zeolit.osda.literature import built_in_literature
from zeolit.osda.model import ModelChoice, OsdaModel, choose_model
from zeolit.osda.molecules import MoleculeError
from zeolit.osda.reading import Listed, Molecules, read_molecules
from zeolit.rows import Row, to_frame

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = (
    *("framework", "energy", "energy_kind", "uncertainty", "in_domain", "rank", "ranked_among"),
    *("competitors", "is_known", "similarity"),
)
_BATCH = 64


@dataclass(frozen=True, eq=False)
class Assessor:
    """A model and one framework."""

    model: OsdaModel
    host: Host

    def rows(self, molecules: Sequence[Described]) -> Iterator[Row]:
        """The `COLUMNS` of each molecule. One outside the domain has no rank."""
        hosts = [self.host, *self.model.hosts]
        similarity = tanimoto(np.array([x.fingerprint for x in molecules]), self.known_fingerprints)
        scores = self.model.score(molecules, hosts)
        for n, (energy, uncertainty, in_domain) in enumerate(zip(*scores, strict=True)):
            better = np.flatnonzero(in_domain & (energy < energy[0] - 1e-6))
            # A known molecule must not lose to itself by a rounding error.
            rank = int(np.searchsorted(self.ladder, energy[0] - 1e-6)) + 1
            values = (
                *(self.host.name, round(float(energy[0]), 3), "predicted"),
                *(round(float(uncertainty[0]), 3), bool(in_domain[0])),
                *(rank if in_domain[0] else None, len(self.ladder)),
                [hosts[other].name for other in better[energy[better].argsort()]],
                *(molecules[n].key in self._keys, round(float(similarity[n].max()), 3)),
            )
            yield dict(zip(COLUMNS, values, strict=True))

    @cached_property
    def ladder(self) -> Floats:
        """The energies that a molecule is ranked among."""
        return self.model.known_ladder(self.host)

    @cached_property
    def known_fingerprints(self) -> Mask:
        """Of the model's molecules and the literature's."""
        packed = np.vstack((self.model.known.fingerprints, built_in_literature().fingerprints))
        return np.unpackbits(np.unique(packed, axis=0), axis=1).astype(bool)

    @cached_property
    def _keys(self) -> set[str]:
        return {*self.model.known.keys, *built_in_literature().keys}


def predict(
    molecules: Molecules,
    framework: Inputs | None = None,
    *,
    model: ModelChoice = None,
    jobs: int | None = None,
    on_failure: OnFailure = raise_failure,
) -> "pd.DataFrame":
    """A row for each molecule, with its predicted `energy` in kJ/mol SiO2; lower binds better.

    `molecules` are SMILES, RDKit molecules or files. `framework` is a code or a structure.
    """
    rows = predict_rows(molecules, framework, model, jobs, on_failure)
    return to_frame(rows, ("smiles", "name", *COLUMNS)).astype({"rank": "Int64"})


def predict_rows(
    molecules: Molecules,
    framework: Inputs | None,
    model: ModelChoice,
    jobs: int | None,
    on_failure: OnFailure,
) -> Iterator[Row]:
    """The rows of `predict`, streamed."""
    chosen = choose_model(model)
    assessor = Assessor(chosen, chosen.host(framework))
    pairs = _described(read_molecules(molecules, on_failure), jobs, on_failure)
    while batch := list(islice(pairs, _BATCH)):
        for (listed, _), row in zip(batch, assessor.rows([x for _, x in batch]), strict=True):
            yield {"smiles": listed.given, "name": listed.name} | row


def _described(
    molecules: Iterator[Listed], jobs: int | None, on_failure: OnFailure
) -> Iterator[tuple[Listed, Described]]:
    first, second = tee(molecules)
    for listed, outcome in zip(first, describe_all((x.smiles for x in second), jobs), strict=True):
        if isinstance(outcome, MoleculeError):
            on_failure(listed.failure(outcome))
        else:
            yield listed, outcome
