"""A space in which verbs of one class lie close: what WordNet and language models say, and how the corpus uses them."""

from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, issparse

from core.arrays import Array
from core.axes import main_axes
from core.induction.default.tables import rows_of, scaled, table
from core.induction.team import ahead
from core.lexical.uses import Uses
from core.lexical.wordnet import WordNet
from core.syntax import schemes as s
from core.syntax.instances import Instances, kind_of, look_up, numbered


class Parts(NamedTuple):
    """Each view's part in the likeness of two verbs."""

    kin: float = 0
    glosses: float = 0
    frames: float = 0
    fields: float = 0
    complements: float = 0
    prepositions: float = 0
    categories: float = 0
    fillers: float = 0
    replies: float = 0
    uses: float = 0


GROUPING = Parts(0.4, 0.4, 0.3, 1.7, 0.3, 0.4, 0.3, 0.05, 4.0, 2.3)
LEARNING = Parts(0.5, 0.8, 0.3, 0.1, 0.15, 0.45, 0.6, 0.2, 3.3, 1.0)
SYNSETS = Parts(kin=0.5, glosses=1.0, frames=0.4, fields=0.45)
NO_WORDNET = Parts(complements=0.3, prepositions=0.5, categories=0.55, fillers=1.5)
SPELLING = 0.3  # Where there is no WordNet, stems and affixes have this weight in learning, and usage has 1.
FLATTENING = 0.6  # In learning, a verb's senses weigh this power of their shares, since its class may be a rarer one's.

_COMMONEST = 150  # Slots, and categories, in a verb's profile.
CORE = (s.OBJECT, s.DATIVE, s.PREDICATE, s.FINITE_CLAUSE, s.NONFINITE_CLAUSE)
_TURN = 2.5  # Radians for each unit of difference in the root of a core slot's rate.
_MOST_FILLERS, _FILLER_AXES = 15_000, 100
_DOUBT = 5.0  # A verb with this many instances has half the weight in the corpus views.


@dataclass
class Profiles:
    """How often each verb has each feature."""

    lemmas: list[str]
    vocabulary: list[str]
    kinds: Array  # Of the features.
    counts: csr_array
    sizes: Array  # Each verb's instances.

    @classmethod
    def of(cls, sets: list[Instances]) -> "Profiles":
        """`sets` share their lemmas and their vocabulary."""
        lemmas, vocabulary = sets[0].lemmas, sets[0].vocabulary
        counts = csr_array((len(lemmas), len(vocabulary)), dtype=np.float32)
        sizes = np.zeros(len(lemmas), np.float32)
        for each in sets:
            counts += table(1, np.repeat(each.verbs, np.diff(each.offsets)), each.features, counts.shape)
            sizes += np.bincount(each.verbs, minlength=len(lemmas))
        return cls(lemmas, vocabulary, np.array(list(map(kind_of, vocabulary)), str), counts, sizes)


@dataclass
class Vectors:
    """Points, each in several blocks."""

    blocks: list[Array | csr_array]

    def __getitem__(self, rows: Array | slice) -> "Vectors":
        return Vectors([block[rows] for block in self.blocks])

    def mixed(self, weights: csr_array) -> "Vectors":
        return Vectors([weights @ block for block in self.blocks])

    def unit(self) -> "Vectors":
        factors = _inverse_root(self.beside(self))
        return Vectors([_times(block, factors) for block in self.blocks])

    def beside(self, other: "Vectors") -> Array:
        """The product of each point and the other's in the same row."""
        return np.sum([(ours * theirs).sum(axis=1) for ours, theirs in zip(self.blocks, other.blocks, strict=True)], 0)

    def against(self, other: "Vectors") -> Array:
        products = (ours @ theirs.T for ours, theirs in zip(self.blocks, other.blocks, strict=True))
        return reduce(np.add, (each if isinstance(each, np.ndarray) else each.toarray() for each in products))


def _inverse_root(squares: Array) -> Array:
    return (1 / np.sqrt(np.maximum(squares, 1e-12))).astype(np.float32)


def _times(block: Array | csr_array, factors: Array) -> Array | csr_array:
    return scaled(block, factors) if issparse(block) else (block * factors[:, None]).astype(np.float32)


def _view(block: Array | csr_array, weight: float | Array) -> Array | csr_array:
    """Rows whose squared length is `weight`, or 0."""
    return _times(block, np.sqrt(weight) * _inverse_root((block * block).sum(axis=1)))


def meanings(wordnet: WordNet, mixtures: csr_array, parts: Parts = SYNSETS) -> Vectors:
    """A point for each row of `mixtures`, which weighs synsets."""
    rarity = np.log(len(wordnet.frames) / (1 + wordnet.frames.sum(axis=0)))
    fields = np.eye(wordnet.fields.max() + 1, dtype=np.float32)[wordnet.fields]
    views = (wordnet.glosses, parts.glosses), (wordnet.frames * rarity, parts.frames), (fields, parts.fields)
    dense = [_view(mixtures @ _view(block, 1.0), weight) for block, weight in views]
    return Vectors([_view(mixtures @ _view(wordnet.kin, 1.0), parts.kin), np.hstack(dense)])


def verb_spaces(profiles: Profiles, wordnet: WordNet | None, uses: Uses | None) -> tuple[Vectors, Vectors]:
    """Two unit vectors for each verb: one to group by, and one to learn classes from."""
    lemmas, kinds, counts, sizes = profiles.lemmas, profiles.kinds, profiles.counts, profiles.sizes
    totals = counts.sum(axis=0)
    sureness = sizes / (sizes + _DOUBT)

    def commonest(columns: Array, most: int) -> csr_array:
        columns = columns[totals[columns] > 0]
        return counts[:, np.sort(columns[np.argsort(-totals[columns], kind="stable")[:most]])]

    def rates(columns: Array) -> Array:
        return _rates(commonest(columns, _COMMONEST), sizes)

    slots = np.flatnonzero(kinds == "slot")
    core = np.array([profiles.vocabulary[slot] in CORE for slot in slots], bool)
    prepositional = np.array([profiles.vocabulary[slot].startswith(s.PREPOSITIONAL) for slot in slots], bool)
    fillers = _fillers(commonest(np.flatnonzero((kinds != "context") & (totals > 1)), _MOST_FILLERS), sizes)
    views = (
        _turned(rates(slots[core])),
        rates(slots[prepositional]),
        rates(np.flatnonzero(kinds == "category")),
    )

    def usage(parts: Parts) -> Array:
        weights = parts.complements, parts.prepositions, parts.categories, parts.fillers
        return np.hstack([_view(view, part * sureness) for view, part in zip((*views, fillers), weights, strict=True)])

    if wordnet is None or uses is None:
        space = Vectors([usage(NO_WORDNET)]).unit()
        return space, Vectors([*space.blocks, _view(_spellings(lemmas), SPELLING)]).unit()
    entries, rows = look_up(lemmas, wordnet.numbers), look_up(lemmas, uses.numbers)
    found = np.flatnonzero(entries >= 0)
    choice = table(1, found, entries[found], (len(lemmas), len(wordnet.lemmas)))
    senses = choice @ wordnet.shares
    heard = (rows >= 0) * uses.counts[rows] / (uses.counts[rows] + _DOUBT)
    replies, gaps = choice @ wordnet.replies, uses.vectors[rows]

    def points(recipe: tuple[csr_array, Parts]) -> Vectors:
        mixtures, parts = recipe
        others = np.hstack([usage(parts), _view(replies, parts.replies), _view(gaps, parts.uses * heard)])
        return Vectors([*meanings(wordnet, mixtures, parts).blocks, others]).unit()

    grouping, learning = ahead(points, [(senses, GROUPING), (senses.power(FLATTENING), LEARNING)])
    return grouping, learning


def _spellings(lemmas: list[str]) -> csr_array:
    """Each lemma's runs of two to four characters that another shares, weighted by their rarity."""
    runs = [
        dict.fromkeys(f" {word} "[at : at + n] for n in (2, 3, 4) for at in range(len(word) + 3 - n)) for word in lemmas
    ]
    numbers = numbered(run for own in runs for run in own)
    rows = np.repeat(np.arange(len(runs)), list(map(len, runs)))
    columns = look_up([run for own in runs for run in own], numbers)
    counts = np.bincount(columns)[columns]
    return table((counts > 1) * (1 + np.log(len(lemmas) / counts)), rows, columns, (len(lemmas), len(numbers)))


def _turned(rates: Array) -> Array:
    """Points whose product is that of the cosines of their differences, so that one unlike slot keeps verbs apart."""
    points = np.ones((len(rates), 1))
    for angles in _TURN * rates.T:
        points = np.hstack([points * np.cos(angles)[:, None], points * np.sin(angles)[:, None]])
    return points


def _centred(vectors: Array, sizes: Array) -> Array:
    return vectors - np.average(vectors, axis=0, weights=np.minimum(sizes, 50) + 1e-9)


def _rates(counts: csr_array, sizes: Array) -> Array:
    """How each verb differs from the others in how often it has each feature, on the scale of square roots."""
    usual = counts.sum(axis=0) / sizes.sum()
    return _centred(np.sqrt((counts.toarray() + 3 * usual) / (sizes[:, None] + 3)), sizes)


def _fillers(counts: csr_array, sizes: Array) -> Array:
    """Positive pointwise mutual information of verb and feature, on its main axes."""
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
    basis, spreads = main_axes(frequent, axes, 2)
    vectors = counts @ (frequent.T @ basis) / np.maximum(spreads, 1e-2) ** 1.5
    return _centred(_view(vectors, 1.0), sizes)
