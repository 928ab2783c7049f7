"""One Celery worker, which serves one queue in its own process."""

import logging
import os
import resource
import signal
import socket
import sys
import time
from contextlib import suppress
from typing import Any

from core.store.store import Store
from workers.broker import TASK, Broker
from workers.runner import Runner
from workers.settings import Settings
from workers.work import Interrupted

_GROWTH_BYTES = 3 * 2**29  # A worker that has grown by more makes way for a fresh one, to give the memory back.

log = logging.getLogger(__name__)


def _peak_bytes() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def run_worker(settings: Settings, store: Store, broker: Broker, queue: str, name: str) -> None:
    os.nice(settings.worker_niceness)
    runner, limit, busy = Runner(settings, store, broker, name), _peak_bytes() + _GROWTH_BYTES, False

    def stop(*_signal: Any) -> None:
        runner.stop.asked = runner.stop.asked or time.monotonic()
        if not busy:
            os._exit(0)

    @broker.celery.task(name=TASK, shared=False)
    def work(queue: str) -> None:
        nonlocal busy
        busy = True
        try:
            with suppress(Interrupted):
                while runner.stop.asked is None and runner.run_next(queue):
                    if _peak_bytes() > limit:
                        os._exit(0)
        except Exception:  # Exiting is what frees a lease that could not be given back.
            log.exception("the worker failed")
            os._exit(1)
        busy = False
        if runner.stop.asked is not None:
            os._exit(0)

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, stop)
    broker.celery.set_current()
    broker.celery.WorkController(
        hostname=f"{queue}-{os.getpid()}@{socket.gethostname()}",
        queues=[queue],
        pool_cls="solo",
        concurrency=1,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    ).start()
