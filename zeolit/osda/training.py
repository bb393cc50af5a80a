"""Training a model on a table of binding energies."""

import hashlib
import logging
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits

from zeolit.arrays import Floats, Ints
from zeolit.crystal.codes import parse_code
from zeolit.crystal.inputs import Inputs
from zeolit.crystal.reading import read
from zeolit.errors import OnFailure, StructureError, TableError, UsageError, raise_failure
from zeolit.learn.splits import FOLDS, random_folds
from zeolit.osda import paper as morse
from zeolit.osda.graph import COLUMN, GRAPH_FEATURES
from zeolit.osda.hosts import Host, framework_label, read_hosts
from zeolit.osda.known import KnownMolecules
from zeolit.osda.learning import scaling
from zeolit.osda.model import Limits, OsdaModel
from zeolit.osda.table import EnergyTable, read_pairs
from zeolit.osda.towers import NEW, Lesson, Towers, fit_member
from zeolit.parallel import Progress, map_in_processes, silently, with_progress
from zeolit.resources import File
from zeolit.text import some_of

METHODS = "default", "paper"
LEAST_MOLECULES = 10
LEAST_HOSTS = 20
"""With fewer frameworks that have a structure, a model doesn't score new ones."""
_MEMBERS, _QUICK_MEMBERS, _FITTING_MEMBERS = 5, 2, 2
_UNUSUAL = 0.05
_PRIOR_PAIRS = 20


def train(
    table: File,
    *,
    method: str = "default",
    framework: str | None = None,
    energy: str | None = None,
    structures: Inputs = (),
    paper: morse.PaperSettings | None = None,
    search: bool = False,
    seed: int = 0,
    jobs: int | None = None,
    on_failure: OnFailure = raise_failure,
    progress: Progress = silently,
) -> OsdaModel:
    """Learn from a table of SMILES, frameworks and energies, or from one `framework` of it.

    `structures` are those of frameworks that have no IZA code, named as in the table. `paper` and
    `search` set or search the settings of the paper's method.
    """
    if method not in METHODS:
        raise UsageError(f"the method is one of {', '.join(METHODS)}, not {method!r}")
    if method != "paper" and (paper or search):
        raise UsageError("the variant, its settings and their search need the method 'paper'")
    pairs = read_pairs(table, framework, energy, on_failure)
    if framework is not None:
        labels = {name: framework_label(name) for name in {pair[2] for pair in pairs}}
        pairs = [x for x in pairs if labels[x[2]].lower() == framework_label(framework).lower()]
        if labels and not pairs:
            others = some_of(sorted(set(labels.values())))
            raise TableError(f"{table} has no energy for {framework}. It has {others}")
    given = read_hosts(structures, jobs)
    energies = EnergyTable.of(pairs, jobs, on_failure, progress)
    settings = (paper or morse.PaperSettings()) if method == "paper" else None
    if settings and search:
        settings = _searched(energies, settings, seed, jobs, progress)
    return fitted(energies, hosts_of(energies, given, jobs), settings, seed, jobs, progress)


def hosts_of(table: EnergyTable, given: Sequence[Host], jobs: int | None) -> list[Host]:
    """Each framework of the table, with its pores where there is a structure."""
    by_name = {host.name.lower(): host for host in given}
    if strangers := sorted(by_name.keys() - {name.lower() for name in table.frameworks}):
        logging.getLogger("zeolit").warning("The table has no energy for %s.", some_of(strangers))
    others = [name for name in table.frameworks if name.lower() not in by_name]
    by_name |= {x.name.lower(): x for x in map_in_processes(_built_in_host, others, jobs)}
    return [by_name[name.lower()]._replace(name=name) for name in table.frameworks]


def fitted(
    table: EnergyTable,
    hosts: Sequence[Host],
    paper: morse.PaperSettings | None,
    seed: int,
    jobs: int | None,
    progress: Progress = silently,
) -> OsdaModel:
    """The model for molecules and frameworks that are described already."""
    table = _usable(table, paper)
    hosts = [host for host in hosts if host.name in table.frameworks]
    features, pores = table.features, np.array([host.pores for host in hosts])
    bonds, is_listed = features[:, : len(GRAPH_FEATURES)], np.isfinite(table.energies)
    lesson = partial(_lesson, table, pores, seed)
    molecule_folds = random_folds(table.skeletons.max() + 1, seed)[table.skeletons]
    host_folds = np.full(len(hosts), -1)
    if not paper and np.isfinite(pores[:, 0]).sum() >= LEAST_HOSTS:
        host_folds = np.where(np.isfinite(pores[:, 0]), random_folds(len(hosts), seed), -1)
    hidden = [(molecule_folds == n)[:, None] | (host_folds == n) for n in range(FOLDS)]
    groups = [
        [lesson(bonds, table.energies, n) for n in range(_QUICK_MEMBERS)],
        [lesson(bonds, is_listed, n) for n in range(_FITTING_MEMBERS)],
        [lesson(features, table.energies, n) for n in range(0 if paper else _MEMBERS)],
        [lesson(features, np.where(x, np.nan, table.energies), 0) for x in hidden if not paper],
    ]
    lessons = [x for group in groups for x in group]
    members = with_progress(map_in_processes(_fit_alone, lessons, jobs), len(lessons), progress)
    quick, fitting, full, checks = ([next(members) for _ in group] for group in groups)

    known = KnownMolecules(
        np.array([x.key for x in table.molecules]),
        features,
        np.packbits([x.fingerprint for x in table.molecules], axis=1),
        np.array(sorted(frozenset().union(*(x.elements for x in table.molecules)))),
    )
    networks: Towers | morse.MorseNetworks
    if paper:
        networks, predicted, error = _paper_networks(table, paper, seed, jobs, progress)
        errors = np.append(error, np.nan), np.ones(1)
    else:
        networks, predicted = Towers.join(full), np.empty(0)
        errors = _held_out_errors(table, known, pores, checks, molecule_folds, host_folds)
    fits = Towers.join(fitting)
    odds = fits.predict(bonds, fits.framework_vectors(pores, np.arange(len(hosts)))).mean(axis=0)
    volumes = np.where(is_listed, features[:, [COLUMN["volume"]]], 0).max(axis=0)
    # A sparse table makes every pair unlikely, so the bar is never above its own pairs.
    usual = np.nanquantile(np.where(is_listed, odds, np.nan), _UNUSUAL, axis=0)
    limits = Limits(
        np.append(volumes, volumes.max()) + 1e-6,
        np.append(usual, np.quantile(odds[is_listed], _UNUSUAL)).clip(None, 0),
        *errors,
        np.append(np.nanstd(table.energies, axis=0), np.nanstd(table.energies)),
    )
    digest = hashlib.sha256(table.energies.tobytes()).hexdigest()
    return OsdaModel(
        *("paper" if paper else "default", seed, digest, hosts, known, limits),
        *(Towers.join(quick), fits, networks, predicted, paper),
    )


def _built_in_host(name: str) -> Host:
    try:
        return Host.of(read(name), name) if parse_code(name) else Host(name)
    except StructureError:
        return Host(name)


def _usable(table: EnergyTable, paper: morse.PaperSettings | None) -> EnergyTable:
    """The paper's networks learn each framework alone, so each needs enough molecules."""
    kind = "molecules"
    if paper and paper.variant == "charged" and table.molecules:
        table, kind = table.part(table.features[:, COLUMN["charge"]] > 0), "charged molecules"
    skeletons = table.skeletons
    counts = np.array([len(set(skeletons[np.isfinite(x)])) for x in table.energies.T], int)
    if (most := counts.max(initial=0) if paper else len(set(skeletons))) < LEAST_MOLECULES:
        raise TableError(f"a model needs {LEAST_MOLECULES} different {kind}, and there are {most}")
    if paper and (few := counts < LEAST_MOLECULES).any():
        names = some_of(np.array(table.frameworks)[few].tolist())
        logging.getLogger("zeolit").warning("Left out, for too few molecules: %s.", names)
        return table.part(frameworks=~few)
    return table


def _lesson(
    table: EnergyTable, pores: Floats, seed: int, features: Floats, targets: Floats, member: int
) -> Lesson:
    """Its scales come only from the molecules and frameworks that it shows."""
    is_yes_or_no, shown = targets.dtype == bool, np.isfinite(targets)
    spread = (0, 1) if is_yes_or_no else (np.nanmean(targets), np.nanstd(targets) or 1)
    scales = scaling(features[shown.any(axis=1)]), scaling(pores[shown.any(axis=0)])
    weights = np.bincount(table.skeletons)[table.skeletons].astype(float) ** -0.5
    every_scale = *scales, np.array(spread, float)
    return Lesson(
        features, pores, targets.astype(float), weights, every_scale, (seed, member), is_yes_or_no
    )


def _fit_alone(lesson: Lesson) -> Towers:
    """On one thread, so that the rounding is the same in any process."""
    with threadpool_limits(1, "blas"):
        return fit_member(lesson)


def _held_out_errors(
    table: EnergyTable,
    known: KnownMolecules,
    pores: Floats,
    checks: Sequence[Towers],
    molecule_folds: Ints,
    host_folds: Ints,
) -> tuple[Floats, Floats]:
    """`Limits.error` and `growth`, from networks that each lack a fifth of rows and of columns."""
    squares, strangeness = np.empty(table.energies.shape), np.empty(len(table.energies))
    for fold, towers in enumerate(checks):
        rows = molecule_folds == fold
        indices = np.where(host_folds == fold, NEW, np.arange(len(pores)))
        predicted = towers.predict(known.features[rows], towers.framework_vectors(pores, indices))
        squares[rows] = (predicted[0] - table.energies[rows]) ** 2
        others = replace(known, keys=known.keys[~rows], features=known.features[~rows])
        strangeness[rows] = others.strangeness(known.features[rows])
    is_new = molecule_folds[:, None] == host_folds
    of_new, squares = squares[is_new], np.where(is_new, np.nan, squares)
    counts = np.isfinite(squares).sum(axis=0) + _PRIOR_PAIRS
    error = np.sqrt((np.nansum(squares, axis=0) + _PRIOR_PAIRS * np.nanmean(squares)) / counts)
    rows, columns = np.nonzero(np.isfinite(squares))
    sizes = np.sqrt(squares[rows, columns]) / error[columns].clip(1e-9)
    slope = max(np.polyfit(strangeness[rows], sizes, 1)[0], 0) if np.ptp(strangeness) else 0
    growth = np.array([slope, max(sizes.mean() - slope * strangeness[rows].mean(), 0.1)])
    growth /= np.sqrt(np.mean(np.polyval(growth, strangeness[rows]) ** 2))
    new = np.sqrt(np.nanmean(of_new)) if np.isfinite(of_new).any() else np.nan
    return np.append(error, new), growth


def paper_samples(table: EnergyTable) -> list[morse.Sample]:
    """For each framework, the molecules that have an energy there."""
    skeletons = table.skeletons
    listed = ((column, np.flatnonzero(np.isfinite(column))) for column in table.energies.T)
    return [
        morse.Sample([table.molecules[n].positions for n in rows], column[rows], skeletons[rows])
        for column, rows in listed
    ]


def _paper_networks(
    table: EnergyTable, paper: morse.PaperSettings, seed: int, jobs: int | None, progress: Progress
) -> tuple[morse.MorseNetworks, Floats, Floats]:
    """With their predictions for the table's molecules, and each framework's test RMSE."""
    samples = paper_samples(table)
    work = map_in_processes(partial(morse.fit_ensemble, settings=paper, seed=seed), samples, jobs)
    fits = list(with_progress(work, len(samples), progress))
    networks = morse.MorseNetworks(*map(np.array, zip(*(x.arrays for x in fits), strict=True)))
    intensities = morse.morse_intensities([x.positions for x in table.molecules], paper.s)
    predicted = networks.predict(intensities, np.arange(len(fits)), paper).mean(axis=0)
    return networks, predicted, np.array([x.test_rmse for x in fits])


def _searched(
    table: EnergyTable, paper: morse.PaperSettings, seed: int, jobs: int | None, progress: Progress
) -> morse.PaperSettings:
    sample, *others = paper_samples(_usable(table, paper))
    if others:
        raise UsageError("the search over settings is for one framework. Name it")
    best = morse.search_settings(sample, paper.variant, seed, jobs, progress)[0].settings
    logging.getLogger("zeolit").info(
        "The best settings are s_max %g, Δs %g and %d hidden nodes.",
        *(best.s_max, best.s_step, best.hidden),
    )
    return best
