"""The sentences behind a model's senses."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from core.arrays import Array, Arrays
from core.browsing.browser import Browser, Json
from core.browsing.tables import ranks
from core.parsing.parse import Parse
from core.syntax.instances import Instances
from core.syntax.shard import Shard

ORDERS = ("typical", "doubtful", "random")


class Examples:
    """The sample in a model's index. Without an index, as for an imported model, there are none."""

    def __init__(self, browser: Browser, index: Arrays | None, shards: Sequence[Shard]) -> None:
        self.browser, self._shards = browser, shards
        listed = browser.model.featuriser.listed
        self._with_listed = lru_cache(32)(lambda place: shards[place].with_listed(listed))
        empty = np.zeros(0, np.int32)
        self.offsets = index["offsets"] if index else np.zeros(len(browser.overview.counts) + 1, np.int64)
        self.shards, self.rows, self.probabilities, self.typicality = (
            index[name] if index else empty for name in ("shards", "rows", "probabilities", "typicality")
        )
        self.senses = np.repeat(np.arange(len(self.offsets) - 1, dtype=np.int32), np.diff(self.offsets))

    def of(self, senses: Array, order: str = "typical") -> Array:
        """The numbers of the examples of `senses`, in one of `ORDERS`."""
        sizes = self.offsets[senses + 1] - self.offsets[senses]
        groups = np.repeat(np.arange(len(senses)), sizes)
        places = np.arange(len(groups)) - (np.cumsum(sizes) - sizes)[groups]
        numbers, counts = self.offsets[senses][groups] + places, self.browser.overview.counts[senses][groups]
        probabilities = self.probabilities[numbers]
        if order == "doubtful":
            keys = probabilities
        elif order == "random":
            keys = (places + 0.5) / counts
        else:
            # The surest examples are the longest, so all that are sure enough count alike. Verbs take turns.
            keys = (ranks(groups, np.minimum(probabilities, 0.9) + 0.01 / (1 + places)) + 0.5) / np.sqrt(counts)
        return numbers[np.argsort(keys, kind="stable")]

    def show(self, number: int) -> Json:
        overview, sense = self.browser.overview, self.senses[number]
        occurrence = self._shard(number).occurrence(int(self.rows[number]))
        return {
            "text": occurrence.text,
            "start": occurrence.start,
            "end": occurrence.end,
            "lemma": overview.lemma(sense),
            "cluster": self.browser.clusters[overview.clusters[sense]].id,
            "probability": round(float(self.probabilities[number]), 4),
        }

    def typical(self, senses: Array | Sequence[int], most: int) -> list[Json]:
        return [self.show(number) for number in self.of(np.asarray(senses, np.int64))[:most]]

    def parse(self, number: int) -> Parse:
        return self._shard(number).parse(int(self.rows[number]))[0]

    def find(self, senses: Array, text: str, start: int) -> int | None:
        """The number of the example of `senses` that is this verb in this sentence."""
        for number in self.of(senses, "random").tolist():
            if self._shard(number).occurrence(int(self.rows[number]))[:2] == (text, start):
                return number
        return None

    def distribution(self, number: int) -> Array:
        instances, row = self._shard(number).instances, int(self.rows[number])
        return self.browser.model.distributions(Instances.of([instances.lemma(row)], [instances.strings(row)]))[0]

    def _shard(self, number: int) -> Shard:
        place = int(self.shards[number])
        shard = self._shards[place]
        return shard if self.rows[number] < len(shard) else self._with_listed(place)
