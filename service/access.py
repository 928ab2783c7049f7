"""Who may call: holders of a key or, where there are no keys, programs and pages on this machine."""

import hmac
import ipaddress
from functools import lru_cache
from hashlib import sha256
from typing import Any
from urllib.parse import urlsplit

from flask import Flask, Request, Response, request

from service.problems import problem
from workers.settings import Settings

_READING = ("GET", "HEAD", "OPTIONS")


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"


@lru_cache(64)
def _names_this_machine(host_header: str) -> bool:
    try:
        return "@" not in host_header and is_loopback(urlsplit(f"//{host_header}").hostname or "")
    except ValueError:
        return False


def _digest(key: bytes) -> bytes:
    """Of one length, so that a comparison does not even show the key's."""
    return sha256(key).digest()


class Guard:
    def __init__(self, app: Flask, settings: Settings) -> None:
        self.app = app
        self.full = [_digest(key.encode()) for key in settings.api_key]
        self.reading = [_digest(key.encode()) for key in settings.read_key]

    def __call__(self) -> Response | None:
        asked: Request = request._get_current_object()  # type: ignore[attr-defined]
        return self._check_key(asked) if self.full or self.reading else self._check_origin(asked)

    def _marked(self, asked: Request, mark: str) -> bool:
        places = (self.app.view_functions.get(asked.endpoint or ""), self.app.blueprints.get(asked.blueprint or ""))
        return any(getattr(place, mark, False) for place in places)

    def _check_origin(self, asked: Request) -> Response | None:
        """Host stops a foreign name that resolves to this machine; Origin stops a foreign page's requests."""
        headers: dict[str, Any] = asked.environ
        host, origin = headers.get("HTTP_HOST", "localhost"), headers.get("HTTP_ORIGIN")
        if not _names_this_machine(host):
            return problem(403, "With no API key, the Host must be localhost. Set VERBSENSE_API_KEY to serve others.")
        foreign = origin is not None and origin not in (f"http://{host}", f"https://{host}")
        if headers.get("HTTP_SEC_FETCH_SITE") in ("cross-site", "same-site"):
            foreign |= not self._marked(asked, "public")  # A link to the workbench or the docs may be followed.
        return problem(403, "Pages from another origin may not call this service.") if foreign else None

    def _check_key(self, asked: Request) -> Response | None:
        scheme, _, key = asked.environ.get("HTTP_AUTHORIZATION", "").partition(" ")
        key = key if scheme.lower() == "bearer" else asked.environ.get("HTTP_X_API_KEY", "")
        given = _digest(key.strip().encode("latin-1", "replace"))
        full, reading = (sum(hmac.compare_digest(given, each) for each in keys) for keys in (self.full, self.reading))
        if full or self._marked(asked, "public"):
            return None
        if not reading:
            cause = "The API key is not valid" if key else "This service needs an API key"
            return problem(401, f"{cause}. Send `Authorization: Bearer KEY`.", [("WWW-Authenticate", "Bearer")])
        if asked.method in _READING or self._marked(asked, "read_only"):
            return None
        return problem(403, "This API key is read-only. Use a full key to change anything.")
