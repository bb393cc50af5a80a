"""Reading and extracting, against chemdataextractor-lite reading and splitting into sentences.

    python -m venv cde && cde/bin/pip install chemdataextractor-lite
    python benchmarks/mining_speed.py cde/bin/python [FILE_OR_FOLDER...]

The default articles are those of `ZEOLIT_DATA`. Each side runs in its own process, after
a pass that loads its models and compiles its patterns. Only files that both can read are counted.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

REPEATS = 3


def zeolit_side() -> Callable[[str], int]:
    from zeolit.articles.reading import read_article
    from zeolit.mining.extracting import extract_recipes
    from zeolit.mining.rules import load_rules

    def work(file: str) -> int:
        document = read_article(file)
        extract_recipes(document, load_rules())
        return sum(len(text) for section in document.sections for text in section.paragraphs)

    return work


def peer_side() -> Callable[[str], int]:
    from chemdataextractor import Document

    def work(file: str) -> int:
        with Path(file).open("rb") as stream:
            document = Document.from_file(stream, fname=file)
        texts = (element for element in document.elements if hasattr(element, "sentences"))
        return sum(len(sentence.text) for text in texts for sentence in text.sentences)

    return work


def measure(side: str, files: list[str]) -> dict[str, tuple[float, int] | str]:
    """The best time and the characters read for each file, or why it can't be read."""
    work = zeolit_side() if side == "zeolit" else peer_side()
    results: dict[str, tuple[float, int] | str] = {}
    for file in files:
        try:
            characters = work(file)
        except Exception as error:
            results[file] = f"{type(error).__name__}: {error}"[:100]
            continue
        times = []
        for _ in range(REPEATS):
            started = time.process_time()
            work(file)
            times.append(time.process_time() - started)
        results[file] = (min(times), characters) if characters else "no text"
    return results


def run_side(python: str, side: str, files: list[str]) -> dict[str, list[float] | str]:
    with tempfile.TemporaryDirectory() as folder:
        command = [python, str(Path(__file__).absolute()), "--side", side, *files]
        done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, check=True, text=True)
    return json.loads(done.stdout.splitlines()[-1])


def main() -> None:
    if sys.argv[1:2] == ["--side"]:
        print(json.dumps(measure(sys.argv[2], sys.argv[3:])))
        return
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    from zeolit.articles.reading import article_files

    data = Path(os.environ.get("ZEOLIT_DATA", ".")) / "articles"
    inputs = sys.argv[2:] or [data / name for name in ("zeolite", "not-zeolite", "formats")]
    files = [str(file.absolute()) for file in article_files(inputs)]
    ours = run_side(sys.executable, "zeolit", files)
    theirs = run_side(str(Path(sys.argv[1]).absolute()), "peer", files)
    totals: dict[str, list[float]] = {}
    print(f"{'':46}zeolit ms  peer ms  ratio  characters read by each")
    for file in files:
        mine, peer, name = ours[file], theirs[file], Path(file).name[:44]
        if isinstance(mine, str) or isinstance(peer, str):
            who, why = ("zeolit", mine) if isinstance(mine, str) else ("peer", peer)
            print(f"{name:46}left out; {who}: {why}")
            continue
        print(f"{line(name, mine[0], peer[0])}  {mine[1]:>7} {peer[1]:>7}")
        kind = "PDF" if file.endswith(".pdf") else "markup"
        for group in ("all", f"all {kind}", f"{kind} in {Path(file).parent.name}"):
            so_far = totals.get(group, [0.0, 0.0])
            totals[group] = [so_far[0] + mine[0], so_far[1] + peer[0]]
    print()
    for group in sorted(totals):
        print(line(group, *totals[group]))


def line(name: str, ours: float, theirs: float) -> str:
    return f"{name:46}{ours * 1000:9.1f}{theirs * 1000:9.1f}{theirs / ours:6.1f}×"


if __name__ == "__main__":
    main()
