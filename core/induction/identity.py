"""How many clusters a model has, and the ids that they keep from one model to the next."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core import limits
from core.arrays import Array
from core.errors import InputError, LimitError
from core.induction.problem import Problem
from core.prediction.scorer import Cluster

USUAL_CLUSTERS = 200
FREE_CLUSTERS = 50


@dataclass
class Lineup:
    """A new model's clusters, classes first. Earlier cluster `k` is now at `places[k]`, or gone if that is -1."""

    clusters: list[Cluster]
    places: Array


def line_up(classes: Sequence[str], count: int, earlier: Sequence[Cluster] = ()) -> Lineup:
    """Name `count` clusters, of which the first belong to `classes`.

    A class keeps the id that its label had. The earlier free clusters keep theirs as far as there is room, and then
    those of classes that are gone, which become free. Every other cluster gets an id above all earlier ones.
    """
    numbers = {label: number for number, label in enumerate(classes)}
    places = np.full(len(earlier), -1, np.int32)
    for place, cluster in enumerate(earlier):
        if cluster.label is not None:
            places[place] = numbers.pop(cluster.label, -1)
    others = sorted(np.flatnonzero(places < 0).tolist(), key=lambda place: earlier[place].label is not None)
    kept = others[: count - len(classes)]
    places[kept] = len(classes) + np.arange(len(kept))

    ids = {int(place): cluster.id for place, cluster in zip(places, earlier, strict=True)}
    first = max((int(cluster.id) + 1 for cluster in earlier), default=0)
    ids.update({place: str(new) for new, place in enumerate((p for p in range(count) if p not in ids), first)})
    labels = [*classes, *[None] * (count - len(classes))]
    return Lineup([Cluster(ids[place], label) for place, label in enumerate(labels)], places)


def lineup_of(problem: Problem) -> Lineup:
    """The clusters that the config asks for; else those of the earlier model; else the classes and some free ones."""
    classes, count = problem.classes, problem.config.clusters
    earlier = problem.previous.clusters if problem.previous else []
    if count is None and earlier:
        count = len(classes) + len(earlier) - len({cluster.label for cluster in earlier} & set(classes))
    elif count is None:
        count = max(USUAL_CLUSTERS, len(classes) + FREE_CLUSTERS)
    if count < len(classes):
        raise InputError(
            f"There are more classes than clusters: the seeds name {len(classes)} classes, and `clusters` is {count}. "
            f"Each class owns a cluster, so raise `clusters` to at least {len(classes)}, or leave it out."
        )
    if count > limits.CLUSTERS:
        raise LimitError(
            f"{len(classes):,} classes and the free clusters make {count:,} clusters, and the limit is "
            f"{limits.CLUSTERS:,}. Check the seeds' labels, or set `clusters`."
        )
    words = len(problem.corpus.vocabulary) + len(problem.corpus.lemmas)
    if count * words > limits.CLUSTERS_BY_VOCABULARY:
        raise LimitError(
            f"{count:,} clusters by a vocabulary of {words:,} features and verbs is past the limit of "
            f"{limits.CLUSTERS_BY_VOCABULARY:,}. Lower `clusters`, or raise `min_count`."
        )
    return line_up(classes, count, earlier)
