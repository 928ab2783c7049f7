"""One Markov chain of the joint model."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from scipy.special import gammaln

from core.arrays import Array
from core.induction.draws import log_rises
from core.induction.joint import kernels
from core.induction.joint.layout import deal, frequencies, lay_out
from core.induction.joint.moves import record_moves
from core.induction.joint.tables import list_cells, observations, seeded_tables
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
        frequency, verbs = frequencies(instances, heartbeat), len(instances.lemmas)
        self._seeds = observations(supervision, frequency)
        tables, self._row_of = seeded_tables(self._seeds, verbs, *priors, frequency)
        self._tables = tables
        rare, most = self._row_of[verbs:] >= tables.first_rare, min(_CELLS_AT_A_TIME // tables.width, 2**18)
        self._order, self._rounds = deal(instances, rare, 1 if self._serial else ROUNDS, most, heartbeat)
        self._corpus = lay_out(instances, self._row_of, self._order, self._rounds, supervision, heartbeat)
        self._scratch = [kernels.new_scratch(tables) for _ in range(team.size)]

        prior = self._seeds[:verbs].sum(axis=1) + tables.clusters * tables.alpha
        self._constant = np.sum(gammaln(prior) - gammaln(prior + frequency[:verbs])) - self._log_masses()

        self._clusters, self._spare = clusters.astype(np.int16)[self._order], np.full(len(instances), -1, np.int16)
        for start, stop in self._rounds:
            team.run(record_moves, tables, self._corpus, self._spare, self._clusters, start, stop)
            heartbeat()

    def sweep(self, key: np.uint64) -> Iterator[float]:
        """Draw every instance once, yielding the fraction done along the way."""
        for done, (start, stop) in enumerate(self._rounds, 1):
            work = self._tables, self._corpus, self._clusters, self._spare, start, stop
            if self._serial:
                kernels.draw_in_turn(*work, key, self._scratch[0])
            else:
                self._team.run(self._draw_share, work, key)
                self._team.run(record_moves, *work)
            yield done / len(self._rounds)
        self._clusters, self._spare = self._spare, self._clusters

    def _draw_share(self, work: tuple[Any, ...], key: np.uint64, member: int, members: int) -> None:
        kernels.draw_together(*work, key, self._scratch[member], member, members)

    def clusters(self) -> Array:
        """The cluster of each instance, in the order in which they were given."""
        clusters = np.empty_like(self._clusters)
        clusters[self._order] = self._clusters
        return clusters

    def _cells(self) -> Iterator[tuple[Array, Array]]:
        """The places and the masses of the cells that are not empty, some at a time."""
        fours, start = self._tables.codes.view(np.uint64), 0
        while start < len(fours):
            self._heartbeat()
            cells, masses = np.empty(2**18, np.int64), np.empty(2**18)
            found, start = list_cells(self._tables, fours, start, cells, masses)
            yield cells[:found], masses[:found]

    def _log_masses(self) -> float:
        """The terms of the log-likelihood that change with the counts."""
        tables = self._tables
        total = -np.sum(gammaln(tables.sizes[: tables.clusters] + tables.total_beta))
        for cells, masses in self._cells():
            verbs = np.searchsorted(cells, tables.first_feature)
            total += log_rises(masses[:verbs], tables.alpha) + log_rises(masses[verbs:], tables.beta)
        return float(total)

    def log_likelihood(self) -> float:
        """The log probability of the corpus's features and clusters, given the seeds, with the vetoes' factors."""
        corpus, total = self._corpus, self._constant + self._log_masses()
        if len(corpus.vetoes):
            broken = np.repeat(self._clusters, np.diff(corpus.veto_offsets)) == corpus.veto_clusters
            total -= corpus.vetoes[broken].sum()
        return float(total)

    def counts(self) -> tuple[csr_array, csr_array]:
        """Verbs by clusters and features by clusters, over the corpus alone."""
        tables, verbs = self._tables, self._tables.first_feature // self._tables.width
        cells, masses = map(np.concatenate, zip(*self._cells(), strict=True))
        table = csr_array((masses, divmod(cells, tables.width)), shape=self._seeds.shape)
        table = (table[self._row_of // tables.width] - self._seeds).rint().astype(np.int32)
        return table[:verbs], table[verbs:]
