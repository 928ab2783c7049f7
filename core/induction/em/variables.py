"""The paper's five types of feature, as variables that take one value in each instance."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from core.arrays import Array
from core.induction.config import FEATURE_TYPES
from core.induction.em import kernels
from core.syntax import schemes as s
from core.syntax.instances import Instances

SUBJECT, OBJECT, TRANSITIVITY, COMPLEMENT, COMPOUND, COMPOUND_WORD = range(len(FEATURE_TYPES) + 1)
ABSENT = -1

LEAST_WEIGHT = 2.0  # A value that a verb shows less often than this is known by its slot alone.
LEAST_VARIATION = 0.05  # A type is left out for a verb if fewer of its instances than this depart from the rule.
COMPOUND_POWER = 0.3  # n instances of one compound weigh n to this power.

_SLOT, _TOKEN, _CATEGORY = 1, 2, 3  # The most telling of an instance's features is the variable's value.
FILLED = {s.SUBJECT: SUBJECT, s.OBJECT: OBJECT, s.COMPOUND: COMPOUND}
_BARE = {s.OBJECT: TRANSITIVITY, s.FINITE_CLAUSE: COMPLEMENT, s.NONFINITE_CLAUSE: COMPLEMENT}


@dataclass
class Coding:
    """One verb's observations. `values` holds places in `features`; those of a column lie between its `bounds`."""

    columns: list[int]
    values: Array  # -1 where nothing was observed
    bounds: Array
    features: Array  # Or ABSENT.
    parents: Array  # The place of the value that holds where a value's own feature does not: its slot, or ABSENT.

    def weights(self, tables: Array) -> tuple[Array, Array]:
        """`log(tables)` in log-linear form: a bias for each sense, and a weight for each of `features`."""
        logs = np.vstack([np.log(tables), np.zeros(tables.shape[1])])
        return logs[:-1][self.features == ABSENT].sum(axis=0), logs[:-1] - logs[self.parents]


class Variables:
    def __init__(self, vocabulary: list[str]) -> None:
        self.numbers = {feature: number for number, feature in enumerate(vocabulary)}
        self.ranks = np.zeros((len(vocabulary), COMPOUND_WORD + 1), np.int8)
        self.slots = {column: self.numbers.get(slot, ABSENT) for slot, column in FILLED.items()}
        for number, feature in enumerate(vocabulary):
            head, colon, _ = feature.partition(":")
            slot, at, _ = head.partition("@")
            if slot in FILLED:
                self.ranks[number, FILLED[slot]] = _CATEGORY if at else _TOKEN if colon else _SLOT
            if feature in _BARE:
                self.ranks[number, _BARE[feature]] = _SLOT
        self.ranks[:, COMPOUND_WORD] = self.ranks[:, COMPOUND] == _TOKEN

    @property
    def general(self) -> Array:
        """The numbers of the slots and categories that a variable can take as its value."""
        ranks = self.ranks[:, :COMPOUND_WORD]
        return np.flatnonzero(((ranks == _SLOT) | (ranks == _CATEGORY)).any(axis=1))

    def observe(self, instances: Instances, rows: Array) -> Array:
        """Rows by variables: the number of a feature, or ABSENT."""
        return kernels.observe(instances.offsets, instances.features, rows.astype(np.int64), self.ranks)

    def encode(self, observed: Array, weights: Array, types: Collection[str] | None) -> Coding:
        """With the given `types`, or those that vary among these observations."""
        coded = {column: self._column(column, observed[:, column], weights) for column in range(COMPOUND_WORD)}
        if types:
            columns = [column for column in coded if FEATURE_TYPES[column] in types]
        else:
            columns = [c for c, (values, _, _) in coded.items() if _variation(values, weights) >= LEAST_VARIATION]
            columns = columns or list(coded)
        bounds = np.cumsum([0, *(len(coded[column][1]) for column in columns)])

        def moved(part: int) -> list[Array]:
            arrays = (coded[column][part] for column in columns)
            return [np.where(array < 0, -1, array + first) for array, first in zip(arrays, bounds, strict=False)]

        features = np.concatenate([coded[column][1] for column in columns])
        return Coding(columns, np.stack(moved(0), axis=1), bounds, features, np.concatenate(moved(2)))

    def _column(self, column: int, observed: Array, weights: Array) -> tuple[Array, Array, Array]:
        """The column's values as places in its features, those features, and their parents."""
        seen, places = np.unique(observed, return_inverse=True)
        slot = self.slots.get(column, ABSENT)
        if column in self.slots:
            seen = np.where((np.bincount(places, weights) < LEAST_WEIGHT) & (seen != ABSENT), slot, seen)
        if column == SUBJECT:  # Subjects are dropped and shared too freely for a missing one to tell of the sense.
            told = (seen != ABSENT) & (seen != slot)
            return np.where(told, np.cumsum(told) - 1, -1)[places], seen[told], np.full(told.sum(), -1)
        features = np.union1d(seen, [ABSENT, slot])
        parents = np.where(features == slot, 0, np.searchsorted(features, slot))
        return np.searchsorted(features, seen)[places], features, parents


def _variation(values: Array, weights: Array) -> float:
    counts = np.bincount(values + 1, weights, minlength=2)[1:]
    return float((counts.sum() - counts.max()) / weights.sum())


def instance_weights(observed: Array) -> Array:
    """A frequent compound, such as 发展 for 发, is a word of its own. At full weight it would take the clusters."""
    words = observed[:, COMPOUND_WORD]
    _, places, counts = np.unique(words, return_inverse=True, return_counts=True)
    return np.where(words == ABSENT, 1.0, counts[places] ** (COMPOUND_POWER - 1))
