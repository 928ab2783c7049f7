"""A model with all that is worked out from it for browsing, kept between requests."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import Any

from flask import Response

from core.browsing.browser import Browser
from core.browsing.examples import Examples
from core.browsing.queue import Queue
from core.browsing.suggestions import Suggestion, suggest
from core.store.errors import NotFound
from service.api import json_reply
from service.context import library


class Desk:
    def __init__(self, model_id: str) -> None:
        self.id = model_id
        self.browser = Browser(library.loaded(model_id))

    @cached_property
    def examples(self) -> Examples:
        return Examples(self.browser, library.index(self.id), library.shards(self.id))

    @cached_property
    def suggestions(self) -> list[Suggestion]:
        return suggest(self.browser)

    @cached_property
    def queue(self) -> Queue:
        return Queue(self.examples)

    def cluster(self, cluster_id: str) -> int:
        if cluster_id not in self.browser.numbers:
            raise NotFound(f"The model has no cluster {cluster_id!r}. GET /models/{self.id}/clusters lists them.")
        return self.browser.numbers[cluster_id]

    def verb(self, lemma: str) -> str:
        if not len(self.browser.overview.senses_of(lemma)) and lemma not in self.browser.classes_of:
            raise NotFound(f"The model has not met the verb {lemma!r}. GET /models/{self.id}/verbs lists its verbs.")
        return lemma


_desk = lru_cache(4)(Desk)


def desk_of(name: str) -> Desk:
    return _desk(library.resolve(name))


def page(query: dict[str, Any], found: Any, show: Callable[[Any], Any], **more: Any) -> Response:
    """Only the items on the page are described."""
    limit, offset = query["limit"], query["offset"]
    chosen: Sequence[Any] = found[offset : offset + limit]
    return json_reply({"items": list(map(show, chosen)), "total": len(found), "limit": limit, "offset": offset} | more)
