"""What the seeds and the lexicon say of each verb family."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from core.arrays import Array
from core.induction.default.families import Families
from core.induction.default.tables import shares, table
from core.induction.problem import LEXICON, Problem
from core.lexical.wordnet import WordNet
from core.syntax.context import PARTICLE
from core.syntax.instances import Instances, numbered
from core.syntax.schemes import PREPOSITIONAL

VERB_SEED = 3.0  # A seed for a whole verb counts as this many sentences.
_UNATTESTED = 0.05  # The share of its verb's use that a member has, besides what WordNet counts for it.


@dataclass
class Cues:
    """Instances of `verbs[i]` that have `features[i]` lean to `classes[i]`."""

    verbs: Array
    classes: Array
    features: Array


@dataclass
class Testimony:
    """The tables are verbs by classes."""

    sentences: Instances  # The positive sentence seeds,
    classes: Array  # their classes
    weights: Array  # and their weights.
    counts: csr_array  # The weight of sentence seeds and verb seeds.
    members: csr_array  # The lexicon's, each with its share of the verb's use.
    denied: csr_array
    particles: Cues  # From phrasal members,
    prepositions: Cues  # whose second word may be either.

    @classmethod
    def of(cls, problem: Problem, families: Families, wordnet: WordNet | None) -> "Testimony":
        shape = len(families.lemmas), len(problem.classes)
        labels, verbs = problem.of_instances, problem.of_verbs
        sentences = families.fold(problem.seeds.take(labels.subjects[~labels.negative]))
        classes, weights = labels.classes[~labels.negative], labels.weights[~labels.negative]
        family = families.of_lemma[verbs.subjects]

        def of_verbs(values: Array, chosen: Array) -> csr_array:
            return table(values[chosen], family[chosen], verbs.classes[chosen], shape)

        listed = verbs.sources == LEXICON
        lemmas = [problem.corpus.lemmas[verb] for verb in verbs.subjects]
        phrasal = np.array([lemma != families.lemmas[own] for lemma, own in zip(lemmas, family, strict=True)], bool)
        attested = _attested(problem, wordnet)
        usage = np.array([attested[lemma, problem.classes[c]] for lemma, c in zip(lemmas, verbs.classes, strict=True)])
        features = numbered(problem.corpus.vocabulary if phrasal.any() else [])

        def cues(prefix: str) -> Cues:
            rows = np.flatnonzero(listed & phrasal)
            found = np.array([features.get(prefix + lemmas[row].split("_")[1], -1) for row in rows], int)
            return Cues(family[rows][found >= 0], verbs.classes[rows][found >= 0], found[found >= 0])

        counts = table(weights, sentences.verbs, classes, shape)
        counts += of_verbs(verbs.weights * VERB_SEED, ~listed & ~verbs.negative)
        # A verb that the lexicon has only in phrases ("rely_on") takes their classes.
        bare = np.isin(family, family[listed & ~phrasal])
        members = shares(of_verbs(usage + _UNATTESTED, listed & ~(phrasal & bare)))
        denied = of_verbs(verbs.weights, verbs.negative)
        return cls(sentences, classes, weights, counts, members, denied, cues(PARTICLE), cues(PREPOSITIONAL))

    @cached_property
    def usage(self) -> csr_array:
        """How each labelled verb's use divides over the classes."""
        return shares(self.counts + self.members)

    @cached_property
    def labelled(self) -> Array:
        return np.diff(self.usage.indptr) > 0


def _attested(problem: Problem, wordnet: WordNet | None) -> dict[tuple[str, str], float]:
    """For a member and its class, the share of the verb's use in the WordNet senses that the lexicon names."""
    attested: dict[tuple[str, str], float] = defaultdict(float)
    if problem.lexicon and wordnet:
        for verb_class in problem.lexicon.classes.values():
            for member in verb_class.members:
                attested[member.lemma, problem.lexicon.top(verb_class.id)] += sum(map(wordnet.share, member.sense_keys))
    return attested
