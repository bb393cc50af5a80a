import numpy as np
import pytest
from samples import write
from scans import as_lines, scan
from vendor_files import ALPHA1, brml, raw3, raw4

from zeolit import ZeolitError, xrd

ANGLES = np.arange(5, 15, 0.05).round(2)
COUNTS = np.random.default_rng(0).poisson(1500, len(ANGLES)) + 0.5
PLAIN = as_lines(ANGLES, COUNTS)
XRDML = f"""<?xml version="1.0"?>
<xrdMeasurements xmlns="http://www.xrdml.com/XRDMeasurement/1.5"><xrdMeasurement>
<usedWavelength><kAlpha1 unit="Angstrom">1.789010</kAlpha1></usedWavelength>
<scan scanAxis="Gonio"><dataPoints>
<positions axis="2Theta" unit="deg"><startPosition>5</startPosition>
<endPosition>14.95</endPosition></positions>
<intensities unit="counts">{" ".join(map(str, COUNTS))}</intensities>
</dataPoints></scan></xrdMeasurement></xrdMeasurements>"""
SAVED = {
    "plain.xy": PLAIN,
    "errors.xye": "".join(f"{line} {n % 7 + 1}\n" for n, line in enumerate(PLAIN.splitlines())),
    "german.csv": "\ufeffProbe 7\r\n2Theta;I\r\n" + as_lines(ANGLES, COUNTS, ";").replace(".", ","),
    "swapped.csv": "Intensity,Angle\n" + as_lines(COUNTS, ANGLES, ","),
    "rows.csv": "\n".join(",".join(map(str, x)) for x in (ANGLES, COUNTS)),
    "falling.txt": as_lines(ANGLES[::-1], COUNTS[::-1], "\t").encode("utf-16"),
    "fullprof.dat": "5.0 0.05 14.95\n" + " ".join(map(str, COUNTS)),
    "panalytical.xrdml": XRDML,
    "rigaku.ras": f"*RAS_DATA_START\n*RAS_HEADER_START\n*RAS_HEADER_END\n*RAS_INT_START\n{PLAIN}"
    "*RAS_INT_END\n*RAS_DATA_END\n",
    "version3.raw": raw3(ANGLES, COUNTS),
    "version4.RAW": raw4(ANGLES, COUNTS),
    "bruker.brml": brml(ANGLES, COUNTS),
}
BRUKER = list(SAVED)[-3:]


@pytest.mark.parametrize("name", SAVED)
def test_every_layout_gives_the_same_pattern(name):
    pattern = xrd.read_pattern(write(name, SAVED[name]))
    assert pattern.two_theta == pytest.approx(ANGLES)
    assert pattern.intensity == pytest.approx(COUNTS)


@pytest.mark.parametrize(
    ("text", "wavelength"),
    [
        (XRDML, 1.78901),
        (f"# Wavelength = 0,8265 A\n{PLAIN}", 0.8265),
        (f"Anode: Mo\n{PLAIN}", 0.709319),
    ],
)
def test_the_wavelength_comes_from_the_file(text, wavelength):
    assert xrd.read_pattern(write("scan.txt", text)).radiation.wavelength == wavelength


@pytest.mark.parametrize("name", BRUKER)
def test_a_bruker_file_states_its_wavelength(name):
    assert xrd.read_pattern(write(name, SAVED[name])).radiation.wavelength == ALPHA1


@pytest.mark.parametrize("name", BRUKER)
@pytest.mark.parametrize("kept", [0.02, 0.3, 0.95])
def test_a_bruker_file_that_is_cut_short_is_refused(name, kept):
    with pytest.raises(ZeolitError, match=name):
        xrd.read_pattern(write(name, SAVED[name][: int(kept * len(SAVED[name]))]))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("\n".join(map(str, COUNTS)), "only one column"),
        ("some words\nand more\n", "no numbers"),
        ("7.2 100\n10.1 60\n12.4 30\n", "not a list of peaks"),
    ],
)
def test_a_bad_file_gets_its_cause_and_the_rest_go_on(run, text, cause):
    good = write("good.xy", as_lines(*scan("SOD")))
    result = run("xrd", "identify", write("bad.xy", text), good, status=1)
    assert cause in result.stderr
    assert "SOD" in result.stdout


def test_peaks_are_found_above_the_background():
    found = xrd.peaks(xrd.Pattern.of(*scan("SOD"), "Cu"))
    strong = xrd.simulate("SOD").query("intensity > 3")["two_theta"].to_numpy()
    assert np.abs(strong[:, None] - found["two_theta"].to_numpy()).min(axis=1).max() < 0.05
    assert len(found) <= len(xrd.simulate("SOD"))
