"""Further senses of unlabelled verbs. A sense is another meaning, never merely another syntactic frame.

Other verbs that have the meaning are its witnesses. An instance is read that way if it is more like theirs than like
those of the main sense's witnesses.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, vstack

from core.arrays import Array
from core.induction.default.senses import Senses
from core.induction.default.space import CORE, Profiles, Vectors, meanings
from core.induction.default.tables import at, chunks, largest, rows_of, scaled, shares, table
from core.lexical.wordnet import WordNet
from core.syntax.instances import look_up, numbered, slot_of

LEAST_INSTANCES = 20
RELATED = 0.3  # Synsets, or clusters, closer than this are one meaning.
DISTINCT = 0.26  # A meaning whose witnesses are, on average, more like the verb than this is its main one after all.
LEAST_SHARE = 0.05
LEAST_SAMPLED = 0.2
WITNESSES, TEMPERATURE = 15, 0.1
HEARD = 50  # The instances that the witnesses of a meaning in WordNet count as,
SMOOTHING = 10  # and that all verbs count as.
SELECTIVITY = 0.25  # A word and its two categories say much the same, so each has a part of the weight.
MARGIN = 1.4  # The log odds that an instance must win, beyond the senses' shares, to leave the main sense.


@dataclass
class Readings:
    """A row for each further sense."""

    verbs: Array
    clusters: Array
    shares: Array  # Of the verb's use,
    ratios: Array  # and the same over the main sense's.
    witnesses: csr_array  # The weight of each instance of each verb, as evidence of this sense,
    rivals: csr_array  # and of the main one.
    framing: float  # The weight of core slots. They tell meanings apart only where WordNet says that there are two.

    def table(self, values: Array, shape: tuple[int, int]) -> csr_array:
        return table(values, self.verbs, self.clusters, shape)

    @property
    def odds(self) -> Array:
        """Against the main sense, before any evidence."""
        return self.ratios * np.exp(-MARGIN)

    def weights(self, senses: Senses, profiles: Profiles) -> csr_array:
        """Senses by features: the log odds that each feature which the verb has had adds."""
        counts, vocabulary = profiles.counts, profiles.vocabulary
        places, cells = senses.find(self.verbs, self.clusters), counts[self.verbs].tocoo()
        kept = (cells.data > 1) & (places[cells.row] >= 0)
        rows, (used, features) = cells.row[kept], np.unique(cells.col[kept], return_inverse=True)
        names = [vocabulary[feature] for feature in used]
        slots = look_up(list(map(slot_of, names)), numbered(names))
        core = np.array([name in CORE for name in names], bool)
        filler = (slots >= 0) & (slots != np.arange(len(used)))
        # A filler is counted against its slot, and a slot against all instances, which the last column holds.
        seen = csr_array(vstack([counts.T.tocsr()[used], csr_array(profiles.sizes[None])]).T)
        wholes, totals = np.where(filler, slots, len(used))[features], seen.sum(axis=0)
        usual = totals[features] / totals[wholes]

        def rates(witnesses: csr_array) -> Array:
            heard = witnesses @ seen
            heard.sort_indices()
            return (at(heard, rows, features) + SMOOTHING * usual) / (at(heard, rows, wholes) + SMOOTHING)

        weights = np.log(rates(self.witnesses) / rates(self.rivals))
        weights *= (SELECTIVITY * filler + self.framing * core)[features]
        return table(weights, places[rows], used[features], (len(senses), len(vocabulary)))


def from_wordnet(wordnet: WordNet, wanted: Array, profiles: Profiles, space: Vectors, homes: Array) -> Readings:
    """Of the verbs that `wanted` marks: each meaning but the commonest, in the cluster whose verbs mean it most."""
    entries = look_up(profiles.lemmas, wordnet.numbers)
    known = np.flatnonzero((entries >= 0) & (profiles.sizes >= LEAST_INSTANCES))
    verbs = known[wanted[known]]
    owners, mixtures = _meanings(wordnet, wordnet.shares[entries[verbs]])
    owners, sizes = verbs[owners], mixtures.sum(axis=1)
    points, others = meanings(wordnet, mixtures).unit(), meanings(wordnet, wordnet.shares[entries[known]]).unit()
    members = table(1, homes[known], np.arange(len(known)), (homes.max() + 1, len(known)))
    members = scaled(members, 1 / (members.sum(axis=1) + 1))  # A cluster of one verb is weak evidence.
    voices, clusters = csr_array((len(owners), len(homes)), dtype=np.float32), np.zeros(len(owners), int)
    for some in chunks(np.arange(len(owners))):
        nearness = points[some].against(others)
        away = homes[owners[some], None] != np.arange(members.shape[0])
        clusters[some] = np.where(away, nearness @ members.T, -np.inf).argmax(axis=1)
        nearness[owners[some, None] == known] = -np.inf
        rows, columns = largest(nearness, WITNESSES)
        voices += table(np.exp(nearness[rows, columns] / TEMPERATURE), some[rows], known[columns], voices.shape)
    attested = voices.max(axis=1).toarray() > np.exp(RELATED / TEMPERATURE)
    voices, mains = shares(voices), owners.searchsorted(owners)
    distinct = attested & (space.mixed(voices).beside(space[owners]) < DISTINCT)
    rows = np.flatnonzero((mains != np.arange(len(owners))) & distinct & (clusters != homes[owners]))
    rows = rows[np.unique(owners[rows] * members.shape[0] + clusters[rows], return_index=True)[1]]
    voices.data *= HEARD / profiles.sizes[voices.indices]
    ratios = sizes[rows] / sizes[mains[rows]]
    return Readings(owners[rows], clusters[rows], sizes[rows], ratios, voices[rows], voices[mains[rows]], 1)


def _meanings(wordnet: WordNet, synsets: csr_array) -> tuple[Array, csr_array]:
    """For each row of `synsets` that has several meanings, their synsets, the commonest meaning first; and the rows."""
    points = meanings(wordnet, table(1, np.arange(synsets.nnz), synsets.indices, (synsets.nnz, synsets.shape[1])))
    kin, dense = points.unit().blocks
    leaders = np.full(synsets.nnz, -1)
    for first, last in zip(synsets.indptr[:-1], synsets.indptr[1:], strict=True):
        own = leaders[first:last]
        close = _gram(kin, first, last) + dense[first:last] @ dense[first:last].T > RELATED
        for synset in np.argsort(-synsets.data[first:last], kind="stable"):
            if own[synset] < 0:
                own[close[synset] & (own < 0)] = first + synset
    mixtures = table(synsets.data, leaders, synsets.indices, (synsets.nnz, synsets.shape[1]))
    sizes, rows = mixtures.sum(axis=1), rows_of(synsets)
    kept = np.flatnonzero(sizes >= LEAST_SHARE)
    kept = kept[np.bincount(rows[kept])[rows[kept]] > 1]
    kept = kept[np.lexsort((-sizes[kept], rows[kept]))]
    return rows[kept], mixtures[kept]


def _gram(matrix: csr_array, first: int, last: int) -> Array:
    starts = matrix.indptr[first : last + 1]
    columns, places = np.unique(matrix.indices[starts[0] : starts[-1]], return_inverse=True)
    rows = np.zeros((last - first, len(columns)), np.float32)
    rows[np.repeat(np.arange(last - first), np.diff(starts)), places] = matrix.data[starts[0] : starts[-1]]
    return rows @ rows.T


def from_sampler(counts: csr_array, wanted: Array, centres: Vectors, homes: Array) -> Readings:
    """Of the verbs that `wanted` marks: the clusters far from their homes in which the sampler put much of them."""
    parts = shares(scaled(counts, wanted & (counts.sum(axis=1) >= LEAST_INSTANCES)))
    cells = parts.tocoo()
    kept = (cells.data >= LEAST_SAMPLED) & (cells.col != homes[cells.row])
    kept &= centres.against(centres)[homes[cells.row], cells.col] < RELATED
    verbs, clusters, sizes = cells.row[kept], cells.col[kept], cells.data[kept]
    members = table(1, homes, np.arange(len(homes)), counts.shape[::-1])
    rivals = members[homes[verbs]] - table(1, np.arange(len(verbs)), verbs, (len(verbs), len(homes)))
    ratios = sizes / np.maximum(at(parts, verbs, homes[verbs]), sizes)
    return Readings(verbs, clusters, sizes, ratios, members[clusters], rivals, 0)
