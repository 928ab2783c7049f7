"""The pairs of a verb and a cluster that the model allows."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from core.arrays import Array
from core.induction.default.tables import at, rows_of, table
from core.induction.default.testimony import Cues


@dataclass
class Senses:
    """Sorted by verb, then by cluster."""

    verbs: Array
    clusters: Array
    offsets: Array
    width: int

    @classmethod
    def of(cls, allowed: csr_array) -> "Senses":
        allowed.eliminate_zeros()
        allowed.sum_duplicates()
        return cls(rows_of(allowed), allowed.indices, allowed.indptr, allowed.shape[1])

    def __len__(self) -> int:
        return len(self.verbs)

    def find(self, verbs: Array, clusters: Array) -> Array:
        """Each pair's sense, or -1."""
        shape = len(self.offsets) - 1, self.width
        numbers = csr_array((np.arange(1, len(self) + 1), self.clusters, self.offsets), shape=shape)
        return at(numbers, verbs, clusters) - 1

    def values(self, matrix: csr_array) -> Array:
        """Each sense's cell in a table of verbs by classes or by clusters."""
        inside = self.clusters < matrix.shape[1]
        values = np.zeros(len(self), np.float32)
        values[inside] = at(matrix, self.verbs[inside], self.clusters[inside])
        return values

    def cued(self, cues: Cues, features: int) -> csr_array:
        """Senses by features, with 1 for each cue."""
        found = self.find(cues.verbs, cues.classes)
        return table(1, found[found >= 0], cues.features[found >= 0], (len(self), features)).minimum(1)
