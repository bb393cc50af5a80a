"""OSDAs: held-out errors beside the paper's model, a check against recipes, and the search.

ZEOLIT_DATA=… python benchmarks/osda.py [errors] [recipes] [search] [speed]
"""

import sys
import time
from collections import defaultdict
from functools import partial
from random import Random

import numpy as np
from rdkit import Chem
from rdkit.Chem import AllChem
from scipy.stats import rankdata
from timing import measured_command

from zeolit.descriptors.known import known_frameworks
from zeolit.errors import raise_failure
from zeolit.learn.splits import FOLDS, random_folds
from zeolit.osda import paper, reactions
from zeolit.osda.describing import Described, describe_all
from zeolit.osda.evolution import Search
from zeolit.osda.filters import Filters
from zeolit.osda.graph import GRAPH_FEATURES
from zeolit.osda.model import built_in_model
from zeolit.osda.reference import ENERGIES, osdas_in
from zeolit.osda.routes import MAX_STEPS, Catalogue
from zeolit.osda.table import EnergyTable, read_pairs
from zeolit.osda.training import fitted, hosts_of, paper_samples
from zeolit.parallel import map_in_processes, silently
from zeolit.resources import source_folder
from zeolit.store.recipe_tables import read_recipes


def rmse(differences: np.ndarray) -> str:
    return f"{np.sqrt(np.nanmean(differences**2)):.2f}"


def errors() -> None:
    """A fold holds whole skeletons, so a molecule's stereoisomers leave with it."""
    pairs = read_pairs(source_folder() / ENERGIES, None, None, raise_failure)
    table = EnergyTable.of(pairs, None, print)
    print(f"{len(table.smiles)} of {len({pair[1] for pair in pairs})} molecules are featurised")
    hosts, bea = hosts_of(table, [], None), table.frameworks.index("BEA")
    folds = random_folds(table.skeletons.max() + 1, 0)[table.skeletons]
    host_folds = random_folds(len(hosts), 0)
    predicted = defaultdict(lambda: np.full(table.energies.shape, np.nan))
    for fold in range(FOLDS):
        test, new = folds == fold, host_folds == fold
        model = fitted(table.part(~test), hosts, None, 0, None)
        own = [table.frameworks.index(host.name) for host in model.hosts]
        cells, features = np.ix_(test, own), table.features[test]
        predicted["default"][cells], predicted["bar"][cells], _ = model.score_features(
            features, model.hosts
        )
        bonds = features[:, : len(GRAPH_FEATURES)]
        predicted["quick"][cells] = model.score_features(bonds, model.hosts).energy
        predicted["mean"][cells] = np.nanmean(table.energies[np.ix_(~test, own)], axis=0)

        new &= np.isfinite([host.pores[0] for host in hosts])
        model = fitted(table.part(~test, ~new), hosts, None, 0, None)
        scores = model.score_features(table.features, [hosts[n] for n in np.flatnonzero(new)])
        predicted["new framework"][np.ix_(~test, new)] = scores.energy[~test]
        predicted["new framework and molecule"][np.ix_(test, new)] = scores.energy[test]
        others = np.ma.masked_invalid(table.energies[:, ~new]).mean(axis=1).filled(np.nan)
        predicted["new framework, the molecule's mean"][np.ix_(~test, new)] = others[~test, None]
    bar = predicted.pop("bar")
    for name, values in predicted.items():
        gaps = values - table.energies
        print(f"{name}: RMSE {rmse(gaps[:, bea])} on BEA, {rmse(gaps)} on all pairs", flush=True)
    within = np.abs(predicted["default"] - table.energies) / bar
    print(f"{(within <= 1).sum() / np.isfinite(within).sum():.0%} are within their error bar")
    paper_errors(
        table.part(frameworks=np.arange(len(hosts)) == bea),
        folds[np.isfinite(table.energies[:, bea])],
    )


def paper_errors(table: EnergyTable, folds: np.ndarray) -> None:
    """The search over settings sees every fold, which favours the paper's model."""
    (whole,) = paper_samples(table)
    groups = [whole.energies[whole.skeletons == x] for x in np.unique(whole.skeletons)]
    squares = sum(((x - x.mean()) ** 2).sum() for x in groups)
    print(f"Stereoisomers differ by {np.sqrt(squares / (len(folds) - len(groups))):.2f} (SD)")
    searched = paper.search_settings(whole, "plain", 0, None, silently)[0].settings
    is_charged = table.features[:, GRAPH_FEATURES.index("charge")] > 0
    for settings in (*map(paper.PaperSettings, paper.VARIANTS), searched):
        usable = is_charged | (settings.variant != "charged")
        samples = [paper_samples(table.part((folds != n) & usable))[0] for n in range(FOLDS)]
        fits = map_in_processes(
            partial(paper.fit_ensemble, settings=settings, seed=0), samples, None
        )
        intensities, gaps = paper.morse_intensities(whole.conformers, settings.s), -whole.energies
        for fold, fit in enumerate(fits):
            networks = paper.MorseNetworks(*(x[None] for x in fit.arrays))
            gaps[folds == fold] += networks.predict(intensities[folds == fold], [0], settings).mean(
                0
            )[:, 0]
        print(f"{settings}: RMSE {rmse(gaps[usable])} on BEA", flush=True)


def recipes() -> None:
    """Where a framework's own OSDAs rank among all that recipes use alone. Chance is 50%."""
    used = defaultdict(set)
    for recipe in read_recipes(source_folder() / "recipes/synthesis-complete.xlsx", print)[1]:
        if recipe.smiles and recipe.framework and len(found := osdas_in(recipe.smiles)) == 1:
            used[recipe.framework].update(found)
    smiles = sorted(set().union(*used.values()))
    described = dict(zip(smiles, describe_all(smiles, None), strict=True))
    pool = {x.key: x for x in described.values() if isinstance(x, Described)}
    features, model = np.array([x.features for x in pool.values()]), built_in_model()
    codes, shares = {*known_frameworks().codes, *(host.name for host in model.hosts)}, []
    for code, molecules in sorted(used.items()):
        own = np.isin(list(pool), [getattr(described[x], "key", "") for x in molecules])
        if own.sum() >= 5 and code in codes:
            energy, _, fits = (x[:, 0] for x in model.score_features(features, [model.host(code)]))
            shares.append((rankdata(energy + 1000 * ~fits)[own].mean() - 0.5) / len(pool))
    print(
        f"{len(shares)} frameworks' own OSDAs are on average {np.mean(shares):.0%} down the list "
        f"of {len(pool)}; {np.sum(np.array(shares) < 0.5)} beat chance"
    )


def new_search(code: str, seed: int, evolves: bool = True) -> Search:
    model, catalogue = built_in_model(), Catalogue.read(None, raise_failure)
    return Search(model, model.host(code), catalogue, Filters(), MAX_STEPS, seed, evolves)


def search() -> None:
    """The mean predicted energy of the best 100, after 10,000 trials."""
    for code in ("BEA", "CHA"):
        for evolves in (True, False):
            ends = [
                list(new_search(code, n, evolves).run(10_000, None, None))[-1] for n in range(5)
            ]
            means = [np.mean([x.energy for x in end.best[:100]]) for end in ends]
            print(code, "evolved" if evolves else "random", np.round(means, 2), flush=True)


def speed() -> None:
    """On one core, and then the whole command on all."""
    list(new_search("MFI", 0).run(100, None, 1))
    started = time.perf_counter()
    *_, found = new_search("BEA", 0).run(100_000, None, 1)
    whole = time.perf_counter() - started
    molecules = [x.route.smiles for x in found.best]

    reactions.molecule.cache_clear()
    uncached, started = new_search("BEA", 0), time.perf_counter()
    for start in range(0, len(molecules), 20):
        uncached.energies(molecules[start : start + 20])
    scoring, started = (time.perf_counter() - started) / len(molecules), time.perf_counter()
    for smiles in Random(0).sample(molecules, 300):
        molecule = Chem.AddHs(Chem.MolFromSmiles(smiles))
        if AllChem.EmbedMolecule(molecule, randomSeed=1, maxAttempts=5) == 0:
            AllChem.MMFFOptimizeMolecule(molecule)
    conformer = (time.perf_counter() - started) / 300
    each = whole / len(found.scored)
    print(
        f"100,000 trials in {whole:.0f} s: {100_000 / whole:,.0f} a second, with "
        f"{len(found.scored):,} distinct molecules through the filters\n"
        f"A conformer takes {1000 * conformer:.1f} ms. Scoring takes {1000 * scoring:.2f} ms "
        f"({conformer / scoring:.0f}×), and the whole search {1000 * each:.2f} ms "
        f"({conformer / each:.1f}×), for each such molecule"
    )
    print("osda design:", measured_command("osda", "design", "--framework", "BEA"))
    print("osda predict, one:", measured_command("osda", "predict", "CCN", "--framework", "BEA"))


if __name__ == "__main__":
    for part in sys.argv[1:] or ("errors", "recipes", "search", "speed"):
        globals()[part]()
