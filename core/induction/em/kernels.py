"""The inner loops of EM. In the paper's symbols, `priors` is p(c) and `tables` is p(f | c)."""

import numpy as np
from numba import njit

from core.arrays import Array

SMOOTHING = 0.1  # Added to every count.


@njit(cache=True, nogil=True)
def observe(offsets: Array, features: Array, rows: Array, ranks: Array) -> Array:
    """For each of `rows` and each column of `ranks`, the row's first feature of the highest rank above 0, or -1."""
    found = np.full((len(rows), ranks.shape[1]), -1, np.int32)
    for place, row in enumerate(rows):
        for feature in features[offsets[row] : offsets[row + 1]]:
            for column in range(ranks.shape[1]):
                best = found[place, column]
                if ranks[feature, column] > (ranks[best, column] if best >= 0 else 0):
                    found[place, column] = feature
    return found


@njit(cache=True, nogil=True)
def have_any(offsets: Array, features: Array, rows: Array, wanted: Array) -> Array:
    found = np.zeros(len(rows), np.bool_)
    for place, row in enumerate(rows):
        for feature in features[offsets[row] : offsets[row + 1]]:
            for other in wanted:
                found[place] |= feature == other
    return found


@njit(cache=True, nogil=True)
def _maximise(values: Array, bounds: Array, shares: Array, evenness: float) -> tuple[Array, Array]:
    senses = shares.shape[1]
    priors, tables = np.full(senses, SMOOTHING), np.full((bounds[-1], senses), SMOOTHING)
    for row in range(len(values)):
        for sense in range(senses):
            priors[sense] += shares[row, sense]
        for value in values[row]:
            if value >= 0:
                for sense in range(senses):
                    tables[value, sense] += shares[row, sense]
    for column in range(len(bounds) - 1):
        for sense in range(senses):
            total = 0.0
            for value in range(bounds[column], bounds[column + 1]):
                total += tables[value, sense]
            for value in range(bounds[column], bounds[column + 1]):
                tables[value, sense] /= total
    total = priors.sum()
    for sense in range(senses):
        priors[sense] = (1 - evenness) * priors[sense] / total + evenness / senses
    return priors, tables


@njit(cache=True, nogil=True)
def _expect(values: Array, weights: Array, allowed: Array, priors: Array, tables: Array, shares: Array) -> float:
    """Divide each row's weight among its senses, in `shares`, and return the log-likelihood."""
    likelihood = 0.0
    for row in range(len(values)):
        total = 0.0
        for sense in range(len(priors)):
            joint = priors[sense] if allowed[row, sense] else 0.0
            for value in values[row]:
                if value >= 0:
                    joint *= tables[value, sense]
            shares[row, sense] = joint
            total += joint
        likelihood += weights[row] * np.log(total)
        for sense in range(len(priors)):
            shares[row, sense] *= weights[row] / total
    return likelihood


@njit(cache=True, nogil=True)
def _change(old: Array, new: Array) -> float:
    change = 0.0
    for place in range(len(old)):
        change = max(change, abs(new[place] - old[place]))
    return change


@njit(cache=True, nogil=True)
def climb(
    values: Array,
    bounds: Array,
    weights: Array,
    allowed: Array,
    shares: Array,
    evenness: float,
    rounds: int,
    tolerance: float,
) -> tuple[Array, Array, Array]:
    """One run of EM from `shares`, which it overwrites. Gives the priors, the tables and each round's likelihood.

    The values of column `i` run from `bounds[i]` up to `bounds[i + 1]`; -1 is a value that was not observed.
    Each row must allow some sense. `evenness` is how far the priors are drawn toward equal ones, from 0 to 1.
    """
    curve = np.empty(rounds)
    priors, tables = _maximise(values, bounds, shares, evenness)
    _expect(values, weights, allowed, priors, tables, shares)
    for turn in range(rounds):
        old_priors, old_tables = priors, tables
        priors, tables = _maximise(values, bounds, shares, evenness)
        curve[turn] = _expect(values, weights, allowed, priors, tables, shares)
        if max(_change(old_priors, priors), _change(old_tables.ravel(), tables.ravel())) < tolerance:
            return priors, tables, curve[: turn + 1]
    return priors, tables, curve
