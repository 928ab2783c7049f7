"""A conditional logit whose weights stay near their usual values unless the evidence is strong."""

from collections.abc import Iterable

import numpy as np
from scipy.optimize import minimize

from core.arrays import Array


def fit_logit(terms: Array, cases: Array, truth: Array, priors: Iterable[tuple[float, float]]) -> Array:
    """A weight for each column of `terms`, for which `priors` has the usual value and the spread.

    Rows with the same number in `cases`, which is sorted, compete. `truth` is the weight of the evidence for each row.
    """
    usual, spread = np.array(list(priors)).T
    if not len(cases):
        return usual
    _, starts, cases = np.unique(cases, return_index=True, return_inverse=True)
    base, terms, weights = terms @ usual, terms * spread, np.add.reduceat(truth, starts)[cases]

    def loss(strays: Array) -> tuple[float, Array]:
        scores = base + terms @ strays
        scores -= np.maximum.reduceat(scores, starts)[cases]
        scores -= np.log(np.add.reduceat(np.exp(scores), starts))[cases]
        return strays @ strays / 2 - truth @ scores, strays + (weights * np.exp(scores) - truth) @ terms

    return usual + spread * minimize(loss, np.zeros(len(usual)), jac=True, method="BFGS", options={"gtol": 0.1}).x
