"""Submitting, polling and cancelling."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.harness import EXAMPLES, until
from tests.platform.test_resources import QUICK, refusal


def test_training_waits_for_a_corpus_and_the_model_answers(service, seeds):
    corpus = service.send("corpora", EXAMPLES / "corpus.txt").json()
    body = {"type": "train", "corpora": [corpus["id"]], "seeds": [seeds], "lexicon": None, "config": QUICK, "name": "n"}
    reply = service.post("/jobs", json=body)
    assert (reply.status_code, reply.json()["status"]) == (202, "queued")
    job = service.wait(reply.json()["id"])
    assert (job["status"], job["progress"], job["error"]) == ("succeeded", 1, None)
    model = service.call("GET", f"/models/{job['result']['model']}")
    assert (model["name"], model["clusters"], model["request"]["seeds"]) == ("n", 12, [seeds])
    assert model["instances"] == service.result(corpus["job"])["instances"]
    assert job["likelihood"] == model["likelihood"]
    assert service.predict(["We sold the car."], model=model["id"])[0]["verbs"][0]["class"] == "give-13.1"
    assert service.call("GET", "/jobs?type=train&status=succeeded&limit=1")["items"] == [job]
    assert "already succeeded" in refusal(service.post(f"/jobs/{job['id']}/cancel"), 409)


def test_a_running_job_reports_and_can_be_cancelled(service, corpus):
    models = service.call("GET", "/models")["total"]
    job = service.submit(corpora=[corpus], config=QUICK | {"sweeps": 10**6, "threads": 1})
    state = until(lambda: (state := service.job(job))["stage"] == "sampling" and state["likelihood"] and state)
    assert state["status"] == "running"
    assert 0 < state["progress"] < 1
    assert until(lambda: service.job(job)["seconds_left"]) > 0
    for _ in range(2):
        assert service.call("POST", f"/jobs/{job}/cancel")["status"] == "cancelled"
    until(lambda: "verbsense_units_running 0" in service.get("/metrics").text)
    assert service.call("GET", "/models")["total"] == models


def test_a_long_training_on_every_worker_makes_way_for_a_short_one(service, corpus):
    long = service.submit(corpora=[corpus], config=QUICK | {"sweeps": 10**6, "threads": 1, "chains": 3})
    try:
        until(lambda: service.job(long)["likelihood"] and "units_running 2" in service.get("/metrics").text)
        service.train(corpora=[corpus], config=QUICK)
        assert service.job(long)["status"] == "running"
    finally:
        service.post(f"/jobs/{long}/cancel")


@pytest.mark.parametrize(
    ("content", "filename", "language", "cause"),
    [
        ('{"text": "We sold it."}\n' * 4000 + '{"text": broken}\n', "a.jsonl", "en", "line 4001"),
        ("Apples and pears.\n", "a.txt", "en", "No verbs"),
        ("Wir verkaufen es.\n", "a.txt", "xx", "No parser"),
    ],
    ids=["broken line", "no verbs", "no parser"],
)
def test_a_bad_corpus_fails_with_the_cause_and_leaves_nothing(service, content, filename, language, cause):
    corpus = service.send("corpora", content, filename, language=language).json()
    job = service.wait(corpus["job"])
    assert job["status"] == "failed"
    assert cause in job["error"]
    assert cause in refusal(service.get(f"/corpora/{corpus['id']}"), 404)
    until(lambda: not any((service.data / "files" / each).exists() for each in (corpus["id"], job["id"])))


@pytest.mark.parametrize(
    ("change", "status", "cause"),
    [
        ({"type": "extract"}, 422, "`type`"),
        ({"type": ["train"]}, 422, "`type`"),
        ({"corpora": []}, 422, "corpora"),
        ({"corpora": None}, 422, "corpora"),
        ({"corpora": ["nope"]}, 404, "corpus 'nope'"),
        ({"seeds": ["nope"]}, 404, "seed set 'nope'"),
        ({"lexicon": "../../etc/passwd"}, 404, "no lexicon"),
        ({"warm_start": "nope"}, 404, "model 'nope'"),
        ({"config": {"sweps": 1}}, 422, "config.sweps: Unknown"),
        ({"config": {"clusters": 10**9}}, 422, "config.clusters"),
        ({"type": "evaluate"}, 422, "gold"),
        ({"type": "evaluate", "gold": ["a"], "model": "starter"}, 422, "Leave out `corpora`"),
    ],
)
def test_a_bad_request_is_refused(service, corpus, change, status, cause):
    assert cause in refusal(service.post("/jobs", json={"type": "train", "corpora": [corpus]} | change), status)


def test_a_job_takes_one_language(service, corpus):
    seeds = service.upload("seeds", [{"lemma": "卖", "label": "a"}], language="zh")
    assert "'zh'" in refusal(service.post("/jobs", json={"type": "train", "corpora": [corpus], "seeds": [seeds]}), 422)


def test_more_classes_than_clusters_fails_the_job(service, corpus, seeds):
    job = service.wait(service.submit(corpora=[corpus], seeds=[seeds], config=QUICK | {"clusters": 2}))
    assert job["status"] == "failed"
    assert "classes" in job["error"]


def test_a_repeated_submission_with_its_key_makes_one_job(service, corpus):
    def send(sweeps):
        body = {"type": "train", "corpora": [corpus], "config": QUICK | {"sweeps": sweeps}}
        return service.post("/jobs", json=body, headers={"Idempotency-Key": "job-1"})

    with ThreadPoolExecutor(4) as pool:
        (job,) = {reply.json()["id"] for reply in pool.map(send, [1] * 4)}
    service.result(job)
    assert send(1).json()["status"] == "succeeded"
    assert "different request" in refusal(send(2), 422)


def test_a_warm_start_keeps_cluster_ids(service, corpus, seeds, quick_model):
    warm = service.train(corpora=[corpus], seeds=[seeds], warm_start=quick_model, config=QUICK)
    before, after = (service.predict(["We sold the car."], model=each)[0]["verbs"][0] for each in (quick_model, warm))
    assert (after["class"], after["cluster"]) == (before["class"], before["cluster"])
    assert service.call("GET", f"/models/{warm}")["request"]["warm_start"] == quick_model


def test_evaluation_of_a_model_and_of_runs(service, corpus, seeds, quick_model):
    gold = service.upload("seeds", EXAMPLES / "gold.jsonl")
    stored = service.result(service.submit(type="evaluate", gold=[gold], model=quick_model))
    runs = service.result(
        service.submit(type="evaluate", gold=[gold], corpora=[corpus], seeds=[seeds], config=QUICK, runs=3)
    )
    assert (stored["runs"], runs["runs"]) == (1, 3)
    assert stored["instances"] == service.call("GET", f"/seeds/{gold}")["seeds"]
    assert {"model", "one_cluster_per_verb", "most_frequent_class"} <= set(runs["overall"])


def test_a_language_without_a_parser_trains_and_predicts_from_conllu(service):
    conllu = (EXAMPLES / "sample.conllu").read_text(encoding="utf-8")
    corpus = service.upload("corpora", conllu, "a.conllu", language="xx")
    model = service.train(corpora=[corpus], config=QUICK | {"min_count": 1})
    assert service.call("POST", "/predict", json={"conllu": conllu, "model": model})["results"][0]["verbs"]
    assert "Send CoNLL-U" in refusal(service.post("/predict", json={"sentences": ["Go."], "model": model}), 422)
