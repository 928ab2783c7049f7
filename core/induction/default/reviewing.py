"""Learning the second opinion: for each verb with seeds of several classes, a ridge classifier on their vectors."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from hashlib import blake2b

import numpy as np
from threadpoolctl import threadpool_limits

from core.arrays import Array
from core.encoder import load_encoder, window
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
    labels = problem.of_instances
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


def train_review(
    problem: Problem,
    scorer: Scorer,
    frames: Sequence[Frame],
    shards: Sequence[Shard],
    earlier: Review,
    monitor: Monitor,
) -> Review:
    """`frames` are those of `problem.seeds`. A verb whose seeds have not changed keeps its rows of `earlier`."""
    if not (teachers := _teachers(problem, scorer)):
        return Review()
    words = None
    if problem.language != "en":
        with threadpool_limits(1):
            words, earlier = WordVectors.learn(shards), Review()
    if not (encoder := load_encoder() if problem.language == "en" else words):
        return Review()
    labels = problem.of_instances

    def learn(verb: int) -> Review:
        rows = teachers[verb]
        own = [frames[row] for row in labels.subjects[rows]]
        classes, weights = labels.classes[rows], labels.weights[rows]
        seen = repr(
            (list(map(window, own)), [problem.classes[number] for number in classes], weights.tolist())
        ).encode()
        clusters = np.unique(classes)
        digest = int.from_bytes(blake2b(seen, digest_size=8).digest())
        if not len(kept := np.flatnonzero(earlier.digests == np.uint64(digest))):
            learned, bias = _weights(encoder.encode(own), classes, weights)
        else:
            learned, bias = earlier.weights[kept], earlier.bias[kept]
        count = len(clusters)
        return Review(np.full(count, verb, np.int32), clusters, learned, bias, np.full(count, digest, np.uint64))

    parts: list[Review] = []
    pool = ThreadPoolExecutor(thread_count(problem.config.threads))
    with threadpool_limits(1):
        try:
            for part in pool.map(learn, teachers):
                parts.append(part)
                monitor.progress("encoding seeds", len(parts) / len(teachers))
        finally:
            pool.shutdown(cancel_futures=True)
    return Review(**{name: np.concatenate([getattr(part, name) for part in parts]) for name in COLUMNS}, words=words)
