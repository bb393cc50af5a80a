"""The `scr` commands."""

import click

COMMANDS: list[click.Command] = []
