"""Logs on standard error: a JSON object a line, or plain text on a terminal."""

import logging
import sys
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

import orjson

from workers.settings import Settings

ids: ContextVar[dict[str, str] | None] = ContextVar("ids", default=None)
"""`request_id` and `job_id`, which every line logged meanwhile carries."""


class _Formatter(logging.Formatter):
    """A record's `extra={"fields": {...}}` become keys of its line."""

    def __init__(self, as_json: bool) -> None:
        super().__init__()
        self.as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        message = record.getMessage().encode(errors="backslashreplace").decode()
        fields: dict[str, Any] = (ids.get() or {}) | getattr(record, "fields", {})
        trace = self.formatException(record.exc_info) if record.exc_info else None
        if not self.as_json:
            pairs = [f"{name}={value!r}" for name, value in fields.items()]
            line = " ".join([self.formatTime(record, "%H:%M:%S"), record.levelname.lower(), message, *pairs])
            return f"{line}\n{trace}" if trace else line
        head = {"time": datetime.fromtimestamp(record.created, UTC), "level": record.levelname.lower()}
        body = {"logger": record.name, "process": record.process, "message": message}
        tail = {"exception": trace.encode(errors="backslashreplace").decode()} if trace else {}
        return orjson.dumps(head | body | fields | tail, default=str).decode()


def set_up_logs(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter(settings.log_format == "json" if settings.log_format else not sys.stderr.isatty()))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    for package in ("core", "workers", "service"):  # Libraries' debugging output would show credentials.
        logging.getLogger(package).setLevel(settings.log_level.upper())
