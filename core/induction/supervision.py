"""Seeds of every kind as the samplers use them: observations that are never resampled, and vetoes."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from core.arrays import Array
from core.induction.problem import Labels, Problem

VETO = np.log(100)  # Each observation of a negative seed makes its class 100 times less likely.
STRONGEST_VETO = 200.0


@dataclass
class Supervision:
    """Every table has a column for each cluster. A veto of `x` multiplies a probability by `exp(-x)`."""

    verbs: csr_array  # How often the seeds observe each verb in each cluster.
    features: csr_array
    verb_vetoes: csr_array
    feature_vetoes: csr_array
    pair_vetoes: csr_array  # A row for each of `pairs`, which bears on instances with both its verb and its feature.
    pairs: Array  # Sorted numbers `verb * len(vocabulary) + feature`.

    @classmethod
    def of(cls, problem: Problem, clusters: int, seed_weight: float) -> "Supervision":
        seeds = problem.seeds
        instances, denied = tabulate(problem.of_instances, len(seeds), clusters, seed_weight)
        verbs, verb_vetoes = tabulate(problem.of_verbs, len(problem.corpus.lemmas), clusters, seed_weight)
        features, feature_vetoes = tabulate(problem.of_features, len(problem.corpus.vocabulary), clusters, seed_weight)
        by_verb = csr_array(
            (np.ones(len(seeds)), (seeds.verbs, np.arange(len(seeds)))), shape=(verbs.shape[0], len(seeds))
        )
        verbs, features = verbs + by_verb @ instances, features + seeds.matrix().T @ instances
        return cls(verbs, features, verb_vetoes, feature_vetoes, *_pair_vetoes(problem, instances, denied))

    @property
    def has_vetoes(self) -> bool:
        return bool(self.verb_vetoes.nnz or self.feature_vetoes.nnz or self.pair_vetoes.nnz)


def tabulate(labels: Labels, subjects: int, clusters: int, seed_weight: float) -> tuple[csr_array, csr_array]:
    """The observations and the vetoes, as subjects by clusters."""

    def table(chosen: Array) -> csr_array:
        cells = labels.subjects[chosen], labels.classes[chosen]
        return csr_array((labels.weights[chosen] * seed_weight, cells), shape=(subjects, clusters))

    return table(~labels.negative), (VETO * table(labels.negative)).minimum(STRONGEST_VETO)


def _pair_vetoes(problem: Problem, affirmed: csr_array, denied: csr_array) -> tuple[csr_array, Array]:
    """A negative seed for a sentence bears on its verb with its rarest feature.

    Features that the verb also has in a positive seed of the class are passed over, since they cannot be the reason.
    """
    seeds, width = problem.seeds, len(problem.corpus.vocabulary)

    def cells(table: csr_array) -> list[tuple[int, list[int], int, float]]:
        entries = table.tocoo()
        return [
            (int(seeds.verbs[row]), seeds.features[seeds.offsets[row] : seeds.offsets[row + 1]].tolist(), label, weight)
            for row, label, weight in zip(entries.row, entries.col.tolist(), entries.data, strict=True)
        ]

    keys, labels, weights = [], [], []
    if denied.nnz:
        frequency = np.zeros(width, np.int64)
        np.add.at(frequency, problem.corpus.features, 1)
        allowed = {(verb, feature, label) for verb, features, label, _ in cells(affirmed) for feature in features}
        for verb, features, label, weight in cells(denied):
            if reasons := [feature for feature in features if (verb, feature, label) not in allowed]:
                keys.append(verb * width + min(reasons, key=frequency.__getitem__))
                labels.append(label)
                weights.append(weight)
    pairs, rows = np.unique(np.array(keys, np.int64), return_inverse=True)
    vetoes = csr_array((np.array(weights), (rows, np.array(labels, np.int64))), shape=(len(pairs), denied.shape[1]))
    return vetoes.minimum(STRONGEST_VETO), pairs
