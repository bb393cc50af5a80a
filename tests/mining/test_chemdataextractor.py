"""The worker protocol against a stand-in package, and the real package where one is named."""

import os
import sys
from pathlib import Path

import pytest
from samples import write

from zeolit.articles.document import Document, Section
from zeolit.errors import ArticleError, UsageError, ZeolitError
from zeolit.mining import chemdataextractor
from zeolit.mining.chemdataextractor import chemical_mentions, stop_workers

PYTHON = Path(sys.executable)
# As the real package does, it prints and empties ./log.txt on import, and gives unordered spans.
STAND_IN = """
import os, re, time, types
open("log.txt", "w").close()
print("Downloading models")
os.write(1, b'{"from": "a compiled library"}\\n')

class Document:
    def __init__(self, *paragraphs):
        text = " ".join(paragraphs)
        if "crash" in text:
            os.write(2, b"out of memory\\n")
            os._exit(3)
        if "hang" in text:
            time.sleep(60)
        if "raise" in text:
            raise RuntimeError("too many tokens")
        names = [str(os.getpid()), os.getcwd()] if "who" in text else re.findall(r"\\S+ide", text)
        self.cems = [types.SimpleNamespace(text=name) for name in reversed(names)]
"""


@pytest.fixture(autouse=True)
def no_worker_is_left():
    yield
    stop_workers()


@pytest.fixture
def stand_in(monkeypatch):
    write("site/chemdataextractor/__init__.py", "")
    monkeypatch.setenv("PYTHONPATH", str(Path("site").absolute()))
    return write("site/chemdataextractor/doc.py", STAND_IN)


def paper(*paragraphs, kind="synthesis", others=()):
    return Document(None, None, None, (Section("", kind, paragraphs), *others))


def test_mentions_are_distinct_sorted_and_keep_their_characters(stand_in):
    found = chemical_mentions(PYTHON, paper("γ-oxide and\nbromide", "bromide " * 50_000))
    assert found == ["bromide", "γ-oxide"]


def test_only_synthesis_sections_are_read_where_there_are_some(stand_in):
    introduction = Section("Introduction", "other", ("chloride",))
    assert chemical_mentions(PYTHON, paper("bromide", others=[introduction])) == ["bromide"]
    assert chemical_mentions(PYTHON, paper("chloride", kind="other")) == ["chloride"]


def test_one_worker_serves_every_document_away_from_the_users_files(stand_in):
    log = write("log.txt", "mine")
    folder, process = chemical_mentions(PYTHON, paper("who"))
    assert chemical_mentions(PYTHON, paper("who")) == [folder, process]
    assert (Path(folder) / "log.txt").exists()
    stop_workers()
    assert not Path(folder).exists()
    assert log.read_text() == "mine"


@pytest.mark.parametrize(
    ("text", "cause"),
    [("raise", "too many tokens"), ("crash", "3: out of memory"), ("hang", "no reply in 1 s")],
)
def test_a_document_that_fails_does_not_fail_the_next(stand_in, monkeypatch, text, cause):
    monkeypatch.setattr(chemdataextractor, "REPLY_SECONDS", 1)
    with pytest.raises(ArticleError, match=cause):
        chemical_mentions(PYTHON, paper(text))
    assert chemical_mentions(PYTHON, paper("bromide")) == ["bromide"]


def test_a_package_without_its_models_is_no_fault_of_the_article(stand_in):
    stand_in.write_text("raise OSError('Could not load models/cem_crf')")
    with pytest.raises(ZeolitError, match=r"Could not load.*cde data download") as caught:
        chemical_mentions(PYTHON, paper("bromide"))
    assert not isinstance(caught.value, ArticleError)


def test_the_interpreter_must_exist():
    with pytest.raises(UsageError, match="is not a program"):
        chemical_mentions(Path("no/python"), paper("bromide"))


def test_the_real_package_finds_a_template():
    python = os.environ.get("ZEOLIT_CHEMDATAEXTRACTOR")
    if not python:
        pytest.skip("set ZEOLIT_CHEMDATAEXTRACTOR to a Python with ChemDataExtractor's models")
    text = "Tetrapropylammonium bromide and sodium hydroxide were dissolved in water."
    found = {name.lower() for name in chemical_mentions(Path(python), paper(text))}
    assert {"tetrapropylammonium bromide", "sodium hydroxide"} <= found
