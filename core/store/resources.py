"""Corpora, seed sets, lexicons, taxonomies and models: a row each, and a folder named by the id."""

import time
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, field, replace
from typing import IO, Any

from sqlalchemy import Connection, delete, func, insert, select, update

from core.prediction.starter import STARTER_ID
from core.store.database import Database
from core.store.errors import Conflict, NotFound
from core.store.files import Files
from core.store.receipts import Receipt
from core.store.tables import defaults, jobs, new_id, receipts, resources, uses
from core.store.trash import discard, empty_trash, retrieve

COLLECTIONS = {
    "corpus": "corpora",
    "seeds": "seeds",
    "lexicon": "lexicons",
    "taxonomy": "taxonomies",
    "model": "models",
}
_LONGEST_WRITE = 6 * 3600


def noun_of(kind: str) -> str:
    return "seed set" if kind == "seeds" else kind


@dataclass(frozen=True)
class Resource:
    kind: str
    language: str
    name: str | None = None
    details: dict[str, Any] = field(default_factory=dict)
    status: str = "ready"  # Or "extracting".
    job: str | None = None  # Which made it, or is making it.
    id: str = field(default_factory=new_id)
    created: float = field(default_factory=time.time)

    @property
    def path(self) -> str:
        """Of its main file."""
        return f"{self.id}/{self.kind}"


def find(db: Connection, kind: str, resource_id: str) -> Resource:
    row = db.execute(select(resources).where(resources.c.id == resource_id, resources.c.kind == kind)).first()
    if row:
        return Resource(**row._asdict())
    missing = f"There is no {noun_of(kind)} {resource_id!r}"
    job = db.execute(
        select(jobs).where(jobs.c.target == resource_id, jobs.c.status.in_(["failed", "cancelled"]))
    ).first()
    if job:
        raise NotFound(f"{missing}: its job {job.id} " + (f"failed. {job.error}" if job.error else "was cancelled."))
    raise NotFound(f"{missing}. GET /{COLLECTIONS[kind]} lists them.")


def record(db: Connection, resource: Resource, holds: Iterable[str] = ()) -> None:
    """Add or replace the row of a resource whose files are in place. It keeps `holds` from being deleted."""
    values = asdict(resource)
    changed = update(resources).where(resources.c.id == resource.id)
    if not db.execute(changed.values(status=resource.status, details=resource.details)).rowcount:
        db.execute(insert(resources).values(values))
    hold(db, resource.id, holds)
    retrieve(db, resource.id)


def hold(db: Connection, holder: str, held: Iterable[str]) -> None:
    if rows := [{"holder": holder, "resource": each} for each in set(held)]:
        db.execute(insert(uses), rows)


def erase(db: Connection, resource_id: str, job: str | None = None) -> None:
    db.execute(delete(uses).where(uses.c.holder == resource_id))
    db.execute(delete(receipts).where(receipts.c.subject == resource_id))
    db.execute(delete(resources).where(resources.c.id == resource_id))
    discard(db, resource_id, job)


class Resources:
    def __init__(self, database: Database, files: Files) -> None:
        self.database, self.files = database, files

    def get(self, kind: str, resource_id: str) -> Resource:
        with self.database.read() as db:
            if kind == "model" and resource_id == "default":
                resource_id = self._default(db)
            return find(db, kind, resource_id)

    def model_called(self, name: str) -> Resource:
        """The model with this id, or else the newest with this name."""
        try:
            return self.get("model", name)
        except NotFound:
            named = select(resources).where(resources.c.kind == "model", resources.c.name == name)
            with self.database.read() as db:
                if row := db.execute(named.order_by(resources.c.created.desc()).limit(1)).first():
                    return Resource(**row._asdict())
            raise

    def page(self, kind: str, limit: int, offset: int) -> tuple[list[Resource], int]:
        """Newest first, and the number of all."""
        query = select(resources).where(resources.c.kind == kind).order_by(resources.c.created.desc(), resources.c.id)
        with self.database.read() as db:
            total = db.execute(select(func.count()).where(resources.c.kind == kind)).scalar_one()
            return [Resource(**row._asdict()) for row in db.execute(query.limit(limit).offset(offset))], total

    def add(
        self,
        resource: Resource,
        write: Callable[[IO[bytes]], object],
        receipt: Receipt | None = None,
        also: Callable[[Connection], object] | None = None,
    ) -> Resource:
        """Store the main file that `write` fills, and then the row, in one transaction with what `also` writes."""
        with self.database.write() as db:
            if receipt and (earlier := receipt.earlier(db)):
                return find(db, resource.kind, earlier)
            discard(db, resource.id, after=_LONGEST_WRITE)
        try:
            with self.files.create(resource.path) as file:
                write(file)
            with self.database.write() as db:
                if receipt and (earlier := receipt.earlier(db)):
                    return find(db, resource.kind, earlier)
                record(db, resource)
                if also:
                    also(db)
                if receipt:
                    receipt.record(db, resource.id)
            return resource
        finally:
            self._abandon(resource)

    def _abandon(self, resource: Resource) -> None:
        """Remove the files unless the row is there. A commit that raised may still have happened, so look."""
        with self.database.read() as db:
            if db.scalar(select(resources.c.id).where(resources.c.id == resource.id)):
                return
        self.files.remove(resource.id)

    def rename(self, kind: str, resource_id: str, name: str | None) -> Resource:
        with self.database.write() as db:
            resource = find(db, kind, resource_id)
            db.execute(update(resources).where(resources.c.id == resource_id).values(name=name))
        return replace(resource, name=name)

    def delete(self, kind: str, resource_id: str) -> None:
        with self.database.write() as db:
            resource = find(db, kind, resource_id)
            if reason := self._in_use(db, resource):
                raise Conflict(f"The {noun_of(kind)} {resource_id} is in use: {reason}.")
            erase(db, resource_id)
        empty_trash(self.database, self.files)

    def _in_use(self, db: Connection, resource: Resource) -> str | None:
        if resource.id == STARTER_ID:
            return "it is part of verbsense"
        if resource.id == self._default(db):
            return "it is the default. Make another model the default first"
        holders = select(uses.c.holder, jobs.c.id).outerjoin(jobs, jobs.c.id == uses.c.holder)
        rows = db.execute(holders.where(uses.c.resource == resource.id).order_by(uses.c.holder).limit(10)).all()
        steps = [f"cancel job {job}" if job else f"delete model {holder}" for holder, job in rows]
        if resource.status != "ready":
            steps.append(f"cancel job {resource.job}, which is extracting it")
        return "first " + ", ".join(steps) if steps else None

    def _default(self, db: Connection) -> str:
        return db.execute(select(defaults.c.resource).where(defaults.c.kind == "model")).scalar_one()

    def default_model(self) -> str:
        with self.database.read() as db:
            return self._default(db)

    def make_default(self, model_id: str) -> None:
        with self.database.write() as db:
            find(db, "model", model_id)
            db.execute(update(defaults).where(defaults.c.kind == "model").values(resource=model_id))
