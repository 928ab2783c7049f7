"""Threads for kernels that release the GIL. numba's own thread pools do not survive a fork or concurrent use."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Self, TypeVar

import numba

Item = TypeVar("Item")
Result = TypeVar("Result")


def thread_count(asked: int | None) -> int:
    return asked or numba.config.NUMBA_DEFAULT_NUM_THREADS  # type: ignore[attr-defined]


def ahead(work: Callable[[Item], Result], items: Iterable[Item], threads: int = 2) -> Iterator[Result]:
    """As `map`, but a few items ahead of the caller, so that their work overlaps with its own."""
    with ThreadPoolExecutor(threads, "ahead") as pool:
        started: deque[Future[Result]] = deque()
        for item in items:
            started.append(pool.submit(work, item))
            if len(started) > threads:
                yield started.popleft().result()
        while started:
            yield started.popleft().result()


class Team:
    def __init__(self, threads: int | None) -> None:
        self.size = thread_count(threads)
        self._pool = ThreadPoolExecutor(self.size, "sampler")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.shutdown()

    def run(self, work: Callable[..., Any], *arguments: Any) -> list[Any]:
        """Call `work(*arguments, member, size)` once for each member of the team, and wait for all."""
        others = [self._pool.submit(work, *arguments, member, self.size) for member in range(1, self.size)]
        return [work(*arguments, 0, self.size), *(other.result() for other in others)]
