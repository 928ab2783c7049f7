"""The models, shards and indexes that an API process keeps in memory."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from core.arrays import Arrays
from core.parsing.parse import Parser
from core.parsing.pipelines import load_parser
from core.prediction.model import Model
from core.store.errors import DATABASE_FAULTS, NotFound
from core.store.store import Store, index_path
from core.syntax.shard import Shard

FRESH_SECONDS = 0.25
"""How long a process trusts what a model's name stood for. A request that changes that waits as long to answer."""

_RETRY_SECONDS = 2
_MODELS, _INDEXES, _SHARDS, _NAMES = 8, 4, 128, 256

log = logging.getLogger(__name__)


@dataclass
class _Meaning:
    """The id for which a name stood."""

    id: str | None = None
    until: float = 0
    asked: float = 0
    lock: threading.Lock = field(default_factory=threading.Lock)


class Library:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._meaning: Callable[[str], _Meaning] = lru_cache(_NAMES)(lambda _name: _Meaning())
        self._slot: Callable[[str], tuple[threading.Lock, list[Model]]] = lru_cache(_MODELS)(
            lambda _id: (threading.Lock(), [])
        )
        self._arrays = lru_cache(_INDEXES)(store.arrays)
        self._shard = lru_cache(_SHARDS)(store.shard)

    def resolve(self, name: str) -> str:
        """The id of the model with this id or name, or "default". The last answer stands if the database fails."""
        meaning = self._meaning(name)
        if meaning.id and time.monotonic() < meaning.until:
            return meaning.id
        # One thread asks. The others wait for it, unless the database is slow and there is an earlier answer.
        patience = max(meaning.asked + FRESH_SECONDS - time.monotonic(), 0.001) if meaning.id else -1
        earlier = meaning.id
        if not meaning.lock.acquire(timeout=patience):
            return earlier or name
        try:
            if not meaning.id or time.monotonic() >= meaning.until:
                self._ask(name, meaning)
            return meaning.id or name
        finally:
            meaning.lock.release()

    def _ask(self, name: str, meaning: _Meaning) -> None:
        meaning.asked = time.monotonic()
        try:
            meaning.id, meaning.until = self.store.resources.model_called(name).id, meaning.asked + FRESH_SECONDS
        except NotFound:
            meaning.id = None
            raise
        except DATABASE_FAULTS as error:
            if not meaning.id:
                raise
            meaning.until = time.monotonic() + _RETRY_SECONDS
            log.warning("the database cannot be reached, so the model last known answers: %s", error)

    def loaded(self, model_id: str) -> Model:
        """By an id that `resolve` gave. It is read once, however many threads ask."""
        lock, held = self._slot(model_id)
        if not held:
            with lock:
                if not held:
                    held.append(self.store.model(model_id))
                    self._meaning(model_id).id = model_id
        return held[0]

    def model(self, name: str) -> Model:
        return self.loaded(self.resolve(name))

    def parser(self, model: Model) -> Parser:
        return load_parser(model.info.language, model.info.pipeline)

    def corpus(self, corpus_id: str) -> Sequence[Shard]:
        return self.store.shards([corpus_id], self._shard)

    def shards(self, name: str) -> Sequence[Shard]:
        """In the order of training. The starter and imported models have none."""
        return self.store.shards(self._request(self.resolve(name)).get("corpora", []), self._shard)

    def index(self, name: str) -> Arrays | None:
        model_id = self.resolve(name)
        return self._arrays(index_path(model_id)) if self._request(model_id) else None

    def _request(self, model_id: str) -> dict[str, list[str]]:
        return self.store.resources.get("model", model_id).details.get("request", {})
