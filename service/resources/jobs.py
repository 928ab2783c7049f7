"""Jobs."""

from typing import Any

from marshmallow import Schema, fields
from marshmallow.validate import OneOf

from core.store.jobs import STATUSES, TYPES
from service.api import IDEMPOTENCY_KEY, Blueprint, PageQuery, Time, described, json_body, page_of, receipt_for
from service.context import store
from service.observing import note_job
from service.submission import EvaluationRequestSchema, TrainingRequestSchema, submit

blueprint = Blueprint("jobs", __name__, description="Extraction, training and evaluation, done by workers.")

_BODY = {"application/json": {"schema": {"oneOf": [TrainingRequestSchema, EvaluationRequestSchema]}}}


class JobSchema(Schema):
    id = fields.String(required=True)
    type = fields.String(required=True, validate=OneOf(TYPES))
    status = fields.String(required=True, validate=OneOf(STATUSES))
    stage = fields.String(allow_none=True, metadata=described("What it is doing, or waiting for."))
    progress = fields.Float(required=True, metadata=described("Of the whole job, from 0 to 1. It never falls."))
    seconds_left = fields.Float(allow_none=True, metadata=described("An estimate, while it runs."))
    likelihood = fields.List(fields.List(fields.Raw()), metadata=described("Pairs of sweep and log-likelihood so far."))
    request = fields.Dict()
    result = fields.Dict(
        allow_none=True, metadata=described("Of training, `model`; of extraction, `corpus`; of evaluation, the scores.")
    )
    error = fields.String(allow_none=True, metadata=described("Why it failed."))
    created = Time(required=True)
    started = Time(allow_none=True)
    finished = Time(allow_none=True)


class JobQuery(PageQuery):
    status = fields.String(validate=OneOf(STATUSES))
    type = fields.String(validate=OneOf(TYPES))


@blueprint.post("/jobs")
@blueprint.doc(requestBody={"required": True, "content": _BODY}, parameters=[IDEMPOTENCY_KEY])
@blueprint.response(202, JobSchema)
def submit_job() -> Any:
    """Submit a training or evaluation job

    Once this has answered the job is never lost, even if the broker is down. `null` means absent.
    """
    body = json_body()
    job = submit(body, receipt_for(body))
    return job, {"Location": f"/jobs/{job.id}"}


@blueprint.get("/jobs")
@blueprint.arguments(JobQuery, location="query")
@blueprint.response(200, page_of(JobSchema))
def list_jobs(query: dict[str, Any]) -> Any:
    """List the jobs, newest first"""
    items, total = store.jobs.page(**query)
    return query | {"items": items, "total": total}


@blueprint.get("/jobs/<id:job_id>")
@blueprint.response(200, JobSchema)
def read_job(job_id: str) -> Any:
    """Poll a job"""
    note_job(job_id)
    return store.jobs.get(job_id)


@blueprint.post("/jobs/<id:job_id>/cancel")
@blueprint.response(200, JobSchema)
def cancel_job(job_id: str) -> Any:
    """Cancel a job

    Its workers stop within seconds, and nothing that it was making remains. Refused with 409 once it has succeeded
    or failed.
    """
    note_job(job_id)
    job = store.jobs.cancel(job_id)
    store.empty_trash()
    return job
