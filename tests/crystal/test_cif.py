import re

import ase.io
import gemmi
import numpy as np
import pytest
from samples import HYPOTHETICAL, SODALITE, atoms_of, same_amd, write

import zeolit

TEXT = SODALITE.read_text()
GROUP = "_space_group_name_H-M_alt 'I m -3 m'"
SILICON = "Si1  Si   0.25000  0.00000  0.50000"


def with_operations(triplets):
    return TEXT.replace(GROUP, "loop_\n_symmetry_equiv_pos_as_xyz\n" + "\n".join(triplets))


def with_occupancy(*lines):
    head = TEXT[: TEXT.index("Si1")]
    return head + "_atom_site_occupancy\n" + "\n".join(lines) + "\n"


SPELLINGS = {
    "byte-order mark": "\ufeff" + TEXT,
    "CRLF": TEXT.replace("\n", "\r\n"),
    "CR": TEXT.replace("\n", "\r"),
    "Latin-1": ("# Ångström\n" + TEXT + "_publ_author_name Müller\n").encode("latin-1"),
    "upper case": TEXT.upper(),
    "dotted tags": TEXT.replace("_cell_", "_cell.").replace("_atom_site_", "_atom_site."),
    "no header": TEXT.replace("data_sodalite", ""),
    "spaces in the header": TEXT.replace("data_sodalite", "data_my sodalite (calcined)"),
    "unquoted symbol": TEXT.replace("'", ""),
    "curly quotes": TEXT.replace("'I m -3 m'", "‘I m −3 m’"),
    "uncertainties": TEXT.replace("8.9764", "8.9764(3)").replace("0.14645", "0.14645(12)"),
    "old symbol": TEXT.replace("I m -3 m", "Im3m"),
    "full symbol": TEXT.replace("I m -3 m", "I 4/m -3 2/m"),
    "Hall symbol": TEXT.replace(GROUP, "_symmetry_space_group_name_Hall '-I 4 2 3'"),
    "number": TEXT.replace(GROUP, "_space_group_IT_number 229"),
    "operations": with_operations(op.triplet() for op in gemmi.SpaceGroup(229).operations()),
    "generators": with_operations(["z,x,y", "-y,x,z", "-x,-y,-z", "x+1/2,y+1/2,z+1/2"]),
    "identity beside the symbol": TEXT + "loop_\n_symmetry_equiv_pos_as_xyz\nx,y,z\n",
    "labels only": re.sub(
        r"_atom_site_type_symbol\n|(?<=1) +(Si|O) ", "", TEXT.replace("Si1", "T1")
    ),
    "charges": TEXT.replace(" Si ", " Si4+ ").replace(" O ", " O2- "),
    "a site twice": TEXT + "Si2 Si 0.5 0.25 0\n",
    "a mixed site": with_occupancy(
        f"{SILICON} 0.6", "Al1 Al 0.25 0 0.5 0.4", "O1 O 0.14645 0.14645 0.5 1"
    ),
    "a split oxygen": with_occupancy(f"{SILICON} 1", "O1 O 0.14645 0.14645 0.46 0.5"),
    "an empty site": with_occupancy(
        f"{SILICON} 1", "O1 O 0.14645 0.14645 0.5 ?", "O2 O 0.25 0.05 0.5 0"
    ),
    "a spare atom type": TEXT + "Oa O ? ? ?\n",
    "a block for the paper": "data_global\n_journal_year 2020\n" + TEXT,
    "data_ in a text field": TEXT.replace(GROUP, f"_notes\n;\ndata_x _cell_length_a\n;\n{GROUP}"),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_of_sodalite_is_sodalite(spelling):
    framework = zeolit.read(write("sod.cif", SPELLINGS[spelling]))
    assert (framework.name, len(framework)) == ("sod", 36)
    assert same_amd(framework)


FAULTS = {
    "": "empty",
    "hello\n": "no cell and no atom sites",
    TEXT[: TEXT.index("loop_")]: "no atom sites",
    TEXT[:-12]: "not valid CIF, or cut short: line 10",
    TEXT[: TEXT.index("O1")]: "no O to bridge",
    TEXT.replace("0.25000", "?"): "site Si1 has a coordinate that is missing",
    TEXT.replace("0.25000", "nan"): "site Si1 has a coordinate that is missing",
    TEXT.replace("0.25000", "0,25"): "site Si1 has a coordinate that is missing",
    TEXT.replace("0.25000  0.00000  0.50000", "? ? ?"): "site Si1 has no coordinates",
    TEXT.replace("_c 8.9764", "_c 0"): "no volume",
    TEXT.replace(" 90", " 120"): "no volume",
    TEXT.replace("_c 8.9764", "_c ?"): "_cell_length_c is \\?",
    TEXT.replace("8.9764", "0.89764"): "must be in Å",
    TEXT.replace(GROUP, ""): "no symmetry is given",
    TEXT.replace("I m -3 m", "Q 9"): "'Q 9' is unknown",
    TEXT.replace("_c 8.9764", "_c 12"): "doesn't fit the cell",
    TEXT + "O2 O 0.25 0 0.5\n": "overlap: site Si1 and site O2",
    TEXT.replace("Si ", "Na "): "no T atom",
    with_operations(["x,y,z", "x,y,q"]): "symmetry operation x,y,q",
    TEXT.encode("utf-16"): "UTF-16",
}


@pytest.mark.parametrize(("text", "cause"), FAULTS.items(), ids=FAULTS.values())
def test_a_bad_file_is_refused_with_its_name_and_the_cause(text, cause):
    with pytest.raises(zeolit.ZeolitError, match=rf"^bad\.cif: .*{cause}"):
        zeolit.read(write("bad.cif", text))


def cubic_cif(group, edge, *sites):
    text = TEXT[: TEXT.index("Si1")].replace("I m -3 m", group).replace("8.9764", str(edge))
    return write("cubic.cif", text + "\n".join(sites))


@pytest.mark.parametrize("shift", [0, 0.125])
@pytest.mark.parametrize("symbol", ["F d -3 m", "Fd3m", "F d -3 m :2", "F d -3 m S"])
def test_the_origin_is_the_one_that_makes_tetrahedra(symbol, shift):
    silicon, oxygen = f"{shift} " * 3, f"{0.125 - shift} " * 3
    cristobalite = zeolit.read(cubic_cif(symbol, 7.4, f"Si Si {silicon}", f"O O {oxygen}"))
    assert (len(cristobalite), cristobalite.is_t.sum()) == (24, 8)
    assert zeolit.amd(cristobalite)[0] == pytest.approx(7.4 * 3**0.5 / 8)


def test_without_tetrahedra_an_open_origin_is_not_guessed():
    with pytest.raises(zeolit.ZeolitError, match="ambiguous"):
        zeolit.read(cubic_cif("F d -3 m", 3.567, "C C 0 0 0"), all_atoms=True)
    assert len(zeolit.read(cubic_cif("F d -3 m :1", 3.567, "C C 0 0 0"), all_atoms=True)) == 8


def test_cartesian_coordinates_are_read():
    text = TEXT.replace("fract", "Cartn").replace("0.25000", "2.2441").replace("0.50000", "4.4882")
    assert same_amd(write("sod.cif", text.replace("0.14645", "1.31459")))


@pytest.mark.parametrize("oxygen_first", [False, True])
def test_a_p1_file_cut_at_any_line_is_refused(oxygen_first):
    atoms = atoms_of(HYPOTHETICAL)
    ase.io.write("whole.cif", atoms[::-1] if oxygen_first else atoms)
    assert same_amd("whole.cif", HYPOTHETICAL)
    with open("whole.cif") as file:  # noqa: PTH123
        lines = [line for line in file if line.strip() and "formula" not in line]
    for kept in range(len(lines)):
        with pytest.raises(zeolit.ZeolitError):
            zeolit.read(write("cut.cif", "".join(lines[:kept])))


def test_a_cell_past_the_atom_limit_is_refused():
    positions = np.random.default_rng(0).random((2200, 3))
    sites = (f"Si{n} Si {x} {y} {z}" for n, (x, y, z) in enumerate(positions))
    with pytest.raises(zeolit.ZeolitError, match="limit of 200,000"):
        zeolit.read(cubic_cif("I m -3 m", 200, *sites))
