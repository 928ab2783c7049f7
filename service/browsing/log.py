"""The decisions about a model, kept as the versions of one seed set that its retrained successors share."""

from collections.abc import Iterator
from dataclasses import asdict
from functools import lru_cache
from typing import Any

from core.browsing.decisions import Decision, resolve
from core.seeds import Seed
from core.store.errors import Conflict, NotFound
from core.store.receipts import Receipt
from core.store.resources import Resource
from core.store.seed_sets import Change
from service.browsing.desk import Desk
from service.context import store

Entry = tuple[Change, Decision]


@lru_cache(8)
def _standing(seed_set: str, version: int) -> list[Entry]:
    changes = store.seed_sets.changes(seed_set, until=version)
    return [(change, Decision(**change.note)) for change in changes if change.live and change.note["action"] != "undo"]


class Log:
    def __init__(self, desk: Desk) -> None:
        self.desk, self.model = desk, store.resources.get("model", desk.id)
        self.request: dict[str, Any] = self.model.details.get("request", {})
        # Whoever decides first makes the set; the receipt gives anyone who does so at the same moment the same one.
        self._receipt = Receipt(f"decisions/{desk.id}", "")
        self.seed_set = self._find()
        self.version: int = self.seed_set.details["version"] if self.seed_set else 0
        self.learnt: int = self.request.get("seed_versions", {}).get(self.seed_set and self.seed_set.id, 1)

    def _find(self) -> Resource | None:
        for seed_set in reversed(self.request.get("seeds", [])):
            if "annotates" in (found := store.resources.get("seeds", seed_set)).details:
                return found
        with store.database.read() as db:
            earlier = self._receipt.earlier(db)
        return store.resources.get("seeds", earlier) if earlier else None

    def entries(self, version: int | None = None) -> list[Entry]:
        """The decisions that stand, or that stood at `version`, oldest first."""
        return _standing(self.seed_set.id, version or self.version) if self.seed_set else []

    def waiting(self) -> int:
        """The decisions made, or taken back, since the model was trained."""
        now, then = ({change.version for change, _ in self.entries(version)} for version in (self.version, self.learnt))
        replaced = {
            version for change, _ in self.entries() if change.version not in then for version in change.retracts
        }
        return len(now - then) + len(then - now - replaced)

    def check_trainable(self) -> None:
        if not self.request:
            raise Conflict(
                f"The model {self.model.id} came without its corpora, so it cannot be annotated or retrained. "
                "Train a model on your own corpora, with this one as `warm_start` if you like, and annotate that."
            )

    def seed_sets(self) -> list[str]:
        """Those to retrain on. The decisions come last, so that they overrule the others."""
        own = [self.seed_set.id] if self.seed_set else []
        return [*(each for each in self.request["seeds"] if each not in own), *own]

    def _given(self) -> Iterator[Seed]:
        for seed_set in self.seed_sets():
            yield from store.seed_sets.read(seed_set)

    def append(self, decision: Decision) -> Entry:
        self.check_trainable()
        seeds: list[Seed] = []
        if decision.action == "undo":
            retracts = [self._undone(decision.version)]
        else:
            decision, seeds = resolve(decision, self.desk.examples, self._given())
            # What a replaced decision had itself replaced must stay replaced.
            replaced = [change for change, earlier in self.entries() if decision.replaces(earlier)]
            retracts = sorted({version for change in replaced for version in (change.version, *change.retracts)})
        if not self.seed_set:
            name, details = f"Decisions on {self.model.name or self.model.id}"[:200], {"annotates": self.model.id}
            self.seed_set = store.seed_sets.create([], self.model.language, name, details, self._receipt)
        note = {key: value for key, value in asdict(decision).items() if value is not None}
        version = store.seed_sets.extend(self.seed_set.id, seeds, retracts, note)
        return store.seed_sets.changes(self.seed_set.id, version - 1, version)[0], decision

    def _undone(self, version: int | None) -> int:
        if version is None or not 1 < version <= self.version:
            raise NotFound(f"There is no decision with the version {version}. Give one from the list as `version`.")
        if all(change.version != version for change, _ in self.entries()):
            raise Conflict(f"The decision with the version {version} has been undone or replaced already.")
        return version
