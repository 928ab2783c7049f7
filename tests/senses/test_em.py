import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import InputError
from core.evaluation.metrics import purity
from core.induction import em
from core.induction.em import kernels
from core.induction.em.variables import Variables
from core.prediction.scorer import Scorer
from tests.sampler.problems import chances, configured, fit, instances, predicted, problem, same_model

USES = [
    "subject subject@human object object@firm",
    "subject subject@machine",
    "subject subject@film object object@time finite_clause",
]


def planted(count, verb="run", senses=3, noise=0.1, seed=0):
    """Rows and their senses. Now and then the subject is that of another sense."""
    random = np.random.default_rng(seed)
    truth = random.integers(senses, size=count).tolist()

    def row(sense):
        subject = USES[random.integers(senses) if random.random() < noise else sense].split()[:2]
        return " ".join([verb, *subject, *USES[sense].split()[2:]])

    return list(map(row, truth)), truth


def trained(rows, **options):
    return Scorer.from_arrays(fit(em, problem(rows, method="em", **options)).scorer.to_arrays())


def ids(scorer, rows):
    return [cluster.id for cluster in predicted(scorer, rows)]


def test_one_round_is_the_papers_two_steps():
    values, bounds = np.array([[0, 2], [1, 3], [0, -1], [1, 2]]), np.array([0, 2, 4])
    weights, allowed = np.array([3.0, 1, 2, 5]), np.array([[1, 1], [1, 1], [1, 1], [0, 1]], bool)
    shares = weights[:, None] * np.array([[0.9, 0.1], [0.3, 0.7], [0.5, 0.5], [0, 1]])
    priors, tables, curve = kernels.climb(values, bounds, weights, allowed, shares.copy(), 0.0, 1, 1e-3)

    has = (values[:, :, None] == np.arange(4)).any(axis=1)
    for _ in range(2):  # The first gives the parameters to start from.
        sizes, counts = shares.sum(axis=0) + 0.1, (has.T @ shares + 0.1).reshape(2, 2, 2)
        expected = (counts / counts.sum(axis=1, keepdims=True)).reshape(4, 2)
        joint = allowed * sizes / sizes.sum() * np.exp(has @ np.log(expected))
        shares = weights[:, None] * joint / joint.sum(axis=1, keepdims=True)
    assert priors == pytest.approx(sizes / sizes.sum())
    assert tables == pytest.approx(expected)
    assert curve == pytest.approx([weights @ np.log(joint.sum(axis=1))])


observations = st.tuples(
    st.sampled_from(["", "subject", "subject subject:we subject@human", "subject subject:zorb"]),
    st.sampled_from(["", "object object:car object@thing", "object object:blick", "object object:day object@time"]),
    st.sampled_from(["", "finite_clause", "nonfinite_clause"]),
    st.sampled_from(["", "compound compound:走出", "compound compound:跑出 compound@motion"]),
).map(lambda parts: " ".join(["出", *parts]))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(observations, min_size=1, max_size=12))
def test_the_log_linear_form_gives_the_mixtures_probabilities(rows):
    corpus = instances(rows)
    variables = Variables(corpus.vocabulary)
    coding = variables.encode(variables.observe(corpus, np.arange(len(rows))), np.ones(len(rows)), None)
    tables = np.random.default_rng(0).random((len(coding.features), 2))
    bias, weights = coding.weights(tables)
    for row, values in enumerate(coding.values):
        present = np.isin(coding.features, corpus.features[corpus.offsets[row] : corpus.offsets[row + 1]])
        assert bias + weights[present].sum(axis=0) == pytest.approx(np.log(tables[values[values >= 0]]).sum(axis=0))


@pytest.mark.parametrize("senses", [{"run": 3}, {"run": 0}, None])
def test_planted_senses_are_found(senses):
    rows, truth = planted(400)
    found = ids(trained(rows, senses=senses), rows)
    assert len(set(found)) == 3
    assert purity(found, truth) == 1


def test_the_data_give_one_sense_to_a_verb_whose_features_are_independent():
    random = np.random.default_rng(0)
    rows = [f"see subject subject@{a} object object@{b}" for a, b in random.integers(4, size=(600, 2))]
    assert len(set(ids(trained(rows), rows))) == 1


def test_rounds_and_tolerance_end_a_run():
    given = problem(planted(200)[0], senses={"run": 3})
    assert len(fit(em, given).likelihood) < 20
    assert len(fit(em, configured(given, rounds=2)).likelihood) == 2
    curve = [value for _, value in fit(em, configured(given, restarts=1, tolerance=1e-6)).likelihood]
    assert curve[-1] > curve[0]


def several_verbs():
    return [row for number in range(5) for row in planted(100 - 10 * number, f"v{number}", noise=0.6, seed=number)[0]]


def test_the_model_does_not_depend_on_how_the_verbs_are_spread():
    given = problem(several_verbs())
    assert same_model(fit(em, configured(given, parts=1)), fit(em, configured(given, parts=7)))
    assert not same_model(fit(em, given), fit(em, configured(given, random_seed=1)))


def test_verbs_share_no_cluster_but_the_one_for_those_left_out():
    scorer = trained(several_verbs(), senses={"v0": 2, "V1": 3, "absent": 2})
    assert [len(chances(scorer, "v0 object")), sum(p > 0 for p in chances(scorer, "v1 object").values())] == [6, 3]
    assert chances(scorer, "v2 object")["5"] == chances(scorer, "unheard")["5"] == 1


def test_the_rarest_verbs_go_without_clusters_of_their_own():
    scorer = trained(["be", "be", "be", "go", "go", "ail", "ebb"], clusters=3)
    assert ids(scorer, ["be", "go", "ail", "ebb"]) == ["0", "1", "2", "2"]


def test_types_that_hardly_vary_are_left_out_unless_they_are_asked_for():
    given = problem([*planted(200, senses=2)[0], "run finite_clause"], senses={"run": 2})
    assert fit(em, given).chosen["verb_features"] == {"run": ["subject", "object", "transitivity"]}
    scorer = fit(em, configured(given, verb_features={"run": ["complement"]})).scorer
    assert chances(scorer, f"run {USES[0]}") == chances(scorer, f"run {USES[1]}")


def test_a_frequent_compound_does_not_take_the_clusters():
    rows, truth = planted(100, senses=2)
    noise = [f"run compound compound:rundown subject subject@{n % 2} object object@{n % 2}" for n in range(2000)]
    assert purity(ids(trained(rows + noise, senses={"run": 2}), rows), truth) == 1


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 0, 1)])
def test_restrictions_say_which_sense_is_which(order):
    rows, truth = planted(200)
    senses = [
        {"prefers": ["object@firm", "object:unheard"], "forbids": []},
        {"prefers": [], "forbids": ["object"]},
        {"prefers": ["finite_clause"], "forbids": []},
    ]
    scorer = trained(rows, restrictions={"run": [senses[sense] for sense in order]}, restarts=1)
    assert ids(scorer, rows) == [str(order.index(sense)) for sense in truth]


def test_each_lexical_set_marks_a_sense():
    """Nothing else tells the two sets apart, and the other instances differ more."""
    marked = ["run object object@risks", "run object object@races"]
    sets = [{"verb": "run", "slot": "object", "name": name, "words": ["x"]} for name in ("risks", "unseen", "races")]
    rows = planted(200)[0] + marked * 10
    assert len(set(ids(trained(rows, senses={"run": 3}), marked))) == 1
    assert ids(trained(rows, senses={"run": 3}, lexical_sets=sets), marked) == ["0", "1"]
    assert ids(trained(rows, senses={"run": 1}, lexical_sets=sets), marked) == ["0", "0"]


def test_seeds_name_senses_and_leave_the_others_to_be_found():
    rows, truth = planted(200)
    seeds = [(f"run {USES[0]}", "manage", 1), (f"run {USES[1]}", "operate", 1)]
    labels = [cluster.label for cluster in predicted(trained(rows, sentences=seeds, senses={"run": 3}), rows)]
    assert labels == [["manage", "operate", None][sense] for sense in truth]
    assert {cluster.label for cluster in predicted(trained(rows, sentences=seeds), rows)} == {"manage", "operate"}


def test_a_negative_seed_opens_a_second_sense():
    seeds = [(f"run {USES[0]}", "manage", 1), (f"run {USES[1]}", "manage", -1)]
    scorer = trained(planted(100, senses=2)[0], sentences=seeds)
    assert [cluster.label for cluster in predicted(scorer, [row for row, _, _ in seeds])] == ["manage", None]


def test_seeds_for_verbs_and_features():
    rows = planted(100, senses=2)[0] + planted(50, "go")[0]
    verbs = [("go", "a", 1), ("go", "b", 1), ("go", "c", 1), ("go", "c", -1), ("hop", "a", 1)]
    scorer = trained(rows, verbs=verbs)
    assert [chances(scorer, "go object")[label] for label in "abc"] == pytest.approx([0.5, 0.5, 0])
    assert chances(scorer, "hop")["a"] == 1
    scorer = trained(rows, features=[("object@firm", "manage", 1)])
    assert [cluster.label for cluster in predicted(scorer, [f"run {use}" for use in USES[:2]])] == ["manage", None]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"senses": {"run": 3, "go": 3}},
        {"senses": {"run": 3, "go": 3}, "restrictions": {"run": [{"prefers": ["finite_clause"], "forbids": []}]}},
    ],
)
def test_a_warm_start_keeps_ids(options):
    rows = planted(200)[0]
    first = trained(rows)
    second = trained(planted(300, "go")[0] + rows, previous=first, random_seed=5, **options)
    assert ids(second, [*rows, "unheard"]) == ids(first, [*rows, "unheard"])
    assert len({cluster.id for cluster in second.clusters}) == 7


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"senses": {"ran": 2}}, "No verb of `senses`"),
        ({"senses": {"run": 3}, "clusters": 3}, "than clusters"),
        ({"senses": {"run": 1}, "verbs": [("run", "a", 1), ("run", "b", 1)]}, "describe 2"),
        ({"senses": {"run": 2}, "restrictions": {"run": [{"prefers": ["obj"], "forbids": []}]}}, "restriction 1"),
    ],
)
def test_what_cannot_be_done_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        trained(planted(30)[0], **options)


seeds = st.tuples(observations, st.sampled_from("ab"), st.sampled_from([1, 1e-3, 50, -1]))


@settings(derandomize=True, max_examples=80, deadline=None)
@given(st.lists(observations, max_size=25), st.lists(seeds, max_size=4), st.sampled_from([0, 2, 9]))
def test_any_sample_gives_a_distribution_over_no_more_senses_than_asked_for(rows, sentences, count):
    scorer = trained(
        ["other", "出", *rows][: len(rows) + 2 - bool(sentences)], sentences=sentences, senses={"出": count}, restarts=2
    )
    found = scorer.distributions(instances(["出", *rows]))
    assert found.sum(axis=1) == pytest.approx(1, abs=1e-5)
    assert 1 <= found.any(axis=0).sum() <= (count or 12)
