import pytest
from mining.documents import article

from zeolit.mining.extracting import extract_steps
from zeolit.mining.quantities import find_quantities
from zeolit.mining.rules import load_rules


def values(text):
    return [quantity.value for quantity in find_quantities(text, load_rules())]


@pytest.mark.parametrize(
    "text", ["150 °C", "150°C", "150 ºC", "150 oC", "150 C", "423.15 K", "302 °F", "140-160 °C"]
)
def test_temperatures_are_in_kelvin(text):
    [step] = extract_steps(article(f"It was dried at {text}."), load_rules())
    assert step.temperature_k == pytest.approx(423.15)


@pytest.mark.parametrize("text", ["48 h", "2 days", "two days", "2880 min", "1 to 3 d", "48h"])
def test_times_are_in_hours(text):
    assert values(f"for {text}") == [48]


@pytest.mark.parametrize(
    "text", ["5 °C/min", "2 K min-1", "30000 h⁻¹", "13C NMR", "6 K2O", "Fig. 2d", "the 1990s"]
)
def test_rates_and_names_are_no_conditions(text):
    assert values(text) == []


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("After 2 h of stirring it was filtered.", [("stir", None, 2), ("recover", None, None)]),
        ("It was heated to 820 K at 2 K/min and kept for 5 h.", [("heat", 820, 5)]),
        ("It was heated from 300 K to 820 K in 2 h.", [("heat", 820, None)]),
        ("It was aged under stirring for 3 h.", [("age", None, 3), ("stir", None, None)]),
        ("It was kept at 300 K for 1 h.", [("age", 300, 1)]),
        (
            "It was placed in an oven at 450 K for 2 h.",
            [("transfer", None, None), ("heat", 450, 2)],
        ),
        ("It was dried at 350 K for 1 h and at 390 K for 2 h.", [("dry", 350, 1), ("dry", 390, 2)]),
        ("Washing and overnight drying followed.", [("wash", None, None), ("dry", None, 12)]),
        ("The calcined sample is white.", []),
    ],
)
def test_each_condition_goes_to_its_step(text, steps):
    found = extract_steps(article(text), load_rules())
    assert [(step.step, step.temperature_k, step.time_h) for step in found] == steps
