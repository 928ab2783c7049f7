"""A second opinion on close calls between two of a verb's seeded classes, from the verb's contextual vector."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np
from numba import njit

from core.arrays import Array, Arrays, nest, unnest
from core.encoder import WIDTH, load_encoder
from core.encoder.words import AXES, WordVectors
from core.prediction.scorer import Scorer
from core.syntax.frames import Frame
from core.syntax.instances import Instances

COLUMNS = ("verbs", "clusters", "weights", "bias", "digests")
CLOSE = 0.25  # A call is close if a verb's second row has this part of the first's probability,
BOTH = 0.6  # and the two have this much together.
SWAY = 1.25  # The encoder is dear, and seldom moves two rows' log odds by more than this times their weights' distance.


@njit(cache=True, nogil=True)
def _close_calls(
    distributions: Array, firsts: Array, lasts: Array, clusters: Array, weights: Array, sway: float
) -> Array:
    close = np.zeros(len(distributions), np.bool_)
    for row in range(len(distributions)):
        best, second, one, other = 0.0, 0.0, 0, 0
        for place in range(firsts[row], lasts[row]):
            chance = distributions[row, clusters[place]]
            if chance > best:
                best, second, one, other = chance, best, place, one
            elif chance > second:
                second, other = chance, place
        if second > CLOSE * best and best + second > BOTH:
            close[row] = np.log(best / second) < sway * np.sqrt(np.square(weights[one] - weights[other]).sum())
    return np.flatnonzero(close)


@dataclass
class Review:
    """Row `r` adds `weights[r] @ vector + bias[r]` to the log odds of `clusters[r]` for `verbs[r]`, which is sorted."""

    verbs: Array = field(default_factory=lambda: np.zeros(0, np.int32))  # Places in `Scorer.lemmas`,
    clusters: Array = field(default_factory=lambda: np.zeros(0, np.int32))  # and in `Scorer.clusters`.
    weights: Array = field(default_factory=lambda: np.zeros((0, WIDTH), np.float16))
    bias: Array = field(default_factory=lambda: np.zeros(0, np.float32))
    digests: Array = field(default_factory=lambda: np.zeros(0, np.uint64))  # Of the verb's seeds.
    words: WordVectors | None = None  # The source of the vectors, where that is not the encoder.

    @cached_property
    def _weights(self) -> Array:
        return self.weights.astype(np.float32)

    def revise(self, distributions: Array, scorer: Scorer, instances: Instances, frames: Sequence[Frame]) -> None:
        """In place. Probability moves only among a verb's rows."""
        if not len(self.verbs) or not (encoder := self.words or load_encoder()):
            return
        verbs = scorer.verbs_of(instances)
        firsts, lasts = self.verbs.searchsorted(verbs), self.verbs.searchsorted(verbs, "right")
        sway = np.inf if self.words else SWAY
        close = _close_calls(distributions, firsts, lasts, self.clusters, self._weights, sway).tolist()
        if not close:
            return
        for row, vector in zip(close, encoder.encode([frames[row] for row in close]), strict=True):
            own = slice(firsts[row], lasts[row])
            before = distributions[row, self.clusters[own]]
            scores = (self._weights[own] * vector).sum(axis=1) + self.bias[own]
            after = before * np.exp(np.maximum(scores - scores.max(), -30))
            distributions[row, self.clusters[own]] = after * (before.sum() / after.sum())

    def to_arrays(self) -> Arrays:
        words = nest(words=self.words.to_arrays()) if self.words else {}
        return {name: getattr(self, name) for name in COLUMNS} | words

    @classmethod
    def from_arrays(cls, arrays: Arrays, scorer: Scorer) -> Self:
        words = WordVectors.from_arrays(table) if (table := unnest(arrays, "words")) else None
        review, width = cls(**{name: arrays[name] for name in COLUMNS}, words=words), 2 * AXES if words else WIDTH
        rows, clusters = len(review.verbs), review.clusters
        shapes = [array.shape for array in (review.verbs, clusters, review.bias, review.digests, review.weights)]
        if shapes != [(rows,)] * 4 + [(rows, width)] or ((clusters < 0) | (clusters >= len(scorer.clusters))).any():
            raise ValueError("its contextual weights do not fit its clusters")
        return review
