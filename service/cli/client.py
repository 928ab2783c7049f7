"""The HTTP API, with its errors as exit codes."""

import json
import time
import urllib.request
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from http.client import HTTPException, HTTPResponse
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote, urlencode, urlsplit
from uuid import uuid4

import click

from service.cli.exits import Exit, Failure
from service.cli.terminal import say

_SILENCE_SECONDS = 900  # A large seed file is read before the reply begins.
_OUTAGE_SECONDS = 90  # How long to wait for a service that has answered before, as it may be restarting.


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    """A redirect would take the key to another host."""

    def redirect_request(self, *_arguments: Any) -> None:
        return None


class Client:
    def __init__(self, url: str, key: str | None) -> None:
        self.url = (url if "://" in url else f"http://{url}").rstrip("/")
        try:
            parts = urlsplit(self.url)
            usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and not parts.username
        except ValueError:
            usable = False
        if not usable or not (url.isascii() and url.isprintable()) or " " in url:
            raise click.BadParameter("write it as http://HOST:PORT, with no password.", param_hint="--url")
        key = (key or "").strip()
        if not (key.isascii() and key.isprintable()):
            raise click.BadParameter("a key is printable ASCII.", param_hint="--api-key")
        self._headers = {"Authorization": f"Bearer {key}"} if key else {}
        proxies: dict[str, str] | None = {} if parts.hostname in ("localhost", "127.0.0.1", "::1") else None
        self._opener = urllib.request.build_opener(_NoRedirects, urllib.request.ProxyHandler(proxies))
        self._answered = False

    def get(self, *path: str, **query: Any) -> Any:
        return self.call("GET", *path, **query)

    def call(self, method: str, *path: str, body: Any = None, **query: Any) -> Any:
        data = None if body is None else json.dumps(body).encode()
        return self._exchange(method, path, query, lambda: data, {"Content-Type": "application/json"})

    def send(self, collection: str, content: Callable[[], Iterable[bytes]], size: int, **query: Any) -> Any:
        headers = {"Content-Type": "application/octet-stream", "Content-Length": str(size)}
        return self._exchange("POST", (collection,), query, content, headers)

    def download(self, *path: str, **query: Any) -> Iterator[bytes]:
        with self._open("GET", path, query, None, {}) as reply, self._connected():
            while block := reply.read(2**18):
                yield block
            if reply.length:
                raise ConnectionError("the download was cut short")

    def model_id(self, name: str) -> str:
        """From an id, a name or `default`."""
        return self.call("POST", "predict", body={"sentences": [], "model": name})["model"]

    def _exchange(
        self,
        method: str,
        path: tuple[str, ...],
        query: dict[str, Any],
        content: Callable[[], Any],
        headers: dict[str, str],
    ) -> Any:
        """Sent again through an outage. The Idempotency-Key makes that safe."""
        headers, deadline = headers | {"Idempotency-Key": str(uuid4())}, None
        while True:
            try:
                with self._open(method, path, query, content(), headers) as reply, self._connected():
                    data = reply.read()
                break
            except _Passing as failure:
                if not self._answered or (deadline and time.monotonic() > deadline):
                    raise
                if deadline is None:
                    deadline = time.monotonic() + _OUTAGE_SECONDS
                    say(f"{failure.message} Trying again for {_OUTAGE_SECONDS} s.")
                time.sleep(1)
        self._answered = True
        try:
            return json.loads(data) if data else None
        except ValueError:
            raise Failure(Exit.UNAVAILABLE, f"{self.url} is not a verbsense service. Check --url.") from None

    def _open(
        self, method: str, path: tuple[str, ...], query: dict[str, Any], data: Any, headers: dict[str, str]
    ) -> HTTPResponse:
        address = "/".join([self.url, *(quote(part, safe="", errors="replace") for part in path)])
        if given := {name: value for name, value in query.items() if value is not None}:
            address += "?" + urlencode(given, errors="replace")
        request = urllib.request.Request(address, data, self._headers | headers, method=method)
        with self._connected():
            try:
                return self._opener.open(request, timeout=_SILENCE_SECONDS)
            except HTTPError as error:
                with error:
                    raise self._refusal(error) from None

    def _refusal(self, error: HTTPError) -> Failure:
        try:
            detail = str(json.loads(error.read(2**20))["detail"])
            code = Exit.REFUSED if error.code < 500 and error.code != 429 else Exit.UNAVAILABLE
        except (ValueError, KeyError, TypeError):
            detail = f"{self.url} answered {error.code} {error.reason}, and not as verbsense does. Check --url."
            code = Exit.REFUSED if error.code == 413 else Exit.UNAVAILABLE
        if error.code in (401, 403):
            return Failure(Exit.KEY, f"{detail}\nThe key comes from VERBSENSE_API_KEY or --api-key.")
        return (_Passing if error.code in (502, 503, 504) else Failure)(code, detail)

    @contextmanager
    def _connected(self) -> Iterator[None]:
        try:
            yield
        except (OSError, HTTPException) as error:
            cause = getattr(error, "reason", error)
            remedy = "" if self._answered else " Start it with `verbsense serve`, or give --url."
            raise _Passing(Exit.UNAVAILABLE, f"No answer from the service at {self.url} ({cause}).{remedy}") from None


class _Passing(Failure):
    """One that may be gone in a moment."""
