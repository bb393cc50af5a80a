"""Simulated measurements of imperfect samples, for training and testing.

They share no profile code with the fit, and vary much that it doesn't model.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import gemmi
import numpy as np

from zeolit.arrays import Floats
from zeolit.xrd.atoms import Scatterers
from zeolit.xrd.guests import exchanged, pore_liquid
from zeolit.xrd.pattern import Pattern
from zeolit.xrd.phases import Q_MAX, Phase, geometry
from zeolit.xrd.profiles import broadened
from zeolit.xrd.radiation import COPPER, Radiation, lorentz_polarisation, to_two_theta
from zeolit.xrd.scattering import half_sphere, structure_factors

Random = np.random.Generator


@dataclass(frozen=True, eq=False)
class Specimen:
    """A phase of the library with its atoms."""

    phase: Phase
    host: Scatterers
    guests: Scatterers


class Powder(NamedTuple):
    """The reflections of one gram of a sample."""

    q: Floats
    squared: Floats
    broadening: Floats
    """A factor on each reflection's width."""
    cell: Floats


def sample_of(specimen: Specimen, random: Random) -> Powder:
    """With other guests, moved atoms, a strained cell and preferred orientation."""
    phase, host = specimen.phase, specimen.host
    indices, q = half_sphere(host.cell, Q_MAX)
    bare = structure_factors(host, indices, q)
    factors = bare + structure_factors(_other_guests(specimen, random), indices, q)
    squared = np.abs(factors) ** 2 * np.exp(-random.uniform(-1, 4) * q**2 / 2)
    seen = squared * lorentz_polarisation(q, COPPER.wavelength)
    kept = seen > 1e-6 * seen.sum()
    indices, q, squared = indices[kept], q[kept], squared[kept]

    # Moved atoms add a random part to F, which is the same for equivalent reflections.
    slopes = geometry(host.cell, phase.strains, indices)[1]
    sets = np.unique(
        np.round(q + 1e-2 * slopes @ random.random(len(slopes.T)), 7), return_inverse=True
    )[1]
    moved = (0.05 if phase.kind == "dense" else 0.4) * random.random()
    usual = np.sqrt(np.mean(squared[q > 0.2])) * np.minimum(0.3 / q, 1)
    squared = (np.sqrt(squared) + moved * usual * random.normal(size=len(q))[sets]) ** 2

    size = phase.scatter * random.choice([0.3, 0.7, 1.1])
    cell = phase.strained_cell(size * random.normal(size=len(phase.strains)))
    if random.random() < 0.15:  # The symmetry is lower, and peaks split.
        cell = cell @ (np.eye(3) + 0.1 * size * random.normal(size=(3, 3)))
    vectors = indices @ np.linalg.inv(cell).T
    q = np.linalg.norm(vectors, axis=1)
    axis = np.linalg.inv(cell).T[random.integers(3)]
    along = (vectors @ axis / q / np.linalg.norm(axis)) ** 2
    march = np.exp(random.choice([0, 0.1, 0.3]) * random.normal())
    squared = squared * (march**2 * along + (1 - along) / march) ** -1.5
    broadening = np.exp(random.choice([0, 0.5]) * random.normal() * (along - 1 / 3))
    mass = sum(
        gemmi.Element(int(number)).weight * atoms.occupancy[atoms.numbers == number].sum()
        for atoms in (host, specimen.guests)
        for number in np.unique(atoms.numbers)
    )
    return Powder(q, squared / (mass * abs(np.linalg.det(cell))), broadening, cell)


def _other_guests(specimen: Specimen, random: Random) -> Scatterers:
    guests = specimen.guests
    if not len(guests.numbers):
        if specimen.phase.kind == "dense" or random.random() < 0.35:
            return guests
        liquid = pore_liquid(specimen.host)
        return replace(liquid, occupancy=liquid.occupancy * random.uniform(0.2, 1.5))
    if random.random() < 0.2:
        guests = exchanged(guests, int(random.choice([19, 29, 38, 47, 56])))
    # Atoms of one site have the same displacement and occupancy, and so change together.
    sites = np.unique(guests.b_iso + guests.occupancy + guests.numbers, return_inverse=True)[1]
    amounts = random.choice([0.1, 1, 1, 1]) * np.exp(0.35 * random.normal(size=len(sites)))
    return replace(guests, occupancy=guests.occupancy * amounts[sites])


def measured(
    powders: Sequence[Powder],
    weights: Sequence[float],
    random: Random,
    radiation: Radiation = COPPER,
) -> Pattern:
    """A scan with a zero error, a displaced sample, a background, an amorphous hump and noise."""
    ends = random.choice([2, 3, 4, 5, 5, 5]), random.choice([35, 40, 40, 50, 50, 60, 60])
    start, stop = to_two_theta(2 * np.sin(np.radians(ends) / 2) / COPPER.mean, radiation.mean)
    finer = radiation.mean / COPPER.mean
    angles = np.arange(start, stop, finer * random.choice([0.01, 0.02, 0.02, 0.03, 0.05]))
    true = angles - finer * (
        random.normal(0, 0.06) + random.normal(0, 0.05) * np.cos(np.radians(angles / 2))
    )
    source = radiation if random.random() < 0.8 else Radiation(radiation.wavelength)
    instrument, lorentzian = random.uniform(0.05, 0.16), random.uniform(0.2, 0.8)
    peaks = np.zeros(len(angles))
    for powder, weight in zip(powders, weights, strict=True):
        widths = finer * instrument * np.hypot(1, powder.q / 0.6) * powder.broadening
        size_nm = np.exp(random.uniform(np.log(18), np.log(500)))
        areas = weight * powder.squared * lorentz_polarisation(powder.q, radiation.wavelength)
        peaks += broadened(true, powder.q, areas, source, widths, size_nm, lorentzian)
    if random.random() < 0.5:  # Axial divergence gives low-angle peaks a tail on their low side.
        tail = np.interp(angles + finer * np.minimum(0.8 / (angles / finer), 0.12), angles, peaks)
        peaks = 0.7 * peaks + 0.3 * tail
    as_copper = angles / finer
    slits = np.ones(len(angles)), np.minimum(as_copper / random.uniform(8, 20), 1), as_copper
    peaks = peaks * slits[random.integers(3)]
    peaks /= peaks.max() or 1

    hump = np.exp(-0.5 * ((as_copper - random.uniform(20, 30)) / random.uniform(3, 7)) ** 2)
    background = random.uniform(0.005, 0.15) * (1 + random.uniform(0, 6) * np.exp(-as_copper / 4))
    background = background + random.choice([0, 0.05, 0.4]) * random.random() * hump
    counts = np.exp(random.uniform(np.log(400), np.log(1e5)))
    intensity = random.poisson(counts * (peaks + background)).astype(float)
    if random.random() < 0.15:  # The instrument's program has taken off the background.
        intensity = np.maximum(intensity - counts * background, 0)
    return Pattern(angles, intensity, radiation)
