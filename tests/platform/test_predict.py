"""The request and the reply of POST /predict, and the limits on requests."""

import json
import socket
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from core import limits
from service.prediction_reply import PredictionSchema
from tests.harness import EXAMPLES
from tests.platform.test_resources import refusal

FIRST_PARSE = (EXAMPLES / "sample.conllu").read_text(encoding="utf-8").split("\n\n")[0]


def test_the_reply_is_the_documented_one(service, quick_model):
    targeted = {"text": "😀 We sold it and ate.", "targets": [{"start": 17, "end": 20}, {"start": 5, "end": 9}]}
    sentences = ["It was not sold yesterday.", "", "我们卖了车。", targeted, {"conllu": FIRST_PARSE}]
    body = {"sentences": sentences, "model": quick_model, "tags": True, "vector": True, "alternatives": 2}
    reply = service.call("POST", "/predict", json=body)
    assert PredictionSchema().validate(reply) == {}
    plain, empty, foreign, chosen, parsed = reply["results"]
    assert (len(plain["verbs"][0]["vector"]), len(plain["verbs"][0]["alternatives"])) == (12, 2)
    assert (empty["verbs"], "error" in empty, "error" in foreign) == ([], False, True)
    assert [verb["text"] for verb in chosen["verbs"]] == ["ate", "sold"]
    assert parsed["verbs"]


def test_requests_that_arrive_together_each_get_their_own_answer(service, quick_model):
    lines = (EXAMPLES / "corpus.txt").read_text(encoding="utf-8").splitlines()
    bodies = [{"sentences": lines[n : n + n % 3], "model": quick_model, "tags": n % 4 == 0} for n in range(60)]
    for body in bodies[::7]:
        body["sentences"] = [{"text": "Go.", "targets": [{"start": 2, "end": 9}]}]

    def answer(body):
        reply = service.post("/predict", json=body).json()
        return reply.get("results", reply.get("detail"))

    with ThreadPoolExecutor(12) as pool:
        assert list(pool.map(answer, bodies)) == list(map(answer, bodies))


def test_clients_that_stall_hold_up_nobody_else(service, quick_model):
    with ExitStack() as stack:
        for sent in [b"", b"POST /corpora HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\nWe"] * 20:
            stack.enter_context(socket.create_connection(("127.0.0.1", service.port))).sendall(sent)
        assert service.predict(["We sold it."], model=quick_model)[0]["verbs"]


def test_a_request_that_is_not_http_gets_a_problem_document(service):
    assert "too long" in refusal(service.get("/jobs?" + "a" * 10_000), 400)


def test_half_an_emoji_keeps_the_offsets(service, quick_model):
    (result,) = service.predict(["\ud83d 😀 \\ud83d We sold it."], model=quick_model)
    assert result["text"] == "\ufffd 😀 \\ud83d We sold it."
    assert result["verbs"][-1]["start"] == 14


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"", 400, "empty"),
        (b'{"sentences": [', 400, "not valid JSON"),
        (b'{"sentences": ["\xff"]}', 400, "UTF-8"),
        ([], 422, "The body"),
        ({}, 422, "`sentences`"),
        ({"sentences": "Go."}, 422, "list"),
        ({"sentences": ["Go.", 3]}, 422, "sentences[1]"),
        ({"sentences": [{"text": "Go.", "targets": [{"start": 0}]}]}, 422, "sentences[0].targets[0].end"),
        ({"sentences": [{"text": "Go.", "targets": [{"start": 2, "end": 9}]}]}, 422, "sentences[0]"),
        ({"sentences": [], "model": "nope"}, 404, "nope"),
        ({"sentences": [], "vektor": True}, 422, "vektor"),
        ({"conllu": "1\tGo"}, 422, "line 1"),
        ({"sentences": [{"conllu": f"{FIRST_PARSE}\n\n{FIRST_PARSE}"}]}, 422, "2 sentences"),
        ({"sentences": [""] * (limits.BATCH_SENTENCES + 1)}, 413, "1,001 sentences"),
        ({"sentences": ["a" * (limits.SENTENCE_CHARACTERS + 1)]}, 413, "100,001 characters"),
        ({"sentences": ["a" * limits.SENTENCE_CHARACTERS] * 11}, 413, "1,100,000 characters"),
        ({"sentences": [{"text": "Go.", "targets": [0] * (limits.BATCH_TARGETS + 1)}]}, 413, "targets"),
        (b"[" * 33 + b"]" * 33, 413, "deeper"),
        (b"[" * 100_000, 413, "deeper"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_is_refused(service, quick_model, body, status, cause):
    if not isinstance(body, bytes):
        body = json.dumps({"model": quick_model} | body if isinstance(body, dict) else body)
    assert cause in refusal(service.post("/predict", data=body), status)


@pytest.mark.parametrize(
    ("path", "limit"),
    [
        ("/corpora", limits.UPLOAD_BYTES),
        ("/seeds", limits.TABLE_BYTES),
        ("/models", limits.MODEL_BYTES),
        ("/jobs", limits.JSON_BYTES),
    ],
)
def test_a_body_that_is_too_large_is_refused_before_it_is_sent(service, path, limit):
    with socket.create_connection(("127.0.0.1", service.port)) as connection:
        connection.sendall(f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {limit + 1}\r\n\r\n".encode())
        assert connection.recv(4096).startswith(b"HTTP/1.1 413")


@pytest.mark.parametrize("chunked", [False, True])
def test_a_client_that_sends_it_all_the_same_can_read_the_refusal(service, chunked):
    body = b" " * (2 * limits.JSON_BYTES)
    request = urllib.request.Request(f"{service.url}/predict", iter([body]) if chunked else body)
    with pytest.raises(urllib.error.HTTPError) as refused:
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request)
    assert refused.value.code == 413
    assert "limit" in json.load(refused.value)["detail"]
