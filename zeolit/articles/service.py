"""Talking to a web service at its own pace, without letting a key go anywhere else."""

import json
import os
import re
import time
from collections.abc import Mapping
from datetime import UTC, datetime
from importlib.metadata import version
from typing import Any, Self
from urllib.parse import quote, urlsplit

import requests
from requests.adapters import HTTPAdapter
from urllib3 import BaseHTTPResponse, Retry
from urllib3.exceptions import InvalidHeader, MaxRetryError

from zeolit.articles.formats import MAX_TEXT_BYTES
from zeolit.errors import ArticleError, UsageError

TIMEOUT_SECONDS = 60.0
DOWNLOAD_SECONDS = 900.0
RETRIES = 4
BACKOFF_SECONDS = 1.0
LONGEST_WAIT_SECONDS = 120.0

_SHORTEST_SECRET = 8  # Anything shorter is no key, and could be a word of the article.


class RefusedError(ArticleError):
    """The service answered with an error status."""

    def __init__(self, message: str, status: int = 0) -> None:
        super().__init__(message)
        self.status = status


class _Retry(Retry):
    """Gives up at once where waiting would take hours."""

    def get_retry_after(self, response: BaseHTTPResponse) -> float | None:
        try:
            return super().get_retry_after(response)
        except InvalidHeader:
            return None

    def increment(self, *args: Any, **kwargs: Any) -> Self:
        response = kwargs.get("response")
        if response is not None and (
            _is_over_quota(response.headers)
            or (self.get_retry_after(response) or 0) > LONGEST_WAIT_SECONDS
        ):
            raise MaxRetryError(kwargs["_pool"], "")
        return super().increment(*args, **kwargs)


def _is_over_quota(headers: Mapping[str, str]) -> bool:
    return "QUOTA_EXCEEDED" in headers.get("X-ELS-Status", "")


class _Session(requests.Session):
    """requests drops `Authorization` on a redirect to another host, but no other header."""

    def __init__(self, secrets: Mapping[str, str]) -> None:
        super().__init__()
        self.secrets = secrets

    def rebuild_auth(
        self, prepared_request: requests.PreparedRequest, response: requests.Response
    ) -> None:
        target = prepared_request.url or ""
        if any(quote(secret) in target or secret in target for secret in self.secrets.values()):
            raise requests.RequestException("it redirects to an address that holds the key")
        if urlsplit(target)[:2] != urlsplit(response.url)[:2]:
            for name in self.secrets:
                prepared_request.headers.pop(name, None)
        super().rebuild_auth(prepared_request, response)  # type: ignore[no-untyped-call]


class Service:
    """One service. Once it is out of reach or of quota, every further call fails at once.

    `variable` names the environment variable that may give it another address.
    """

    def __init__(
        self, name: str, variable: str, address: str, secrets: Mapping[str, str] | None = None
    ) -> None:
        self.name, self.address = name, (os.environ.get(variable) or address).rstrip("/")
        self.was_retried = False
        """Whether the last call was sent again after a fault, and so may have been served twice."""
        self._secrets = dict(secrets or {})
        self._stopped: ArticleError | None = None
        self._last_call = self._asked_interval = 0.0
        place = urlsplit(self.address)
        if (
            self._secrets
            and place.scheme != "https"
            and place.hostname not in ("localhost", "127.0.0.1", "::1")
        ):
            raise UsageError(f"{variable} must start with https://, as the key is sent there")
        self.session = _Session(self._secrets)
        self.session.headers["User-Agent"] = f"zeolit/{version('zeolit')}"
        retry = _Retry(
            total=RETRIES,
            connect=2,
            read=2,
            status_forcelist=(429, 500, 502, 503, 504),
            backoff_factor=BACKOFF_SECONDS,
            raise_on_status=False,
        )
        for scheme in ("http://", "https://"):
            self.session.mount(scheme, HTTPAdapter(max_retries=retry))

    def call(
        self,
        path: str,
        query: Mapping[str, Any] | None = None,
        *,
        per_second: float,
        body: object = None,
        accept: str = "*/*",
        limit: int = MAX_TEXT_BYTES,
    ) -> bytes:
        """The reply to a GET or, with a JSON `body`, to a PUT."""
        if self._stopped:
            raise self._stopped
        self._wait(max(1 / per_second, self._asked_interval))
        try:
            with self.session.request(
                "GET" if body is None else "PUT",
                self.address + path,
                params=query,
                json=body,
                headers={"Accept": accept, **self._secrets},
                timeout=TIMEOUT_SECONDS,
                stream=True,
            ) as response:
                self._note(response)
                content = self._without_secrets(self._content(response, limit))
        except requests.RequestException as error:
            cause = self._without_secrets(_cause(error).encode(errors="replace")).decode()
            failure = ArticleError(f"{self.name}: {cause}. Run this again to go on")
            self._stopped = (
                failure if isinstance(error, requests.ConnectionError | requests.Timeout) else None
            )
        else:
            if response.ok:
                return content
            failure = self._refusal(response, content)
        # Raised out here, it has no link to the request and its headers.
        raise failure

    def json(
        self,
        path: str,
        query: Mapping[str, Any] | None = None,
        *,
        per_second: float,
        body: object = None,
    ) -> Any:
        """A reply in JSON."""
        content = self.call(
            path, query, per_second=per_second, body=body, accept="application/json"
        )
        try:
            return json.loads(content)
        except (ValueError, RecursionError):
            raise ArticleError(f"{self.name} did not reply in JSON: {_gist(content)}") from None

    def _wait(self, interval: float) -> None:
        time.sleep(max(self._last_call + interval - time.monotonic(), 0))
        self._last_call = time.monotonic()

    def _note(self, response: requests.Response) -> None:
        """Crossref gives its current rate limit with each reply."""
        rate = "/".join(
            response.headers.get(f"X-Rate-Limit-{x}", "") for x in ("Limit", "Interval")
        )
        if match := re.fullmatch(r"([1-9]\d{0,5})/(\d{1,2})s", rate):
            self._asked_interval = int(match[2]) / int(match[1])
        history = response.raw.retries.history if response.raw.retries else ()
        self.was_retried = any(attempt.status != 429 for attempt in history)

    def _content(self, response: requests.Response, limit: int) -> bytes:
        content, deadline = bytearray(), time.monotonic() + DOWNLOAD_SECONDS
        for chunk in response.iter_content(2**16):
            content += chunk
            if len(content) > limit:
                raise ArticleError(f"{self.name} sent more than the limit of {limit >> 20} MiB")
            if time.monotonic() > deadline:
                raise ArticleError(f"{self.name} took over {DOWNLOAD_SECONDS:.0f} s to send a file")
        return bytes(content)

    def _without_secrets(self, content: bytes) -> bytes:
        """Elsevier repeats the key in some replies."""
        for secret in self._secrets.values():
            if len(secret) >= _SHORTEST_SECRET:
                content = content.replace(secret.encode(), b"***")
        return content

    def _refusal(self, response: requests.Response, content: bytes) -> RefusedError:
        status, headers = response.status_code, response.headers
        said = f"answered {status}: {_gist(content)}".rstrip(": ")
        if _is_over_quota(headers):
            reset = _reset_time(headers.get("X-RateLimit-Reset", ""))
            said = f"has no quota left for this key until {reset}"
        elif status == 429 or (status == 503 and "Retry-After" in headers):
            wait = re.fullmatch(r"\d{1,9}", headers.get("Retry-After", ""))
            when = f"in {wait[0]} s" if wait else "later"
            said = f"is limiting requests ({status}). Run this again {when}"
        refusal = RefusedError(f"{self.name} {said}", status)
        # A 401 may also be about this one article.
        is_bad_key = status == 401 and b"key" in content.lower()
        if is_bad_key or status == 429 or "Retry-After" in headers:
            self._stopped = refusal
        return refusal


def _cause(error: requests.RequestException) -> str:
    if isinstance(error, requests.Timeout) or "timed out" in str(error):
        return f"no answer within {TIMEOUT_SECONDS:g} s"
    if isinstance(error, requests.exceptions.SSLError):
        return "its certificate can't be verified"
    if isinstance(error, requests.ConnectionError):
        return "can't connect"
    return "the reply was cut short" if "IncompleteRead" in str(error) else str(error)


def _gist(content: bytes) -> str:
    return " ".join(re.sub(r"<[^<>]*>", " ", content[:2000].decode(errors="replace")).split())[:200]


def _reset_time(header: str) -> str:
    """Elsevier documents seconds since 1970, and also sends milliseconds."""
    if not re.fullmatch(r"\d{10}(\d{3})?", header):
        return "its weekly reset"
    return datetime.fromtimestamp(int(header[:10]), UTC).strftime("%Y-%m-%d %H:%M UTC")
