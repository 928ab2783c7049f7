"""What corpora, seed sets, lexicons, taxonomies and models have in common."""

from collections.abc import Callable
from typing import Any

from marshmallow import Schema, fields
from marshmallow.validate import OneOf

from core.store.resources import COLLECTIONS, Resource, noun_of
from service.api import Blueprint, PageQuery, Time, described, page_of, short_text
from service.context import store
from service.uploads import LANGUAGE, Upload


class RemarkSchema(Schema):
    reason = fields.String()
    count = fields.Integer()
    places = fields.List(fields.String(), metadata=described("The first few."))


class FileReadSchema(Schema):
    name = fields.String()
    format = fields.String()
    encoding = fields.String(allow_none=True)


class ReadingReportSchema(Schema):
    read = fields.Integer()
    skipped = fields.Integer()
    reasons = fields.List(fields.Nested(RemarkSchema), metadata=described("Why rows or files were skipped."))
    notes = fields.List(fields.Nested(RemarkSchema), metadata=described("About what was kept."))
    files = fields.List(fields.Nested(FileReadSchema))


class ResourceSchema(Schema):
    id = fields.String(required=True)
    name = fields.String(required=True, allow_none=True)
    language = fields.String(required=True, validate=LANGUAGE)
    status = fields.String(required=True, validate=OneOf(["extracting", "ready"]))
    job = fields.String(allow_none=True, metadata=described("The job that makes it, if one does."))
    created = Time(required=True)


class UploadedSchema(ResourceSchema):
    filename = fields.String()
    bytes = fields.Integer()
    report = fields.Nested(ReadingReportSchema)


class RenamingSchema(Schema):
    name = short_text(required=True, allow_none=True)


def shown(resource: Resource) -> dict[str, Any]:
    return resource.details | vars(resource)


def created(resource: Resource, show: Callable[[Resource], Any] = shown) -> tuple[Any, dict[str, str]]:
    return show(resource), {"Location": f"/{COLLECTIONS[resource.kind]}/{resource.id}"}


def keep(kind: str, upload: Upload, content: bytes, **details: Any) -> tuple[Any, dict[str, str]]:
    """Store what was read from an upload, and give the reply."""
    resource = Resource(kind, upload.language, upload.name, upload.details(**details))
    return created(store.resources.add(resource, lambda file: file.write(content), upload.receipt))


def add_reading(blueprint: Blueprint, kind: str, schema: type[Schema], show: Callable[[Resource], Any] = shown) -> None:
    """Add the views that list resources of a kind and that read one."""
    path, noun = f"/{COLLECTIONS[kind]}", noun_of(kind)

    @blueprint.get(path)
    @blueprint.doc(summary=f"List the {'seed sets' if kind == 'seeds' else COLLECTIONS[kind]}, newest first")
    @blueprint.arguments(PageQuery, location="query")
    @blueprint.response(200, page_of(schema))
    def page(query: dict[str, int]) -> Any:
        items, total = store.resources.page(kind, **query)
        return query | {"items": list(map(show, items)), "total": total}

    @blueprint.get(f"{path}/<id:{kind}_id>")
    @blueprint.doc(summary=f"Read a {noun}")
    @blueprint.response(200, schema)
    def read(**place: str) -> Any:
        return show(store.resources.get(kind, *place.values()))


def collection(kind: str, schema: type[Schema], description: str) -> Blueprint:
    """A blueprint that lists, reads, renames and deletes."""
    blueprint = Blueprint(COLLECTIONS[kind], __name__, description=description)
    path, noun = f"/{COLLECTIONS[kind]}/<id:{kind}_id>", noun_of(kind)
    add_reading(blueprint, kind, schema)

    @blueprint.patch(path)
    @blueprint.doc(summary=f"Rename a {noun}")
    @blueprint.arguments(RenamingSchema)
    @blueprint.response(200, schema)
    def rename(body: dict[str, Any], **place: str) -> Any:
        return shown(store.resources.rename(kind, place[f"{kind}_id"], body["name"]))

    @blueprint.delete(path)
    @blueprint.doc(
        summary=f"Delete a {noun}", description="Refused with 409 while a model or an unfinished job uses it."
    )
    @blueprint.response(204)
    def delete(**place: str) -> None:
        store.resources.delete(kind, *place.values())

    return blueprint
