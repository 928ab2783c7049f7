"""The pieces of a job: a plan, the independent parts that it names, and a finish.

A worker leases a unit. Whatever it reports counts only while it holds that lease, so a unit may safely run twice.
"""

import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, and_, delete, exists, func, select, update

from core.store.database import Database
from core.store.jobs import ACTIVE, Job, add_unit, change_job, end, find_job
from core.store.resources import Resource, record
from core.store.tables import jobs, new_id, resources, units, uses

_FREE = {"status": "ready", "worker": None, "lease": None, "progress": 0}
_OUTAGE_PAUSE = 3
_FINISH_SHARE = {"train": 0.15}  # Of the time of a job with parts.


class LeaseLost(Exception):
    """The job has ended, or the unit has gone to another worker."""


@dataclass(frozen=True)
class Unit:
    job: Job
    phase: str  # "plan", "part" or "finish".
    number: int
    lease: str


@dataclass(frozen=True)
class Outcome:
    """What a finish leaves."""

    result: dict[str, Any]
    made: Resource | None = None
    holds: list[str] = field(default_factory=list)


def _same(job: str, phase: str, number: int) -> ColumnElement[bool]:
    return and_(units.c.job == job, units.c.phase == phase, units.c.number == number)


def _leased(unit: Unit) -> ColumnElement[bool]:
    return and_(_same(unit.job.id, unit.phase, unit.number), units.c.lease == unit.lease)


def _may_start() -> ColumnElement[bool]:
    waits = exists().where(
        uses.c.holder == units.c.job, uses.c.resource == resources.c.id, resources.c.status != "ready"
    )
    return and_(units.c.status == "ready", units.c.due <= time.time(), ~waits.correlate(units))


def _progress(db: Connection, job: Job) -> float:
    running = select(units.c.phase, func.sum(units.c.progress)).where(
        units.c.status == "running", units.c.job == job.id
    )
    sums: dict[str, float] = dict(db.execute(running.group_by(units.c.phase)).all())
    finish_share = _FINISH_SHARE.get(job.type, 0.01) if job.parts else 1
    parts = job.planned * (job.parts_done + sums.get("part", 0)) / max(job.parts, 1)
    return max(job.progress, min(0.999, (1 - finish_share) * parts + finish_share * sums.get("finish", 0)))


class Units:
    def __init__(self, database: Database, lease_seconds: float, tries: int) -> None:
        self.database, self.lease_seconds, self.tries = database, lease_seconds, tries

    def waiting(self) -> dict[str, int]:
        """For each queue, how many units could start now."""
        with self.database.read() as db:
            rows = db.execute(select(units.c.queue, func.count()).where(_may_start()).group_by(units.c.queue))
            return dict(rows.all())

    def has_newcomer(self, queue: str) -> bool:
        """Whether a job that has had no turn yet could start."""
        fresh = select(units.c.job).join(jobs).where(units.c.queue == queue, jobs.c.served == 0, _may_start())
        with self.database.read() as db:
            return db.scalar(fresh.limit(1)) is not None

    def busy(self) -> set[str]:
        """The workers that hold a lease."""
        with self.database.read() as db:
            return set(db.scalars(select(units.c.worker).where(units.c.status == "running")))

    def claim(self, queue: str, worker: str) -> Unit | None:
        """Jobs take turns, so a small one does not wait for all the parts of a large one."""
        fits = and_(units.c.queue == queue, _may_start())
        next_job = select(jobs.c.id).where(jobs.c.status.in_(ACTIVE), exists().where(units.c.job == jobs.c.id, fits))
        next_job = next_job.order_by(jobs.c.served, jobs.c.created).limit(1)
        with self.database.read() as db:
            if not db.scalar(next_job):
                return None
        with self.database.write() as db:
            if not (job_id := db.scalar(next_job)):
                return None
            row = db.execute(select(units).where(units.c.job == job_id, fits).order_by(units.c.number).limit(1)).one()
            lease, now = new_id(), time.time()
            taken = {"status": "running", "worker": worker, "lease": lease, "due": now + self.lease_seconds}
            db.execute(update(units).where(_same(job_id, row.phase, row.number)).values(taken))
            turn = {} if row.phase == "plan" else {"served": now}
            change_job(db, job_id, status="running", started=func.coalesce(jobs.c.started, now), **turn)
            return Unit(find_job(db, job_id), row.phase, row.number, lease)

    @contextmanager
    def _holding(self, unit: Unit, **values: Any) -> Iterator[tuple[Connection, Job]]:
        with self.database.write() as db:
            job = find_job(db, unit.job.id)
            renewed = update(units).where(_leased(unit)).values(due=time.time() + self.lease_seconds, **values)
            if job.status not in ACTIVE or not db.execute(renewed).rowcount:
                raise LeaseLost
            yield db, job

    def report(self, unit: Unit, stage: str, progress: float, likelihood: list[Any] | None = None) -> None:
        with self._holding(unit, progress=progress) as (db, job):
            whole = _progress(db, job)
            began = job.stage_began if stage == job.stage else [time.time(), whole]
            change_job(
                db, job.id, stage=stage, stage_began=began, progress=whole, likelihood=likelihood or job.likelihood
            )

    def add_part(self, unit: Unit, number: int, planned: float) -> None:
        """From the plan, which has come `planned` of its way. A part that an earlier try added stays as it is."""
        with self._holding(unit) as (db, job):
            if number == job.parts:
                add_unit(db, job, "part", number)
                change_job(db, job.id, parts=number + 1, planned=min(planned, 0.999))

    def complete(self, unit: Unit, result: Any = None) -> None:
        """End a plan or a part. The last of them makes way for the finish."""
        with self._holding(unit, status="done", lease=None, worker=None, result=result) as (db, job):
            change_job(db, job.id, **({"planned": 1} if unit.phase == "plan" else {"parts_done": job.parts_done + 1}))
            job = find_job(db, job.id)
            change_job(db, job.id, progress=_progress(db, job))
            if job.planned == 1 and job.parts_done == job.parts:
                add_unit(db, job, "finish")

    def results(self, job: Job, phase: str) -> list[Any]:
        query = select(units.c.result).where(units.c.job == job.id, units.c.phase == phase).order_by(units.c.number)
        with self.database.read() as db:
            return list(db.scalars(query))

    def succeed(self, unit: Unit, outcome: Outcome) -> None:
        with self._holding(unit, status="done") as (db, job):
            if outcome.made:
                record(db, outcome.made, outcome.holds)
            end(db, job, "succeeded", outcome.result)

    def fail(self, unit: Unit, error: str) -> None:
        with self._holding(unit, status="done") as (db, job):
            end(db, job, "failed", error=error)

    def release(self, unit: Unit, fault: str | None = None) -> None:
        """Give a unit back. With a `fault` it has used up a try, and waits longer after each."""
        self._release(_leased(unit), fault, pause=True)

    def postpone(self, unit: Unit, stage: str) -> None:
        """Give a unit back for a while, at no cost in tries."""
        with self._holding(unit) as (db, job):
            db.execute(update(units).where(_leased(unit)).values(due=time.time() + _OUTAGE_PAUSE, **_FREE))
            change_job(db, job.id, stage=stage)

    def release_worker(self, worker: str, fault: str | None) -> None:
        self._release(and_(units.c.status == "running", units.c.worker == worker), fault)

    def release_expired(self) -> None:
        expired = and_(units.c.status == "running", units.c.due < time.time())
        with self.database.read() as db:
            if not db.scalar(select(exists().where(expired))):
                return
        self._release(expired, "Its worker stopped answering.")

    def _release(self, chosen: ColumnElement[bool], fault: str | None, pause: bool = False) -> None:
        with self.database.write() as db:
            for row in db.execute(select(units).where(chosen)).all():
                self._put_back(db, row, fault, pause)

    def _put_back(self, db: Connection, row: Row, fault: str | None, pause: bool) -> None:
        job, same, failures = find_job(db, row.job), _same(row.job, row.phase, row.number), row.failures + bool(fault)
        if job.status in ACTIVE and failures < self.tries:
            due = time.time() + min(2**failures, 60) if fault and pause else 0
            db.execute(update(units).where(same).values(failures=failures, due=due, **_FREE))
            change_job(db, job.id, stage="waiting to try again" if fault else "waiting for a worker")
            return
        db.execute(delete(units).where(same))
        if job.status in ACTIVE:
            end(db, job, "failed", error=f"The job was given up after {failures} tries. {fault}")

    def renew(self, workers: Collection[str]) -> set[str]:
        """Extend the leases of these living workers, and name those that are still busy with a job that has ended."""
        theirs = and_(units.c.status == "running", units.c.worker.in_(workers))
        with self.database.read() as db:
            rows = db.execute(select(units.c.worker, units.c.due, jobs.c.status).join(jobs).where(theirs)).all()
        if any(row.due < time.time() + self.lease_seconds * 0.8 for row in rows):
            with self.database.write() as db:
                db.execute(update(units).where(theirs).values(due=time.time() + self.lease_seconds))
        return {row.worker for row in rows if row.status not in ACTIVE}
