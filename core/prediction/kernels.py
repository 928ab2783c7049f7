"""The inner loops of `Scorer`. A verb or a feature numbered -1 is unknown to the model."""

from typing import NamedTuple

import numpy as np
from numba import njit

from core.arrays import Array
from core.compiling import kernel

_NO_TRUST = 1e-8
_FLOOR = -80  # A way that scores this far below the best has no chance in single precision.


class Tables(NamedTuple):
    cluster_bias: Array
    cluster_slope: Array
    sense_bias: Array
    sense_slope: Array
    leak: Array
    trust: Array
    feature_starts: Array  # The shared weights, a row for each feature.
    feature_clusters: Array
    feature_weights: Array
    dense_rows: Array  # A feature's row in `dense`, if it has many shared weights; else -1.
    dense: Array
    verb_starts: Array  # The senses' own weights, a run for each verb, sorted by feature.
    verb_features: Array
    verb_senses: Array
    verb_weights: Array
    sense_offsets: Array
    sense_clusters: Array


@kernel
def _add_own(tables: Tables, verb: int, features: Array, senses: Array) -> None:
    start, end = tables.verb_starts[verb], tables.verb_starts[verb + 1]
    for feature in features:
        place, size = start, end - start
        while size > 1:
            half = size >> 1
            place += half if tables.verb_features[np.uint64(place + half - 1)] < feature else 0
            size -= half
        while place < end and tables.verb_features[place] == feature:
            senses[tables.verb_senses[place]] += tables.verb_weights[place]
            place += 1


@kernel
def _add_shared(tables: Tables, features: Array, clusters: Array, trust: np.float32, senses: Array) -> None:
    """For a few `clusters`, which costs less than for all."""
    for feature in features:
        if feature < 0:
            continue
        row = tables.dense_rows[feature]
        if row >= 0:
            for sense in range(len(clusters)):
                senses[sense] += trust * tables.dense[row, clusters[sense]]
        else:
            for place in range(tables.feature_starts[feature], tables.feature_starts[feature + 1]):
                for sense in range(len(clusters)):
                    if clusters[sense] == tables.feature_clusters[place]:
                        senses[sense] += trust * tables.feature_weights[place]


@njit(cache=True, nogil=True)
def _score(tables: Tables, verb: int, features: Array, out: Array, ways: Array) -> int:
    """Add an instance's probabilities to `out`, which is 0 all over. `ways` gets the clusters that it can reach.

    Returns how many those are. A verb that does not leak costs only as much as its own senses.
    """
    first, last, leak, trust = 0, 0, np.float32(0), np.float32(1)
    if verb >= 0:
        first, last = tables.sense_offsets[verb], tables.sense_offsets[verb + 1]
        leak, trust = tables.leak[verb], tables.trust[verb]
    leaks = leak > -np.inf
    known = 0
    for feature in features:
        known += feature >= 0
        if leaks and feature >= 0:
            for place in range(tables.feature_starts[feature], tables.feature_starts[feature + 1]):
                out[tables.feature_clusters[place]] += tables.feature_weights[place]

    senses = np.zeros(last - first, np.float32)
    if last > first:
        _add_own(tables, verb, features, senses)
        if not leaks and trust > _NO_TRUST:
            _add_shared(tables, features, tables.sense_clusters[first:last], trust, senses)
    top = np.float32(-3e38)
    for sense in range(first, last):
        cluster = tables.sense_clusters[sense]
        shared = out[cluster] + known * tables.cluster_slope[cluster]
        senses[sense - first] += tables.sense_bias[sense] + known * tables.sense_slope[sense] + trust * shared
        top = max(top, senses[sense - first])

    count, total = 0, 0.0
    if leaks:
        for cluster in range(len(out)):
            shared = out[cluster] + known * tables.cluster_slope[cluster]
            out[cluster] = trust * shared + leak + tables.cluster_bias[cluster]
            top = max(top, out[cluster])
        for cluster in range(len(out)):
            out[cluster] = np.exp(out[cluster] - top) if out[cluster] - top > _FLOOR else 0
            total += out[cluster]
            ways[count] = cluster
            count += out[cluster] > 0
    for sense in range(first, last):
        if senses[sense - first] - top > _FLOOR:
            cluster, mass = tables.sense_clusters[sense], np.exp(senses[sense - first] - top)
            ways[count] = cluster
            count += out[cluster] == 0
            out[cluster] += mass
            total += mass
    for cluster in ways[:count]:
        out[cluster] /= total
    return count


@njit(cache=True, nogil=True)
def distributions(tables: Tables, verbs: Array, offsets: Array, features: Array) -> Array:
    out = np.zeros((len(verbs), len(tables.cluster_bias)), np.float32)
    ways = np.empty(len(tables.cluster_bias) + 1, np.int32)
    for row in range(len(verbs)):
        _score(tables, verbs[row], features[offsets[row] : offsets[row + 1]], out[row], ways)
    return out


@njit(cache=True, nogil=True)
def rank(tables: Tables, verbs: Array, offsets: Array, features: Array, best: int) -> tuple[Array, Array]:
    clusters = np.full((len(verbs), best), -1, np.int32)
    probabilities = np.zeros((len(verbs), best), np.float32)
    scores = np.zeros(len(tables.cluster_bias), np.float32)
    ways = np.empty(len(scores) + 1, np.int32)
    for row in range(len(verbs)):
        count = _score(tables, verbs[row], features[offsets[row] : offsets[row + 1]], scores, ways)
        for cluster in ways[:count]:
            place = best
            while place > 0 and scores[cluster] > probabilities[row, place - 1]:
                place -= 1
                if place + 1 < best:
                    clusters[row, place + 1] = clusters[row, place]
                    probabilities[row, place + 1] = probabilities[row, place]
            if place < best:
                clusters[row, place], probabilities[row, place] = cluster, scores[cluster]
            scores[cluster] = 0
    return clusters, probabilities
