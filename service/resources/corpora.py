"""Corpora."""

import shutil
from dataclasses import replace
from typing import Any

from marshmallow import fields

from core import limits
from core.store.jobs import Job, enqueue
from core.store.resources import Resource
from service.api import described
from service.context import broker, store
from service.observing import note_job
from service.stored import UploadedSchema, collection, created
from service.uploads import ParsedUploadQuery, Upload, takes_upload


class CorpusSchema(UploadedSchema):
    pipeline = fields.String(allow_none=True)
    sentences = fields.Integer()
    instances = fields.Integer(metadata=described("Of verbs."))
    shards = fields.Integer()


blueprint = collection("corpus", CorpusSchema, "Text to train on, parsed once for every model.")


@blueprint.post("/corpora")
@blueprint.response(202, CorpusSchema)
@takes_upload(blueprint, ParsedUploadQuery, limits.UPLOAD_BYTES)
def upload_corpus(upload: Upload) -> Any:
    """Upload a corpus

    The reply's `job` extracts the verbs. A training job may name the corpus at once, and waits for it. If the
    extraction fails or is cancelled, the corpus is removed.
    """
    corpus = Resource("corpus", upload.language, upload.name, upload.details(pipeline=upload.pipeline), "extracting")
    job = Job("extract", {"corpus": corpus.id}, corpus.id)
    corpus = store.resources.add(
        replace(corpus, job=job.id),
        lambda file: shutil.copyfileobj(upload.file, file),
        upload.receipt,
        also=lambda db: enqueue(db, job),
    )
    note_job(corpus.job or job.id)
    broker.wake({"split": 1})
    return created(corpus)
