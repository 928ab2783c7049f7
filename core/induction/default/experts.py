"""For each verb that the seeds put in several classes, a ridge classifier of its own."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from core.arrays import Array
from core.induction.default.ridge import ridge
from core.induction.default.senses import Senses
from core.induction.default.tables import table
from core.induction.default.testimony import Testimony
from core.monitor import Monitor
from core.syntax.instances import numbered

PENALTY = 0.15
MOST_FOR_A_SENSE = 600  # The regression is cubic in a verb's seeds.
MOST_FOR_A_VERB = 4000
FAINT = 0.002


@dataclass
class Experts:
    """An instance's score for a sense, near 1 if it has the sense, is `bias[sense]` plus its `weights[sense]`."""

    bias: Array
    weights: csr_array  # Senses by features.
    left_out: csr_array  # Seeds by senses: the scores that each seed gets from the others.
    heard: Array  # Whether each seed has such scores, or needs none.


def _scales(seeds: csr_array, vocabulary: list[str], kinds: Array) -> Array:
    """Feature values at which each group of features has the same part in the similarity of two instances."""
    names = [
        name.partition("=")[0] if kind == "context" else kind for name, kind in zip(vocabulary, kinds, strict=True)
    ]
    numbers = numbered(names)
    groups = np.array([numbers[name] for name in names], int)
    usual = np.bincount(groups, seeds.sum(axis=0), len(numbers)) / max(seeds.shape[0], 1)
    return (1 / np.sqrt(np.maximum(usual, 1) * max(np.minimum(usual, 1).sum(), 1)))[groups].astype(np.float32)


def fair_sample(rows: Array, classes: Array, weights: Array, each: int, in_all: int) -> Array:
    """The heaviest and latest of `rows`, taken from their classes in turn."""
    rows = rows[np.lexsort((-rows, -weights[rows], classes[rows]))]
    ranks = np.arange(len(rows)) - np.searchsorted(classes[rows], classes[rows])
    return rows[np.argsort(ranks, kind="stable")[: min(np.count_nonzero(ranks < each), in_all)]]


def train_experts(testimony: Testimony, senses: Senses, kinds: Array, monitor: Monitor) -> Experts:
    sentences = testimony.sentences
    seeds = sentences.matrix()
    scales = _scales(seeds, sentences.vocabulary, kinds)
    seeds.data *= scales[seeds.indices]
    gold = senses.find(sentences.verbs, testimony.classes)
    bias, heard = np.zeros(len(senses), np.float32), np.ones(len(sentences), bool)
    weights: list[tuple[Array, ...]] = []
    left_out: list[tuple[Array, ...]] = []
    order = np.argsort(sentences.verbs, kind="stable")
    verbs = np.split(order, np.flatnonzero(np.diff(sentences.verbs[order])) + 1)
    for done, rows in enumerate(verbs):
        own = np.unique(gold[rows])
        if len(own) > 1:
            monitor.progress("learning senses", done / len(verbs))
            heard[rows] = False
            rows = fair_sample(rows, testimony.classes, testimony.weights, MOST_FOR_A_SENSE, MOST_FOR_A_VERB)
            heard[rows] = True
            block = seeds[rows]
            features, places = np.unique(block.indices, return_inverse=True)
            block = csr_array((block.data, places, block.indptr), shape=(len(rows), len(features)))
            kernel = (block @ block.T).toarray().astype(float) + 1
            duals, scores = ridge(kernel, PENALTY / testimony.weights[rows], (gold[rows, None] == own).astype(float))
            bias[own] = duals.sum(axis=0)
            learned = block.T @ duals * scales[features, None]
            feature, sense = np.nonzero(np.abs(learned) > FAINT)
            weights.append((learned[feature, sense], own[sense], features[feature]))
            left_out.append((scores.ravel(), np.repeat(rows, len(own)), np.tile(own, len(rows))))
        elif len(own):
            # With one class the regression has nothing to learn but its bias.
            total, each = testimony.weights[rows].sum(), testimony.weights[rows]
            bias[own] = total / (total + 1)
            left_out.append(((total - each) / (total - each + 1), rows, gold[rows]))

    def joined(cells: list[tuple[Array, ...]], shape: tuple[int, int]) -> csr_array:
        values, rows, columns = (np.concatenate([np.zeros(0), *(cell[n] for cell in cells)]) for n in range(3))
        return table(values, rows, columns, shape)

    return Experts(bias, joined(weights, (len(senses), len(kinds))), joined(left_out, (len(order), len(senses))), heard)
