"""Print the command reference: python docs/commands.py > docs/commands.md"""

import inspect
from collections.abc import Iterator

import click

from zeolit.cli.main import cli

HEAD = """\
# Commands

`docs/commands.py` writes this page from the commands' own help. Every command also takes `--help`,
and the [shared options](command-line.md#shared-options) `--db`, `--jobs` and `--seed`.
"""
_SHARED = {"db", "jobs", "seed"}


def sections(command: click.Command, path: str) -> Iterator[str]:
    """Of a command, and of those under it."""
    is_group = isinstance(command, click.Group)
    if not is_group or command.invoke_without_command:
        yield _section(command, path)
    for name, child in sorted(command.commands.items()) if is_group else ():
        yield from sections(child, f"{path} {name}")


def _section(command: click.Command, path: str) -> str:
    context = click.Context(command, info_name=path)
    usage = " ".join([path, *command.collect_usage_pieces(context)])
    text = inspect.cleandoc(command.help or "").replace("\b\n", "")
    lines = [f"## `{path.removeprefix('zeolit ')}`", "", f"```text\n{usage}\n```", "", text, ""]
    options = [x for x in command.params if isinstance(x, click.Option) and x.name not in _SHARED]
    if records := [record for x in options if (record := x.get_help_record(context))]:
        rows = [(f"`{names}`", meaning.replace("  [", " [")) for names, meaning in records]
        cells = [[cell.replace("|", "\\|") for cell in row] for row in rows]
        lines += ["| Option | Meaning |", "|---|---|", *(f"| {a} | {b} |" for a, b in cells), ""]
    return "\n".join(lines)


def reference() -> str:
    """The whole page."""
    return "\n".join([HEAD, *sections(cli, "zeolit")])


if __name__ == "__main__":
    print(reference(), end="")
