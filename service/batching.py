"""Small predictions that arrive together are made together.

A batch costs about half as much a sentence, and threads that take turns do not fight over the interpreter. A batch
waits briefly for as many callers as were there when the last one ended, so a lone caller never waits.
"""

import threading
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from core.parsing.parse import Parser
from core.prediction.model import Model
from core.prediction.predictor import Options, Query, predict

_SMALL_CHARACTERS = 1_000
_GATHER_SECONDS = 0.005
_LARGE_AT_ONCE = 2  # Bounds memory. They run beside the small ones, which therefore never queue behind them.


@dataclass(eq=False)
class _Call:
    model: Model
    parser: Parser | None
    queries: list[Query]
    options: Options
    results: list[dict[str, Any]] | None = None
    alone: bool = False  # Its batch failed.
    turn: threading.Event = field(default_factory=threading.Event)

    def fits(self, other: "_Call") -> bool:
        return self.model is other.model and self.parser is other.parser and self.options == other.options


class Batcher:
    def __init__(self) -> None:
        self._line: list[_Call] = []  # The first call's thread predicts.
        self._lock = threading.Condition()
        self._callers = 1
        self._large = threading.BoundedSemaphore(_LARGE_AT_ONCE)

    def predict(
        self, model: Model, parser: Parser | None, queries: list[Query], options: Options
    ) -> list[dict[str, Any]]:
        if sum(len(query.text) + 20 * len(query.targets or ()) + 20 for query in queries) <= _SMALL_CHARACTERS:
            call = _Call(model, parser, queries, options)
            with self._lock:
                self._line.append(call)
                first = self._line[0] is call
                if len(self._line) >= self._callers:
                    self._lock.notify()
            if not first:
                call.turn.wait()
            if call.results is None and not call.alone:
                self._lead(call)
            if call.results is not None:
                return call.results
        with self._large:
            return predict(model, parser, queries, options)

    def _lead(self, leader: _Call) -> None:
        with self._lock:
            self._lock.wait_for(lambda: len(self._line) >= self._callers, _GATHER_SECONDS)
            batch = [call for call in self._line if call.fits(leader)]
        try:
            queries = [query for call in batch for query in call.queries]
            results = iter(predict(leader.model, leader.parser, queries, leader.options))
            for call in batch:
                call.results = list(islice(results, len(call.queries)))
        except Exception:  # Each is tried again by itself, so that the error goes to the request that caused it.
            for call in batch:
                call.alone = True
        with self._lock:
            self._callers = len(self._line)
            self._line = [call for call in self._line if call not in batch]
            for call in batch + self._line[:1]:
                call.turn.set()
