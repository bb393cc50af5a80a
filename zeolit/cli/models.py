"""Commands on the synthesis model: predict and train."""

from pathlib import Path
from typing import Any

import click

from zeolit.cli import options
from zeolit.cli.messages import progress, report_failure, say
from zeolit.cli.output import write_rows


@click.command()
@options.inputs
@click.option(
    "--model",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="A file from `train -o`. [default: the database's model, or the built-in one]",
)
@options.output()
@options.settings
def predict(
    settings: options.Settings,
    inputs: tuple[str, ...],
    model: Path | None,
    style: str | None,
    file: Path | None,
) -> None:
    """Predict which elements a framework's synthesis needs.

    An INPUT is a structure file, a folder, an archive or an IZA code.
    """
    from zeolit.synthesis.prediction import predict_rows

    rows = predict_rows(
        inputs, model=model, db=settings.db, jobs=settings.jobs, on_failure=report_failure
    )
    write_rows(rows, style, file, "show_predictions", "structures")


@click.command()
@click.option(
    "--method", type=click.Choice(["default", "paper"]), default="default", show_default=True
)
@click.option(
    "--reference",
    type=click.Choice(["idealized", "relaxed"]),
    default="idealized",
    show_default=True,
    help="The geometry of the known frameworks.",
)
@click.option(
    "--exclude", multiple=True, metavar="CODE,...", help="Frameworks to hold out of training."
)
@click.option(
    "--members",
    type=click.IntRange(min=1),
    default=100,
    show_default=True,
    help="Classifiers for each element.",
)
@options.label_rule
@click.option(
    "-o",
    "--output",
    "file",
    type=click.Path(dir_okay=False, path_type=Path),
    callback=options.writable,
    help="Write the model to a file. [default: keep it in the database, for `predict` to use]",
)
@options.settings
def train(
    settings: options.Settings,
    method: str,
    reference: str,
    exclude: tuple[str, ...],
    members: int,
    file: Path | None,
    **rule: Any,
) -> None:
    """Train a model on the current labels."""
    from zeolit.store.database import database_path
    from zeolit.store.labelling import LabelRule
    from zeolit.synthesis import training

    database = database_path(settings.db)
    if file is not None and file.resolve() == database.resolve():
        raise click.UsageError(f"-o would overwrite the database {database}")
    with progress("elements") as update:
        model = training.train(
            method=method,
            reference=reference,
            exclude=" ".join(exclude).replace(",", " ").split(),
            members=members,
            rule=LabelRule(**rule),
            db=database,
            seed=settings.seed,
            jobs=settings.jobs,
            progress=update,
        )
    if file is None:
        training.install_model(model, db=database)
    else:
        model.save(file)
    say(
        f"Trained {len(model.trees):,} classifiers for {' '.join(model.elements)}, "
        f"and saved them in {file or database}."
    )


COMMANDS: list[click.Command] = [predict, train]
