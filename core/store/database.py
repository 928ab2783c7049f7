"""Connections, transactions and migrations, on SQLite or PostgreSQL."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

import orjson
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, create_engine, event, make_url
from sqlalchemy.exc import OperationalError

from core.store.errors import SchemaError

_WRITERS_LOCK = 0x76657262  # Any number that other users of the database are unlikely to lock.
_POSTGRESQL = {
    "connect_timeout": 3,
    "tcp_user_timeout": 10_000,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "client_encoding": "utf8",
    "prepare_threshold": None,
}


def _dump_json(value: Any) -> str:
    return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY).decode()


def _set_up_sqlite(connection: Any, _record: Any) -> None:
    connection.isolation_level = None  # `Database.write` begins its own transactions.
    connection.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;")


class Database:
    def __init__(self, url: str) -> None:
        address = make_url(url)
        if address.drivername in ("postgres", "postgresql"):
            address = address.set(drivername="postgresql+psycopg")
        self.sqlite = address.get_backend_name() == "sqlite"
        self.engine = create_engine(
            address,
            connect_args={"timeout": 20} if self.sqlite else _POSTGRESQL,
            pool_pre_ping=not self.sqlite,
            pool_size=4,
            max_overflow=32,
            hide_parameters=True,
            json_serializer=_dump_json,
            json_deserializer=orjson.loads,
        )
        if self.sqlite:
            event.listen(self.engine, "connect", _set_up_sqlite)

    def read(self) -> AbstractContextManager[Connection]:
        return self.engine.connect()

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """A transaction. Writers take turns, so what one has read still holds when it writes. Keep it short."""
        with self.engine.begin() as db:
            if self.sqlite:
                db.exec_driver_sql("BEGIN IMMEDIATE")
            else:  # The time-out frees the lock of a writer whose machine has frozen.
                db.exec_driver_sql(
                    "SELECT set_config('idle_in_transaction_session_timeout', '10s', true),"
                    f" pg_advisory_xact_lock({_WRITERS_LOCK})"
                )
            yield db

    def disconnect(self) -> None:
        """Call before a fork: no connection may be shared with the child."""
        self.engine.dispose()

    def migrate(self) -> None:
        """Bring the schema up to date, wholly or not at all. Any number of processes may call this at once."""
        config = Config()
        config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
        known = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
        if self.sqlite:
            self._use_write_ahead_log()
        with self.write() as db:
            current = MigrationContext.configure(db).get_current_revision()
            if current is not None and current not in known:
                raise SchemaError(
                    f"The database has schema {current}, newer than the {known[0]} of this release. Upgrade verbsense."
                )
            if current != known[0]:
                config.attributes["connection"] = db
                command.upgrade(config, "head")

    def _use_write_ahead_log(self) -> None:
        for tries_left in reversed(range(50)):  # SQLite does not wait for the lock that this switch needs.
            try:
                with self.read() as db:
                    db.exec_driver_sql("PRAGMA journal_mode = WAL")
                return
            except OperationalError as error:
                if not tries_left or "locked" not in str(error):
                    raise
                time.sleep(0.1)
