"""Receiving a file, as a multipart form or as the body itself."""

import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import wraps
from hashlib import file_digest
from pathlib import PureWindowsPath
from tempfile import TemporaryFile
from typing import IO, Any

from flask import request
from marshmallow import Schema, fields
from marshmallow.validate import Regexp
from werkzeug.exceptions import BadRequest
from werkzeug.formparser import MultiPartParser

from core.errors import InputError
from core.parsing.sources import source_of
from core.store.receipts import Receipt
from service.api import IDEMPOTENCY_KEY, Blueprint, receipt_for, short_text
from service.bodies import chunks

LANGUAGE = Regexp(r"^[a-z]{2,3}(?!\n)$", error="Must be an ISO 639 code in lower case, such as en or zh.")
_BINARY = {"type": "string", "format": "binary"}
_BODY = {
    "required": True,
    "content": {
        "multipart/form-data": {"schema": {"type": "object", "properties": {"file": _BINARY}, "required": ["file"]}},
        "application/octet-stream": {"schema": _BINARY},
    },
}


class FileQuery(Schema):
    filename = short_text("Its ending tells the format. A multipart file brings its own.", longest=255)
    name = short_text("To tell it by. The default is the file's.")


class UploadQuery(FileQuery):
    language = fields.String(load_default="en", validate=LANGUAGE)


class ParsedUploadQuery(UploadQuery):
    pipeline = short_text("A spaCy pipeline that the operator has configured. The default is the language's.")


@dataclass
class Upload:
    file: IO[bytes]
    size: int
    filename: str
    name: str | None
    language: str
    pipeline: str | None
    receipt: Receipt | None

    def details(self, **more: Any) -> dict[str, Any]:
        return {"filename": self.filename, "bytes": self.size, **more}


class _Stream(io.RawIOBase):
    """For the form parser, which takes chunks of any size."""

    def __init__(self, source: Iterator[bytes]) -> None:
        self.source, self.rest = source, io.BytesIO()

    def read(self, size: int = -1) -> bytes:
        if not (chunk := self.rest.read(size)):
            self.rest = io.BytesIO(next(self.source, b""))
            return self.rest.read(size)
        return chunk


def _from_form(spool: IO[bytes], limit: int) -> dict[str, str]:
    """Write the form's file to `spool`, and give its other fields and the file's name."""
    parser = MultiPartParser(lambda *_part, **_named: spool, max_form_memory_size=2**20, max_form_parts=20)
    try:
        form, files = parser.parse(_Stream(chunks(limit)), request.mimetype_params["boundary"].encode(), None)  # type: ignore[arg-type]
    except (KeyError, ValueError) as error:
        raise BadRequest("The multipart form is damaged or cut short. Send it again.") from error
    if [name for name, _ in files.items(multi=True)] != ["file"]:
        raise InputError("The form must hold one file, in the field `file` (curl -F file=@NAME). Zip several together.")
    return ({"filename": name} if (name := files["file"].filename) else {}) | form.to_dict()


def _receive(spool: IO[bytes], schema: Schema, limit: int) -> Upload:
    query = schema.load(request.args)
    if query.get("pipeline"):
        source_of(query["language"], query["pipeline"])
    if request.mimetype == "multipart/form-data":
        query = schema.load(_from_form(spool, limit) | request.args.to_dict())
    else:
        spool.writelines(chunks(limit))
    size = spool.seek(0, io.SEEK_END)
    if not size:
        raise InputError("The upload is empty. Send a file as the body, or as the multipart field `file`.")
    spool.seek(0)
    digest = file_digest(spool, "sha256").hexdigest() if "Idempotency-Key" in request.headers else None  # type: ignore[call-overload]
    spool.seek(0)
    filename = PureWindowsPath(query.get("filename", "")).name  # It names a format, and never a place.
    name = query.get("name", filename or None)
    receipt = receipt_for(query, digest)
    return Upload(spool, size, filename or "upload", name, query.get("language", ""), query.get("pipeline"), receipt)


def takes_upload(blueprint: Blueprint, query: type[Schema], limit: int) -> Callable[..., Any]:
    """Decorate a view that is given an `Upload` of at most `limit` bytes. Nothing of it outlasts the request."""

    def decorate(view: Callable[[Upload], Any]) -> Callable[..., Any]:
        @blueprint.doc(requestBody=_BODY, parameters=[{"in": "query", "schema": query}, IDEMPOTENCY_KEY])
        @wraps(view)
        def receiving() -> Any:
            with TemporaryFile() as spool:
                return view(_receive(spool, query(), limit))

        return receiving

    return decorate
