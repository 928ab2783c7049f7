"""The one form that every method's result takes: a log-linear model over senses and clusters."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from core.arrays import Array, Arrays, nest, pack_json, pack_sparse, unnest, unpack_json, unpack_sparse
from core.prediction import kernels
from core.prediction.spelling import VerbFinder
from core.syntax.instances import Instances, look_up, numbered


@dataclass(frozen=True)
class Cluster:
    id: str  # A whole number. A warm start keeps it.
    label: str | None  # The seed class; None for a discovered cluster.


@dataclass
class Factors:
    """Log scores `bias[r] + n * slope[r] + sum of the weights of the n known features`, for each `r`."""

    bias: Array
    slope: Array
    weights: csr_array  # `r` by features

    def has_shape(self, rows: int, features: int) -> bool:
        return self.bias.shape == self.slope.shape == (rows,) and self.weights.shape == (rows, features)

    def to_arrays(self) -> Arrays:
        return {"bias": self.bias, "slope": self.slope, **pack_sparse(self.weights)}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        return cls(arrays["bias"], arrays["slope"], unpack_sparse(arrays))


@dataclass
class Ranking:
    """The best clusters of each instance, best first, as places in `Scorer.clusters`; -1 pads a short row."""

    clusters: Array
    probabilities: Array


@dataclass
class Scorer:
    """Gives an instance of a verb a distribution over clusters.

    An instance reaches cluster `k` through each sense of its verb that lies in `k`, with the score of `senses`,
    or through no sense, with the score `leak[verb] + shared.bias[k]`. Either way the slope and the weights of
    `shared` for `k` are added, times `trust[verb]`. A cluster's probability is its part of the softmax over all of
    these ways. A verb that `VerbFinder` cannot place has no senses, a leak of 0 and a trust of 1.
    Unknown features are ignored. Biases and leaks may be -inf.
    """

    clusters: list[Cluster]
    lemmas: list[str]
    vocabulary: list[str]
    shared: Factors  # A row for each cluster.
    senses: Factors  # A row for each sense, grouped by verb.
    sense_offsets: Array  # The senses of verb `v` are `sense_offsets[v]` up to `sense_offsets[v + 1]`.
    sense_clusters: Array
    leak: Array
    trust: Array | None = None  # 1 for every verb, if absent.

    @cached_property
    def _finder(self) -> VerbFinder:
        return VerbFinder(self.lemmas)

    @cached_property
    def _find(self) -> Callable[[str], int]:
        return lru_cache(2**15)(self._finder.find)

    @property
    def verb_numbers(self) -> dict[str, int]:
        return self._finder.numbers

    @property
    def _trust(self) -> Array:
        return np.ones(len(self.lemmas), np.float32) if self.trust is None else self.trust

    def verbs_of(self, instances: Instances) -> Array:
        """The place in `lemmas` of each instance's verb, or -1."""
        return np.array(list(map(self._find, instances.lemmas)), np.int32)[instances.verbs]

    @cached_property
    def feature_numbers(self) -> dict[str, int]:
        return numbered(self.vocabulary)

    @cached_property
    def _tables(self) -> kernels.Tables:
        def typed(kind: type, *arrays: Array) -> list[Array]:
            return [array.astype(kind) for array in arrays]

        shared, senses = self.shared, self.senses
        by_feature = shared.weights.T.tocsr()
        many = (np.diff(by_feature.indptr) > len(self.clusters) / 32 + 2) & np.isinf(self.leak).any()
        own = senses.weights.tocoo()
        verbs = np.repeat(np.arange(len(self.lemmas)), np.diff(self.sense_offsets))[own.row]
        order = np.argsort(verbs << 32 | own.col, kind="stable")
        tables = [
            *typed(np.float32, shared.bias, shared.slope, senses.bias, senses.slope, self.leak, self._trust),
            by_feature.indptr.astype(np.int64),
            by_feature.indices.astype(np.int32),
            by_feature.data.astype(np.float32),
            np.where(many, np.cumsum(many) - 1, -1).astype(np.int32),
            by_feature[many].astype(np.float32).toarray(),
            senses.weights.indptr[self.sense_offsets].astype(np.int64),
            *typed(np.int32, own.col[order], (own.row - self.sense_offsets[verbs])[order]),
            own.data[order].astype(np.float32),
            self.sense_offsets.astype(np.int64),
            self.sense_clusters.astype(np.int32),
        ]
        return kernels.Tables(*tables)

    def _encode(self, instances: Instances) -> tuple[Array, Array, Array]:
        features = instances.features
        if instances.vocabulary is not self.vocabulary:
            features = look_up(instances.vocabulary, self.feature_numbers)[features]
        return self.verbs_of(instances), instances.offsets, features

    def known(self, instances: Instances) -> Instances:
        """`instances` in the model's own vocabulary, and so without the features that it ignores."""
        return instances.renumber(self.vocabulary, look_up(instances.vocabulary, self.feature_numbers))

    def distributions(self, instances: Instances) -> Array:
        """Instances by clusters, as float32."""
        return kernels.distributions(self._tables, *self._encode(instances))

    def rank(self, instances: Instances, best: int) -> Ranking:
        return Ranking(*kernels.rank(self._tables, *self._encode(instances), best))

    def trimmed(self) -> "Scorer":
        """Without the features that have no weight, and with weights in 256ths, which pack small.

        For a model whose slopes are 0.
        """
        tables = [factors.weights.astype(np.float32) for factors in (self.shared, self.senses)]
        for weights in tables:
            weights.data = np.round(weights.data * 256) / 256
            weights.eliminate_zeros()
        used = np.union1d(tables[0].indices, tables[1].indices)
        return replace(
            self,
            vocabulary=[self.vocabulary[feature] for feature in used],
            shared=replace(self.shared, weights=tables[0][:, used]),
            senses=replace(self.senses, weights=tables[1][:, used]),
        )

    def to_arrays(self) -> Arrays:
        return {
            "names": pack_json([self.clusters, self.lemmas, self.vocabulary]),
            "sense_offsets": self.sense_offsets,
            "sense_clusters": self.sense_clusters,
            "leak": self.leak,
            "trust": self._trust,
            **nest(shared=self.shared.to_arrays(), senses=self.senses.to_arrays()),
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        clusters, lemmas, vocabulary = unpack_json(arrays["names"])
        scorer = cls(
            [Cluster(**cluster) for cluster in clusters],
            lemmas,
            vocabulary,
            Factors.from_arrays(unnest(arrays, "shared")),
            Factors.from_arrays(unnest(arrays, "senses")),
            arrays["sense_offsets"],
            arrays["sense_clusters"],
            arrays["leak"],
            arrays["trust"],
        )
        if not scorer._is_consistent():
            raise ValueError("its tables do not fit together")
        return scorer

    def _is_consistent(self) -> bool:
        """The kernels do not check bounds, so tables from outside are checked here."""
        offsets, places = self.sense_offsets, self.sense_clusters
        return (
            len(self.clusters) > 0
            and self.shared.has_shape(len(self.clusters), len(self.vocabulary))
            and self.senses.has_shape(len(places), len(self.vocabulary))
            and self.leak.shape == self._trust.shape == (len(self.lemmas),) == offsets[1:].shape
            and (offsets[0], offsets[-1]) == (0, places.size)
            and bool((offsets[1:] >= offsets[:-1]).all() and ((places >= 0) & (places < len(self.clusters))).all())
        )
