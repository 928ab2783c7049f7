"""The units of the first step: a verb's instances that share their leading argument."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Self

import numpy as np
from numba import njit
from scipy.sparse import csr_array

from core.arrays import Array
from core.induction.stepwise.mixtures import pool
from core.syntax.instances import Instances, kind_of

_LEADING = ("object:", "finite_clause:", "nonfinite_clause:", "predicate:", "subject:", "prep_", "dative:")


@dataclass
class Frames:
    """Sorted by verb."""

    verbs: Array
    examples: Array  # The first instance of each.
    sizes: Array  # In instances.
    features: csr_array

    @classmethod
    def of(cls, corpus: Instances) -> Self:
        ranks = np.array([_rank("".join(feature.partition(":")[:2])) for feature in corpus.vocabulary], np.int8)
        keys = _keys(corpus.verbs, corpus.offsets, corpus.features, ranks)
        _, examples, frames, sizes = np.unique(keys, return_index=True, return_inverse=True, return_counts=True)
        ones = np.ones(len(corpus.features), np.int32)
        features = csr_array((ones, corpus.features, corpus.offsets), (len(corpus), len(corpus.vocabulary)))
        return cls(corpus.verbs[examples], examples, sizes, pool(features, frames, len(sizes)))


@lru_cache(maxsize=4096)
def _rank(feature: str) -> int:
    """Higher for an argument that says more about the sense; 0 for a feature that is no argument's word."""
    if kind_of(feature) != "token":
        return 0
    return next((len(_LEADING) + 1 - place for place, slot in enumerate(_LEADING) if feature.startswith(slot)), 1)


@njit(cache=True, nogil=True)
def _keys(verbs: Array, offsets: Array, features: Array, ranks: Array) -> Array:
    keys = np.empty(len(verbs), np.int64)
    for row in range(len(verbs)):
        leading, best = len(ranks), 0
        for feature in features[offsets[row] : offsets[row + 1]]:
            if ranks[feature] > best:
                leading, best = feature, ranks[feature]
        keys[row] = verbs[row] * (len(ranks) + 1) + leading
    return keys
