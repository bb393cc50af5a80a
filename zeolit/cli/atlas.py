"""The `atlas` commands."""

import click

COMMANDS: list[click.Command] = []
