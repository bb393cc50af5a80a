"""Running the workbench on the loopback interface."""

import logging
import signal
import socket
from collections.abc import Callable

from waitress.server import create_server

from zeolit.errors import ZeolitError
from zeolit.store.database import DatabasePath
from zeolit.web.app import create_app
from zeolit.web.bench import opened_bench
from zeolit.web.uploads import MAX_UPLOAD_BYTES


def serve(
    port: int, ready: Callable[[str], None], *, db: DatabasePath, seed: int, jobs: int | None
) -> None:
    """Answer requests until interrupted. `ready` is called with the address."""
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        cause = (error.strerror or "").partition(" (")[0]
        raise ZeolitError(f"can't use port {port}: {cause}. Choose another with --port") from None
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # It warns whenever one waits.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with listener, opened_bench(db, seed, jobs) as bench:
        server = create_server(
            create_app(bench), sockets=[listener], max_request_body_size=MAX_UPLOAD_BYTES
        )
        ready(f"http://127.0.0.1:{listener.getsockname()[1]}/")
        server.run()
