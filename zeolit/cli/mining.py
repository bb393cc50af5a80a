"""Commands that keep mined recipes: mine, recipes, review and refresh."""

import click

COMMANDS: list[click.Command] = []
