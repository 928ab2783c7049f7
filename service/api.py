"""The conventions that every resource shares."""

import re
from collections.abc import Callable
from datetime import UTC, datetime
from functools import cache
from hashlib import sha256
from typing import Any, TypeVar

import flask_smorest
import orjson
from flask import Response, request
from marshmallow import RAISE, Schema, fields
from marshmallow.validate import Length, Range, Regexp
from webargs.flaskparser import FlaskParser
from werkzeug.exceptions import BadRequest
from werkzeug.routing import BaseConverter

from core import limits
from core.errors import InputError, LimitError
from core.formats.json_rows import too_deep
from core.store.receipts import Receipt
from service.bodies import read_body

View = TypeVar("View", bound=Callable[..., Any])

_PRINTABLE = r"^[^\x00-\x1f]*$"
_ESCAPES = re.compile(rb"\\\\|\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f][0-9a-f]{2})", re.IGNORECASE)


def dump_json(value: Any) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS)


def json_reply(value: Any, status: int = 200) -> Response:
    """Sent as it is: a view's schema then only documents it."""
    return Response(dump_json(value), status, content_type="application/json")


def _parse_json(body: bytes) -> Any:
    try:
        return orjson.loads(body)
    except orjson.JSONDecodeError:
        # Half of an emoji, as JavaScript leaves when it cuts a string, becomes U+FFFD, so offsets still hold.
        mended = _ESCAPES.sub(lambda found: rb"\ufffd" if found[1] else found[0], body)
        return orjson.loads(mended.removeprefix(b"\xef\xbb\xbf"))


def json_body() -> Any:
    """Whatever the Content-Type, as `curl -d` sends the wrong one."""
    body = read_body(limits.JSON_BYTES)
    deep = LimitError(f"The JSON is nested deeper than the limit of {limits.JSON_DEPTH} levels.")
    try:
        value = _parse_json(body)
    except orjson.JSONDecodeError as error:
        if "depth" in error.msg or "recursion" in error.msg:
            raise deep from None
        cause = f"is not valid JSON: {error}" if body else "is empty"
        raise BadRequest(f"The request's body {cause}. Send a JSON object in UTF-8.") from None
    if body.count(b"[") + body.count(b"{") > limits.JSON_DEPTH and too_deep(value):
        raise deep
    return value


class _Parser(FlaskParser):
    DEFAULT_UNKNOWN_BY_LOCATION = FlaskParser.DEFAULT_UNKNOWN_BY_LOCATION | {"query": RAISE}

    def _raw_load_json(self, req: Any) -> Any:
        return json_body()


class Blueprint(flask_smorest.Blueprint):
    ARGUMENTS_PARSER = _Parser()
    public = False

    def __init__(self, *arguments: Any, components: dict[str, type[Schema]] | None = None, **options: Any) -> None:
        """`components` are schemas that the documentation refers to only by name."""
        super().__init__(*arguments, **options)
        self.components = components or {}

    def register_views_in_doc(self, api: Any, app: Any, spec: Any, **options: Any) -> None:
        for name, schema in self.components.items():
            spec.components.schema(name, schema=schema)
        super().register_views_in_doc(api, app, spec, **options)


class IdConverter(BaseConverter):
    regex = r"[\w.-]{1,200}"


def public(view: View) -> View:
    """Needs no API key. Only for what holds no data."""
    view.public = True  # type: ignore[attr-defined]
    return view


def read_only(view: View) -> View:
    """A POST that changes nothing, so that a read-only key may call it."""
    view.read_only = True  # type: ignore[attr-defined]
    return view


def described(text: str, **more: Any) -> dict[str, Any]:
    return {"description": text, **more}


def short_text(description: str | None = None, longest: int = 200, **options: Any) -> fields.String:
    """A name or an id."""
    checks = [Length(1, longest), Regexp(_PRINTABLE, error="Must hold no control characters.")]
    return fields.String(validate=checks, metadata=described(description) if description else {}, **options)


class Flag(fields.Boolean):
    """In JSON, where 1 and "yes" are not `true`."""

    def _deserialize(self, value: Any, *_context: Any, **_options: Any) -> bool:
        if not isinstance(value, bool):
            raise self.make_error("invalid")
        return value


class Time(fields.DateTime):
    """From Unix time."""

    def _serialize(self, value: Any, *_context: Any, **_options: Any) -> str | None:
        return value and datetime.fromtimestamp(value, UTC).isoformat(timespec="milliseconds")


class PageQuery(Schema):
    limit = fields.Integer(load_default=50, validate=Range(1, 1000))
    offset = fields.Integer(load_default=0, validate=Range(0, 2**31 - 1))


@cache
def page_of(item: type[Schema]) -> type[Schema]:
    counts = {name: fields.Integer(required=True) for name in ("total", "limit", "offset")}
    items = fields.List(fields.Nested(item), required=True)
    return Schema.from_dict({"items": items, **counts}, name=item.__name__.removesuffix("Schema") + "Page")


IDEMPOTENCY_KEY = {
    "in": "header",
    "name": "Idempotency-Key",
    "description": "Send the same request again with the same key, and get what it made the first time.",
    "schema": {"type": "string", "maxLength": 200},
}


def receipt_for(*content: Any) -> Receipt | None:
    """If the request has an Idempotency-Key. `content` is what must be the same in a repeat."""
    if not (key := request.headers.get("Idempotency-Key")):
        return None
    if len(key) > 200:
        raise InputError("The Idempotency-Key is longer than 200 characters. Use a shorter one, such as a UUID.")
    whole = orjson.dumps([request.path, *content], option=orjson.OPT_SORT_KEYS)
    return Receipt(sha256(key.encode()).hexdigest(), sha256(whole).hexdigest())
