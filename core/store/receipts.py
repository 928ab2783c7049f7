"""Idempotency keys: a request that is sent again gets what it made the first time."""

from dataclasses import dataclass

from sqlalchemy import Connection, insert, select

from core.errors import InputError
from core.store.tables import receipts


@dataclass(frozen=True)
class Receipt:
    key: str
    fingerprint: str  # Of the whole request.

    def earlier(self, db: Connection) -> str | None:
        """The id of what this key has already made."""
        row = db.execute(select(receipts).where(receipts.c.key == self.key)).first()
        if row and row.fingerprint != self.fingerprint:
            raise InputError("This Idempotency-Key was used for a different request. Use a new key for each request.")
        return row.subject if row else None

    def record(self, db: Connection, subject: str) -> None:
        db.execute(insert(receipts).values(key=self.key, fingerprint=self.fingerprint, subject=subject))
