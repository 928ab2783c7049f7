"""Verb instances as integer arrays: all that a model sees of a text."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count, repeat
from typing import Literal, Self, TypeVar

import numpy as np
from numba import njit
from scipy.sparse import csr_array

from core.arrays import Array, Arrays, pack_json, unpack_json

Kind = Literal["slot", "token", "category", "context"]
Key = TypeVar("Key", bound=Hashable)


def kind_of(feature: str) -> Kind:
    """`object` is a slot, `object:car` a token, `object@artifact` a category and `~after=the` context.

    A slot's name holds none of the three marks.
    """
    if feature.startswith("~"):
        return "context"
    slot, colon, _ = feature.partition(":")
    return "category" if "@" in slot else "token" if colon else "slot"


def slot_of(feature: str) -> str:
    return feature.partition(":")[0].partition("@")[0]


def numbered(names: Iterable[str]) -> dict[str, int]:
    """Number the distinct names in order of first appearance."""
    return dict(zip(dict.fromkeys(names), count()))


class Numbers(defaultdict[Key, int]):
    """Gives a new key the next number."""

    def __init__(self) -> None:
        super().__init__(count().__next__)

    def of(self, keys: Iterable[Key]) -> Array:
        return np.fromiter(map(self.__getitem__, keys), np.int32)


def look_up(names: Sequence[str], numbers: Mapping[str, int]) -> Array:
    """Each name's number, or -1."""
    return np.fromiter(map(numbers.get, names, repeat(-1)), np.int32, len(names))


@njit(cache=True, nogil=True, boundscheck=True)
def _renumbered(offsets: Array, features: Array, numbers: Array) -> tuple[Array, Array]:
    new_offsets, new_features, size = np.zeros(len(offsets), np.int64), np.empty(len(features) + 1, np.int32), 0
    for row in range(len(offsets) - 1):
        for feature in features[offsets[row] : offsets[row + 1]]:
            new_features[size] = numbers[feature]
            size += numbers[feature] >= 0
        new_offsets[row + 1] = size
    return new_offsets, new_features[:size].copy()


@dataclass
class Instances:
    """Instance `i` is of `lemmas[verbs[i]]`, and has `features[offsets[i]:offsets[i + 1]]`, which may repeat."""

    lemmas: list[str]
    vocabulary: list[str]
    verbs: Array  # int32
    offsets: Array  # int64
    features: Array  # int32, into `vocabulary`

    @classmethod
    def of(cls, lemmas: Sequence[str], features: Sequence[Sequence[str]]) -> Self:
        flat = list(chain.from_iterable(features))
        verbs, vocabulary = numbered(lemmas), numbered(flat)
        offsets = np.cumsum([0, *map(len, features)], dtype=np.int64)
        return cls(list(verbs), list(vocabulary), look_up(lemmas, verbs), offsets, look_up(flat, vocabulary))

    def __len__(self) -> int:
        return len(self.verbs)

    @cached_property
    def contextual(self) -> Array:
        """Whether each feature of the vocabulary is context."""
        return np.array(self.vocabulary, "U1") == "~"

    def lemma(self, row: int) -> str:
        return self.lemmas[self.verbs[row]]

    def strings(self, row: int) -> list[str]:
        return [self.vocabulary[f] for f in self.features[self.offsets[row] : self.offsets[row + 1]].tolist()]

    def take(self, rows: Array) -> "Instances":
        """The instances numbered `rows`, in that order."""
        lengths = self.offsets[rows + 1] - self.offsets[rows]
        offsets = np.concatenate([np.zeros(1, np.int64), np.cumsum(lengths)])
        places = np.arange(offsets[-1]) + np.repeat(self.offsets[rows] - offsets[:-1], lengths)
        return Instances(self.lemmas, self.vocabulary, self.verbs[rows], offsets, self.features[places])

    def renumber(self, vocabulary: list[str], numbers: Array) -> "Instances":
        """Move to another vocabulary: feature `f` becomes `numbers[f]`, and is dropped where that is -1."""
        return Instances(self.lemmas, vocabulary, self.verbs, *_renumbered(self.offsets, self.features, numbers))

    def matrix(self) -> csr_array:
        """Instances by features. A repeated feature stands twice."""
        ones = np.ones(len(self.features), np.float32)
        return csr_array((ones, self.features, self.offsets), shape=(len(self), len(self.vocabulary)), copy=True)

    def to_arrays(self) -> Arrays:
        names = pack_json([self.lemmas, self.vocabulary])
        return {"names": names, "verbs": self.verbs, "offsets": self.offsets, "features": self.features}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        lemmas, vocabulary = unpack_json(arrays["names"])
        return cls(lemmas, vocabulary, arrays["verbs"], arrays["offsets"], arrays["features"])
