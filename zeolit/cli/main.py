"""The `zeolit` command."""

import errno
import io
import logging
import re
import sys
from typing import Any

import click

from zeolit.cli import (
    articles,
    atlas,
    candidates,
    data,
    extracting,
    insight,
    literature,
    mining,
    models,
    options,
    osda,
    reviewing,
    scr,
    screening,
    serving,
    structures,
    xrd,
)
from zeolit.cli.interrupts import defer_interrupts
from zeolit.cli.messages import Notices, has_failed, printable, say
from zeolit.errors import UsageError, ZeolitError

_INTERRUPTED_CODE = re.compile(r"-(?=[A-Z]{3}$)")


class _Group(click.Group):
    """Turns expected errors into messages and exit statuses."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # The hyphen of an interrupted framework, as in -CLO, doesn't start an option.
        plain = [arg[1:] if _INTERRUPTED_CODE.match(arg) else arg for arg in args]
        return super().parse_args(ctx, plain)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            super().invoke(ctx)
        except UsageError as error:
            raise click.UsageError(printable(str(error))) from None
        except (ZeolitError, OSError) as error:
            if getattr(error, "errno", None) == errno.EPIPE:
                raise  # click ends quietly when the reader of a pipe has gone.
            say(f"error: {error}")
            ctx.exit(1)
        ctx.exit(1 if has_failed() else 0)


@click.group(cls=_Group, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="zeolit", prog_name="zeolit")
@options.settings
@click.pass_context
def cli(context: click.Context, settings: options.Settings) -> None:
    """Predict how to synthesise a zeolite framework, and trace each prediction to papers."""
    log, handler = logging.getLogger("zeolit"), Notices()
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    context.call_on_close(lambda: log.removeHandler(handler))


for module in (
    models,
    insight,
    screening,
    candidates,
    structures,
    literature,
    articles,
    extracting,
    mining,
    reviewing,
    serving,
    atlas,
    osda,
    xrd,
    scr,
    data,
):
    for command in module.COMMANDS:
        cli.add_command(command)


def main() -> None:
    """The entry point. Output is UTF-8, also in a pipe on Windows."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    defer_interrupts()
    cli(prog_name="zeolit")
