import json
import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from zeolit.cli.main import cli

settings.register_profile("zeolit", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("zeolit")

SOURCES = Path(os.environ.get("ZEOLIT_DATA") or Path(__file__).parents[2] / "shared" / "data")
SOURCES = SOURCES.absolute()


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    """Every test starts as a new user does: in an empty folder, with no database or downloads."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("ZEOLIT_DB", raising=False)
    monkeypatch.setenv("ZEOLIT_DATA", str(tmp_path / "downloads"))


@pytest.fixture(scope="session")
def source():
    """A path in the public source data. Without it the test is skipped, or fails in CI."""

    def find(name):
        if not (SOURCES / name).exists():
            stop = pytest.fail if os.environ.get("CI") else pytest.skip
            stop(f"{name} is not in the source data; set ZEOLIT_DATA to a folder that has it")
        return SOURCES / name

    return find


@pytest.fixture
def run():
    """Run a command line, and check its exit status."""

    def invoke(*arguments, status=0):
        result = CliRunner().invoke(cli, [str(x) for x in arguments], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return invoke


@pytest.fixture
def rows(run):
    """The JSON rows of a command line."""
    return lambda *arguments, status=0: json.loads(
        run(*arguments, "--format", "json", status=status).stdout
    )
