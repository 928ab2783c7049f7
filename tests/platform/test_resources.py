"""Uploading, listing, naming and deleting."""

import gzip
import io
import socket
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from core.arrays import pack_json, unpack_json
from tests.harness import EXAMPLES

FILES = {"corpora": "corpus.txt", "seeds": "seeds.jsonl", "lexicons": "lexicon.xml", "taxonomies": "taxonomy.tsv"}
QUICK = {"method": "joint", "clusters": 12, "sweeps": 5}
SENTENCE = ["We sold the car."]


def refusal(reply, status):
    assert (reply.status_code, reply.headers["Content-Type"]) == (status, "application/problem+json"), reply.text
    assert reply.json()["status"] == status
    return reply.json()["detail"]


@pytest.mark.parametrize("kind", FILES)
def test_create_read_rename_delete(service, kind):
    made = service.upload(kind, EXAMPLES / FILES[kind])
    path = f"/{kind}/{made}"
    read = service.call("GET", path)
    assert (read["name"], read["status"], read["language"]) == (FILES[kind], "ready", "en")
    assert read["report"]["read"] > 0
    assert service.call("GET", f"/{kind}")["items"][0] == read
    assert service.call("PATCH", path, json={"name": "新 <b>"}) == read | {"name": "新 <b>"}
    assert service.delete(path).status_code == 204
    assert made in refusal(service.get(path), 404)
    assert not (service.data / "files" / made).exists()


def test_every_way_to_send_a_file_gives_the_same_corpus(service, corpus):
    text = (EXAMPLES / "corpus.txt").read_bytes()
    form = {"Content-Type": "application/x-www-form-urlencoded"}  # As `curl --data-binary` sends.
    replies = [
        service.post("/corpora", files={"file": ("../../news.txt", text)}, data={"name": "news"}),
        service.post("/corpora", data=text, headers=form),
        service.post("/corpora?filename=a.txt.gz", data=gzip.compress(text)),
        service.post("/corpora?filename=a.txt", data=iter([text[:100], text[100:]])),
    ]
    assert [reply.status_code for reply in replies] == [202] * 4
    assert (replies[0].json()["filename"], replies[0].json()["name"]) == ("news.txt", "news")
    expected = service.call("GET", f"/corpora/{corpus}")["instances"]
    assert [service.result(reply.json()["job"])["instances"] for reply in replies] == [expected] * 4


def test_lists_are_paged(service):
    made = [service.upload("taxonomies", "dog\tanimal\n", "t.tsv") for _ in range(3)]
    page = service.call("GET", "/taxonomies?limit=2&offset=1")
    assert [item["id"] for item in page["items"]] == [made[1], made[0]]
    assert page["total"] >= 3
    assert "limit" in refusal(service.get("/taxonomies?limit=0"), 422)
    assert "page" in refusal(service.get("/taxonomies?page=2"), 422)


@pytest.mark.parametrize(
    ("path", "options", "status", "cause"),
    [
        ("/corpora", {}, 422, "empty"),
        ("/corpora", {"files": {"other": b"x"}}, 422, "`file`"),
        ("/corpora", {"files": [("file", b"x"), ("file", b"y")]}, 422, "one file"),
        ("/corpora", {"data": b"x", "headers": {"Content-Type": "multipart/form-data; boundary=b"}}, 400, "multipart"),
        ("/corpora?lang=zh", {"data": b"x"}, 422, "lang"),
        ("/corpora?language=../x", {"data": b"x"}, 422, "ISO 639"),
        ("/corpora?name=a%00b", {"data": b"x"}, 422, "control"),
        ("/corpora?pipeline=/etc", {"data": b"x"}, 422, "no pipeline named"),
        ("/seeds?pipeline=os", {"data": b"x"}, 422, "no pipeline named"),
        ("/seeds?filename=s.jsonl", {"data": b'{"text": "Go.", "start": 5, "end": 9, "label": "a"}'}, 422, "line 1"),
        ("/models", {"data": b"not an archive"}, 422, "damaged"),
    ],
)
def test_a_bad_upload_is_refused_and_leaves_nothing(service, path, options, status, cause):
    listing = path.partition("?")[0]
    before = service.call("GET", listing)["total"]
    assert cause in refusal(service.post(path, **options), status)
    assert service.call("GET", listing)["total"] == before


def test_an_upload_that_breaks_off_is_not_taken_for_whole(service):
    before = service.call("GET", "/corpora")["total"]
    for framing, body in (
        ("Content-Length: 99", "We sold it."),
        ("Transfer-Encoding: chunked", "b\r\nWe sold it.\r\n"),
    ):
        with socket.create_connection(("127.0.0.1", service.port)) as connection:
            connection.sendall(f"POST /corpora HTTP/1.1\r\nHost: localhost\r\n{framing}\r\n\r\n{body}".encode())
            connection.shutdown(socket.SHUT_WR)
            assert connection.recv(4096).startswith(b"HTTP/1.1 400")
    assert service.call("GET", "/corpora")["total"] == before


@pytest.mark.parametrize("name", ["新闻".encode(), b"\xff"])
def test_a_query_that_curl_left_unescaped_is_refused_with_the_remedy(service, name):
    with socket.create_connection(("127.0.0.1", service.port)) as connection:
        head = b"POST /taxonomies?name=%b HTTP/1.1\r\nHost: localhost\r\nContent-Length: 10\r\n\r\n" % name
        connection.sendall(head + b"dog\tanimal")
        reply = connection.recv(4096)
    assert reply.split()[1] == b"400" and b"Percent-encode" in reply


def test_a_repeated_upload_with_its_key_makes_one_corpus(service):
    def send(text):
        return service.post("/corpora", data=text, headers={"Idempotency-Key": "upload-1"})

    with ThreadPoolExecutor(4) as pool:
        assert len({(reply.json()["id"], reply.json()["job"]) for reply in pool.map(send, ["We sold it."] * 4)}) == 1
    assert "different request" in refusal(send("We ate it."), 422)


def test_nothing_in_use_can_be_deleted(service):
    ids = {kind: service.upload(kind, EXAMPLES / name) for kind, name in FILES.items()}
    tables = {"lexicon": ids["lexicons"], "taxonomy": ids["taxonomies"]}
    model = service.train(corpora=[ids["corpora"]], seeds=[ids["seeds"]], config=QUICK, **tables)
    for kind, each in ids.items():
        assert f"delete model {model}" in refusal(service.delete(f"/{kind}/{each}"), 409)
    assert service.predict(SENTENCE, model=model)
    assert service.delete(f"/models/{model}").status_code == 204
    for _ in range(8):
        assert model in refusal(service.post("/predict", json={"sentences": SENTENCE, "model": model}), 404)
    assert [service.delete(f"/{kind}/{each}").status_code for kind, each in ids.items()] == [204] * 4
    refusal(service.delete("/models/starter"), 409)


def test_the_starter_is_the_default_and_a_change_drops_no_request(service, quick_model):
    def answerer(_=None):
        return service.call("POST", "/predict", json={"sentences": SENTENCE})["model"]

    assert answerer() == service.call("GET", "/models/default")["id"] == "starter"
    try:
        with ThreadPoolExecutor(4) as pool:
            change = pool.submit(service.call, "PATCH", f"/models/{quick_model}", json={"default": True})
            while not change.done():
                assert set(pool.map(answerer, range(6))) <= {"starter", quick_model}
            assert change.result()["default"]
            assert set(pool.map(answerer, range(16))) == {quick_model}
        assert "default" in refusal(service.delete(f"/models/{quick_model}"), 409)
    finally:
        service.call("PATCH", f"/models/{quick_model}", json={"default": False})
    assert answerer() == "starter"


def test_an_exported_model_imports_and_answers_to_its_name(service, quick_model):
    archive = service.get(f"/models/{quick_model}/archive").content
    imported = service.upload("models", archive, name="copy of mine")
    reply = service.call("POST", "/predict", json={"sentences": SENTENCE, "model": "copy of mine"})
    assert reply == {"model": imported, "results": service.predict(SENTENCE, model=quick_model)}
    assert service.get(f"/models/{imported}/archive").content == archive


def test_a_damaged_newer_or_pickled_archive_is_refused(service, quick_model):
    archive = service.get(f"/models/{quick_model}/archive").content

    def altered(**arrays):
        np.savez(file := io.BytesIO(), **dict(np.load(io.BytesIO(archive))) | arrays)
        return file.getvalue()

    assert "damaged" in refusal(service.send("models", archive[:-100]), 422)
    info = unpack_json(np.load(io.BytesIO(archive))["info"]) | {"instances": "many"}
    assert "damaged" in refusal(service.send("models", altered(info=pack_json(info))), 422)
    assert "newer" in refusal(service.send("models", altered(format=np.array(999))), 422)
    assert "damaged" in refusal(service.send("models", altered(info=np.array([{}], object))), 422)
