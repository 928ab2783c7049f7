"""The collapsed Gibbs draw of an instance's cluster.

Adding up the codes of an instance's rows bounds the weights of all the clusters at once. A cluster is proposed by its
bound and accepted with the probability weight / bound. That is rejection sampling, so the draw is exact.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from core.arrays import Array
from core.compiling import kernel
from core.induction.draws import scramble, uniform
from core.induction.joint import lanes
from core.induction.joint.lanes import BLOCK, LANES
from core.induction.joint.layout import Corpus
from core.induction.joint.moves import count_moves, fetch_masses, refresh_size
from core.induction.joint.tables import CACHE_LINE, OCTAVE, Tables, aligned_zeros
from core.induction.joint.weights import SMALLEST, draw_in_full, vetoes_of, weight

_BATCH = 16  # Instances pass through each stage of a draw together, so that their waits for memory overlap.
_TRIES = 16  # Proposals before every weight is worked out in full.
_AT_HAND = 2**15  # Cells.
_LOWEST, _HIGHEST = -(2**15), 2**15 - 1
_REACH = 100  # Bounds are held within 2**±_REACH of the present cluster's weight.
_1 = np.uint64(1)


class Scratch(NamedTuple):
    divisors: Array  # The code of size ** -length for each cluster, less that for the smallest one.
    amended: Array  # The same with an instance's repeats and vetoes.
    sums: Array  # Running sums over the lanes, after a zero.
    scores: Array
    # The rest have a row or an entry for each instance of a batch.
    bounds: Array
    lane_bounds: Array
    stays: Array  # The weight of the present cluster, which needs no bound.
    scales: Array  # The power of two that brings that between 1 and 2. Bounds are on this scale.
    totals: Array
    waiting: Array  # The places in the batch of the instances that are still to be drawn.
    targets: Array
    proposals: Array


def new_scratch(tables: Tables) -> Scratch:
    sizes: list[tuple[int, type]] = [(tables.width, np.int16), (tables.width, np.int16)]
    sizes += [(LANES + 1, np.float32), (tables.clusters, np.float64)]
    sizes += [(_BATCH * tables.width, np.int16), (_BATCH * LANES, np.float32)]
    sizes += [(_BATCH, kind) for kind in (np.float64, np.float64, np.float64, np.uint64, np.float32, np.uint16)]
    return Scratch(*(aligned_zeros(size, kind) for size, kind in sizes))


@kernel
def _set_divisors(tables: Tables, length: int, divisors: Array) -> float:
    """Gives the code of what all clusters have in common."""
    smallest = np.inf
    for cluster in range(tables.clusters):
        smallest = min(smallest, tables.log_sizes[cluster])
    for cluster in range(tables.clusters):
        divisors[cluster] = np.int32(max(length * (smallest - tables.log_sizes[cluster]), _LOWEST))
    for cluster in range(tables.clusters, tables.width):
        divisors[cluster] = _LOWEST
    return OCTAVE * (np.log2(tables.alpha) + length * np.log2(tables.beta)) - length * smallest


@kernel
def _amend(tables: Tables, corpus: Corpus, instance: np.uint64, divisors: Array, amended: Array) -> bool:
    """Says whether the result fits in 16 bits."""
    for cluster in range(tables.width):
        amended[cluster] = divisors[cluster]
    rows, place, repeats, room = corpus.rows, corpus.offsets[instance] + _1, 0, _HIGHEST
    while rows[place] >= tables.first_feature:
        repeats = (repeats + 1) * (rows[place] == rows[place - _1])
        if repeats:
            # log(a + b) exceeds the greater of log(a) and log(b) by a convex function of their distance: take a chord.
            added, codes = np.int32(np.ceil(OCTAVE * np.log2(repeats / tables.beta))), tables.codes[rows[place] :]
            room -= max(int(added), 0) + OCTAVE
            for cluster in range(tables.clusters):
                gap = np.int16(added - codes[cluster])
                amended[cluster] += max(gap, np.int16(0)) + max(np.int16(OCTAVE - (abs(gap) >> 2)), np.int16(16))
        place += _1
    for veto in vetoes_of(corpus, instance):
        cluster = corpus.veto_clusters[veto]
        amended[cluster] = max(amended[cluster] - int(corpus.vetoes[veto] * np.log2(np.e) * OCTAVE), _LOWEST)
    return room >= 0


@njit(inline="always")
def _bound(
    tables: Tables, rows: Array, start: np.uint64, common: int, base: Array, scratch: Scratch, slot: int
) -> float:
    """Bound each cluster's weight by the sum of `common`, `base` and the rows from `start`, and give the total."""
    sums, block = lanes.no_sums(), 0
    while block < tables.width:
        codes = lanes.add(lanes.add(lanes.spread(common), base, block), tables.codes, rows[start] + block)
        place = start + _1
        while rows[place] >= tables.first_feature:
            codes = lanes.add(codes, tables.codes, rows[place] + block)
            place += _1
        codes = lanes.at_least(codes, lanes.spread((127 - _REACH) * OCTAVE))
        lanes.store(scratch.bounds, slot * tables.width + block, codes)
        sums = lanes.add_as_floats(sums, codes)
        block += BLOCK
    lanes.store(scratch.lane_bounds, slot * LANES, sums)
    return lanes.total(sums)


@njit(inline="always")
def _bound_at(tables: Tables, scratch: Scratch, slot: np.uint64, cluster: np.unsignedinteger) -> np.float32:
    return np.int32(scratch.bounds[slot * np.uint64(tables.width) + cluster] << 16).view(np.float32)


@njit(inline="always")
def _fetch(tables: Tables, corpus: Corpus, instance: np.uint64, present: np.uint16) -> None:
    """Ask for the memory that the instance's draw will read. The commonest features' rows are always at hand."""
    rows, start = corpus.rows, corpus.offsets[instance]
    if rows[start] != rows[corpus.offsets[instance - _1]]:
        _fetch_row(tables, rows[start])
    place = corpus.offsets[instance + _1] - _1
    while rows[place] >= tables.first_feature + _AT_HAND:
        _fetch_row(tables, rows[place])
        place -= _1
    fetch_masses(tables, corpus, instance, present)


@njit(inline="always")
def _fetch_row(tables: Tables, row: int) -> None:
    for line in range(7):
        lanes.prefetch(tables.codes, row + line * CACHE_LINE // 2)


@njit(inline="always")
def _bound_batch(
    tables: Tables, corpus: Corpus, before: Array, first: int, size: int, scratch: Scratch, length: int, shared: float
) -> tuple[int, int, float]:
    """Fill the scratch, and give the number of instances that wait. For the rest, bounds are of no use."""
    for slot in range(size):
        instance = np.uint64(first + slot)
        scratch.stays[slot] = weight(tables, corpus, instance, np.uint16(before[instance]), True)
    waiting = 0
    for slot in range(size):
        ahead = np.uint64(first + slot + _BATCH)
        if ahead < len(before):
            _fetch(tables, corpus, ahead, np.uint16(before[ahead]))
        instance, stay = np.uint64(first + slot), scratch.stays[slot]
        start, present = corpus.offsets[instance], np.uint16(before[instance])
        if length != np.int64(corpus.offsets[instance + _1] - start) - 1:
            length = int(np.int64(corpus.offsets[instance + _1] - start)) - 1
            shared = _set_divisors(tables, length, scratch.divisors)
        exponent = (np.float64(stay).view(np.int64) >> 52) - 1023
        common, base = max(int(shared) + 1 + (127 - int(exponent)) * OCTAVE, _LOWEST), scratch.divisors
        usable = SMALLEST < stay < 1 / SMALLEST and common < _HIGHEST
        if not corpus.plain[instance]:
            usable, base = usable and _amend(tables, corpus, instance, base, scratch.amended), scratch.amended
        if usable:
            kept, base[present] = base[present], _LOWEST
            others = _bound(tables, corpus.rows, start, common, base, scratch, slot)
            base[present] = kept
            scale = np.int64(1023 - exponent << 52).view(np.float64)
            scratch.stays[slot], scratch.scales[slot], scratch.totals[slot] = stay * scale, scale, others
            scratch.waiting[np.uint64(waiting)] = slot
            waiting += others < 2.0**_REACH
    return waiting, length, shared


@njit(inline="always")
def _propose(tables: Tables, scratch: Scratch, slot: np.uint64, target: np.float32) -> int:
    """The cluster at `target` along the bounds, laid out lane by lane. Rounding may give one past the last."""
    sums = lanes.running_sums(scratch.lane_bounds, np.int64(slot) * LANES)
    lanes.store(scratch.sums, 1, sums)
    place = np.int64(min(lanes.count_up_to(sums, target), LANES - 1))
    reached, lane, passed, block = scratch.sums[np.uint64(place)], 2 * place % LANES + 2 * place // LANES, 0, 0
    while block < tables.width:
        for vector in range(BLOCK // LANES):
            reached += _bound_at(tables, scratch, slot, np.uint64(block + lane + vector * LANES))
            passed += reached <= target
        block += BLOCK
    return passed * LANES + int(lane)


@njit(inline="always")
def _try_batch(
    tables: Tables,
    corpus: Corpus,
    before: Array,
    after: Array,
    first: np.uint64,
    count: int,
    key: np.uint64,
    scratch: Scratch,
) -> int:
    """Propose a cluster for each of `count` waiting instances, and give the number that are rejected and wait on."""
    waiting, leaving, rejected = scratch.waiting, 0, 0
    for item in range(count):
        slot = waiting[item]
        instance, stay = first + slot, scratch.stays[slot]
        target = uniform(key, 2 * np.int64(instance)) * (stay + scratch.totals[slot]) - stay
        after[instance] = before[instance]
        waiting[np.uint64(leaving)], scratch.targets[np.uint64(leaving)] = slot, target
        leaving += target >= 0
    for item in range(leaving):
        scratch.proposals[item] = _propose(tables, scratch, waiting[item], scratch.targets[item])
        fetch_masses(tables, corpus, first + waiting[item], scratch.proposals[item])
    for item in range(leaving):
        slot, cluster = waiting[item], np.uint16(min(scratch.proposals[item], tables.clusters - 1))
        instance = first + slot
        needed = uniform(key, 2 * np.int64(instance) + 1) * _bound_at(tables, scratch, slot, cluster)
        accepted = needed < weight(tables, corpus, instance, cluster, False) * scratch.scales[slot]
        accepted &= (cluster == scratch.proposals[item]) & (cluster != before[instance])
        after[instance] = (cluster + 1) * accepted - 1
        waiting[np.uint64(rejected)] = slot
        rejected += not accepted
    return rejected


@kernel
def _draw_range(
    tables: Tables, corpus: Corpus, before: Array, after: Array, start: int, stop: int, key: np.uint64, scratch: Scratch
) -> None:
    length, shared = -1, 0.0
    for first in range(start, stop, _BATCH):
        size, tries = min(stop - first, _BATCH), 0
        for slot in range(size):
            after[np.uint64(first + slot)] = -1
        waiting, length, shared = _bound_batch(tables, corpus, before, first, size, scratch, length, shared)
        drawn = waiting == size
        while waiting and tries < _TRIES:
            waiting = _try_batch(
                tables, corpus, before, after, np.uint64(first), waiting, scramble(key, tries), scratch
            )
            tries += 1
        for instance in range(first, first + size * (waiting > 0 or not drawn)):
            if after[instance] < 0:
                chance = uniform(scramble(key, _TRIES), instance)
                after[instance] = draw_in_full(
                    tables, corpus, np.uint64(instance), before[instance], chance, scratch.scores
                )


@kernel
def draw_together(
    tables: Tables,
    corpus: Corpus,
    before: Array,
    after: Array,
    start: int,
    stop: int,
    key: np.uint64,
    scratch: Scratch,
    member: int,
    members: int,
) -> None:
    """Draw one member's share of these instances, all from the same counts. `record_moves` must follow."""
    share = 64 * _BATCH
    for block in range(start + member * share, stop, members * share):
        _draw_range(tables, corpus, before, after, block, min(block + share, stop), key, scratch)


@njit(cache=True, nogil=True, error_model="numpy")
def draw_in_turn(
    tables: Tables, corpus: Corpus, before: Array, after: Array, start: int, stop: int, key: np.uint64, scratch: Scratch
) -> None:
    """Draw these instances one after another, each from the counts that the last one left."""
    moved = np.empty(1, np.uint64)
    for instance in range(start, stop):
        _draw_range(tables, corpus, before, after, instance, instance + 1, key, scratch)
        if before[instance] != after[instance]:
            moved[0] = instance
            for clusters, change in ((before, -1.0), (after, 1.0)):
                count_moves(tables, corpus, moved, clusters, change)
                refresh_size(tables, clusters[instance])
