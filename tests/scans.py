"""Scans for the tests, simulated from the built-in coordinates."""

import numpy as np

from zeolit import xrd


def scan(*inputs, shares=(1,), shift=0.0, **options):
    """Angles and noisy counts on a sloping background."""
    curves = [xrd.simulate(x, "pattern", step=0.02, b_iso=2, **options) for x in inputs]
    angles = curves[0]["two_theta"].to_numpy()
    peaks = sum(share * x["intensity"].to_numpy() for share, x in zip(shares, curves, strict=True))
    return (angles + shift).round(4), np.random.default_rng(0).poisson(
        100 * peaks + 300 - 3 * angles
    )


def as_lines(angles, counts, separator=" "):
    return "".join(f"{x}{separator}{y}\n" for x, y in zip(angles, counts, strict=True))
