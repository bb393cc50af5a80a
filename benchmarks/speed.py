"""Time zeolit beside the original study's toolchain, in one run and on the same single core.

    pip install ".[benchmark]"
    ZEOLIT_DATA=… python benchmarks/speed.py

The peer is average-minimum-distance with `XGBClassifier.predict_proba`. It gets the very
classifiers that zeolit packs, so the run also checks that the two agree.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

ALL_CORES = os.sched_getaffinity(0)
ONE_CORE = {min(ALL_CORES)}
os.sched_setaffinity(0, ONE_CORE)  # before any library sizes its thread pool

import amd  # noqa: E402
import ase.io  # noqa: E402
import numpy as np  # noqa: E402
import xgboost  # noqa: E402
from scipy.spatial.distance import cdist  # noqa: E402
from timing import best_time  # noqa: E402

import zeolit  # noqa: E402
from zeolit.resources import source_folder  # noqa: E402
from zeolit.synthesis.prediction import Predictor  # noqa: E402

STRUCTURES = source_folder() / "structures"
DEEM = STRUCTURES / "deem" / "deem_1000.extxyz"
# Runs a command and prints its peak memory in KiB. A child of this large process would inherit
# this process's own peak.
PEAK = (
    "import resource, subprocess, sys;"
    "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def race(task: str, count: int, ours: Callable[[], object], peer: Callable[[], object]) -> None:
    our_time, peer_time = best_time(ours), best_time(peer)
    print(
        f"{task}: zeolit {1000 * our_time / count:.3f} ms, peer {1000 * peer_time / count:.2f} ms "
        f"a structure; {peer_time / our_time:.1f}×",
        flush=True,
    )


def race_amd(task: str, files: list[Path]) -> None:
    """Both sides start from structures in memory, each with the asymmetric unit that it read."""
    crystals = list(zeolit.read_all(files, jobs=1))
    sets = [amd.CifReader(str(file), show_warnings=False).read() for file in files]
    race(
        task,
        len(files),
        lambda: [zeolit.amd(crystal, jobs=1) for crystal in crystals],
        lambda: [amd.AMD(points, 100) for points in sets],
    )


def peer_classifiers(model: zeolit.SynthesisModel) -> list[xgboost.XGBClassifier]:
    """The model's 1,400 members, trained again from the same seed."""
    known, classifiers = Predictor.load(model, None).data.labelled(), []
    ensemble = zeolit.BalancedEnsemble(random_state=model.seed)
    for positive in known.labels.T:
        for booster in ensemble.boosters(zeolit.chebyshev(known.amd, model.amd), positive):
            classifiers.append(xgboost.XGBClassifier(n_jobs=1))
            classifiers[-1].load_model(booster.save_raw())
    return classifiers


def peer_members(
    vectors: np.ndarray, model: zeolit.SynthesisModel, classifiers: list[xgboost.XGBClassifier]
) -> np.ndarray:
    features = cdist(vectors, model.amd, "chebyshev")
    members = np.array([classifier.predict_proba(features)[:, 1] for classifier in classifiers])
    return members.T.reshape(len(vectors), len(model.elements), -1)


def peer_predictions(
    files: list[Path], model: zeolit.SynthesisModel, classifiers: list[xgboost.XGBClassifier]
) -> np.ndarray:
    sets = (amd.CifReader(str(file), show_warnings=False).read() for file in files)
    vectors = np.array([amd.AMD(points, 100) for points in sets])
    return peer_members(vectors, model, classifiers).mean(axis=2)


def race_predictions(files: list[Path]) -> None:
    model = zeolit.train(method="paper")
    classifiers = peer_classifiers(model)
    peer = partial(peer_predictions, files, model, classifiers)
    race(
        "Deem 1,000, CIF to 14 predictions by the paper method, without identifying",
        len(files),
        lambda: zeolit.predict(files, model=model, identify=False, jobs=1),
        peer,
    )
    vectors = np.array(zeolit.describe(files, jobs=1)["amd"].tolist())
    packed = model.trees.probabilities(zeolit.chebyshev(vectors, model.amd))
    gap = np.abs(packed - peer_members(vectors, model, classifiers).reshape(packed.shape)).max()
    print(f"  largest difference from XGBoost, over every member and structure: {gap:.1e}")
    race("The same by the default model", len(files), lambda: zeolit.predict(files, jobs=1), peer)


def command(task: str, arguments: list[object], repeats: int = 3, **variables: str) -> None:
    """Time a whole process, start-up included."""
    runs = []
    for _ in range(repeats):
        start = time.perf_counter()
        line = [sys.executable, "-c", PEAK, sys.executable, *map(str, arguments)]
        done = subprocess.run(line, env=os.environ | variables, capture_output=True, check=True)
        runs.append((time.perf_counter() - start, int(done.stdout)))
    seconds, peak_kib = min(runs)
    print(f"{task}: {seconds:.2f} s, {peak_kib / 1024:.0f} MB", flush=True)


def time_commands(cifs: Path, scratch: Path) -> None:
    predict = ["-m", "zeolit", "predict"]
    one = [*predict, STRUCTURES / "hypothetical" / "308105.cif"]
    command("zeolit --help", ["-m", "zeolit", "--help"])
    command("predict, one file, cold", one, 1, NUMBA_CACHE_DIR=str(scratch / "cache"))
    command("predict, one file, warm", one)
    command("the peer's imports alone", ["-c", "import amd, xgboost"])
    topology = "describe", "--kind", "topology", STRUCTURES / "iza"
    command("describe --kind topology, the 253", ["-m", "zeolit", *topology], 1)
    command("predict --report, one file", [*one, "--report", scratch / "page.html"], 2)
    large = scratch / "large.extxyz"
    ase.io.write(large, ase.io.read(DEEM, 0).repeat(20))
    command("predict, one cell of 192,000 atoms", [*predict, large])
    for cores in (ONE_CORE, ALL_CORES):
        os.sched_setaffinity(0, cores)
        command(f"predict, 50,000 CIFs, {len(cores)} core(s)", [*predict, *[cifs] * 50], 1)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ZEOLIT_DB"] = f"{folder}/none.db"
        cifs = Path(folder) / "deem"
        cifs.mkdir()
        for index, atoms in enumerate(ase.io.iread(DEEM)):
            ase.io.write(cifs / f"{index:04}.cif", atoms)
        race_amd("Deem 1,000, AMD", sorted(cifs.iterdir()))
        race_amd("IZA 253, AMD", sorted((STRUCTURES / "iza").iterdir()))
        race_predictions(sorted(cifs.iterdir()))
        time_commands(cifs, Path(folder))


if __name__ == "__main__":
    main()
