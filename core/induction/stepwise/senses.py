"""The senses that the first step finds: what the seeds say about them, and how they score a new instance."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, diags_array, vstack

from core.arrays import Array, Arrays, nest, pack_sparse, unnest, unpack_sparse
from core.induction.identity import lineup_of
from core.induction.problem import Problem
from core.induction.scoring import multinomials, with_vetoes
from core.induction.settings import Settings
from core.induction.stepwise.mixtures import pool
from core.induction.supervision import Supervision, tabulate
from core.prediction.scorer import Factors, Scorer
from core.syntax.instances import kind_of


@dataclass
class Senses:
    verbs: Array
    sizes: Array  # In instances.
    features: csr_array

    def to_arrays(self) -> Arrays:
        return {"verbs": self.verbs, "sizes": self.sizes, **nest(features=pack_sparse(self.features))}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Senses":
        return cls(arrays["verbs"], arrays["sizes"], unpack_sparse(unnest(arrays, "features")))


def slot_mask(problem: Problem) -> Array:
    return np.array([kind_of(feature) == "slot" for feature in problem.corpus.vocabulary], bool)


def class_biases(problem: Problem, senses: Senses, settings: Settings) -> csr_array:
    """The log factor that the seeds put on each sense in each cluster.

    A class that has `n` seeds for the sense's verb gains `(1 + n) ** seed_weight`. A seed for a feature counts by the
    share of the sense's instances that have it. A veto applies once for each instance.
    """
    seeds = Supervision.of(problem, settings.clusters, settings.seed_weight)
    for_features, _ = tabulate(problem.of_features, seeds.features.shape[0], settings.clusters, settings.seed_weight)
    observed = seeds.verbs[senses.verbs] + diags_array(1 / senses.sizes) @ (senses.features @ for_features)
    vetoes = diags_array(senses.sizes * 1.0) @ seeds.verb_vetoes[senses.verbs] + senses.features @ seeds.feature_vetoes
    return csr_array(settings.seed_weight * (observed / settings.seed_weight).log1p() - vetoes)


def scorer_of(problem: Problem, senses: Senses, clusters: Array, settings: Settings) -> Scorer:
    """An instance has its words from a sense of its verb, or from a new one, and its slots from the sense's class."""
    corpus, slots = problem.corpus, slot_mask(problem)
    supervision = Supervision.of(problem, settings.clusters, settings.seed_weight)
    words = max(int((~slots).sum()), 1)

    by_class = (pool(senses.features, clusters, settings.clusters) + supervision.features.T)[:, slots].toarray()
    by_class = (by_class + settings.beta) / (by_class + settings.beta).sum(axis=1, keepdims=True)
    members = np.bincount(clusters, minlength=settings.clusters) + (np.arange(settings.clusters) < len(problem.classes))
    members = np.where(members, members, settings.alpha / max(np.sum(members == 0), 1))
    shares = np.log(members / members.sum())
    spread = csr_array(
        (np.ones(slots.sum()), (np.arange(slots.sum()), np.flatnonzero(slots))), (slots.sum(), len(slots))
    )
    shared = Factors(shares, np.zeros(settings.clusters), (csr_array(np.log(by_class)) @ spread).astype(np.float32))

    # A seeded verb that the corpus lacks has a sense for each of its classes.
    seeded = supervision.verbs.tocoo()
    absent = ~np.isin(seeded.row, senses.verbs)
    verbs, sizes = np.append(senses.verbs, seeded.row[absent]), np.append(senses.sizes, seeded.data[absent])
    order = np.argsort(verbs, kind="stable")
    features = vstack([senses.features, csr_array((absent.sum(), len(slots)))], format="csr")[order]
    verbs, sizes, clusters = verbs[order], sizes[order], np.append(clusters, seeded.col[absent])[order]

    # Words are scored relative to a new sense. The slope counts slots too, so the verb's slots weigh against it.
    own = multinomials(features @ diags_array(~slots * 1.0), settings.beta, words)
    slope = own.slope + np.float32(np.log(words))
    has_slot = (pool(features, verbs, len(corpus.lemmas)) @ diags_array(slots * 1.0)).sign()[verbs]
    weights = csr_array(own.weights - diags_array(slope) @ has_slot, dtype=np.float32)
    scorer = Scorer(
        lineup_of(problem).clusters,
        corpus.lemmas,
        corpus.vocabulary,
        shared,
        Factors(np.log(sizes).astype(np.float32), slope, weights),
        np.searchsorted(verbs, np.arange(len(corpus.lemmas) + 1)),
        clusters.astype(np.int32),
        np.full(len(corpus.lemmas), np.log(settings.alpha), np.float32),
    )
    return with_vetoes(scorer, supervision)
