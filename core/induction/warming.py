"""Where an earlier model puts the instances, for a warm start."""

from collections.abc import Callable

import numpy as np

from core.arrays import Array
from core.induction.identity import lineup_of
from core.induction.problem import Problem
from core.induction.team import Team
from core.prediction.scorer import Scorer
from core.syntax.instances import Instances

_CELLS_AT_A_TIME = 2**26


def earlier_clusters(problem: Problem, instances: Instances, team: Team, heartbeat: Callable[[], None]) -> Array:
    """Each instance's likeliest cluster by `problem.previous`, as a place in the new lineup; -1 if there is none."""
    clusters = np.full(len(instances), -1, np.int16)
    if problem.previous is not None:
        places = np.append(lineup_of(problem).places, -1)
        stride = _CELLS_AT_A_TIME // len(places)
        for start in range(0, len(instances), stride):
            heartbeat()
            span = np.arange(start, min(start + stride, len(instances)))
            clusters[span] = places[np.concatenate(team.run(_likeliest, problem.previous, instances, span))]
    return clusters


def _likeliest(scorer: Scorer, instances: Instances, span: Array, member: int, members: int) -> Array:
    return scorer.rank(instances.take(np.array_split(span, members)[member]), 1).clusters[:, 0]
