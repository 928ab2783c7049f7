"""Which of a verb's instances each sense may have, by the config's restrictions and lexical sets."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from core.arrays import Array
from core.errors import InputError
from core.induction.em import kernels
from core.induction.em.guidance import Guidance
from core.induction.em.variables import FILLED, Variables
from core.induction.problem import Problem
from core.lexical.categories import normal_form


class Restrictions:
    def __init__(self, problem: Problem, variables: Variables) -> None:
        self._corpus, self._numbers = problem.corpus, variables.numbers
        self._sets: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))  # By verb and name.
        for given in problem.config.lexical_sets or []:
            if given["slot"] in FILLED:
                self._sets[normal_form(given["verb"])][given["name"]].append(f"{given['slot']}@{given['name']}")

    def _having(self, features: list[str], rows: Array) -> Array:
        numbers = np.array([self._numbers.get(feature, -1) for feature in features], np.int64)
        return kernels.have_any(self._corpus.offsets, self._corpus.features, rows, numbers)

    def implied(self, guide: Guidance, lemma: str, rows: Array) -> Guidance:
        """A lexical set is the mark of one sense, unless the verb's senses are described otherwise or are too few."""
        marks = [features for features in self._sets.get(lemma, {}).values() if self._having(features, rows).any()]
        if not marks or guide.classes or guide.restrictions or 0 < (guide.count or 0) < len(marks):
            return guide
        return replace(guide, restrictions=[{"prefers": features, "forbids": []} for features in marks])

    def masks(self, guide: Guidance, lemma: str, rows: Array) -> tuple[Array, Array]:
        """Whether each restricted sense, and lastly any other, starts with each of `rows`; and may ever have it."""
        start, allowed = np.zeros((2, len(rows), len(guide.restrictions) + 1), bool)
        allowed[:, -1] = True
        for number, sense in enumerate(guide.restrictions):
            allowed[:, number] = ~self._having(sense["forbids"], rows)
            start[:, number] = self._having(sense["prefers"], rows) & allowed[:, number]
            if sense["prefers"] and len(rows) and not start[:, number].any():
                raise InputError(
                    f"No instance of {lemma!r} meets its restriction {number + 1}, which prefers "
                    f"{', '.join(sense['prefers'][:5])}. Write features as the model's assignments show them."
                )
        allowed = np.where(start.any(axis=1, keepdims=True), start, allowed)
        return np.where([*(bool(sense["prefers"]) for sense in guide.restrictions), False], start, allowed), allowed
