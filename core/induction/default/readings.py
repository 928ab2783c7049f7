"""Further senses of unlabelled verbs. A sense is another meaning, never merely another syntactic frame."""

import numpy as np
from scipy.sparse import csr_array

from core.arrays import Array
from core.induction.default.space import Vectors, meanings
from core.induction.default.tables import chunks, rows_of, shares, table
from core.lexical.wordnet import WordNet

LEAST_INSTANCES = 20
RELATED = 0.3  # Synsets, or clusters, closer than this are one meaning.
LEAST_SHARE = 0.05
LEAST_SAMPLED = 0.2


def from_wordnet(wordnet: WordNet, entries: Array, verbs: Array, centres: Vectors, homes: Array) -> csr_array:
    """Verbs by clusters: the share of each meaning of `verbs` but the commonest, in the cluster nearest to it.

    `entries` has each verb's number in WordNet.
    """
    synsets = wordnet.shares[entries[verbs]]
    points = meanings(wordnet, table(1, np.arange(synsets.nnz), synsets.indices, (synsets.nnz, synsets.shape[1])))
    points = points.unit()
    kin, dense = points.blocks
    leaders = np.full(synsets.nnz, -1)
    for first, last in zip(synsets.indptr[:-1], synsets.indptr[1:], strict=True):
        own = leaders[first:last]
        if len(own) > 1:
            close = _gram(kin, first, last) + dense[first:last] @ dense[first:last].T > RELATED
            for synset in np.argsort(-synsets.data[first:last], kind="stable"):
                if own[synset] < 0:
                    own[close[synset] & (own < 0)] = first + synset
            own[own == first + np.bincount(own - first, synsets.data[first:last]).argmax()] = -1
    further = np.flatnonzero(leaders >= 0)
    mixtures = table(synsets.data[further], leaders[further], further, (synsets.nnz, synsets.nnz))
    sizes = mixtures.sum(axis=1)
    found = csr_array((len(homes), centres.blocks[0].shape[0]), dtype=np.float32)
    for some in chunks(np.flatnonzero(sizes >= LEAST_SHARE)):
        owners = verbs[rows_of(synsets)[some]]
        nearness = points.mixed(mixtures[some]).against(centres)
        nearness[np.arange(len(some)), homes[owners]] = -1
        found += table(sizes[some], owners, nearness.argmax(axis=1), found.shape)
    return found


def _gram(matrix: csr_array, first: int, last: int) -> Array:
    starts = matrix.indptr[first : last + 1]
    columns, places = np.unique(matrix.indices[starts[0] : starts[-1]], return_inverse=True)
    rows = np.zeros((last - first, len(columns)), np.float32)
    rows[np.repeat(np.arange(last - first), np.diff(starts)), places] = matrix.data[starts[0] : starts[-1]]
    return rows @ rows.T


def from_sampler(counts: csr_array, verbs: Array, centres: Vectors, homes: Array) -> csr_array:
    """Verbs by clusters: the clusters, unrelated to its home, in which the sampler put much of each of `verbs`."""
    cells = shares(counts[verbs]).tocoo()
    large = cells.data >= LEAST_SAMPLED
    owners, clusters = verbs[cells.row[large]], cells.col[large]
    apart = centres.against(centres)[homes[owners], clusters] < RELATED
    return table(cells.data[large][apart], owners[apart], clusters[apart], counts.shape)
