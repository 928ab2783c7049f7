"""One verb's mixture: restarts, and the choice of how many senses it has."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from scipy.special import chdtri

from core.arrays import Array
from core.induction.em import kernels
from core.induction.em.variables import Coding

MOST_SENSES = 12  # Where the data choose.
SIGNIFICANCE = 0.05  # Of the likelihood-ratio test for one more sense.
LEAST_GAIN = 0.01  # Log-likelihood for each instance.
TRIAL_RESTARTS = 4  # For each number of senses that is tried.
TRIAL_ROUNDS = 50  # A fit that stops early understates what one more sense gains.


class Effort(NamedTuple):
    rounds: int = 20
    tolerance: float = 0.001
    restarts: int = 30


class Mixture(NamedTuple):
    priors: Array
    tables: Array  # Values by senses.
    curve: Array  # The log-likelihood after each round.


@dataclass
class Sample:
    """A verb's distinct observations and its seeds, a row each.

    `allowed` and `start` have a column for each sense that something is known of, and a last one for any other.
    """

    coding: Coding
    weights: Array
    allowed: Array
    start: Array  # How much of a row's weight a sense may start with.
    steady: int  # So many of the first senses start without chance.

    def fit(
        self, senses: int, evenness: float, effort: Effort, random: Generator, pulse: Callable[[], None]
    ) -> Mixture:
        """The likeliest of the restarts."""
        columns = np.minimum(np.arange(senses), self.start.shape[1] - 1)
        allowed = np.ascontiguousarray(self.allowed[:, columns])
        weights = np.where(allowed.any(axis=1), self.weights, 0.0)
        allowed[weights == 0] = True
        start = np.ascontiguousarray(self.start[:, columns] * allowed * weights[:, None])

        def climb() -> Mixture:
            pulse()
            chance = random.standard_exponential(start.shape)
            chance[:, : self.steady] = 1
            shares = start * chance / np.maximum((chance * allowed).sum(axis=1, keepdims=True), 1e-300)
            data = self.coding.values, self.coding.bounds, weights, allowed
            return Mixture(*kernels.climb(*data, shares, evenness, effort.rounds, effort.tolerance))

        restarts = effort.restarts if senses > max(self.steady, 1) else 1
        return max((climb() for _ in range(restarts)), key=lambda mixture: mixture.curve[-1])

    def likeliest_count(self, least: int, effort: Effort, random: Generator, pulse: Callable[[], None]) -> int:
        """Add senses while each gains more likelihood than chance would give its parameters, and enough to matter."""
        values = self.coding.values
        effort = Effort(TRIAL_ROUNDS, effort.tolerance, TRIAL_RESTARTS)
        parameters = 1 + len(np.unique(values[values >= 0])) - (values >= 0).any(axis=0).sum()
        price = max(chdtri(parameters, SIGNIFICANCE) / 2, LEAST_GAIN * self.weights.sum())
        best = -np.inf
        for senses in count(least):
            score = self.fit(senses, 0.0, effort, random, pulse).curve[-1] - senses * price
            if score <= best or senses > max(least, MOST_SENSES):
                break
            best = score
        return senses - 1
