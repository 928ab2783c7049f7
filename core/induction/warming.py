"""Where an earlier model puts the instances, for a warm start."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array, hstack, vstack

from core.arrays import Array
from core.induction.identity import lineup_of
from core.induction.problem import Problem
from core.induction.team import Team
from core.prediction.scorer import Scorer
from core.syntax.instances import Instances, look_up

_CELLS_AT_A_TIME = 2**23


def earlier_clusters(problem: Problem, instances: Instances, team: Team, heartbeat: Callable[[], None]) -> Array:
    """Each instance's likeliest cluster by `problem.previous`, as a place in the new lineup; -1 if there is none."""
    clusters = np.full(len(instances), -1, np.int16)
    if problem.previous is None:
        return clusters
    places, scorer = np.append(lineup_of(problem).places, -1), problem.previous
    linear, stride = _Linear(scorer, instances), _CELLS_AT_A_TIME // len(places) * team.size

    def ranked(rows: Array) -> Array:
        return scorer.rank(instances.take(rows), 1).clusters[:, 0]

    def place(likeliest: Callable[[Array], Array], rows: Array, member: int, members: int) -> None:
        share = np.array_split(rows, members)[member]
        clusters[share] = places[likeliest(share)]

    for likeliest, chosen, step in ((linear.likeliest, linear.covers, stride), (ranked, ~linear.covers, 8 * stride)):
        rows = np.flatnonzero(chosen)
        for start in range(0, len(rows), step):
            heartbeat()
            team.run(place, likeliest, rows[start : start + step])
    return clusters


class _Linear:
    """Where a verb's senses have a bias alone, as the joint model's do, a matrix product finds the likeliest cluster.

    That takes a fraction of the time of `Scorer.rank`, which works out probabilities.
    """

    def __init__(self, scorer: Scorer, instances: Instances) -> None:
        self._instances, self._verbs = instances, scorer.verbs_of(instances)
        senses, shared, count = scorer.senses, scorer.shared, len(scorer.lemmas)
        owners = np.repeat(np.arange(count), np.diff(scorer.sense_offsets))
        plain = np.isfinite(scorer.leak) & np.isfinite(shared.bias).all() & (scorer.trust is None)
        plain[owners[(np.diff(senses.weights.indptr) > 0) | (senses.slope != 0)]] = False
        self.covers = np.append(plain, False)[self._verbs]

        kept = plain[owners]
        cells = owners[kept], scorer.sense_clusters[kept]
        odds = np.exp(senses.bias[kept] - scorer.leak[cells[0]] - shared.bias[cells[1]], dtype=np.float64)
        by_verb = csr_array((odds, cells), (count, len(scorer.clusters))).log1p()
        common = csr_array(np.stack([shared.slope, shared.bias]))
        self._weights = vstack([shared.weights.T, by_verb, common], format="csr", dtype=np.float32)
        self._numbers, self._vocabulary = look_up(instances.vocabulary, scorer.feature_numbers), scorer.vocabulary

    def likeliest(self, rows: Array) -> Array:
        known = self._instances.take(rows).renumber(self._vocabulary, self._numbers)
        ones, verbs = np.ones(len(rows)), self._weights.shape[0] - len(self._vocabulary) - 2
        of_verb = csr_array((ones, self._verbs[rows], np.arange(len(rows) + 1)), (len(rows), verbs))
        common = csr_array(np.stack([np.diff(known.offsets), ones], axis=1))
        inputs = hstack([known.matrix(), of_verb, common], format="csr", dtype=np.float32)
        used = np.flatnonzero(np.bincount(inputs.indices))
        return (inputs[:, used] @ self._weights[used].toarray()).argmax(axis=1)
