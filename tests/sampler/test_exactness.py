"""The kernels against probabilities that are worked out here from the models' definitions."""

import math
from collections import Counter
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array
from scipy.special import softmax
from scipy.stats import chisquare

from core.induction import joint
from core.induction.joint.chain import Chain
from core.induction.stepwise.mixtures import Mixtures
from core.induction.supervision import Supervision
from core.induction.team import Team
from tests.sampler.problems import chances, problem

ROWS = ["sell object:car object:car subject", "sell object:car", "give subject object:car subject subject", "give"]
SEEDS = {
    "sentences": [("sell object:car object:car dative", "a", 0.35), ("give subject", "b", -0.1)],
    "verbs": [("give", "b", 0.75), ("sell", "b", -0.05)],
    "features": [("subject", "b", 0.6), ("object:car", "a", -0.03)],
}


def log_joint(rows, clusters, vocabulary, config, sentences=(), verbs=(), features=()):
    """Generate the corpus one word at a time from Pólya urns that start with the seeds in them."""
    seen, vetoes, weight = Counter(), Counter(), config.seed_weight
    seeds = [(row.split()[0], row.split()[1:], label, amount) for row, label, amount in sentences]
    seeds += [(verb, [], label, amount) for verb, label, amount in verbs]
    seeds += [(None, [word], label, amount) for word, label, amount in features]
    classes = sorted({label for _, _, label, _ in seeds})
    for verb, words, label, amount in seeds:
        k = classes.index(label)
        if amount < 0:
            vetoes[verb, *words, k] -= amount * weight * math.log(100)
            continue
        for urn in [(verb, k), verb, *((word, k) for word in words), *[k] * len(words)]:
            seen[urn] += amount * weight
    total = 0.0
    for row, k in zip(rows, clusters, strict=True):
        verb, *words = row.split()
        total += math.log((seen[verb, k] + config.alpha) / (seen[verb] + config.clusters * config.alpha))
        total -= vetoes[verb, k]
        seen.update([(verb, k), verb])
        for word in words:
            total += math.log((seen[word, k] + config.beta) / (seen[k] + vocabulary * config.beta))
            total -= vetoes[None, word, k] + vetoes[verb, word, k]
            seen.update([(word, k), k])
    return total


def chain_of(task, clusters, serial):
    config = task.config
    seeds = Supervision.of(task, config.clusters, config.seed_weight)
    return Chain(task.corpus, seeds, (config.alpha, config.beta), np.array(clusters), Team(1), serial)


def assert_drawn_from(counts, probabilities, level=1e-4):
    expected = probabilities * counts.sum()
    rare = expected < 5
    observed, expected = (np.append(x[~rare], x[rare].sum() + 5) for x in (counts, expected))
    assert len(observed) < 2 or chisquare(observed, expected).pvalue > level


@pytest.mark.parametrize("seeds", [{}, SEEDS], ids=["unseeded", "seeded"])
def test_joint_chain_matches_the_enumerated_posterior(seeds):
    task = problem(ROWS, **seeds, clusters=3, alpha=0.6, beta=0.4, seed_weight=2.0)
    states = list(product(range(3), repeat=len(ROWS)))
    logs = [log_joint(ROWS, state, len(task.corpus.vocabulary), task.config, **seeds) for state in states]
    chain, visits = chain_of(task, states[0], serial=True), Counter()
    for sweep in range(40_000):
        list(chain.sweep(np.uint64(sweep * 0x5851F42D4C95)))
        if sweep % 4 == 0:
            visits[tuple(chain.clusters().tolist())] += 1
    assert_drawn_from(np.array([visits[state] for state in states]), softmax(logs))
    assert chain.log_likelihood() == pytest.approx(logs[states.index(tuple(chain.clusters()))])


def rows_of(most):
    words = st.lists(st.sampled_from(["subject", "object", "object:car", "object:gift"]), max_size=most)
    return st.builds(lambda verb, words: " ".join([verb, *words]), st.sampled_from(["sell", "give"]), words)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    rows=st.lists(rows_of(5) | rows_of(40), min_size=1, max_size=6),
    clusters=st.sampled_from([2, 17, 112, 130]),
    alpha=st.sampled_from([1e-6, 0.1, 50.0]),
    beta=st.sampled_from([1e-6, 0.01, 1.0, 1e6]),
    seeds=st.sampled_from([{}, SEEDS]),
    seed_weight=st.sampled_from([1e-6, 1.0, 300.0]),
    seed=st.integers(0, 1000),
)
def test_each_draw_follows_its_conditional(rows, clusters, alpha, beta, seeds, seed_weight, seed):
    task = problem(rows, **seeds, clusters=clusters, alpha=alpha, beta=beta, seed_weight=seed_weight)
    random = np.random.default_rng(seed)
    state = random.integers(clusters, size=len(rows))
    chain = chain_of(task, state, serial=False)
    draws = np.zeros((2000, len(rows)), np.int16)
    for after, key in zip(draws, random.integers(2**63, size=len(draws), dtype=np.uint64), strict=True):
        chain._draw_share((chain._tables, chain._corpus, chain._clusters, after, 0, len(rows)), key, 0, 1)
    for place, row in enumerate(chain._order):
        others = [[*state[:row], k, *state[row + 1 :]] for k in range(clusters)]
        logs = [log_joint(rows, other, len(task.corpus.vocabulary), task.config, **seeds) for other in others]
        assert_drawn_from(np.bincount(draws[:, place], minlength=clusters), softmax(logs), level=1e-6)


@pytest.mark.parametrize("row", ["sell subject object:car", "give subject", "give dative", "lend object:car", "lend"])
def test_joint_predicts_the_conditional_of_one_more_instance(row):
    task = problem(ROWS, **SEEDS, clusters=3, alpha=0.6, beta=0.4, seed_weight=2.0)
    state, vocabulary = [0, 2, 1, 2], len(task.corpus.vocabulary)
    scorer = joint.scorer_of(task, *chain_of(task, state, serial=True).counts())
    expected = softmax([log_joint([*ROWS, row], [*state, k], vocabulary, task.config, **SEEDS) for k in range(3)])
    # A scorer divides by a cluster's size for each feature, where the urn has grown by one: it takes the mean.
    sizes = np.array([3 + 3 * 0.7, 4 + 1.2, 1]) + vocabulary * 0.4
    expected *= (sizes + 1) / sizes if len(row.split()) == 3 else 1
    assert list(chances(scorer, row).values()) == pytest.approx(expected / expected.sum(), rel=1e-4)
    assert chances(scorer, f"{row} object:unseen") == chances(scorer, row)


def log_mixture(bags, seats, seated, biases, concentration, beta):
    members, words = Counter(range(len(seated))), {k: np.array(row, float) for k, row in enumerate(seated)}
    total = 0.0
    for bag, bias, k in zip(bags, biases, seats, strict=True):
        total += math.log((members[k] or concentration) / (members.total() + concentration))
        total += bias[k] if k < len(seated) else 0
        members[k] += 1
        urn = words.setdefault(k, np.zeros(len(bag)))
        for word in np.repeat(np.arange(len(bag)), bag):
            total += math.log((urn[word] + beta) / (urn.sum() + len(bag) * beta))
            urn[word] += 1
    return total


@pytest.mark.parametrize("seated", [[], [[2, 0, 1]]], ids=["unseeded", "seeded"])
def test_dirichlet_process_matches_the_enumerated_posterior(seated):
    bags, fixed = [[2, 0, 0], [1, 1, 0], [0, 1, 3], [0, 0, 0]], len(seated)
    biases = np.zeros((4, 5))
    biases[:, :fixed] = [[0.5], [0], [-1], [0.2]]

    def partition(seats):
        free = list(dict.fromkeys(k for k in seats if k >= fixed))
        return tuple(k if k < fixed else fixed + free.index(k) for k in seats)

    states = sorted({partition(seats) for seats in product(range(5), repeat=4)})
    logs = [log_mixture(bags, state, seated, biases, 1.5, 0.5) for state in states]
    first = csr_array(np.array(seated, int).reshape(-1, 3))
    mixture = Mixtures(csr_array(bags), np.zeros(4), (1.5, 0.5), 5, np.full(4, -1), Team(1), first, csr_array(biases))
    visits = Counter()
    for sweep in range(15_000):
        list(mixture.sweep(np.uint64(sweep * 0x5851F42D4C95)))
        if sweep % 3 == 0:
            visits[partition(mixture.seats.tolist())] += 1
    assert_drawn_from(np.array([visits[state] for state in states]), softmax(logs))
    assert mixture.log_likelihood() == pytest.approx(logs[states.index(partition(mixture.seats.tolist()))])
