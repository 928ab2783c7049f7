"""The collapsed Gibbs draw of an instance's cluster.

With the instance taken out of the counts, cluster `k` has the weight

    mass[verb, k] * product over its features j of (mass[feature j, k] + earlier repeats of j) / (size[k] + j)

times its vetoes. Summing a byte code for each cell bounds all the weights at once. A cluster is proposed by its bound
and accepted with the probability weight / bound, which is rejection sampling: the draw is exact.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from core.arrays import Array
from core.induction.draws import choose, scramble, uniform
from core.induction.joint import lanes
from core.induction.joint.lanes import LANES
from core.induction.joint.tables import CACHE_LINE, LONGEST, Corpus, Tables, count_instance, refresh_size, seeds_at

_TRIES = 16  # Proposals before every weight is worked out in full.
_SHUT = -16_000  # A code that leaves a cluster no bound to speak of.
_AHEAD = 4  # How many instances ahead memory is fetched.
# A float32 whose bits are the number (x + 127) * 2**23 is at least 2**x, and at most 6.2% more.
_OCTAVE = 2.0**23
_BIAS = 127.001  # The excess covers rounding.
_REACH = 100  # Bounds are held within 2**±_REACH of the present cluster's weight.


class Scratch(NamedTuple):
    extra: Array  # Codes to add to each cluster's, for this instance.
    bounds: Array
    sums: Array  # Running sums over the lanes of `bounds`, after a zero.
    weights: Array


@njit(inline="always")
def _vetoes(corpus: Corpus, instance: int) -> tuple[int, int]:
    if len(corpus.veto_offsets):
        return corpus.veto_offsets[instance], corpus.veto_offsets[instance + 1]
    return 0, 0


@njit(inline="always")
def _mass(tables: Tables, row: int, cluster: int) -> float:
    """Without the prior."""
    count = tables.counts[np.uint64(np.int64(row) * tables.width + cluster)]
    return np.float64(count) + seeds_at(tables, row, cluster)


@njit(inline="always")
def _weight(tables: Tables, corpus: Corpus, instance: int, cluster: int, own: int) -> float:
    """`own` is 1 if the counts of `cluster` hold the instance, else 0."""
    start, stop = corpus.offsets[instance], corpus.offsets[instance + 1]
    above, below = _mass(tables, corpus.rows[start], cluster) - own + tables.alpha, 1.0
    size = tables.sizes[cluster] - own * (stop - start - 1) + tables.prior_sizes[cluster]
    repeats = 0
    for place in range(start + 1, stop):
        row = corpus.rows[np.uint64(place)]
        repeats = (repeats + 1) * (row == corpus.rows[np.uint64(place - 1)])
        # Taking out m copies and adding them back one by one gives the same factors as taking them out one by one.
        above *= _mass(tables, row, cluster) + (-1 - repeats if own else repeats) + tables.beta
        below *= size
        size += 1
    first, last = _vetoes(corpus, instance)
    for veto in range(first, last):
        if corpus.veto_clusters[veto] == cluster:
            above *= np.exp(-corpus.vetoes[veto])
    return above / below


@njit(cache=True, nogil=True, error_model="numpy", _nrt=False)
def draw_in_full(tables: Tables, corpus: Corpus, instance: int, present: int, chance: float, weights: Array) -> int:
    """The same draw from every cluster's weight, for an instance of any length."""
    start, stop = corpus.offsets[instance], corpus.offsets[instance + 1]
    top = -np.inf
    for cluster in range(tables.clusters):
        own = cluster == present
        size = tables.sizes[cluster] - own * (stop - start - 1) + tables.prior_sizes[cluster]
        product, logarithm, repeats = _mass(tables, corpus.rows[start], cluster) - own + tables.alpha, 0.0, 0
        for place in range(start + 1, stop):
            repeats = (repeats + 1) * (corpus.rows[place] == corpus.rows[place - 1])
            product *= (
                _mass(tables, corpus.rows[place], cluster) + (-1 - repeats if own else repeats) + tables.beta
            ) / size
            size += 1
            if not 1e-200 < product < 1e200:
                product, logarithm = 1.0, logarithm + np.log(product)
        weights[cluster] = logarithm + np.log(product)
    first, last = _vetoes(corpus, instance)
    for veto in range(first, last):
        weights[corpus.veto_clusters[veto]] -= corpus.vetoes[veto]
    for cluster in range(tables.clusters):
        top = max(top, weights[cluster])
    for cluster in range(tables.clusters):
        weights[cluster] = np.exp(weights[cluster] - top)
    return choose(weights, tables.clusters, chance)


@njit(inline="always")
def _clear(tables: Tables, extra: Array) -> None:
    for cluster in range(tables.width):
        extra[cluster] = 0 if cluster < tables.clusters else _SHUT


@njit(inline="always")
def _mark_exceptions(tables: Tables, corpus: Corpus, instance: int, extra: Array) -> bool:
    """Add the codes for repeated features and for vetoes, and say whether there were any."""
    first, last = _vetoes(corpus, instance)
    marked, repeats = first < last, 0
    for veto in range(first, last):
        extra[corpus.veto_clusters[veto]] -= int(min(corpus.vetoes[veto] * np.log2(np.e) / tables.step, -_SHUT))
    for place in range(corpus.offsets[instance] + 1, corpus.offsets[instance + 1]):
        row = corpus.rows[np.uint64(place)]
        repeats = (repeats + 1) * (row == corpus.rows[np.uint64(place - 1)])
        if repeats:
            marked = True
            for cluster in range(tables.clusters):
                code = tables.codes[np.uint64(np.int64(row) * tables.width + cluster)]
                extra[cluster] += tables.repeat_codes[np.uint64(repeats), code]
    return marked


@njit(inline="always")
def _bound(tables: Tables, corpus: Corpus, instance: int, log_scale: float, scratch: Scratch) -> None:
    """Fill `bounds` and `sums`. `log_scale` is the base-2 logarithm of a factor common to all clusters."""
    start, stop = corpus.offsets[instance], corpus.offsets[instance + 1]
    common = lanes.spread((log_scale + _BIAS) * _OCTAVE)
    total = lanes.spread(0.0)
    for chunk in range(0, tables.width, LANES):
        codes = lanes.load(scratch.extra, chunk)
        for place in range(start, stop):
            cell = np.int64(corpus.rows[np.uint64(place)]) * tables.width + chunk
            codes = lanes.add_bytes(codes, lanes.load(tables.codes, cell))
        bits = lanes.scale_add(lanes.load(tables.log_sizes, chunk), (start + 1 - stop) * _OCTAVE, common)
        bits = lanes.scale_add(lanes.as_floats(codes), tables.step * _OCTAVE, bits)
        bounds = lanes.from_bits(bits, (127 - _REACH) * _OCTAVE, (127 + _REACH) * _OCTAVE)
        lanes.store(scratch.bounds, chunk, bounds)
        total = lanes.add(total, bounds)
    lanes.store(scratch.sums, 1, lanes.running_sums(total))


@njit(inline="always")
def _propose(tables: Tables, scratch: Scratch, target: np.float32) -> int:
    """The cluster at `target` along the bounds, laid out lane by lane. Rounding may give one past the last."""
    lane = np.uint64(min(lanes.count_up_to(lanes.load(scratch.sums, 1), target), LANES - 1))
    reached, passed = scratch.sums[lane], 0
    for chunk in range(0, tables.width, LANES):
        reached += scratch.bounds[np.uint64(chunk) + lane]
        passed += reached <= target
    return passed * LANES + np.int64(lane)


@njit(inline="always")
def _draw(
    tables: Tables,
    corpus: Corpus,
    instance: int,
    present: int,
    key: np.uint64,
    logs: tuple[float, float],
    scratch: Scratch,
) -> int:
    """-1 if the bounds were of no use. The present cluster needs none, since its own weight is known."""
    length = corpus.offsets[instance + 1] - corpus.offsets[instance] - 1
    stay = _weight(tables, corpus, instance, present, 1)
    if length > LONGEST or not 1e-250 < stay < 1e250:
        return -1
    exponent = (np.float64(stay).view(np.int64) >> 52) - 1023
    scale = np.int64((1023 - exponent) << 52).view(np.float64)
    stay *= scale

    marked = _mark_exceptions(tables, corpus, instance, scratch.extra)
    scratch.extra[present] = _SHUT
    _bound(tables, corpus, instance, logs[0] + length * logs[1] - exponent, scratch)
    scratch.extra[present] = 0
    if marked:
        _clear(tables, scratch.extra)
    others = scratch.sums[LANES]
    if others >= 2.0**_REACH:
        return -1
    for attempt in range(_TRIES):
        target = uniform(key, 2 * attempt) * (stay + others) - stay
        if target < 0:
            return present
        cluster = _propose(tables, scratch, np.float32(target))
        if cluster < tables.clusters and cluster != present:
            weight = _weight(tables, corpus, instance, cluster, 0) * scale
            if uniform(key, 2 * attempt + 1) * scratch.bounds[cluster] < weight:
                return cluster
    return -1


@njit(cache=True, nogil=True, error_model="numpy", _nrt=False)
def _draw_range(
    tables: Tables, corpus: Corpus, before: Array, after: Array, start: int, stop: int, key: np.uint64, scratch: Scratch
) -> None:
    logs = np.log2(tables.alpha), np.log2(tables.beta)
    for instance in range(start, stop):
        ahead = min(instance + _AHEAD, len(before) - 1)
        for place in range(corpus.offsets[ahead], corpus.offsets[ahead + 1]):
            cell = np.int64(corpus.rows[np.uint64(place)]) * tables.width
            lanes.prefetch(tables.counts, cell + before[ahead])
            for line in range(4):
                lanes.prefetch(tables.codes, cell + line * CACHE_LINE)
        own_key, present = scramble(key, instance), before[instance]
        cluster = _draw(tables, corpus, instance, present, own_key, logs, scratch)
        if cluster < 0:
            cluster = draw_in_full(tables, corpus, instance, present, uniform(own_key, 2 * _TRIES), scratch.weights)
        after[instance] = cluster


@njit(cache=True, nogil=True)
def _scratch(tables: Tables) -> Scratch:
    extra, bounds = np.empty(tables.width, np.int16), np.empty(tables.width, np.float32)
    _clear(tables, extra)
    return Scratch(extra, bounds, np.zeros(LANES + 1, np.float32), np.empty(tables.clusters))


@njit(cache=True, nogil=True)
def draw_together(
    tables: Tables,
    corpus: Corpus,
    before: Array,
    after: Array,
    start: int,
    stop: int,
    key: np.uint64,
    member: int,
    members: int,
) -> None:
    """Draw one member's share of these instances, all from the same counts. `record_moves` must follow."""
    scratch = _scratch(tables)
    for block in range(start + member * 256, stop, members * 256):
        _draw_range(tables, corpus, before, after, block, min(block + 256, stop), key, scratch)


@njit(cache=True, nogil=True, error_model="numpy")
def draw_in_turn(
    tables: Tables, corpus: Corpus, before: Array, after: Array, start: int, stop: int, key: np.uint64
) -> None:
    """Draw these instances one after another, each from the counts that the last one left."""
    scratch = _scratch(tables)
    for instance in range(start, stop):
        _draw_range(tables, corpus, before, after, instance, instance + 1, key, scratch)
        if before[instance] != after[instance]:
            for cluster, change in ((before[instance], -1), (after[instance], 1)):
                count_instance(tables, corpus, instance, cluster, change)
                refresh_size(tables, cluster)
