"""Independent Dirichlet-process mixtures over bags of features."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array
from scipy.special import gammaln

from core.arrays import Array
from core.induction.stepwise.kernels import Bags, Prior, draw_bags
from core.induction.team import Team

_TABULATED = 2**20
_CELLS_AT_A_TIME = 2**27  # Words of bags by components, between two chances to report progress and to cancel.


def pool(bags: csr_array, pools: Array, count: int) -> csr_array:
    """Add each row of `bags` to the row that `pools` names for it."""
    return csr_array((np.ones(len(pools), bags.dtype), (pools, np.arange(len(pools)))), (count, len(pools))) @ bags


class Mixtures:
    """`seats` holds the component of each bag within its group, or -1 before it is first drawn."""

    def __init__(
        self,
        bags: csr_array,
        groups: Array,
        priors: tuple[float, float],
        components: int,
        seats: Array,
        team: Team,
        seated: csr_array | None = None,
        biases: csr_array | None = None,
    ) -> None:
        """`groups` is sorted, and `priors` are the concentration and beta.

        A lone group may have first components that always exist, each holding a row of `seated` as if it were a bag,
        and `biases`: a log factor for each bag in each of those components.
        """
        self.seats = seats.astype(np.int32)
        self._matrix, self._groups, self._team = bags, groups.astype(np.int64), team
        outcomes = max(bags.shape[1], 1)
        self._seated = csr_array((0, bags.shape[1])) if seated is None else seated
        self._biases = csr_array((len(groups), components)) if biases is None else biases

        count = self._groups.max(initial=0) + 1
        words, group_words = bags.indices, np.array([bags.shape[1]])
        if count > 1:
            owners = np.repeat(self._groups, np.diff(bags.indptr))
            pairs, words = np.unique(owners * outcomes + bags.indices, return_inverse=True)
            firsts = np.searchsorted(pairs, np.arange(count + 1) * outcomes)
            words, group_words = words - firsts[owners], np.diff(firsts)
        self._bags = Bags(
            *(np.searchsorted(groups, np.arange(count + 1)), group_words),
            *(bags.indptr.astype(np.int64), words.astype(np.int32), bags.data.astype(np.int64)),
            *(self._biases.indptr.astype(np.int64), self._biases.indices.astype(np.int32), self._biases.data),
        )
        concentration, beta = map(float, priors)
        steps = np.arange(min(bags.sum() + len(groups) + self._seated.sum() + 2, _TABULATED), dtype=np.float64)
        self._prior = Prior(
            *(concentration, beta, outcomes * beta, components, self._seated.T.toarray(order="C").astype(np.int64)),
            *(gammaln(beta + steps), gammaln(outcomes * beta + steps), np.log(steps.clip(min=1))),
        )

    def sweep(self, key: np.uint64) -> Iterator[float]:
        """Draw every bag once, yielding the fraction done along the way."""
        bags = len(self.seats)
        stride = max(_CELLS_AT_A_TIME * bags // ((self._matrix.nnz + 4 * bags) * self._prior.components), 1)
        for start in range(0, bags, stride):
            self._team.run(draw_bags, self._bags, self._prior, self.seats, start, start + stride, key)
            yield min(start + stride, bags) / bags

    def components(self) -> tuple[Array, Array]:
        """The group of each component in use, and each bag's place among these."""
        cells, places = np.unique(self._groups * self._prior.components + self.seats, return_inverse=True)
        return cells // self._prior.components, places

    def log_likelihood(self) -> float:
        """The log probability of the bags and their seats, with the biases' factors."""
        prior, fixed = self._prior, self._seated.shape[0]
        groups, places = self.components()
        counts, members = pool(self._matrix, places, len(groups)), np.bincount(places)
        seats = np.zeros(len(groups), np.int64)
        seats[places] = self.seats
        seated = self._seated.copy()
        seated.resize(prior.components, seated.shape[1])
        words = log_evidence(counts + seated[seats], prior.beta) - log_evidence(seated[seats], prior.beta)
        opened = seats >= fixed
        seating = np.sum(gammaln(members + ~opened)) + opened.sum() * np.log(prior.concentration)
        mass = prior.concentration + fixed
        seating += np.sum(gammaln(mass) - gammaln(mass + np.diff(self._bags.group_offsets)))
        biases = self._biases.tocoo()
        return float(words + seating + biases.data[self.seats[biases.row] == biases.col].sum())


def log_evidence(counts: csr_array, beta: float) -> float:
    """The log probability of each row's words under a symmetric Dirichlet-multinomial, summed over the rows."""
    total_beta = max(counts.shape[1], 1) * beta
    cells = np.sum(gammaln(counts.data + beta) - gammaln(beta))
    return float(cells + np.sum(gammaln(total_beta) - gammaln(total_beta + counts.sum(axis=1))))
