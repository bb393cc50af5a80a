"""The command that shows what articles say, without a database."""

import click

COMMANDS: list[click.Command] = []
