"""Commands on the source data and the built-in reference."""

import shutil
from pathlib import Path

import click

from zeolit.cli import options
from zeolit.cli.messages import progress, report_failure, say
from zeolit.cli.output import write_rows
from zeolit.resources import EXAMPLES


@click.group()
def data() -> None:
    """Get the source data and the examples."""


@data.command()
@click.argument("names", nargs=-1, metavar="[SOURCE]...")
@click.option("--mirror", metavar="URL", help="A server that holds a copy of the source folder.")
@options.output()
def fetch(names: tuple[str, ...], mirror: str | None, style: str | None, file: Path | None) -> None:
    """Download the source data from its publishers.

    It goes to $ZEOLIT_DATA, or else to your cache folder.
    """
    from zeolit.store.fetching import fetch_rows

    rows = fetch_rows(names, mirror=mirror, on_failure=report_failure)
    write_rows(rows, style, file, "show_downloads", "files")


@data.command()
@click.argument("folder", type=click.Path(path_type=Path), default="examples")
def examples(folder: Path) -> None:
    """Copy the example files to a new folder."""
    shutil.copytree(EXAMPLES, folder, copy_function=shutil.copyfile)
    say(f"The examples are in {folder}.")


@data.command()
@options.settings
def rebuild(settings: options.Settings) -> None:
    """Compute the built-in reference again from the source data."""
    from zeolit.synthesis.reference import rebuild_reference

    with progress("elements") as update:
        for path in rebuild_reference(settings.jobs, update):
            say(f"Wrote {path}.")


COMMANDS: list[click.Command] = [data]
