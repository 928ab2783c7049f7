"""Kernels that move instances from one cluster's counts to another's."""

import numpy as np
from numba import njit

from core.arrays import Array
from core.compiling import kernel
from core.induction.joint.lanes import prefetch
from core.induction.joint.layout import Corpus
from core.induction.joint.tables import CACHE_LINE, OCTAVE, Tables, code_of, rare_mass

_AHEAD = 8  # How many moves ahead memory is fetched.
_1 = np.uint64(1)


@njit(inline="always")
def fetch_masses(tables: Tables, corpus: Corpus, instance: np.uint64, cluster: np.uint16) -> None:
    place = corpus.offsets[instance]
    prefetch(tables.masses, corpus.rows[place] + cluster)
    while tables.first_feature <= corpus.rows[place + _1] < tables.first_rare:
        place += _1
        prefetch(tables.masses, corpus.rows[place] + cluster)


@kernel
def count_moves(tables: Tables, corpus: Corpus, instances: Array, clusters: Array, change: float) -> None:
    """Add `change` to the counts of each of `instances` in its entry of `clusters`."""
    per_alpha, per_beta, rows = 1 / tables.alpha, 1 / tables.beta, corpus.rows
    for item in range(len(instances)):
        ahead = instances[np.uint64(min(item + _AHEAD, len(instances) - 1))]
        place, cluster = corpus.offsets[ahead], np.uint16(clusters[ahead])
        fetch_masses(tables, corpus, ahead, cluster)
        while place == corpus.offsets[ahead] or rows[place] >= tables.first_feature:
            prefetch(tables.codes, rows[place] + cluster)
            place += _1

        start = place = corpus.offsets[instances[item]]
        cluster, per_prior = np.uint16(clusters[instances[item]]), per_alpha
        while place == start or tables.first_feature <= rows[place] < tables.first_rare:
            cell = rows[place] + cluster
            mass = tables.masses[cell] + change
            tables.masses[cell], tables.codes[cell] = mass, code_of(mass, per_prior)
            place, per_prior = place + _1, per_beta
        while rows[place] >= tables.first_rare:
            cell = rows[place] + cluster
            tables.codes[cell] = code_of(rare_mass(tables, cell) + change, per_beta)
            place += _1
        tables.sizes[cluster] += change * np.int64(place - start - _1)


@njit(inline="always")
def refresh_size(tables: Tables, cluster: int) -> None:
    tables.log_sizes[cluster] = OCTAVE * np.log2(tables.sizes[cluster] + tables.total_beta)


@njit(cache=True, nogil=True, error_model="numpy")
def record_moves(
    tables: Tables, corpus: Corpus, before: Array, after: Array, start: int, stop: int, member: int, members: int
) -> None:
    """Count instances in their clusters `after` instead of `before`, where -1 is no cluster.

    Each member of a team writes the cells of its own range of clusters, whose codes fill whole cache lines.
    """
    line = CACHE_LINE // tables.codes.itemsize
    lines = -(-tables.clusters // line)
    low, high = lines * member // members * line, min(lines * (member + 1) // members * line, tables.clusters)
    instances = np.empty(stop - start + 1, np.uint64)
    for clusters, change in ((before, -1.0), (after, 1.0)):
        found = np.uint64(0)
        for instance in range(np.uint64(start), np.uint64(stop)):
            instances[found] = instance
            owned = (low <= clusters[instance]) & (clusters[instance] < high)
            found += np.uint64(owned & (before[instance] != after[instance]))
        count_moves(tables, corpus, instances[:found], clusters, change)
    for cluster in range(low, high):
        refresh_size(tables, cluster)
