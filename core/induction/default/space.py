"""A space in which verbs of one class lie close: what WordNet says of them, and how the corpus uses them."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, issparse

from core.arrays import Array
from core.induction.default.tables import rows_of, scaled, table
from core.lexical.wordnet import WordNet
from core.syntax.instances import Instances, look_up

# Each view's part in the similarity of two verbs.
KIN, GLOSSES, FRAMES, FIELDS, NAMES = 1.0, 1.0, 0.5, 0.3, 0.5
SLOTS, CATEGORIES, FILLERS = 0.2, 0.5, 0.4

_COMMONEST = 150  # Slots, and categories, in a verb's profile.
_FILLER_AXES = 100
_DOUBT = 5.0  # A verb with this many instances has half the weight in the corpus views.


@dataclass
class Vectors:
    """Points, each in several blocks. Blocks that only one side of a comparison has are left out of it."""

    blocks: list[Array | csr_array]

    def __getitem__(self, rows: Array) -> "Vectors":
        return Vectors([block[rows] for block in self.blocks])

    def mixed(self, weights: csr_array) -> "Vectors":
        return Vectors([weights @ block for block in self.blocks])

    def unit(self) -> "Vectors":
        factors = _inverse_root(sum((block * block).sum(axis=1) for block in self.blocks))
        return Vectors([_times(block, factors) for block in self.blocks])

    def against(self, other: "Vectors") -> Array:
        products = (ours @ theirs.T for ours, theirs in zip(self.blocks, other.blocks, strict=False))
        return np.asarray(sum(product.toarray() if issparse(product) else product for product in products))


def _inverse_root(squares: Array) -> Array:
    return (1 / np.sqrt(np.maximum(squares, 1e-12))).astype(np.float32)


def _times(block: Array | csr_array, factors: Array) -> Array | csr_array:
    return scaled(block, factors) if issparse(block) else (block * factors[:, None]).astype(np.float32)


def _view(block: Array | csr_array, weight: float | Array) -> Array | csr_array:
    """Rows whose squared length is `weight`, or 0."""
    return _times(block, np.sqrt(weight) * _inverse_root((block * block).sum(axis=1)))


def meanings(wordnet: WordNet, mixtures: csr_array) -> Vectors:
    """A point for each row of `mixtures`, which weighs synsets."""
    rarity = np.log(len(wordnet.frames) / (1 + wordnet.frames.sum(axis=0)))
    fields = np.eye(wordnet.fields.max() + 1, dtype=np.float32)[wordnet.fields]
    views = (wordnet.glosses, GLOSSES), (wordnet.frames * rarity, FRAMES), (fields, FIELDS)
    dense = [_view(mixtures @ _view(block, 1.0), weight) for block, weight in views]
    return Vectors([_view(mixtures @ _view(wordnet.kin, 1.0), KIN), np.hstack(dense)])


def verb_space(sets: list[Instances], kinds: Array, wordnet: WordNet | None) -> Vectors:
    """A unit vector for each of the lemmas that `sets` share. `kinds` has the kind of each feature."""
    lemmas = sets[0].lemmas
    counts = csr_array((len(lemmas), len(kinds)), dtype=np.float32)
    sizes = np.zeros(len(lemmas), np.float32)
    for instances in sets:
        counts += table(1, np.repeat(instances.verbs, np.diff(instances.offsets)), instances.features, counts.shape)
        sizes += np.bincount(instances.verbs, minlength=len(lemmas))
    totals = counts.sum(axis=0)
    sureness = sizes / (sizes + _DOUBT)

    def commonest(kind: str) -> csr_array:
        columns = np.flatnonzero((kinds == kind) & (totals > 0))
        return counts[:, columns[np.argsort(-totals[columns], kind="stable")[:_COMMONEST]]]

    usage = [
        _view(_profiles(commonest("slot"), sizes), SLOTS * sureness),
        _view(_profiles(commonest("category"), sizes), CATEGORIES * sureness),
        _view(_fillers(counts[:, np.flatnonzero((kinds != "context") & (totals > 1))], sizes), FILLERS * sureness),
    ]
    if wordnet is None:
        return Vectors([np.hstack(usage)]).unit()
    entries = look_up(lemmas, wordnet.numbers)
    found = np.flatnonzero(entries >= 0)
    choice = table(1, found, entries[found], (len(lemmas), len(wordnet.lemmas)))
    usage.append(_view(choice @ wordnet.names, NAMES))
    return Vectors([*meanings(wordnet, choice @ wordnet.shares).blocks, np.hstack(usage)]).unit()


def _centred(vectors: Array, sizes: Array) -> Array:
    return vectors - np.average(vectors, axis=0, weights=np.minimum(sizes, 50) + 1e-9)


def _profiles(counts: csr_array, sizes: Array) -> Array:
    """How each verb differs from the others in how often it has each feature, on the scale of square roots."""
    usual = counts.sum(axis=0) / sizes.sum()
    return _centred(np.sqrt((counts.toarray() + 3 * usual) / (sizes[:, None] + 3)), sizes)


def _fillers(counts: csr_array, sizes: Array) -> Array:
    """Positive pointwise mutual information of verb and feature, on its main axes."""
    from sklearn.utils.extmath import randomized_svd

    if not counts.nnz:
        return np.zeros((len(sizes), 0), np.float32)
    usual = counts.sum(axis=0) ** 0.75
    expected = counts.sum(axis=1)[rows_of(counts)] * usual[counts.indices] / usual.sum()
    counts.data = np.maximum(np.log((counts.data + 0.3) / (expected + 0.3)), 0).astype(np.float32)
    counts.eliminate_zeros()
    counts = _view(counts, 1.0)
    frequent = counts[np.argsort(-sizes, kind="stable")[: min(3000, np.count_nonzero(sizes))]]
    # An axis for every verb would whiten away what verbs share.
    axes = min(_FILLER_AXES, max(frequent.shape[0] // 2, 1), frequent.shape[1])
    _, spreads, directions = randomized_svd(frequent, axes, n_iter=1, random_state=0)
    vectors = counts @ directions.T / np.sqrt(np.maximum(spreads, 1e-6))
    return _centred(_view(vectors, 1.0), sizes)
