"""From a sampler's counts and the negative seeds to a `Scorer`."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from core.induction.supervision import Supervision
from core.prediction.scorer import Factors, Scorer


def multinomials(counts: csr_array, beta: float, outcomes: int) -> Factors:
    """The log predictive probabilities of Dirichlet-multinomials, one for each row of `counts`."""
    weights = csr_array(counts, dtype=np.float32, copy=True)
    weights.data = np.log1p(weights.data / np.float32(beta))
    slope = -np.log(max(outcomes, 1) + counts.sum(axis=1) / beta)
    return Factors(np.zeros(counts.shape[0], np.float32), slope.astype(np.float32), weights)


def with_vetoes(scorer: Scorer, supervision: Supervision) -> Scorer:
    """A veto is a negative weight. A verb that has one trades its leak for a sense in every cluster, to carry it."""
    if not supervision.has_vetoes:
        return scorer
    shared, old, count = scorer.shared, scorer.senses, len(scorer.clusters)
    pair_verbs, pair_features = divmod(supervision.pairs, max(len(scorer.vocabulary), 1))
    vetoed = np.union1d(np.flatnonzero(np.diff(supervision.verb_vetoes.indptr)), pair_verbs)
    added = np.zeros(len(vetoed) * count, np.float32)

    verbs = np.append(np.repeat(np.arange(len(scorer.lemmas)), np.diff(scorer.sense_offsets)), np.repeat(vetoed, count))
    clusters = np.append(scorer.sense_clusters, np.tile(np.arange(count), len(vetoed)))
    bias = np.append(old.bias, scorer.leak[vetoed, None] + shared.bias) - supervision.verb_vetoes[verbs, clusters]
    weights = old.weights.copy()
    weights.resize(len(verbs), len(scorer.vocabulary))
    pairs = supervision.pair_vetoes.tocoo()
    keys, rows = np.unique(
        np.append(verbs * count + clusters, pair_verbs[pairs.row] * count + pairs.col), return_inverse=True
    )
    by_key = csr_array(
        (pairs.data, (rows[len(verbs) :], pair_features[pairs.row])), shape=(len(keys), weights.shape[1])
    )
    weights = weights - by_key[rows[: len(verbs)]]

    order, leak = np.argsort(verbs, kind="stable"), scorer.leak.copy()
    leak[vetoed] = -np.inf
    return replace(
        scorer,
        shared=replace(shared, weights=(shared.weights - supervision.feature_vetoes.T).astype(np.float32).tocsr()),
        senses=Factors(
            bias[order].astype(np.float32), np.append(old.slope, added)[order], weights[order].astype(np.float32)
        ),
        sense_offsets=np.searchsorted(verbs[order], np.arange(len(scorer.lemmas) + 1)),
        sense_clusters=clusters[order].astype(np.int32),
        leak=leak,
    )
