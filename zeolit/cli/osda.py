"""The `osda` commands."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from zeolit.cli import options
from zeolit.cli.messages import progress, report_failure, say
from zeolit.cli.output import chosen_format, write_found, write_rows

_framework = click.option(
    "--framework",
    metavar="CODE|FILE",
    help="An IZA code, a name in the model's table, or a structure.",
)
_model: Callable[[Any], Any] = options.model_from("osda train", "the built-in model")


@click.group()
def osda() -> None:
    """Score and design organic structure-directing agents."""


@osda.command()
@click.argument("table", type=click.Path(path_type=Path))
@options.choice("--method", ["default", "paper"], "The kind of model.")
@click.option("--framework", metavar="CODE", help="Learn only this one of the table's frameworks.")
@click.option("--energy", metavar="COLUMN", help="The column of energies, if it is unclear.")
@click.option(
    "--structures",
    multiple=True,
    metavar="INPUT",
    help="Structures of frameworks with no IZA code, named as in the table.",
)
@click.option(
    "--variant",
    type=click.Choice(["plain", "weighted", "charged", "linear"]),
    help="Of the paper's networks. [default: plain]",
)
@click.option("--s-max", type=float, help="The largest scattering parameter. [default: 8]")
@click.option("--s-step", type=float, help="Its step. [default: 0.5]")
@click.option("--hidden", type=int, help="Hidden nodes. [default: 8]")
@click.option("--search", is_flag=True, help="Choose these three by the paper's search.")
@options.model_output()
@options.settings
def train(settings: options.Settings, file: Path, **given: Any) -> None:
    """Learn binding energies from a table of SMILES, frameworks and energies."""
    from zeolit.osda import training
    from zeolit.osda.paper import PaperSettings

    asked = {key: given.pop(key) for key in ("variant", "s_max", "s_step", "hidden")}
    asked = {key: value for key, value in asked.items() if value is not None}
    with progress("molecules or networks") as update:
        model = training.train(
            **given,
            paper=PaperSettings(**asked) if asked else None,
            **settings.seed_jobs(),
            on_failure=report_failure,
            progress=update,
        )
    model.save(file)
    error, baseline = (x[:-1].mean() for x in (model.limits.error, model.limits.baseline_error))
    say(
        f"Learnt {len(model.known.keys):,} molecules in {len(model.hosts):,} framework(s), and "
        f"saved the model in {file}. Its RMSE on held-out molecules is {error:.2f} on average; a "
        f"framework's mean energy gives {baseline:.2f}."
    )


@osda.command()
@click.argument("molecules", nargs=-1, required=True, metavar="FILE|SMILES...")
@_framework
@_model
@options.output()
@options.settings
def predict(settings: options.Settings, style: str | None, file: Path | None, **given: Any) -> None:
    """Predict how well molecules bind in a framework, in kJ/mol SiO2."""
    from zeolit.osda.prediction import predict_rows

    rows = predict_rows(**given, jobs=settings.jobs, on_failure=report_failure)
    write_rows(rows, style, file, "osda_views.show_energies", "molecules")


@osda.command()
@_framework
@_model
@click.option("--trials", default=100_000, show_default=True, help="Molecules to try.")
@click.option("--top", default=30, show_default=True, help="Molecules to report.")
@click.option("--steps", default=5, show_default=True, help="The most reactions in a route.")
@click.option(
    "--reagents",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Your catalogue, as SMILES, SDF or a table. [default: the built-in one]",
)
@options.listed("--elements", metavar="SYMBOL,...", help="Allowed elements. [default: C,H,N]")
@click.option("--rotatable-bonds", default=8, show_default=True, help="At most.")
@click.option("--sp3-chain", default=5, show_default=True, help="Rotatable sp³ bonds in a row.")
@click.option("--triple-bonds", default=0, show_default=True, help="At most.")
@click.option(
    "--carbons-per-charge", nargs=2, default=(4.0, 16.0), metavar="LOW HIGH", show_default=True
)
@click.option("--volume", nargs=2, default=(0.0, math.inf), metavar="LOW HIGH", help="In Å³.")
@click.option("--neutral", is_flag=True, help="Allow molecules with no charge too.")
@click.option(
    "--checkpoint",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    callback=options.writable,
    help="Keep the search here, and go on from it if it exists.",
)
@options.report
@options.output("sdf")
@options.settings
def design(
    settings: options.Settings,
    report: Path | None,
    style: str | None,
    file: Path | None,
    **given: Any,
) -> None:
    """Search for molecules that are predicted to bind well, each with a synthesis route."""
    from dataclasses import fields

    from zeolit.osda import designing
    from zeolit.osda.filters import Filters

    given["elements"] = tuple(given["elements"]) or Filters.elements
    filters = Filters(**{x.name: given.pop(x.name) for x in fields(Filters)})
    with progress("trials") as update:
        found = designing.design(
            **given,
            filters=filters,
            **settings.seed_jobs(),
            on_failure=report_failure,
            progress=update,
        )
    if file is not None and chosen_format(style, file) == "sdf":
        from zeolit.report.osda_sdf import write_sdf

        write_sdf(found, file)
    else:
        write_found(found.rows, designing.DESIGN_COLUMNS, style, file, "osda_views.show_designs")
    if report is not None:
        from zeolit.report.osda_page import osda_report

        osda_report(found, report)
    say(
        f"Of {found.trials:,} trials, {found.scored:,} distinct molecules passed the filters. "
        "The energies are predictions, and the routes are untested."
    )


COMMANDS: list[click.Command] = [osda]
