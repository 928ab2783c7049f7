"""The sentences whose class is most worth asking a person for."""

import heapq
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from core.arrays import Array
from core.browsing.browser import Json
from core.browsing.decisions import Decision
from core.browsing.examples import Examples

CHOICES = 5
GUESSED = 0.3  # About how often a sure class is right for a verb that no seed or lexicon mentions.
UNCHECKED = 0.15  # The chance that a verb's instance is wrong however sure the model is, before anyone has looked.


class Queue:
    """Verbs are ranked by the instances that the model is expected to have wrong, and each answer lowers that."""

    def __init__(self, examples: Examples) -> None:
        self.examples, self.browser = examples, examples.browser

    @cached_property
    def _credit(self) -> Array:
        """How far to believe each sense's probabilities. An instance without a class counts as wrong."""
        browser, overview = self.browser, self.browser.overview
        known = np.array([lemma in browser.classes_of for lemma in overview.lemmas], bool)[overview.verbs]
        return browser.labelled[overview.clusters] * np.where(known, 1, GUESSED)

    @cached_property
    def _errors(self) -> Array:
        overview = self.browser.overview
        doubt = 1 - overview.confidence * self._credit
        return np.bincount(overview.verbs, overview.counts * doubt, len(overview.lemmas))

    def _worth(self, verb: int, learnt: int, waiting: int) -> float:
        """`learnt` answers are in the model already, and `waiting` ones came after it."""
        errors = self._errors[verb] + UNCHECKED * self.browser.overview.verb_counts[verb] / (1 + learnt)
        return errors / (1 + learnt + waiting) / (1 + waiting)

    def _candidates(self, verb: int, asked: int) -> Iterator[int]:
        """A verb's examples, drawn by the errors that each stands for, so that freak sentences seldom come first."""
        examples, overview = self.examples, self.browser.overview
        senses = overview.senses_of(overview.lemmas[verb])
        if not len(senses):
            return
        numbers = np.arange(examples.offsets[senses[0]], examples.offsets[senses[-1] + 1])
        own = examples.senses[numbers]
        if not asked:
            # The first answer will stand for the whole verb, so it is asked of the commonest sense's plainest use.
            yield int(numbers[np.argmax(examples.typicality[numbers] * (own == senses[0]))])
        doubt = 1.02 - examples.probabilities[numbers] * self._credit[own]
        weights = doubt * overview.counts[own] / (examples.offsets[own + 1] - examples.offsets[own])
        keys = np.random.default_rng(verb).exponential(size=len(numbers)) / weights
        yield from numbers[np.argsort(keys)].tolist()

    def sentences(self, learnt: Sequence[Decision], waiting: Sequence[Decision]) -> Iterator[tuple[int, Json]]:
        """The number and the sentence of each example, best first, without those that have been decided."""
        if not len(self.examples.rows):
            return
        overview = self.browser.overview
        seen = {decision.subject for decision in [*learnt, *waiting]}
        old, new = (Counter(overview.verb_numbers.get(each.lemma or "") for each in part) for part in (learnt, waiting))
        worth = self._errors + UNCHECKED * overview.verb_counts
        for verb in (old.keys() | new.keys()) - {None}:
            assert verb is not None
            worth[verb] = self._worth(verb, old[verb], new[verb])
        heap = list(zip((-worth).tolist(), range(len(worth)), strict=True))
        heapq.heapify(heap)
        candidates: dict[int, Iterator[int]] = {}
        while heap:
            _, verb = heapq.heappop(heap)
            for number in candidates.setdefault(verb, self._candidates(verb, old[verb] + new[verb])):
                example = self.examples.show(number)
                subject = ("sentence", example["text"], example["start"])
                if subject not in seen:
                    seen.add(subject)
                    yield number, example
                    new[verb] += 1
                    heapq.heappush(heap, (-self._worth(verb, old[verb], new[verb]), verb))
                    break

    def question(self, number: int, example: Json) -> Json:
        """An example with the classes to choose from, the likeliest first."""
        browser, probabilities = self.browser, self.examples.distribution(number)
        classes = np.flatnonzero(browser.labelled)
        known = [browser.class_numbers.get(label, -1) for label in browser.classes_of.get(example["lemma"], ())]
        likely = classes[np.lexsort((~np.isin(classes, known), -probabilities[classes]))]
        # Past the first, a class that the verb is known to be in beats one that the model hardly believes in.
        choices = sorted(likely.tolist(), key=lambda each: each not in known and probabilities[each] < 0.05)[:CHOICES]
        return example | {
            "class": browser.clusters[browser.numbers[example["cluster"]]].label,
            "verb": browser.verb(example["lemma"]),
            "choices": [
                browser.summary(each) | {"probability": float(probabilities[each]), "known": each in known}
                for each in choices
            ],
        }
