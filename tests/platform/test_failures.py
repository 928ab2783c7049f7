"""Nothing acknowledged is lost, in either mode."""

import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import redis

from tests.harness import alive, until
from tests.platform.deployments import TEXT, TRIES, Distributed, Embedded
from tests.platform.servers import Redis, Seaweed
from workers.broker import Broker
from workers.settings import Settings

SENTENCE = ["We sold the car."]


@pytest.fixture(scope="module")
def embedded(tmp_path_factory):
    with Embedded(tmp_path_factory.mktemp("embedded")).running() as deployment:
        yield deployment


@pytest.fixture(scope="module")
def distributed(tmp_path_factory, postgres):
    with Redis() as broker, Seaweed() as seaweed:
        deployment = Distributed(tmp_path_factory.mktemp("distributed"), broker, postgres, seaweed)
        with deployment.running():
            yield deployment


@pytest.fixture(params=["embedded", "distributed"])
def either(request):
    return request.getfixturevalue(request.param)


def test_both_modes_give_the_same_model(embedded, distributed):
    assert embedded.api.call("GET", f"/corpora/{embedded.corpus}")["shards"] == 3
    assert embedded.undisturbed[0]
    assert embedded.undisturbed == distributed.undisturbed


def test_separate_processes_keep_nothing_on_their_own_disks(distributed):
    assert not distributed.api.data.exists()
    assert not distributed.workers.data.exists()


def test_a_worker_is_killed_at_each_stage(either):
    with either.trap("saving") as saving:
        with either.trap("sampling") as sampling:
            with either.trap("extraction") as extraction:
                with either.trap("splitting") as splitting:
                    job = either.extract_and_train()
                    splitting().kill()
                extraction().kill()
            sampling().kill()
        saving().kill()
    either.assert_undisturbed(job)
    assert "resuming from a checkpoint" in either.messages(job)


def test_everything_is_killed_at_each_stage(either):
    def crash(caught):
        caught()
        either.kill_everything()

    with either.trap("saving") as saving:
        with either.trap("sampling") as sampling:
            with either.trap("extraction") as extraction:
                job = either.extract_and_train()
                crash(extraction)
            either.start()
            crash(sampling)
        either.start()
        crash(saving)
    either.start()
    either.assert_undisturbed(job)
    assert "resuming from a checkpoint" in either.messages(job)


def test_a_task_that_kills_its_worker_every_time_fails_with_the_reason(either):
    with either.trap("sampling") as caught:
        job = either.submit()
        for _ in range(TRIES):
            caught().kill()
        ended = either.api.wait(job)
    assert ended["status"] == "failed"
    assert f"after {TRIES} tries" in ended["error"]
    assert "SIGKILL" in ended["error"]
    either.assert_tidy()


def test_a_job_outlasts_the_lease_and_the_visibility_timeout_and_starves_no_other_queue(either):
    with either.trap("sampling") as caught:
        jobs = [either.submit(), either.submit()]
        held, began = {caught(), caught()}, time.monotonic()
        either.api.upload("corpora", "We sold the car.")
        scoring = either.api.submit(type="evaluate", model=either.model, gold=[either.seeds])
        assert either.api.result(scoring)["instances"]
        until(lambda: time.monotonic() - began > 4)  # Both periods must really pass.
        assert len(alive(held)) == 2
    for job in jobs:
        either.api.result(job)
    for job in jobs:
        either.assert_undisturbed(job)
        assert "resuming from a checkpoint" not in either.messages(job)


def test_cancelling_frees_even_a_worker_that_never_looks(either):
    with either.trap("saving") as caught:
        job = either.submit()
        worker = caught()
        assert either.api.call("POST", f"/jobs/{job}/cancel")["status"] == "cancelled"
        until(lambda: not alive([worker]), 30)
    either.assert_tidy()
    assert either.api.job(job)["status"] == "cancelled"


def test_cancelling_an_extraction_removes_the_corpus_and_fails_what_waited(either):
    with either.trap("extraction") as caught:
        corpus = either.api.send("corpora", TEXT).json()
        job = either.submit(corpus["id"])
        caught()
        assert either.api.job(job)["stage"] == "waiting for extraction"
        assert either.api.delete(f"/corpora/{corpus['id']}").status_code == 409
        either.api.call("POST", f"/jobs/{corpus['job']}/cancel")
    assert f"corpus {corpus['id']} was cancelled" in either.api.wait(job)["error"]
    assert either.api.get(f"/corpora/{corpus['id']}").status_code == 404
    either.assert_tidy()


def test_parts_run_on_different_workers(either):
    with either.trap("sampling") as caught:
        job = either.submit(chains=2)
        assert caught() != caught()
    assert either.api.result(job)["model"]


def test_a_graceful_stop_saves_a_checkpoint_and_leaves_no_process(embedded):
    with embedded.trap("sampling") as caught:
        job = embedded.submit()
        caught()
        family = embedded.api.family()
        embedded.api.process.terminate()
        until(lambda: embedded.api.log.read_text().rstrip().endswith('"stopping"}'))
    assert embedded.api.process.wait(60) == 0
    until(lambda: not alive(family), 30)
    embedded.start()
    embedded.assert_undisturbed(job)
    assert "resuming from a checkpoint" in embedded.messages(job)


def test_the_service_outlives_its_children_and_they_do_not_outlive_it(embedded):
    top, *children = embedded.api.family()
    for child in children:
        child.kill()
    embedded.assert_undisturbed(embedded.extract_and_train())
    family = [top, *top.children(recursive=True)]
    assert len(family) > 3
    embedded.stop(signal.SIGKILL)
    assert not alive(family)
    embedded.start()


def test_redis_goes_away_and_restarts_empty(distributed):
    api = distributed.api
    with distributed.trap("sampling") as caught:
        running = distributed.submit()
        caught()
        distributed.redis.stop()
    try:
        queued = distributed.extract_and_train()
        assert api.predict(SENTENCE, model=distributed.model)[0]["verbs"]
    finally:
        distributed.redis.start()
    api.result(queued)
    distributed.assert_undisturbed(running)
    distributed.assert_undisturbed(queued)


def test_a_task_is_delivered_many_times(distributed):
    models = distributed.api.call("GET", "/models")["total"]
    with distributed.trap("sampling") as caught, redis.Redis.from_url(distributed.redis.url) as client:
        job = distributed.submit()
        caught()
        assert Broker(Settings(broker_url=distributed.redis.url)).wake({"train": 5})
        until(lambda: not client.llen("train"))
        assert not list(distributed.traps.glob("sampling.*"))
    distributed.assert_undisturbed(job)
    assert distributed.api.call("GET", "/models")["total"] == models + 1


def test_the_database_is_briefly_away(distributed):
    api = distributed.api
    with ThreadPoolExecutor(8) as pool:  # So that each API process has met the model.
        assert all(pool.map(lambda _: api.predict(SENTENCE), range(64)))
    with distributed.trap("sampling") as caught:
        job = distributed.submit()
        caught()
        distributed.postgres.stop()
    try:
        until(lambda: any("waiting for the database" in message for message in distributed.messages(job)))
        refused = api.get(f"/jobs/{job}")
        assert (refused.status_code, refused.headers["Retry-After"]) == (503, "5")
        assert api.predict(SENTENCE)[0]["verbs"]
        assert "verbsense_database_up 0" in api.get("/metrics").text
    finally:
        distributed.postgres.start()
    distributed.assert_undisturbed(job)


def test_the_storage_is_briefly_away(distributed):
    with distributed.trap("saving") as caught:
        job = distributed.submit()
        caught()
        distributed.seaweed.stop()
    try:
        until(lambda: distributed.api.job(job)["stage"] == "waiting for the storage")
    finally:
        distributed.seaweed.start()
    distributed.assert_undisturbed(job)
