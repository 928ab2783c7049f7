import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array

from core.prediction.scorer import Cluster, Factors, Scorer
from core.prediction.spelling import VerbFinder
from tests.sampler.problems import instances

CLUSTERS, FEATURES = 6, list("uvwxy")


def random_scorer(random):
    def factors(rows):
        weights = random.normal(size=(rows, len(FEATURES))) * (random.random((rows, len(FEATURES))) < 0.5)
        return Factors(random.normal(size=rows), random.normal(size=rows), csr_array(weights))

    clusters = [Cluster(str(number), None) for number in range(CLUSTERS)]
    offsets, places = np.array([0, 3, 5]), random.integers(CLUSTERS, size=5)
    leak, trust = np.array([-np.inf, random.normal()]), random.random(2)
    return Scorer(clusters, ["closed", "open"], FEATURES, factors(CLUSTERS), factors(5), offsets, places, leak, trust)


def by_definition(scorer, verb, features):
    counts = np.array([features.count(feature) for feature in FEATURES])

    def evidence(factors):
        return factors.slope * counts.sum() + factors.weights @ counts

    if verb not in scorer.lemmas:
        mass = np.exp(scorer.shared.bias + evidence(scorer.shared))
    else:
        number = scorer.lemmas.index(verb)
        own = slice(*scorer.sense_offsets[number : number + 2])
        senses = np.exp(scorer.senses.bias + evidence(scorer.senses))[own]
        mass = np.exp(scorer.leak[number] + scorer.shared.bias)
        mass += np.bincount(scorer.sense_clusters[own], senses, CLUSTERS)
        mass *= np.exp(scorer.trust[number] * evidence(scorer.shared))
    return mass / mass.sum()


@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.integers(0, 999), st.sampled_from(["closed", "open", "new"]), st.lists(st.sampled_from("uvwxyz"), max_size=6))
def test_the_kernels_keep_to_the_definition(seed, verb, features):
    scorer = Scorer.from_arrays(random_scorer(np.random.default_rng(seed)).to_arrays())
    rows, expected = instances([" ".join([verb, *features])] * 2), by_definition(scorer, verb, features)
    assert np.allclose(scorer.distributions(rows), expected, atol=1e-5)
    assert np.allclose(scorer.rank(rows, 2).probabilities, np.sort(expected)[:-3:-1], atol=1e-5)


def test_tables_that_point_outside_themselves_are_refused():
    arrays = random_scorer(np.random.default_rng(0)).to_arrays()
    with pytest.raises(ValueError, match="do not fit"):
        Scorer.from_arrays(arrays | {"sense_clusters": arrays["sense_clusters"] + CLUSTERS})


@pytest.mark.parametrize(
    ("lemma", "known"),
    [
        ("give_up", "give_up"),
        ("give_away", "give"),
        ("authorise", "authorize"),
        ("reacquire", "acquire"),
        ("aquire", "acquire"),
        ("provdie", "provide"),
        ("live", None),  # Short words that look alike are different words.
        ("provine", "provide"),
        ("improvise", None),
        ("schreien", None),  # Slips are mended in English alone.
    ],
)
def test_an_unknown_lemma_finds_its_verb(lemma, known):
    lemmas = ["give", "give_up", "authorize", "acquire", "provide", "schreiben"]
    assert [*lemmas, None][VerbFinder(lemmas).find(lemma)] == known
