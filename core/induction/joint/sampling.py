"""A run of the joint sampler, from a problem to its counts."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from core.arrays import Array
from core.induction.joint.chain import Chain
from core.induction.joint.start import draw_from_prior
from core.induction.problem import Problem
from core.induction.settings import Defaults
from core.induction.supervision import Supervision
from core.induction.sweeping import Curve, Run
from core.induction.team import Team
from core.induction.warming import earlier_clusters
from core.monitor import Monitor

DEFAULTS = Defaults(sweeps=500, warm_sweeps=10, alpha=0.1, beta=0.01, seed_weight=20.0)


@dataclass
class Sample:
    """The last state of a chain. The counts are of the corpus alone, and have a column for each cluster."""

    clusters: Array  # Of each instance of the corpus.
    verb_counts: csr_array
    feature_counts: csr_array
    likelihood: Curve


def sample(problem: Problem, monitor: Monitor, chain: int = 0, start: Array | None = None) -> Sample:
    """Run one chain, or go on with it from the monitor's checkpoint. `start` gives each instance its first cluster."""
    settings, config = DEFAULTS.fill(problem), problem.config
    supervision = Supervision.of(problem, settings.clusters, settings.seed_weight)
    run = Run(monitor, settings.sweeps, config.random_seed, chain)
    with Team(config.threads) as team:
        if run.saved:
            start = run.saved["clusters"]
        elif start is None:
            earlier = earlier_clusters(problem, problem.corpus, team, run.report)
            start = draw_from_prior(problem.corpus.verbs, supervision.verbs, settings.alpha, run.key(0))
            np.copyto(start, earlier, where=earlier >= 0)
        if len(start) != len(problem.corpus) or np.any((start < 0) | (start >= settings.clusters)):
            raise ValueError("The first clusters do not fit the problem.")
        state = Chain(problem.corpus, supervision, (settings.alpha, settings.beta), start, team, heartbeat=run.report)
        run.until(settings.sweeps, state, lambda: {"clusters": state.clusters()})
        return Sample(state.clusters(), *state.counts(), run.curve)
