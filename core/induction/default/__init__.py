"""The default method. `docs/induction.md` describes its steps."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from threadpoolctl import threadpool_limits

from core.arrays import Arrays, nest, pack_json, unnest, unpack_json
from core.induction.config import Config
from core.induction.default import evidence
from core.induction.default.assembly import assemble
from core.induction.default.families import Families
from core.induction.default.placement import Placement
from core.induction.default.space import Profiles
from core.induction.default.testimony import Testimony
from core.induction.identity import lineup_of
from core.induction.problem import Fit, Problem
from core.induction.sweeping import curve_of, likeliest
from core.lexical.wordnet import wordnet_of
from core.monitor import Monitor
from core.prediction.scorer import Scorer
from core.syntax.instances import Kind

KINDS: tuple[Kind, ...] = ("slot", "token", "category", "context")


def parts(config: Config) -> int:
    return config.chains


def fit_part(problem: Problem, part: int, monitor: Monitor) -> Arrays:
    with threadpool_limits(1):  # BLAS adds in another order on more threads.
        fit = _fit(problem, part, monitor)
    return {"likelihood": np.array(fit.likelihood), "chosen": pack_json(fit.chosen), **nest(s=fit.scorer.to_arrays())}


def combine(problem: Problem, parts: Sequence[Arrays], monitor: Monitor) -> Fit:
    best = likeliest(parts)
    return Fit(Scorer.from_arrays(unnest(best, "s")), curve_of(best["likelihood"]), unpack_json(best["chosen"]))


def _fit(problem: Problem, part: int, monitor: Monitor) -> Fit:
    if problem.config.clusters:
        lineup_of(problem)  # Refuses too few clusters before any work is done.
    monitor.progress("comparing verbs", 0)
    wordnet = wordnet_of(problem.language)
    families = Families.of(problem, wordnet)
    corpus = families.sample(problem.corpus, problem.config.random_seed)
    testimony = Testimony.of(problem, families, wordnet)
    profiles = Profiles.of([corpus, testimony.sentences])
    placement = Placement.of(problem, families, testimony, profiles, monitor)

    chosen = evidence.sampler_settings(problem, corpus, testimony, placement.count)
    problem = replace(problem, config=replace(problem.config, **chosen))
    found = evidence.run_sampler(problem, corpus, testimony, placement.anchors(), profiles.kinds, part, monitor)
    placement.add_sampled(found.verb_counts)
    sampled = evidence.contrasts(corpus, found.clusters, 1, placement.count)
    return Fit(assemble(problem, placement, sampled, monitor), found.likelihood, chosen)
