"""The clusters from which a chain starts."""

import numpy as np
from numba import njit

from core.arrays import Array
from core.induction.draws import uniform
from core.induction.identity import Lineup
from core.induction.problem import Problem
from core.induction.supervision import Supervision
from core.induction.team import Team
from core.monitor import Monitor
from core.prediction.scorer import Scorer
from core.syntax.instances import Instances

_ROWS_AT_A_TIME = 2**17


def first_clusters(
    problem: Problem,
    lineup: Lineup,
    supervision: Supervision,
    alpha: float,
    key: np.uint64,
    team: Team,
    monitor: Monitor,
) -> Array:
    """Where the earlier model puts each instance; failing that, a draw from its verb's seeds and prior."""
    seeds, corpus = supervision.verbs, problem.corpus
    rows = seeds.indptr.astype(np.int64), seeds.indices.astype(np.int64), np.cumsum(np.append(0.0, seeds.data))
    clusters = _draw_from_prior(corpus.verbs, *rows, len(lineup.clusters), alpha, key)
    if problem.previous is not None:
        for start in range(0, len(corpus), _ROWS_AT_A_TIME):
            monitor.progress("starting", start / len(corpus))
            span = np.arange(start, min(start + _ROWS_AT_A_TIME, len(corpus)))
            earlier = np.concatenate(team.run(_likeliest, problem.previous, corpus, span))
            places = np.append(lineup.places, -1)[earlier]
            clusters[span[places >= 0]] = places[places >= 0]
    return clusters


def _likeliest(scorer: Scorer, corpus: Instances, span: Array, member: int, members: int) -> Array:
    return scorer.rank(corpus.take(np.array_split(span, members)[member]), 1).clusters[:, 0]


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
