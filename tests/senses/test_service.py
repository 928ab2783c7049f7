"""EM, lexical sets and evaluation through a real service."""

import json

import pytest

from tests.harness import EXAMPLES


@pytest.fixture(scope="module")
def chinese(service):
    return {
        "corpora": [service.upload("corpora", EXAMPLES / "zh/corpus.txt", language="zh")],
        "taxonomy": service.upload("taxonomies", EXAMPLES / "zh/taxonomy.tsv", language="zh"),
    }


@pytest.fixture(scope="module")
def gold(service):
    return service.upload("seeds", EXAMPLES / "gold.jsonl")


def test_chinese_from_raw_text_to_senses(service, chinese):
    games = {"verb": "打", "slot": "object", "name": "game", "words": ["篮球"]}
    model = service.train(**chinese, config={"method": "em", "senses": {"打": 3, "出": 1}, "lexical_sets": [games]})
    rows = [json.loads(line) for line in service.get(f"/models/{model}/assignments").text.splitlines()]
    features = {feature for row in rows for feature in row["features"]}
    assert {"object@game", "subject@生物", "compound"} <= features
    assert [len({row["cluster"] for row in rows if row["lemma"] == verb}) for verb in "打出"] == [3, 1]

    hidden, unlisted = service.predict(["他走出了房间。", "他喜欢猫。"], model=model)
    assert (2, 3) in [(verb["start"], verb["end"]) for verb in hidden["verbs"] if verb["lemma"] == "出"]
    assert unlisted["verbs"][0]["cluster"] == "4"


def test_candidates_and_extensions(service, chinese):
    asked = chinese | {"verb": "打", "slot": "object"}
    candidates = service.post("/lexical-sets/candidates", json=asked).json()["items"]
    assert [each["count"] for each in candidates] == sorted((each["count"] for each in candidates), reverse=True)
    driver = next(each for each in candidates if each["word"] == "司机")
    example = driver["example"]
    assert (driver["category"], example["text"][example["start"] : example["end"]]) == ("生物/人", "打")

    reply = service.post("/lexical-sets/extensions", json=asked | {"words": ["司机", "鑫鑫"], "limit": 3}).json()
    assert reply["unknown_words"] == ["鑫鑫"]
    assert [each["category"] for each in reply["items"]] == ["生物/人"] * 3
    assert "司机" not in [each["word"] for each in reply["items"]]


def test_extensions_with_the_built_in_taxonomy(service, corpus):
    asked = {"corpora": [corpus], "verb": "Eat", "slot": "object", "words": ["bread", "soup"], "limit": 5}
    found = service.post("/lexical-sets/extensions", json=asked).json()["items"]
    assert [each["category"].split("/")[1] for each in found] == ["food"] * 5


@pytest.mark.parametrize(
    ("change", "status", "cause"),
    [
        ({"verb": "ate"}, 422, "lemma"),
        ({"slot": "dobj"}, 422, "Its slots are: "),
        ({"words": ["qqq"]}, 422, "None of the words"),
        ({"words": []}, 422, "words"),
        ({"taxonomy": "nothing"}, 404, "nothing"),
    ],
)
def test_bad_requests_for_extensions(service, corpus, change, status, cause):
    asked = {"corpora": [corpus], "verb": "eat", "slot": "object", "words": ["bread"]}
    reply = service.post("/lexical-sets/extensions", json=asked | change)
    assert reply.status_code == status
    assert cause in reply.json()["detail"]


def test_a_stored_model_is_scored_by_what_it_predicts(service, model, gold):
    report = service.result(service.submit(type="evaluate", model=model, gold=[gold]))
    rows = [json.loads(line) for line in (EXAMPLES / "gold.jsonl").read_text().splitlines()]
    asked = [{"text": row["text"], "targets": [{"start": row["start"], "end": row["end"]}]} for row in rows]
    answers = [result["verbs"][0]["class"] for result in service.predict(asked, model=model)]
    right = sum(answer == row["label"] for answer, row in zip(answers, rows, strict=True))
    assert report["overall"]["model"]["accuracy"]["mean"] == round(100 * right / len(rows), 2)
    assert (report["instances"], report["most_frequent_class_from"]) == (len(rows), "seeds")
    assert set(report["overall"]) == {"model", "one_cluster_per_verb", "most_frequent_class"}


def test_runs_on_the_papers_split(service, corpus, seeds):
    asked = {"type": "evaluate", "corpora": [corpus], "gold": [seeds], "split": "paper", "config": {"method": "em"}}
    report = service.result(service.submit(**asked, runs=3))
    assert (report["runs"], report["also_seeds"]) == (3, 0)
    assert report["overall"]["model"]["f1"]["deviation"] > 0
    assert "give the test verbs away" in service.post("/jobs", json=asked | {"seeds": [seeds]}).json()["detail"]


def test_gold_labels_without_a_sentence_are_refused(service, model):
    verbs = service.upload("seeds", [{"lemma": "run", "label": "run-51.3.2"}])
    job = service.wait(service.submit(type="evaluate", model=model, gold=[verbs]))
    assert "no labelled sentence" in str(job["error"])
