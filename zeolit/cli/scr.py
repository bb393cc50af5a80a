"""The `scr` commands."""

from pathlib import Path
from typing import Any

import click

from zeolit.cli import options
from zeolit.cli.messages import progress, report_failure, say
from zeolit.cli.mining import miner_options, run_miner
from zeolit.cli.output import chosen_format, write_found, write_frame, write_rows
from zeolit.cli.reviewing import note_option
from zeolit.rows import frame_rows

_TARGETS = ["conversion", "selectivity"]


@click.group()
def scr() -> None:
    """Mine and model catalysts for the selective catalytic reduction of NOx."""


@scr.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@options.rules
@options.chemdataextractor
@options.output()
@options.settings
def extract(settings: options.Settings, style: str | None, file: Path | None, **given: Any) -> None:
    """Show the SCR results in articles, without storing them."""
    from zeolit.scr.mining import extract_rows

    rows = extract_rows(**given, jobs=settings.jobs, on_failure=report_failure)
    write_rows(rows, style, file, "scr_views.show_records", "records")


@scr.command()
@miner_options
def mine(settings: options.Settings, **given: Any) -> None:
    """Mine SCR records from articles into the database.

    With no FILE, all that were mined before are looked at again.
    """
    from zeolit.scr.mining import MINER

    run_miner(MINER, settings, **given)


@scr.command("import")
@click.argument("files", nargs=-1, required=True, type=Path, metavar="FILE...")
@options.output()
@options.settings
def import_(
    settings: options.Settings, files: tuple[Path, ...], style: str | None, file: Path | None
) -> None:
    """Import your own tables, or the folder of the SCR paper's workbooks."""
    from zeolit.scr.importing import import_rows

    write_rows(import_rows(files, settings.db, report_failure), style, file)


@scr.command()
@click.argument("terms", nargs=-1, metavar="[ELEMENT|CODE|DOI|TEXT]...")
@click.option(
    "--status",
    "statuses",
    multiple=True,
    type=click.Choice(["counted", "waiting", "overlap", "repeat", "rejected"]),
    help="[default: all but repeat and rejected]",
)
@options.output()
@options.settings
def audit(settings: options.Settings, style: str | None, file: Path | None, **given: Any) -> None:
    """List the records that meet every term, with their papers and words."""
    from zeolit.scr.auditing import COLUMNS, audit_rows

    rows = audit_rows(**given, db=settings.db)
    write_found(rows, COLUMNS, style, file, "scr_views.show_stored")
    say(f"{len(rows):,} record(s).")


@scr.command()
@options.output()
@options.settings
def review(settings: options.Settings, style: str | None, file: Path | None) -> None:
    """List the doubtful records, which don't count until they are accepted."""
    from zeolit.scr.auditing import COLUMNS, audit_rows

    rows = audit_rows((), "waiting", settings.db)
    write_found(rows, COLUMNS, style, file, "scr_views.show_stored")
    how = "Decide with `zeolit review accept|reject ID`, or `zeolit scr correct ID KEY=VALUE`."
    say(how if rows else "Nothing waits.")


@scr.command()
@click.argument("record", metavar="ID")
@click.argument("changes", nargs=-1, required=True, metavar="KEY=VALUE...")
@note_option
@options.settings
def correct(
    settings: options.Settings, record: str, changes: tuple[str, ...], note: str | None
) -> None:
    """Accept a record with other values, such as conversion=92% or reaction_c=200."""
    from zeolit.scr.auditing import correct_values

    if wrong := [change for change in changes if "=" not in change]:
        raise click.UsageError(f"write a change as KEY=VALUE, not as {wrong[0]!r}")
    correct_values(record, dict(change.split("=", 1) for change in changes), note, settings.db)
    say(f"Corrected {record}.")


@scr.command()
@click.argument("tables", nargs=-1, type=Path, metavar="[TABLE]...")
@options.choice("--target", _TARGETS, "What to learn.")
@options.choice("--features", ["elements", "one-hot", "ascii"], "The last two are the paper's.")
@options.model_output("keep it in the database")
@click.option("--format", "style", type=click.Choice(["table", "csv", "json"]))
@options.report
@options.settings
def train(
    settings: options.Settings,
    file: Path | None,
    style: str | None,
    report: Path | None,
    **given: Any,
) -> None:
    """Learn from the database's records, or from tables, and score by paper."""
    from zeolit.scr import training

    with progress("folds") as update:
        model = training.train(
            **given, **settings.db_seed_jobs(), on_failure=report_failure, progress=update
        )
    if file is not None:
        model.save(file)
    elif not given["tables"]:
        training.keep(model, settings.db)
    else:
        say("A model of tables is kept only with -o FILE.")
    write_frame(model.scores(), chosen_format(style, None), None, "show_table")
    if not model.beats_baseline:
        say("It doesn't beat the mean, so `scr recommend` will list reported routes.")
    if report is not None:
        from zeolit.report.scr_page import scr_report

        scr_report(model, report)
        say(f"Wrote {report}.")


@scr.command()
@click.option("--target", type=click.Choice(_TARGETS), help="[default: the model's, or conversion]")
@options.listed("--with", "with_elements", metavar="ELEMENT,...", help="Has all of these.")
@options.listed("--without", metavar="ELEMENT,...", help="Has none of these.")
@click.option("--method", "methods", multiple=True, metavar="NAME", help="May be repeated.")
@click.option("--max-calcination", "max_calcination_k", metavar="K", help="Or in °C, as 500C.")
@click.option("--at", "reaction_k", metavar="K", help="The reaction's temperature: 473 or 200C.")
@click.option("--ghsv", "ghsv_per_h", type=float, metavar="1/H", help="The space velocity.")
@click.option("--routes", default=100_000, show_default=True, help="Random routes to score.")
@click.option("--top", default=10, show_default=True, help="Routes to report.")
@options.model_from("scr train -o", "a model of the database's records")
@options.output()
@options.settings
def recommend(
    settings: options.Settings, style: str | None, file: Path | None, **given: Any
) -> None:
    """Recommend preparations that meet your limits."""
    from zeolit.scr import recommending

    table = recommending.recommend(**given, **settings.db_seed_jobs())
    write_found(frame_rows(table), recommending.COLUMNS, style, file, "scr_views.show_routes")


COMMANDS: list[click.Command] = [scr]
