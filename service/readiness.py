"""Loading and compiling all that a prediction needs, before a request asks for it."""

import logging
import threading
import time

from core.errors import InputError
from core.parsing.sources import source_of
from core.prediction.predictor import Options, Query, predict
from service.library import Library

_SAMPLES = {"en": "We sold the car to a friend who wanted to drive it.", "zh": "我们把车卖给了朋友。"}
_RETRY_SECONDS = 10

log = logging.getLogger(__name__)


def rehearse(library: Library, name: str) -> None:
    """Predict once. A model for a language that has no parser takes CoNLL-U only, and is just loaded."""
    model = library.model(name)
    try:
        source_of(model.info.language, model.info.pipeline)
    except InputError:
        return
    queries = [Query(_SAMPLES.get(model.info.language, _SAMPLES["en"]))]
    for options in (Options(), Options(tags=True, vector=True)):
        predict(model, library.parser(model), queries, options)


class Readiness:
    def __init__(self, library: Library) -> None:
        self.library, self.ready = library, False
        self._next_try = 0.0

    def prepare(self) -> None:
        self._next_try = float("inf")
        try:
            rehearse(self.library, "default")
            self.ready = True
        except Exception as error:  # The rest of the API is still of use, not least to choose another default.
            log.error("predictions cannot be served yet: %s", error, exc_info=not isinstance(error, InputError))
        self._next_try = time.monotonic() + _RETRY_SECONDS

    def check(self) -> bool:
        """After a failure, try again in the background."""
        if not self.ready and time.monotonic() >= self._next_try:
            threading.Thread(target=self.prepare, daemon=True).start()
        return self.ready
