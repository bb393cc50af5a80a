"""Commands that find and download articles."""

import click

COMMANDS: list[click.Command] = []
