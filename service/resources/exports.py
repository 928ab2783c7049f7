"""Assignments, classes and seeds as standard files."""

from collections.abc import Iterable
from typing import Any

import orjson
from flask import Response
from marshmallow import Schema, fields
from marshmallow.validate import OneOf, Range

from core.formats import assignments
from core.formats.classes import classes_zip
from core.formats.seed_rows import row_of
from core.store.errors import Conflict
from service.api import Blueprint, described
from service.context import library, store

blueprint = Blueprint("exports", __name__, description="Assignments, classes and seeds as standard files.")

_JSON_LINES = "application/x-ndjson"
_WRITERS = {
    "jsonl": (assignments.json_lines, _JSON_LINES),
    "csv": (assignments.spreadsheet, "text/csv"),
    "conllu": (assignments.conllu, "text/plain"),
}
_FILE = {"type": "string", "format": "binary"}


class AssignmentsQuery(Schema):
    format = fields.String(load_default="jsonl", validate=OneOf(list(_WRITERS)))


class ClassesQuery(Schema):
    min_count = fields.Integer(
        load_default=2, validate=Range(1, 10**9), metadata=described("The instances that an induced member needs.")
    )
    min_share = fields.Float(
        load_default=0.1, validate=Range(0, 1), metadata=described("The share of a verb's instances that they must be.")
    )


class SeedsQuery(Schema):
    version = fields.Integer(validate=Range(1, 2**31 - 1), metadata=described("The default is the latest."))


def _download(content: Iterable[bytes] | bytes, mimetype: str, filename: str) -> Response:
    reply = Response(content, mimetype=mimetype)
    reply.headers.set("Content-Disposition", "attachment", filename=filename)
    return reply


@blueprint.get("/models/<id:model_id>/assignments")
@blueprint.arguments(AssignmentsQuery, location="query")
@blueprint.doc(
    responses={200: {"description": "OK", "content": {kind: {"schema": _FILE} for _, kind in _WRITERS.values()}}}
)
def export_assignments(query: dict[str, str], model_id: str) -> Response:
    """Stream a model's assignments

    A row for each verb instance trained on: `lemma`, `cluster`, `class`, `sense`, `probability`, `features`, `word`,
    `start`, `end` and `text`. Refused with 409 for the starter and imported models, which have no corpus here.
    """
    model_id = library.resolve(model_id)
    model, shards = library.loaded(model_id), library.shards(model_id)
    if not shards:
        raise Conflict(f"The model {model_id} was not trained here, so it has no assignments. Use POST /predict.")
    write, mimetype = _WRITERS[query["format"]]
    rows = write(map(model.assign, shards), model.scorer.clusters)
    return _download(rows, mimetype, f"{model_id}-assignments.{query['format']}")


@blueprint.get("/models/<id:model_id>/lexicon")
@blueprint.arguments(ClassesQuery, location="query")
@blueprint.response(200, _FILE, content_type="application/zip")
def export_classes(query: dict[str, Any], model_id: str) -> Response:
    """Export a model's classes as VerbNet-style XML

    A zip with a file for each class. NLTK's VerbNet reader opens it, and it uploads again as a lexicon.
    """
    model_id = library.resolve(model_id)
    return _download(classes_zip(library.loaded(model_id), **query), "application/zip", f"{model_id}-lexicon.zip")


@blueprint.get("/seeds/<id:seeds_id>/export")
@blueprint.arguments(SeedsQuery, location="query")
@blueprint.response(200, _FILE, content_type=_JSON_LINES)
def export_seeds(query: dict[str, int], seeds_id: str) -> Response:
    """Export a seed set

    JSON Lines that upload again as the same seeds, annotations included.
    """
    seeds = store.seed_sets.read(seeds_id, query.get("version"))
    rows = b"".join(orjson.dumps(row_of(seed), option=orjson.OPT_APPEND_NEWLINE) for seed in seeds)
    return _download(rows, _JSON_LINES, f"{seeds_id}.jsonl")
