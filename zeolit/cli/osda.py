"""The `osda` commands."""

import click

COMMANDS: list[click.Command] = []
