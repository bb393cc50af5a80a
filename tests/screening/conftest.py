import io
import tarfile

import pytest

import zeolit
from zeolit.crystal.writing import cif_blocks
from zeolit.screening import running


@pytest.fixture(scope="session")
def blocks():
    """The CIFs of the 21 ABC-6 frameworks with up to six layers."""
    return dict(cif_blocks(zeolit.build_abc6(zeolit.abc6_sequences(6), jobs=1)))


@pytest.fixture
def archive(blocks):
    """Write a tar archive of those, and of any further members."""

    def write(**others):
        with tarfile.open("set.tar", "w") as tar:
            for name, text in (blocks | others).items():
                member = tarfile.TarInfo(f"{name}.cif")
                member.size = len(text)
                tar.addfile(member, io.BytesIO(text.encode()))
        return "set.tar"

    return write


@pytest.fixture(autouse=True)
def small_chunks(monkeypatch):
    monkeypatch.setattr(running, "_CHUNK_ENTRIES", 4)
