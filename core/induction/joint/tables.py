"""The counts of a chain, as a table with a row for each verb and feature and a column for each cluster.

A cell's *mass* is its count plus what the seeds observe. Its *code* is a 16-bit logarithm that bounds the mass from
above: mass + prior <= prior * 2**(code / OCTAVE), where the prior is alpha or beta. Counts up to about 150 have a code
each, so all but the commonest features need their codes alone. A row is named by the flat place of its first cell.
"""

from typing import NamedTuple

import numpy as np
from numba import njit
from scipy.sparse import csr_array, vstack

from core.arrays import Array
from core.compiling import kernel
from core.errors import LimitError
from core.induction.joint.lanes import BLOCK
from core.induction.supervision import Supervision

OCTAVE = 128
CACHE_LINE = 64
_BIN_BITS = 10  # How much of a float's fraction decides its code.
_CODE_OF_BIN = np.ceil(OCTAVE * np.log2(1 + np.arange(2**_BIN_BITS) / 2**_BIN_BITS)).astype(np.uint8)


class Tables(NamedTuple):
    clusters: int
    width: int  # `clusters`, rounded up to whole blocks.
    first_feature: int  # The verbs come before this row.
    first_rare: int  # The rows before this one have `masses`.
    alpha: float
    beta: float
    total_beta: float
    masses: Array
    codes: Array
    count_of_code: Array
    sizes: Array  # The mass of each cluster's features.
    log_sizes: Array  # With `total_beta`, in the unit of the codes.


def aligned_zeros(size: int, dtype: type) -> Array:
    memory = np.zeros(size * np.dtype(dtype).itemsize + CACHE_LINE, np.uint8)
    return memory[-memory.ctypes.data % CACHE_LINE :].view(dtype)[:size]


def observations(supervision: Supervision, frequency: Array) -> csr_array:
    """What the seeds add to the counts: verbs, then features, by clusters.

    They are rounded just enough for every sum of masses to be exact, and so the same in whatever order it was made.
    """
    seeds = vstack([supervision.verbs, supervision.features], format="csr")
    grain = 2 * np.spacing(seeds.sum() + frequency.sum() + 1.0)
    return (seeds / grain).rint() * grain


def seeded_tables(observed: csr_array, verbs: int, alpha: float, beta: float, frequency: Array) -> tuple[Tables, Array]:
    """Tables that hold the seeds alone, and the row of each verb and then of each feature.

    `frequency` counts these in the corpus. Frequent features lie together, to stay in the processor's caches.
    """
    clusters, seeds = observed.shape[1], observed.tocoo()
    width = -(-int(clusters) // BLOCK) * BLOCK
    if len(frequency) * width >= 2**32:
        raise LimitError(f"A vocabulary of {len(frequency):,} features and verbs is too large. Raise `min_count`.")
    small = [code_of(float(count), 1 / beta) for count in range(2 * OCTAVE)]
    own_codes = small[: np.argmin(np.append(np.diff(small), 0) > 0) + 1]
    count_of_code = np.zeros(own_codes[-1] + 1)
    count_of_code[own_codes] = np.arange(len(own_codes))
    rank = -frequency.astype(np.int64)
    rank[seeds.row] = np.minimum(rank[seeds.row], -len(own_codes))
    rank[:verbs] = np.iinfo(np.int64).min
    common, rows = int(np.sum(rank <= -len(own_codes))), np.empty(len(rank), np.uint32)
    rows[np.argsort(rank, kind="stable")] = np.arange(len(rank)) * width

    sizes = aligned_zeros(width, np.float64)
    np.add.at(sizes, seeds.col[seeds.row >= verbs], seeds.data[seeds.row >= verbs])
    tables = Tables(
        *(int(clusters), width, int(verbs) * width, common * width),
        *(float(alpha), float(beta), max(len(rows) - verbs, 1) * float(beta)),
        *(aligned_zeros(common * width, np.float64), aligned_zeros(len(rows) * width, np.int16), count_of_code),
        *(sizes, aligned_zeros(width, np.float64)),
    )
    _set_cells(tables, rows[seeds.row] + seeds.col.astype(np.uint64), seeds.data)
    return tables, rows


@njit(cache=True, nogil=True)
def code_of(mass: float, per_prior: float) -> int:
    bins = (np.float64(mass * per_prior + 1).view(np.int64) - (1023 << 52) - 1 >> 52 - _BIN_BITS) + 1
    return (bins >> _BIN_BITS) * OCTAVE + _CODE_OF_BIN[bins & 2**_BIN_BITS - 1]


@njit(inline="always")
def rare_mass(tables: Tables, cell: np.uint64) -> float:
    return tables.count_of_code[np.uint16(tables.codes[cell])]


@njit(inline="always")
def mass_at(tables: Tables, cell: np.uint64) -> float:
    return tables.masses[cell] if np.int64(cell) < tables.first_rare else rare_mass(tables, cell)


@kernel
def _set_cells(tables: Tables, cells: Array, masses: Array) -> None:
    for place, cell in enumerate(cells):
        tables.masses[cell] = masses[place]
        tables.codes[cell] = code_of(masses[place], 1 / (tables.alpha if cell < tables.first_feature else tables.beta))


@kernel
def list_cells(tables: Tables, fours: Array, start: int, cells: Array, masses: Array) -> tuple[int, int]:
    """Fill `cells` and `masses` with the cells that are not empty, and give their number and where to go on.

    `fours` is the codes as 64-bit words, in which `start` is a place.
    """
    found = 0
    for four in range(start, len(fours)):
        if fours[np.uint64(four)]:
            if found + 4 > len(cells):
                return found, four
            for cell in range(4 * four, 4 * four + 4):
                cells[found], masses[found] = cell, mass_at(tables, np.uint64(cell))
                found += masses[found] > 0
    return found, len(fours)
