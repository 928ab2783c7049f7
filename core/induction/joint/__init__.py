"""The joint model of Peterson, Brown and Palmer (2020): a document is a verb, and each instance takes one cluster."""

from collections.abc import Sequence
from dataclasses import asdict

import numpy as np
from scipy.sparse import csr_array

from core.arrays import Arrays, nest, pack_sparse, unnest, unpack_sparse
from core.induction.config import Config
from core.induction.identity import lineup_of
from core.induction.joint.sampling import DEFAULTS, sample
from core.induction.problem import Fit, Problem
from core.induction.scoring import multinomials, with_vetoes
from core.induction.supervision import Supervision
from core.induction.sweeping import curve_of, likeliest
from core.monitor import Monitor
from core.prediction.scorer import Factors, Scorer
from core.syntax.instances import Kind

KINDS: tuple[Kind, ...] = ("slot", "token")


def parts(config: Config) -> int:
    return config.chains


def fit_part(problem: Problem, part: int, monitor: Monitor) -> Arrays:
    found = sample(problem, monitor, part)
    counts = nest(verbs=pack_sparse(found.verb_counts), features=pack_sparse(found.feature_counts))
    return {"likelihood": np.array(found.likelihood), **counts}


def combine(problem: Problem, parts: Sequence[Arrays], monitor: Monitor) -> Fit:
    best = likeliest(parts)
    scorer = scorer_of(problem, unpack_sparse(unnest(best, "verbs")), unpack_sparse(unnest(best, "features")))
    return Fit(scorer, curve_of(best["likelihood"]), asdict(DEFAULTS.fill(problem)))


def scorer_of(problem: Problem, verb_counts: csr_array, feature_counts: csr_array) -> Scorer:
    """The posterior over clusters of one more instance, given a `Sample`'s counts and the seeds."""
    settings, corpus = DEFAULTS.fill(problem), problem.corpus
    supervision = Supervision.of(problem, settings.clusters, settings.seed_weight)
    senses = verb_counts + supervision.verbs
    senses.sort_indices()
    no_weights = csr_array((senses.nnz, len(corpus.vocabulary)), dtype=np.float32)
    scorer = Scorer(
        lineup_of(problem).clusters,
        corpus.lemmas,
        corpus.vocabulary,
        multinomials((feature_counts + supervision.features).T.tocsr(), settings.beta, len(corpus.vocabulary)),
        Factors(np.log(senses.data).astype(np.float32), np.zeros(senses.nnz, np.float32), no_weights),
        senses.indptr,
        senses.indices,
        np.full(len(corpus.lemmas), np.log(settings.alpha), np.float32),
    )
    return with_vetoes(scorer, supervision)
