"""The model of Chen and Palmer (2004): for each verb, a mixture over five types of feature, fitted by EM."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from core.arrays import Arrays, pack_json, unpack_json
from core.induction.config import Config
from core.induction.em.assembly import scorer_of
from core.induction.em.guidance import verbs_to_cluster
from core.induction.em.verbs import Clusterer, Senses, effort_of
from core.induction.problem import Fit, Problem
from core.lexical.categories import normal_form
from core.monitor import Monitor
from core.syntax.instances import Kind

KINDS: tuple[Kind, ...] = ("slot", "token", "category")
PARTS = 2  # Each part loads the corpora, which takes longer than its EM.


def parts(config: Config) -> int:
    wanted = config.parts or PARTS
    return min(wanted, len(config.senses)) if config.senses else wanted


def fit_part(problem: Problem, part: int, monitor: Monitor) -> Arrays:
    """The verbs are dealt out in turn, the most frequent first."""
    verbs = verbs_to_cluster(problem)[part :: parts(problem.config)]
    clusterer = Clusterer(problem)
    found = []
    for done, verb in enumerate(verbs):
        pulse = partial(monitor.progress, "clustering", (done / len(verbs)) ** 0.5)
        pulse()
        found.append(clusterer.senses(verb, pulse))
    return {"verbs": pack_json(found)}


def combine(problem: Problem, parts: Sequence[Arrays], monitor: Monitor) -> Fit:
    found = {senses["verb"]: Senses(**senses) for part in parts for senses in unpack_json(part["verbs"])}
    verbs = [found[verb] for verb in verbs_to_cluster(problem)]
    curve = np.zeros(max(len(senses.curve) for senses in verbs))
    for senses in verbs:
        if senses.curve:
            curve += senses.curve + senses.curve[-1:] * (len(curve) - len(senses.curve))

    chosen: dict[str, Any] = effort_of(problem)._asdict()
    if listed := problem.config.senses:
        by_lemma = {problem.corpus.lemmas[senses.verb]: senses for senses in verbs}
        chosen["senses"] = dict.fromkeys(map(normal_form, listed), 0)
        chosen["senses"] |= {lemma: len(by_lemma[lemma].bias) for lemma in chosen["senses"] if lemma in by_lemma}
        chosen["verb_features"] = {lemma: senses.types for lemma, senses in by_lemma.items() if senses.types}
    return Fit(scorer_of(problem, verbs), list(enumerate(curve.tolist(), 1)), chosen)
