"""The clusters that a reply names for a verb."""

import math

import numpy as np
from numba import njit

from core.arrays import Array

CLASSES = 5  # By default a reply names this many classes,
DISCOVERED = 10  # and at most this many of the discovered clusters that rank above the last of them.


@njit(cache=True, nogil=True)
def _six_figures(probability: float) -> float:
    """Rounded down, so that a reply's probabilities never add up to more than 1."""
    scale = 10.0 ** min(5 - math.floor(math.log10(probability)), 300)
    return math.floor(probability * scale) / scale


@njit(cache=True, nogil=True)
def shortlist(distributions: Array, labelled: Array, wanted: int) -> tuple[Array, Array, Array]:
    """How many clusters each row names; then all rows' clusters, best first, and their probabilities.

    `wanted` is the number for each row, or 0 for the default. A cluster with no chance is never named.
    """
    limits = (wanted, 0) if wanted else (DISCOVERED, CLASSES)
    width = limits[0] + limits[1]
    counts = np.zeros(len(distributions), np.int32)
    clusters = np.empty(len(distributions) * width, np.int32)
    probabilities = np.empty(len(clusters))
    best, values = np.empty((2, width), np.int32), np.empty((2, width + 1), np.float32)
    total = 0
    for row in range(len(distributions)):
        values[:] = 0
        for cluster in range(len(labelled)):
            kind, value = int(labelled[cluster] and not wanted), distributions[row, cluster]
            place = limits[kind] - 1
            if value > values[kind, place]:
                while place > 0 and value > values[kind, place - 1]:
                    best[kind, place], values[kind, place] = best[kind, place - 1], values[kind, place - 1]
                    place -= 1
                best[kind, place], values[kind, place] = cluster, value
        others = classes = 0
        while values[1, classes] > 0 or (values[0, others] > 0 and others + classes < (wanted or CLASSES)):
            kind = int(values[1, classes] >= values[0, others])
            place = classes if kind else others
            clusters[total], probabilities[total] = best[kind, place], _six_figures(float(values[kind, place]))
            classes, others, total = classes + kind, others + 1 - kind, total + 1
        counts[row] = classes + others
    return counts, clusters[:total], probabilities[:total]
