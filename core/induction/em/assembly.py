"""The senses of all verbs as one `Scorer`.

The classes' clusters come first, then one for each free sense, and last one for all the verbs that were not clustered.
"""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from core import limits
from core.errors import InputError
from core.induction.em.variables import Variables
from core.induction.em.verbs import FREE, Senses
from core.induction.identity import line_up
from core.induction.problem import Problem
from core.prediction.scorer import Cluster, Factors, Scorer


def _room(problem: Problem, verbs: Sequence[Senses]) -> int:
    """How many free senses can have a cluster."""
    config = problem.config
    most, needed = config.clusters or limits.CLUSTERS, len(problem.classes) + 1
    listed = sum(senses.classes.count(FREE) for senses in verbs) if config.senses else 0
    if needed + listed > most:
        raise InputError(
            f"There are more classes and senses than clusters: {len(problem.classes):,} classes, {listed:,} senses of "
            f"listed verbs and a cluster for all other verbs do not fit in {most:,}. Raise `clusters`, up to "
            f"{limits.CLUSTERS:,}, or list fewer verbs."
        )
    return most - needed


def _named(problem: Problem, origins: list[int]) -> list[Cluster]:
    """A free cluster keeps the id of its origin, if it is the first to claim it. The last one is the catch-all."""
    previous = problem.previous
    earlier = previous.clusters if previous else []
    clusters = line_up(problem.classes, len(problem.classes), earlier).clusters
    unclaimed = {place: cluster.id for place, cluster in enumerate(earlier) if cluster.label is None}
    rest = unclaimed.pop(int(previous.shared.bias.argmax()), None) if previous else None
    new = max((int(cluster.id) for cluster in [*earlier, *clusters]), default=-1)
    for kept in [*(unclaimed.pop(origin, None) for origin in origins), rest]:
        new += kept is None
        clusters.append(Cluster(kept or str(new), None))
    return clusters


def scorer_of(problem: Problem, verbs: Sequence[Senses]) -> Scorer:
    """`verbs` come most frequent first, so that those for which no cluster is left are the rarest."""
    room, origins, places = _room(problem, verbs), [], []
    for senses in verbs:
        fits = len(origins) + senses.classes.count(FREE) <= room
        for label, origin in zip(senses.classes, senses.origins, strict=True):
            if label == FREE and fits:
                label = len(problem.classes) + len(origins)
                origins.append(origin)
            places.append(label)
    clusters = _named(problem, origins)

    corpus = problem.corpus
    rows, features, weights = [], [], []
    offsets = np.cumsum([0, *(len(senses.bias) for senses in verbs)])
    for first, senses in zip(offsets.tolist(), verbs, strict=False):
        for row, own in enumerate(senses.weights, first):
            rows += [row] * len(own)
            features += senses.features
            weights += own
    kept = np.union1d(Variables(corpus.vocabulary).general, np.array(features, np.int64))
    cells = np.array(rows, np.int64), np.searchsorted(kept, features)

    def factors(bias: Sequence[float], matrix: csr_array) -> Factors:
        return Factors(np.array(bias, np.float32), np.zeros(len(bias), np.float32), matrix.astype(np.float32))

    return Scorer(
        clusters,
        [corpus.lemmas[senses.verb] for senses in verbs],
        [corpus.vocabulary[feature] for feature in kept.tolist()],
        factors([*[-np.inf] * (len(clusters) - 1), 0], csr_array((len(clusters), len(kept)))),
        factors([b for each in verbs for b in each.bias], csr_array((weights, cells), shape=(len(places), len(kept)))),
        offsets,
        np.array(places, np.int32) % len(clusters),  # FREE wraps round to the catch-all.
        np.full(len(verbs), -np.inf, np.float32),
    )
