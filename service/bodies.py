"""Reading a request's body, within a limit."""

import time
from collections.abc import Iterator
from contextlib import suppress
from typing import IO

from flask import request
from werkzeug.exceptions import BadRequest

from core.errors import LimitError

_CHUNK = 2**20
_DRAIN_SECONDS = 5


def too_large(limit: int) -> LimitError:
    return LimitError(f"The request's body is larger than the limit of {limit:,} bytes. Send it in several parts.")


def chunks(limit: int) -> Iterator[bytes]:
    """A body that declares too great a length is refused unread; one that ends early is never taken for whole."""
    declared, size = request.content_length, 0
    if declared and declared > limit:
        raise too_large(limit)
    stream = request.stream
    while size != declared:
        try:
            chunk = stream.read(_CHUNK)
        except OSError as error:
            raise BadRequest(f"The request's body broke off after {size:,} bytes. Send it again.") from error
        if not chunk:
            break
        size += len(chunk)
        if size > limit:
            raise too_large(limit)
        yield chunk
    if declared and size < declared:
        raise BadRequest(f"The request's body ended after {size:,} of its {declared:,} bytes. Send it again.")


def read_body(limit: int) -> bytes:
    return b"".join(chunks(limit))


def drain(stream: IO[bytes]) -> None:
    """After a refusal. Most clients read no reply until they have sent everything, and would see a broken pipe."""
    deadline = time.monotonic() + _DRAIN_SECONDS
    with suppress(Exception):  # However the rest of the body is broken, the reply has been sent.
        while time.monotonic() < deadline and stream.read(65536):
            pass
