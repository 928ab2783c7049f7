"""The scorer: labelled verbs by their seeds, and the others by their placement."""

import numpy as np
from scipy.sparse import csr_array

from core.arrays import Array
from core.induction.default import corrections
from core.induction.default.blend import blend
from core.induction.default.evidence import Contrasts, contrasts
from core.induction.default.experts import train_experts
from core.induction.default.placement import Placement
from core.induction.default.senses import Senses
from core.induction.default.tables import scaled, table, widened
from core.induction.identity import lineup_of
from core.induction.problem import Problem
from core.monitor import Monitor
from core.prediction.scorer import Factors, Scorer

FAMILIAR = 2  # Each time an unlabelled verb has had this many instances, the trust in one instance's features halves.
STEADINESS = 1.0  # Its main sense gains this in log odds, times that trust, so that weak evidence does not split it.


def assemble(problem: Problem, placement: Placement, sampled: Contrasts, monitor: Monitor) -> Scorer:
    families, testimony, count = placement.families, placement.testimony, placement.count
    labelled, trust = testimony.labelled, 0.5 ** (families.frequency / FAMILIAR)
    priors = _priors(placement, trust)
    senses = _senses(problem, placement, priors)
    experts = train_experts(testimony, senses, placement.profiles.kinds, monitor)
    seeded = contrasts(testimony.sentences, testimony.classes, testimony.weights, count)
    mix = blend(testimony, senses, placement.likely, experts, sampled, seeded)

    unlabelled = np.log(senses.values(priors) + 1e-3)
    by_features = corrections.feature_weights(problem, count)
    weights = mix.weights + by_features[senses.clusters]
    for readings in placement.readings:
        weights += readings.weights(senses, placement.profiles)
    closed = (np.diff(senses.offsets) > 0) | (testimony.denied.sum(axis=1) > 0)
    scorer = Scorer(
        lineup_of(problem).clusters,
        families.lemmas,
        problem.corpus.vocabulary,
        _factors(np.log(placement.at_home.sum(axis=0) + 1), mix.shared + by_features),
        _factors(np.where(labelled[senses.verbs], mix.bias, unlabelled), weights),
        senses.offsets,
        senses.clusters,
        np.where(closed, -np.inf, 0).astype(np.float32),
        np.select([labelled, closed], [mix.trust, trust], 1).astype(np.float32),
    )
    return corrections.corrected(scorer, problem, families, senses).trimmed()


def _priors(placement: Placement, trust: Array) -> csr_array:
    """With the further senses, whose odds replace whatever chance their clusters had as the main one."""
    priors = placement.priors + scaled(placement.priors * placement.at_home, np.expm1(STEADINESS * trust))
    main = priors.max(axis=1).toarray()
    for readings in placement.readings:
        odds = readings.table(readings.odds, priors.shape)
        priors = priors - priors * (odds > 0) + scaled(odds, main)
    return priors


def _senses(problem: Problem, placement: Placement, priors: csr_array) -> Senses:
    testimony, count = placement.testimony, placement.count
    usage = widened(testimony.usage, count)
    allowed = priors + usage + widened(scaled(placement.likely.classes, testimony.labelled), count)
    seeded_features = corrections.feature_cues(problem, placement.families.fold(problem.corpus))
    for cues in (testimony.particles, testimony.prepositions, seeded_features):
        allowed += table(1, cues.verbs, cues.classes, allowed.shape)
    return Senses.of(allowed - allowed * (widened(testimony.denied, count) > 0) + usage)


def _factors(bias: Array, weights: csr_array) -> Factors:
    return Factors(bias.astype(np.float32), np.zeros(len(bias), np.float32), weights.astype(np.float32))
