"""A corpus of any size with the skew of real text, made a shard at a time."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Array, nest
from core.syntax.instances import Instances
from core.syntax.shard import FORMAT, Shard

VERBS = 30_000
CLASSES = 300
_SLOTS = ["subject", "object", "adverb", "finite_clause", "nonfinite_clause", "predicate", "adverbial_clause"]
_SLOTS += [f"prep_{number}" for number in range(57)]
_ARGUMENTS = [0.04, 0.24, 0.42, 0.21, 0.07, 0.02]  # The share of instances with none, one and so on.
_WORDS = 2**24


def _zipf(random: np.random.Generator, size: int, exponent: float, shift: float, most: int) -> Array:
    """Ranks below `most`, with a probability that falls as `(rank + shift) ** -exponent`."""
    low, high = shift ** (1 - exponent), (most + shift) ** (1 - exponent)
    return ((low + random.random(size) * (high - low)) ** (1 / (1 - exponent)) - shift).astype(np.int64) % most


class Generated(Sequence[Shard]):
    """Verbs, their senses, slots and words follow power laws, so the vocabulary keeps growing with the corpus.

    Each sense lies in a class, which prefers slots and words of its own.
    """

    def __init__(self, instances: int, shard: int = 100_000) -> None:
        self._sizes = [min(shard, instances - start) for start in range(0, instances, shard)]
        random = np.random.default_rng(0)
        self._classes = _zipf(random, VERBS * 8, 1.1, 10, CLASSES).reshape(VERBS, 8)
        self._slots = _zipf(random, CLASSES * 4, 1.6, 2, len(_SLOTS)).reshape(CLASSES, 4)
        self._words = _zipf(random, CLASSES * 512, 1.1, 50, 20_000).reshape(CLASSES, 512)

    def __len__(self) -> int:
        return len(self._sizes)

    def __getitem__(self, number: int) -> Shard:  # type: ignore[override]
        size, random = self._sizes[number], np.random.default_rng([1, number])
        verbs = _zipf(random, size, 1.6, 12, VERBS)
        verbs[random.random(size) < 0.12] = 0  # The copula.
        classes = self._classes[verbs, _zipf(random, size, 2.5, 1, 8)]
        lengths = random.choice(len(_ARGUMENTS), size, p=_ARGUMENTS)
        offsets = np.append(0, np.cumsum(lengths))
        owners, total = np.repeat(classes, lengths), offsets[-1]
        position = np.arange(total) - np.repeat(offsets[:-1], lengths)

        usual = np.where(position == 0, 0, self._slots[owners, position % 4].clip(min=1))
        slots = np.where(random.random(total) < 0.7, usual, _zipf(random, total, 1.6, 2, len(_SLOTS) - 1) + 1)
        preferred = self._words[owners, _zipf(random, total, 1.3, 2, 512)]
        words = np.where(random.random(total) < 0.4, preferred, _zipf(random, total, 1.45, 3, _WORDS))

        keys, features = np.unique(np.stack([slots, slots + len(_SLOTS) * (words + 1)], 1).ravel(), return_inverse=True)
        pairs = (divmod(key, len(_SLOTS)) for key in keys.tolist())
        vocabulary = [f"{_SLOTS[slot]}:noun{word}" if word else _SLOTS[slot] for word, slot in pairs]
        lemmas, verbs = np.unique(verbs, return_inverse=True)
        names = [f"verb{lemma}" for lemma in lemmas.tolist()]
        instances = Instances(names, vocabulary, verbs.astype(np.int32), 2 * offsets, features.astype(np.int32))
        arrays = nest(instances=instances.to_arrays(), places={"rows": np.zeros((size, 4), np.uint8)})
        return Shard({"format": np.array(FORMAT), **arrays})
