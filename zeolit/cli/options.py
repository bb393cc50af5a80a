"""Options that several commands share."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])

FILE_FORMATS = {".csv": "csv", ".json": "json", ".parquet": "parquet", ".bib": "bibtex"}
FILE_FORMATS |= {".png": "png", ".svg": "svg", ".html": "html", ".sdf": "sdf", ".xy": "xy"}
_OUTPUTS = {"file": "-o", "report": "--report", "plot": "--plot"}
_ROW_FORMATS = "csv", "json", "parquet"


@dataclass
class Settings:
    """What may be given before the command's name as well as after it."""

    db: Path | None = None
    jobs: int | None = None
    seed: int = 0

    def db_seed_jobs(self) -> dict[str, Any]:
        """As keyword arguments."""
        return dict(vars(self))

    def seed_jobs(self) -> dict[str, Any]:
        """The same, for a call that needs no database."""
        return {"seed": self.seed, "jobs": self.jobs}


def _remember(context: click.Context, option: click.Parameter, value: object) -> None:
    settings = context.ensure_object(Settings)
    if value is not None:
        setattr(settings, str(option.name), value)


def all_of(*decorators: Callable[[Any], Any]) -> Callable[[Command], Command]:
    """Several options as one decorator."""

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
    return all_of(
        _setting(
            "--db",
            click.Path(dir_okay=False, path_type=Path),
            "The database. [default: $ZEOLIT_DB, or ./zeolit.db]",
        ),
        _setting("--jobs", click.IntRange(min=1), "Cores to use. [default: all]"),
        _setting("--seed", click.IntRange(0, 2**32 - 1), "Seed for anything random. [default: 0]"),
        click.make_pass_decorator(Settings, ensure=True),
        _sparing_inputs,
    )(command)


def _sparing_inputs(command: Callable[..., None]) -> Callable[..., None]:
    """A slip of the hand must not put a result in the place of what it was made from."""

    @wraps(command)
    def checked(settings: Settings, **given: Any) -> None:
        from zeolit.store.database import database_path

        values = (value for name, value in given.items() if name not in _OUTPUTS)
        inputs = [x for value in values for x in (value if isinstance(value, tuple) else [value])]
        for name, option in _OUTPUTS.items():
            if given.get(name):
                spare(given[name], [*inputs, database_path(settings.db)], option)
        command(settings, **given)

    return checked


def spare(output: Path, inputs: Iterable[object], option: str = "-o") -> None:
    """Refuse an output that is one of the inputs, under any name."""
    exists = output.exists()
    for path in (x for x in inputs if isinstance(x, str | Path)):
        with suppress(OSError, ValueError):  # Not every text names a file.
            if output.samefile(path) if exists else output == path:
                raise click.UsageError(f"{option} would overwrite {output}, which is an input")


def writable(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    """Refuse an output file before the work is done, not after."""
    if path is not None and not path.absolute().parent.is_dir():
        raise click.BadParameter(f"the folder {path.parent} doesn't exist")
    return path


def output(*extra_formats: str) -> Callable[[Command], Command]:
    """`--format` and `-o`."""
    suffixes = [s for s, kind in FILE_FORMATS.items() if kind in (*_ROW_FORMATS, *extra_formats)]
    return all_of(
        click.option(
            "--format",
            "style",
            type=click.Choice(["table", "csv", "json", *{"bibtex"}.intersection(extra_formats)]),
            help="[default: table on a terminal, csv in a pipe]",
        ),
        click.option(
            "-o",
            "--output",
            "file",
            type=click.Path(dir_okay=False, path_type=Path),
            callback=ending_in(*suffixes),
            help=f"Write to a file, in the format of its suffix: {', '.join(suffixes)}.",
        ),
    )


def label_rule(command: Command) -> Command:
    """The fields of a `LabelRule`, passed as keyword arguments."""
    return all_of(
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
    return all_of(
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


def choice(name: str, choices: list[str], text: str) -> Callable[[Command], Command]:
    """One of some words; the first is the default."""
    return click.option(
        name, type=click.Choice(choices), default=choices[0], show_default=True, help=text
    )


def model_from(command: str, default: str) -> Callable[[Command], Command]:
    """`--model`, for a file that this command writes."""
    text = f"A file from `{command}`. [default: {default}]"
    return click.option("--model", type=click.Path(path_type=Path), metavar="FILE", help=text)


def listed(*names: str, metavar: str, help: str) -> Callable[[Command], Command]:
    """An option that may be repeated, or hold several values with commas or spaces between."""

    def split(context: click.Context, option: click.Parameter, given: tuple[str, ...]) -> list[str]:
        return " ".join(given).replace(",", " ").split()

    return click.option(*names, multiple=True, metavar=metavar, help=help, callback=split)


def ignore(error: Exception) -> None:
    """An `on_failure` for a second pass over inputs whose failures have been reported."""


def ending_in(*suffixes: str) -> Callable[..., Path | None]:
    """The callback of an option that names a file to write."""

    def checked(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
        if path is not None and not path.name.lower().endswith(suffixes):
            raise click.BadParameter(f"the name must end in {', '.join(suffixes)}")
        return writable(context, option, path)

    return checked


def _model_file(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    """A slip of the hand must not put a model in the place of a table, structure or database."""
    if path and path.is_file() and path.stat().st_size and not _is_npz(path):
        raise click.BadParameter(f"{path} exists and is not a model, so it is not replaced")
    return writable(context, option, path)


def model_output(default: str | None = None) -> Callable[[Command], Command]:
    """`-o`, for a command that trains. Without a `default` it is required."""
    return click.option(
        "-o",
        "--output",
        "file",
        required=default is None,
        type=click.Path(dir_okay=False, path_type=Path),
        callback=_model_file,
        help="The model's file." + (f" [default: {default}]" if default else ""),
    )


def _is_npz(path: Path) -> bool:
    import zipfile

    return zipfile.is_zipfile(path) and zipfile.Path(path, "about.npy").exists()


inputs = click.argument("inputs", nargs=-1, required=True, metavar="INPUT...")
reference: Callable[[Any], Any] = choice(
    "--reference", ["idealized", "relaxed"], "The geometry of the known frameworks."
)
model: Callable[[Any], Any] = model_from("train -o", "the database's model, or the built-in one")
no_identify = click.option(
    "--no-identify", is_flag=True, help="Don't look up the IZA code by topology."
)
energy: Callable[[Any], Any] = all_of(
    click.option("--energy", is_flag=True, help="Add the built-in estimate of the energy."),
    click.option(
        "--energy-model",
        type=click.Path(path_type=Path),
        metavar="FILE",
        help="Add the estimate of a model from `atlas fit` instead.",
    ),
)
scheduler = click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
rules = click.option(
    "--rules",
    multiple=True,
    type=Path,
    metavar="FILE",
    help="Your own names and patterns; may be repeated.",
)
chemdataextractor = click.option(
    "--chemdataextractor",
    type=Path,
    metavar="PYTHON",
    help="Also take chemical names from the ChemDataExtractor of this interpreter.",
)
report = click.option(
    "--report",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE.html",
    callback=ending_in(".html", ".htm"),
    help="Also write a page that opens offline.",
)
