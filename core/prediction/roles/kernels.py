"""The inner loop of `RoleLabeller`. Role 0 is no role."""

from typing import NamedTuple

import numpy as np
from numba import njit

from core.arrays import Array

READING_BONUS = 1.5  # Before any learning, the frames' reading is ahead by this much,
NO_ROLE_BONUS = 0.75  # and where they give none, no role is.
LEAST_PROBABILITY = 0.33
BUCKET_SHIFT = 46  # Keys have 63 bits, and their first 17 say where to look for them.


class Tables(NamedTuple):
    buckets: Array
    keys: Array  # Of the features, sorted.
    feature_starts: Array  # The weights, a row for each feature.
    feature_roles: Array
    feature_weights: Array
    class_starts: Array  # The roles that each class allows, 0 first.
    class_roles: Array
    roles: int


@njit(cache=True, nogil=True)
def feature_keys(atoms: Array, templates: Array) -> Array:
    """A hash of each template's atoms, for each candidate. A template is their columns, padded with -1."""
    keys = np.empty((len(atoms), len(templates)), np.int64)
    for row in range(len(atoms)):
        for template in range(len(templates)):
            key = np.uint64(template + 1) << np.uint64(32)
            for column in templates[template]:
                if column >= 0:
                    key = (key + np.uint64(atoms[row, column] + 1)) * np.uint64(0x9E3779B97F4A7C15)
                    key ^= key >> np.uint64(32)
            keys[row, template] = key >> np.uint64(1)
    return keys


@njit(cache=True, nogil=True)
def choose(tables: Tables, classes: Array, learned: Array, counts: Array, keys: Array, readings: Array) -> Array:
    """A role for each candidate; the surest go first, and a role is used once.

    Verb `v` has `counts[v]` candidates, and the weights apply to it if `learned[v]`.
    """
    chosen = np.zeros(len(readings), np.int32)
    scores = np.empty(tables.roles)
    first = 0
    for verb in range(len(classes)):
        allowed = tables.class_roles[tables.class_starts[classes[verb]] : tables.class_starts[classes[verb] + 1]]
        odds = np.empty((counts[verb], len(allowed)))
        for row in range(counts[verb]):
            scores[:] = 0
            scores[readings[first + row]] = READING_BONUS if readings[first + row] else 0
            scores[0] = NO_ROLE_BONUS
            for template in range(keys.shape[1] if learned[verb] else 0):
                key = keys[first + row, template]
                for feature in range(tables.buckets[key >> BUCKET_SHIFT], tables.buckets[(key >> BUCKET_SHIFT) + 1]):
                    if tables.keys[feature] == key:
                        for place in range(tables.feature_starts[feature], tables.feature_starts[feature + 1]):
                            scores[tables.feature_roles[place]] += tables.feature_weights[place]
            for column in range(len(allowed)):
                odds[row, column] = np.exp(scores[allowed[column]] - scores[0])
        while True:
            best, best_row, best_column = LEAST_PROBABILITY, -1, 0
            for row in range(counts[verb]):
                total = 0.0
                for column in range(len(allowed)):
                    total += odds[row, column]
                for column in range(1, len(allowed)):
                    if chosen[first + row] == 0 and odds[row, column] > best * total:
                        best, best_row, best_column = odds[row, column] / total, row, column
            if best_row < 0:
                break
            chosen[first + best_row] = allowed[best_column]
            for row in range(counts[verb]):
                odds[row, best_column] = 0
        first += counts[verb]
    return chosen
