"""What both published samplers promise, through the `Method` interface."""

import io
from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score, homogeneity_score

from core import limits
from core.arrays import read_arrays, write_arrays
from core.errors import InputError, LimitError
from core.induction import joint, stepwise
from core.induction.joint.chain import SERIAL_INSTANCES
from core.induction.team import Team
from core.induction.warming import earlier_clusters
from core.monitor import Monitor
from tests.sampler.problems import chances, configured, fit, instances, planted, predicted, problem, same_model

ROWS, TRUTH = planted(1200)
SENTENCES = [(ROWS[list(TRUTH).index(c)], f"c{c}", 1) for c in range(3)]


@pytest.fixture(params=[joint, stepwise], ids=["joint", "stepwise"])
def method(request):
    return request.param


@pytest.fixture(scope="module")
def large():
    """Large enough for the threaded path, with clusters for several threads to record."""
    return problem(planted(SERIAL_INSTANCES + 1, 20, noise=0.3)[0], verbs=[("v0_0", "c0", 1)], clusters=140, sweeps=6)


def labels(scorer, rows):
    return [cluster.label for cluster in predicted(scorer, rows)]


def test_planted_clusters_are_recovered(method):
    found = fit(method, problem(ROWS, clusters=4, sweeps=60, chains=3))
    rows, truth = planted(300, seed=1)
    assert adjusted_rand_score(truth, [cluster.id for cluster in predicted(found.scorer, rows)]) == 1
    assert found.likelihood[-1][1] > found.likelihood[0][1]


def test_seeds_name_their_clusters_and_the_rest_are_discovered(method):
    scorer = fit(method, problem(ROWS, SENTENCES, clusters=4, sweeps=60)).scorer
    assert labels(scorer, ROWS) == [f"c{c}" if c < 3 else None for c in TRUTH]
    assert labels(scorer, ["unseen object object:n1_0 prep_1 prep_1:unseen"]) == ["c1"]


@pytest.mark.parametrize("row", ["unseen", "unseen object:unseen", "v1_0", "v1_0" + " object:n1_0 prep_2" * 200])
def test_any_instance_gets_a_distribution(method, row):
    scorer = fit(method, problem(ROWS, SENTENCES, clusters=8, sweeps=5)).scorer
    assert sum(chances(scorer, row).values()) == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize("rows", [["rain"], ["rain", "snow"], ["rain subject"], ["eat object:pie"] * 3])
@pytest.mark.parametrize("clusters", [1, None])
def test_the_smallest_corpora_train(method, rows, clusters):
    found = fit(method, problem(rows, verbs=[("rain", "weather", 1)], clusters=clusters, sweeps=3))
    assert sum(chances(found.scorer, rows[0]).values()) == pytest.approx(1, abs=1e-4)
    assert np.isfinite(found.likelihood).all()


def test_seeds_for_verbs_and_features(method):
    seeds = {"verbs": [("v0_0", "a", 1), ("absent", "a", 1)], "features": [("prep_1", "b", 1), ("object:n2_0", "c", 1)]}
    scorer = fit(method, problem(ROWS, **seeds, clusters=4, sweeps=60, seed_weight=200)).scorer
    assert labels(scorer, ROWS) == [["a", "b", "c", None][c] for c in TRUTH]
    assert labels(scorer, ["absent"]) == ["a"]


@pytest.mark.parametrize(("light", "heavy"), ["ab", "ba"])
def test_the_heavier_seed_wins(method, light, heavy):
    scorer = fit(method, problem(ROWS, verbs=[("absent", light, 0.3), ("absent", heavy, 0.6)], sweeps=2)).scorer
    found = chances(scorer, "absent")
    assert found[heavy] > found[light]


def test_a_negative_seed_for_a_verb_or_a_feature_bars_the_class(method):
    seeds = {"verbs": [("v0_1", "c0", -1)], "features": [("object:n1_0", "c1", -1)]}
    scorer = fit(method, problem(ROWS, SENTENCES, **seeds, clusters=6, sweeps=40)).scorer
    assert chances(scorer, "v0_1 object object:n0_0 prep_0")["c0"] < 1e-3
    assert chances(scorer, "v1_0 object object:n1_0 prep_1")["c1"] < 1e-3
    assert labels(scorer, [row for row, _, _ in SENTENCES]) == ["c0", "c1", "c2"]


def test_a_negative_seed_for_a_sentence_spares_the_positive_ones(method):
    yes, no = "v0_0 object object:n0_0 prep_0 prep_0:p0_0", "v0_0 object object:n0_1 prep_0 prep_0:p0_0"
    scorer = fit(method, problem(ROWS, [(yes, "c0", 1), (no, "c0", -1)], clusters=6, sweeps=40)).scorer
    assert chances(scorer, yes)["c0"] > 0.9
    assert chances(scorer, no)["c0"] < 1e-3


def test_the_model_depends_on_the_random_seed_and_not_on_the_threads(method, large):
    one = fit(method, configured(large, threads=1))
    assert same_model(one, fit(method, configured(large, threads=2)))
    assert same_model(one, fit(method, configured(large, threads=5)))
    assert not same_model(one, fit(method, configured(large, random_seed=1)))


def test_the_likeliest_chain_is_kept(method):
    task = problem(ROWS, clusters=6, sweeps=2, chains=4)
    ends = [method.fit_part(task, part, Monitor())["likelihood"][-1, 1] for part in range(4)]
    assert len(set(ends)) > 1
    assert fit(method, task).likelihood[-1][1] == max(ends)


class Killed(Exception):
    pass


class Mortal(Monitor):
    """Dies after every checkpoint."""

    def __init__(self):
        self.file, self.fractions, self.points = None, [], []

    def progress(self, stage, fraction):
        self.fractions.append(fraction)

    def likelihood(self, sweep, value):
        self.points.append((sweep, value))

    def checkpoint_due(self):
        return True

    def save_checkpoint(self, state):
        self.file = io.BytesIO()
        write_arrays(self.file, state)
        raise Killed

    def load_checkpoint(self):
        return self.file and read_arrays(io.BytesIO(self.file.getvalue()))


def test_a_run_that_keeps_dying_ends_with_the_undisturbed_model(method, large):
    monitor, found, deaths = Mortal(), None, 0
    while found is None:
        try:
            found = fit(method, large, monitor)
        except Killed:
            deaths += 1
    assert deaths == found.likelihood[-1][0] - 1
    assert same_model(found, fit(method, large))
    assert monitor.points == found.likelihood
    assert monitor.fractions == sorted(monitor.fractions)
    assert monitor.fractions[-1] == 1


def test_a_warm_start_keeps_ids_when_the_classes_change(method):
    first = fit(method, problem(ROWS, SENTENCES[1:], clusters=4, sweeps=60, chains=3)).scorer
    rows, _ = planted(800, seed=2)
    task = problem(rows, [SENTENCES[2]], verbs=[("absent", "a", 1)], previous=first, random_seed=5)
    found = fit(method, task)
    assert found.chosen["sweeps"] == method.DEFAULTS.warm_sweeps
    before, after = predicted(first, rows), predicted(found.scorer, rows)
    assert np.mean([old.id == new.id for old, new in zip(before, after, strict=True)]) > 0.98
    assert [(c.id, c.label) for c in found.scorer.clusters] == [
        ("4", "a"),
        ("1", "c2"),
        ("2", None),
        ("3", None),
        ("0", None),
    ]


def test_a_warm_start_with_fewer_clusters(method):
    first = fit(method, problem(ROWS, clusters=30, sweeps=10)).scorer
    scorer = fit(method, problem(ROWS, previous=first, clusters=12)).scorer
    assert scorer.clusters == first.clusters[:12]
    assert homogeneity_score(TRUTH, scorer.rank(instances(ROWS), 1).clusters[:, 0]) > 0.95


def test_more_classes_than_clusters(method):
    with pytest.raises(InputError, match=r"more classes than clusters.* 3 classes.* is 2"):
        fit(method, problem(ROWS, SENTENCES, clusters=2))


def test_without_a_number_of_clusters_there_are_enough(method):
    found = fit(method, problem(ROWS, verbs=[("v0_0", f"c{c}", 1) for c in range(300)], sweeps=1))
    assert found.chosen["clusters"] == len(found.scorer.clusters) == 350


def test_too_large_a_table_is_refused(method):
    task = problem(ROWS, clusters=limits.CLUSTERS)
    words = [f"object:{number}" for number in range(limits.CLUSTERS_BY_VOCABULARY // limits.CLUSTERS)]
    with pytest.raises(LimitError, match="min_count"):
        fit(method, replace(task, corpus=replace(task.corpus, vocabulary=words)))


def test_stepwise_needs_slots():
    with pytest.raises(InputError, match="Add `slot`"):
        fit(stepwise, configured(problem(ROWS), features=["token"]))


def test_a_warm_start_begins_where_the_earlier_model_puts_each_instance(method):
    denied = [("v1_0 object object:n1_0", "c1", -1)]
    first = fit(method, problem(planted(900, noise=0.5)[0], SENTENCES + denied, clusters=12, sweeps=5)).scorer
    task = problem([*planted(900, 6, seed=3, noise=0.5)[0], "v0_0", "new"], SENTENCES, previous=first)
    with Team(2) as team:
        clusters = earlier_clusters(task, task.corpus, team, lambda: None)
    found = first.distributions(task.corpus)
    assert found[np.arange(len(found)), clusters] == pytest.approx(found.max(axis=1), rel=1e-4)
