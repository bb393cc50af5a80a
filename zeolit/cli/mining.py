"""Commands that keep mined recipes: mine, recipes, review and refresh."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from zeolit.cli import options
from zeolit.cli.literature import write_changes
from zeolit.cli.messages import progress, report_failure, say
from zeolit.cli.output import write_found, write_rows
from zeolit.tables import Row

if TYPE_CHECKING:
    from zeolit.store.mining import Miner

_STATUSES = ["counted", "waiting", "failed", "uncoded", "overlap", "repeat", "rejected"]

_targets = click.argument("targets", nargs=-1, required=True, metavar="ID|DOI|FILE...")
note_option = click.option("--note", metavar="TEXT", help="Why; `review log` shows it.")
_for_framework = click.option("--framework", metavar="CODE", help="A paper, for this one alone.")


_mining_options: Callable[[Any], Any] = options.all_of(
    click.argument("inputs", nargs=-1, type=Path, metavar="[FILE]..."),
    click.option(
        "--rules",
        multiple=True,
        type=Path,
        metavar="FILE",
        help="Your own names and patterns. [default: those of the last run]",
    ),
    click.option("--no-rules", is_flag=True, help="Forget the rule files of the last run."),
    options.chemdataextractor,
)


def _mining_arguments(
    settings: options.Settings,
    inputs: tuple[Path, ...],
    rules: tuple[Path, ...],
    no_rules: bool,
    chemdataextractor: Path | None,
) -> dict[str, Any]:
    if rules and no_rules:
        raise click.UsageError("give --rules or --no-rules, not both")
    return {
        "inputs": inputs or None,
        "rules": rules if rules or no_rules else None,
        "chemdataextractor": chemdataextractor,
        "db": settings.db,
        "jobs": settings.jobs,
        "on_failure": report_failure,
    }


miner_options: Callable[[Any], Any] = options.all_of(
    _mining_options,
    click.option("--prune", is_flag=True, help="Drop what came from files that are gone."),
    options.scheduler,
    options.output(),
    options.settings,
)


def run_miner(
    miner: "Miner | None",
    settings: options.Settings,
    prune: bool,
    scheduler: str | None,
    style: str | None,
    file: Path | None,
    **given: Any,
) -> Counter[str]:
    """Mine zeolites, or with another miner, and count the files of each status."""
    from zeolit.store.database import database_path
    from zeolit.store.mining import mine_rows

    if not given["inputs"] and not database_path(settings.db).exists():
        raise click.UsageError("name the articles, or a folder of them")
    if file is not None and file.resolve() in [path.resolve() for path in given["inputs"]]:
        raise click.UsageError(f"-o would overwrite {file}, which is being mined")
    files: Counter[str] = Counter()

    def tallied(rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            files[row["status"]] += 1
            yield row

    arguments = _mining_arguments(settings, **given)
    rows = mine_rows(**arguments, prune=prune, scheduler=scheduler, miner=miner)
    write_rows(tallied(rows), style, file, "literature_views.show_mined", "articles")
    _report(files, settings)
    return files


@click.command()
@miner_options
def mine(settings: options.Settings, **given: Any) -> None:
    """Mine recipes from articles into the database.

    A FILE is an article, a supplement or a folder. With none, all that were mined before are looked
    at again. Files that haven't changed are skipped.
    """
    files = run_miner(None, settings, **given)
    if files.keys() - {"unchanged"}:
        say("`zeolit refresh` shows which labels flipped, and retrains the model.")


@click.command()
@_mining_options
@options.output()
@options.settings
def refresh(settings: options.Settings, style: str | None, file: Path | None, **given: Any) -> None:
    """Mine what is new, show which labels flipped, and retrain.

    With no FILE, the folders and files that were mined before are looked at again.
    """
    from zeolit.synthesis import refreshing

    with ExitStack() as stack:
        bars: dict[str, Callable[[int, int | None], None]] = {}

        def update(unit: str, done: int, total: int | None) -> None:
            if unit not in bars:
                stack.close()
                bars[unit] = stack.enter_context(progress(unit))
            bars[unit](done, total)

        done = refreshing.refresh(**_mining_arguments(settings, **given), progress=update)
    _report(done.files, settings)
    write_changes(done.changes, style, file)
    say(f"Retrained {' '.join(done.retrained)}." if done.retrained else "The model is up to date.")


def _report(files: Counter[str], settings: options.Settings) -> None:
    from zeolit.store.listing import count_waiting

    counts = ", ".join(f"{count:,} {status}" for status, count in sorted(files.items()))
    say(f"Articles: {counts}." if files else "No article was mined.")
    if waiting := count_waiting(settings.db):
        say(f"{waiting:,} doubtful recipe(s) don't count until accepted: see `zeolit review`.")
    _say_waiting_records(settings)


def _say_waiting_records(settings: options.Settings) -> bool:
    from zeolit.store.scr_records import count_records

    if waiting := count_records(settings.db, "waiting"):
        say(f"{waiting:,} doubtful SCR record(s) wait: see `zeolit scr review`.")
    return bool(waiting)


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
        if not _say_waiting_records(settings) or rows:
            say(
                "Decide with `zeolit review accept|reject|correct ID`."
                if rows
                else "Nothing waits."
            )
    elif style or file:
        raise click.UsageError("put --format and -o at the end of the command line")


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
    from zeolit.store.reviewing import evidence_rows

    write_rows(evidence_rows(recipe, settings.db), style, file, "literature_views.show_evidence")


@review.command()
@options.output()
@options.settings
def log(settings: options.Settings, style: str | None, file: Path | None) -> None:
    """List the decisions in force."""
    from zeolit.store.reviewing import DECISION_COLUMNS, decision_rows

    rows = decision_rows(settings.db)
    write_found(rows, DECISION_COLUMNS, style, file, "literature_views.show_decisions")


COMMANDS: list[click.Command] = [mine, recipes, review, refresh]
