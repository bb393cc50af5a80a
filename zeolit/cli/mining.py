"""Commands that keep mined recipes: mine and refresh."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from zeolit.cli import options
from zeolit.cli.literature import write_changes
from zeolit.cli.messages import progress, report_failure, say
from zeolit.cli.output import write_rows
from zeolit.cli.reviewing import say_waiting_records
from zeolit.rows import Row

if TYPE_CHECKING:
    from zeolit.store.mining import Miner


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
    say_waiting_records(settings)


COMMANDS: list[click.Command] = [mine, refresh]
