"""The life of a unit: claim it, run it, and record how it ended."""

import logging
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any, cast

from core.errors import InputError
from core.store.errors import DATABASE_FAULTS, StorageError
from core.store.store import Store
from core.store.units import LeaseLost, Unit
from workers import logs
from workers.broker import Broker
from workers.settings import Settings
from workers.work import Interrupted, JobType, Stop, Work

log = logging.getLogger(__name__)


def job_type(name: str) -> JobType:
    return cast(JobType, import_module(f"workers.{name}"))


class Runner:
    def __init__(self, settings: Settings, store: Store, broker: Broker, name: str) -> None:
        self.settings, self.store, self.broker, self.name = settings, store, broker, name
        self.stop = Stop()

    def run_next(self, queue: str) -> bool:
        """Run a unit of `queue`, if one can start."""
        self._insist(self.store.empty_trash)
        unit = self._insist(self.store.units.claim, queue, self.name)
        if unit is None:
            return False
        token, began = logs.ids.set({"job_id": unit.job.id}), time.monotonic()
        try:
            self._settle(unit)
            where = {"type": unit.job.type, "phase": unit.phase, "part": unit.number}
            log.info("unit ended", extra={"fields": where | {"seconds": round(time.monotonic() - began, 3)}})
            self._wake_others(unit, queue)
        finally:
            logs.ids.reset(token)
        return True

    def _wake_others(self, unit: Unit, own: str) -> None:
        """For the units that this one has made ready. The worker looks at its own queue next anyway."""
        if unit.phase != "part":
            waiting = self._insist(self.store.units.waiting)
            self.broker.wake({queue: count for queue, count in waiting.items() if queue != own})

    def _settle(self, unit: Unit) -> None:
        units = self.store.units
        try:
            ending = self._run(unit)
        except (LeaseLost, Interrupted):
            ending = partial(units.release, unit)
        except InputError as error:
            log.warning("the job failed: %s", error)
            ending = partial(units.fail, unit, _clean(str(error)))
        except MemoryError:
            log.exception("the job ran out of memory")
            ending = partial(units.fail, unit, "The worker ran out of memory. Use fewer clusters or less text.")
        except (StorageError, *DATABASE_FAULTS) as error:
            log.warning("the unit waits: %s", error)
            part = "storage" if isinstance(error, StorageError) else "database"
            ending = partial(units.postpone, unit, f"waiting for the {part}")
        except OSError as error:
            log.warning("the unit will be tried again: %s", error)
            ending = partial(units.release, unit, _clean(f"A file could not be used: {error.strerror or error}."))
        except Exception as error:
            log.exception("the job failed")
            message = f"Internal error ({type(error).__name__}: {error}). The worker's log has the details."
            ending = partial(units.fail, unit, _clean(message))
        try:
            self._insist(ending)
        except LeaseLost:
            self._insist(units.release, unit)

    def _run(self, unit: Unit) -> Callable[[], None]:
        """Do the work, and give the call that records it."""
        kind, units = job_type(unit.job.type), self.store.units
        work = Work(self.store, unit, self.settings.checkpoint_seconds, self.stop)
        if unit.phase == "finish":
            return partial(units.succeed, unit, kind.finish(work))
        if unit.phase == "part":
            kind.part(work, unit.number)
        else:
            for number, planned in enumerate(kind.plan(work)):
                self._insist(units.add_part, unit, number, planned)
                self.broker.wake({unit.job.type: 1})
        return partial(units.complete, unit, work.result)

    def _insist(self, call: Callable[..., Any], *arguments: Any) -> Any:
        """Wait for the database to come back, rather than lose finished work."""
        while True:
            try:
                return call(*arguments)
            except DATABASE_FAULTS as error:
                if self.stop.asked is not None:
                    raise Interrupted from error
                log.warning("waiting for the database: %s", error)
                time.sleep(1)


def _clean(message: str) -> str:
    return message.encode(errors="backslashreplace").decode()
