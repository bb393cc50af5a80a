"""The `serve` command."""

import click

from zeolit.cli import options
from zeolit.cli.messages import say
from zeolit.errors import needs_extra


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8750,
    show_default=True,
    help="0 takes any that is free.",
)
@options.settings
def serve(settings: options.Settings, port: int) -> None:
    """Start the workbench, for a browser on this computer."""
    with needs_extra("web", "The workbench"):
        from zeolit.web.server import serve

    def ready(address: str) -> None:
        say(f"The workbench is at {address} until you press Ctrl-C.")

    serve(port, ready, **settings.db_seed_jobs())


COMMANDS: list[click.Command] = [serve]
