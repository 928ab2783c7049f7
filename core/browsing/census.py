"""One pass over a corpus's assignments, in memory that grows with its senses and not with its instances."""

from itertools import compress

import numpy as np
from scipy.sparse import csr_array

from core.arrays import Array
from core.browsing.tables import Tally, ordinals
from core.prediction.model import Assigned
from core.prediction.scorer import Scorer
from core.syntax.instances import Instances, Numbers, kind_of, slot_of

EXAMPLES = 200  # Of each sense: all up to this many, and a uniform sample of about this size beyond.
PROBES = 6  # The instances of a sense without a class that are asked which classes it could be in.
RIVALS = 4
EXAMPLE = np.dtype(
    [("sense", "i4"), ("shard", "i4"), ("row", "i4"), ("probability", "f4"), ("typicality", "f2"), ("lot", "f4")]
)


def _typicality(senses: Array, arguments: Instances) -> Array:
    """How much of its arguments each instance shares with the others of its sense."""
    lengths = np.diff(arguments.offsets)
    rows = np.repeat(np.arange(len(senses)), lengths)
    keys = senses[rows].astype(np.int64) << 32 | arguments.features
    _, places, counts = np.unique(keys, return_inverse=True, return_counts=True)
    shared = np.bincount(rows, counts[places] - 1, len(senses))
    return shared / np.bincount(senses)[senses] / np.sqrt(np.maximum(lengths, 1))


class Census:
    """Lemmas, features, slots, frames and senses are numbered as they first appear."""

    def __init__(self, scorer: Scorer) -> None:
        self.scorer = scorer
        self.labelled = np.array([cluster.label is not None for cluster in scorer.clusters])
        self.classes = np.flatnonzero(self.labelled)
        self.lemmas, self.features, self.slots = Numbers[str](), Numbers[str](), Numbers[str]()
        self.frames = Numbers[tuple[int, ...]]()
        self.senses = Numbers[int]()  # By verb * clusters + cluster.
        self.counts = np.zeros(0, np.int64)
        self.probability_sums = np.zeros(0)
        self.sense_features, self.sense_frames = Tally(), Tally()
        self.feature_slots = np.zeros(0, np.int32)
        self._categorial = np.array(["@" in name and kind_of(name) == "category" for name in scorer.vocabulary], bool)
        self._frame_of_sum: dict[int, int] = {}
        self._examples = [np.zeros(0, EXAMPLE)]
        self._rivals = [(np.zeros(0), np.zeros(0, np.int32), np.zeros(0, np.int64))]

    def add(self, shard: int, assigned: Assigned) -> None:
        rows, clusters, probabilities = assigned.rows, assigned.clusters, assigned.probabilities
        seen, whole = assigned.weighed, assigned.shard.instances
        placed = np.flatnonzero(clusters >= 0)
        if not len(placed):
            return
        if len(placed) < len(whole):
            rows, clusters, probabilities = rows[placed], clusters[placed], probabilities[placed]
            seen, whole = seen.take(placed), whole.take(rows)
        verbs = self.lemmas.of(seen.lemmas).astype(np.int64)[seen.verbs]
        keys, places = np.unique(verbs * len(self.labelled) + clusters, return_inverse=True)
        senses = self.senses.of(keys.tolist())[places]
        before = np.pad(self.counts, (0, len(self.senses) - len(self.counts)))
        self.counts = before + np.bincount(senses, minlength=len(before))
        self.probability_sums = np.pad(self.probability_sums, (0, len(before) - len(self.probability_sums)))
        self.probability_sums += np.bincount(senses, probabilities, len(before))
        # People want every slot and filler, whichever of them the model uses.
        arguments = self._count(senses, whole, ~assigned.shard.instances.contextual)
        present = np.zeros(len(self._categorial), bool)
        present[seen.features] = True
        if (categories := present & self._categorial).any():
            self._count(senses, seen, categories)
        self.sense_frames.add(senses, self._frames(arguments))
        self._sample(shard, rows, senses, probabilities, _typicality(senses, arguments))
        if len(self.classes):
            order = np.flatnonzero(~self.labelled[clusters] & (before[senses] < PROBES))
            order = order[np.argsort(senses[order], kind="stable")]
            probes = order[before[senses[order]] + ordinals(senses[order]) < PROBES]
            for part in np.split(probes, range(2048, len(probes), 2048)):
                self._probe(senses[part], seen.take(part))

    def examples(self) -> Array:
        self._examples = [self._drawn(np.concatenate(self._examples))]
        return self._examples[0]

    def rivals(self) -> csr_array:
        """Senses by clusters: the mean share of each class in the probability of all classes."""
        shares, senses, clusters = map(np.concatenate, zip(*self._rivals, strict=True))
        shares = (shares / np.minimum(self.counts, PROBES)[senses]).astype(np.float32)
        return csr_array((shares, (senses, clusters)), shape=(len(self.senses), len(self.scorer.clusters)))

    def _count(self, senses: Array, instances: Instances, wanted: Array) -> Instances:
        """Tally the features that `wanted` marks, and give the instances with those alone, in this census's numbers."""
        names, known = list(compress(instances.vocabulary, wanted.tolist())), len(self.features)
        numbers = np.full(len(instances.vocabulary), -1, np.int32)
        numbers[wanted] = found = self.features.of(names)
        new = dict.fromkeys(compress(names, (found >= known).tolist()))
        self.feature_slots = np.concatenate([self.feature_slots, self.slots.of(map(slot_of, new))])
        kept = instances.renumber([], numbers)
        self.sense_features.add(np.repeat(senses, np.diff(kept.offsets)), kept.features)
        return kept

    def _frames(self, arguments: Instances) -> Array:
        slots = self.feature_slots[arguments.features]
        shape = len(arguments), len(self.slots) + 1
        filled = csr_array((np.ones(len(slots), bool), slots, arguments.offsets), shape, copy=True)
        filled.sum_duplicates()
        # Equal sets of slots have equal sums of random numbers, so only one of each is ever looked at.
        sums = filled @ np.random.default_rng(0).integers(2**56, size=filled.shape[1])
        sums, firsts, places = np.unique(sums, return_index=True, return_inverse=True)
        starts, known = filled.indptr, self._frame_of_sum
        for total, row in zip(sums.tolist(), firsts.tolist(), strict=True):
            if total not in known:
                known[total] = self.frames[tuple(filled.indices[starts[row] : starts[row + 1]].tolist())]
        return np.array([known[total] for total in sums.tolist()])[places]

    def _sample(self, shard: int, rows: Array, senses: Array, probabilities: Array, typicality: Array) -> None:
        lots = np.random.default_rng(shard).random(len(rows), np.float32)
        examples = np.empty(len(rows), EXAMPLE)
        examples["sense"], examples["shard"], examples["row"] = senses, shard, rows
        examples["probability"], examples["typicality"], examples["lot"] = probabilities, typicality, lots
        self._examples.append(self._drawn(examples))
        if len(self._examples) > 256:
            self.examples()

    def _drawn(self, examples: Array) -> Array:
        """Counts only grow, so an example that is dropped here would be dropped at the end too."""
        return examples[examples["lot"] * self.counts[examples["sense"]] < EXAMPLES]

    def _probe(self, senses: Array, instances: Instances) -> None:
        shares = self.scorer.distributions(instances).take(self.classes, axis=1)
        totals, rows = np.maximum(shares.sum(axis=1), 1e-37), np.arange(len(shares))
        for _ in range(min(RIVALS, len(self.classes))):
            best = shares.argmax(axis=1)
            self._rivals.append((shares[rows, best] / totals, senses, self.classes[best]))
            shares[rows, best] = 0
