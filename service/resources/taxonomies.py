"""Taxonomies."""

from typing import Any

from marshmallow import fields

from core import limits
from core.formats.reading import Report, read_taxonomy
from core.formats.stored import dump_taxonomy
from service.api import described
from service.stored import UploadedSchema, collection, keep
from service.uploads import Upload, UploadQuery, takes_upload


class TaxonomySchema(UploadedSchema):
    nouns = fields.Integer()
    depth = fields.Integer(metadata=described("Of the longest path."))


blueprint = collection("taxonomy", TaxonomySchema, "Semantic categories of nouns.")


@blueprint.post("/taxonomies")
@blueprint.response(201, TaxonomySchema)
@takes_upload(blueprint, UploadQuery, limits.TABLE_BYTES)
def upload_taxonomy(upload: Upload) -> Any:
    """Upload a taxonomy

    A line for each sense of a noun: the noun, a tab, and a path such as `top/middle/fine`.
    """
    report = Report()
    taxonomy = read_taxonomy(upload.file, upload.filename, report, upload.language)
    depth = max((len(path) for paths in taxonomy.values() for path in paths), default=0)
    return keep("taxonomy", upload, dump_taxonomy(taxonomy), report=report.to_json(), nouns=len(taxonomy), depth=depth)
