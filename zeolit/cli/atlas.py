"""The `atlas` commands."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from zeolit.cli import options
from zeolit.cli.messages import progress, report_failure, say
from zeolit.cli.output import chosen_format, write_frame, write_rows

_DESCRIPTORS = "multiscale, soap-6, soap-3.5, distances, angles, rings or king-rings"
_column = click.option(
    "--column", metavar="NAME", help="The table's column. [default: its energy, or its only one]"
)
_target = click.option(
    "--target",
    required=True,
    metavar="volume|TABLE",
    help="The volume for each T atom, or a table of names and values.",
)
_model: Callable[[Any], Any] = options.model_from("atlas fit", "the built-in energy model")


@click.group()
def atlas() -> None:
    """Learn and map properties site by site."""


@atlas.command()
@options.inputs
@_target
@_column
@click.option("--descriptor", default="multiscale", show_default=True, help=f"{_DESCRIPTORS}.")
@click.option(
    "--anchors", type=int, default=1000, show_default=True, help="Representative environments."
)
@options.model_output()
@options.settings
def fit(settings: options.Settings, file: Path, **given: Any) -> None:
    """Learn a property as the mean of what each site contributes."""
    from zeolit.atlas import fitting

    with progress("structures") as update:
        model = fitting.fit(**given, **_common(settings), progress=update)
    model.save(file)
    say(
        f"Fitted {model.target} on {model.structures:,} structures, and saved it in {file}. The "
        f"five-fold mean absolute error of the chosen settings is {model.ridge.error:.3g}; always "
        f"predicting the median gives {model.ridge.baseline_error:.3g}."
    )


@atlas.command()
@options.inputs
@_model
@click.option("--sites", is_flag=True, help="A row for each distinct T site.")
@options.output()
@options.settings
def predict(settings: options.Settings, style: str | None, file: Path | None, **given: Any) -> None:
    """Estimate a property, its uncertainty, and each site's contribution."""
    from zeolit.atlas.prediction import predict_rows

    rows = predict_rows(**given, jobs=settings.jobs, on_failure=report_failure)
    write_rows(rows, style, file, "atlas_views.show_estimates")


@atlas.command()
@options.inputs
@options.listed("--exclude", metavar="CODE,...", help="Frameworks not to offer as precedents.")
@options.output()
@options.settings
def precedents(
    settings: options.Settings, style: str | None, file: Path | None, **given: Any
) -> None:
    """Find the closest site in a known zeolite, for each site."""
    from zeolit.atlas.known_sites import precedent_rows

    rows = precedent_rows(**given, jobs=settings.jobs, on_failure=report_failure)
    write_rows(rows, style, file, "atlas_views.show_precedents", "sites")


@atlas.command()
@options.inputs
@_target
@_column
@options.listed(
    "--descriptor",
    "descriptors",
    metavar="NAME,...",
    help=f"{_DESCRIPTORS}; soap-6:4 keeps 4 components. [default: all, and SOAP cut to 4 and 10]",
)
@click.option(
    "--size", "sizes", type=int, multiple=True, help="Training structures; may be repeated."
)
@options.output("png", "svg")
@options.settings
def curves(settings: options.Settings, style: str | None, file: Path | None, **given: Any) -> None:
    """Compare descriptors by their learning curves."""
    from zeolit.atlas import learning_curves

    with progress("folds") as update:
        table = learning_curves.curves(**given, **_common(settings), progress=update)
    write_frame(table, style, file, "atlas_views.show_curves")


@atlas.command("map")
@options.inputs
@click.option(
    "--energy",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="TABLE",
    help="The structures' energies, to share out among their sites.",
)
@_column
@_model
@click.option("--descriptor", default="soap-6", show_default=True, help=f"{_DESCRIPTORS}.")
@click.option(
    "--chemiscope",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE.json.gz",
    callback=options.ending_in(".json", ".json.gz"),
    help="Also write a file for the chemiscope viewer.",
)
@options.output("html")
@options.settings
def map_sites(
    settings: options.Settings,
    chemiscope: Path | None,
    style: str | None,
    file: Path | None,
    **given: Any,
) -> None:
    """Map every site of a set as a 3-D cloud. With -o FILE.html, it is an offline page."""
    from zeolit.atlas.mapping import cloud

    with progress("structures") as update:
        found = cloud(**given, **_common(settings), progress=update)
    if file is not None and chosen_format(style, file) == "html":
        from zeolit.report.atlas_page import atlas_report

        atlas_report(found, file)
        say(f"Wrote {file}.")
    elif chosen_format(style, file) == "table":
        write_frame(found.components, style, None, "show_table")
        say(f"For the {len(found.sites):,} sites, add -o atlas.html or -o sites.csv.")
    else:
        write_frame(found.sites, style, file, "show_table")
    if chemiscope is not None:
        from zeolit.report.atlas_chemiscope import write_chemiscope

        write_chemiscope(found, chemiscope)
        say(f"Wrote {chemiscope}.")


def _common(settings: options.Settings) -> dict[str, Any]:
    return settings.seed_jobs() | {"on_failure": report_failure}


COMMANDS: list[click.Command] = [atlas]
