"""Further senses of unlabelled verbs. A sense is another meaning, never merely another syntactic frame."""

import numpy as np
from scipy.sparse import csr_array

from core.arrays import Array
from core.induction.default.senses import Senses
from core.induction.default.space import Vectors, meanings
from core.induction.default.tables import at, chunks, rows_of, shares, table
from core.induction.joint.sampling import Sample
from core.lexical.wordnet import WordNet
from core.syntax.instances import Instances, look_up, numbered, slot_of

LEAST_INSTANCES = 20
RELATED = 0.3  # Synsets, or clusters, closer than this are one meaning.
LEAST_SHARE = 0.05
LEAST_SAMPLED = 0.2
SMOOTHING = 10
SELECTIVITY = 0.4  # A word and its two categories say much the same, so each has a part of the weight.
MARGIN = 3.0  # The log odds that its fillers must win for an instance to leave the main sense.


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


def selections(further: csr_array, senses: Senses, homes: Array, corpus: Instances, found: Sample) -> csr_array:
    """Senses by features: how much likelier a filler is with other verbs in a further sense's cluster than at home.

    A slot's weights average 0 over the verb's instances, so a frame alone is no evidence. Nor is the way in which the
    sampler divided the verb itself.
    """
    width = len(corpus.vocabulary)
    slots = look_up(list(map(slot_of, corpus.vocabulary)), numbered(corpus.vocabulary))
    fillers = (slots >= 0) & (slots != np.arange(width))
    lengths = np.diff(corpus.offsets)
    verbs, clusters = np.repeat(corpus.verbs, lengths), np.repeat(found.clusters, lengths)
    places = np.repeat(senses.find(corpus.verbs, found.clusters), lengths)
    of_verbs = table(1, verbs, corpus.features, (len(homes), width))
    of_clusters = table(1, clusters, corpus.features, (senses.width, width))
    of_senses = table(1, places[places >= 0], corpus.features[places >= 0], (len(senses), width))

    chosen = senses.find(*further.nonzero())
    chosen = chosen[chosen >= 0]
    cells = of_verbs[senses.verbs[chosen]].tocoo()
    kept = fillers[cells.col] & (cells.data > 1)
    sense, feature = chosen[cells.row[kept]], cells.col[kept]
    verb = senses.verbs[sense]
    home = senses.find(verb, homes[verb])
    totals = of_verbs.sum(axis=0)
    usual = totals[feature] / np.maximum(totals[slots[feature]], 1)

    def rate(sense: Array) -> Array:
        filler, slot = (
            at(of_clusters, senses.clusters[sense], each) - at(of_senses, sense, each)
            for each in (feature, slots[feature])
        )
        return (filler + SMOOTHING * usual) / (slot + SMOOTHING)

    ratios, counts = np.log(rate(sense) / rate(home)), cells.data[kept]
    _, groups = np.unique(sense.astype(np.int64) * width + slots[feature], return_inverse=True)
    ratios -= (np.bincount(groups, ratios * counts) / np.bincount(groups, counts))[groups]
    return table(SELECTIVITY * ratios, sense, feature, (len(senses), width))
