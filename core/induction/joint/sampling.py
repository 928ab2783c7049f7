"""A run of the joint sampler, from a problem to its counts."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from core.arrays import Array
from core.induction.draws import stream
from core.induction.identity import lineup_of
from core.induction.joint.chain import Chain
from core.induction.joint.start import first_clusters
from core.induction.problem import Problem
from core.induction.supervision import Supervision
from core.induction.team import Team
from core.monitor import Monitor

SWEEPS = 500
WARM_SWEEPS = 20
ALPHA = 0.1
BETA = 0.01
SEED_WEIGHT = 20.0
_POINTS = 25  # On the likelihood curve, besides those at powers of two.


@dataclass(frozen=True)
class Settings:
    """The config's values, or the defaults."""

    clusters: int
    sweeps: int
    alpha: float
    beta: float
    seed_weight: float

    @classmethod
    def of(cls, problem: Problem) -> Self:
        config = problem.config
        return cls(
            len(lineup_of(problem).clusters),
            config.sweeps or (WARM_SWEEPS if problem.previous else SWEEPS),
            config.alpha or ALPHA,
            config.beta or BETA,
            config.seed_weight or SEED_WEIGHT,
        )


@dataclass
class Sample:
    """The last state of a chain. The counts are of the corpus alone, and have a column for each cluster."""

    clusters: Array  # Of each instance of the corpus.
    verb_counts: csr_array
    feature_counts: csr_array
    likelihood: list[tuple[int, float]]


def sample(problem: Problem, monitor: Monitor, chain: int = 0, start: Array | None = None) -> Sample:
    """Run one chain, or go on with it from the monitor's checkpoint. `start` gives each instance its first cluster."""
    settings, config = Settings.of(problem), problem.config
    supervision = Supervision.of(problem, settings.clusters, settings.seed_weight)
    done, curve = 0, []
    if saved := monitor.load_checkpoint():
        done, start = int(saved["sweeps"]), saved["clusters"]
        curve = [(int(sweep), value) for sweep, value in saved["likelihood"].tolist()]

    def report(fraction: float = 0.0) -> None:
        monitor.progress("sampling", (done + fraction) / settings.sweeps)

    with Team(config.threads) as team:
        if start is None:
            key = stream(config.random_seed, chain, 0)
            start = first_clusters(problem, lineup_of(problem), supervision, settings.alpha, key, team, monitor)
        elif len(start) != len(problem.corpus) or np.any((start < 0) | (start >= settings.clusters)):
            raise ValueError("The first clusters do not fit the problem.")
        state = Chain(problem.corpus, supervision, (settings.alpha, settings.beta), start, team, heartbeat=report)
        while done < settings.sweeps:
            for fraction in state.sweep(stream(config.random_seed, chain, done + 1)):
                report(fraction)
            done += 1
            if done == settings.sweeps or done.bit_count() == 1 or done % max(settings.sweeps // _POINTS, 5) == 0:
                curve.append((done, state.log_likelihood()))
                monitor.likelihood(*curve[-1])
            if done < settings.sweeps and monitor.checkpoint_due():
                monitor.save_checkpoint(
                    {"sweeps": np.array(done), "clusters": state.clusters(), "likelihood": np.array(curve)}
                )
        return Sample(state.clusters(), *state.counts(), curve)
