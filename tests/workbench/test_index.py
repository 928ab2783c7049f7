"""The index against plain counting, on a model whose assignments are drawn at random."""

import io
from collections import Counter
from types import SimpleNamespace

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array

from core.arrays import read_arrays, write_arrays
from core.browsing import census, tables
from core.browsing.browser import Browser
from core.browsing.comparison import Comparison
from core.browsing.index import build_index
from core.browsing.layout import lay_out
from core.browsing.overview import Overview, entries
from core.monitor import Monitor
from core.prediction.model import Assigned
from core.prediction.scorer import Cluster
from core.syntax.instances import Instances, look_up, numbered

FEATURES = ["subject", "object", "prep_to", "subject:we", "object:car", "object:a:b", "object@artifact", "~tag=VBD"]
ROW = st.tuples(
    st.sampled_from(["sell", "run", "打"]), st.lists(st.sampled_from(FEATURES), max_size=5), st.integers(0, 3)
)


def indexed(shards, labels=(None, None, None, None)):
    """`shards` hold rows of lemma, features and cluster."""

    def assign(rows):
        instances = Instances.of([row[0] for row in rows], [[f for f in row[1] if "@" not in f] for row in rows])
        clusters = np.array([row[2] for row in rows], np.int32)
        seen = Instances.of([row[0] for row in rows], [[f for f in row[1] if ":" not in f] for row in rows])
        seen = seen.renumber(FEATURES, look_up(seen.vocabulary, numbered(FEATURES)))
        shard = SimpleNamespace(instances=instances)
        return Assigned(shard, np.arange(len(rows)), seen, seen, clusters, np.full(len(rows), 0.5))

    clusters = [Cluster(str(number), label) for number, label in enumerate(labels)]
    scorer = SimpleNamespace(
        clusters=clusters, vocabulary=FEATURES, distributions=lambda few: np.ones((len(few), len(labels)), np.float32)
    )
    model = SimpleNamespace(scorer=scorer, assign=assign, info=SimpleNamespace(known={}))
    index = build_index(model, shards, Monitor())
    file = io.BytesIO()
    write_arrays(file, model.overview)
    file.seek(0)
    model.overview = dict(read_arrays(file))
    return model, index


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.lists(st.lists(ROW, max_size=6), max_size=3))
def test_the_overview_holds_the_counts_and_the_index_every_small_sense_whole(shards):
    model, index = indexed(shards, ("give", None, "go", None))
    overview, rows = Overview.from_arrays(model.overview), [row for shard in shards for row in shard]
    for cluster in range(4):
        own = [row for row in rows if row[2] == cluster]
        assert dict(overview.verbs_in(cluster)) == Counter(row[0] for row in own)
        features = {overview.features[f]: count for f, count in entries(overview.cluster_features, cluster)}
        assert features == Counter(feature for row in own for feature in row[1] if feature[0] != "~")
        frames = Counter(frozenset(f.split(":")[0] for f in row[1] if f[0] != "~" and "@" not in f) for row in own)
        assert {frozenset(slots): count for slots, count in overview.frames_in(cluster)} == frames
    assert len(set(zip(index["shards"], index["rows"], strict=True))) == len(rows)
    for sense in range(len(overview.counts)):
        for number in range(*index["offsets"][sense : sense + 2]):
            lemma, _, cluster = shards[index["shards"][number]][index["rows"][number]]
            assert (lemma, cluster) == (overview.lemma(sense), overview.clusters[sense])


def test_a_large_sense_is_sampled_evenly_from_all_shards_and_a_rare_one_is_kept():
    shards = [[("say", ["subject"], 0)] * 2000 for _ in range(4)] + [[("say", ["subject"], 1)]]
    _, index = indexed(shards)
    per_shard = np.bincount(index["shards"])
    assert all(abs(count - census.EXAMPLES / 4) < 25 for count in per_shard[:4])
    assert per_shard[4] == 1


def test_a_full_tally_forgets_rare_pairs_and_keeps_common_ones(monkeypatch):
    monkeypatch.setattr(tables, "BATCH", 50)
    monkeypatch.setattr(tables, "CAPACITY", 100)
    tally = tables.Tally()
    for step in range(20):
        tally.add(np.zeros(60, int), np.concatenate([np.zeros(10, int), 1 + 50 * step + np.arange(50)]))
    table = tally.table((1, 1001))
    assert table[0, 0] == 200
    assert table.nnz <= 100


def test_clusters_with_like_arguments_are_neighbours_and_lie_together():
    groups = np.arange(60) % 3
    profiles = np.random.default_rng(0).random((60, 30)) * (np.arange(30) % 3 == groups[:, None])
    positions, neighbours = lay_out(csr_array(profiles), np.arange(1, 61))
    assert (groups[neighbours] == groups[:, None]).all()
    distances = np.linalg.norm(positions[:, None] - positions, axis=2)
    same = groups[:, None] == groups
    assert distances[same].mean() < 0.7 * distances[~same].mean()
    assert positions.min() >= 0 and positions.max() <= 1


def test_a_comparison_matches_classes_by_name_and_discovered_clusters_by_their_verbs():
    def browser(labels, **clusters):
        rows = [(lemma, ["subject"], cluster) for lemma, numbers in clusters.items() for cluster in numbers]
        return Browser(indexed([rows], labels)[0])

    before = browser(("give", None, None), sell=[0] * 4, run=[1] * 10, eat=[2] * 3, gone=[2])
    after = browser((None, None, "give", "lead"), sell=[2] * 4, run=[0] * 7 + [3] * 3, eat=[1] * 3, new=[1])
    comparison = Comparison(before, after)
    assert [(move["lemma"], move["moved"]) for move in map(comparison.move, comparison.movers)] == [("run", 3)]
    summary = comparison.summary()
    assert (summary["verbs"], summary["instances"], summary["classes_added"]) == (3, 17, ["lead"])
    assert not len(Comparison(after, after).movers)
