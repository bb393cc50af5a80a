"""Ctrl-C that doesn't crash a compiled kernel."""

import signal
import sys
from traceback import walk_stack
from types import FrameType

# They are called from compiled code that can't pass an exception on. A kernel that returns an array
# calls the first, so a signal that came while the kernel ran is usually handled there.
_FRAGILE = "numba.core.serialize", "llvmlite."


def defer_interrupts() -> None:
    """From now on, Ctrl-C waits until numba's compiled code has returned."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, lambda number, frame: _interrupt(frame))


def _interrupt(frame: FrameType | None, *event: object) -> None:
    modules = (x.f_globals.get("__name__", "") for x, _ in walk_stack(frame))
    if any(name.startswith(_FRAGILE) for name in modules):
        sys.setprofile(_interrupt)  # Try again at each call and return.
    else:
        sys.setprofile(None)
        raise KeyboardInterrupt
