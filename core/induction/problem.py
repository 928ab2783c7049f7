"""What a method is given, and what it gives back."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from core.arrays import Array, Arrays
from core.induction.config import Config
from core.lexical.lexicon import Lexicon
from core.monitor import Monitor
from core.prediction.scorer import Scorer
from core.syntax.instances import Instances, Kind

LEXICON = -1


@dataclass
class Labels:
    """Seeds of one kind: seed `i` says that `subjects[i]` is, or is not, in class `classes[i]`."""

    subjects: Array  # int32
    classes: Array  # int32
    weights: Array  # float64, above 0, before `seed_weight`
    negative: Array  # bool
    sources: Array  # int32: which of the request's seed sets it came from, or `LEXICON`


@dataclass
class Problem:
    """`corpus` and `seeds` share their lemmas and their vocabulary. Class `c` owns cluster `c`."""

    config: Config
    language: str
    corpus: Instances
    seeds: Instances
    classes: list[str]
    of_instances: Labels  # Subjects are rows of `seeds`.
    of_verbs: Labels  # Subjects are numbers of lemmas. A lexicon's members are among these.
    of_features: Labels  # Subjects are numbers of features.
    lexicon: Lexicon | None = None
    previous: Scorer | None = None  # The model to start from. Its clusters keep their ids.


@dataclass
class Fit:
    scorer: Scorer
    likelihood: list[tuple[int, float]] = field(default_factory=list)  # (sweep, log-likelihood)
    chosen: dict[str, Any] = field(default_factory=dict)  # The values that the method used for its config keys.


class Method(Protocol):
    """A module that trains. Its parts are independent, so that they can run on different workers."""

    KINDS: tuple[Kind, ...]  # The features that it uses unless the config names others.

    def parts(self, config: Config) -> int: ...

    def fit_part(self, problem: Problem, part: int, monitor: Monitor) -> Arrays: ...

    def combine(self, problem: Problem, parts: Sequence[Arrays], monitor: Monitor) -> Fit: ...
