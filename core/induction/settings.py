"""The values that a sampler runs with."""

from dataclasses import dataclass

from core.induction.identity import lineup_of
from core.induction.problem import Problem


@dataclass(frozen=True)
class Settings:
    clusters: int
    sweeps: int
    alpha: float
    beta: float
    seed_weight: float


@dataclass(frozen=True)
class Defaults:
    sweeps: int
    warm_sweeps: int
    alpha: float
    beta: float
    seed_weight: float

    def fill(self, problem: Problem) -> Settings:
        """The config's values, or these where it has none."""
        config = problem.config
        return Settings(
            len(lineup_of(problem).clusters),
            config.sweeps or (self.warm_sweeps if problem.previous else self.sweeps),
            config.alpha or self.alpha,
            config.beta or self.beta,
            config.seed_weight or self.seed_weight,
        )
