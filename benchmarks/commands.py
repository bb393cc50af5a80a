"""The time and peak memory of every command and its Python call, at two sizes, as Markdown.

    ZEOLIT_DATA=… python benchmarks/commands.py FOLDER [COMMAND…]

The inputs are made in FOLDER, unless they are there. Each figure is of one fresh process, with its
start, imports and workers; memory is their peak PSS. Run it once before, to compile the kernels.
`data rebuild` is left out, as it rewrites the installed package.
"""

# ruff: noqa: E501 (a case reads best on one line)

import os
import shlex
import sys
import threading
from contextlib import chdir
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

import workloads
from timing import measured_python

import zeolit


class Case(NamedTuple):
    """`size` is at 1×. `{k}` stands for 1 or 10. Unless it `grows`, it has only that size."""

    name: str
    size: str
    arguments: str
    call: str
    grows: bool = True


FULL, EMPTY = "--db out-full.db", "--db out.db"
_DB, _NEW = "db='out-full.db'", "db='out.db'"
_RECIPES = "The database"  # of 3,000 recipes and 100 articles
CASES = [
    Case("predict", "One structure", "one.cif", "predict('one.cif')", False),
    Case("predict", "1,000 structures", "1000.cif", "predict('1000.cif')"),
    Case("explain", "2 structures", "2.cif", "explain('2.cif')"),
    Case("explain", "The model", "", "explain_model()", False),
    Case("suggest", "2 structures", "2.cif", "suggest('2.cif')"),
    Case("suggest", "100 structures", "100.cif", "suggest('100.cif')"),
    Case("map", "100 structures", "100.cif", "framework_map('100.cif')"),
    Case("screen", "1,000 structures", "1000.cif -o out", "screen('1000.cif', 'out')"),
    Case("select", "1,000 structures", "screened --without Ge", "select('screened', zeolit.Criteria(without_elements=['Ge']))"),
    Case("identify", "1,000 structures", "1000.cif", "identify('1000.cif')"),
    Case("describe", "1,000 structures", "1000.cif", "describe('1000.cif')"),
    Case("compare", "100 structures, against 1", "100.cif --against one.cif", "compare('100.cif', 'one.cif')"),
    Case("idealize", "2 structures", "2.cif -o out.cif", "write_cifs(zeolit.idealize('2.cif'), 'out.cif')"),
    Case("build abc6", "10 stackings", "{stackings} -o out.cif", "write_cifs(zeolit.build_abc6('{stackings}'.split()), 'out.cif')"),
    Case("add-framework", _RECIPES, f"ZZZ one.cif {FULL}", f"add_framework('ZZZ', 'one.cif', {_DB})"),
    Case("train", "10 members", "--members {k}0 -o out.npz", "train(members={k}0).save('out.npz')"),
    Case("evaluate", "2 members, one split", "--members {twice} --split random_0", "evaluate(splits='random_0', members={twice})"),
    Case("tune", "Logistic regression", "--method logistic", "tune('logistic')", False),
    Case("import", "3,000 recipes", f"recipes.csv {EMPTY}", f"import_recipes('recipes.csv', {_NEW})"),
    Case("labels", _RECIPES, FULL, f"labels({_DB})"),
    Case("audit", _RECIPES, f"CHA Si {FULL}", f"audit('CHA', 'Si', {_DB})"),
    Case("recipes", _RECIPES, FULL, f"recipes({_DB})"),
    Case("review", _RECIPES, FULL, f"recipes(statuses='waiting', {_DB})"),
    Case("review accept", _RECIPES, f"{{recipe}} {FULL}", f"accept('{{recipe}}', {_DB})"),
    Case("review reject", _RECIPES, f"{{recipe}} {FULL}", f"reject('{{recipe}}', {_DB})"),
    Case("review correct", _RECIPES, f"{{recipe}} --time-h 5 {FULL}", f"correct('{{recipe}}', time_h=5, {_DB})"),
    Case("review undo", _RECIPES, f"{{decided}} {FULL}", f"undo('{{decided}}', {_DB})"),
    Case("review show", _RECIPES, f"{{recipe}} {FULL}", f"evidence('{{recipe}}', {_DB})"),
    Case("review log", "10 decisions", FULL, f"decisions({_DB})"),
    Case("extract", "100 articles", "articles", "extract('articles')"),
    Case("mine", "100 articles", f"articles {EMPTY}", f"mine('articles', {_NEW})"),
    Case("mine", "100 unchanged articles", FULL, f"mine({_DB})"),
    Case("refresh", _RECIPES, FULL, f"refresh({_DB})"),
    Case("search", "100 hits", "zeolite --source europepmc --limit {k}00 --refresh", "search('zeolite', sources='europepmc', limit={k}00, refresh=True)"),
    Case("fetch", "2 articles", "dois.txt --to out", "fetch('dois.txt', 'out')"),
    Case("atlas fit", "100 structures", "100.cif --target volume -o out.npz", "atlas.fit('100.cif', 'volume').save('out.npz')"),
    Case("atlas predict", "100 structures", "100.cif", "atlas.predict('100.cif')"),
    Case("atlas precedents", "100 structures", "100.cif", "atlas.precedents('100.cif')"),
    Case("atlas curves", "30 structures", "30.cif --target volume", "atlas.curves('30.cif', 'volume')"),
    Case("atlas map", "100 structures", "100.cif -o out.html", "atlas_report(zeolit.atlas.cloud('100.cif'), 'out.html')"),
    Case("osda predict", "100 molecules", "molecules.smi --framework BEA", "osda.predict('molecules.smi', 'BEA')"),
    Case("osda train", "100 molecules, 3 frameworks", "energies.csv -o out.npz", "osda.train('energies.csv').save('out.npz')"),
    Case("osda design", "1,000 trials", "--framework one.cif --trials {k}000", "osda.design('one.cif', trials={k}000)"),
    Case("xrd simulate", "100 structures", "100.cif", "xrd.simulate('100.cif')"),
    Case("xrd peaks", "3 patterns", "patterns", "xrd.peaks('patterns')"),
    Case("xrd identify", "3 patterns", "patterns", "xrd.identify('patterns')"),
    Case("xrd estimate", "3 patterns", "patterns", "xrd.estimate('patterns')"),
    Case("scr extract", "100 short articles", "scr", "scr.extract('scr')"),
    Case("scr mine", "100 short articles", f"scr {EMPTY}", f"scr.mine('scr', {_NEW})"),
    Case("scr import", "100 records", f"catalysts.csv {EMPTY}", f"scr.import_tables('catalysts.csv', {_NEW})"),
    Case("scr audit", "100 records", FULL, f"scr.audit({_DB})"),
    Case("scr review", "100 records", FULL, f"scr.audit(statuses='waiting', {_DB})"),
    Case("scr correct", "100 records", f"{{record}} conversion=0.5 {FULL}", f"scr.correct('{{record}}', conversion=0.5, {_DB})"),
    Case("scr train", "100 records", f"-o out.npz {FULL}", f"scr.train({_DB}).save('out.npz')"),
    Case("scr recommend", "100 records", FULL, f"scr.recommend({_DB})"),
    Case("serve", "Starting, and 2 structures' pages", "{twice}", ""),
    Case("data fetch", "253 files", "idealized --mirror {mirror}", "fetch_data('idealized', mirror='{mirror}')", False),
    Case("data examples", "", "out", "", False),
]  # fmt: skip


def placeholders(scale: int) -> dict[str, object]:
    """For the workload in the current folder."""
    if not Path("ready").exists():
        workloads.prepare(scale)
        Path("ready").touch()
    return {
        "k": scale,
        "twice": 2 * scale,
        "stackings": Path("stackings.txt").read_text(),
        "recipe": zeolit.recipes(statuses="waiting", db="prepared.db")["id"][0],
        "decided": zeolit.decisions(db="prepared.db")["id"][0],
        "record": zeolit.scr.audit(db="prepared.db")["id"][0],
    }


def costs(case: Case, values: dict[str, object]) -> list[str]:
    """Of the command, and of the call."""
    command = ["-m", "zeolit", *shlex.split(f"{case.name} {case.arguments.format(**values)}")]
    if case.name == "serve":
        command = [str(Path(__file__).with_name("visitor.py")), command[-1]]
    call = ["-c", f"import zeolit; zeolit.{case.call.format(**values)}"]
    os.environ["ZEOLIT_DATA"] = "out" if case.name == "data fetch" else str(workloads.SOURCES)
    cells = []
    for arguments in (command, call) if case.call else (command,):
        workloads.reset()
        cost = measured_python(*arguments)
        cells.append(f"{cost.seconds:.1f} s, {cost.pss_mb:.0f} MB")
    return [*cells, ""][:2]


def main(folder: str, *names: str) -> None:
    handler = partial(workloads.Services, directory=workloads.SOURCES)
    server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    mirror = f"http://127.0.0.1:{server.server_port}"
    os.environ |= {"ZEOLIT_EUROPEPMC_URL": mirror, "no_proxy": "127.0.0.1", "ZEOLIT_CACHE": "out"}
    places = {}
    for scale in (1, 10):
        (place := Path(folder).absolute() / str(scale)).mkdir(parents=True, exist_ok=True)
        with chdir(place):
            places[place] = placeholders(scale) | {"mirror": mirror}
    print("| Command | 1× is | Command, 1× | Command, 10× | Python, 1× | Python, 10× |")
    print("|---" * 6 + "|")
    for case in CASES:
        if case.name in names or not names:
            found = [["", ""], ["", ""]]
            for size, (place, values) in enumerate(list(places.items())[: 1 + case.grows]):
                with chdir(place):
                    found[size] = costs(case, values)
            cells = [cell for pair in zip(*found, strict=True) for cell in pair]
            print(f"| `{case.name}` | {' | '.join([case.size, *cells])} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
