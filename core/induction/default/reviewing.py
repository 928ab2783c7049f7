"""Learning the second opinion: for each verb with seeds of several classes, a ridge classifier on their vectors."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import blake2b

import numpy as np
from threadpoolctl import threadpool_limits

from core.arrays import Array
from core.encoder import Encoder, load_encoder, window
from core.encoder.words import WordVectors
from core.induction.default.experts import fair_sample
from core.induction.default.families import Families
from core.induction.default.ridge import ridge
from core.induction.problem import Problem
from core.induction.team import thread_count
from core.lexical.wordnet import wordnet_of
from core.monitor import Monitor
from core.prediction.review import COLUMNS, Review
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


def _teachers(problem: Problem) -> dict[int, Array]:
    """For each verb, by its place in the scorer, its seeds' places in `problem.of_instances`."""
    labels, config = problem.of_instances, problem.config
    if config.method != "default" or "context" not in (config.features or ["context"]) or not len(labels.classes):
        return {}
    verbs = Families.of(problem, wordnet_of(problem.language)).of_lemma[problem.seeds.verbs[labels.subjects]]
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

    def prepare(self, verb: int, rows: Array) -> Callable[[], Review]:
        """Encode the seeds. What is left to do uses BLAS, whose threads other work may be setting meanwhile."""
        labels = self.problem.of_instances
        frames = [self.frames[row] for row in labels.subjects[rows]]
        classes, weights = labels.classes[rows], labels.weights[rows]
        seen = repr((list(map(window, frames)), [self.problem.classes[number] for number in classes], weights.tolist()))
        digest = np.uint64(int.from_bytes(blake2b(seen.encode(), digest_size=8).digest()))

        def review(learned: Array, bias: Array) -> Review:
            verbs = np.full(len(bias), verb, np.int32)
            return Review(verbs, np.unique(classes), learned, bias, np.full(len(bias), digest))

        if len(kept := np.flatnonzero(self.earlier.digests == digest)):
            return lambda: review(self.earlier.weights[kept], self.earlier.bias[kept])
        vectors = self.encoder.encode(frames)
        return lambda: review(*_weights(vectors, classes, weights))


@contextmanager
def reviewing(
    problem: Problem, frames: Sequence[Frame], shards: Sequence[Shard], earlier: Review
) -> Iterator[Callable[[Monitor], Review]]:
    """Encode in the background, and give a function that waits for that and learns.

    `frames` are those of `problem.seeds`. A verb whose seeds have not changed keeps its rows of `earlier`.
    """
    english, teachers = problem.language == "en", _teachers(problem)
    with threadpool_limits(1):
        words = WordVectors.learn(shards) if teachers and not english else None
    with ThreadPoolExecutor(thread_count(problem.config.threads), "review") as pool:
        tasks = []
        if encoder := load_encoder() if teachers and english else words:
            learner = _Learner(problem, frames, encoder, earlier if english else Review())
            tasks = [pool.submit(learner.prepare, *each) for each in teachers.items()]

        def result(monitor: Monitor) -> Review:
            parts = []
            with threadpool_limits(1):
                for done, task in enumerate(tasks):
                    monitor.progress("encoding seeds", done / len(tasks))
                    parts.append(task.result()())
            columns = {name: np.concatenate([getattr(part, name) for part in parts or [Review()]]) for name in COLUMNS}
            return Review(**columns, words=words)

        try:
            yield result
        finally:
            pool.shutdown(cancel_futures=True)
