"""Random draws for the samplers' kernels.

A random number is a hash of what it is for, so there is no generator to share between threads or to checkpoint.
"""

import numpy as np
from numba import njit

from core.arrays import Array


def stream(*purpose: int) -> np.uint64:
    """The key of the numbers for one purpose, such as a random seed, a chain and a sweep."""
    return np.random.SeedSequence(purpose).generate_state(1, np.uint64)[0]


@njit(cache=True, nogil=True)
def scramble(key: np.uint64, place: int) -> np.uint64:
    """Output number `place` of the SplitMix64 generator that starts from `key`."""
    bits = key + np.uint64(place + 1) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@njit(cache=True, nogil=True)
def uniform(key: np.uint64, place: int) -> float:
    return np.int64(scramble(key, place) >> np.uint64(11)) * 2.0**-53


@njit(cache=True, nogil=True, _nrt=False)
def choose(weights: Array, count: int, chance: float) -> int:
    """One of the first `count` places, in proportion to its weight. `chance` is uniform on [0, 1)."""
    total = 0.0
    for place in range(count):
        total += weights[place]
    target, total = chance * total, 0.0
    for place in range(count - 1):
        total += weights[place]
        if target < total:
            return place
    return count - 1
