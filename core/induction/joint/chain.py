"""One Markov chain of the joint model."""

from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array
from scipy.special import gammaln

from core.arrays import Array
from core.induction.joint import kernels
from core.induction.joint.layout import deal, lay_out
from core.induction.joint.tables import empty_tables, log_masses, record_moves
from core.induction.supervision import Supervision
from core.induction.team import Team
from core.syntax.instances import Instances

SERIAL_INSTANCES = 20_000  # Up to here, threads gain too little to be worth an approximation.
ROUNDS = 16
_CELLS_AT_A_TIME = 2**27  # Clusters by instances, or by rows, between two chances to report progress and to cancel.


class Chain:
    """Holds a cluster for each instance, and draws them anew a sweep at a time.

    A serial chain is an exact Gibbs sampler. Otherwise a sweep has rounds, in which the team draws instances from the
    counts as they stood when the round began. The rounds depend on the data alone, so any team gives the same result.
    """

    def __init__(
        self,
        instances: Instances,
        supervision: Supervision,
        priors: tuple[float, float],
        clusters: Array,
        team: Team,
        serial: bool | None = None,
        heartbeat: Callable[[], None] = lambda: None,
    ) -> None:
        """`priors` are alpha and beta. `heartbeat` is called often during work that is not a sweep."""
        self._team, self._heartbeat = team, heartbeat
        self._serial = len(instances) <= SERIAL_INSTANCES if serial is None else serial
        most = min(_CELLS_AT_A_TIME // supervision.verbs.shape[1], 2**18)
        self._order, starts = deal(instances, max(-(-len(instances) // most), 1 if self._serial else ROUNDS))
        self._rounds = list(pairwise(starts.tolist()))
        heartbeat()
        self._corpus = lay_out(instances, self._order, supervision)
        heartbeat()
        frequency = np.zeros(len(instances.vocabulary) + len(instances.lemmas), np.int64)
        np.add.at(frequency, self._corpus.rows, 1)
        self._tables = empty_tables(supervision, *priors, int(frequency.max(initial=0)))
        prior = supervision.verbs.sum(axis=1) + self._tables.clusters * self._tables.alpha
        self._verb_term = float(np.sum(gammaln(prior) - gammaln(prior + frequency[len(instances.vocabulary) :])))

        self._clusters, self._spare = clusters.astype(np.int16)[self._order], np.full(len(instances), -1, np.int16)
        for start, stop in self._rounds:
            team.run(record_moves, self._tables, self._corpus, self._spare, self._clusters, start, stop)
            heartbeat()

    def sweep(self, key: np.uint64) -> Iterator[float]:
        """Draw every instance once, yielding the fraction done along the way."""
        for done, (start, stop) in enumerate(self._rounds, 1):
            work = self._tables, self._corpus, self._clusters, self._spare, start, stop
            if self._serial:
                kernels.draw_in_turn(*work, key)
            else:
                self._team.run(kernels.draw_together, *work, key)
                self._team.run(record_moves, *work)
            yield done / len(self._rounds)
        self._clusters, self._spare = self._spare, self._clusters

    def clusters(self) -> Array:
        """The cluster of each instance, in the order in which they were given."""
        clusters = np.empty_like(self._clusters)
        clusters[self._order] = self._clusters
        return clusters

    def _spans(self) -> Iterator[tuple[int, int]]:
        rows, stride = len(self._tables.seed_starts), _CELLS_AT_A_TIME // self._tables.width
        for first in range(0, rows, stride):
            self._heartbeat()
            yield first, min(first + stride, rows)

    def log_likelihood(self) -> float:
        """The log probability of the corpus's features and clusters, given the seeds, with the vetoes' factors."""
        tables, corpus = self._tables, self._corpus
        total = self._verb_term + sum(log_masses(tables, *span) for span in self._spans())
        total += np.sum(gammaln(tables.prior_sizes) - gammaln(tables.prior_sizes + tables.sizes))
        if len(corpus.vetoes):
            total -= corpus.vetoes[
                np.repeat(self._clusters, np.diff(corpus.veto_offsets)) == corpus.veto_clusters
            ].sum()
        return float(total)

    def counts(self) -> tuple[csr_array, csr_array]:
        """Verbs by clusters and features by clusters, over the corpus alone."""
        tables, width = self._tables, self._tables.width
        cells = np.concatenate(
            [
                first * width + np.flatnonzero(tables.codes[first * width : last * width] > 0)
                for first, last in self._spans()
            ]
        )
        table = csr_array(
            (tables.counts[cells], divmod(cells, width)), shape=(len(tables.seed_starts), tables.clusters)
        )
        table.eliminate_zeros()
        return table[tables.features :], table[: tables.features]
