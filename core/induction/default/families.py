"""The verbs that the model tells apart, and a sample of the corpus in which none of them dominates."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Array
from core.induction.problem import LEXICON, Problem
from core.lexical.wordnet import WordNet
from core.prediction.spelling import VerbFinder, bare_verb
from core.syntax.instances import Instances

MOST_VERBS = 20_000  # Besides those of the seeds and of WordNet. Rarer ones are judged by their features alone.
SAMPLE = 300_000
LEAST_CAP = 100  # Where there are very many verbs, the sample grows so that each may keep this many.
COMMON, COMMON_SHARE = 2000, 0.0025  # A common verb has this many instances, and this share of all.
NO_SLIP = 3  # A lemma that occurs this often is not taken for a mistyping.
IDIOMATIC = 0.15  # A phrasal verb whose glosses are less like its bare verb's than this is a verb of its own.


@dataclass
class Families:
    """A family is a verb with its other spellings and its phrasal forms, which a `~particle` feature tells apart."""

    lemmas: list[str]
    of_lemma: Array  # The family of each of the problem's lemmas, or -1.
    frequency: Array  # In the corpus.

    @classmethod
    def of(cls, problem: Problem, wordnet: WordNet | None) -> "Families":
        lemmas, verbs = problem.corpus.lemmas, problem.of_verbs
        counts = np.zeros(len(lemmas), np.int64)
        np.add.at(counts, problem.corpus.verbs, 1)
        labelled = dict.fromkeys(lemmas[verb] for verb in np.union1d(problem.seeds.verbs, verbs.subjects))
        names = [bare_verb(lemma) for lemma in labelled]
        names += [lemmas[verb] for verb in verbs.subjects[verbs.sources != LEXICON]]
        common = [lemmas[verb] for verb in np.argsort(-counts, kind="stable")[:MOST_VERBS] if counts[verb]]
        if wordnet:
            names += [lemma for lemma in wordnet.lemmas if "_" not in lemma]
            names += _idioms([lemma for lemma in common if lemma not in labelled], wordnet)
            known = VerbFinder(list(dict.fromkeys(names)))
            rare = {lemmas[verb] for verb in np.flatnonzero(counts < NO_SLIP)}
            common = [lemma for lemma in common if (known.find if lemma in rare else known.variant)(lemma) < 0]
        names = list(dict.fromkeys([*names, *map(bare_verb, common)]))
        of_lemma = np.array(list(map(VerbFinder(names).find, lemmas)), np.int32)
        return cls(names, of_lemma, np.bincount(of_lemma + 1, counts, len(names) + 1)[1:])

    @property
    def commonness(self) -> Array:
        """1 for a rare verb and 2 for a common one. Common verbs have many meanings, and take any argument."""
        return 1 + self.frequency / max(COMMON, self.frequency.sum() * COMMON_SHARE)

    def fold(self, instances: Instances) -> Instances:
        verbs = self.of_lemma[instances.verbs]
        return Instances(self.lemmas, instances.vocabulary, verbs, instances.offsets, instances.features)

    def sample(self, corpus: Instances, random_seed: int) -> Instances:
        """All instances of the rarer verbs, and equally many of each of the others."""
        sizes = np.sort(self.frequency)
        totals = np.cumsum(sizes) + sizes * np.arange(len(sizes))[::-1]
        cap = max(sizes[max(int(np.searchsorted(totals, SAMPLE, "right")) - 1, 0)], LEAST_CAP)
        chances = np.append(cap / np.maximum(self.frequency, 1), 0).astype(np.float32)[self.of_lemma]
        draws = np.random.default_rng(random_seed).random(len(corpus), np.float32)
        return self.fold(corpus.take(np.flatnonzero(draws < chances[corpus.verbs])))


def _idioms(lemmas: list[str], wordnet: WordNet) -> list[str]:
    numbers = wordnet.numbers
    phrasal = [lemma for lemma in lemmas if "_" in lemma and lemma in numbers and bare_verb(lemma) in numbers]

    def meanings(names: list[str]) -> Array:
        vectors = wordnet.shares[np.array([numbers[name] for name in names], int)] @ wordnet.glosses
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    likeness = (meanings(phrasal) * meanings(list(map(bare_verb, phrasal)))).sum(axis=1)
    return [lemma for lemma, like in zip(phrasal, likeness, strict=True) if like < IDIOMATIC]
