"""Commands on the synthesis model: predict, train, evaluate and tune."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from zeolit.cli import options
from zeolit.cli.messages import progress, report_failure, say
from zeolit.cli.output import write_frame, write_rows

_members = click.option(
    "--members",
    type=click.IntRange(min=1),
    default=100,
    show_default=True,
    help="Classifiers for each element.",
)


@click.command()
@options.inputs
@options.model
@options.no_identify
@options.energy
@options.report
@options.output()
@options.settings
def predict(
    settings: options.Settings,
    inputs: tuple[str, ...],
    model: Path | None,
    no_identify: bool,
    energy: bool,
    energy_model: Path | None,
    report: Path | None,
    style: str | None,
    file: Path | None,
) -> None:
    """Predict which elements a framework's synthesis needs.

    An INPUT is a structure file, a folder, an archive or an IZA code.
    """
    from zeolit.synthesis.prediction import Predictor, predict_rows

    predictor = Predictor.load(model, settings.db)
    rows = predict_rows(
        predictor, inputs, not no_identify, settings.jobs, report_failure, energy_model or energy
    )
    write_rows(rows, style, file, "model_views.show_predictions", "structures")
    if report is not None:
        from zeolit.report.pages import prediction_report

        common: dict[str, Any] = settings.db_seed_jobs() | {
            "model": model,
            "identify": not no_identify,
        }
        prediction_report(inputs, report, on_failure=options.ignore, **common)
        say(f"Wrote {report}.")


@click.command()
@options.choice("--method", ["default", "paper"], "On topology and AMD, or on AMD distances alone.")
@options.reference
@options.listed("--exclude", metavar="CODE,...", help="Frameworks to hold out of training.")
@_members
@options.label_rule
@options.model_output("keep it in the database")
@options.settings
def train(
    settings: options.Settings,
    method: str,
    reference: str,
    exclude: list[str],
    members: int,
    file: Path | None,
    **rule: Any,
) -> None:
    """Train a model on the current labels."""
    from zeolit.store.database import database_path
    from zeolit.store.labelling import LabelRule
    from zeolit.synthesis import training

    database = database_path(settings.db)
    with progress("elements") as update:
        model = training.train(
            method=method,
            reference=reference,
            exclude=exclude,
            members=members,
            rule=LabelRule(**rule),
            progress=update,
            **settings.db_seed_jobs(),
        )
    if file is None:
        training.install_model(model, db=database)
    else:
        model.save(file)
    say(
        f"Trained {len(model.trees):,} classifiers for {' '.join(model.elements)}, "
        f"and saved them in {file or database}."
    )


def _study(methods: str, splits: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return options.all_of(
        options.listed("--method", "methods", metavar="NAME,...", help=methods),
        options.listed(
            "--split",
            "splits",
            metavar="NAME,...",
            help="The fixed random_0, random_1, family_0 and family_1, or random and family, "
            f"which are drawn from --seed. [default: {splits}]",
        ),
        options.choice("--by", ["amd", "soap"], "The distances for the tuned models and baseline."),
        click.option(
            "--against",
            type=click.Path(dir_okay=False, path_type=Path),
            help="A table of fractions by framework and element, to score against.",
        ),
        click.option(
            "--shuffle", is_flag=True, help="Deal the labels out at random, as a control."
        ),
        options.label_rule,
        options.output(),
        options.settings,
    )


def _run_study(
    study: Callable[..., Any],
    settings: options.Settings,
    style: str | None,
    file: Path | None,
    **given: Any,
) -> None:
    from dataclasses import fields

    from zeolit.store.labelling import LabelRule

    rule = LabelRule(**{field.name: given.pop(field.name) for field in fields(LabelRule)})
    given = {name: value for name, value in given.items() if value != []}
    with progress("folds") as update:
        table = study(rule=rule, progress=update, **given, **settings.db_seed_jobs())
    write_frame(table, style, file, "model_views.show_scores")


@click.command()
@_members
@_study("default, paper, logistic, forest or xgboost. [default: default]", "the fixed four")
def evaluate(settings: options.Settings, **given: Any) -> None:
    """Cross-validate models, beside plain baselines."""
    from zeolit.synthesis import evaluation

    _run_study(evaluation.evaluate, settings, **given)


@click.command()
@_study("logistic, forest or xgboost. [default: all three]", "random_0")
def tune(settings: options.Settings, **given: Any) -> None:
    """Run the paper's 60/20/20 grid search, and score it."""
    from zeolit.synthesis import evaluation

    _run_study(evaluation.tune, settings, **given)


COMMANDS: list[click.Command] = [predict, train, evaluate, tune]
