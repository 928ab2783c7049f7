"""One pass over a corpus's assignments, in memory that grows with its senses and not with its instances."""

from collections.abc import Hashable, Iterable
from typing import TypeVar

import numpy as np
from scipy.sparse import csr_array

from core.arrays import Array
from core.browsing.overview import slot_of
from core.browsing.tables import Tally, ordinals
from core.prediction.scorer import Scorer
from core.syntax.instances import Instances

EXAMPLES = 200  # Of each sense: all up to this many, and a uniform sample of about this size beyond.
PROBES = 6  # The instances of a sense that are asked which other classes it could be in.
RIVALS = 4
EXAMPLE = np.dtype([("sense", "i4"), ("shard", "i4"), ("row", "i4"), ("probability", "f4"), ("lot", "f4")])

Key = TypeVar("Key", bound=Hashable)


def enrol(keys: Iterable[Key], numbers: dict[Key, int]) -> Array:
    """The number of each key. A new key gets the next one."""
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.int64)


class Census:
    """Lemmas, features, slots, frames and senses are numbered as they first appear."""

    def __init__(self, scorer: Scorer) -> None:
        self.scorer = scorer
        self.classes = np.flatnonzero([cluster.label is not None for cluster in scorer.clusters])
        self.lemmas: dict[str, int] = {}
        self.features: dict[str, int] = {}
        self.slots: dict[str, int] = {}
        self.frames: dict[tuple[int, ...], int] = {}
        self.senses: dict[int, int] = {}  # By verb * clusters + cluster.
        self.counts = np.zeros(0, np.int64)
        self.probability_sums = np.zeros(0)
        self.sense_features, self.sense_frames = Tally(), Tally()
        self.feature_slots = np.zeros(0, np.int64)
        self._examples = [np.zeros(0, EXAMPLE)]
        self._rivals = [(np.zeros(0), np.zeros(0, np.int64), np.zeros(0, np.int64))]

    def add(self, shard: int, rows: Array, instances: Instances, clusters: Array, probabilities: Array) -> None:
        if (clusters < 0).any():
            placed = np.flatnonzero(clusters >= 0)
            rows, clusters, probabilities = rows[placed], clusters[placed], probabilities[placed]
            instances = instances.take(placed)
        if not len(rows):
            return
        verbs = enrol(instances.lemmas, self.lemmas)[instances.verbs]
        keys, places = np.unique(verbs * len(self.scorer.clusters) + clusters, return_inverse=True)
        senses = enrol(keys.tolist(), self.senses)[places]
        before = np.pad(self.counts, (0, len(self.senses) - len(self.counts)))
        self.counts = before + np.bincount(senses, minlength=len(before))
        self.probability_sums = np.pad(self.probability_sums, (0, len(before) - len(self.probability_sums)))
        self.probability_sums += np.bincount(senses, probabilities, len(before))
        self._count_arguments(senses, instances)
        self._sample(shard, rows, senses, probabilities)
        order = np.argsort(senses, kind="stable")
        probes = order[before[senses[order]] + ordinals(senses[order]) < PROBES]
        if len(self.classes):
            for first in range(0, len(probes), 2048):
                part = probes[first : first + 2048]
                self._probe(senses[part], instances.take(part))

    def examples(self) -> Array:
        self._examples = [self._drawn(np.concatenate(self._examples))]
        return self._examples[0]

    def rivals(self) -> csr_array:
        """Senses by clusters: the mean share of each class in the probability of all classes."""
        shares, senses, clusters = map(np.concatenate, zip(*self._rivals, strict=True))
        shares = (shares / np.minimum(self.counts, PROBES)[senses]).astype(np.float32)
        return csr_array((shares, (senses, clusters)), shape=(len(self.senses), len(self.scorer.clusters)))

    def _count_arguments(self, senses: Array, instances: Instances) -> None:
        wanted = [number for number, name in enumerate(instances.vocabulary) if name[0] != "~"]
        names, known = [instances.vocabulary[number] for number in wanted], len(self.features)
        numbers = np.full(len(instances.vocabulary), -1)
        numbers[wanted] = found = enrol(names, self.features)
        new = dict.fromkeys(names[place] for place in np.flatnonzero(found >= known).tolist())
        self.feature_slots = np.concatenate([self.feature_slots, enrol(map(slot_of, new), self.slots)])
        arguments = instances.renumber([], numbers)
        self.sense_features.add(np.repeat(senses, np.diff(arguments.offsets)), arguments.features)
        self.sense_frames.add(senses, self._frames(arguments))

    def _frames(self, arguments: Instances) -> Array:
        slots = self.feature_slots[arguments.features]
        filled = csr_array((np.ones(len(slots), bool), slots, arguments.offsets), (len(arguments), len(self.slots) + 1))
        filled.sum_duplicates()
        # Equal sets of slots have equal sums of random numbers, so only one of each is looked at.
        sums = filled @ np.random.default_rng(0).integers(2**56, size=filled.shape[1])
        _, firsts, places = np.unique(sums, return_index=True, return_inverse=True)
        starts, indices = filled.indptr, filled.indices
        return enrol((tuple(indices[starts[row] : starts[row + 1]].tolist()) for row in firsts), self.frames)[places]

    def _sample(self, shard: int, rows: Array, senses: Array, probabilities: Array) -> None:
        lots = np.random.default_rng(shard).random(len(rows), np.float32)
        examples = np.empty(len(rows), EXAMPLE)
        examples["sense"], examples["shard"], examples["row"] = senses, shard, rows
        examples["probability"], examples["lot"] = probabilities, lots
        self._examples.append(self._drawn(examples))
        if len(self._examples) > 256:
            self.examples()

    def _drawn(self, examples: Array) -> Array:
        """Counts only grow, so an example that is dropped here would be dropped at the end too."""
        return examples[examples["lot"] * self.counts[examples["sense"]] < EXAMPLES]

    def _probe(self, senses: Array, instances: Instances) -> None:
        used, features = np.unique(instances.features, return_inverse=True)
        vocabulary = [instances.vocabulary[feature] for feature in used.tolist()]
        few = Instances(instances.lemmas, vocabulary, instances.verbs, instances.offsets, features.astype(np.int32))
        shares = self.scorer.distributions(few)[:, self.classes]
        totals, rows = np.maximum(shares.sum(axis=1), 1e-37), np.arange(len(shares))
        for _ in range(min(RIVALS + 1, len(self.classes))):
            best = shares.argmax(axis=1)
            self._rivals.append((shares[rows, best] / totals, senses, self.classes[best]))
            shares[rows, best] = 0
