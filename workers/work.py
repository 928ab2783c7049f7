"""What a job's code is given while one of its units runs."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, Protocol

from core.arrays import Arrays
from core.monitor import Monitor
from core.store.errors import DATABASE_FAULTS
from core.store.store import Store
from core.store.units import Outcome, Unit

_REPORT_SECONDS = 0.25
_CHECKPOINT_WAIT = 1.0  # How long a stopping worker goes on in the hope of a checkpoint.
_TURN_SECONDS = 2
_CURVE_POINTS = 1000

log = logging.getLogger(__name__)


class Interrupted(Exception):
    """The worker is stopping, or making way for another job."""


@dataclass
class Stop:
    asked: float | None = None  # When, by the monotonic clock.


class Work(Monitor):
    def __init__(self, store: Store, unit: Unit, checkpoint_seconds: float, stop: Stop) -> None:
        self.store, self.unit, self.job, self.stop = store, unit, unit.job, stop
        self.stages: dict[str, tuple[float, float]] = {}  # The stretch of the unit that each stage covers.
        self.other_stages = (0.0, 1.0)
        self.result: Any = None  # A small JSON value that a plan or a part leaves for the finish.
        self._checkpoint_seconds, self._step = checkpoint_seconds, ""
        self._began = self._saved = time.monotonic()
        self._reported, self._making_way, self._newcomer = 0.0, False, False
        self._next_look: float | None = None
        self._stage, self._fraction = "", 0.0
        self._curve: list[Any] = list(self.job.likelihood)
        self._lock = threading.Lock()

    def path(self, name: str) -> str:
        """Of a file that goes when the job ends."""
        return f"{self.job.id}/{name}"

    def progress(self, stage: str, fraction: float) -> None:
        now = time.monotonic()
        if self.stop.asked is not None and now - self.stop.asked > _CHECKPOINT_WAIT:
            raise Interrupted
        start, end = (0, 0) if stage.startswith("fetching") else self.stages.get(stage, self.other_stages)
        self._fraction = max(self._fraction, start + (end - start) * min(float(fraction), 1))
        if now - self._reported < (_REPORT_SECONDS if stage == self._stage else _REPORT_SECONDS / 10):
            return
        self._reported, self._stage = now, stage
        with self._lock:
            curve = self._curve[:: len(self._curve) // _CURVE_POINTS + 1] if self.unit.number == 0 else None
            try:
                self.store.units.report(self.unit, stage, self._fraction, curve)
            except DATABASE_FAULTS as error:
                self._reported = time.monotonic() + 2
                log.warning("The database cannot be written, but the work goes on: %s", error)

    def likelihood(self, sweep: int, value: float) -> None:
        with self._lock:
            while self._curve and self._curve[-1][0] >= sweep:  # Going over it again, from a checkpoint.
                self._curve.pop()
            self._curve.append((int(sweep), float(value)))

    @contextmanager
    def step(self, name: str) -> Iterator[None]:
        """Keep the checkpoints saved meanwhile apart from the unit's others."""
        self._step = name
        yield
        self._step = ""

    def _checkpoint(self) -> str:
        return self.path(f"checkpoint-{self.unit.phase}-{self.unit.number}-{self._step}")

    def checkpoint_due(self) -> bool:
        self._making_way = self._making_way or self._should_make_way()
        return self._leaving() or time.monotonic() - self._saved >= self._checkpoint_seconds

    def _leaving(self) -> bool:
        return self._making_way or self.stop.asked is not None

    def _should_make_way(self) -> bool:
        """For a job that has had no turn, once this unit has run long enough to be worth preparing again."""
        now = time.monotonic()
        if self._next_look is None:
            self._next_look = now + max(_TURN_SECONDS, 3 * (now - self._began))
        if now < self._next_look:
            return False
        self._next_look, earlier, self._newcomer = now + 0.5, self._newcomer, False
        with suppress(*DATABASE_FAULTS):
            self._newcomer = self.store.units.has_newcomer(self.job.type)
        return earlier and self._newcomer  # Seen twice, so no idle worker is about to take it.

    def save_checkpoint(self, state: Arrays) -> None:
        began = time.monotonic()
        try:
            self.store.save_arrays(self._checkpoint(), state)
        except OSError as error:
            self._making_way = False
            log.warning("A checkpoint could not be saved, but the work goes on: %s", error)
        # A large state is saved less often, so that saving stays a small share of the time.
        self._saved = time.monotonic() + max(0, 10 * (time.monotonic() - began) - self._checkpoint_seconds)
        if self._leaving():
            raise Interrupted

    def load_checkpoint(self) -> Arrays | None:
        try:
            state = self.store.arrays(self._checkpoint())
        except FileNotFoundError:
            return None
        log.info("resuming from a checkpoint")
        return state


class JobType(Protocol):
    """A module that does one type of job. Each function may be stopped at any point and run again."""

    def plan(self, work: Work) -> Iterator[float]:
        """Yield as soon as each part can start: how far the plan has come, from 0 to 1."""

    def part(self, work: Work, number: int) -> None: ...

    def finish(self, work: Work) -> Outcome: ...
