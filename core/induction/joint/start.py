"""The clusters from which a chain starts."""

import numpy as np
from numba import njit
from scipy.sparse import csr_array

from core.arrays import Array
from core.induction.draws import uniform


def draw_from_prior(verbs: Array, seeds: csr_array, alpha: float, key: np.uint64) -> Array:
    """For each of `verbs`, a cluster in proportion to alpha plus what `seeds` observes of the verb there."""
    rows = seeds.indptr.astype(np.int64), seeds.indices.astype(np.int64), np.cumsum(np.append(0.0, seeds.data))
    return _draw_from_prior(verbs, *rows, int(seeds.shape[1]), float(alpha), key)


@njit(cache=True, nogil=True)
def _draw_from_prior(
    verbs: Array, starts: Array, seeded: Array, sums: Array, count: int, alpha: float, key: np.uint64
) -> Array:
    clusters = np.empty(len(verbs), np.int16)
    for instance, verb in enumerate(verbs):
        cell, last = starts[verb], starts[verb + 1]
        target = sums[cell] + uniform(key, instance) * (sums[last] - sums[cell] + count * alpha)
        if target < sums[last]:
            while sums[cell + 1] <= target:
                cell += 1
            clusters[instance] = seeded[cell]
        else:
            clusters[instance] = min(int((target - sums[last]) / alpha), count - 1)
    return clusters
