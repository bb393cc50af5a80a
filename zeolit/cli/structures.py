"""Commands on structures: describe and compare."""

from pathlib import Path

import click

from zeolit.cli import options
from zeolit.cli.messages import report_failure
from zeolit.cli.output import write_rows

_KINDS = click.Choice(["amd", "pdd"])


@click.command()
@options.inputs
@click.option("--kind", type=_KINDS, default="amd", show_default=True, help="The descriptor.")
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
    write_rows(rows, style, file, unit="structures")


@click.command()
@options.inputs
@click.option(
    "--against",
    multiple=True,
    metavar="INPUT",
    help="The structures for the columns; may be repeated. [default: the inputs]",
)
@click.option("--by", type=_KINDS, default="amd", show_default=True, help="The descriptor.")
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
    """Measure the distances between structures, in Å."""
    from zeolit.descriptors.describing import compare_rows

    rows = compare_rows(inputs, against or None, by, k, all_atoms, settings.jobs, report_failure)
    write_rows(rows, style, file, unit="structures")


COMMANDS: list[click.Command] = [describe, compare]
