"""Counting and trimming sparse tables."""

import numpy as np
from scipy.sparse import csr_array

from core.arrays import Array

BATCH = 4_000_000
CAPACITY = 12_000_000


class Tally:
    """Counts pairs of numbers. Exact up to `CAPACITY` distinct pairs; past that, the rarest are forgotten."""

    def __init__(self) -> None:
        self._table = csr_array((0, 0), dtype=np.int32)
        self._waiting: list[Array] = []
        self._size = 0

    def add(self, rows: Array, columns: Array) -> None:
        self._waiting.append(rows.astype(np.int64) << 32 | columns)
        self._size += len(rows)
        if self._size > BATCH:
            self._merge()

    def table(self, shape: tuple[int, int]) -> csr_array:
        self._merge()
        self._table.resize(shape)
        return self._table

    def _merge(self) -> None:
        if not self._size:
            return
        keys, counts = np.unique(np.concatenate(self._waiting), return_counts=True)
        self._waiting, self._size = [], 0
        rows, columns = (keys >> 32).astype(np.int32), keys.astype(np.int32)
        shape = max(self._table.shape[0], rows[-1] + 1), max(self._table.shape[1], columns.max() + 1)
        self._table.resize(shape)
        self._table = self._table + csr_array((counts.astype(np.int32), (rows, columns)), shape=shape)
        if self._table.nnz > CAPACITY:
            self._table = keep(self._table, self._table.data > np.median(self._table.data))


def ordinals(groups: Array) -> Array:
    """For each entry of a sorted array, how many equal entries come before it."""
    places = np.arange(len(groups))
    return places - np.maximum.accumulate(np.where(np.diff(groups, prepend=-1) != 0, places, 0))


def rows_of(table: csr_array) -> Array:
    return np.repeat(np.arange(table.shape[0]), np.diff(table.indptr))


def keep(table: csr_array, kept: Array) -> csr_array:
    starts = np.concatenate([[0], np.cumsum(kept)])[table.indptr].astype(table.indptr.dtype)
    return csr_array((table.data[kept], table.indices[kept], starts), shape=table.shape)


def ranks(groups: Array, scores: Array) -> Array:
    """Each entry's place within its group, from the highest score (none is negative) down."""
    # The bits of floats that are not negative sort as the floats do, so one key does for both.
    order = np.argsort((groups.astype(np.int64) << 32) - scores.astype(np.float32).view(np.int32))
    places = np.empty(len(order), np.int64)
    places[order] = ordinals(groups[order])
    return places


def trim(table: csr_array, each: int, in_all: int, scores: Array | None = None) -> csr_array:
    """The best `each` entries of each row, and of those the `in_all` that weigh most, early ranks first."""
    places = ranks(rows_of(table), table.data if scores is None else scores)
    chosen = np.flatnonzero(places < each)
    if len(chosen) > in_all:
        chosen = chosen[np.argpartition(-table.data[chosen] / (1 + places[chosen]), in_all)[:in_all]]
    kept = np.zeros(table.nnz, bool)
    kept[chosen] = True
    return keep(table, kept)
