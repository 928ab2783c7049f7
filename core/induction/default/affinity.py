"""The classes that a verb is likely to have, judged from the labelled verbs that it resembles.

Kernel ridge regression scores each class. How the terms of `membership` turn that into probabilities, and how well a
class must fit to beat "some class that no seed names", are learned by leaving each labelled verb out in turn.
"""

from dataclasses import dataclass
from itertools import chain

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.sparse import csr_array
from scipy.special import expit, log_expit, logsumexp
from threadpoolctl import threadpool_limits

from core.arrays import Array
from core.induction.default.logit import fit_logit
from core.induction.default.membership import TERMS, Members, likeness
from core.induction.default.ridge import ridge
from core.induction.default.space import Vectors
from core.induction.default.tables import chunks, largest, scaled, table
from core.induction.default.testimony import Testimony
from core.induction.team import ahead
from core.monitor import Monitor

KEPT = 6  # Classes for each verb.
MOST_TEACHERS = 6000  # The regression is cubic in these; the commonest labelled verbs are taken.
MOST_CASES = 1000  # Of them, to learn the terms' weights from.
PENALTY = 0.45
BALANCE = 0.25  # Large classes are damped by this power of their size.
STANDING = 0.3  # A member stands for its class by this power of the class's share in its use.
USUAL_BAR, BAR_SPREAD = 1.5, 0.7
COMMONEST = 1500  # Verbs that stand for all, in setting the bar.


@dataclass
class Affinity:
    classes: csr_array  # Verbs by classes. A labelled verb's own labels have no part in its row.
    novelty: Array  # The probability that the verb is in none of the classes.


def _kernel(rows: Vectors, columns: Vectors) -> Array:
    return np.square(likeness(rows.against(columns)))


def _lower_kernel(points: Vectors, count: int) -> Array:
    """Of the points with themselves, filled in on and below the diagonal."""
    kernel = np.zeros((count, count), np.float32)

    def fill(rows: Array) -> None:
        kernel[rows[0] : rows[-1] + 1, : rows[-1] + 1] = _kernel(points[rows], points[: rows[-1] + 1])

    list(ahead(fill, chunks(np.arange(count), 400)))
    return kernel


def _calibrate(terms: Array, truth: Array) -> Array:
    step = len(truth) // MOST_CASES + 1
    cases = np.repeat(np.arange(0, len(truth), step), truth.shape[1])
    weights = fit_logit(terms[::step].reshape(-1, len(TERMS)), cases, truth[::step].ravel(), TERMS.values())
    return weights.astype(np.float32)


def _bar(of_members: Array, weights: Array, of_any: Array) -> float:
    """The fit to the classes at which a verb is as likely to be in one as not.

    Seeds never show a verb that is in no class. So this is the bar under which the members' fits are likeliest, as
    draws from any verbs' fits that passed it.
    """

    def loss(bar: float) -> float:
        chances = log_expit(of_members - bar) - np.log(expit(of_any - bar).mean())
        return ((bar - USUAL_BAR) / BAR_SPREAD) ** 2 / 2 - weights @ chances

    return minimize_scalar(loss, bounds=(-10, 10)).x


def affinity(space: Vectors, testimony: Testimony, frequency: Array, monitor: Monitor) -> Affinity:
    shape = testimony.usage.shape
    if not testimony.labelled.any():
        return Affinity(csr_array(shape, dtype=np.float32), np.ones(shape[0]))
    met = np.flatnonzero((frequency > 0) | testimony.labelled)
    met = met[np.argsort(-frequency[met], kind="stable")]
    teachers = np.sort(met[testimony.labelled[met]][:MOST_TEACHERS])
    usage, known = testimony.usage[teachers].toarray(), space[teachers]
    targets = usage / (usage.sum(axis=0) + 1) ** np.float32(BALANCE)
    kernel = _lower_kernel(known, len(teachers))
    with threadpool_limits(2):  # The same number on any machine, so that the sums are too.
        duals, left_out = ridge(kernel, np.full(len(teachers), PENALTY), targets)

    standing = usage**STANDING
    sums = known.mixed(csr_array(standing.T))
    products = known.against(sums) - standing * known.beside(known)[:, None]
    members = Members.of(standing, products)
    own_terms, truth = members.without(standing, products).terms(left_out, products), usage * (members.count > 1)
    weights = _calibrate(own_terms, truth)

    def judged(verbs: Array, terms: Array) -> tuple[Array, csr_array, Array]:
        scores = terms @ weights
        fit = logsumexp(scores, axis=1)
        chances = np.exp(scores - fit[:, None]) * (testimony.denied[verbs].toarray() == 0)
        rows, columns = largest(chances, KEPT)
        return verbs, table(chances[rows, columns], verbs[rows], columns, shape), fit

    def judge(verbs: Array) -> tuple[Array, csr_array, Array]:
        points = space[verbs]
        return judged(verbs, members.terms(_kernel(points, known) @ duals, points.against(sums)))

    others = chunks(np.setdiff1d(np.arange(shape[0]), teachers), 1000)
    classes, fits = csr_array(shape, dtype=np.float32), np.zeros(shape[0])
    for done, (verbs, likely, fit) in enumerate(chain([judged(teachers, own_terms)], ahead(judge, others))):
        monitor.progress("comparing verbs", done / (len(others) + 1))
        classes, fits[verbs] = classes + likely, fit
    odds = fits - _bar(fits[teachers], truth.sum(axis=1), fits[met[:COMMONEST]])
    return Affinity(scaled(classes, expit(odds)), expit(-odds))
