"""Keys, origins, start-up refusals and monitoring."""

import re

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.harness import Program, Service, until
from tests.platform.test_resources import refusal

FULL, OTHER, READING = "full-0123456789", "other-0123456789", "reading-0123456789"


@pytest.fixture(scope="module")
def locked(tmp_path_factory):
    settings = {"api_key": f"{FULL}, {OTHER}", "read_key": READING, "log_level": "debug", "api_processes": 1}
    with Service(tmp_path_factory.mktemp("locked"), "api", **settings) as service:
        yield service


def bearer(key):
    return {"Authorization": f"Bearer {key}".encode()}


def test_every_operation_but_the_probes_needs_a_key_and_every_change_a_full_one(locked):
    reading_posts = set()
    for template, operations in locked.call("GET", "/openapi.json")["paths"].items():
        path = re.sub(r"\{\w+\}", "1", template)
        for method in set(operations) - {"parameters"} if path not in ("/healthz", "/readyz") else ():
            assert "needs an API key" in refusal(locked.request(method, path), 401)
            if locked.request(method, path, bearer(READING)).status_code != 403 and method != "get":
                reading_posts.add(path)
    assert "/predict" in reading_posts
    assert all(path.startswith(("/predict", "/lexical-sets")) for path in reading_posts)


def test_keys_are_checked_and_never_logged(locked):
    for wrong in (FULL[:-1], FULL + "0", "钥匙", f"{FULL}, {OTHER}"):
        assert "not valid" in refusal(locked.get("/jobs", headers=bearer(wrong)), 401)
    refusal(locked.get(f"/jobs?key={FULL}"), 401)
    assert locked.get("/jobs", headers=bearer(READING) | {"Host": "verbs.example"}).ok
    for headers in (bearer(FULL), bearer(OTHER), {"X-API-Key": FULL}):
        assert locked.post("/taxonomies?filename=t.tsv", data="dog\tanimal", headers=headers).status_code == 201
    assert all(locked.get(path).ok for path in ("/", "/docs", "/docs/swagger-ui.css", "/openapi.yaml", "/healthz"))
    assert "0123456789" not in locked.log.read_text()


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example"},
        {"Host": "localhost.example"},
        {"Host": "127.0.0.1.example:8000"},
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_without_a_key_another_origin_can_neither_read_nor_change(service, headers):
    for reply in (service.get("/corpora", headers=headers), service.post("/corpora", data="Go.", headers=headers)):
        refusal(reply, 403)
        assert "Access-Control-Allow-Origin" not in reply.headers


def test_its_own_pages_may_call_it_and_links_may_lead_to_them(service):
    for host in (f"localhost:{service.port}", f"[::1]:{service.port}"):
        assert service.get(
            "/jobs", headers={"Host": host, "Origin": f"http://{host}", "Sec-Fetch-Site": "same-origin"}
        ).ok
    reply = service.get("/docs", headers={"Sec-Fetch-Site": "cross-site"})
    assert (reply.status_code, reply.headers["X-Frame-Options"]) == (200, "DENY")


def failure(folder, *arguments, **settings):
    program = Program(folder, *arguments, **settings).start()
    try:
        assert program.process.wait(60) == 1
    finally:
        program.stop()
    assert "Traceback" not in program.log.read_text()
    return program.log.read_text()


def test_it_will_not_listen_beyond_loopback_without_a_key(tmp_path):
    assert "Set VERBSENSE_API_KEY" in failure(tmp_path, "serve", "--host", "0.0.0.0", "--port", "0", api_key=" , ")


def test_a_taken_port_is_named(tmp_path, service):
    assert f"port {service.port}" in failure(tmp_path, "serve", "--port", service.port)


def test_a_bad_setting_is_named(tmp_path):
    assert "VERBSENSE_TRIES" in failure(tmp_path, "migrate", tries="many")


def test_logs_carry_the_ids_of_requests_and_jobs(service):
    reply = service.post("/corpora", data="We sold it.", headers={"X-Request-ID": "mine-1"})
    job = reply.json()["job"]
    assert reply.headers["X-Request-ID"] == "mine-1"
    until(lambda: any(line.get("job_id") == job and line.get("phase") == "finish" for line in service.lines()))
    (line,) = [line for line in service.lines() if line.get("request_id") == "mine-1"]
    assert (line["job_id"], line["path"], line["status"]) == (job, "/corpora", 202)


def test_metrics_add_up_over_processes(service, corpus):
    def sample(name, **labels):
        samples = [
            each for family in text_string_to_metric_families(service.get("/metrics").text) for each in family.samples
        ]
        return sum(each.value for each in samples if each.name == name and labels.items() <= each.labels.items())

    before = sample("verbsense_requests_total", route="other", status="404")
    for number in range(20):
        refusal(service.get(f"/no-such-path-{number}"), 404)
    assert sample("verbsense_requests_total", route="other", status="404") == before + 20
    assert sample("verbsense_jobs", type="extract", status="succeeded") >= 1
    assert service.get("/readyz").ok
