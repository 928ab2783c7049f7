"""The inner loop of `RoleLabeller`. Role 0 is no role, and a feature numbered -1 is unknown."""

from typing import NamedTuple

import numpy as np
from numba import njit

from core.arrays import Array

READING_BONUS = 1.5  # Before any learning, the frames' reading is ahead by this much,
NO_ROLE_BONUS = 0.75  # and where they give none, no role is.
LEAST_PROBABILITY = 0.33


class Tables(NamedTuple):
    feature_starts: Array  # The weights, a row for each feature.
    feature_roles: Array
    feature_weights: Array
    class_starts: Array  # The roles that each class allows, 0 first.
    class_roles: Array
    roles: int


@njit(cache=True, nogil=True)
def choose(tables: Tables, classes: Array, counts: Array, features: Array, readings: Array) -> Array:
    """A role for each candidate; verb `v` has `counts[v]` of them. The surest go first, and a role is used once."""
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
            for feature in features[first + row]:
                if feature >= 0:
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
