"""Random draws for the samplers' kernels.

A random number is a hash of what it is for, so there is no generator to share between threads or to checkpoint.
"""

import math

import numpy as np
from numba import njit

from core.arrays import Array
from core.compiling import kernel


def stream(*purpose: int) -> np.uint64:
    """The key of the numbers for one purpose, such as a random seed, a chain and a sweep."""
    return np.random.SeedSequence(purpose).generate_state(1, np.uint64)[0]


@njit(cache=True, nogil=True)
def scramble(key: np.uint64, place: int | np.int64) -> np.uint64:
    """Output number `place` of the SplitMix64 generator that starts from `key`."""
    bits = key + np.uint64(place + 1) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@njit(cache=True, nogil=True)
def uniform(key: np.uint64, place: int | np.int64) -> float:
    return np.int64(scramble(key, place) >> np.uint64(11)) * 2.0**-53


@kernel
def choose_by_logs(scores: Array, count: int, chance: float) -> int:
    """One of the first `count` places, in proportion to exp(score). `chance` is uniform. The scores are overwritten."""
    top, total = -np.inf, 0.0
    for place in range(count):
        top = max(top, scores[place])
    for place in range(count):
        if scores[place] > top - 40:
            total += np.exp(scores[place] - top)
        scores[place] = total
    place = 0
    while scores[place] <= chance * total and scores[place] < total:
        place += 1
    return place


@njit(cache=True, nogil=True)
def log_rises(masses: Array, prior: float) -> float:
    """The sum of log Γ(prior + mass) - log Γ(prior): what the masses add to a Dirichlet-multinomial's likelihood."""
    small, total = np.zeros(64, np.int64), 0.0
    for mass in masses:
        if mass < len(small) and mass == int(mass):
            small[int(mass)] += 1
        else:
            total += math.lgamma(prior + mass)
    for count in range(len(small)):
        total += small[count] * math.lgamma(prior + count)
    return total - len(masses) * math.lgamma(prior)
