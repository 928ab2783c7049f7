"""Making the model keep to what it was told about single sentences and features."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from core.induction.default.families import Families
from core.induction.default.senses import Senses
from core.induction.default.tables import chunks, scaled, shares, table
from core.induction.default.testimony import Cues
from core.induction.problem import Problem
from core.prediction.review import CLOSE
from core.prediction.scorer import Scorer
from core.syntax.instances import Instances

SAFE = -np.log(CLOSE)  # Beyond these log odds there is no second opinion.
MARGIN = SAFE + 0.3  # The log odds by which a corrected sentence gets its class,
BAN = 4.0  # and those against a class that is ruled out.
FEATURE_SEED = 10.0  # What a feature seed of weight 1 adds to the log odds of its class, or takes away.
ROUNDS = 3


def feature_cues(problem: Problem, corpus: Instances) -> Cues:
    """A cue for each feature seed and each verb that has the feature in `corpus`."""
    labels = problem.of_features
    seeds = np.flatnonzero(~labels.negative)
    places = np.flatnonzero(np.isin(corpus.features, labels.subjects[seeds]))
    verbs = corpus.verbs[np.searchsorted(corpus.offsets, places, "right") - 1]
    seen = table(
        1, verbs[verbs >= 0], corpus.features[places[verbs >= 0]], (len(corpus.lemmas), len(corpus.vocabulary))
    )
    cells = seen[:, labels.subjects[seeds]].tocoo()
    seeds = seeds[cells.col]
    return Cues(cells.row, labels.classes[seeds], labels.subjects[seeds])


def feature_weights(problem: Problem, count: int) -> csr_array:
    """Clusters by features: the seeds for features, as shared weights."""
    labels = problem.of_features
    values = FEATURE_SEED * np.where(labels.negative, -1, 1) * np.minimum(labels.weights, 4)
    return table(values, labels.classes, labels.subjects, (count, len(problem.corpus.vocabulary)))


def corrected(scorer: Scorer, problem: Problem, families: Families, senses: Senses) -> Scorer:
    """Move each sentence seed of full weight that the model is not sure of, by the weights of its rarest features."""
    labels = problem.of_instances
    seeds = families.fold(problem.seeds.take(labels.subjects))
    frequency = np.bincount(seeds.features, minlength=len(seeds.vocabulary))
    matrix = seeds.matrix()
    matrix.data /= frequency[matrix.indices] ** 2
    levers = shares(matrix)
    sense = senses.find(seeds.verbs, labels.classes)
    suspects = np.flatnonzero((labels.weights >= 1) & (sense >= 0))
    for _ in range(ROUNDS):
        moves = np.zeros(len(seeds))
        for rows in chunks(suspects):
            chances = scorer.distributions(seeds.take(rows)) + 1e-30
            cell = np.arange(len(rows)), labels.classes[rows]
            own = chances[cell]
            chances[cell] = 1e-30
            odds = np.log(own) - np.log(chances.max(axis=1))
            wrong = np.where(labels.negative[rows], odds > 1 - BAN, odds < SAFE)
            moves[rows] = wrong * np.clip(np.where(labels.negative[rows], -BAN, MARGIN) - odds, -30, 30)
        moved = np.flatnonzero(moves)
        if not len(moved):
            break
        change = table(1, sense[moved], moved, (len(senses), len(seeds))) @ scaled(levers, moves)
        scorer = replace(scorer, senses=replace(scorer.senses, weights=scorer.senses.weights + change))
        suspects = suspects[np.isin(seeds.verbs[suspects], seeds.verbs[moved])]
    return scorer
