from itertools import combinations
from math import log

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import normalized_mutual_info_score

from core.errors import InputError
from core.evaluation import metrics
from core.evaluation.report import Answer, score_run, summarise
from core.evaluation.splits import paper_split
from core.seeds import RoleSpan, Seed


def test_the_papers_measures_on_a_worked_example():
    scores = metrics.clustering_scores("uuuvvw", "111223", "aabbbc")
    assert (scores["modified_purity"], scores["inverse_purity"]) == (4 / 6, 5 / 6)  # The singleton does not count.
    assert scores["f1"] == pytest.approx(20 / 27)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(*[st.integers(0, 3)] * 3), min_size=1, max_size=25))
def test_measures_agree_with_their_definitions(rows):
    lemmas, clusters, gold = zip(*rows, strict=True)
    scores = metrics.clustering_scores(lemmas, clusters, gold)
    assert scores["nmi"] == pytest.approx(normalized_mutual_info_score(gold, clusters), abs=1e-9)

    pairs = list(zip(clusters, gold, strict=True))
    precision = sum(pairs.count(pair) / clusters.count(pair[0]) for pair in pairs) / len(rows)
    recall = sum(pairs.count(pair) / gold.count(pair[1]) for pair in pairs) / len(rows)
    assert scores["b_cubed"] == pytest.approx(2 * precision * recall / (precision + recall))

    def links(labels):
        main = metrics.majorities(zip(lemmas, labels, strict=True))
        return {(a, b) for a, b in combinations(sorted(main), 2) if main[a][0] == main[b][0]}

    ours, theirs = links(clusters), links(gold)
    assert scores["link_f1"] == pytest.approx(2 * len(ours & theirs) / max(1, len(ours) + len(theirs)))


def test_a_perfect_clustering_of_unbalanced_senses_reaches_the_bound_but_not_one():
    bound = -(0.75 * log(0.75) + 0.25 * log(0.25)) / log(2)
    expected = {"purity": 1, "baseline_purity": 0.75, "nmi": bound, "nmi_upper_bound": bound, "nmi_ratio": 1}
    assert metrics.sense_scores("1112", "aaab") == pytest.approx(expected | {"sense_perplexity": bound})
    assert metrics.sense_scores("1111", "aaab")["nmi_ratio"] == 0
    assert metrics.sense_scores("12", "aa") == {"purity": 1, "baseline_purity": 1}


def test_calibration_error():
    assert metrics.calibration_error([0.75] * 4 + [1.0], [True, True, True, False, False]) == pytest.approx(0.2)


def row(lemma, label, **more):
    return Seed(label, f"{lemma} {label}", 0, len(lemma), lemma, **more)


def argument(role, start, end):
    return {"role": role, "start": start, "end": end, "head": {"start": end - 1}}


def test_a_report():
    roles = (RoleSpan("co_agent", 0, 2), RoleSpan("theme", 4, 9))
    gold = [row("run", "a", roles=roles), row("run", "a"), row("run", "b"), row("go", "c")]
    arguments = [argument("Co-Agent", 0, 2), argument("theme", 6, 9), argument("goal", 10, 12), argument(None, 13, 15)]
    right = [Answer("0", "a", 1, arguments), Answer("0", "a", 1, arguments), Answer("1", "b", 1), Answer("2", None, 1)]
    wrong = [Answer("1", "b", 1)] * 4
    seeds = [row("run", "b"), Seed("a", lemma="hop")]
    report = summarise(
        [score_run(gold, answers, seeds, {"a": [], "b": []}) | {"skipped": 0} for answers in (right, wrong)]
    )

    assert (report["runs"], report["instances"], report["also_seeds"]) == (2, 4, 1)
    assert report["overall"]["model"]["accuracy"] == {"mean": 50, "deviation": 35.36}
    means = {name: figure["mean"] for name, figure in report["seeded"]["model"].items()}
    assert (means["ambiguous_accuracy"], means["role_head_f1"], means["role_span_f1"]) == (66.67, 80, 40)
    assert report["unseeded"]["model"]["accuracy"]["mean"] == 0
    assert report["overall"]["most_frequent_class"]["accuracy"]["mean"] == 25
    assert report["overall"]["one_cluster_per_verb"]["inverse_purity"] == {"mean": 100, "deviation": 0}
    assert [(verb["lemma"], verb["senses"], verb["purity"]["mean"]) for verb in report["verbs"]] == [
        ("run", 2, 83.33),
        ("go", 1, 100),
    ]


def test_the_most_frequent_class_of_a_verb_without_seeds():
    seeds = [row("run", "a")] * 3 + [row("hop", "b")] * 2 + [row("hop", "c")]
    gold = [row("hop", "b"), row("listed", "b"), row("unheard", "a")]
    run = score_run(gold, [Answer("0")] * 3, seeds, {"a": ["hop"], "b": ["listed"], "c": ["listed"]})
    assert run["overall"]["most_frequent_class"]["accuracy"] == 1


def test_a_model_without_classes_has_no_accuracy():
    run = score_run([row("run", "a")], [Answer("0", None, 1)], [], {})
    assert "accuracy" not in run["overall"]["model"]
    assert (run["seeded"], run["most_frequent_class_from"]) == ({}, "gold")


@pytest.mark.parametrize("random_seed", range(3))
def test_the_papers_split_hides_a_third_of_the_verbs_and_of_the_classes(random_seed):
    gold = [row(f"v{verb}", f"c{label}") for verb in range(9) for label in range(6)] + [row("rare", "c0")]
    seeds, test = paper_split(gold, 9, random_seed)
    seeded, tested = ({each.lemma for each in rows} for rows in (seeds, test))
    assert (len(seeded), len(tested), seeded | tested) == (6, 3, {f"v{verb}" for verb in range(9)})
    assert [len({each.label for each in rows}) for rows in (seeds, test)] == [4, 6]


def test_a_split_that_leaves_no_seed_is_refused():
    with pytest.raises(InputError, match="no seed"):
        paper_split([row("run", "a")], 141, 0)
