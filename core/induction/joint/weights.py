"""The exact weight of a cluster for an instance, and the draw that works out every one.

With the instance taken out of the counts, cluster `k` has the weight

    (mass[verb, k] + alpha) * product over its features j of (mass[j, k] + beta + repeats) / (size[k] + total_beta + j)

times its vetoes, where `repeats` counts the earlier occurrences of the same feature in the instance.
"""

import numpy as np
from numba import njit

from core.arrays import Array
from core.compiling import kernel
from core.induction.draws import choose_by_logs
from core.induction.joint.layout import Corpus
from core.induction.joint.tables import Tables, mass_at, rare_mass

SMALLEST = 1e-200  # Products below this may have lost precision.
_1 = np.uint64(1)


@njit(inline="always")
def vetoes_of(corpus: Corpus, instance: np.uint64) -> range:
    if len(corpus.vetoes):
        return range(corpus.veto_offsets[instance], corpus.veto_offsets[instance + _1])
    return range(0, 0)


@njit(inline="always")
def weight(tables: Tables, corpus: Corpus, instance: np.uint64, cluster: np.uint16, own: bool) -> float:
    """`own` says that the counts of `cluster` hold the instance. A very long instance may get 0 or NaN."""
    if not corpus.plain[instance]:
        return np.exp(log_weight(tables, corpus, instance, cluster, own))
    rows, place = corpus.rows, corpus.offsets[instance] + _1
    size = tables.sizes[cluster] - own * np.int64(corpus.offsets[instance + _1] - place) + tables.total_beta
    above, below, taken = tables.masses[rows[place - _1] + cluster] - own + tables.alpha, 1.0, 1.0 * own
    while tables.first_feature <= rows[place] < tables.first_rare:
        above *= tables.masses[rows[place] + cluster] - taken + tables.beta
        below, size, place = below * size, size + 1, place + _1
    while rows[place] >= tables.first_rare:
        above *= rare_mass(tables, rows[place] + cluster) - taken + tables.beta
        below, size, place = below * size, size + 1, place + _1
    return above / below


@kernel
def log_weight(tables: Tables, corpus: Corpus, instance: np.uint64, cluster: np.uint16, own: bool) -> float:
    rows, place = corpus.rows, corpus.offsets[instance] + _1
    size = tables.sizes[cluster] - own * np.int64(corpus.offsets[instance + _1] - place) + tables.total_beta
    product, logarithm, repeats = tables.masses[rows[place - _1] + cluster] - own + tables.alpha, 0.0, 0
    while rows[place] >= tables.first_feature:
        repeats = (repeats + 1) * (rows[place] == rows[place - _1])
        # Taking out m copies and adding them back one by one gives the same factors as taking them out one by one.
        product *= (mass_at(tables, rows[place] + cluster) + (-1 - repeats if own else repeats) + tables.beta) / size
        if product < SMALLEST:
            product, logarithm = 1.0, logarithm + np.log(product)
        size, place = size + 1, place + _1
    for veto in vetoes_of(corpus, instance):
        if corpus.veto_clusters[veto] == cluster:
            logarithm -= corpus.vetoes[veto]
    return logarithm + np.log(product)


@kernel
def draw_in_full(
    tables: Tables, corpus: Corpus, instance: np.uint64, present: int, chance: float, scores: Array
) -> int:
    for cluster in range(tables.clusters):
        scores[cluster] = log_weight(tables, corpus, instance, np.uint16(cluster), cluster == present)
    return choose_by_logs(scores, tables.clusters, chance)
