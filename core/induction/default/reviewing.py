"""Learning the second opinion: for each verb with seeds of several classes, a ridge classifier on their vectors."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import blake2b

import numpy as np
from threadpoolctl import threadpool_limits

from core.arrays import Array
from core.encoder import Encoder, load_encoder, window
from core.encoder.words import WordVectors
from core.induction.default.experts import fair_sample
from core.induction.default.ridge import ridge
from core.induction.problem import Problem
from core.induction.team import thread_count
from core.monitor import Monitor
from core.prediction.review import COLUMNS, Review
from core.prediction.scorer import Scorer
from core.syntax.frames import Frame
from core.syntax.shard import Shard

PENALTY = 1.0
STRENGTH = 4.0  # Log odds for each unit of the regression's score.
LEAST_SEEDS = 6
MOST_FOR_A_SENSE, MOST_FOR_A_VERB = 150, 1000
MOST_SEEDS = 20_000  # To encode, from the verbs with the most seeds down.


def _weights(vectors: Array, classes: Array, weights: Array) -> tuple[Array, Array]:
    """A row and a bias for each class. The verb's mean vector scores 0, since the first opinion has the priors."""
    mean = vectors.mean(axis=0, dtype=float)
    scale = np.sqrt(np.square(vectors - mean).sum(axis=1).mean()) + 1e-3
    points = (vectors - mean) / scale
    duals, _ = ridge(points @ points.T + 1, PENALTY / weights, (classes[:, None] == np.unique(classes)).astype(float))
    learned = (STRENGTH * duals.T @ points / scale).astype(np.float16)
    return learned, (-learned @ mean).astype(np.float32)


def _teachers(problem: Problem, scorer: Scorer) -> dict[int, Array]:
    """For each verb, its seeds' places in `problem.of_instances`."""
    labels, config = problem.of_instances, problem.config
    if config.method != "default" or "context" not in (config.features or ["context"]):
        return {}
    verbs = scorer.verbs_of(problem.seeds)[labels.subjects]
    order = np.flatnonzero(~labels.negative & (verbs >= 0))
    order = order[np.argsort(verbs[order], kind="stable")]
    teachers, total = {}, 0
    for rows in sorted(np.split(order, np.flatnonzero(np.diff(verbs[order])) + 1), key=len, reverse=True):
        if len(rows) >= LEAST_SEEDS and np.ptp(labels.classes[rows]) and total < MOST_SEEDS:
            rows = fair_sample(rows, labels.classes, labels.weights, MOST_FOR_A_SENSE, MOST_FOR_A_VERB)
            teachers[int(verbs[rows[0]])] = rows
            total += len(rows)
    return dict(sorted(teachers.items()))


@dataclass
class _Learner:
    problem: Problem
    frames: Sequence[Frame]
    encoder: Encoder | WordVectors
    earlier: Review

    def learn(self, verb: int, rows: Array) -> Review:
        labels = self.problem.of_instances
        frames = [self.frames[row] for row in labels.subjects[rows]]
        classes, weights = labels.classes[rows], labels.weights[rows]
        seen = repr((list(map(window, frames)), [self.problem.classes[number] for number in classes], weights.tolist()))
        digest = np.uint64(int.from_bytes(blake2b(seen.encode(), digest_size=8).digest()))
        if len(kept := np.flatnonzero(self.earlier.digests == digest)):
            learned, bias = self.earlier.weights[kept], self.earlier.bias[kept]
        else:
            learned, bias = _weights(self.encoder.encode(frames), classes, weights)
        return Review(np.full(len(bias), verb, np.int32), np.unique(classes), learned, bias, np.full(len(bias), digest))


@contextmanager
def reviewing(
    problem: Problem, scorer: Scorer, frames: Sequence[Frame], shards: Sequence[Shard], earlier: Review
) -> Iterator[Callable[[Monitor], Review]]:
    """Learn in the background, and give a function that waits for the result.

    `frames` are those of `problem.seeds`. A verb whose seeds have not changed keeps its rows of `earlier`.
    """
    english, teachers = problem.language == "en", _teachers(problem, scorer)
    with threadpool_limits(1), ThreadPoolExecutor(thread_count(problem.config.threads), "review") as pool:
        words = WordVectors.learn(shards) if teachers and not english else None
        tasks = []
        if encoder := load_encoder() if teachers and english else words:
            learner = _Learner(problem, frames, encoder, earlier if english else Review())
            tasks = [pool.submit(learner.learn, *each) for each in teachers.items()]

        def result(monitor: Monitor) -> Review:
            for done, _ in enumerate(as_completed(tasks)):
                monitor.progress("encoding seeds", done / len(tasks))
            parts = [task.result() for task in tasks] or [Review()]
            return Review(
                **{name: np.concatenate([getattr(part, name) for part in parts]) for name in COLUMNS}, words=words
            )

        try:
            yield result
        finally:
            pool.shutdown(cancel_futures=True)
