"""Health, readiness and metrics."""

from typing import Any

from flask import Response, current_app
from marshmallow import Schema, fields
from prometheus_client import CONTENT_TYPE_LATEST

from service.api import Blueprint, public
from service.context import store
from service.observing import metrics
from service.problems import problem

blueprint = Blueprint("operations", __name__, description="For probes and monitoring.")


class HealthSchema(Schema):
    status = fields.String(required=True)


@blueprint.get("/healthz")
@public
@blueprint.doc(security=[])
@blueprint.response(200, HealthSchema)
def health() -> Any:
    """Whether the process answers"""
    return {"status": "ok"}


@blueprint.get("/readyz")
@public
@blueprint.doc(security=[])
@blueprint.response(200, HealthSchema)
def readiness() -> Any:
    """Whether predictions can be served

    503 until the default model and its parser are loaded. An outage of the broker or the database does not change
    it, as /predict goes on.
    """
    if current_app.extensions["readiness"].check():
        return {"status": "ready"}
    return problem(503, "The default model or its parser could not be loaded yet. The service's log says why.")


@blueprint.get("/metrics")
@blueprint.response(200, {"type": "string"}, content_type="text/plain")
def read_metrics() -> Response:
    """Metrics for Prometheus"""
    return Response(metrics(store), content_type=CONTENT_TYPE_LATEST)
