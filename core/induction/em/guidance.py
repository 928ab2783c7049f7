"""What seeds, restrictions and an earlier model say of each verb's senses."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

import numpy as np

from core.arrays import Array
from core.errors import InputError
from core.induction.em.variables import Variables
from core.induction.problem import Labels, Problem
from core.lexical.categories import normal_form

T = TypeVar("T")


class Example(NamedTuple):
    """Instances that a seed puts in a class, or keeps out of it."""

    observed: Array
    label: int
    weight: float
    negative: bool


@dataclass
class Guidance:
    """A verb's senses are its `classes`, then its `restrictions`, then any that the data show."""

    count: int | None = None  # 0 or None: the data choose. With None, senses that the user described are all.
    classes: list[int] = field(default_factory=list)
    described: bool = False  # Whether seeds or restrictions are about this verb, rather than about a feature.
    examples: list[Example] = field(default_factory=list)
    restrictions: list[dict[str, Any]] = field(default_factory=list)
    types: list[str] | None = None

    @property
    def least(self) -> int:
        """The fewest senses. A seed for a feature, or against the verb's only class, leaves other uses open."""
        known = len(self.classes) + len(self.restrictions)
        denied = known == 1 and any(each.negative and each.label in self.classes for each in self.examples)
        return known + (denied or not self.described)


def _rows(labels: Labels) -> list[tuple[int, int, float, bool]]:
    columns = labels.subjects, labels.classes, labels.weights, labels.negative
    return list(zip(*(column.tolist() for column in columns), strict=True))


def _by_lemma(given: dict[str, T] | None) -> dict[str, T]:
    return {normal_form(lemma): value for lemma, value in (given or {}).items()}


def verbs_to_cluster(problem: Problem) -> list[int]:
    """The most frequent first. With `senses`: the verbs that the config or a seed set names."""
    corpus, config = problem.corpus, problem.config
    counts = np.bincount(corpus.verbs, minlength=len(corpus.lemmas))
    verbs = set(range(len(corpus.lemmas)))
    if config.senses:
        named = {*_by_lemma(config.senses), *_by_lemma(config.restrictions), *_by_lemma(config.verb_features)}
        verbs = {verb for verb in verbs if corpus.lemmas[verb] in named}
        if not verbs:
            raise InputError(
                f"No verb of `senses` occurs in the corpora ({', '.join(list(config.senses)[:5])}). "
                "Give each verb as its lemma, in the corpora's language."
            )
        verbs |= {*problem.seeds.verbs.tolist(), *problem.of_verbs.subjects[problem.of_verbs.sources >= 0].tolist()}
    return sorted(verbs, key=lambda verb: (-counts[verb], corpus.lemmas[verb]))


def guidance_of(problem: Problem, variables: Variables) -> dict[int, Guidance]:
    """By the number of the verb. Any other verb gets an empty `Guidance`."""
    config, corpus, seeds = problem.config, problem.corpus, problem.seeds
    guides: dict[int, Guidance] = defaultdict(Guidance)
    observed = variables.observe(seeds, np.arange(len(seeds)))
    for row, label, weight, negative in _rows(problem.of_instances):
        guides[int(seeds.verbs[row])].examples.append(Example(observed[row : row + 1], label, weight, negative))
    memberships = _rows(problem.of_verbs)
    denied = {(verb, label) for verb, label, _, negative in memberships if negative}
    for verb, label, _, _ in memberships:
        if (verb, label) not in denied:
            guides[verb].classes.append(label)
    for guide in guides.values():
        guide.described = bool(guide.classes) or any(not example.negative for example in guide.examples)

    for feature, label, weight, negative in _rows(problem.of_features):
        rows = np.unique(np.searchsorted(corpus.offsets, np.flatnonzero(corpus.features == feature), "right") - 1)
        rows = rows[np.argsort(corpus.verbs[rows], kind="stable")]
        verbs, firsts = np.unique(corpus.verbs[rows], return_index=True)
        for verb, found in zip(verbs.tolist(), np.split(variables.observe(corpus, rows), firsts[1:]), strict=False):
            if (verb, label) not in denied:
                guides[verb].examples.append(Example(found, label, weight / len(found), negative))
    for guide in guides.values():
        guide.classes = sorted({*guide.classes, *(each.label for each in guide.examples if not each.negative)})

    counts, types = _by_lemma(config.senses), _by_lemma(config.verb_features)
    restrictions = _by_lemma(config.restrictions)
    for verb, lemma in enumerate(corpus.lemmas):
        if lemma in counts or lemma in restrictions or lemma in types:
            guide = guides[verb]
            guide.count, guide.types = counts.get(lemma), types.get(lemma)
            guide.restrictions = restrictions.get(lemma, [])
            guide.described |= bool(guide.restrictions)
            if guide.count and guide.count < (least := len(guide.classes) + len(guide.restrictions)):
                raise InputError(
                    f"`senses` gives {lemma!r} {guide.count}, but its seeds, lexicon classes and restrictions "
                    f"describe {least}. Raise the number to {least}, or make it 0."
                )
    return guides
