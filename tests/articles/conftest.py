import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl, unquote, urlsplit

import pytest

from zeolit.articles import service


class Replay(BaseHTTPRequestHandler):
    """Answers each path with its replies in turn, and then with the last one again.

    A reply is a body, a (status, body, headers), or a function of the request that gives one.
    """

    def answer(self):
        address = urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = SimpleNamespace(
            path=unquote(address.path),
            query=dict(parse_qsl(address.query)),
            headers=self.headers,
            json=json.loads(body) if body else None,
        )
        self.server.requests.append(request)
        replies = self.server.replies.get(request.path, [(404, "Resource not found.", {})])
        reply = replies.pop(0) if len(replies) > 1 else replies[0]
        reply = reply(request) if callable(reply) else reply
        status, content, headers = reply if isinstance(reply, tuple) else (200, reply, {})
        content = json.dumps(content) if isinstance(content, dict) else content
        content = content.encode() if isinstance(content, str) else content
        self.send_response(status)
        for name, value in ({"Content-Length": len(content)} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_PUT = answer  # noqa: N815

    def log_message(self, *arguments):
        pass


@contextmanager
def serving():
    with ThreadingHTTPServer(("127.0.0.1", 0), Replay) as server:
        server.replies, server.requests = {}, []
        server.address = f"http://127.0.0.1:{server.server_port}"
        server.handle_error = lambda *arguments: None  # The client may hang up.
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def elsewhere():
    """A second local server, which no key may reach."""
    with serving() as server:
        yield server


@pytest.fixture
def server(monkeypatch, tmp_path):
    """A local server in place of every service. Waits are recorded in `waits`, and not waited."""
    with serving() as server:
        for name in ("europepmc", "crossref", "elsevier"):
            monkeypatch.setenv(f"ZEOLIT_{name.upper()}_URL", f"{server.address}/{name}")
        for name in ("ELSEVIER_API_KEY", "ELSEVIER_INST_TOKEN", "ZEOLIT_EMAIL"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("ZEOLIT_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        server.waits = []
        monkeypatch.setattr(service.time, "sleep", server.waits.append)
        yield server


@pytest.fixture
def key(monkeypatch):
    monkeypatch.setenv("ELSEVIER_API_KEY", "invented0key0123456789\n")
    return "invented0key0123456789"
