from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.induction import default
from core.induction.default.ridge import ridge
from tests.sampler import problems as p


def parsed_only(*arguments, **options):
    """In a language with no WordNet and no encoder."""
    return replace(p.problem(*arguments, **options), language="eo")


def fitted(*arguments, **options):
    return p.fit(default, parsed_only(*arguments, **options)).scorer


def uses(verb, kind, count=60, slots=("subject", "object")):
    random = np.random.default_rng([len(verb), ord(verb[-1]), kind])
    return [" ".join([verb, *(f"{slot} {slot}:n{kind}_{random.integers(4)}" for slot in slots)]) for _ in range(count)]


ROWS = [row for kind in range(4) for name in "abc" for row in uses(f"v{kind}{name}", kind)]


def home(scorer, verb):
    return p.predicted(scorer, uses(verb, int(verb[1]), 1))[0]


def test_without_seeds_verbs_that_are_used_alike_share_a_cluster():
    scorer = fitted(ROWS)
    homes = [{home(scorer, f"v{kind}{name}") for name in "abc"} for kind in range(4)]
    assert [len(each) for each in homes] == [1] * 4
    assert len(set.union(*homes)) == len(scorer.clusters) == 4


def test_a_verb_with_two_meanings_gets_two_senses():
    first, second = uses("both", 0, 100), uses("both", 1, 80)
    scorer = fitted(ROWS + first + second)
    assert set(p.predicted(scorer, first)) == {home(scorer, "v0a")}
    assert set(p.predicted(scorer, second)) == {home(scorer, "v1a")}


def test_a_verb_with_two_frames_keeps_one_sense():
    alone = [row for name in "abc" for row in uses(f"v4{name}", 4, slots=["subject"])]
    alternating = uses("one", 0, 100) + uses("one", 0, 80, ["subject"])
    assert len(set(p.predicted(fitted(ROWS + alone + alternating), alternating))) == 1


def test_a_class_takes_in_the_verbs_like_its_seeds_and_leaves_the_others():
    scorer = fitted(ROWS, verbs=[("v0a", "A", 1), ("v0b", "A", 1), ("v1a", "B", 1), ("v1b", "B", 1)])
    assert [home(scorer, f"v{kind}c").label for kind in range(4)] == ["A", "B", None, None]
    assert p.predicted(scorer, uses("never_seen", 1, 1))[0].label == "B"


def test_sentence_seeds_divide_a_verb():
    seeds = [(row, label, 1) for kind, label in enumerate("AB") for row in uses("both", kind, 8)]
    scorer = fitted(ROWS, seeds)
    for kind, label in enumerate("AB"):
        assert {cluster.label for cluster in p.predicted(scorer, uses("both", kind, 30))} == {label}


def test_the_heavier_seed_decides():
    for weights, label in ((5, 0.2), "A"), ((0.2, 5), "B"):
        scorer = fitted(ROWS, verbs=list(zip(["v0a"] * 2, "AB", weights, strict=True)))
        assert home(scorer, "v0a").label == label


def test_a_negative_seed_keeps_a_verb_out():
    scorer = fitted(ROWS, verbs=[("v0a", "A", 1), ("v0b", "A", 1), ("v0c", "A", -1)])
    assert p.chances(scorer, uses("v0c", 0, 1)[0])["A"] == 0


def test_single_sentences_are_corrected():
    odd, ruled_out = "v0a object object:odd", "v0a object object:other"
    seeds = [(row, "A", 1) for row in uses("v0a", 0, 40)] + [(odd, "B", 1), (ruled_out, "A", -1)]
    scorer = fitted(ROWS, seeds)
    assert p.chances(scorer, odd)["B"] > 0.8
    assert p.chances(scorer, ruled_out)["A"] < 0.05
    assert home(scorer, "v0a").label == "A"


def test_a_feature_seed_reaches_every_verb_that_has_the_feature():
    marked = [f"{row} prep_via" for verb in ("v1a", "v2b") for row in uses(verb, int(verb[1]), 5)]
    scorer = fitted(ROWS + marked, features=[("prep_via", "PATH", 1)])
    assert {cluster.label for cluster in p.predicted(scorer, marked)} == {"PATH"}
    assert home(scorer, "v1a").label is None


def test_a_warm_start_keeps_the_ids():
    first = fitted(ROWS, verbs=[("v0a", "M", 1)])
    second = fitted(ROWS, verbs=[("v0a", "M", 1), ("v1a", "A", 1), ("v1b", "A", 1)], previous=first)
    for verb in ("v0a", "v2a", "v3b"):
        assert home(second, verb) == home(first, verb)
    assert int(home(second, "v1a").id) == len(first.clusters)


@pytest.mark.parametrize("count", [1, 2, 9])
def test_the_number_of_clusters_can_be_set(count):
    assert len(fitted(ROWS, verbs=[("v0a", "A", 1)], clusters=count).clusters) == count


def test_threads_change_nothing():
    given = parsed_only(p.planted(25_000)[0], verbs=[("v0_0", "A", 1)])
    assert p.same_model(*(p.fit(default, p.configured(given, threads=threads)) for threads in (1, 3)))


def test_english_verbs_that_the_corpus_lacks_are_placed_by_their_meaning():
    members = {"motion": "walk run stroll", "speech": "say declare announce", "food": "eat drink devour"}
    seeds = [(verb, label, 1) for label, verbs in members.items() for verb in verbs.split()]
    scorer = p.fit(default, p.problem(["see subject"], verbs=seeds, clusters=3)).scorer
    found = p.predicted(scorer, ["amble subject", "proclaim subject", "gobble subject"])
    assert [cluster.label for cluster in found] == list(members)


def test_english_verbs_are_grouped_by_meaning_where_the_corpus_uses_them_alike():
    groups = ["begin start commence", "walk stroll amble", "murder kill slay", "love adore admire"]
    scorer = p.fit(default, p.problem([row for verb in " ".join(groups).split() for row in uses(verb, 0)])).scorer
    homes = [set(p.predicted(scorer, [f"{verb} subject" for verb in group.split()])) for group in groups]
    assert [len(each) for each in homes] == [1] * 4
    assert len(set.union(*homes)) == 4


def test_an_english_verb_is_divided_between_meanings_and_not_between_frames():
    def rows(verbs, kind, *options):
        categories = f" subject@top{kind} subject@top{kind}/middle"
        return [row + categories for verb in verbs.split() for row in uses(verb, kind, *options)]

    clause = ("subject", "finite_clause")
    saying = rows("say assert allege contend declare affirm", 0, 60, clause)
    keeping, others = rows("keep preserve sustain retain conserve", 1), rows("walk cook paint sell break sing", 2)
    claims, upkeep = rows("maintain", 0, 15, clause), rows("maintain", 1, 100)
    knowing = rows("understand", 0, 60, clause) + rows("understand", 1)
    scorer = p.fit(default, p.problem(saying + keeping + others + claims + upkeep + knowing)).scorer
    assert set(p.predicted(scorer, claims)) <= set(p.predicted(scorer, saying))
    assert set(p.predicted(scorer, upkeep)) <= set(p.predicted(scorer, keeping))
    assert len(set(p.predicted(scorer, knowing))) == 1


_ROW = st.builds(
    lambda verb, features: " ".join([verb, *features]),
    st.sampled_from(["a", "b", "b_up", "c"]),
    st.lists(st.sampled_from(["object", "object:x", "object@y", "prep_to", "~word=z"]), max_size=4),
)


def _seeds(subjects):
    return st.lists(st.tuples(subjects, st.sampled_from("AB"), st.sampled_from([1, 0.1, 50, -1])), max_size=4)


@settings(max_examples=80, deadline=None, derandomize=True)
@given(st.lists(_ROW, min_size=1, max_size=30), _seeds(_ROW), _seeds(st.sampled_from("abz")), _seeds(st.just("object")))
def test_any_small_problem_gives_probabilities(rows, sentences, verbs, features):
    first = fitted(rows, sentences, verbs, features)
    for scorer in first, fitted(rows, sentences[1:], verbs, previous=first):
        totals = scorer.distributions(p.instances([*rows, "new object"])).sum(axis=1)
        assert np.allclose(totals, 1, atol=1e-4)


def test_ridge_leaves_each_row_out_exactly():
    random = np.random.default_rng(0)
    points, targets, penalties = random.normal(size=(9, 4)), random.normal(size=(9, 2)), random.uniform(0.1, 2, 9)
    kernel = points @ points.T
    _, left_out = ridge(kernel.copy(), penalties, targets)
    for row in range(9):
        rest = np.arange(9) != row
        duals = np.linalg.solve((kernel + np.diag(penalties))[rest][:, rest], targets[rest])
        assert np.allclose(left_out[row], kernel[row, rest] @ duals)
