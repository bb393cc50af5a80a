"""Compiling kernels with numba, with a word to the user when that will take a while."""

import logging
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from zeolit.arrays import Floats

Function = TypeVar("Function", bound=Callable[..., Any])

# numba checks signed indices for wrap-around, which stops a loop from vectorising.
unsigned = cast(Callable[[Any], int], numba.uint64)


def kernel(function: Function) -> Function:
    """Compile on first use, keep the result on disk, and release the GIL while running."""
    return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))


@kernel
def dot(first: Floats, second: Floats) -> float:
    """The scalar product. For short vectors it is quicker than a call to BLAS."""
    total = 0.0
    for at in range(len(first)):
        total += first[at] * second[at]
    return total


class _CompileNotice(event.Listener):
    said = False

    def on_start(self, event: Any) -> None:
        if not self.said and event.data["dispatcher"].py_func.__module__.startswith("zeolit."):
            self.said = True
            logging.getLogger("zeolit").warning(
                "Compiling the numerical kernels that this work needs. "
                "That takes up to a minute, and they are kept for next time."
            )

    def on_end(self, event: Any) -> None:
        pass


event.register("numba:compile", _CompileNotice())
