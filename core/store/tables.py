"""The database's tables. A change here needs a migration in `migrations/versions`. Times are Unix times."""

import secrets

from sqlalchemy import JSON, Column, Double, ForeignKey, Index, Integer, LargeBinary, MetaData, String, Table

metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "pk": "pk_%(table_name)s",
    }
)


def new_id() -> str:
    return secrets.token_hex(8)


resources = Table(
    "resources",
    metadata,
    Column("id", String, primary_key=True),
    Column("kind", String, nullable=False),
    Column("name", String),
    Column("language", String, nullable=False),
    Column("status", String, nullable=False),
    Column("job", String),
    Column("details", JSON, nullable=False),
    Column("created", Double, nullable=False),
    Index(None, "kind", "created"),
)

# A model, or a job that has not ended, holds what it is made from.
uses = Table(
    "uses",
    metadata,
    Column("holder", String, primary_key=True),
    Column("resource", ForeignKey("resources.id"), primary_key=True, index=True),
)

defaults = Table(
    "defaults",
    metadata,
    Column("kind", String, primary_key=True),
    Column("resource", ForeignKey("resources.id"), nullable=False),
)

seed_changes = Table(
    "seed_changes",
    metadata,
    Column("seed_set", ForeignKey("resources.id", ondelete="CASCADE"), primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("seeds", LargeBinary, nullable=False),
    Column("retracts", JSON, nullable=False),
    Column("note", JSON, nullable=False),
    Column("created", Double, nullable=False),
)

jobs = Table(
    "jobs",
    metadata,
    Column("id", String, primary_key=True),
    Column("type", String, nullable=False),
    Column("status", String, nullable=False, index=True),
    Column("target", String, nullable=False, index=True),  # The id of what the job makes.
    Column("request", JSON, nullable=False),
    Column("result", JSON),
    Column("error", JSON),  # A string, which may quote characters that a text column refuses.
    Column("stage", String),
    Column("stage_began", JSON),  # The time and the progress.
    Column("progress", Double, nullable=False),
    Column("likelihood", JSON, nullable=False),
    Column("planned", Double, nullable=False),  # How far the plan has come, from 0 to 1.
    Column("parts", Integer, nullable=False),
    Column("parts_done", Integer, nullable=False),
    Column("created", Double, nullable=False, index=True),
    Column("started", Double),
    Column("finished", Double),
    Column("served", Double, nullable=False),  # When a part or its finish was last given a worker; 0 before that.
)

units = Table(
    "units",
    metadata,
    Column("job", ForeignKey("jobs.id"), primary_key=True),
    Column("phase", String, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("queue", String, nullable=False),
    Column("status", String, nullable=False),
    Column("failures", Integer, nullable=False),
    Column("due", Double, nullable=False),  # Ready: when it may start. Running: when its lease runs out.
    Column("worker", String),
    Column("lease", String),
    Column("progress", Double, nullable=False),
    Column("result", JSON),
    Index(None, "status", "job", "queue", "number"),
)

receipts = Table(
    "receipts",
    metadata,
    Column("key", String, primary_key=True),
    Column("fingerprint", String, nullable=False),
    Column("subject", String, nullable=False, index=True),
)

# Folders to remove from storage. Nothing else is ever removed, so a wrong database cannot empty the storage.
trash = Table(
    "trash",
    metadata,
    Column("folder", String, primary_key=True),
    Column("job", String),  # Which must have no unit running first.
    Column("due", Double, nullable=False),
)
