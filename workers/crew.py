"""A machine's workers, and the upkeep that their supervisor does for them.

Leases are renewed from outside the workers, so that a kernel which holds the interpreter for minutes does not lose
one, while a worker's death frees its unit at once.
"""

import logging
import os
import signal
import time
from collections import Counter
from collections.abc import Sequence
from functools import partial

from core.store.errors import DATABASE_FAULTS
from core.store.jobs import TYPES
from core.store.store import Store
from workers.broker import Broker
from workers.process import run_worker
from workers.runner import job_type
from workers.settings import Settings
from workers.supervisor import Child, Supervisor

_CANCEL_SECONDS = 1.5  # For a worker to notice that its job has ended, before it is killed.
_STOP_SECONDS = 5
_CALL_SECONDS = 2

log = logging.getLogger(__name__)


def process_count(settings: Settings, queue: str) -> int:
    """Parsing scales with processes. A sampler has threads of its own, and splitting is quick."""
    return settings.worker_processes if queue == "extract" else min(settings.worker_processes, 4)


class Crew:
    def __init__(self, settings: Settings, store: Store, broker: Broker, queues: Sequence[str]) -> None:
        self.settings, self.store, self.broker = settings, store, broker
        self.workers = [
            Child(
                queue, partial(run_worker, settings, store, broker, queue), min(_STOP_SECONDS, settings.grace_seconds)
            )
            for queue in queues
            for _ in range(process_count(settings, queue))
        ]
        self._dead: dict[str, str | None] = {}  # Workers whose units are still to be freed, with the fault.
        self._overdue: dict[str, float] = {}  # Workers on a job that has ended, and since when.
        self._called = self._reap_after = 0.0

    def join(self, supervisor: Supervisor) -> None:
        for name in TYPES:
            job_type(name)  # Imported once, for all the workers.
        supervisor.children += self.workers
        supervisor.on_tick.append(self._tick)
        supervisor.on_exit.append(self._lose)

    def _lose(self, child: Child, ending: str | None) -> None:
        if child in self.workers:
            self._dead[child.name] = ending and f"Its worker {ending}."
            self._called = 0
            try:
                self._free_units()
            except DATABASE_FAULTS as error:
                log.warning("the database cannot be reached: %s", error)

    def _free_units(self) -> None:
        for name, fault in list(self._dead.items()):
            self.store.units.release_worker(name, fault)
            del self._dead[name]

    def _tick(self) -> None:
        try:
            self._free_units()
            self._keep_leases()
            self._call()
        except DATABASE_FAULTS as error:
            log.warning("the database cannot be reached: %s", error)
            # Nobody could renew a lease meanwhile, so give the other machines time to.
            self._reap_after = time.monotonic() + self.settings.lease_seconds
        except Exception:  # The API and the workers must outlive a fault here.
            log.exception("the upkeep of jobs failed")

    def _keep_leases(self) -> None:
        now, living = time.monotonic(), {child.name: child.pid for child in self.workers if child.pid}
        self._overdue = {name: self._overdue.get(name, now) for name in self.store.units.renew(list(living))}
        for name, since in self._overdue.items():
            if now - since > _CANCEL_SECONDS:
                os.kill(living[name], signal.SIGKILL)
        if now >= self._reap_after:
            self.store.units.release_expired()

    def _call(self) -> None:
        """Call this machine's idle workers to units that could start: their messages may have been lost."""
        if time.monotonic() - self._called < (0 if self.broker.embedded else _CALL_SECONDS):
            return
        busy, waiting = self.store.units.busy(), self.store.units.waiting()
        idle = Counter(child.role for child in self.workers if child.pid and child.name not in busy)
        if self.store.has_trash() and idle:
            waiting.setdefault(next(iter(idle)), 1)
        self.broker.wake(idle & Counter(waiting))
        self._called = time.monotonic()
