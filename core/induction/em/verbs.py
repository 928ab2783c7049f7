"""From one verb's instances to its senses."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np

from core.arrays import Array
from core.induction.config import FEATURE_TYPES
from core.induction.em.guidance import Guidance, guidance_of
from core.induction.em.mixture import Effort, Sample
from core.induction.em.restrictions import Restrictions
from core.induction.em.variables import ABSENT, Variables, instance_weights
from core.induction.problem import Problem

FEWEST_INSTANCES = 20  # With fewer, the data are not asked for a second sense.
EVENNESS = 0.8  # A user who gives the number of senses wants each used, however rare.
SEED_RATIO = 5  # Where every sense is a class, a verb's seeds outweigh its corpus instances by this much.
FREE = -1


@dataclass
class Senses:
    """A verb's senses in log-linear form. The lists and the rows of `weights` have an entry for each."""

    verb: int
    classes: list[int]  # Or FREE.
    bias: list[float]
    features: list[int] = field(default_factory=list)
    weights: list[list[float]] = field(default_factory=list)
    types: list[str] = field(default_factory=list)
    curve: list[float] = field(default_factory=list)


def effort_of(problem: Problem) -> Effort:
    return Effort(**{key: value for key in Effort._fields if (value := getattr(problem.config, key))})


def _distinct(table: Array) -> tuple[Array, Array]:
    """The first of each distinct row, and each row's place among those."""
    places = np.zeros(len(table), np.int64)
    for column in table.T:
        _, firsts, places = np.unique(places << 32 | column + 1, return_index=True, return_inverse=True)
    return firsts, places


def _balance(corpus: float, seeds: int, closed: bool) -> tuple[float, float]:
    """Factors for the weights of a verb's corpus and seeds, so that the corpus cannot pull senses from their seeds.

    Senses that no seed shows are found in the corpus alone, so it is scaled down only if the verb is `closed` to them.
    """
    if not closed:
        return 1.0, max(1.0, corpus / seeds)
    wanted = min(corpus, max(FEWEST_INSTANCES, seeds / SEED_RATIO))
    return wanted / corpus if corpus else 1.0, max(1.0, SEED_RATIO * wanted / seeds)


class Clusterer:
    """A verb's senses depend on no other verb, and its random numbers on its lemma."""

    def __init__(self, problem: Problem) -> None:
        corpus = problem.corpus
        self.problem, self.effort = problem, effort_of(problem)
        self.variables = Variables(corpus.vocabulary)
        self.guides = guidance_of(problem, self.variables)
        self.restrictions = Restrictions(problem, self.variables)
        self.order = np.argsort(corpus.verbs, kind="stable")
        self.firsts = np.cumsum([0, *np.bincount(corpus.verbs, minlength=len(corpus.lemmas))])
        self.earlier = None
        if previous := problem.previous:  # Each instance's free cluster there.
            free = np.array([*(cluster.label is None for cluster in previous.clusters), False])
            known = np.array([lemma in previous.verb_numbers for lemma in corpus.lemmas])[corpus.verbs]
            places = previous.rank(corpus, 1).clusters[:, 0]
            self.earlier = np.where(free[places] & known, places, FREE)

    def senses(self, verb: int, pulse: Callable[[], None]) -> Senses:
        """`pulse` is called between restarts."""
        lemma, rows = self.problem.corpus.lemmas[verb], self.order[self.firsts[verb] : self.firsts[verb + 1]]
        guide = self.restrictions.implied(self.guides[verb], lemma, rows)
        described, least = len(guide.classes) + len(guide.restrictions), guide.least
        count = guide.count or (least if guide.described and guide.count is None else 0)
        origins = self._origins(rows, guide)[: count - described if count else None]
        if not count and (origins or len(rows) < FEWEST_INSTANCES):
            count = max(least, described + len(origins))
        if count == 1 or not (len(rows) or guide.examples):
            return _senses(verb, guide, [0.0] * count)

        random = np.random.default_rng([self.problem.config.random_seed, zlib.crc32(lemma.encode())])
        sample = self._sample(lemma, rows, guide, origins, closed=count == len(guide.classes))
        evenness = EVENNESS if count > len(guide.classes) and (guide.count or guide.described) else 0.0
        count = count or sample.likeliest_count(least, self.effort, random, pulse)
        if count == 1:
            return _senses(verb, guide, [0.0])
        mixture = sample.fit(count, evenness, self.effort, random, pulse)
        coding = sample.coding
        bias, weights = coding.weights(mixture.tables)
        present = coding.features != ABSENT
        return replace(
            _senses(verb, guide, (bias + np.log(mixture.priors)).tolist()),
            features=coding.features[present].tolist(),
            weights=weights[present].T.tolist(),
            types=[FEATURE_TYPES[column] for column in coding.columns],
            curve=mixture.curve.tolist(),
        )

    def _origins(self, rows: Array, guide: Guidance) -> list[int]:
        """The earlier model's free clusters for these instances, the largest first."""
        if self.earlier is None or guide.restrictions:
            return []
        places, counts = np.unique(self.earlier[rows], return_counts=True)
        return [place for place in places[np.argsort(-counts, kind="stable")].tolist() if place != FREE]

    def _sample(self, lemma: str, rows: Array, guide: Guidance, origins: list[int], closed: bool) -> Sample:
        observed = self.variables.observe(self.problem.corpus, rows)
        weights = instance_weights(observed)
        # A class with examples starts from them alone; one that is only known by name starts from every instance.
        shown = {example.label for example in guide.examples if not example.negative}
        columns = [np.full(len(rows), label not in shown) for label in guide.classes]
        columns += [self.earlier[rows] == origin for origin in origins] if self.earlier is not None else []
        start, allowed = self.restrictions.masks(guide, lemma, rows)
        others = [allowed[:, -1]] * len(columns)
        start, allowed = np.column_stack([*columns, start]), np.column_stack([*others, allowed])

        if guide.examples:
            sizes = [len(example.observed) for example in guide.examples]
            amounts = np.repeat([example.weight for example in guide.examples], sizes)
            if seed_weight := self.problem.config.seed_weight:
                amounts *= seed_weight
            elif shown and guide.described:
                corpus_scale, seed_scale = _balance(weights.sum(), len(guide.examples), closed)
                weights, amounts = weights * corpus_scale, amounts * seed_scale
            labels = np.array([*guide.classes, *[FREE] * (start.shape[1] - len(guide.classes))])
            masks = np.repeat([(labels == each.label) != each.negative for each in guide.examples], sizes, axis=0)
            observed = np.concatenate([observed, *(example.observed for example in guide.examples)])
            weights = np.concatenate([weights, amounts])
            start, allowed = np.concatenate([start, masks]), np.concatenate([allowed, masks])

        coding = self.variables.encode(observed, weights, guide.types)
        firsts, places = _distinct(np.column_stack([coding.values, allowed]))
        totals = np.bincount(places, weights)
        start = np.stack([np.bincount(places, weights * column) / totals for column in start.T], axis=1)
        coding = replace(coding, values=coding.values[firsts])
        return Sample(coding, totals, allowed[firsts], start, len(guide.classes) + len(origins))


def _senses(verb: int, guide: Guidance, bias: list[float]) -> Senses:
    return Senses(verb, guide.classes + [FREE] * (len(bias) - len(guide.classes)), bias)
