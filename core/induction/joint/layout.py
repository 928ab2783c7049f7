"""The order in which a sweep visits the instances, and the copy of the corpus that it reads."""

import numpy as np
from numba import njit
from scipy.sparse import csr_array, vstack

from core.arrays import Array
from core.induction.draws import scramble
from core.induction.joint.tables import Corpus
from core.induction.supervision import Supervision
from core.syntax.instances import Instances


def deal(instances: Instances, rounds: int) -> tuple[Array, Array]:
    """The instances in the order of a sweep, and where each round starts and the last ends.

    They are sorted by length, verb and features, and dealt to the rounds like cards. So instances that are alike,
    whose draws depend most on each other, fall in different rounds.
    """
    ranked = np.argsort(_sort_keys(instances.verbs, instances.offsets, instances.features), kind="stable")
    hands = [ranked[first::rounds] for first in range(rounds)]
    return np.concatenate(hands, dtype=np.uint32, casting="unsafe"), np.cumsum([0, *map(len, hands)])


@njit(cache=True, nogil=True)
def _sort_keys(verbs: Array, offsets: Array, features: Array) -> Array:
    keys = np.empty(len(verbs), np.int64)
    for row in range(len(verbs)):
        digest = 0
        for place in range(offsets[row], offsets[row + 1]):
            digest += np.int64(scramble(np.uint64(0), features[place]) >> np.uint64(40))
        keys[row] = min(offsets[row + 1] - offsets[row], 127) << 56 | np.int64(verbs[row]) << 24 | digest & 0xFFFFFF
    return keys


def lay_out(instances: Instances, order: Array, supervision: Supervision) -> Corpus:
    features = len(instances.vocabulary)
    offsets, rows = _gather(instances.verbs, instances.offsets, instances.features, order, features)
    if not supervision.has_vetoes:
        return Corpus(offsets, rows, np.zeros(0, np.int64), np.zeros(0, np.int32), np.zeros(0))
    vetoes = vstack([supervision.feature_vetoes, supervision.verb_vetoes, supervision.pair_vetoes], format="csr")
    reasons = _vetoed_rows(offsets, rows, np.diff(vetoes.indptr) > 0, supervision.pairs, features)
    found = csr_array((np.ones(len(reasons[0])), reasons), shape=(len(order), vetoes.shape[0])) @ vetoes
    return Corpus(offsets, rows, found.indptr.astype(np.int64), found.indices.astype(np.int32), found.data)


@njit(cache=True, nogil=True)
def _gather(verbs: Array, offsets: Array, features: Array, order: Array, first_verb: int) -> tuple[Array, Array]:
    starts, rows = np.zeros(len(order) + 1, np.int64), np.empty(len(order) + len(features), np.uint32)
    for instance, source in enumerate(order):
        start = starts[instance]
        rows[start] = first_verb + verbs[source]
        stop = start + 1
        for place in range(offsets[source], offsets[source + 1]):
            gap = stop
            while gap > start + 1 and rows[gap - 1] > features[place]:
                rows[gap] = rows[gap - 1]
                gap -= 1
            rows[gap] = features[place]
            stop += 1
        starts[instance + 1] = stop
    return starts, rows


@njit(cache=True, nogil=True)
def _vetoed_rows(offsets: Array, rows: Array, vetoed: Array, pairs: Array, first_verb: int) -> tuple[Array, Array]:
    """Each instance with each row of the vetoes that bears on it. The rows of `pairs` come last."""
    first_pair = len(vetoed) - len(pairs)
    paired = np.zeros(first_pair, np.bool_)
    for pair in pairs:
        paired[pair % first_verb] = True
    instances, reasons = [], []
    for instance in range(len(offsets) - 1):
        verb = np.int64(rows[offsets[instance]]) - first_verb
        for place in range(offsets[instance], offsets[instance + 1]):
            row = np.int64(rows[place])
            if vetoed[row]:
                instances.append(instance)
                reasons.append(row)
            if paired[row]:
                pair = np.searchsorted(pairs, verb * first_verb + row)
                if pair < len(pairs) and pairs[pair] == verb * first_verb + row:
                    instances.append(instance)
                    reasons.append(first_pair + pair)
    return np.array(instances), np.array(reasons)
