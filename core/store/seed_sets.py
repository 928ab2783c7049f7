"""Versioned seed sets. Version 1 is the upload; each later one adds seeds or takes earlier versions back."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import insert, select

from core.formats.stored import dump_seeds, load_seeds
from core.seeds import Seed
from core.store.errors import Conflict, NotFound
from core.store.receipts import Receipt
from core.store.resources import Resource, Resources, find, record
from core.store.tables import seed_changes


@dataclass(frozen=True)
class Change:
    version: int
    seeds: list[Seed]
    retracts: list[int]
    note: dict[str, Any]
    created: float
    live: bool  # No live change retracts it.


class SeedSets:
    def __init__(self, resources: Resources) -> None:
        self.resources, self.database = resources, resources.database

    def create(
        self,
        seeds: Sequence[Seed],
        language: str,
        name: str | None = None,
        details: dict[str, Any] | None = None,
        receipt: Receipt | None = None,
    ) -> Resource:
        counts = {"version": 1, "seeds": len(seeds), "classes": len({seed.label for seed in seeds})}
        resource = Resource("seeds", language, name, counts | (details or {}))
        return self.resources.add(resource, lambda file: file.write(dump_seeds(seeds)), receipt)

    def read(self, seed_set: str, version: int | None = None) -> list[Seed]:
        resource = self.resources.get("seeds", seed_set)
        if version is not None and not 1 <= version <= resource.details["version"]:
            raise NotFound(f"The seed set {seed_set} has versions 1 to {resource.details['version']}, not {version}.")
        with self.resources.files.open(resource.path) as file:
            seeds = load_seeds(file.read())
        return seeds + [
            seed for change in self.changes(seed_set, until=version) if change.live for seed in change.seeds
        ]

    def changes(self, seed_set: str, after: int = 0, until: int | None = None) -> list[Change]:
        """Oldest first, as they stood at version `until`."""
        query = select(seed_changes).where(seed_changes.c.seed_set == seed_set, seed_changes.c.version > after)
        if until is not None:
            query = query.where(seed_changes.c.version <= until)
        with self.database.read() as db:
            find(db, "seeds", seed_set)
            rows = db.execute(query.order_by(seed_changes.c.version.desc())).all()
        changes: list[Change] = []
        retracted: set[int] = set()
        for row in rows:
            if live := row.version not in retracted:
                retracted.update(row.retracts)
            changes.append(Change(row.version, load_seeds(row.seeds), row.retracts, row.note, row.created, live))
        return changes[::-1]

    def extend(
        self,
        seed_set: str,
        added: Sequence[Seed],
        retracts: Sequence[int] = (),
        note: dict[str, Any] | None = None,
        expected: int | None = None,
    ) -> int:
        """Append a version and give its number; with `expected`, only if that is still the latest."""
        with self.database.write() as db:
            resource = find(db, "seeds", seed_set)
            latest = resource.details["version"]
            if expected not in (None, latest):
                raise Conflict(f"The seed set {seed_set} is now at version {latest}, not {expected}. Read it again.")
            if unknown := [version for version in retracts if not 1 < version <= latest]:
                raise NotFound(f"The seed set {seed_set} has no change with version {unknown[0]}.")
            change = {"seeds": dump_seeds(added), "retracts": list(retracts), "note": note or {}}
            db.execute(
                insert(seed_changes).values(seed_set=seed_set, version=latest + 1, created=time.time(), **change)
            )
            record(db, replace(resource, details=resource.details | {"version": latest + 1}))
        return latest + 1
