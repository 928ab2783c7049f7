from dataclasses import astuple, replace
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array

from core.induction import default
from core.induction.default.affinity import affinity
from core.induction.default.logit import fit_logit
from core.induction.default.membership import Members
from core.induction.default.space import Vectors
from core.monitor import Monitor
from tests.sampler import problems as p


def planted(sizes, spreads, seed=0, axes=40):
    """Verbs around a centre for each class, and their classes. The centres lie in few directions, so some are near."""
    random = np.random.default_rng(seed)
    centres = random.normal(size=(len(sizes), 8)) @ random.normal(size=(8, axes))
    centres /= np.linalg.norm(centres, axis=1, keepdims=True)
    classes = np.repeat(np.arange(len(sizes)), sizes)
    noise = random.normal(size=(len(classes), axes)) * np.asarray(spreads)[classes, None] / np.sqrt(axes)
    return Vectors([centres[classes] + noise]).unit(), classes


def judged(space, classes, labelled):
    usage = csr_array(np.eye(classes.max() + 1, dtype=np.float32)[classes] * labelled[:, None])
    usage = usage[:, np.unique(classes[labelled])]
    testimony = SimpleNamespace(usage=usage, labelled=labelled, denied=csr_array(usage.shape))
    return affinity(space, testimony, np.ones(len(classes)), Monitor())


@pytest.mark.parametrize("seeded", [4, 12, 40])
def test_classes_claim_about_as_many_verbs_as_are_theirs(seeded):
    space, classes = planted([24] * 40, [1.0] * 40)
    labelled = (classes < seeded) & (np.arange(len(classes)) % 3 == 0)
    inside = 1 - judged(space, classes, labelled).novelty[~labelled]
    truly = classes[~labelled] < seeded
    assert inside.mean() == pytest.approx(truly.mean(), abs=0.1)
    assert np.mean((inside > 0.5) == truly) > 0.85


def test_a_loose_class_gets_its_own_verbs_beside_close_knit_ones():
    space, classes = planted([24] * 40, [0.5, 2.0] * 20)
    labelled = np.arange(len(classes)) % 3 == 0
    found = judged(space, classes, labelled).classes.argmax(axis=1)[~labelled]
    assert np.mean(found % 2) == pytest.approx(0.5, abs=0.05)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.integers(0, 1000), st.integers(2, 7), st.integers(1, 4))
def test_leaving_a_verb_out_gives_the_sums_of_the_others(seed, verbs, classes):
    random = np.random.default_rng(seed)
    weights = random.random((verbs, classes)) * (random.random((verbs, classes)) < 0.6)
    points = random.normal(size=(verbs, 3))
    products = points @ points.T * (1 - np.eye(verbs))
    left_out = Members.of(weights, products @ weights).without(weights, products @ weights)
    for verb in range(verbs):
        rest = weights * (np.arange(verbs) != verb)[:, None]
        assert np.allclose(np.array(astuple(left_out))[:, verb], astuple(Members.of(rest, products @ rest)))


def test_the_logit_finds_planted_weights_and_keeps_the_usual_ones_without_evidence():
    random = np.random.default_rng(0)
    terms, priors = random.normal(size=(3000, 4, 2)), [(0.5, 1.0), (0.5, 1.0)]
    truth = np.eye(4)[(terms @ [2, -1] + random.gumbel(size=(3000, 4))).argmax(axis=1)].ravel()
    terms, cases = terms.reshape(-1, 2), np.repeat(np.arange(3000), 4)
    assert fit_logit(terms, cases, truth, priors) == pytest.approx([2, -1], abs=0.15)
    assert fit_logit(terms, cases, 0 * truth, priors) == pytest.approx([0.5, 0.5])


def test_a_young_english_lexicon_takes_in_its_kin_and_no_others():
    members = {
        "motion": "walk run stroll march hike wander crawl jog",
        "speech": "say declare announce state mention report remark claim",
        "change": "break melt widen freeze soften dry expand open",
    }
    kin = {"trudge": "motion", "saunter": "motion", "proclaim": "speech", "harden": "change"}
    others = "buy sell own love fear eat paint steal sleep hire marry hit throw send pay need help wear wash build"
    seeds = [(verb, label, 1) for label, verbs in members.items() for verb in verbs.split()]
    rows = [f"{verb} subject" for verb in [*kin, *others.split()]]
    scorer = p.fit(default, p.problem((rows + [f"{verb} subject" for verb, _, _ in seeds]) * 20, verbs=seeds)).scorer
    assert [cluster.label for cluster in p.predicted(scorer, rows)] == [*kin.values(), *[None] * 20]


def test_a_verb_between_two_classes_is_sure_of_neither():
    rows = [f"{verb} object object:{noun}" for verb, noun in ["ax", "bx", "cy", "dy", "ex", "ey"]] * 30
    seeds = [(verb, label, 1) for verb, label in ["aX", "bX", "cY", "dY"]]
    scorer = p.fit(default, replace(p.problem(rows, verbs=seeds, clusters=2), language="eo")).scorer
    assert p.chances(scorer, "e object")["X"] == pytest.approx(0.5, abs=0.1)


def test_without_wordnet_a_shared_stem_tells_where_usage_does_not():
    members = {"motion": "laufen weglaufen ablaufen", "speech": "sagen ansagen zusagen"}
    seeds = [(verb, label, 1) for label, verbs in members.items() for verb in verbs.split()]
    new = ["entlaufen subject", "aussagen subject"]
    given = p.problem((new + [f"{verb} subject" for verb, _, _ in seeds]) * 20, verbs=seeds, clusters=2)
    scorer = p.fit(default, replace(given, language="de")).scorer
    assert [cluster.label for cluster in p.predicted(scorer, new)] == list(members)
