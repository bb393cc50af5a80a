"""Commands that say more than a probability: explain, suggest and map."""

from pathlib import Path

import click

from zeolit.cli import options
from zeolit.cli.messages import progress, report_failure, say
from zeolit.cli.output import write_frame, write_rows


@click.command()
@click.argument("inputs", nargs=-1, metavar="[INPUT]...")
@options.listed("--element", "elements", metavar="SYMBOL,...", help="[default: all]")
@click.option(
    "--distances",
    is_flag=True,
    help="For one element, the paper's correlation between distance and SHAP value, on the tree.",
)
@options.model
@options.report
@options.output("png", "svg")
@options.settings
def explain(
    settings: options.Settings,
    inputs: tuple[str, ...],
    elements: list[str],
    distances: bool,
    model: Path | None,
    report: Path | None,
    style: str | None,
    file: Path | None,
) -> None:
    """Show what raises and lowers each probability.

    With no INPUT, explain the model as a whole.
    """
    from zeolit.synthesis import explanation

    common = settings.db_seed_jobs()
    if distances and (inputs or model or len(elements) != 1):
        raise click.UsageError("--distances takes one --element, and no INPUT or --model")
    with progress("parts") as update:
        if distances:
            table = explanation.distance_correlations(elements[0], progress=update, **common)
        elif inputs:
            table = explanation.explain(
                inputs, elements, model=model, on_failure=report_failure, progress=update, **common
            )
        else:
            table = explanation.explain_model(elements, model=model, progress=update, **common)
    view = "show_map" if distances else "show_reasons" if inputs else "show_importance"
    write_frame(table, style, file, f"model_views.{view}")
    if report is not None and not table.empty:
        from zeolit.report import pages

        if inputs:
            pages.prediction_report(
                inputs, report, elements, model=model, on_failure=options.ignore, **common
            )
        else:
            pages.model_report(table, report)
        say(f"Wrote {report}.")


@click.command()
@options.inputs
@click.option("--chemistry", help="Such as aluminosilicate. [default: each likely one]")
@options.model
@options.output()
@options.settings
def suggest(
    settings: options.Settings,
    inputs: tuple[str, ...],
    chemistry: str | None,
    model: Path | None,
    style: str | None,
    file: Path | None,
) -> None:
    """Suggest a starting recipe: chemistry, gel, conditions and OSDAs."""
    from zeolit.synthesis.suggestion import suggest_rows

    rows = suggest_rows(inputs, chemistry, model, settings.db, settings.jobs, report_failure)
    write_rows(rows, style, file, "model_views.show_suggestions", "suggestions")


@click.command("map")
@click.argument("inputs", nargs=-1, metavar="[INPUT]...")
@options.choice("--kind", ["tree", "dendrogram", "homogeneity", "amd-soap", "umap"], "The map.")
@click.option("--element", default="Si", show_default=True, help="The element to colour by.")
@options.choice("--by", ["amd", "soap"], "The descriptor.")
@options.reference
@options.output("png", "svg")
@options.settings
def map_(
    settings: options.Settings,
    inputs: tuple[str, ...],
    kind: str,
    element: str,
    by: str,
    reference: str,
    style: str | None,
    file: Path | None,
) -> None:
    """Map the known frameworks, and place structures among them.

    Write the figure with -o map.png or -o map.svg.
    """
    from zeolit.synthesis.maps import framework_map

    table = framework_map(
        inputs,
        kind,
        element=element,
        by=by,
        reference=reference,
        on_failure=report_failure,
        **settings.db_seed_jobs(),
    )
    write_frame(table, style, file, "model_views.show_map")


COMMANDS: list[click.Command] = [explain, suggest, map_]
