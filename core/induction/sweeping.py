"""The life of a chain: its sweeps, its likelihood curve and its checkpoints."""

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol

import numpy as np

from core.arrays import Array, Arrays
from core.induction.draws import stream
from core.monitor import Monitor

Curve = list[tuple[int, float]]
_POINTS = 25  # On the curve, besides those at powers of two.


class State(Protocol):
    def sweep(self, key: np.uint64) -> Iterator[float]: ...

    def log_likelihood(self) -> float: ...


class Run:
    """`saved` is the last snapshot, if there is a checkpoint. A state rebuilt from it goes on as if never stopped."""

    def __init__(self, monitor: Monitor, sweeps: int, random_seed: int, chain: int) -> None:
        self._monitor, self._sweeps, self._name = monitor, sweeps, (random_seed, chain)
        self.saved = monitor.load_checkpoint()
        self.done = int(self.saved["sweeps"]) if self.saved else 0
        self.curve = curve_of(self.saved["likelihood"]) if self.saved else []

    def key(self, sweep: int) -> np.uint64:
        return stream(*self._name, sweep)

    def report(self, fraction: float = 0.0) -> None:
        self._monitor.progress("sampling", (self.done + fraction) / self._sweeps)

    def until(self, last: int, state: State, snapshot: Callable[[], Arrays], offset: float = 0.0) -> None:
        """Sweep up to sweep `last`. `offset` is the log-likelihood of whatever `state` does not cover."""
        while self.done < last:
            for fraction in state.sweep(self.key(self.done + 1)):
                self.report(fraction)
            self.done += 1
            if self.done == last or self.done.bit_count() == 1 or self.done % max(self._sweeps // _POINTS, 5) == 0:
                self.curve.append((self.done, state.log_likelihood() + offset))
                self._monitor.likelihood(*self.curve[-1])
            if self.done < self._sweeps and self._monitor.checkpoint_due():
                position = {"sweeps": np.array(self.done), "likelihood": np.array(self.curve)}
                self._monitor.save_checkpoint({**position, **snapshot()})


def curve_of(points: Array) -> Curve:
    return [(int(sweep), value) for sweep, value in points.tolist()]


def likeliest(parts: Sequence[Arrays]) -> Arrays:
    """The chain whose curve, under "likelihood", ends highest."""
    return max(parts, key=lambda part: part["likelihood"][-1, 1])
