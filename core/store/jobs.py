"""Jobs. The row is the truth: the broker only says that there may be something to do."""

import time
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import Any

from sqlalchemy import Connection, delete, func, insert, select, update

from core import limits
from core.store.database import Database
from core.store.errors import Conflict, NotFound, QueueFull
from core.store.receipts import Receipt
from core.store.resources import Resource, erase, find, hold
from core.store.tables import jobs, new_id, units, uses
from core.store.trash import discard

ACTIVE = ("queued", "running")
STATUSES = (*ACTIVE, "succeeded", "failed", "cancelled")
TYPES = ("extract", "train", "evaluate")
QUEUES = ("split", *TYPES)
_PREPARING = ("waiting", "fetching", "reading", "labels", "seeds", "loading", "starting")


@dataclass(frozen=True)
class Job:
    type: str
    request: dict[str, Any]
    target: str = field(default_factory=new_id)
    id: str = field(default_factory=new_id)
    status: str = "queued"
    result: dict[str, Any] | None = None
    error: str | None = None
    stage: str | None = None
    stage_began: list[float] | None = None
    progress: float = 0
    likelihood: list[Any] = field(default_factory=list)
    planned: float = 0
    parts: int = 0
    parts_done: int = 0
    created: float = field(default_factory=time.time)
    started: float | None = None
    finished: float | None = None
    served: float = 0

    @property
    def seconds_left(self) -> float | None:
        """At the pace of the present stage. The stages that prepare say nothing about the rest."""
        if self.status != "running" or not self.stage_began or (self.stage or "").startswith(_PREPARING):
            return None
        began, then = self.stage_began
        return (
            round((time.time() - began) * (1 - self.progress) / (self.progress - then), 1)
            if self.progress > then
            else None
        )


def find_job(db: Connection, job_id: str) -> Job:
    row = db.execute(select(jobs).where(jobs.c.id == job_id)).first()
    if not row:
        raise NotFound(f"There is no job {job_id!r}. GET /jobs lists them.")
    return Job(**row._asdict())


def change_job(db: Connection, job_id: str, **values: Any) -> None:
    db.execute(update(jobs).where(jobs.c.id == job_id).values(values))


def add_unit(db: Connection, job: Job, phase: str, number: int = 0) -> None:
    # Splitting an upload has a queue of its own, so that it never takes a core from the parsing that it feeds.
    queue = "split" if (job.type, phase) == ("extract", "plan") else job.type
    fresh = {"status": "ready", "failures": 0, "due": 0, "progress": 0}
    db.execute(insert(units).values(job=job.id, phase=phase, number=number, queue=queue, **fresh))


def enqueue(db: Connection, job: Job, inputs: Iterable[Resource] = ()) -> None:
    if db.execute(select(func.count()).where(jobs.c.status.in_(ACTIVE))).scalar_one() >= limits.QUEUED_JOBS:
        raise QueueFull(f"The limit of {limits.QUEUED_JOBS:,} unfinished jobs is reached. Wait, or cancel some.")
    current = [find(db, each.kind, each.id) for each in inputs]
    waits = any(each.status != "ready" for each in current)
    db.execute(insert(jobs).values(asdict(job) | {"stage": "waiting for extraction" if waits else None}))
    hold(db, job.id, [each.id for each in current])
    add_unit(db, job, "plan")


def end(db: Connection, job: Job, status: str, result: dict[str, Any] | None = None, error: str | None = None) -> None:
    """Close a job. Unless it succeeded, what it was making goes, and the jobs that waited for that fail."""
    done = {"progress": 1} if status == "succeeded" else {}
    change_job(db, job.id, status=status, result=result, error=error, stage=None, finished=time.time(), **done)
    db.execute(delete(units).where(units.c.job == job.id, units.c.status != "running"))
    db.execute(delete(uses).where(uses.c.holder == job.id))
    discard(db, job.id, job.id)
    if status != "succeeded":
        cause = f"failed. {error}" if error else "was cancelled."
        for waiting in db.scalars(select(uses.c.holder).where(uses.c.resource == job.target)).all():
            end(db, find_job(db, waiting), "failed", error=f"The extraction of corpus {job.target} {cause}")
        erase(db, job.target, job.id)


class Jobs:
    def __init__(self, database: Database) -> None:
        self.database = database

    def submit(self, job: Job, inputs: Iterable[Resource], receipt: Receipt | None = None) -> Job:
        with self.database.write() as db:
            if receipt and (earlier := receipt.earlier(db)):
                return find_job(db, earlier)
            enqueue(db, job, inputs)
            if receipt:
                receipt.record(db, job.id)
            return find_job(db, job.id)

    def submitted(self, receipt: Receipt) -> Job | None:
        with self.database.read() as db:
            earlier = receipt.earlier(db)
            return find_job(db, earlier) if earlier else None

    def get(self, job_id: str) -> Job:
        with self.database.read() as db:
            return find_job(db, job_id)

    def page(self, limit: int, offset: int, **equal: str) -> tuple[list[Job], int]:
        """Newest first, and the number of all, of the jobs whose columns have the values `equal`."""
        chosen = [jobs.c[column] == value for column, value in equal.items()]
        query = select(jobs).where(*chosen).order_by(jobs.c.created.desc(), jobs.c.id).limit(limit).offset(offset)
        with self.database.read() as db:
            total = db.execute(select(func.count(jobs.c.id)).where(*chosen)).scalar_one()
            return [Job(**row._asdict()) for row in db.execute(query)], total

    def cancel(self, job_id: str) -> Job:
        with self.database.write() as db:
            job = find_job(db, job_id)
            if job.status in ACTIVE:
                end(db, job, "cancelled")
            elif job.status != "cancelled":
                raise Conflict(f"The job {job_id} has already {job.status}, so there is nothing to cancel.")
            return find_job(db, job_id)

    def counts(self) -> dict[tuple[str, str], int]:
        """By type and status."""
        query = select(jobs.c.type, jobs.c.status, func.count()).group_by(jobs.c.type, jobs.c.status)
        with self.database.read() as db:
            return {(kind, status): count for kind, status, count in db.execute(query)}
