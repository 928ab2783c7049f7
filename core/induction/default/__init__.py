"""The default method. `docs/induction.md` describes its steps."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from core.arrays import Array, Arrays, nest, pack_json, unnest, unpack_json
from core.induction.config import Config
from core.induction.default import corrections, evidence, readings
from core.induction.default.affinity import affinity
from core.induction.default.blend import blend
from core.induction.default.experts import train_experts
from core.induction.default.families import Families
from core.induction.default.grouping import found_groups, main_senses
from core.induction.default.senses import Senses
from core.induction.default.space import verb_spaces
from core.induction.default.tables import scaled, table
from core.induction.default.testimony import Testimony
from core.induction.identity import lineup_of
from core.induction.problem import Fit, Problem
from core.induction.sweeping import curve_of, likeliest
from core.lexical.uses import uses_of
from core.lexical.wordnet import wordnet_of
from core.monitor import Monitor
from core.prediction.scorer import Factors, Scorer
from core.syntax.instances import Kind, kind_of, look_up

KINDS: tuple[Kind, ...] = ("slot", "token", "category", "context")

STEADINESS = 1.0  # What an unlabelled verb's main sense gains in log odds, so that weak evidence does not split it.
FAMILIAR = 2  # Each time it has had this many instances, the trust in one instance's features halves.


def parts(config: Config) -> int:
    return config.chains


def fit_part(problem: Problem, part: int, monitor: Monitor) -> Arrays:
    with threadpool_limits(1):  # BLAS adds in another order on more threads.
        fit = _fit(problem, part, monitor)
    return {"likelihood": np.array(fit.likelihood), "chosen": pack_json(fit.chosen), **nest(s=fit.scorer.to_arrays())}


def combine(problem: Problem, parts: Sequence[Arrays], monitor: Monitor) -> Fit:
    best = likeliest(parts)
    return Fit(Scorer.from_arrays(unnest(best, "s")), curve_of(best["likelihood"]), unpack_json(best["chosen"]))


def _widened(matrix: csr_array, count: int) -> csr_array:
    return csr_array((matrix.data, matrix.indices, matrix.indptr), shape=(matrix.shape[0], count))


def _fit(problem: Problem, part: int, monitor: Monitor) -> Fit:
    if problem.config.clusters:
        lineup_of(problem)  # Refuses too few clusters before any work is done.
    monitor.progress("comparing verbs", 0)
    wordnet = wordnet_of(problem.language)
    kinds = np.array([kind_of(feature) for feature in problem.corpus.vocabulary], str)
    families = Families.of(problem, wordnet)
    corpus = families.sample(problem.corpus, problem.config.random_seed)
    testimony = Testimony.of(problem, families, wordnet)
    labelled = testimony.labelled
    space, fuller = verb_spaces([corpus, testimony.sentences], kinds, wordnet, uses_of(problem.language))
    likely = affinity(fuller, testimony, families.frequency, monitor)

    founders, count = found_groups(problem, families, space, likely, testimony)
    chosen = evidence.sampler_settings(problem, corpus, testimony, count)
    problem = replace(problem, config=replace(problem.config, **chosen))
    clusters = lineup_of(problem).clusters
    priors = main_senses(space, likely, founders, np.flatnonzero(~labelled), count)
    usage = _widened(testimony.usage, count)
    homes = (priors + usage).argmax(axis=1)
    placed = np.flatnonzero((priors + usage).sum(axis=1) > 0)
    at_home = table(1, placed, homes[placed], priors.shape)
    centres = space.mixed(scaled(at_home, labelled | (founders >= 0)).T.tocsr()).unit()

    entries = look_up(families.lemmas, wordnet.numbers if wordnet else {})
    ample = ~labelled & (families.frequency >= readings.LEAST_INSTANCES)
    further = csr_array(priors.shape, dtype=np.float32)
    if wordnet:
        further = readings.from_wordnet(wordnet, entries, np.flatnonzero(ample & (entries >= 0)), centres, homes)
    anchors = usage + scaled(at_home, ~labelled * np.maximum(1 - further.sum(axis=1), 0.2)) + further
    found = evidence.run_sampler(problem, corpus, testimony, anchors, kinds, part, monitor)
    further += readings.from_sampler(found.verb_counts, np.flatnonzero(ample & (entries < 0)), centres, homes)
    further = (further > 0).astype(np.float32)
    standing = priors.max(axis=1).toarray() * np.exp(STEADINESS - readings.MARGIN)
    priors = priors - priors * further + scaled(further, standing)

    seeded_features = corrections.feature_cues(problem, families.fold(problem.corpus))
    allowed = priors + usage + _widened(scaled(likely.classes, labelled), count)
    for cues in (testimony.particles, testimony.prepositions, seeded_features):
        allowed += table(1, cues.verbs, cues.classes, allowed.shape)
    senses = Senses.of(allowed - allowed * (_widened(testimony.denied, count) > 0) + usage)
    experts = train_experts(testimony, senses, kinds, monitor)
    sampled = evidence.contrasts(corpus, found.clusters, 1, count)
    seeded = evidence.contrasts(testimony.sentences, testimony.classes, testimony.weights, count)
    mix = blend(testimony, senses, likely, experts, sampled, seeded)

    unlabelled = np.log(senses.values(priors) + 1e-3) + STEADINESS * senses.values(at_home)
    by_features = corrections.feature_weights(problem, count)
    by_fillers = readings.selections(further, senses, homes, corpus, found)
    by_fillers = scaled(by_fillers, families.commonness[senses.verbs] ** -2)
    members = np.bincount(homes[placed], minlength=count)
    closed = (np.diff(senses.offsets) > 0) | (testimony.denied.sum(axis=1) > 0)
    scorer = Scorer(
        clusters,
        families.lemmas,
        problem.corpus.vocabulary,
        _factors(np.log(members + 1), mix.shared + by_features),
        _factors(
            np.where(labelled[senses.verbs], mix.bias, unlabelled),
            mix.weights + by_fillers + by_features[senses.clusters],
        ),
        senses.offsets,
        senses.clusters,
        np.where(closed, -np.inf, 0).astype(np.float32),
        np.select([labelled, closed], [mix.trust, 0.5 ** (families.frequency / FAMILIAR)], 1).astype(np.float32),
    )
    return Fit(corrections.corrected(scorer, problem, families, senses).trimmed(), found.likelihood, chosen)


def _factors(bias: Array, weights: csr_array) -> Factors:
    return Factors(bias.astype(np.float32), np.zeros(len(bias), np.float32), weights.astype(np.float32))
