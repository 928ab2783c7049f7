"""Small problems, written out or planted."""

from dataclasses import replace

import numpy as np

from core.induction.config import Config
from core.induction.problem import Labels, Problem
from core.monitor import Monitor
from core.syntax.instances import Instances


def instances(rows):
    """Each row reads "verb feature feature ..."."""
    words = [row.split() for row in rows]
    return Instances.of([row[0] for row in words], [row[1:] for row in words])


def problem(rows, sentences=(), verbs=(), features=(), previous=None, **config):
    """A seed is (subject, label, weight), and a weight below zero makes it negative."""
    classes = sorted({label for _, label, _ in [*sentences, *verbs, *features]})
    named = [verb for verb, _, _ in verbs] + [f"{rows[0].split()[0]} {feature}" for feature, _, _ in features]
    everything = instances([*rows, *(row for row, _, _ in sentences), *named])

    def labels(seeds, subjects):
        weights = np.array([weight for _, _, weight in seeds], float)
        numbers = np.array([classes.index(label) for _, label, _ in seeds], np.int32)
        return Labels(np.array(subjects, np.int32), numbers, abs(weights), weights < 0, 0 * numbers)

    return Problem(
        Config(**config),
        "en",
        everything.take(np.arange(len(rows))),
        everything.take(len(rows) + np.arange(len(sentences))),
        classes,
        labels(sentences, range(len(sentences))),
        labels(verbs, [everything.lemmas.index(verb) for verb, _, _ in verbs]),
        labels(features, [everything.vocabulary.index(feature) for feature, _, _ in features]),
        previous=previous,
    )


def planted(count, classes=4, seed=0, noise=0.0):
    """Rows and their classes. Class `c` has the verbs `v{c}_*` and `shared`, the slot `prep_{c}` and its own nouns."""
    random = np.random.default_rng(seed)
    truth = random.integers(classes, size=count)

    def row(c):
        verb = "shared" if random.random() < 0.2 else f"v{c}_{random.integers(3)}"
        a, b = (random.integers(classes) if random.random() < noise else c for _ in range(2))
        return f"{verb} object object:n{a}_{random.integers(6)} prep_{c} prep_{c}:p{b}_{random.integers(6)}"

    return [row(c) for c in truth], truth


def configured(given, **config):
    return replace(given, config=replace(given.config, **config))


def fit(method, given, monitor=None):
    monitor = monitor or Monitor()
    parts = [method.fit_part(given, part, monitor) for part in range(method.parts(given.config))]
    return method.combine(given, parts, monitor)


def predicted(scorer, rows):
    return [scorer.clusters[place] for place in scorer.rank(instances(rows), 1).clusters[:, 0]]


def chances(scorer, row):
    """By label, or by id for a free cluster."""
    found = scorer.distributions(instances([row]))[0]
    return {cluster.label or cluster.id: chance for cluster, chance in zip(scorer.clusters, found, strict=True)}


def same_model(one, other):
    first, second = one.scorer.to_arrays(), other.scorer.to_arrays()
    return one.likelihood == other.likelihood and all(np.array_equal(first[name], second[name]) for name in first)
