"""Commands on structures: identify, describe, compare and add-framework."""

from pathlib import Path

import click

from zeolit.cli import options
from zeolit.cli.messages import report_failure, say
from zeolit.cli.output import write_rows


@click.command()
@options.inputs
@options.choice(
    "--kind",
    ["amd", "pdd", "topology", "soap", "classical", "soap-3.5", "soap-6"],
    "The descriptor. The last three are for each T site.",
)
@options.descriptor
@options.output()
@options.settings
def describe(
    settings: options.Settings,
    inputs: tuple[str, ...],
    kind: str,
    k: int,
    all_atoms: bool,
    style: str | None,
    file: Path | None,
) -> None:
    """Compute a descriptor of each structure."""
    from zeolit.descriptors.describing import describe_rows

    rows = describe_rows(inputs, kind, k, all_atoms, settings.jobs, report_failure)
    view = f"show_{kind}" if kind in ("topology", "classical") else "show_table"
    write_rows(rows, style, file, view, "structures")


@click.command()
@options.inputs
@click.option(
    "--against",
    multiple=True,
    metavar="INPUT",
    help="The structures for the columns; may be repeated. [default: the inputs]",
)
@options.choice("--by", ["amd", "pdd", "soap"], "The descriptor.")
@options.descriptor
@options.output()
@options.settings
def compare(
    settings: options.Settings,
    inputs: tuple[str, ...],
    against: tuple[str, ...],
    by: str,
    k: int,
    all_atoms: bool,
    style: str | None,
    file: Path | None,
) -> None:
    """Measure the distances between structures."""
    from zeolit.descriptors.describing import compare_rows

    rows = compare_rows(inputs, against or None, by, k, all_atoms, settings.jobs, report_failure)
    write_rows(rows, style, file, unit="structures")


@click.command()
@options.inputs
@options.output()
@options.settings
def identify(
    settings: options.Settings, inputs: tuple[str, ...], style: str | None, file: Path | None
) -> None:
    """Find each structure's IZA code, by its topology."""
    from zeolit.synthesis.catalogue import identify_rows

    rows = identify_rows(inputs, db=settings.db, jobs=settings.jobs, on_failure=report_failure)
    write_rows(rows, style, file, "show_identities", "structures")


@click.command("add-framework")
@click.argument("code")
@click.argument("structure", required=False, metavar="[FILE]")
@click.option("--remove", is_flag=True, help="Forget a framework that was added.")
@options.settings
def add_framework(
    settings: options.Settings, code: str, structure: str | None, remove: bool
) -> None:
    """Add a newly approved framework from its CIF."""
    from zeolit.synthesis import catalogue

    if remove == (structure is not None):
        raise click.UsageError("give either the framework's FILE or --remove")
    if remove:
        catalogue.remove_framework(code, db=settings.db)
        say(f"Removed {code}.")
    else:
        added = catalogue.add_framework(code, structure, db=settings.db)
        say(f"Added {added}. Once it has recipes, `zeolit refresh` trains on it.")


COMMANDS: list[click.Command] = [identify, describe, compare, add_framework]
