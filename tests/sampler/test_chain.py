"""The joint sampler's threaded path, and its use as a library."""

import numpy as np
import pytest

from core.induction.draws import stream
from core.induction.joint.chain import Chain
from core.induction.joint.sampling import sample
from core.induction.supervision import Supervision
from core.induction.team import Team
from core.monitor import Monitor
from tests.sampler.problems import planted, problem


def test_rounds_reach_the_serial_likelihood():
    rows, truth = planted(4000, classes=20, noise=0.4)
    task = problem(rows)

    def settled(serial):
        # Both start in the planted mode, so that the comparison is of the posteriors and not of their luck.
        with Team(2) as team:
            chain, values = Chain(task.corpus, Supervision.of(task, 20, 1), (0.5, 0.5), truth, team, serial), []
            for sweep in range(120):
                list(chain.sweep(stream(sweep)))
                values.append(chain.log_likelihood())
        return np.array(values[30:])

    serial, rounds = settled(True), settled(False)
    assert serial.std() > 1
    assert abs(rounds.mean() - serial.mean()) < serial.std()


def test_the_counts_are_those_of_the_final_clusters():
    task = problem(planted(500)[0], [("v0_0 object object", "a", 0.3)], clusters=70, sweeps=5)
    found = sample(task, Monitor())
    members = np.eye(70)[found.clusters]
    assert np.array_equal(found.feature_counts.toarray(), task.corpus.matrix().T @ members)
    assert np.array_equal(found.verb_counts.toarray(), np.eye(len(task.corpus.lemmas))[task.corpus.verbs].T @ members)


def test_a_chain_starts_from_the_clusters_given():
    rows, truth = planted(500)
    task = problem(rows, clusters=4, sweeps=3)
    assert np.array_equal(sample(task, Monitor(), start=3 - truth).clusters, 3 - truth)
    with pytest.raises(ValueError, match="do not fit"):
        sample(task, Monitor(), start=truth + 1)
