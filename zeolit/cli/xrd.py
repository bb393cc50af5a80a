"""The `xrd` commands."""

from pathlib import Path
from typing import Any

import click

from zeolit.cli import options
from zeolit.cli.messages import report_failure
from zeolit.cli.output import chosen_format, write_frame, write_rows

_patterns = options.all_of(
    click.argument("patterns", nargs=-1, required=True, metavar="FILE..."),
    click.option(
        "--wavelength",
        metavar="Å|TUBE",
        help="Such as 1.00, Co or CuKa1. [default: the file's, or else Cu Kα]",
    ),
)


@click.group()
def xrd() -> None:
    """Identify, simulate and read powder patterns."""


@xrd.command()
@_patterns
@click.option(
    "--candidates", multiple=True, metavar="INPUT", help="Your own structures; may be repeated."
)
@click.option("--top", default=5, show_default=True, help="Rows for each pattern.")
@click.option(
    "--plot",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE.png",
    callback=options.ending_in(".png", ".svg"),
    help="Also draw the matches over the patterns.",
)
@options.output("png", "svg")
@options.settings
def identify(
    settings: options.Settings,
    plot: Path | None,
    style: str | None,
    file: Path | None,
    **given: Any,
) -> None:
    """Find which frameworks and dense phases each pattern holds."""
    from zeolit.xrd.identifying import identified, overlay_table

    if chosen_format(style, file) in ("png", "svg"):
        plot, file = file, None
    results = identified(**given, jobs=settings.jobs, on_failure=report_failure)
    kept = list(results) if plot else []
    rows = (row for result in kept or results for row in result.rows)
    write_rows(rows, style, file, "xrd_views.show_matches")
    if plot:
        write_frame(overlay_table(kept), None, plot, "show_table")


@xrd.command()
@options.inputs
@click.option(
    "--kind",
    type=click.Choice(["peaks", "pattern"]),
    help="[default: peaks, or the pattern for a figure or an .xy file]",
)
@click.option("--wavelength", default="Cu", show_default=True, metavar="Å|TUBE")
@click.option("--two-theta", nargs=2, default=(3.0, 50.0), show_default=True, metavar="FROM TO")
@click.option("--step", type=float, help="In degrees. [default: 0.01]")
@click.option("--fwhm", default=0.1, show_default=True, help="A peak's width in degrees.")
@click.option("--size-nm", type=float, help="The crystallites' size, which broadens the peaks.")
@click.option("--b-iso", default=0.0, help="In Å², for atoms whose file gives no displacement.")
@options.output("png", "svg", "xy")
@options.settings
def simulate(
    settings: options.Settings, kind: str | None, style: str | None, file: Path | None, **given: Any
) -> None:
    """Compute the peak list or the pattern of structures."""
    from zeolit.xrd import simulation

    chosen = chosen_format(style, file)
    kind = kind or ("pattern" if chosen in ("png", "svg", "xy") else "peaks")
    given |= {"jobs": settings.jobs, "on_failure": report_failure}
    if file is not None and chosen == "xy":
        simulation.write_xy(simulation.simulate(kind=kind, **given), given["wavelength"], file)
    elif chosen in ("png", "svg"):
        write_frame(simulation.simulate(kind=kind, **given), style, file, "show_table")
    else:
        write_rows(simulation.simulate_rows(kind=kind, **given), style, file)


@xrd.command()
@_patterns
@options.output()
@options.settings
def peaks(settings: options.Settings, style: str | None, file: Path | None, **given: Any) -> None:
    """List the peaks of measured patterns."""
    from zeolit.xrd.peak_lists import peak_rows

    write_rows(peak_rows(**given, jobs=settings.jobs, on_failure=report_failure), style, file)


@xrd.command()
@_patterns
@options.choice("--method", ["default", "paper", "regression"], "paper is its GRNN.")
@options.output()
@options.settings
def estimate(
    settings: options.Settings, style: str | None, file: Path | None, **given: Any
) -> None:
    """Estimate the pore size and cell edges of an unknown framework, in Å.

    The pore size is the largest sphere that can diffuse through it. The edges are those of the
    conventional cell, with a ≤ b ≤ c.
    """
    from zeolit.xrd.estimating import estimate_rows

    rows = estimate_rows(**given, jobs=settings.jobs, on_failure=report_failure)
    write_rows(rows, style, file, "xrd_views.show_estimates")


COMMANDS: list[click.Command] = [xrd]
