"""The command that shows what articles say, without a database."""

from pathlib import Path

import click

from zeolit.cli import options
from zeolit.cli.messages import report_failure
from zeolit.cli.output import chosen_format, write_rows
from zeolit.rows import Row


@click.command()
@click.argument("inputs", nargs=-1, required=True, metavar="FILE...")
@click.option("--steps", is_flag=True, help="List each step, with its temperature and time.")
@options.rules
@options.chemdataextractor
@options.output()
@options.settings
def extract(
    settings: options.Settings,
    inputs: tuple[str, ...],
    steps: bool,
    rules: tuple[Path, ...],
    chemdataextractor: Path | None,
    style: str | None,
    file: Path | None,
) -> None:
    """Show the zeolite recipes in articles, without storing them."""
    from zeolit.mining.files import extract_rows

    rows = extract_rows(inputs, steps, rules, chemdataextractor, settings.jobs, report_failure)
    if chosen_format(style, file) == "table":
        rows = (_for_terminal(row) for row in rows)
    write_rows(rows, style, file, unit="steps" if steps else "recipes")


def _for_terminal(row: Row) -> Row:
    """The main values. The gel and the evidence are too wide for a screen."""
    shown = {"file": Path(row["file"]).name, "place": row["evidence"][0]["place"]}
    if "step" in row:
        shown["step"] = row["step"]
    else:
        product = "failed" if row["failed"] else " ".join(row["frameworks"]) or row["product"]
        notes = "; ".join(row["doubts"])
        shown |= {"product": product, "elements": row["elements"], "osda": row["osda"] or ""}
        shown["doubts"] = notes
    for name, key in (("K", "temperature_k"), ("h", "time_h")):
        shown[name] = "" if row[key] is None else f"{row[key]:.5g}"
    return shown


COMMANDS: list[click.Command] = [extract]
