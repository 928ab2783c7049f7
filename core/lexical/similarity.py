"""How like a few chosen words every word is, from 0 to 1."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from core.arrays import Array
from core.lexical.categories import Path
from core.syntax.instances import numbered

_DOUBT = 8.0  # Added to each vector's length, so that one shared context does not make two rare words alike.


def _pooled(similarities: Sequence[Array]) -> Array:
    """Between the nearest chosen word and the mean of them all, so that a set may have more than one centre."""
    return (np.max(similarities, axis=0) + np.mean(similarities, axis=0)) / 2


def by_taxonomy(senses: Sequence[Sequence[Path]], chosen: Array) -> Array:
    """Lin's measure for the closest senses: sharing a small category counts for more than sharing a large one."""
    paths = numbered("\t".join(path) for own in senses for path in own)
    if not any(senses[word] for word in chosen):
        return np.zeros(len(senses))
    owners = np.repeat(np.arange(len(senses)), list(map(len, senses)))
    places = np.array([paths["\t".join(path)] for own in senses for path in own])
    steps = [path.split("\t") for path in paths]
    depth = max(map(len, steps))
    # A short path repeats its last category.
    names = [["\t".join(path[:level]) for path in steps] for level in range(1, depth + 1)]
    numbers = numbered(name for level in names for name in level)
    ancestors = np.array([[numbers[name] for name in level] for level in names])
    sizes = np.bincount(places)
    information = np.array([np.log((len(places) + 1) / np.bincount(level, sizes)[level]) for level in ancestors])

    similarities = []
    for word in chosen:
        if senses[word]:
            nearest = np.zeros(len(paths))
            for path in places[owners == word]:
                shared = np.where(ancestors == ancestors[:, [path]], information, 0).max(axis=0)
                nearest = np.maximum(nearest, 2 * shared / (information[-1] + information[-1, path]))
            similarities.append(np.zeros(len(senses)))
            np.maximum.at(similarities[-1], owners, nearest[places])
    return _pooled(similarities)


def by_contexts(counts: csr_array, chosen: Array) -> Array:
    """The cosine of the words' rows of `counts`, weighted by positive pointwise mutual information."""
    cells = counts.tocoo()
    expected = counts.sum(axis=1)[cells.row] * counts.sum(axis=0)[cells.col] / max(counts.sum(), 1)
    weights = np.maximum(np.log(cells.data / expected), 0) * np.log1p(cells.data)
    lengths = np.sqrt(np.bincount(cells.row, weights**2, counts.shape[0]))
    vectors = csr_array((weights / np.hypot(lengths[cells.row], _DOUBT), cells.coords), shape=counts.shape)
    known = [word for word in chosen if lengths[word] > 0]
    return _pooled([vectors @ vectors[[word]].toarray()[0] for word in known]) if known else np.zeros(counts.shape[0])
