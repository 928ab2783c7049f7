"""A request's id, log line and metrics, and the headers that every reply has."""

import logging
import os
import re
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from typing import Any

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from core.store.errors import DATABASE_FAULTS
from core.store.jobs import QUEUES, STATUSES, TYPES
from core.store.store import Store
from workers import logs

_ID = re.compile(r"[A-Za-z0-9._:-]{1,128}")
_METHODS = frozenset(["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"])
_PROBES = frozenset(["/healthz", "/readyz", "/metrics"])
_HEADERS = [("X-Content-Type-Options", "nosniff"), ("X-Frame-Options", "DENY")]

_REQUESTS = Counter("verbsense_requests", "Requests answered.", ["method", "route", "status"])
_SECONDS = Histogram(
    "verbsense_request_seconds",
    "Time until a reply starts.",
    ["method", "route"],
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60),
)
SENTENCES = Counter("verbsense_predicted_texts", "Texts that /predict has answered.")

log = logging.getLogger("service.requests")


@cache
def _meters(method: str, route: str, status: int) -> tuple[Counter, Histogram]:
    return _REQUESTS.labels(method, route, status), _SECONDS.labels(method, route)


class Observer:
    """WSGI middleware. Neither the query nor any header is logged, as either may hold a key."""

    def __init__(self, app: Callable[..., Iterable[bytes]]) -> None:
        self.app = app

    def __call__(self, environ: dict[str, Any], start_response: Callable[..., Any]) -> Iterable[bytes]:
        began, given = time.perf_counter(), environ.get("HTTP_X_REQUEST_ID")
        request_id = environ["verbsense.id"] = given if given and _ID.fullmatch(given) else os.urandom(8).hex()
        logs.ids.set({"request_id": request_id})

        def start(status: str, headers: list[tuple[str, str]], *rest: Any) -> Any:
            self._record(environ, int(status[:3]), time.perf_counter() - began)
            return start_response(status, [*headers, ("X-Request-ID", request_id), *_HEADERS], *rest)

        return self.app(environ, start)

    def _record(self, environ: dict[str, Any], status: int, seconds: float) -> None:
        rule, method, path = environ["werkzeug.request"].url_rule, environ["REQUEST_METHOD"], environ["PATH_INFO"]
        count, histogram = _meters(method if method in _METHODS else "other", rule.rule if rule else "other", status)
        count.inc()
        histogram.observe(seconds)
        level = logging.DEBUG if path in _PROBES else logging.INFO
        if log.isEnabledFor(level):
            fields = {"method": method, "path": path[:200], "status": status, "ms": round(seconds * 1000, 1)}
            log.handle(log.makeRecord(log.name, level, "", 0, "request", (), None, extra={"fields": fields}))


def note_job(job_id: str) -> None:
    """Put a job's id in the rest of this request's log lines."""
    logs.ids.set((logs.ids.get() or {}) | {"job_id": job_id})


class _Jobs(Collector):
    """From the database, so every API process gives the same figures."""

    def __init__(self, store: Store) -> None:
        self.store = store

    def collect(self) -> Iterator[GaugeMetricFamily]:
        up = 0
        with suppress(*DATABASE_FAULTS):
            counts, waiting, busy = self.store.jobs.counts(), self.store.units.waiting(), self.store.units.busy()
            up = 1
            jobs = GaugeMetricFamily("verbsense_jobs", "Jobs.", labels=["type", "status"])
            for key in ((kind, status) for kind in TYPES for status in STATUSES):
                jobs.add_metric(key, counts.get(key, 0))
            units = GaugeMetricFamily("verbsense_units_waiting", "Units that lack only a worker.", labels=["queue"])
            for queue in QUEUES:
                units.add_metric([queue], waiting.get(queue, 0))
            yield from (jobs, units, GaugeMetricFamily("verbsense_units_running", "Units being run.", len(busy)))
        yield GaugeMetricFamily("verbsense_database_up", "Whether the database answers.", up)


def metrics(store: Store) -> bytes:
    registry = CollectorRegistry()
    registry.register(_Jobs(store))
    registry.register(MultiProcessCollector(None) if "PROMETHEUS_MULTIPROC_DIR" in os.environ else REGISTRY)
    return generate_latest(registry)
