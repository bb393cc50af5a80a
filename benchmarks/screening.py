"""Screen a database of the size of Deem's: time, peak memory, scaling, and the peer on a sample.

    ZEOLIT_DATA=… python benchmarks/screening.py [STRUCTURES]

The archive is made from Deem 1,000 by random strain, jitter and change of cell. With the default
of 331,000 it takes about 4 GB in the temporary folder. Memory is that of all processes
together: the sum of their resident sizes, and the sum with shared libraries counted once (PSS).
"""

import io
import os
import shutil
import sys
import tarfile
import tempfile
from pathlib import Path

import speed  # first, as it sets the number of cores that libraries see

# isort: split
from timing import measured_command
from workloads import varied

import zeolit
from zeolit.crystal.writing import cif_blocks

SAMPLE = 2000


def write_archives(sizes: list[int], folder: Path) -> None:
    """Each smaller archive is the start of the largest."""
    archives = {size: tarfile.open(folder / f"{size}.tar", "w") for size in sizes}  # noqa: SIM115
    frameworks = list(zeolit.read_all(speed.DEEM))
    for number, (name, text) in enumerate(cif_blocks(varied(frameworks, max(sizes)))):
        member = tarfile.TarInfo(f"{name}.cif")
        member.size = len(text)
        for size, archive in archives.items():
            if number < size:
                archive.addfile(member, io.BytesIO(text.encode()))
                archive.members.clear()
    for archive in archives.values():
        archive.close()


def command(task: str, arguments: list[object], cores: set[int]) -> float:
    os.sched_setaffinity(0, cores)
    cost = measured_command(*arguments)
    print(f"{task}, {len(cores)} core(s): {cost}", flush=True)
    return cost.seconds


def race(folder: Path, paper: zeolit.SynthesisModel) -> None:
    """The peer gets the sample unpacked, and writes nothing."""
    os.sched_setaffinity(0, speed.ONE_CORE)
    archive, classifiers = folder / f"{SAMPLE}.tar", speed.peer_classifiers(paper)
    shutil.unpack_archive(archive, folder / "sample", filter="data")
    files = sorted((folder / "sample").iterdir())
    for task, options in (
        ("paper, --no-identify", {"model": paper, "identify": False}),
        ("default", {}),
    ):
        speed.race(
            f"{SAMPLE:,} structures, {task}",
            SAMPLE,
            lambda options=options: zeolit.screen(
                archive, tempfile.mkdtemp(dir=folder), jobs=1, **options
            ),
            lambda: speed.peer_predictions(files, paper, classifiers),
        )


def main(folder: Path, largest: int) -> None:
    small, middle = largest // 10_000 * 1000, largest // 3310 * 1000
    write_archives([SAMPLE], folder)
    os.sched_setaffinity(0, speed.ALL_CORES)
    paper = zeolit.train(method="paper")
    paper.save(folder / "paper.npz")
    race(folder, paper)
    write_archives([small, middle, largest], folder)
    one, every = speed.ONE_CORE, speed.ALL_CORES
    for name, options in (
        ("paper", ["--model", folder / "paper.npz", "--no-identify"]),
        ("default", []),
    ):
        times = []
        for size, cores in ((middle, one), (middle, every), (small, every), (largest, every)):
            shutil.rmtree(folder / "out", ignore_errors=True)
            line = ["screen", folder / f"{size}.tar", "-o", folder / "out", *options]
            times.append(command(f"{name}, {size:,}", line, cores))
        found = zeolit.Screen.open(folder / "out").require_finished()
        print(f"  {found.structures:,} screened, and {found.failed} refused")
        print(f"  all cores against one, on {middle:,}: {times[0] / times[1]:.2f}×")
    print(f"  on disk: {sum(x.stat().st_size for x in (folder / 'out').rglob('*')) / 2**20:.0f} MB")
    zeolit.train(seed=1).save(folder / "other.npz")
    command("scoring again with another model", [*line, "--model", folder / "other.npz"], cores)
    command(
        "the 1,000 closest to LTA",
        ["select", folder / "out", "--near", "LTA", "--limit", 1000],
        cores,
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["ZEOLIT_DB"] = f"{scratch}/none.db"
        main(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 331_000)
