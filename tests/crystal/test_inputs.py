import gzip
import io
import shutil
import tarfile
import zipfile
from pathlib import Path

import ase.io
import pytest
from pymatgen.io.ase import AseAtomsAdaptor
from pymatgen.io.cssr import Cssr
from samples import HYPOTHETICAL, SODALITE, atoms_of, same_amd, write

import zeolit
from zeolit.crystal import inputs, splitting

TEXT = SODALITE.read_text()


def outcome(given):
    failures = []
    names = [x.name for x in zeolit.read_all(given, on_failure=failures.append)]
    return names, [str(failure) for failure in failures]


def tar_of(members, mode="w"):
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode=mode) as archive:
        for name, text in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    return file.getvalue()


@pytest.mark.parametrize(
    "name", ["POSCAR", "a.vasp", "a.extxyz", "a.xyz.gz", "a.xsf", "a.traj", "a.db", "é @1.res"]
)
def test_formats_that_ase_writes(name):
    ase.io.write(name, atoms_of(HYPOTHETICAL))
    assert same_amd(name, HYPOTHETICAL)


def test_a_poscar_saved_on_windows():
    ase.io.write("POSCAR", atoms_of())
    lines = Path("POSCAR").read_text().splitlines()
    assert same_amd(
        write("CONTCAR.gz", gzip.compress("\r\n".join(["\ufeffÅ", *lines[1:]]).encode()))
    )


def test_pymatgen_structures_and_their_cssr():
    structure = AseAtomsAdaptor.get_structure(atoms_of(HYPOTHETICAL))
    assert same_amd(write("a.cssr", str(Cssr(structure))), HYPOTHETICAL, within=2e-3)
    structure.replace_species({"Si": {"Si": 0.7, "Al": 0.3}})
    assert same_amd(structure, HYPOTHETICAL)


def test_cssr_with_symmetry_and_cartesian_coordinates():
    text = "8.9764 8.9764 8.9764\n90 90 90 SPGR =229 I m -3 m OPT = 1\n2 1 made here\n0 sodalite\n"
    atoms = "   1 Si1 2.24410 0.0 -4.48820 0 0\n   2 O1 1.31459-1.31459 4.48820 0 0\n"
    assert same_amd(write("a.cssr", text + atoms))
    assert "1 of its 2 atoms" in outcome(write("a.cssr", text + atoms.split("\n")[0]))[1][0]


def test_several_structures_in_a_file_are_named_by_block_or_frame():
    write("two.cif", TEXT + HYPOTHETICAL.read_text())
    ase.io.write("two.extxyz", [atoms_of()] * 2)
    names, _ = outcome(["two.extxyz", "two.cif", SODALITE])
    assert names == ["two:0", "two:1", "two:sodalite", "two:ABABC", "sodalite"]


def test_structures_that_span_read_buffers(monkeypatch):
    monkeypatch.setattr(splitting, "_CHUNK", 200)
    ase.io.write("many.extxyz", [atoms_of()] * 7)
    ase.io.write("many.cif", [atoms_of()] * 7)
    assert [len(x) for x in zeolit.read_all(["many.extxyz", "many.cif"])] == [36] * 14


def test_a_bad_frame_fails_alone():
    ase.io.write("a.extxyz", [atoms_of()] * 3)
    lines = Path("a.extxyz").read_text().splitlines(keepends=True)
    names, failures = outcome(write("a.extxyz", "".join(lines[:50] + lines[51:])))
    assert names == ["a:0", "a:2"]
    assert failures[0].startswith("a.extxyz:1: line 39 announces 36 atoms")


def test_an_xyz_file_without_a_cell_is_refused():
    assert "no cell" in outcome(write("a.xyz", "1\n\nSi 0 0 0\n"))[1][0]


def test_a_folder_goes_on_past_a_bad_file_and_ignores_other_files():
    for name in ("b.CIF", "deeper/a.cif", ".hidden.cif", "__MACOSX/c.cif"):
        write(f"in/{name}", TEXT)
    write("in/a.cif", "")
    write("in/notes.txt", "not a structure")
    write("in/c.cif.gz", gzip.compress(TEXT.encode()))
    Path("in/loop").symlink_to(Path("in").absolute())
    assert outcome("in") == (["b", "c", "a"], ["in/a.cif: the file is empty"])


@pytest.mark.parametrize("kind", ["zip", "tar", "gztar", "bztar", "xztar"])
def test_archives(kind):
    write("in/a.cif", TEXT)
    write("in/b.cif.gz", gzip.compress(TEXT.encode()))
    ase.io.write("in/POSCAR", atoms_of())
    names, failures = outcome(shutil.make_archive("packed", kind, "in"))
    assert (sorted(names), failures) == (["POSCAR", "a", "b"], [])


@pytest.mark.parametrize("length", [1024, 1100, 1700])
def test_a_truncated_archive_gives_what_it_has_and_says_so(length):
    names, failures = outcome(write("a.tar", tar_of({"a.cif": TEXT, "b.cif": TEXT})[:length]))
    assert names == ["a"]
    assert "cut short" in failures[0]


def test_an_archive_member_outside_the_archive_is_refused():
    names, failures = outcome(write("a.tgz", tar_of({"../a.cif": TEXT, "./b.cif": TEXT}, "w:gz")))
    assert names == ["b"]
    assert "'..'" in failures[0]


def test_a_member_that_unpacks_past_the_limit_is_refused(monkeypatch):
    for module in (inputs, splitting):
        monkeypatch.setattr(module, "MAX_STRUCTURE_BYTES", 2**20)
    with zipfile.ZipFile("a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("large.cif", "#" * 2**22)
        archive.writestr("good.cif", TEXT)
    names, failures = outcome("a.zip")
    assert names == ["good"]
    assert "larger than the limit" in failures[0]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("a.zip", "damaged"),
        ("a.cif.gz", "damaged"),
        ("a.docx", "format is unknown"),
        ("POSCAR", "not a valid structure"),
        ("a.cssr", "not valid CSSR"),
    ],
)
def test_a_file_that_is_not_what_its_name_says(name, cause):
    assert cause in outcome(write(name, "some words\n"))[1][0]


def test_missing_inputs():
    Path("empty").mkdir()
    _, failures = outcome(["nothing.cif", "XYZ", "empty"])
    assert ["no such file" in text for text in failures] == [True, True, False]
    assert "no structure files" in failures[2]


def test_an_approved_code_whose_structure_is_not_built_in_asks_for_its_cif():
    assert outcome("*sod") == (["SOD"], [])
    assert "Give its CIF" in outcome("ZJN")[1][0]
