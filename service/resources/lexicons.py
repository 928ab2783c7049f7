"""Lexicons."""

from typing import Any

from marshmallow import fields

from core import limits
from core.formats.reading import Report, read_lexicon
from core.formats.stored import dump_lexicon
from service.api import described
from service.stored import UploadedSchema, collection, keep
from service.uploads import Upload, UploadQuery, takes_upload


class LexiconSchema(UploadedSchema):
    version = fields.String()
    classes = fields.Integer(metadata=described("At the top level."))
    subclasses = fields.Integer()
    members = fields.Integer()


blueprint = collection("lexicon", LexiconSchema, "VerbNet-style classes, with their members, roles and frames.")


@blueprint.post("/lexicons")
@blueprint.response(201, LexiconSchema)
@takes_upload(blueprint, UploadQuery, limits.TABLE_BYTES)
def upload_lexicon(upload: Upload) -> Any:
    """Upload a lexicon

    VerbNet XML: one file, or a zip of them.
    """
    report = Report()
    lexicon = read_lexicon(upload.file, upload.filename, report)
    top = sum(each.parent is None for each in lexicon.classes.values())
    members = sum(len(each.members) for each in lexicon.classes.values())
    counts = {"version": lexicon.version, "classes": top, "subclasses": len(lexicon.classes) - top, "members": members}
    return keep("lexicon", upload, dump_lexicon(lexicon), report=report.to_json(), **counts)
