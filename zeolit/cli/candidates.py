"""Commands that make structures: build and idealize."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from zeolit.cli import options
from zeolit.cli.messages import counted, report_failure, say

if TYPE_CHECKING:
    from zeolit.crystal.structure import Framework

_destination = click.option(
    "-o",
    "--output",
    "path",
    type=Path,
    metavar="PATH",
    callback=options.writable,
    help="One .cif file, or a new folder with a file each. [default: standard output]",
)


@click.group()
def build() -> None:
    """Build hypothetical frameworks."""


@build.command()
@click.argument("sequences", nargs=-1, metavar="[SEQUENCE]...")
@click.option("--up-to", type=int, metavar="N", help="Every distinct sequence of up to N layers.")
@_destination
@options.settings
def abc6(
    settings: options.Settings, sequences: tuple[str, ...], up_to: int | None, path: Path | None
) -> None:
    """Build ABC-6 frameworks from stacking sequences, such as AABBCC."""
    from zeolit.crystal.abc6 import abc6_sequences
    from zeolit.crystal.candidates import build_abc6

    if bool(sequences) == (up_to is not None):
        raise click.UsageError("give either sequences or --up-to")
    chosen = sequences if up_to is None else abc6_sequences(up_to)
    _write(build_abc6(chosen, jobs=settings.jobs), path, ())


@click.command()
@options.inputs
@_destination
@options.settings
def idealize(settings: options.Settings, inputs: tuple[str, ...], path: Path | None) -> None:
    """Refine frameworks as SiO2, by distance least squares."""
    from zeolit.crystal import candidates

    _write(candidates.idealize(inputs, jobs=settings.jobs, on_failure=report_failure), path, inputs)


def _write(frameworks: Iterable["Framework"], path: Path | None, inputs: Iterable[str]) -> None:
    from zeolit.crystal.writing import cif_blocks, require_free, write_cifs

    if path is None:
        for _, block in cif_blocks(frameworks):
            click.echo(block, nl=False)
        return
    require_free(path, inputs)
    if count := write_cifs(counted(frameworks, "structures"), path):
        say(f"Wrote {count:,} structure(s) to {path}.")


COMMANDS: list[click.Command] = [build, idealize]
