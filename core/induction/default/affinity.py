"""The classes that a verb is likely to have, judged from the labelled verbs that it resembles.

Kernel ridge regression gives the scores. How they turn into probabilities, and how high a score must be to beat
"some class that no seed names", is learned by leaving each labelled verb out in turn.
"""

from dataclasses import dataclass
from itertools import chain

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import log_softmax
from threadpoolctl import threadpool_limits

from core.arrays import Array
from core.induction.default.ridge import ridge
from core.induction.default.space import Vectors
from core.induction.default.tables import chunks, largest, table
from core.induction.default.testimony import Testimony
from core.induction.team import ahead
from core.monitor import Monitor

KEPT = 6  # Classes for each verb.
MOST_TEACHERS = 6000  # The regression is cubic in these; the commonest labelled verbs are taken.
PENALTY = 0.45
BALANCE = 0.25  # Large classes are damped by this power of their size.
FLOOR = 0.02
USUAL = np.array([2.5, 0.25])  # The power of a score, and the score of a new class, where seeds are too few to tell.
LEAST_NOVELTY = 0.08


@dataclass
class Affinity:
    classes: csr_array  # Verbs by classes. A labelled verb's own labels have no part in its row.
    novelty: Array  # The probability that the verb is in none of the classes.


def _kernel(rows: Vectors, columns: Vectors) -> Array:
    return np.square(np.float32(0.1) + np.float32(0.9) * rows.against(columns))


def _lower_kernel(points: Vectors, count: int) -> Array:
    """Of the points with themselves, filled in on and below the diagonal."""
    kernel = np.zeros((count, count), np.float32)

    def fill(rows: Array) -> None:
        kernel[rows[0] : rows[-1] + 1, : rows[-1] + 1] = _kernel(points[rows], points[: rows[-1] + 1])

    list(ahead(fill, chunks(np.arange(count), 400)))
    return kernel


def _log_probabilities(scores: Array, power: float, new: float) -> Array:
    """With a last column for a new class."""
    logs = np.log(np.column_stack([np.maximum(scores, 0), np.full(len(scores), new, np.float32)]) + FLOOR)
    return log_softmax(np.float32(power) * logs, axis=1)


def _calibrate(scores: Array, usage: Array) -> Array:
    alone = (usage > 0).sum(axis=0) < 2
    truth = np.column_stack([usage * ~alone, usage @ alone])[:: len(usage) // 1000 + 1]
    scores = scores[:: len(usage) // 1000 + 1]

    def loss(values: Array) -> float:
        strain = 10 * np.square(np.log(values / USUAL)).sum()
        return float(strain - (truth * _log_probabilities(scores, *values)).sum(dtype=float))

    bounds = [(1, 5), (LEAST_NOVELTY, 0.5)]
    return minimize(loss, USUAL, method="Nelder-Mead", bounds=bounds, options={"xatol": 0.02, "fatol": 0.5}).x


def affinity(space: Vectors, testimony: Testimony, frequency: Array, monitor: Monitor) -> Affinity:
    shape = testimony.usage.shape
    labelled = np.flatnonzero(testimony.labelled)
    if not len(labelled):
        return Affinity(csr_array(shape, dtype=np.float32), np.ones(shape[0]))
    teachers = np.sort(labelled[np.argsort(-frequency[labelled], kind="stable")[:MOST_TEACHERS]])
    usage, known = testimony.usage[teachers].toarray(), space[teachers]
    targets = usage / (usage.sum(axis=0) + 1) ** np.float32(BALANCE)
    kernel = _lower_kernel(known, len(teachers))
    with threadpool_limits(2):  # The same number on any machine, so that the sums are too.
        duals, left_out = ridge(kernel, np.full(len(teachers), PENALTY), targets)
    power, new = _calibrate(left_out, usage)

    def judged(verbs: Array, scores: Array) -> tuple[Array, csr_array, Array]:
        chances = np.exp(_log_probabilities(scores, power, new))
        allowed = testimony.denied[verbs].toarray() == 0
        rows, columns = largest(np.where(allowed, scores, -np.inf), KEPT)
        return verbs, table((chances[:, :-1] * allowed)[rows, columns], verbs[rows], columns, shape), chances[:, -1]

    others = chunks(np.setdiff1d(np.arange(shape[0]), teachers), 1000)
    results = ahead(lambda verbs: judged(verbs, _kernel(space[verbs], known) @ duals), others)
    classes, novelty = csr_array(shape, dtype=np.float32), np.zeros(shape[0])
    for done, (verbs, likely, new_class) in enumerate(chain([judged(teachers, left_out)], results)):
        monitor.progress("comparing verbs", done / (len(others) + 1))
        classes, novelty[verbs] = classes + likely, new_class
    return Affinity(classes, novelty)
