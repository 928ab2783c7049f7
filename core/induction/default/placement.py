"""Where each verb belongs, before any single instance is judged."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from core.arrays import Array
from core.induction.default.affinity import Affinity, affinity
from core.induction.default.families import Families
from core.induction.default.grouping import found_groups, main_senses
from core.induction.default.readings import Readings, from_sampler, from_wordnet
from core.induction.default.space import Profiles, Vectors, verb_spaces
from core.induction.default.tables import scaled, table, widened
from core.induction.default.testimony import Testimony
from core.induction.problem import Problem
from core.lexical.uses import uses_of
from core.lexical.wordnet import wordnet_of
from core.monitor import Monitor
from core.syntax.instances import look_up

LEAST_AT_HOME = 0.2


@dataclass
class Placement:
    """The tables are verbs by clusters."""

    families: Families
    testimony: Testimony
    profiles: Profiles
    likely: Affinity
    priors: csr_array  # Where the main sense of each unlabelled verb may lie.
    at_home: csr_array  # 1 at each verb's likeliest cluster, if it has any.
    centres: Vectors  # Of the clusters.
    unlisted: Array  # Whether a verb has no label and no entry in WordNet.
    readings: list[Readings]

    @classmethod
    def of(
        cls, problem: Problem, families: Families, testimony: Testimony, profiles: Profiles, monitor: Monitor
    ) -> "Placement":
        wordnet, labelled = wordnet_of(problem.language), testimony.labelled
        space, fuller = verb_spaces(profiles, wordnet, uses_of(problem.language))
        likely = affinity(fuller, testimony, families.frequency, monitor)
        founders, count = found_groups(problem, families, space, likely, testimony)
        priors = main_senses(space, likely, founders, np.flatnonzero(~labelled), count)
        chances = priors + widened(testimony.usage, count)
        homes, placed = chances.argmax(axis=1), np.flatnonzero(chances.sum(axis=1) > 0)
        at_home = table(1, placed, homes[placed], priors.shape)
        centres = space.mixed(scaled(at_home, labelled | (founders >= 0)).T.tocsr()).unit()
        unlisted = ~labelled & (look_up(families.lemmas, wordnet.numbers if wordnet else {}) < 0)
        readings = [from_wordnet(wordnet, ~labelled, profiles, space, homes)] if wordnet else []
        return cls(families, testimony, profiles, likely, priors, at_home, centres, unlisted, readings)

    @property
    def count(self) -> int:
        return self.priors.shape[1]

    def anchors(self) -> csr_array:
        """How each verb's use divides, as far as is known before sampling."""
        further = csr_array(self.priors.shape, dtype=np.float32)
        for each in self.readings:
            further += each.table(each.shares, further.shape)
        rest = ~self.testimony.labelled * np.maximum(1 - further.sum(axis=1), LEAST_AT_HOME)
        return widened(self.testimony.usage, self.count) + scaled(self.at_home, rest) + further

    def add_sampled(self, counts: csr_array) -> None:
        self.readings.append(from_sampler(counts, self.unlisted, self.centres, self.at_home.argmax(axis=1)))
