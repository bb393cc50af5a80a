"""Options that several commands share."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])

FILE_FORMATS = {".csv": "csv", ".json": "json", ".parquet": "parquet", ".bib": "bibtex"}


@dataclass
class Settings:
    """What may be given before the command's name as well as after it."""

    db: Path | None = None
    jobs: int | None = None
    seed: int = 0


def _remember(context: click.Context, option: click.Parameter, value: object) -> None:
    settings = context.ensure_object(Settings)
    if value is not None:
        setattr(settings, str(option.name), value)


def _all_of(*decorators: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def _setting(name: str, kind: Any, text: str) -> Any:
    metavar = "FILE" if name == "--db" else "N"
    return click.option(
        name, type=kind, metavar=metavar, help=text, expose_value=False, callback=_remember
    )


def settings(command: Callable[..., None]) -> Callable[..., None]:
    """`--db`, `--jobs` and `--seed`, passed to the command as one `Settings`."""
    return _all_of(
        _setting(
            "--db",
            click.Path(dir_okay=False, path_type=Path),
            "The database. [default: $ZEOLIT_DB, or ./zeolit.db]",
        ),
        _setting("--jobs", click.IntRange(min=1), "Cores to use. [default: all]"),
        _setting("--seed", click.IntRange(min=0), "Seed for anything random. [default: 0]"),
        click.make_pass_decorator(Settings, ensure=True),
    )(command)


def writable(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    """Refuse an output file before the work is done, not after."""
    if path is not None and not path.absolute().parent.is_dir():
        raise click.BadParameter(f"the folder {path.parent} doesn't exist")
    return path


def output(*extra_formats: str) -> Callable[[Command], Command]:
    """`--format` and `-o`."""
    suffixes = [s for s, kind in FILE_FORMATS.items() if kind != "bibtex" or kind in extra_formats]

    def checked(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
        if path is not None and path.suffix.lower() not in suffixes:
            raise click.BadParameter(f"the name must end in {', '.join(suffixes)}")
        return writable(context, option, path)

    return _all_of(
        click.option(
            "--format",
            "style",
            type=click.Choice(["table", "csv", "json", *extra_formats]),
            help="[default: table on a terminal, csv in a pipe]",
        ),
        click.option(
            "-o",
            "--output",
            "file",
            type=click.Path(dir_okay=False, path_type=Path),
            callback=checked,
            help=f"Write to a file, in the format of its suffix: {', '.join(suffixes)}.",
        ),
    )


def label_rule(command: Command) -> Command:
    """The fields of a `LabelRule`, passed as keyword arguments."""
    return _all_of(
        click.option(
            "--threshold",
            type=click.FloatRange(0, 1, min_open=True),
            default=0.25,
            show_default=True,
            help="The share of recipes that gives a framework an element.",
        ),
        click.option("--per-paper", is_flag=True, help="Give each paper one vote."),
        click.option(
            "--count-blank",
            is_flag=True,
            help="Count recipes that list no element as without, as the original study did.",
        ),
    )(command)


def descriptor(command: Command) -> Command:
    """`--k` and `--all-atoms`."""
    return _all_of(
        click.option(
            "-k",
            "--k",
            type=click.IntRange(1, 10_000),
            default=100,
            show_default=True,
            help="Neighbours of each atom.",
        ),
        click.option("--all-atoms", is_flag=True, help="Keep cations, water and templates."),
    )(command)


inputs = click.argument("inputs", nargs=-1, required=True, metavar="INPUT...")
