"""Commands on large sets of structures: screen and select."""

import math
import re
import time
from pathlib import Path
from typing import Any

import click

from zeolit.cli import options
from zeolit.cli.messages import progress, report_failure, say
from zeolit.cli.output import write_found
from zeolit.errors import ZeolitError

_FAILURES_SHOWN = 20


@click.command()
@options.inputs
@click.option(
    "-o", "--output", "folder", required=True, type=Path, metavar="DIR", help="The screen's folder."
)
@options.model
@options.no_identify
@options.energy
@click.option(
    "--properties",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="TABLE",
    help="Energies and other columns, to join by name.",
)
@click.option("--overwrite", is_flag=True, help="Replace a screen of other inputs in DIR.")
@options.scheduler
@options.settings
def screen(
    settings: options.Settings,
    inputs: tuple[str, ...],
    folder: Path,
    no_identify: bool,
    energy: bool,
    energy_model: Path | None,
    **given: Any,
) -> None:
    """Predict a whole database of structures into a folder.

    Run the same command again to finish a screen that was cut short, or to score it anew after the
    model has changed.
    """
    from zeolit.screening import running
    from zeolit.screening.folder import FAILURES, RESULTS

    started = time.monotonic()
    with progress("structures") as update:
        found = running.screen(
            inputs,
            folder,
            identify=not no_identify,
            energy=energy_model or energy,
            db=settings.db,
            jobs=settings.jobs,
            progress=update,
            **given,
        )
    for cause in found.failures()["cause"][:_FAILURES_SHOWN] if found.failed else ():
        report_failure(ZeolitError(cause))
    if found.failed:
        say(f"{found.failed:,} input(s) failed. All are in {folder / FAILURES}.")
    seconds = time.monotonic() - started
    say(f"{found.structures:,} structures are in {folder / RESULTS}, after {seconds:.0f} s.")


def _range(
    context: click.Context, option: click.Parameter, text: str | None
) -> tuple[float, float]:
    ends = re.fullmatch(
        r"\s*(\d+\.?\d*)?\s*(?:[-–:]|to)\s*(\d+\.?\d*)?\s*", (text or "-").replace("..", "-")
    )
    if not ends:
        raise click.BadParameter("write a range, such as 14-17, -17 or 14-")
    return float(ends[1] or 0), float(ends[2] or math.inf)


@click.command()
@click.argument("folder", type=Path, metavar="DIR")
@options.listed(
    "--with", "with_elements", metavar="ELEMENT,...", help="Predicted to need all of these."
)
@options.listed("--without", "without_elements", metavar="ELEMENT,...", help="And none of these.")
@click.option(
    "--probability", type=float, metavar="P", help="At least this for them. [default: 0.5]"
)
@click.option("--agreement", type=float, metavar="P", help="Cut by agreement, too or instead.")
@click.option("--density", callback=_range, metavar="LOW-HIGH", help="T atoms in 1000 Å³.")
@click.option("--new", is_flag=True, help="Only frameworks with no IZA code.")
@click.option("--in-domain", is_flag=True, help="Only structures like those in training.")
@click.option("--near", metavar="INPUT", help="Closest first, by AMD, to this code or structure.")
@click.option(
    "--sort", metavar="COLUMN", help="Lowest first. [default: the distance, or the energy]"
)
@click.option("--descending", is_flag=True, help="Reverse the order.")
@click.option("--unique", is_flag=True, help="Keep the first of each topology.")
@click.option("--limit", type=click.IntRange(min=1), metavar="N", help="Keep the first N.")
@click.option(
    "--cifs",
    type=Path,
    metavar="PATH",
    callback=options.writable,
    help="Export them to a new folder, or to one .cif file.",
)
@options.report
@options.output()
@options.settings
def select(
    settings: options.Settings,
    folder: Path,
    cifs: Path | None,
    report: Path | None,
    style: str | None,
    file: Path | None,
    **given: Any,
) -> None:
    """Choose structures from a finished screen."""
    from dataclasses import fields

    from zeolit.crystal.writing import require_free, write_cifs
    from zeolit.rows import frame_rows
    from zeolit.screening import selection
    from zeolit.screening.folder import FAILURES, RESULTS

    found = selection.finished(folder)
    if file is not None:
        options.spare(file, [folder / name for name in (RESULTS, FAILURES, "screen.json")])
    if cifs is not None:
        require_free(cifs, found.inputs or ())
    criteria = selection.Criteria(**{x.name: given.pop(x.name) for x in fields(selection.Criteria)})
    rows = selection.select(found, criteria, db=settings.db, **given)
    write_found(frame_rows(rows), list(rows.columns), style, file, "model_views.show_selection")
    say(f"{len(rows):,} of {found.structures:,} structures are selected.")
    if cifs is not None and write_cifs(selection.selected_structures(found, rows), cifs):
        say(f"Wrote {cifs}.")
    if report is not None:
        from zeolit.report.pages import screen_report

        screen_report(found, report, rows, db=settings.db)
        say(f"Wrote {report}.")


COMMANDS: list[click.Command] = [screen, select]
