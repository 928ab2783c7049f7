"""Models: naming them, choosing the default, export and import."""

import os
import shutil
import time
from contextlib import suppress
from functools import partial
from typing import Any

from flask import Response, send_file
from marshmallow import Schema, fields

from core import limits
from core.errors import InputError
from core.parsing.sources import source_of
from core.prediction.model import Model
from core.prediction.starter import STARTER_ID
from core.store.resources import Resource
from core.store.store import describe
from service.api import Blueprint, Flag, described, short_text
from service.context import library, store
from service.library import FRESH_SECONDS
from service.readiness import rehearse
from service.stored import ResourceSchema, add_reading, created, shown
from service.uploads import FileQuery, Upload, takes_upload

blueprint = Blueprint(
    "models", __name__, description="Trained models. In a path, `default` stands for the default's id."
)


class ModelSchema(ResourceSchema):
    default = fields.Boolean(required=True)
    method = fields.String()
    config = fields.Dict(metadata=described("With the values that the method chose."))
    pipeline = fields.String(allow_none=True)
    lexicon_version = fields.String(allow_none=True)
    instances = fields.Integer(metadata=described("Verb instances trained on."))
    clusters = fields.Integer()
    classes = fields.Integer(metadata=described("The clusters that seeds or a lexicon name."))
    classes_outside_lexicon = fields.List(
        fields.String(), metadata=described("Seed labels that the lexicon lacks: new classes, or mistyped ones.")
    )
    likelihood = fields.List(fields.List(fields.Raw()), metadata=described("Pairs of sweep and log-likelihood."))
    request = fields.Dict(metadata=described("What it was trained from. The starter and imported models have none."))


class ModelChangeSchema(Schema):
    name = short_text("/predict takes a name too, for the newest model that has it.", allow_none=True)
    default = Flag(metadata=described("`false` on the default model gives the place to the starter."))


def _show(model: Resource) -> dict[str, Any]:
    starter = {}
    if model.id == STARTER_ID:
        with suppress(OSError, InputError):  # /readyz reports that; the list is still needed, to choose another.
            starter = describe(library.loaded(STARTER_ID))
    return shown(model) | starter | {"default": model.id == store.resources.default_model()}


add_reading(blueprint, "model", ModelSchema, _show)


@blueprint.patch("/models/<id:model_id>")
@blueprint.arguments(ModelChangeSchema)
@blueprint.response(200, ModelSchema)
def change_model(body: dict[str, Any], model_id: str) -> Any:
    """Name a model, or make it the default

    Once this has answered, every API process knows of the change. No request is dropped meanwhile.
    """
    model = store.resources.get("model", model_id)
    if body.get("default"):
        rehearse(library, model.id)
        store.resources.make_default(model.id)
    elif "default" in body and model.id == store.resources.default_model():
        store.resources.make_default(STARTER_ID)
    if "name" in body:
        model = store.resources.rename("model", model.id, body["name"])
    time.sleep(FRESH_SECONDS)
    return _show(model)


@blueprint.delete("/models/<id:model_id>")
@blueprint.response(204)
def delete_model(model_id: str) -> None:
    """Delete a model

    Refused with 409 for the starter, the default, and a model that an unfinished job uses.
    """
    store.resources.delete("model", store.resources.get("model", model_id).id)
    time.sleep(FRESH_SECONDS)


@blueprint.get("/models/<id:model_id>/archive")
@blueprint.response(200, {"type": "string", "format": "binary"}, content_type="application/zip")
def export_model(model_id: str) -> Response:
    """Export a model

    One versioned archive of arrays and JSON, with no pickle and no sentences.
    """
    model = store.resources.get("model", model_id)
    file = store.model_file(model.id)
    reply = send_file(file, "application/zip", as_attachment=True, download_name=f"{model.id}.verbsense")
    reply.content_length = os.fstat(file.fileno()).st_size
    return reply


@blueprint.post("/models")
@blueprint.response(201, ModelSchema)
@takes_upload(blueprint, FileQuery, limits.MODEL_BYTES)
def import_model(upload: Upload) -> Any:
    """Import a model

    An archive that is damaged, or from a newer release, is refused with 422.
    """
    model = Model.read(upload.file)
    if faults := ModelSchema(partial=True).validate(describe(model) | {"language": model.info.language}):
        raise InputError(f"The model is damaged: its `{min(faults)}` is not valid. Export the model again.")
    if model.info.pipeline:
        source_of(model.info.language, model.info.pipeline)
    upload.file.seek(0)
    resource = Resource("model", model.info.language, upload.name, describe(model))
    return created(store.resources.add(resource, partial(shutil.copyfileobj, upload.file), upload.receipt), _show)
