"""Every error as an RFC 9457 problem document."""

import errno
import logging
from collections.abc import Iterator
from functools import partial
from http import HTTPStatus
from itertools import islice
from typing import Any

from flask import Response, request
from marshmallow import Schema, ValidationError, fields
from werkzeug.exceptions import HTTPException

from core.errors import InputError, LimitError
from core.store.errors import DATABASE_FAULTS, Conflict, NotFound, QueueFull
from service.api import described, dump_json
from service.bodies import drain

PROBLEM_TYPE = "application/problem+json"
_STATUSES = {NotFound: 404, Conflict: 409, QueueFull: 429, LimitError: 413, InputError: 422}
_FAULTS_SHOWN = 10

log = logging.getLogger(__name__)


class ProblemSchema(Schema):
    type = fields.String(required=True)
    title = fields.String(required=True)
    status = fields.Integer(required=True)
    detail = fields.String(required=True, metadata=described("The cause and the remedy."))
    request_id = fields.String(metadata=described("Which the log lines of this request carry too."))


def document(status: int, detail: str, **more: str) -> bytes:
    detail = detail.encode(errors="backslashreplace").decode()
    return dump_json(
        {"type": "about:blank", "title": HTTPStatus(status).phrase, "status": status, "detail": detail} | more
    )


def problem(status: int, detail: str, headers: list[tuple[str, str]] | None = None) -> Response:
    reply = Response(
        document(status, detail, request_id=request.environ["verbsense.id"]), status, headers, content_type=PROBLEM_TYPE
    )
    if status in (429, 503):
        reply.headers["Retry-After"] = "5"
    reply.call_on_close(partial(drain, request.stream))
    return reply


def _faults(messages: Any, place: str = "") -> Iterator[str]:
    if isinstance(messages, dict):
        for key, inner in messages.items():
            step = "" if key == "_schema" else f"[{key}]" if isinstance(key, int) else f".{key[:60]}"
            yield from _faults(inner, place + step)
    elif isinstance(messages, list):
        for inner in messages:
            yield from _faults(inner, place)
    else:
        yield f"{place.removeprefix('.') or 'The body'}: {messages}"


def _invalid(messages: Any) -> Response:
    faults = " ".join(islice(_faults(messages), _FAULTS_SHOWN))
    return problem(422, f"{faults} /docs describes what this request takes.")


def _from_http(error: HTTPException) -> Response:
    data: dict[str, Any] = getattr(error, "data", {})
    if "messages" in data:  # From webargs, by the part of the request.
        return _invalid(list(data["messages"].values()))
    detail = data.get("message") or error.description or error.name
    headers = [(name, value) for name, value in error.get_headers() if name != "Content-Type"]
    if error is request.routing_exception:
        detail = f"There is no {request.method} {request.path[:200]}. /docs lists the endpoints."
    return problem(error.code or 500, detail, headers)


def handle(error: Exception) -> Response:
    if isinstance(error, InputError):
        return problem(next(code for kind, code in _STATUSES.items() if isinstance(error, kind)), str(error))
    if isinstance(error, ValidationError):
        return _invalid(error.messages)
    if isinstance(error, HTTPException):
        return _from_http(error)
    if not isinstance(error, (OSError, MemoryError, *DATABASE_FAULTS)):
        log.error("the request failed", exc_info=error)
        return problem(500, "Internal error. The service's log has the details, under this request_id.")
    log.error("the request failed: %s: %s", type(error).__name__, error)
    full = getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    if full or "disk is full" in str(error) or "No space left" in str(error):
        return problem(507, "There is no space left on the service's disk. Free some, then send the request again.")
    part = "storage" if isinstance(error, OSError) else "memory" if isinstance(error, MemoryError) else "database"
    return problem(503, f"The service's {part} is not available at present. Send the request again shortly.")
