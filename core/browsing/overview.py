"""The counts that travel in a model's archive. They hold no sentence."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from core.arrays import Array, Arrays, nest, pack_json, pack_sparse, unnest, unpack_json, unpack_sparse
from core.syntax.instances import numbered


@dataclass
class Overview:
    """A sense is a verb in a cluster. Senses are sorted by verb, and within a verb from the commonest down.

    A cluster's number is its place in `Scorer.clusters`. The tables keep only the largest entries of each row.
    """

    lemmas: list[str]
    features: list[str]
    frames: list[list[str]]  # The slots that an instance fills.
    verbs: Array  # For each sense.
    clusters: Array
    counts: Array
    confidence: Array  # The mean probability of a sense's instances.
    feature_counts: Array  # Over the whole corpus.
    positions: Array  # Clusters by 2, from 0 to 1.
    neighbours: Array  # The clusters most like each cluster; -1 pads.
    cluster_features: csr_array
    cluster_frames: csr_array
    sense_features: csr_array
    sense_frames: csr_array
    rivals: csr_array  # For senses without a class, by clusters: each class's share of all classes' probability.

    @cached_property
    def verb_numbers(self) -> dict[str, int]:
        return numbered(self.lemmas)

    @cached_property
    def cluster_counts(self) -> Array:
        return np.bincount(self.clusters, self.counts, len(self.positions)).astype(np.int64)

    @cached_property
    def verb_counts(self) -> Array:
        return np.bincount(self.verbs, self.counts, len(self.lemmas)).astype(np.int64)

    @cached_property
    def _by_cluster(self) -> list[Array]:
        order = np.lexsort((-self.counts, self.clusters))
        return np.split(order, np.searchsorted(self.clusters[order], np.arange(1, len(self.positions))))

    def senses_in(self, cluster: int) -> Array:
        """From the commonest down."""
        return self._by_cluster[cluster]

    def senses_of(self, lemma: str) -> Array:
        verb = self.verb_numbers.get(lemma, -1)
        return np.arange(*np.searchsorted(self.verbs, np.array([verb, verb + 1], self.verbs.dtype)))

    def lemma(self, sense: int) -> str:
        return self.lemmas[self.verbs[sense]]

    def verbs_in(self, cluster: int) -> list[tuple[str, int]]:
        """Each verb of a cluster with its instances there, from the commonest down."""
        return [(self.lemma(sense), int(self.counts[sense])) for sense in self.senses_in(cluster)]

    def frames_in(self, cluster: int) -> list[tuple[list[str], int]]:
        """A cluster's commonest frames, with their instances."""
        return [(self.frames[frame], count) for frame, count in entries(self.cluster_frames, cluster)]

    def to_arrays(self) -> Arrays:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return {
            "names": pack_json([self.lemmas, self.features, self.frames]),
            **{name: value for name, value in values.items() if isinstance(value, np.ndarray)},
            **nest(**{name: pack_sparse(value) for name, value in values.items() if isinstance(value, csr_array)}),
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        names = unpack_json(arrays["names"])
        rest = [field.name for field in fields(cls)][len(names) :]
        return cls(*names, *(arrays[name] if name in arrays else unpack_sparse(unnest(arrays, name)) for name in rest))


def entries(table: csr_array, row: int) -> list[tuple[int, int]]:
    """The columns and values of a row, from the largest value down."""
    part = slice(table.indptr[row], table.indptr[row + 1])
    return sorted(zip(table.indices[part].tolist(), table.data[part].tolist(), strict=True), key=lambda pair: -pair[1])
