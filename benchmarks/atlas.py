"""The atlas: its speed beside plain dscribe, its held-out errors, and its memory.

ZEOLIT_DATA=… python benchmarks/atlas.py [speed] [errors] [sites] [domain] [memory]
"""

import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import ase.io
import numpy as np
import pandas as pd
from timing import best_time, measured_command

import zeolit
from zeolit import atlas
from zeolit.atlas.model import built_in_model
from zeolit.atlas.reference import ENERGIES, energy_model, published_energies
from zeolit.descriptors.sites import TSites
from zeolit.descriptors.soap import SITE_SOAP, as_silica, calculator, site_soap
from zeolit.learn.splits import FOLDS, random_folds
from zeolit.resources import source_folder

STRUCTURES = source_folder() / "structures"
DEEM = STRUCTURES / "deem" / "deem_1000.extxyz"


def ignore(error: Exception) -> None:
    """Some refined materials are not readable frameworks."""


def speed() -> None:
    """Both sides start from structures in memory. Finding the sites is part of zeolit's time."""
    frameworks = list(zeolit.read_all(STRUCTURES / "iza", jobs=1))
    pairs = [(as_silica(x), np.flatnonzero(x.is_t)) for x in frameworks]
    for kind in ("soap-3.5", "soap-6"):
        create = calculator(SITE_SOAP[kind]).create
        ours = best_time(lambda k=kind: [site_soap(TSites.of(x), k) for x in frameworks])
        by_index = best_time(lambda f=create: [f(x, centres) for x, centres in pairs], 1)
        by_place = best_time(lambda f=create: [f(x, x.positions[n]) for x, n in pairs], 1)
        gap = 0.0
        for framework, (atoms, centres) in zip(frameworks, pairs, strict=True):
            sites, each = TSites.of(framework), create(atoms, atoms.positions[centres])
            gap = max(gap, np.abs(site_soap(sites, kind)[sites.site_of] - each).max() / each.max())
        print(
            f"{kind}: {ours:.2f} s; dscribe on every T atom {by_index / ours:.1f}× that by index "
            f"and {by_place / ours:.1f}× by position; largest relative difference {gap:.0e}"
        )


def errors() -> None:
    """Learning curves. The last point of each is the five-fold error."""
    energies = published_energies(source_folder() / ENERGIES)
    for inputs, target in ((STRUCTURES / "relaxed", energies), (DEEM, "volume")):
        table = atlas.curves(inputs, target)
        print(table.pivot(index="descriptor", columns="structures", values="mae").round(3))


def sites() -> None:
    """Site volumes beside the published ones, and how often a site has no precedent."""
    published = pd.read_csv(DEEM.with_name("deem_1000_environments.csv"))
    found = list(map(TSites.of, zeolit.read_all(DEEM)))
    volume, energy = "ml_volume_A3_per_Si", "ml_energy_kJ_per_mol_Si"
    for column, model in (
        (volume, atlas.fit(DEEM, "volume")),
        (volume, atlas.fit(DEEM, "volume", descriptor="soap-6")),
        (energy, replace(built_in_model(), withholds=False)),
    ):
        by_atom = [model.estimate(x).contributions[x.site_of] for x in found]
        ours = [by_atom[n][atom] for n, atom in published[["structure", "center"]].to_numpy()]
        table = published.assign(ours=ours)[["ours", column]]
        within = table - table.groupby(published["structure"]).transform("mean")
        print(
            f"{model.target}, {model.descriptor}: r = {table.corr().iloc[0, 1]:.2f} over "
            f"{len(table):,} atoms, and {within.corr().iloc[0, 1]:.2f} within a structure"
        )
    for folder in ("relaxed", "materials", "deem/deem_1000.extxyz"):
        table = atlas.precedents(STRUCTURES / folder, on_failure=ignore)
        print(f"{folder}: {1 - table['has_precedent'].mean():.1%} of the sites have no precedent")


def domain() -> None:
    """The built-in energy model, refitted without each fold, on other geometries of that fold."""
    energies = published_energies(source_folder() / ENERGIES)
    codes = np.array([path.stem for path in sorted((STRUCTURES / "relaxed").glob("*.cif"))])
    folds, tables = random_folds(len(codes), 0), []
    for fold in range(FOLDS):
        training = [STRUCTURES / "relaxed" / f"{code}.cif" for code in codes[folds != fold]]
        model = energy_model(training, {x.stem: energies[x.stem] for x in training}, None)
        for folder in ("relaxed", "iza"):
            files = [STRUCTURES / folder / f"{code}.cif" for code in codes[folds == fold]]
            files = list(filter(Path.exists, files))
            table = atlas.predict(files, model=model)
            table["any"] = atlas.predict(files, model=replace(model, withholds=False))["predicted"]
            tables.append(table.assign(geometry=folder, known=table["name"].map(energies)))
    for geometry, table in pd.concat(tables).groupby("geometry"):
        given, forced = ((table[key] - table["known"]).abs() for key in ("predicted", "any"))
        print(
            f"{geometry}: {given.count()} of {len(table)} get a number, with MAE {given.mean():.2f}"
            f" and at worst {given.max():.2f}; forced on all, {forced.mean():.2f}"
            f" and {forced.max():.2f}"
        )
    for folder in ("deem/deem_1000.extxyz", "materials", "hypothetical"):
        table = atlas.predict(STRUCTURES / folder, on_failure=ignore)
        print(f"{folder}: {table['predicted'].count()} of {len(table)} get a number")
    forced = atlas.predict(DEEM, model=replace(built_in_model(), withholds=False))["predicted"]
    print(f"Forced on Deem, the median energy is {forced.median():.1f} kJ/mol Si")


def memory() -> None:
    """Ten strained copies of each Deem structure, with no symmetry left."""
    random, frames = np.random.default_rng(0), []
    for atoms in ase.io.read(DEEM, ":"):
        for _ in range(10):
            frames.append(copy := atoms.copy())
            copy.set_cell(copy.cell @ (np.eye(3) + random.normal(0, 0.004, (3, 3))), True)
    with tempfile.TemporaryDirectory() as folder:
        ase.io.write(many := Path(folder) / "many.extxyz", frames)
        for inputs in (DEEM, many):
            model = Path(folder) / "model.npz"
            for command in (
                ("fit", inputs, "--target", "volume", "-o", model),
                ("predict", inputs, "--model", model),
            ):
                print(command[0], inputs.name, measured_command("atlas", *command), flush=True)


if __name__ == "__main__":
    for part in sys.argv[1:] or ("speed", "errors", "sites", "domain", "memory"):
        globals()[part]()
