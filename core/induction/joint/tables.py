"""The state of a chain, and the kernels that keep its counts.

Features and verbs are rows of one table, features first. A cell's *mass* is its count, plus what the seeds observe,
plus its prior (beta or alpha). Its *code* is a byte that bounds the mass from above: mass <= prior * 2**(code * step).
"""

import math
from typing import NamedTuple

import numpy as np
from numba import njit
from scipy.sparse import vstack

from core.arrays import Array
from core.induction.joint.lanes import LANES, prefetch
from core.induction.supervision import Supervision

LONGEST = 32  # The most features that an instance can have and still be drawn from the codes.
CACHE_LINE = 64
_BIN_BITS = 16  # Masses whose float32 forms differ only in so many low bits share a code.
_ONE = 127 << 23  # The bits of a float32 1.


class Corpus(NamedTuple):
    """Instance `i` is `rows[offsets[i]:offsets[i + 1]]`: the row of its verb, then those of its features in order."""

    offsets: Array
    rows: Array
    veto_offsets: Array  # Empty if no instance has a veto.
    veto_clusters: Array
    vetoes: Array


class Tables(NamedTuple):
    clusters: int
    features: int
    width: int  # `clusters`, rounded up to whole vectors.
    alpha: float
    beta: float
    step: float
    counts: Array  # Rows by `width`, flat.
    codes: Array
    seed_starts: Array  # Where each row lies in `seeds`. Rows without seeds share the zeros at its start.
    seeds: Array
    sizes: Array  # The features counted in each cluster.
    prior_sizes: Array  # What the seeds and beta add to them.
    log_sizes: Array  # Of the two together, in base 2.
    code_of_bin: Array
    repeat_codes: Array  # `[r, code]`: what a code gains when `r` is added to its mass.


def aligned_zeros(size: int, dtype: type) -> Array:
    memory = np.zeros(size * np.dtype(dtype).itemsize + CACHE_LINE, np.uint8)
    return memory[-memory.ctypes.data % CACHE_LINE :].view(dtype)[:size]


def empty_tables(supervision: Supervision, alpha: float, beta: float, commonest: int) -> Tables:
    """Tables that hold the seeds alone. No row will be counted more than `commonest` times."""
    features, clusters = supervision.features.shape
    width = -(-clusters // LANES) * LANES
    observed = vstack([supervision.features, supervision.verbs], format="csr")
    rows, cells = observed.shape[0], observed.tocoo()
    seeded = np.diff(observed.indptr) > 0
    seed_starts = np.cumsum(seeded) * seeded * width
    seeds = np.zeros((seeded.sum() + 1) * width, np.float32)
    seeds[seed_starts[cells.row] + cells.col] = cells.data
    prior_sizes = np.ones(width)
    prior_sizes[:clusters] = max(features, 1) * beta + supervision.features.sum(axis=0)

    octaves = math.log2(1 + (commonest + float(seeds.max())) / min(alpha, beta)) + 0.1
    step = max(octaves / 255, 1 / 16)
    bins = (_ONE + (np.arange((int(octaves) + 2) << (23 - _BIN_BITS), dtype=np.int32) << _BIN_BITS)).view(np.float32)
    code_of_bin = np.ceil(np.log2(bins.astype(np.float64)) / step).clip(max=255).astype(np.uint8)
    gains = np.log2(1 + np.arange(LONGEST)[:, None] / (beta * 2 ** (np.arange(256) * step)))
    tables = Tables(
        *(int(clusters), int(features), int(width), float(alpha), float(beta), step),
        *(aligned_zeros(rows * width, np.int32), aligned_zeros(rows * width, np.uint8), seed_starts, seeds),
        *(aligned_zeros(width, np.int64), prior_sizes, aligned_zeros(width, np.float32)),
        *(code_of_bin, np.ceil(gains / step).astype(np.int16)),
    )
    _code_cells(tables, cells.row.astype(np.int64), cells.col.astype(np.int64))
    return tables


@njit(inline="always")
def seeds_at(tables: Tables, row: int, cluster: int) -> float:
    return tables.seeds[np.uint64(tables.seed_starts[row] + cluster)]


@njit(inline="always")
def _count(tables: Tables, row: int, cluster: int, change: int, per_prior: np.float32) -> None:
    cell = np.uint64(np.int64(row) * tables.width + cluster)
    count = tables.counts[cell] + change
    tables.counts[cell] = count
    ratio = np.float32((np.float32(count) + seeds_at(tables, row, cluster)) * per_prior + np.float32(1))
    place = (ratio.view(np.int32) - _ONE + (1 << _BIN_BITS) - 1) >> _BIN_BITS
    tables.codes[cell] = tables.code_of_bin[np.uint64(place)]


@njit(cache=True, nogil=True, _nrt=False)
def _code_cells(tables: Tables, rows: Array, clusters: Array) -> None:
    for cell in range(len(rows)):
        prior = tables.beta if rows[cell] < tables.features else tables.alpha
        _count(tables, rows[cell], clusters[cell], 0, np.float32(1 / prior))


@njit(inline="always")
def count_instance(tables: Tables, corpus: Corpus, instance: int, cluster: int, change: int) -> None:
    start, stop = corpus.offsets[instance], corpus.offsets[instance + 1]
    _count(tables, corpus.rows[start], cluster, change, np.float32(1 / tables.alpha))
    for place in range(start + 1, stop):
        _count(tables, corpus.rows[np.uint64(place)], cluster, change, np.float32(1 / tables.beta))
    tables.sizes[cluster] += change * (stop - start - 1)


@njit(inline="always")
def refresh_size(tables: Tables, cluster: int) -> None:
    tables.log_sizes[cluster] = np.log2(tables.sizes[cluster] + tables.prior_sizes[cluster])


@njit(cache=True, nogil=True, error_model="numpy")
def record_moves(
    tables: Tables, corpus: Corpus, before: Array, after: Array, start: int, stop: int, member: int, members: int
) -> None:
    """Count instances in their clusters `after` instead of `before`, where -1 is no cluster.

    Each member of a team writes the cells of its own clusters, a cache line of codes at a time.
    """
    owned = np.zeros(tables.clusters + 1, np.uint8)
    for cluster in range(tables.clusters):
        owned[cluster] = cluster // CACHE_LINE % members == member
    work, total = np.empty(2 * (stop - start) + 1, np.int64), 0
    for instance in range(start, stop):
        moved = before[instance] != after[instance]
        work[total] = 2 * instance
        total += moved & owned[before[instance]]
        work[total] = 2 * instance + 1
        total += moved & owned[after[instance]]
    _record(tables, corpus, before, after, work[:total])
    for cluster in range(tables.clusters):
        if owned[cluster]:
            refresh_size(tables, cluster)


@njit(cache=True, nogil=True, error_model="numpy", _nrt=False)
def _record(tables: Tables, corpus: Corpus, before: Array, after: Array, work: Array) -> None:
    for item in range(len(work)):
        ahead = work[min(item + 6, len(work) - 1)]
        cluster = after[ahead >> 1] if ahead & 1 else before[ahead >> 1]
        for place in range(corpus.offsets[ahead >> 1], corpus.offsets[(ahead >> 1) + 1]):
            cell = np.int64(corpus.rows[np.uint64(place)]) * tables.width + cluster
            prefetch(tables.counts, cell)
            prefetch(tables.codes, cell)
        instance, arrives = work[item] >> 1, work[item] & 1
        count_instance(tables, corpus, instance, after[instance] if arrives else before[instance], 2 * arrives - 1)


@njit(cache=True, nogil=True, error_model="numpy")
def log_masses(tables: Tables, first: int, last: int) -> float:
    """The sum over the cells of these rows of log Γ(mass) - log Γ(mass without the count)."""
    total = 0.0
    known = np.zeros((2, 64))
    for count in range(1, known.shape[1]):
        known[0, count] = known[0, count - 1] + np.log(tables.beta + count - 1)
        known[1, count] = known[1, count - 1] + np.log(tables.alpha + count - 1)
    eights = tables.codes.view(np.uint64)
    for row in range(first, last):
        is_verb = int(row >= tables.features)
        for eight in range(row * tables.width // 8, (row + 1) * tables.width // 8):
            if eights[eight]:
                for cell in range(8 * eight, 8 * eight + 8):
                    count, seeds = tables.counts[cell], seeds_at(tables, row, cell - row * tables.width)
                    if count < known.shape[1] and (seeds == 0 or count == 0):
                        total += known[is_verb, count]
                    else:
                        prior = seeds + (tables.alpha if is_verb else tables.beta)
                        total += math.lgamma(prior + count) - math.lgamma(prior)
    return total
