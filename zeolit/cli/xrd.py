"""The `xrd` commands."""

import click

COMMANDS: list[click.Command] = []
