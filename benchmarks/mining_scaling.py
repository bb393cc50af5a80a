"""The time to extract from awkward paragraphs of 250 kB and 1 MB. Linear work has a ratio of 4.

python benchmarks/mining_scaling.py
"""

import time

from zeolit.articles.document import Document, Section
from zeolit.mining.extracting import extract_recipes
from zeolit.mining.rules import load_rules

OPENING = "This zeolite, the zeolite ZSM-5, was made from SiO2 in an autoclave with "
UNITS = (
    "a",
    "1",
    "(",
    "1:",
    "1, ",
    "SiO2/",
    "1 SiO2 : ",
    "Si/Al = 1, ",
    "ZSM-5, ",
    "NaOH or ",
    "heated at 170 °C ",
    "ZSM-5 was made from TEOS and TPAOH at 443 K for 2 d. ",
)


def seconds(unit: str, size: int) -> float:
    section = Section("Synthesis", "synthesis", (OPENING + unit * (size // len(unit)),))
    started = time.process_time()
    extract_recipes(Document(None, None, None, (section,)), load_rules())
    return time.process_time() - started


def main() -> None:
    seconds(UNITS[-1], 1000)
    print(f"{'repeated text':30} 250 kB    1 MB  ratio")
    for unit in UNITS:
        small, large = seconds(unit, 250_000), seconds(unit, 1_000_000)
        print(f"{unit[:26]!r:30}{small:6.2f}s{large:7.2f}s{large / small:7.1f}", flush=True)


if __name__ == "__main__":
    main()
