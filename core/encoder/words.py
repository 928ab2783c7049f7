"""For a language with no encoder: a verb's context as the sum of word vectors that are learned from the corpus."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy.sparse import coo_array

from core.arrays import Array, Arrays, pack_json, unpack_json
from core.syntax.frames import Frame
from core.syntax.instances import Numbers, look_up, numbered
from core.syntax.shard import Shard

AXES = 96
LEAST_TOKENS, MOST_TOKENS = 50_000, 2_000_000
MOST_WORDS = 30_000
NEIGHBOURS = 3  # On each side, in learning,
REACH = 15  # and around a verb.
_CONTENT = frozenset({"NOUN", "PROPN", "VERB", "ADJ"})


def _unit(rows: Array) -> Array:
    return rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-6)


def _tokens(shards: Sequence[Shard]) -> tuple[list[str], Array]:
    numbers: Numbers[str] = Numbers()
    pieces, total = [np.zeros(0, np.int32)], 0
    for place in np.random.default_rng(0).permutation(len(shards)).tolist():
        if total < MOST_TOKENS:
            names, lemmas = shards[place].sentences.lemmas()
            pieces.append(numbers.of(names)[lemmas])
            total += len(lemmas)
    return list(numbers), np.concatenate(pieces)


@dataclass
class WordVectors:
    words: list[str]
    vectors: Array

    @classmethod
    def learn(cls, shards: Sequence[Shard]) -> Self | None:
        """Positive pointwise mutual information of neighbours, on its main axes. None if there is too little text."""
        from sklearn.preprocessing import normalize
        from sklearn.utils.extmath import randomized_svd

        names, tokens = _tokens(shards)
        counts = np.bincount(tokens)
        kept = np.argsort(-counts, kind="stable")[: min(np.count_nonzero(counts > 2), MOST_WORDS)]
        if len(tokens) < LEAST_TOKENS or len(kept) < 2 * AXES:
            return None
        steps = range(1, NEIGHBOURS + 1)
        cells = np.concatenate([tokens[step:] for step in steps]), np.concatenate([tokens[:-step] for step in steps])
        pairs = coo_array((np.ones(len(cells[0]), np.float32), cells), shape=(len(names),) * 2).tocsr()[kept][:, kept]
        pairs = (pairs + pairs.T).tocoo()
        totals = pairs.sum(axis=1)
        usual = totals**0.75 / (totals**0.75).sum()
        pairs.data = np.maximum(np.log(pairs.data / (totals[pairs.row] * usual[pairs.col])), 0)
        pairs.eliminate_zeros()
        axes, spreads, _ = randomized_svd(normalize(pairs.tocsr()), AXES, n_iter=2, random_state=0)
        vectors = _unit(axes * np.sqrt(spreads))
        return cls([names[word] for word in kept], _unit(vectors - vectors.mean(axis=0)).astype(np.float16))

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return numbered(self.words)

    def encode(self, frames: Sequence[Frame]) -> Array:
        """The content words around each verb, the nearer the heavier; and those after it less those before."""
        rows = np.zeros((len(frames), 2 * AXES), np.float32)
        for row, frame in zip(rows, frames, strict=True):
            parse, verb = frame.parse, frame.token
            around = range(max(verb - REACH, 0), min(verb + REACH + 1, len(parse.pos)))
            tokens = [token for token in around if token != verb and parse.pos[token] in _CONTENT]
            words = look_up([parse.lemmas[token] for token in tokens], self._numbers)
            steps = np.array(tokens, np.float32)[words >= 0, None] - verb
            vectors = self.vectors[words[words >= 0]] / np.sqrt(np.abs(steps))
            row[:AXES], row[AXES:] = vectors.sum(axis=0), (vectors * np.sign(steps)).sum(axis=0) / 2
        return _unit(rows)

    def to_arrays(self) -> Arrays:
        return {"words": pack_json(self.words), "vectors": self.vectors}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        read = cls(unpack_json(arrays["words"]), arrays["vectors"])
        if read.vectors.shape != (len(read.words), AXES):
            raise ValueError("its word vectors do not fit its words")
        return read
