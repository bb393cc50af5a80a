"""Commands on the literature: import, labels and audit."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from zeolit.cli import options
from zeolit.cli.messages import report_failure, say
from zeolit.cli.output import chosen_format, text_destination, write_found, write_rows

if TYPE_CHECKING:
    from zeolit.store.auditing import Audit
    from zeolit.store.snapshots import LabelChanges


@click.command("import")
@click.argument("files", nargs=-1, required=True, type=Path, metavar="FILE...")
@click.option("--replace", is_flag=True, help="Drop all earlier tables of the same kind.")
@options.output()
@options.settings
def import_(
    settings: options.Settings,
    files: tuple[Path, ...],
    replace: bool,
    style: str | None,
    file: Path | None,
) -> None:
    """Add recipe tables to the database.

    A FILE is the Jensen workbook, ZeoSyn, the germanosilicate table, or your own CSV or Excel
    table with the columns doi, framework and elements.
    """
    from zeolit.store.importing import import_rows

    rows = import_rows(files, db=settings.db, replace=replace, on_failure=report_failure)
    write_rows(rows, style, file, "literature_views.show_records")


@click.command()
@click.argument("codes", nargs=-1, metavar="[CODE]...")
@click.option("--diff", is_flag=True, help="Show the labels that flipped, and by which papers.")
@click.option(
    "--since",
    type=click.IntRange(min=0),
    metavar="N",
    help="Compare with this snapshot; 0 is the built-in reference. [default: the latest change]",
)
@click.option(
    "--until", type=click.IntRange(min=0), metavar="N", help="Up to this snapshot. [default: now]"
)
@click.option("--snapshots", is_flag=True, help="List the snapshots that `refresh` has taken.")
@options.label_rule
@options.output()
@options.settings
def labels(
    settings: options.Settings,
    codes: tuple[str, ...],
    diff: bool,
    since: int | None,
    until: int | None,
    snapshots: bool,
    style: str | None,
    file: Path | None,
    **rule: Any,
) -> None:
    """Show the elements that each framework is made with."""
    from zeolit.store.labelling import LabelRule, label_rows
    from zeolit.store.snapshots import LabelChanges, snapshot_rows

    if snapshots:
        write_rows(snapshot_rows(settings.db), style, file)
    elif diff or since is not None or until is not None:
        changes = LabelChanges.of(
            codes, since=since, until=until, db=settings.db, rule=LabelRule(**rule)
        )
        write_changes(changes, style, file)
    else:
        rows = label_rows(codes, db=settings.db, rule=LabelRule(**rule))
        write_rows(rows, style, file, "literature_views.show_labels")


def write_changes(changes: "LabelChanges", style: str | None, file: Path | None) -> None:
    """The flipped labels, and a line on what was compared."""
    from zeolit.store.snapshots import CHANGE_COLUMNS

    write_found(changes.rows, CHANGE_COLUMNS, style, file, "literature_views.show_changes")
    since = f"snapshot {changes.since}" if changes.since else "the built-in reference"
    until = "" if changes.until is None else f", up to snapshot {changes.until}"
    say(f"{len(changes.rows):,} label(s) changed since {since}{until}.")


@click.command()
@click.argument("code")
@click.argument("element", required=False)
@options.label_rule
@options.report
@options.output("bibtex")
@options.settings
def audit(
    settings: options.Settings,
    code: str,
    element: str | None,
    report: Path | None,
    style: str | None,
    file: Path | None,
    **rule: Any,
) -> None:
    """List the papers for and against a label."""
    from zeolit.store.auditing import AUDIT_COLUMNS, Audit
    from zeolit.store.labelling import LabelRule
    from zeolit.store.scr_records import count_records

    found = Audit.of(code, element, db=settings.db, rule=LabelRule(**rule))
    style = chosen_format(style, file)
    if style == "bibtex":
        with text_destination(file) as stream:
            stream.write(found.bibtex())
    else:
        write_found(found.rows, AUDIT_COLUMNS, style, file, "literature_views.show_audit")
    for line in [*_verdicts(found), *_left_out(found)]:
        (click.echo if style == "table" else say)(line)
    if records := count_records(settings.db, "counted", found.framework):
        say(
            f"It is the support of {records:,} SCR record(s): `zeolit scr audit {found.framework}`."
        )
    if report is not None:
        from zeolit.report.pages import audit_report

        audit_report(code, report, element, db=settings.db, rule=found.rule)
        say(f"Wrote {report}.")


def _verdicts(found: "Audit") -> list[str]:
    if not found.sums or found.sums[0]["label"] is None:
        return [f"{found.framework} has no recipe with known elements, so it has no labels."]
    lines = [
        f"{found.framework} {'has' if row['label'] else 'does not have'} {row['element']}: "
        f"{row['with_element']} of {row['recipes']} recipes, in {row['papers_with_element']} of "
        f"{row['papers']} papers; {row['fraction']:.0%} (95% interval "
        f"{row['fraction_low']:.0%}–{row['fraction_high']:.0%})."
        for row in found.sums
    ]
    votes = "papers" if found.rule.per_paper else "recipes"
    return [*lines, f"A label needs {100 * found.rule.threshold:g}% of the {votes}."]


def _left_out(found: "Audit") -> list[str]:
    lines = [f"Rejected, and so left out: {', '.join(found.rejected)}."] if found.rejected else []
    if found.waiting:
        lines.append(f"{found.waiting} more recipe(s) wait for `zeolit review`.")
    return lines


COMMANDS: list[click.Command] = [labels, audit, import_]
