"""Fits the role labeller's weights: a logistic model over the roles that a verb's class allows."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from core.arrays import Array
from core.monitor import Monitor
from core.prediction.roles.evidence import MOST_CANDIDATES, Case
from core.prediction.roles.kernels import NO_ROLE_BONUS, READING_BONUS
from core.seeds import RoleSpan
from core.syntax.spans import token_spans

PENALTY = 1.5  # On the squares of the weights.
ROUNDS = 25
SMALLEST_WEIGHT = 0.02


def gold_roles(case: Case, spans: Sequence[RoleSpan]) -> list[str | None]:
    """Give each labelled span to the candidate that covers it best, of those whose head it holds."""
    frame, candidates = case.frame, case.candidates[:MOST_CANDIDATES]
    starts, ends = frame.parse.starts, frame.parse.ends
    roles: list[str | None] = [None] * len(candidates)
    for span in spans:
        misses = {}
        for place, candidate in enumerate(candidates):
            if roles[place] is None and span.start <= starts[candidate.head] < span.end:
                [(first, last)] = token_spans(frame.tree, frame.token, [candidate], [])
                misses[place] = (abs(starts[first] - span.start) + abs(ends[last] - span.end), not candidate.sure)
        if misses:
            roles[min(misses, key=misses.__getitem__)] = span.role
    return roles


def fit(
    keys: Array,
    allowed: csr_array,
    readings: Array,
    answers: Array,
    importance: Array,
    monitor: Monitor,
) -> tuple[Array, csr_array]:
    """The keys of the features that matter, and their weights by role.

    Each argument has a row for each candidate, and `allowed` a column for each role.
    """
    from scipy.optimize import minimize

    names, features = np.unique(keys, return_inverse=True)
    role_count, firsts, options = allowed.shape[1], allowed.indptr[:-1], allowed.indices
    owners = np.repeat(np.arange(len(features)), np.diff(allowed.indptr))
    pairs, columns = np.unique(features[owners].astype(np.int64) * role_count + options[:, None], return_inverse=True)
    rows = np.arange(len(options) + 1) * features.shape[1]
    design = csr_array((np.ones(columns.size), columns.ravel(), rows))
    prior = np.where(options == 0, NO_ROLE_BONUS, READING_BONUS * (options == readings[owners]))
    right = options == answers[owners]
    # Frequent features have steep losses. Measuring each weight in its own unit saves most of the rounds.
    units = 1 / np.sqrt(PENALTY + 0.05 * (importance[owners] @ design))
    calls = 0

    def loss(scaled: Array) -> tuple[float, Array]:
        nonlocal calls
        calls += 1
        monitor.progress("roles", min(calls / ROUNDS, 1))
        weights = scaled * units
        scores = design @ weights + prior
        scores -= np.maximum.reduceat(scores, firsts)[owners]
        odds = np.exp(scores)
        totals = np.add.reduceat(odds, firsts)
        value = (importance * (np.log(totals) - scores[right])).sum() + PENALTY / 2 * (weights**2).sum()
        errors = (odds / totals[owners] - right) * importance[owners]
        return value, (errors @ design + PENALTY * weights) * units

    found = minimize(loss, np.zeros(len(pairs)), jac=True, method="L-BFGS-B", options={"maxiter": ROUNDS, "maxcor": 5})
    weights = (found.x * units).astype(np.float16).astype(np.float32)
    kept = np.abs(weights) >= SMALLEST_WEIGHT
    kept_features, roles = np.divmod(pairs[kept], role_count)
    used, rows = np.unique(kept_features, return_inverse=True)
    return names[used], csr_array((weights[kept], (rows, roles)), shape=(len(used), role_count))
