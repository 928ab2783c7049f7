"""Seed sets."""

from functools import partial
from typing import Any

from marshmallow import fields

from core import limits
from core.formats.reading import Report, read_seeds
from core.parsing.pipelines import load_parser
from service.api import described
from service.context import store
from service.stored import UploadedSchema, collection, created
from service.uploads import ParsedUploadQuery, Upload, takes_upload


class SeedSetSchema(UploadedSchema):
    seeds = fields.Integer(metadata=described("In version 1."))
    classes = fields.Integer(metadata=described("Distinct labels in version 1."))
    version = fields.Integer(metadata=described("1 as uploaded; each annotation adds one."))


blueprint = collection("seeds", SeedSetSchema, "Labelled verbs: seeds for training, or gold labels for evaluation.")


@blueprint.post("/seeds")
@blueprint.response(201, SeedSetSchema)
@takes_upload(blueprint, ParsedUploadQuery, limits.TABLE_BYTES)
def upload_seeds(upload: Upload) -> Any:
    """Upload a seed set"""
    report, parser = Report(), partial(load_parser, upload.language, upload.pipeline)
    seeds = read_seeds(upload.file, upload.filename, upload.language, report, parser)
    details = upload.details(report=report.to_json())
    return created(store.seed_sets.create(seeds, upload.language, upload.name, details, upload.receipt))
