"""How well a verb would fit each class, and how ready the class is to take it.

The regression favours close-knit classes, though a loose or large one is readier to take a new member. So its score is
weighed with how like the members the verb is, against how alike they are.
"""

from dataclasses import dataclass

import numpy as np

from core.arrays import Array

# The usual weight of each term, and how far it commonly strays.
TERMS = {
    "log score of the regression": (1.2, 0.2),
    "log likeness to the members": (6.5, 0.8),
    "log likeness among the members": (-3.5, 0.6),
    "log count of members": (0.8, 0.15),
}
USUAL_SCORE, USUAL_LIKENESS = 0.25, 0.45  # The terms are 0 there. Each class has one imagined pair that is so alike.
FLOOR = 0.02


def likeness(products: Array, weights: Array | float = 1.0) -> Array:
    """From products of verbs, which may have been summed with `weights`. Unrelated verbs have a little."""
    return 0.1 * weights + 0.9 * products


def _log(values: Array, usual: float) -> Array:
    return np.log((np.maximum(values, 0) + FLOOR) / (usual + FLOOR))


@dataclass
class Members:
    """Sums for each class: in one row, or in a row for each verb that is left out.

    The methods' arguments are verbs by classes. `products` are of the verb and the weighted sum of the other members.
    """

    count: Array
    weight: Array
    pairs: Array  # The weight of the pairs of members, each way round,
    products: Array  # and the same times their products.

    @classmethod
    def of(cls, weights: Array, products: Array) -> "Members":
        total = weights.sum(axis=0)
        pairs = (weights * (total - weights)).sum(axis=0)
        return cls((weights > 0).sum(axis=0, dtype=np.float32), total, pairs, (weights * products).sum(axis=0))

    def without(self, weights: Array, products: Array) -> "Members":
        count, rest = self.count - (weights > 0), np.maximum(self.weight - weights, 0)
        return Members(count, rest, self.pairs - 2 * weights * rest, self.products - 2 * weights * products)

    def terms(self, scores: Array, products: Array) -> Array:
        """Verbs by classes by `TERMS`."""
        to_them = likeness(products, self.weight) / (self.weight + 1e-3)
        among = (likeness(self.products, self.pairs) + USUAL_LIKENESS) / (self.pairs + 1)
        terms = _log(scores, USUAL_SCORE), _log(to_them, USUAL_LIKENESS), _log(among, USUAL_LIKENESS)
        return np.stack(np.broadcast_arrays(*terms, _log(self.count, 1)), axis=-1)
