"""Measures of a clustering against gold labels. Each is a fraction, and none is defined for no instances."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from math import comb, log
from statistics import harmonic_mean
from typing import TypeVar

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value", bound=Hashable)
Labelling = Sequence[Hashable]


def majorities(pairs: Iterable[tuple[Key, Value]]) -> dict[Key, tuple[Value, int]]:
    """For each key, its commonest value and that value's count. The first seen wins a tie."""
    best: dict[Key, tuple[Value, int]] = {}
    for (key, value), count in Counter(pairs).most_common():
        best.setdefault(key, (value, count))
    return best


def purity(clusters: Labelling, gold: Labelling, smallest: int = 1) -> float:
    """The share of instances that have their cluster's commonest label, in clusters of at least `smallest`."""
    sizes = Counter(clusters)
    best = majorities(zip(clusters, gold, strict=True))
    return sum(count for cluster, (_, count) in best.items() if sizes[cluster] >= smallest) / len(gold)


def entropy(labels: Labelling) -> float:
    return sum(count * log(len(labels) / count) for count in Counter(labels).values()) / len(labels)


def mutual_information(first: Labelling, second: Labelling) -> float:
    return max(0.0, entropy(first) + entropy(second) - entropy(list(zip(first, second, strict=True))))


def b_cubed(clusters: Labelling, gold: Labelling) -> float:
    """The harmonic mean of B-cubed precision and recall."""
    cells = Counter(zip(clusters, gold, strict=True))
    sizes = Counter(clusters), Counter(gold)
    return harmonic_mean(
        [sum(count**2 / sizes[side][cell[side]] for cell, count in cells.items()) / len(gold) for side in (0, 1)]
    )


def link_f1(lemmas: Labelling, clusters: Labelling, gold: Labelling) -> float:
    """F1 over the pairs of different verbs that share their commonest cluster, or their commonest label."""

    def links(labels: Iterable[Hashable]) -> int:
        return sum(comb(count, 2) for count in Counter(labels).values())

    mains = [majorities(zip(lemmas, labels, strict=True)) for labels in (clusters, gold)]
    ours, theirs = ([main[lemma][0] for lemma in mains[0]] for main in mains)
    return 2 * links(zip(ours, theirs, strict=True)) / max(1, links(ours) + links(theirs))


def clustering_scores(lemmas: Labelling, clusters: Labelling, gold: Labelling) -> dict[str, float]:
    """The measures of Peterson, Brown and Palmer (2020), and three more."""
    modified, inverse = purity(clusters, gold, smallest=2), purity(gold, clusters)
    entropies = entropy(clusters) + entropy(gold)
    return {
        "modified_purity": modified,
        "inverse_purity": inverse,
        "f1": harmonic_mean([modified, inverse]),
        "b_cubed": b_cubed(clusters, gold),
        "nmi": 2 * mutual_information(clusters, gold) / entropies if entropies else 1.0,
        "link_f1": link_f1(lemmas, clusters, gold),
    }


def sense_scores(clusters: Labelling, gold: Labelling) -> dict[str, float]:
    """The measures of Chen and Palmer (2004) for one verb. With one sense, only the purities are defined.

    Their NMI is Strehl's, 2 MI / log(clusters x senses), which only balanced senses can bring to 1. They set the
    number of clusters to that of senses, so a model that uses fewer is counted as having some empty.
    """
    scores = {"purity": purity(clusters, gold), "baseline_purity": purity([0] * len(gold), gold)}
    if (senses := len(set(gold))) > 1:
        scale = log(max(len(set(clusters)), senses) * senses) / 2
        information, most = mutual_information(clusters, gold), entropy(gold)
        scores |= {
            "nmi": information / scale,
            "nmi_upper_bound": most / scale,
            "nmi_ratio": information / most,
            "sense_perplexity": most / log(senses),
        }
    return scores


def calibration_error(probabilities: Sequence[float], right: Sequence[bool], bins: int = 10) -> float:
    """The mean gap between confidence and accuracy, over bins of equal width."""
    gaps = [0.0] * bins
    for probability, hit in zip(probabilities, right, strict=True):
        gaps[min(int(probability * bins), bins - 1)] += probability - hit
    return sum(map(abs, gaps)) / len(right)
