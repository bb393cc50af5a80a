"""Invented articles, and a toy extractor, so that these tests are about the store alone."""

import re
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest
from samples import write

from zeolit.mining.records import Evidence, Extraction, MinedRecipe
from zeolit.store import mining

SENTENCE = re.compile(
    r"(?P<product>[\w+]+) was (?P<doubt>perhaps )?(?:made|grown) from (?P<elements>[\w ]+?)"
    r"(?: with (?P<osda>\w+))?(?: at (?P<kelvin>\d+) K)?\."
)


@pytest.fixture
def toy(monkeypatch):
    """Reads "JZO was made from Si Ge with TEA at 400 K." `change` gives it other rules."""
    state = SimpleNamespace(version=1, read=[], alter=lambda recipe: recipe)

    def recipe(found, place):
        def evidence(field, value):
            return Evidence(field, value, place, *found.span(), found[0], "toy")

        elements = found["elements"].split()
        codes = tuple(name for name in found["product"].split("+") if name.isupper())
        return MinedRecipe(
            found["product"],
            codes,
            frozenset(elements),
            (
                *(evidence("element", x) for x in elements),
                *(evidence("framework", x) for x in codes),
            ),
            failed=found["product"] == "amorphous",
            osda=found["osda"],
            temperature_k=found["kelvin"] and float(found["kelvin"]),
            doubts=("it says perhaps",) if found["doubt"] else (),
        )

    def extract(document, rules, mentions):
        state.read.append(list(mentions))
        texts = [text for section in document.sections for text in section.paragraphs]
        if "Explode." in texts:
            raise IndexError("a fault")
        found = [
            state.alter(recipe(match, f"paragraph {number}"))
            for number, text in enumerate(texts, 1)
            for match in SENTENCE.finditer(text)
        ]
        recipes = tuple(filter(None, found))
        return Extraction(recipes, None if recipes else "nothing was made")

    def change(alter):
        state.version += 1
        state.alter = alter

    state.change = change
    monkeypatch.setattr(mining, "ZEOLITES", mining.Miner("zeolite", extract))
    monkeypatch.setattr(
        mining, "load_rules", lambda files, pack: SimpleNamespace(version=f"{state.version}{files}")
    )
    monkeypatch.setattr(mining, "map_in_processes", lambda work, jobs, *_: map(work, list(jobs)))
    return state


@pytest.fixture
def article():
    """Write an article as JATS or as Markdown, by the suffix of its name."""

    def save(name, *paragraphs, doi="10.5555/a", title=None):
        title = title or f"An invented article known as {doi}"
        if name.endswith(".xml"):
            identifier = f'<article-id pub-id-type="doi">{doi}</article-id>' if doi else ""
            body = "".join(f"<p>{text}</p>" for text in paragraphs)
            return write(
                name,
                f"<article><front><article-meta>{identifier}<title-group><article-title>{title}"
                "</article-title></title-group></article-meta></front>"
                f"<body><sec><title>Synthesis</title>{body}</sec></body></article>",
            )
        head = [f"# {title}", f"DOI: {doi}" if doi else "", "## Synthesis"]
        return write(name, "\n\n".join([*head, *paragraphs]))

    return save


@pytest.fixture
def query():
    def ask(sql):
        with closing(sqlite3.connect("zeolit.db")) as connection, connection:
            return connection.execute(sql).fetchall()

    return ask
