from hypothesis import given, settings
from hypothesis import strategies as st

from core.induction.identity import line_up
from core.prediction.scorer import Cluster

GENERATION = st.tuples(st.lists(st.sampled_from("abcdef"), unique=True), st.integers(0, 5))


def test_a_first_model_numbers_its_clusters_in_order():
    assert line_up(["a", "b"], 3).clusters == [Cluster("0", "a"), Cluster("1", "b"), Cluster("2", None)]


@settings(derandomize=True, deadline=None)
@given(st.lists(GENERATION, min_size=2, max_size=4))
def test_ids_last_through_generations(generations):
    earlier = []
    for classes, free in generations:
        lineup = line_up(classes, len(classes) + free, earlier)
        assert [cluster.label for cluster in lineup.clusters] == classes + [None] * free
        assert len({cluster.id for cluster in lineup.clusters}) == len(classes) + free
        for old, place in zip(earlier, lineup.places, strict=True):
            if place >= 0:
                assert lineup.clusters[place] == Cluster(old.id, old.label if old.label in classes else None)
            else:
                assert old.label not in classes
                assert old.id not in {cluster.id for cluster in lineup.clusters}
                assert set(range(len(classes), len(classes) + free)) <= set(lineup.places)
        earlier = lineup.clusters
