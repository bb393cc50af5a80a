"""Watch the memory of `zeolit mine` as it works through a folder of invented articles.

    python benchmarks/mine_memory.py [ARTICLES] [JOBS]

Each article is the JATS example with its own DOI, title and numbers, padded to the length of a real
one. Memory is the resident size of the command and its workers together, from Linux's /proc. It
steps up once, when the workers start.
"""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from zeolit.resources import EXAMPLES

PARAGRAPHS = 60
FILLER = (
    "<p>The pattern of sample {0} has a reflection at {1:.2f} degrees, whose width did not change "
    "after {2} h on stream. Its surface area was {3} m<sup>2</sup> g<sup>-1</sup>, and crystals "
    "were {1:.1f} nm across. None of these figures was measured, as the article is invented. The "
    "bands in the spectrum are assigned as usual, and they agree with the weight lost on heating "
    "and with the amount of nitrogen that was adsorbed at low pressure.</p>"
)


def write_articles(folder: Path, count: int) -> None:
    example = (EXAMPLES / "articles" / "germanium.xml").read_text("utf-8")
    draw = random.Random(0)
    for number in range(count):
        results = "".join(
            FILLER.format(
                f"S{number}-{n}", draw.uniform(5, 50), draw.randint(1, 99), draw.randint(99, 900)
            )
            for n in range(PARAGRAPHS)
        )
        text = (
            example.replace("invented.1<", f"invented.memory.{number}<")
            .replace("Invented example:", f"Invented example {number}:")
            .replace("0.25 Al", f"{draw.uniform(0.01, 0.5):.4f} Al")
            .replace("</body>", f"<sec><title>Results</title>{results}</sec></body>")
        )
        (folder / f"{number:06}.xml").write_text(text, "utf-8")


def resident_mib(process: int) -> float:
    """Of a process and all that it has started."""
    folder = Path(f"/proc/{process}")
    status = dict(line.split(":", 1) for line in (folder / "status").read_text().splitlines())
    children = " ".join(file.read_text() for file in folder.glob("task/*/children")).split()
    own = int(status.get("VmRSS", "0").split()[0]) / 1024
    return own + sum(resident_mib(int(child)) for child in children)


def main(count: int = 10_000, jobs: int = 2) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder, db = Path(scratch) / "articles", Path(scratch) / "memory.db"
        folder.mkdir()
        write_articles(folder, count)
        line = [sys.executable, "-u", "-m", "zeolit", "--db", db, "--jobs", str(jobs)]
        # The last mark is short of the end, where the workers would be gone.
        marks = {round(count * tenth / 10) for tenth in range(1, 10)} | {round(count * 0.99)}
        start, mined = time.perf_counter(), 0
        with subprocess.Popen([*line, "mine", folder], stdout=subprocess.PIPE) as run:
            assert run.stdout
            for done, row in enumerate(run.stdout):  # Row 0 is the header.
                mined += b"LTN" in row
                if done in marks:
                    print(f"{done:>7,} articles: {resident_mib(run.pid):6.1f} MiB", flush=True)
        if run.returncode or mined != count:
            sys.exit(f"only {mined:,} of {count:,} articles gave their recipe")
        seconds, size = time.perf_counter() - start, db.stat().st_size / 2**20
        print(f"{count / seconds:.0f} articles a second with {jobs} job(s); {size:.1f} MiB stored")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
