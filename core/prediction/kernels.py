"""The inner loops of `Scorer`. A verb or a feature numbered -1 is unknown to the model."""

from typing import NamedTuple

import numpy as np
from numba import njit

from core.arrays import Array


class Tables(NamedTuple):
    cluster_bias: Array
    cluster_slope: Array
    sense_bias: Array
    sense_slope: Array
    leak: Array
    feature_starts: Array  # The shared weights, a row for each feature.
    feature_clusters: Array
    feature_weights: Array
    sense_starts: Array  # The senses' own weights, a row for each sense, sorted by feature.
    sense_features: Array
    sense_weights: Array
    sense_offsets: Array
    sense_clusters: Array


@njit(cache=True, nogil=True)
def _own_score(tables: Tables, sense: int, features: Array, known: int) -> float:
    score = tables.sense_bias[sense] + known * tables.sense_slope[sense]
    first = tables.sense_starts[sense]
    row = tables.sense_features[first : tables.sense_starts[sense + 1]]
    if len(row):
        for feature in features:
            place = np.searchsorted(row, feature)
            if place < len(row) and row[place] == feature:
                score += tables.sense_weights[first + place]
    return score


@njit(cache=True, nogil=True)
def _distribution(tables: Tables, verb: int, features: Array, out: Array) -> None:
    out[:] = 0
    known = 0
    for feature in features:
        if feature >= 0:
            known += 1
            for place in range(tables.feature_starts[feature], tables.feature_starts[feature + 1]):
                out[tables.feature_clusters[place]] += tables.feature_weights[place]
    for cluster in range(len(out)):
        out[cluster] += known * tables.cluster_slope[cluster]
    first, last, leak = 0, 0, np.float32(0)
    if verb >= 0:
        first, last, leak = tables.sense_offsets[verb], tables.sense_offsets[verb + 1], tables.leak[verb]
    senses = np.empty(last - first, np.float32)
    top = np.float32(-3e38)
    for sense in range(first, last):
        senses[sense - first] = out[tables.sense_clusters[sense]] + _own_score(tables, sense, features, known)
        top = max(top, senses[sense - first])
    for cluster in range(len(out)):
        out[cluster] += leak + tables.cluster_bias[cluster]
        top = max(top, out[cluster])
    for cluster in range(len(out)):
        out[cluster] = np.exp(out[cluster] - top) if out[cluster] - top > -80 else 0
    for sense in range(first, last):
        out[tables.sense_clusters[sense]] += np.exp(senses[sense - first] - top)
    out *= np.float32(1) / max(out.sum(), np.float32(1))


@njit(cache=True, nogil=True)
def distributions(tables: Tables, verbs: Array, offsets: Array, features: Array) -> Array:
    out = np.empty((len(verbs), len(tables.cluster_bias)), np.float32)
    for row in range(len(verbs)):
        _distribution(tables, verbs[row], features[offsets[row] : offsets[row + 1]], out[row])
    return out


@njit(cache=True, nogil=True)
def rank(tables: Tables, verbs: Array, offsets: Array, features: Array, best: int) -> tuple[Array, Array]:
    clusters = np.full((len(verbs), best), -1, np.int32)
    probabilities = np.zeros((len(verbs), best), np.float32)
    scores = np.empty(len(tables.cluster_bias), np.float32)
    for row in range(len(verbs)):
        _distribution(tables, verbs[row], features[offsets[row] : offsets[row + 1]], scores)
        for cluster in range(len(scores)):
            place = best
            while place > 0 and scores[cluster] > probabilities[row, place - 1]:
                place -= 1
                if place + 1 < best:
                    clusters[row, place + 1] = clusters[row, place]
                    probabilities[row, place + 1] = probabilities[row, place]
            if place < best:
                clusters[row, place], probabilities[row, place] = cluster, scores[cluster]
    return clusters, probabilities
