"""The first schema, with the starter as the default model."""

import time

from alembic import op
from sqlalchemy import JSON, Column, Double, ForeignKey, Integer, LargeBinary, String

revision = "0001"
down_revision = None


def _required(**types: type) -> list[Column]:
    return [Column(name, kind, nullable=False) for name, kind in types.items()]


def _optional(**types: type) -> list[Column]:
    return [Column(name, kind) for name, kind in types.items()]


def upgrade() -> None:
    resources = op.create_table(
        "resources",
        Column("id", String, primary_key=True),
        *_required(kind=String, language=String, status=String, details=JSON, created=Double),
        *_optional(name=String, job=String),
    )
    op.create_table(
        "uses",
        Column("holder", String, primary_key=True),
        Column("resource", String, ForeignKey("resources.id"), primary_key=True),
    )
    defaults = op.create_table(
        "defaults",
        Column("kind", String, primary_key=True),
        Column("resource", String, ForeignKey("resources.id"), nullable=False),
    )
    op.create_table(
        "seed_changes",
        Column("seed_set", String, ForeignKey("resources.id", ondelete="CASCADE"), primary_key=True),
        Column("version", Integer, primary_key=True),
        *_required(seeds=LargeBinary, retracts=JSON, note=JSON, created=Double),
    )
    op.create_table(
        "jobs",
        Column("id", String, primary_key=True),
        *_required(type=String, status=String, target=String, request=JSON, progress=Double, likelihood=JSON),
        *_required(planned=Double, parts=Integer, parts_done=Integer, created=Double, served=Double),
        *_optional(result=JSON, error=JSON, stage=String, started=Double, finished=Double),
    )
    op.create_table(
        "units",
        Column("job", String, ForeignKey("jobs.id"), primary_key=True),
        Column("phase", String, primary_key=True),
        Column("number", Integer, primary_key=True),
        *_required(queue=String, status=String, failures=Integer, due=Double, progress=Double),
        *_optional(worker=String, lease=String, result=JSON),
    )
    op.create_table("receipts", Column("key", String, primary_key=True), *_required(fingerprint=String, subject=String))
    op.create_table("trash", Column("folder", String, primary_key=True), *_required(due=Double), *_optional(job=String))
    for table, *columns in (
        ("resources", "kind", "created"),
        ("uses", "resource"),
        ("jobs", "status"),
        ("jobs", "target"),
        ("jobs", "created"),
        ("units", "status", "job", "queue", "number"),
        ("receipts", "subject"),
    ):
        op.create_index("_".join(["ix", table, *columns]), table, columns)
    starter = {"id": "starter", "kind": "model", "name": "starter", "language": "en", "status": "ready"}
    op.bulk_insert(resources, [starter | {"details": {}, "created": time.time()}])
    op.bulk_insert(defaults, [{"kind": "model", "resource": "starter"}])
