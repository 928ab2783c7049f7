"""The senses of all verbs as one `Scorer`.

The classes' clusters come first, then one for each free sense, and last one for all the verbs that were not clustered.
"""

from collections.abc import Sequence
from itertools import count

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


def _renamed(problem: Problem, scorer: Scorer, previous: Scorer) -> list[Cluster]:
    """A free cluster takes the id of the earlier free cluster with which it shares the most instances."""
    earlier, first = previous.clusters, len(problem.classes)
    new, old = (each.rank(problem.corpus, 1).clusters[:, 0].astype(np.int64) for each in (scorer, previous))
    pairs, counts = np.unique((new * len(earlier) + old)[old >= 0], return_counts=True)
    claims = [divmod(pair, len(earlier)) for pair in pairs[np.argsort(-counts, kind="stable")].tolist()]
    unclaimed = {place: cluster.id for place, cluster in enumerate(earlier) if cluster.label is None}
    ids: dict[int, str] = {}
    for place, origin in [(len(scorer.clusters) - 1, int(previous.shared.bias.argmax())), *claims]:
        if place not in ids and place >= first and origin in unclaimed:
            ids[place] = unclaimed.pop(origin)
    classes = line_up(problem.classes, first, earlier).clusters
    fresh = map(str, count(1 + max(int(cluster.id) for cluster in [*earlier, *classes])))
    return classes + [Cluster(ids.get(place) or next(fresh), None) for place in range(first, len(scorer.clusters))]


def scorer_of(problem: Problem, verbs: Sequence[Senses]) -> Scorer:
    """`verbs` come most frequent first, so that those for which no cluster is left are the rarest."""
    room, free, places = _room(problem, verbs), 0, []
    for senses in verbs:
        fits = free + senses.classes.count(FREE) <= room
        for label in senses.classes:
            places.append(len(problem.classes) + free if label == FREE and fits else label)
            free += label == FREE and fits
    clusters = line_up(problem.classes, len(problem.classes) + free + 1).clusters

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

    scorer = Scorer(
        clusters,
        [corpus.lemmas[senses.verb] for senses in verbs],
        [corpus.vocabulary[feature] for feature in kept.tolist()],
        factors([*[-np.inf] * (len(clusters) - 1), 0], csr_array((len(clusters), len(kept)))),
        factors([b for each in verbs for b in each.bias], csr_array((weights, cells), shape=(len(places), len(kept)))),
        offsets,
        np.array(places, np.int32) % len(clusters),  # FREE wraps round to the catch-all.
        np.full(len(verbs), -np.inf, np.float32),
    )
    if problem.previous:
        scorer.clusters = _renamed(problem, scorer, problem.previous)
    return scorer
