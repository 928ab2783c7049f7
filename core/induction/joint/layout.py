"""The order in which a sweep visits the instances, and the copy of the corpus that it reads."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numba import njit
from scipy.sparse import csr_array, vstack

from core.arrays import Array
from core.induction.draws import scramble
from core.induction.supervision import Supervision
from core.syntax.instances import Instances

Rounds = list[tuple[int, int]]


class Corpus(NamedTuple):
    """Instance `i` starts at `rows[offsets[i]]`. Its rows of the tables ascend, so its verb's is the first.

    A verb's row follows every instance, the last too. Loops run up to it, because LLVM would unroll a counted loop.
    """

    offsets: Array  # Unsigned, like the rows, which spares numba's test for a negative index.
    rows: Array
    plain: Array  # Whether an instance has no veto and no repeated feature.
    veto_offsets: Array  # May stop short if no instance has a veto.
    veto_clusters: Array
    vetoes: Array


def frequencies(instances: Instances, heartbeat: Callable[[], None]) -> Array:
    """Of the verbs, and then of the features."""
    counts = np.zeros(len(instances.lemmas), np.int64), np.zeros(len(instances.vocabulary), np.int64)
    for table, numbers in zip(counts, (instances.verbs, instances.features), strict=True):
        for start in range(0, len(numbers), 2**24):
            heartbeat()
            np.add.at(table, numbers[start : start + 2**24], 1)
    return np.concatenate(counts)


def deal(
    instances: Instances, rare: Array, rounds: int, most: int, heartbeat: Callable[[], None]
) -> tuple[Array, Rounds]:
    """The instances in the order of a sweep, and its rounds: at least `rounds`, of at most `most` instances each.

    A stretch of the corpus is sorted, and dealt to its rounds like cards. So instances that are alike, whose draws
    depend most on each other, fall in different rounds. Within a round, neighbours have as many features and as many
    `rare` ones, so that the processor can foresee the kernels' branches.
    """
    order, starts = np.empty(len(instances), np.uint32), [0]
    stretches = -(-len(instances) // (rounds * most))
    for first, last in pairwise(np.linspace(0, len(instances), stretches + 1).astype(int)):
        heartbeat()
        keys = _sort_keys(instances.verbs[first:last], instances.offsets[first : last + 1], instances.features, rare)
        ranked = first + np.argsort(keys, kind="stable")
        for hand in range(rounds):
            starts.append(starts[-1] + len(ranked[hand::rounds]))
            order[starts[-2] : starts[-1]] = ranked[hand::rounds]
    return order, list(pairwise(starts))


@njit(cache=True, nogil=True)
def _sort_keys(verbs: Array, offsets: Array, features: Array, rare: Array) -> Array:
    keys = np.empty(len(verbs), np.int64)
    for row in range(len(verbs)):
        digest, rarities = np.int64(0), 0
        for place in range(offsets[row], offsets[row + 1]):
            digest += np.int64(scramble(np.uint64(0), features[place]) >> np.uint64(40))
            rarities += rare[features[place]]
        shape = min(offsets[row + 1] - offsets[row], 63) << 3 | min(rarities, 7)
        keys[row] = shape << 54 | np.int64(verbs[row]) << 24 | digest & 0xFFFFFF
    return keys


def lay_out(
    instances: Instances,
    row_of: Array,
    order: Array,
    rounds: Rounds,
    supervision: Supervision,
    heartbeat: Callable[[], None],
) -> Corpus:
    """`row_of` gives the row of each verb, and then of each feature."""
    offsets, rows = np.zeros(len(order) + 1, np.int64), np.zeros(len(order) + len(instances.features) + 1, np.uint32)
    source, plain = (instances.verbs, instances.offsets, instances.features), np.ones(len(order), bool)
    for start, stop in rounds:
        heartbeat()
        _gather(*source, order[start:stop], row_of, len(instances.lemmas), offsets[start:], rows, plain[start:])
    found = csr_array((0, 1))
    if supervision.has_vetoes:
        table = vstack([supervision.feature_vetoes, supervision.verb_vetoes, supervision.pair_vetoes], format="csr")
        reasons = _vetoed(*source, np.diff(table.indptr) > 0, supervision.pairs, len(instances.vocabulary))
        found = (csr_array((np.ones(len(reasons[0])), reasons), shape=(len(order), table.shape[0])) @ table)[order]
        plain &= np.diff(found.indptr) == 0
    vetoes = found.indptr.astype(np.int64), found.indices.astype(np.int32), found.data
    return Corpus(offsets.view(np.uint64), rows, plain, *vetoes)


@njit(cache=True, nogil=True)
def _gather(
    verbs: Array,
    offsets: Array,
    features: Array,
    order: Array,
    row_of: Array,
    lemmas: int,
    starts: Array,
    rows: Array,
    plain: Array,
) -> None:
    for instance, source in enumerate(order):
        rows[starts[instance]] = row_of[verbs[source]]
        stop = starts[instance] + 1
        for place in range(offsets[source], offsets[source + 1]):
            gap, row = stop, row_of[lemmas + features[place]]
            while rows[gap - 1] > row:
                rows[gap] = rows[gap - 1]
                gap -= 1
            rows[gap] = row
            plain[instance] &= rows[gap - 1] != row
            stop += 1
        starts[instance + 1] = stop


@njit(cache=True, nogil=True)
def _vetoed(
    verbs: Array, offsets: Array, features: Array, used: Array, pairs: Array, vocabulary: int
) -> tuple[Array, Array]:
    """Each instance with each row of vetoes that bears on it. These are for the features, the verbs and `pairs`."""
    paired = np.zeros(vocabulary, np.bool_)
    for pair in pairs:
        paired[pair % vocabulary] = True
    instances, reasons = [], []
    for instance, verb in enumerate(verbs):
        if used[vocabulary + verb]:
            instances.append(instance)
            reasons.append(vocabulary + verb)
        for place in range(offsets[instance], offsets[instance + 1]):
            feature = np.int64(features[place])
            if used[feature]:
                instances.append(instance)
                reasons.append(feature)
            if paired[feature]:
                pair = np.searchsorted(pairs, verb * vocabulary + feature)
                if pair < len(pairs) and pairs[pair] == verb * vocabulary + feature:
                    instances.append(instance)
                    reasons.append(len(used) - len(pairs) + pair)
    return np.array(instances), np.array(reasons)
