"""The settings of every verbsense process, from `VERBSENSE_*` environment variables."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

from marshmallow import EXCLUDE, Schema, ValidationError, fields
from marshmallow.validate import OneOf, Range, Regexp

from core.errors import InputError
from core.store.store import Store

_PREFIX = "VERBSENSE_"


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _listed(text: str) -> tuple[str, ...]:
    return tuple(entry.strip() for entry in text.split(",") if entry.strip())


class _Variables(Schema):
    data_dir = fields.Function(deserialize=Path)
    broker_url = fields.String(validate=Regexp(r"\w[\w+]*://", error="Must be a URL such as redis://HOST:6379/0."))
    database_url = fields.String(
        validate=Regexp(
            r"sqlite:///.|postgres(ql)?(\+psycopg)?://", error="Must start with postgresql:// or sqlite:///."
        )
    )
    storage_url = fields.String()
    api_key = fields.Function(deserialize=_listed)
    read_key = fields.Function(deserialize=_listed)
    api_processes = fields.Integer(validate=Range(1))
    worker_processes = fields.Integer(validate=Range(1))
    worker_niceness = fields.Integer(validate=Range(0, 19))
    lease_seconds = fields.Float(validate=Range(1))
    checkpoint_seconds = fields.Float(validate=Range(0))
    tries = fields.Integer(validate=Range(1))
    visibility_seconds = fields.Integer(validate=Range(1))
    grace_seconds = fields.Integer(validate=Range(1))
    log_level = fields.String(validate=OneOf(["debug", "info", "warning", "error"]))
    log_format = fields.String(validate=OneOf(["json", "text"]))


def _default_data_dir() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share") / "verbsense"


@dataclass(frozen=True, repr=False)
class Settings:
    """docs/operations.md describes each."""

    data_dir: Path = field(default_factory=_default_data_dir)
    broker_url: str | None = None
    database_url: str | None = None
    storage_url: str | None = None
    api_key: tuple[str, ...] = ()
    read_key: tuple[str, ...] = ()
    api_processes: int = field(default_factory=core_count)
    worker_processes: int = field(default_factory=core_count)
    worker_niceness: int = 10
    lease_seconds: float = 15
    checkpoint_seconds: float = 10
    tries: int = 5
    visibility_seconds: int = 3600
    grace_seconds: int = 20
    log_level: str = "info"
    log_format: str | None = None

    @classmethod
    def from_environment(cls, **overrides: Any) -> Self:
        """An empty variable, like an override of `None`, is one that is not set."""
        given = {
            name.removeprefix(_PREFIX).lower(): value
            for name, value in os.environ.items()
            if name.startswith(_PREFIX) and value
        }
        try:
            values = _Variables(unknown=EXCLUDE).load(given)
        except ValidationError as error:
            faults = [f"{_PREFIX}{name.upper()}: {messages[0]}" for name, messages in error.messages_dict.items()]
            raise InputError(" ".join(faults)) from None
        return cls(**values | {name: value for name, value in overrides.items() if value is not None})

    def open_store(self) -> Store:
        folder = self.data_dir.expanduser().absolute()
        if not (self.database_url and self.storage_url):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        database = self.database_url or f"sqlite:///{quote(str(folder / 'verbsense.db'))}"
        return Store(database, self.storage_url or str(folder / "files"), self.lease_seconds, self.tries)
