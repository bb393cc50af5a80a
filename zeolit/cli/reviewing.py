"""Commands on single recipes: recipes and review."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from zeolit.cli import options
from zeolit.cli.messages import say
from zeolit.cli.output import write_found, write_rows

if TYPE_CHECKING:
    pass

_STATUSES = ["counted", "waiting", "failed", "uncoded", "overlap", "repeat", "rejected"]
_targets = click.argument("targets", nargs=-1, required=True, metavar="ID|DOI|FILE...")
note_option = click.option("--note", metavar="TEXT", help="Why; `review log` shows it.")
_for_framework = click.option("--framework", metavar="CODE", help="A paper, for this one alone.")


@click.command()
@click.argument("codes", nargs=-1, metavar="[CODE]...")
@options.listed("--with", "elements", metavar="ELEMENT,...", help="Uses all of these.")
@click.option("--osda", metavar="TEXT", help="Part of the OSDA's name, or its SMILES.")
@click.option("--doi", metavar="DOI", help="From this paper.")
@click.option(
    "--status",
    "statuses",
    multiple=True,
    type=click.Choice(_STATUSES),
    help="[default: all but repeat and rejected]",
)
@options.output()
@options.settings
def recipes(
    settings: options.Settings,
    codes: tuple[str, ...],
    elements: list[str],
    style: str | None,
    file: Path | None,
    **filters: Any,
) -> None:
    """List the imported and mined recipes."""
    from zeolit.store.listing import RECIPE_COLUMNS, recipe_rows

    rows = recipe_rows(codes, with_elements=elements, **filters, db=settings.db)
    write_found(rows, RECIPE_COLUMNS, style, file, "literature_views.show_recipes")
    if not rows:
        say("No recipe matches.")


@click.group(invoke_without_command=True)
@options.output()
@options.settings
def review(settings: options.Settings, style: str | None, file: Path | None) -> None:
    """Accept, reject or correct recipes and SCR records.

    On its own, it lists the doubtful recipes, which don't count until they are accepted.
    """
    if click.get_current_context().invoked_subcommand is None:
        from zeolit.store.listing import RECIPE_COLUMNS, count_waiting, recipe_rows

        rows = recipe_rows(statuses="waiting", db=settings.db) if count_waiting(settings.db) else []
        write_found(rows, RECIPE_COLUMNS, style, file, "literature_views.show_waiting")
        if not say_waiting_records(settings) or rows:
            say(
                "Decide with `zeolit review accept|reject|correct ID`."
                if rows
                else "Nothing waits."
            )
    elif style or file:
        raise click.UsageError("put --format and -o at the end of the command line")


def say_waiting_records(settings: options.Settings) -> bool:
    """Say so, and return True, if any SCR record waits."""
    from zeolit.store.scr_records import count_records

    if waiting := count_records(settings.db, "waiting"):
        say(f"{waiting:,} doubtful SCR record(s) wait: see `zeolit scr review`.")
    return bool(waiting)


@review.command()
@_targets
@note_option
@options.settings
def accept(settings: options.Settings, targets: tuple[str, ...], note: str | None) -> None:
    """Let recipes count; of a paper, all that wait."""
    from zeolit.store import reviewing

    reviewing.accept(targets, note=note, db=settings.db)
    _decided("Accepted", targets)


@review.command()
@_targets
@_for_framework
@note_option
@options.settings
def reject(settings: options.Settings, targets: tuple[str, ...], **given: Any) -> None:
    """Stop recipes or whole papers from counting."""
    from zeolit.store import reviewing

    reviewing.reject(targets, **given, db=settings.db)
    _decided("Rejected", targets)


@review.command()
@click.argument("recipe", metavar="ID")
@click.option("--framework", metavar="CODE")
@click.option("--elements", metavar="ELEMENT,...", multiple=True, help="The whole list.")
@click.option("--osda", metavar="TEXT")
@click.option("--temperature-k", type=float, help="Of the crystallisation.")
@click.option("--time-h", type=float, help="Of the crystallisation.")
@click.option("--failed/--not-failed", default=None, help="Whether the run gave no zeolite.")
@note_option
@options.settings
def correct(
    settings: options.Settings, recipe: str, elements: tuple[str, ...], **given: Any
) -> None:
    """Accept a recipe with other values."""
    from zeolit.store import reviewing

    reviewing.correct(recipe, elements=elements or None, **given, db=settings.db)
    _decided("Corrected", [recipe])


@review.command()
@_targets
@_for_framework
@options.settings
def undo(settings: options.Settings, targets: tuple[str, ...], framework: str | None) -> None:
    """Take decisions back."""
    from zeolit.store import reviewing

    reviewing.undo(targets, framework=framework, db=settings.db)
    _decided("Took back the decision on", targets)


def _decided(verb: str, targets: Iterable[str]) -> None:
    from zeolit.store.scr_records import is_record_key

    command = "scr train" if all(map(is_record_key, targets)) else "refresh"
    say(f"{verb} {', '.join(targets)}. `zeolit {command}` brings the model up to date.")


@review.command()
@click.argument("recipe", metavar="ID")
@options.output()
@options.settings
def show(settings: options.Settings, recipe: str, style: str | None, file: Path | None) -> None:
    """Show the words that each value of a recipe was read from."""
    from zeolit.store.review_log import evidence_rows

    write_rows(evidence_rows(recipe, settings.db), style, file, "literature_views.show_evidence")


@review.command()
@options.output()
@options.settings
def log(settings: options.Settings, style: str | None, file: Path | None) -> None:
    """List the decisions in force."""
    from zeolit.store.review_log import DECISION_COLUMNS, decision_rows

    rows = decision_rows(settings.db)
    write_found(rows, DECISION_COLUMNS, style, file, "literature_views.show_decisions")


COMMANDS: list[click.Command] = [recipes, review]
