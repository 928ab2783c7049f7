"""Clusters, verbs, examples and suggestions, through the API."""

import json
from collections import Counter

import pytest

from tests.harness import EXAMPLES


@pytest.fixture(scope="module")
def get(service, model):
    return lambda path, **query: service.call("GET", f"/models/{model}/{path}", params=query)


def test_counts_agree_with_the_assignments(service, model, get):
    rows = [json.loads(line) for line in service.get(f"/models/{model}/assignments").text.splitlines()]
    clusters = get("clusters", limit=1000)["items"]
    assert {c["cluster"]: c["instances"] for c in clusters if c["instances"]} == Counter(r["cluster"] for r in rows)
    senses = get("verbs/run")["items"]
    assert {s["cluster"]: s["instances"] for s in senses} == Counter(r["cluster"] for r in rows if r["lemma"] == "run")
    assert {point["cluster"] for point in get("map")["items"]} == {row["cluster"] for row in rows}


def test_a_cluster_is_found_by_class_or_verb_and_shows_its_evidence(get):
    found = get("clusters", q="GIVE-13")["items"]
    assert [each["class"] for each in found] == ["give-13.1"]
    assert get("clusters", q="sell")["items"][0] == found[0]
    cluster = get(f"clusters/{found[0]['cluster']}")
    assert "sell" in cluster["verbs"] and "sell" in cluster["known"]
    assert ["subject", "object", "prep_to"] in [frame["slots"] for frame in cluster["frames"]]
    assert "prep_to" in [each["feature"] for each in cluster["features"]]
    corpus = (EXAMPLES / "corpus.txt").read_text()
    assert cluster["examples"] and all(example["text"] in corpus for example in cluster["examples"])


def test_pages_join_up(get):
    whole = get("verbs", limit=1000)
    assert [each for offset in (0, 3) for each in get("verbs", limit=3, offset=offset)["items"]] == whole["items"][:6]
    assert whole["total"] == len(whole["items"])
    assert get("verbs", q="Pick Up")["items"][0]["lemma"] == "pick_up"


def test_examples_mark_their_verb_and_can_be_ordered_by_doubt(get):
    examples = get("examples", lemma="run", order="doubtful", limit=200)["items"]
    assert len(examples) == get("verbs/run")["verb"]["instances"]
    assert {each["text"][each["start"] : each["end"]] for each in examples} <= {"run", "runs", "ran", "running"}
    assert [each["probability"] for each in examples] == sorted(each["probability"] for each in examples)


def test_suggestions_are_ranked_new_and_borne_out(get):
    suggestions = get("suggestions", limit=200)["items"]
    assert [each["score"] for each in suggestions] == sorted((each["score"] for each in suggestions), reverse=True)
    members = [each for each in suggestions if each["kind"] == "member"]
    assert members
    for each in suggestions:
        assert each["examples"]
        if each["lemma"]:
            known = get(f"verbs/{each['lemma']}")["verb"]["known"]
            assert each["class"] not in known and bool(known) == (each["kind"] == "sense")
            assert {example["lemma"] for example in each["examples"]} == {each["lemma"]}
    label = members[0]["class"]
    assert {each["class"] for each in get("suggestions", **{"class": label})["items"]} == {label}


def test_an_imported_model_is_browsed_without_examples_and_cannot_be_annotated(service, model, get):
    copy = service.upload("models", service.get(f"/models/{model}/archive").content)
    cluster = get("clusters")["items"][0]["cluster"]
    assert service.call("GET", f"/models/{copy}/clusters/{cluster}") == get(f"clusters/{cluster}") | {"examples": []}
    assert service.call("GET", f"/models/{copy}/comparison/{model}")["summary"]["moved"] == 0
    assert service.call("GET", f"/models/{copy}/queue/sentence")["items"] == []
    refused = service.post(f"/models/{copy}/decisions", json={"action": "accept", "lemma": "run", "label": "x"})
    assert refused.status_code == 409 and "corpora" in refused.json()["detail"]


@pytest.mark.parametrize("path", ["clusters/99999", "verbs/zzz", "examples?lemma=zzz", "comparison/nothing"])
def test_what_a_model_lacks_is_not_found(service, model, path):
    assert service.get(f"/models/{model}/{path}").status_code == 404
