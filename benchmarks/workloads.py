"""Inputs of any size for every command, drawn at random."""

import json
import shutil
from dataclasses import replace
from http.server import SimpleHTTPRequestHandler
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pandas as pd

import zeolit
from zeolit.resources import EXAMPLES, source_folder

SOURCES = source_folder()
_ARTICLE = (EXAMPLES / "articles" / "germanium.xml").read_text("utf-8")
_DOUBTFUL = "SAPO-34 was synthesized in an autoclave from a gel of 1 Al2O3 : 1 P2O5 : 30 H2O."


def varied(frameworks: list[zeolit.Framework], count: int, seed: int = 0):
    """Copies with a random strain, jitter and change of cell."""
    generator = np.random.default_rng(seed)
    for number in range(count):
        framework = frameworks[number % len(frameworks)]
        change = np.eye(3)
        change[tuple(generator.permutation(3)[:2])] = generator.choice((-1, 1))
        strain = np.eye(3) + generator.normal(0, 0.01, (3, 3))
        cell = change[generator.permutation(3)] @ framework.cell @ strain
        positions = framework.fractional @ framework.cell @ strain
        positions += generator.normal(0, 0.02, positions.shape)
        yield replace(
            framework, cell=cell, fractional=positions @ np.linalg.inv(cell), name=str(number)
        )


def prepare(scale: int) -> None:
    """Fill the current folder."""
    random = np.random.default_rng(1000 + scale)
    deem = list(zeolit.read_all(SOURCES / "structures/deem/deem_1000.extxyz"))
    del deem[995]  # It has an Si–O bond of 1.93 Å, which jitter can break.
    random.shuffle(deem)
    for count in (2, 30, 100, 1000):
        zeolit.write_cifs(varied(deem, count * scale, scale), f"{count}.cif")
    zeolit.write_cifs(varied(deem, 1, scale), "one.cif")
    zeolit.screen("1000.cif", "screened")
    stackings = list(zeolit.abc6_sequences(11))
    Path("stackings.txt").write_text(" ".join(random.choice(stackings, 10 * scale, False)))
    Path("dois.txt").write_text("".join(f"10.5555/invented.{n}\n" for n in range(2 * scale)))
    _articles(100 * scale, random)
    _tables(scale, random)
    _patterns(3 * scale, random)
    zeolit.import_recipes("recipes.csv", db="prepared.db")
    zeolit.mine("articles", db="prepared.db")
    zeolit.scr.import_tables("catalysts.csv", db="prepared.db")
    zeolit.scr.keep(zeolit.scr.train(db="prepared.db"), db="prepared.db")
    zeolit.reject(zeolit.recipes(db="prepared.db")["id"][: 10 * scale], db="prepared.db")


def _articles(count: int, random: np.random.Generator) -> None:
    """Each is a real article's XML or an invented one's text, under a DOI of its own."""
    real = sorted((SOURCES / "articles/zeolite").glob("*.xml"))
    real = [(zeolit.read_article(path).doi, path.read_text("utf-8")) for path in real]
    scr = (EXAMPLES / "scr" / "copper-chabazite.md").read_text("utf-8")
    for folder in ("articles", "scr"):
        Path(folder).mkdir()
    for number in range(count):
        doi, (old, text) = f"10.5555/invented.{1000 + number}", real[random.integers(len(real))]
        if number % 10:
            Path(f"articles/{number}.xml").write_text(text.replace(old, doi), "utf-8")
        else:
            Path(f"articles/{number}.md").write_text(f"DOI: {doi}\n\n## Synthesis\n\n{_DOUBTFUL}")
        Path(f"scr/{number}.md").write_text(scr.replace("10.5555/invented.scr.1", doi), "utf-8")


def _tables(scale: int, random: np.random.Generator) -> None:
    def table(name: str, count: int, **choices: object) -> None:
        columns = {key: random.choice(values, count) for key, values in choices.items()}
        dois = [f"10.5555/{name}.{n // 5}" for n in range(count)]
        pd.DataFrame({"doi": dois, **columns}).to_csv(f"{name}.csv", index=False)

    table(
        "recipes",
        3000 * scale,
        framework=zeolit.labels()["framework"].unique(),
        elements=["Si Al Na", "Si F", "Si Ge F", "Al P", "Si Al P", "Si B Na", "Si Al K"],
        temperature_c=range(90, 200),
        time_h=range(10, 400),
    )
    table(
        "catalysts",
        100 * scale,
        catalyst=["3 wt% Cu-SSZ-13", "2 wt% Fe-ZSM-5", "10 wt% Mn/TiO2", "5 wt% Ce/TiO2"],
        method=["ion exchange", "impregnation"],
        calcination_c=range(400, 700, 50),
        reaction_c=range(150, 500, 25),
        conversion=np.arange(5, 100) / 100,
    )
    energies = pd.read_csv(SOURCES / "osda/osdb_binding.csv")
    molecules = random.permutation(energies["SMILES"].unique())[: 100 * scale]
    Path("molecules.smi").write_text("\n".join(molecules))
    chosen = energies["SMILES"].isin(molecules) & energies["Zeolite"].isin(["BEA", "CHA", "MFI"])
    energies[chosen].to_csv("energies.csv", index=False)


def _patterns(count: int, random: np.random.Generator) -> None:
    Path("patterns").mkdir()
    known = list(zeolit.read_all(SOURCES / "structures/iza"))
    random.shuffle(known)
    for framework in known[:count]:
        strained = replace(framework, cell=framework.cell * random.uniform(0.99, 1.01))
        pattern = zeolit.xrd.simulate(strained, "pattern", step=0.02, fwhm=0.15)
        counts = random.poisson(50 * pattern["intensity"] + 200)
        np.savetxt(f"patterns/{framework.name}.xy", np.c_[pattern["two_theta"], counts], "%g")


def reset() -> None:
    """Undo what a command has written."""
    for path in Path().glob("out*"):
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    shutil.copyfile("prepared.db", "out-full.db")


class Services(SimpleHTTPRequestHandler):
    """Stands in for Europe PMC, and mirrors the source data."""

    def do_GET(self) -> None:
        address = urlsplit(self.path)
        query = dict(parse_qsl(address.query))
        if address.path == "/search":
            asked = query["query"].partition("invented.")[2].strip('"')
            found = [
                {"source": "MED", "id": n, "doi": f"10.5555/invented.{n}", "pmcid": f"PMC{n}"}
                | {"title": f"Invented example {n}", "isOpenAccess": "Y"}
                for n in ([asked] if asked else range(int(query["pageSize"])))
            ]
            body = json.dumps({"hitCount": len(found), "resultList": {"result": found}})
        elif address.path.startswith("/PMC"):
            body = _ARTICLE.replace("invented.1", f"invented.{address.path.split('/')[1][3:]}")
        else:
            return super().do_GET()
        self.send_response(200)
        self.end_headers()
        self.wfile.write(body.encode())
        return None

    def log_message(self, *arguments: object) -> None:
        pass
