"""How far to believe each source about the sense of a labelled verb, learned by leaving each seed out in turn.

The blend is a conditional logit over a verb's senses. Since no seed is evidence for itself, its probabilities are
calibrated. With few seeds it stays near weights that suit most data.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from core.arrays import Array
from core.induction.default.affinity import Affinity
from core.induction.default.evidence import Contrasts
from core.induction.default.experts import Experts
from core.induction.default.logit import fit_logit
from core.induction.default.senses import Senses
from core.induction.default.tables import at, scaled
from core.induction.default.testimony import Testimony

# The usual weight of each term, and how far it commonly strays.
STANDING = {
    "log count": (0.3, 0.3),
    "member": (0.3, 0.5),
    "log share in WordNet, if seeds are few": (0.5, 0.3),
    "neither seeded nor a member": (-1.0, 1.0),
    "the same, by the log of the verb's seeds": (-0.3, 0.3),
    "log affinity, if seeds are few": (0.3, 0.2),
    "log affinity, if neither seeded nor a member": (0.2, 0.2),
}
HEARSAY = {
    "the verb's expert": (2.5, 1.0),
    "a member's particle": (4.0, 1.0),
    "a member's preposition": (2.0, 1.0),
    "contrasts in the corpus": (0.05, 0.0),  # Not learned: each seed has drawn its like into its own cluster.
    "contrasts in the seeds": (0.15, 0.1),
}
MOST_SEEDS = 12_000
_LEAST_AFFINITY = 0.003


@dataclass
class Blend:
    bias: Array  # Of each sense of a labelled verb.
    weights: csr_array  # Senses by features.
    shared: csr_array  # Clusters by features.
    trust: Array


def _trust(seeds: Array) -> Array:
    """What other verbs say counts for most where a verb has no seeds of its own."""
    return 0.4 + 0.6 / np.sqrt(1 + seeds)


def _expertise(seeds: Array) -> Array:
    return 1 + 0.14 * np.log1p(seeds)


def _standing(count: Array, seeds: Array, share: Array, affinity: Array) -> Array:
    """The terms that do not depend on the instance, for senses with `count` of their verb's `seeds`."""
    outside, few = (count < 1e-4) & (share == 0), 1 / np.sqrt(1 + seeds)
    liking = np.log(np.maximum(affinity, _LEAST_AFFINITY))
    terms = [np.log(count + 0.05), share > 0, np.log(share + 0.1) * few, outside, outside * np.log1p(seeds)]
    return np.column_stack([*terms, liking * few, liking * outside])


def blend(
    testimony: Testimony, senses: Senses, likely: Affinity, experts: Experts, sampled: Contrasts, seeded: Contrasts
) -> Blend:
    sentences = testimony.sentences
    count, share, affinity = (senses.values(t) for t in (testimony.counts, testimony.members, likely.classes))
    seeds = testimony.counts.sum(axis=1)
    cues = [senses.cued(each, len(sentences.vocabulary)) for each in (testimony.particles, testimony.prepositions)]
    cued = (cues[0] + cues[1]).sum(axis=1) > 0

    # A row for each seed and each sense that its verb would have without it.
    chosen = np.flatnonzero(experts.heard)
    chosen = np.sort(np.random.default_rng(0).permutation(chosen)[:MOST_SEEDS])
    verbs = sentences.verbs[chosen]
    widths = np.diff(senses.offsets)[verbs]
    seed = np.repeat(chosen, widths)
    sense = np.arange(len(seed)) + np.repeat(senses.offsets[verbs] - np.cumsum(widths) + widths, widths)
    right = senses.clusters[sense] == testimony.classes[seed]
    weight = testimony.weights[seed]
    rest = np.maximum(count[sense] - weight * right, 0)
    reachable = (rest > 1e-4) | (share + affinity + cued > 0)[sense]
    kept = reachable & np.isin(seed, seed[reachable & right])
    seed, sense, right, weight, rest = (array[kept] for array in (seed, sense, right, weight, rest))
    others = np.maximum(seeds[senses.verbs[sense]] - weight, 0)

    rows = sentences.take(seed)
    row = np.repeat(np.arange(len(rows)), np.diff(rows.offsets))
    cluster = senses.clusters[sense][row]

    def summed(values: Array) -> Array:
        return np.bincount(row, values, len(rows))

    shared = sampled.weights(), seeded.weights()
    in_seeds, own = at(shared[1], cluster, rows.features), right[row]
    in_seeds[own] = seeded.of(cluster[own], rows.features[own], weight[row][own])
    terms = [
        _standing(rest, others, share[sense], affinity[sense]),
        at(experts.left_out, seed, sense) * _expertise(others),
        *(summed(at(each, sense[row], rows.features)) for each in cues),
        summed(at(shared[0], cluster, rows.features)) * _trust(others),
        summed(in_seeds) * _trust(others),
    ]
    fitted = fit_logit(np.column_stack(terms), seed, right * weight, (STANDING | HEARSAY).values())
    expert, particle, preposition, in_corpus, in_seeds = np.maximum(fitted[len(STANDING) :], 0)
    expertise = expert * _expertise(seeds[senses.verbs])
    return Blend(
        _standing(count, seeds[senses.verbs], share, affinity) @ fitted[: len(STANDING)] + expertise * experts.bias,
        scaled(experts.weights, expertise) + particle * cues[0] + preposition * cues[1],
        in_corpus * shared[0] + in_seeds * shared[1],
        _trust(seeds),
    )
