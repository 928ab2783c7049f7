"""The step-wise model: senses for each verb from its slot:token features, then classes of senses from their slots."""

from collections.abc import Sequence
from dataclasses import asdict

import numpy as np
from scipy.sparse import csr_array

from core.arrays import Array, Arrays
from core.errors import InputError
from core.induction.config import Config
from core.induction.problem import Fit, Problem
from core.induction.settings import Defaults
from core.induction.stepwise.frames import Frames
from core.induction.stepwise.mixtures import Mixtures, log_evidence, pool
from core.induction.stepwise.senses import Senses, class_biases, scorer_of, slot_mask
from core.induction.supervision import Supervision
from core.induction.sweeping import Run, curve_of, likeliest
from core.induction.team import Team
from core.induction.warming import earlier_clusters
from core.monitor import Monitor
from core.syntax.instances import Kind

KINDS: tuple[Kind, ...] = ("slot", "token")
DEFAULTS = Defaults(sweeps=50, warm_sweeps=5, alpha=1.0, beta=0.1, seed_weight=20.0)
MOST_SENSES = 64


def parts(config: Config) -> int:
    return config.chains


def fit_part(problem: Problem, part: int, monitor: Monitor) -> Arrays:
    """Each step takes `sweeps` sweeps. During the first, the curve counts the slots as if they were in one class."""
    settings, config = DEFAULTS.fill(problem), problem.config
    if "slot" not in (config.features or KINDS):
        raise InputError("The step-wise method makes its classes from slots. Add `slot` to `features`.")
    run = Run(monitor, 2 * settings.sweeps, config.random_seed, part)
    run.report()
    frames, slots, priors = Frames.of(problem.corpus), slot_mask(problem), (settings.alpha, settings.beta)
    with Team(config.threads) as team:
        earlier = earlier_clusters(problem, problem.corpus.take(frames.examples), team, run.report)
        seats = run.saved["senses"] if run.saved else _ranks_within(frames.verbs, earlier)
        first = Mixtures(frames.features[:, ~slots], frames.verbs, priors, MOST_SENSES, seats, team)
        one_class = log_evidence(csr_array(frames.features.sum(axis=0)[None, slots]), settings.beta)
        run.until(settings.sweeps, first, lambda: {"senses": first.seats}, one_class)

        verbs, places = first.components()
        senses = Senses(verbs, np.bincount(places, frames.sizes), pool(frames.features, places, len(verbs)))
        biases = class_biases(problem, senses, settings)
        if run.saved and "clusters" in run.saved:
            seats = run.saved["clusters"]
        else:
            seats = csr_array((frames.sizes, (places, earlier + 1))).argmax(axis=1) - 1
            favoured = (seats < 0) & (biases.max(axis=1).toarray() > 0)
            seats[favoured] = biases.argmax(axis=1)[favoured]
        observed = Supervision.of(problem, settings.clusters, settings.seed_weight).features
        seated = observed[slots][:, : len(problem.classes)].T.tocsr().rint()
        second = Mixtures(senses.features[:, slots], 0 * verbs, priors, settings.clusters, seats, team, seated, biases)
        run.until(
            2 * settings.sweeps,
            second,
            lambda: {"senses": first.seats, "clusters": second.seats},
            first.log_likelihood(),
        )
    return {"likelihood": np.array(run.curve), "clusters": second.seats, **senses.to_arrays()}


def _ranks_within(verbs: Array, clusters: Array) -> Array:
    """Number each verb's clusters from 0, to start its senses from. -1 stays, and stands for any past the most."""
    seats, known = np.full(len(verbs), -1), clusters >= 0
    cells, places = np.unique(verbs[known].astype(np.int64) << 32 | clusters[known], return_inverse=True)
    seats[known] = places - np.searchsorted(cells >> 32, verbs[known])
    return np.where(seats < MOST_SENSES, seats, -1)


def combine(problem: Problem, parts: Sequence[Arrays], monitor: Monitor) -> Fit:
    settings, best = DEFAULTS.fill(problem), likeliest(parts)
    scorer = scorer_of(problem, Senses.from_arrays(best), best["clusters"], settings)
    return Fit(scorer, curve_of(best["likelihood"]), asdict(settings))
