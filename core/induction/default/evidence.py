"""What an instance's features say about each cluster, whichever verb it is of."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from core.arrays import Array
from core.induction.default.tables import at, scaled, table
from core.induction.default.testimony import Testimony
from core.induction.joint.sampling import Sample, sample
from core.induction.problem import Labels, Problem
from core.monitor import Monitor
from core.syntax.instances import Instances

SWEEPS, WARM_SWEEPS = 30, 5
ANCHOR = 1.0  # A verb's prior weighs this much against its own instances.
_SMOOTHING = 1.0
_FAINT = 0.5


@dataclass
class Contrasts:
    """How much likelier each feature is in a cluster than anywhere, as a log ratio shrunk towards 0."""

    counts: csr_array  # Clusters by features.
    sizes: Array  # Instances in each cluster.

    @cached_property
    def _rates(self) -> Array:
        return self.counts.sum(axis=0) / max(self.sizes.sum(), 1e-9)

    def of(self, clusters: Array, features: Array, own: Array | float = 0.0) -> Array:
        """`own` is taken out of the counts first, so that a seed is not evidence for itself."""
        seen = np.maximum(at(self.counts, clusters, features) - own, 0)
        expected = np.maximum(self.sizes[clusters] - own, 0) * self._rates[features]
        ratios = np.log((seen + _SMOOTHING) / (expected + _SMOOTHING))
        return np.where((np.abs(ratios) > _FAINT) & ((ratios < 0) | (seen > 1)), ratios, 0)

    def weights(self) -> csr_array:
        """Every ratio that is not 0."""
        common = np.flatnonzero(self._rates * self.sizes.max(initial=0) > _SMOOTHING * np.expm1(_FAINT))
        clusters, places = np.nonzero(np.outer(self.sizes, self._rates[common]) > _SMOOTHING * np.expm1(_FAINT))
        cells = ((self.counts > 1) + table(1, clusters, common[places], self.counts.shape)).tocoo()
        weights = table(self.of(cells.row, cells.col), cells.row, cells.col, self.counts.shape)
        weights.eliminate_zeros()
        return weights


def contrasts(instances: Instances, clusters: Array, weights: Array | float, count: int) -> Contrasts:
    by_cluster = table(weights, clusters, np.arange(len(instances)), (count, len(instances)))
    return Contrasts(by_cluster @ instances.matrix(), by_cluster.sum(axis=1))


def _labels(subjects: Array, classes: Array, weights: Array) -> Labels:
    rows = len(subjects)
    return Labels(subjects.astype(np.int32), classes, weights.astype(float), np.zeros(rows, bool), np.zeros(rows, int))


def sampler_settings(problem: Problem, corpus: Instances, testimony: Testimony, count: int) -> dict[str, Any]:
    """The config's values; else seeds weigh a fifth of the sample, and the priors are small beside its counts."""
    config = problem.config
    words = max(int(np.count_nonzero(np.bincount(corpus.features))), 1)
    return {
        "clusters": count,
        "sweeps": config.sweeps or (WARM_SWEEPS if problem.previous else SWEEPS),
        "seed_weight": config.seed_weight or float(np.clip(len(corpus) / (5 * testimony.weights.sum() + 1), 1, 20)),
        "alpha": config.alpha or 1 / count,
        "beta": config.beta or float(np.clip(len(corpus.features) / (count * words), 0.01, 0.5)),
    }


def run_sampler(
    problem: Problem,
    corpus: Instances,
    testimony: Testimony,
    priors: csr_array,
    kinds: Array,
    part: int,
    monitor: Monitor,
) -> Sample:
    """The seeded joint sampler over `corpus`. Each verb's row of `priors` acts as seeds for the whole verb.

    `problem.config` must hold `sampler_settings`.
    """
    used = (np.bincount(corpus.features, minlength=len(kinds)) > 1) & (kinds != "context")
    used[problem.of_features.subjects] = True
    numbers = np.where(used, np.cumsum(used) - 1, -1).astype(np.int32)
    vocabulary = [corpus.vocabulary[place] for place in np.flatnonzero(used)]
    sizes = np.bincount(corpus.verbs, minlength=len(corpus.lemmas))
    anchors = scaled(priors, sizes * ANCHOR / (problem.config.seed_weight or 1))
    anchors.eliminate_zeros()
    cells = anchors.tocoo()
    return sample(
        replace(
            problem,
            corpus=corpus.renumber(vocabulary, numbers),
            seeds=testimony.sentences.renumber(vocabulary, numbers),
            of_instances=_labels(np.arange(len(testimony.sentences)), testimony.classes, testimony.weights),
            of_verbs=_labels(cells.row, cells.col, cells.data),
            of_features=replace(problem.of_features, subjects=numbers[problem.of_features.subjects]),
            previous=None,
        ),
        monitor,
        part,
    )
