"""The Dockerfile, the compose file and the chart: linted, validated, and their commands run as local processes."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import kubernetes_validate
import pytest
import yaml

from tests.harness import EXAMPLES, Program, Service
from tests.platform.servers import Postgres, Redis, Seaweed, program

ROOT = Path(__file__).parents[2]
KEY = 'a "key" with: odd #characters'
LEAST = {"image": {"repository": "verbsense"}, "storageUrl": "s3://verbsense/chart", "existingSecret": "ours"}
SECRETS = {"apiKey": KEY, "databaseUrl": "postgresql://database/verbsense", "brokerUrl": "redis://broker"}
MOST = LEAST | {
    "image": {"repository": "verbsense", "pullSecrets": ["registry"]},
    "existingSecret": "",
    "secrets": SECRETS | {"readKey": "12345"},
    "serviceAccountName": "verbsense",
    "podAnnotations": {"team": "language"},
    "env": {"VERBSENSE_TRIES": 3},
    "api": {"autoscaling": {"enabled": True}, "nodeSelector": {"pool": "fast"}},
    "workers": {"extract": {"autoscaling": {"enabled": True}}, "train": {"tolerations": [{"operator": "Exists"}]}},
    "ingress": {"enabled": True, "host": "verbs.example.org", "className": "nginx", "tlsSecret": "tls"},
}


def run(name, *arguments, **options):
    return subprocess.run([program(name), *arguments], cwd=ROOT, text=True, capture_output=True, **options)


def helm(command, values):
    return run("helm", *command, "helm", "--values", "-", input=json.dumps(values))


def render(values):
    rendered = helm(["template", "release"], values)
    assert rendered.returncode == 0, rendered.stderr
    return list(filter(None, yaml.safe_load_all(rendered.stdout)))


def compose(**variables):
    environment = {"PATH": os.environ["PATH"], **variables}
    return run("docker-compose", "--file", "compose.yaml", "config", "--format", "json", env=environment)


def test_the_dockerfile_passes_hadolint():
    linted = subprocess.run([Path(sys.executable).with_name("hadolint"), "Dockerfile"], cwd=ROOT, capture_output=True)
    assert linted.returncode == 0, linted.stdout.decode()


@pytest.mark.parametrize("values", [LEAST, MOST])
def test_the_chart_is_valid(values):
    linted = helm(["lint", "--strict"], values)
    assert linted.returncode == 0, linted.stdout
    manifests = render(values)
    for manifest in manifests:
        kubernetes_validate.validate(manifest, kubernetes_validate.utils.latest_version(), strict=True)
    named = {(manifest["kind"], manifest["metadata"]["name"]): manifest for manifest in manifests}
    assert len(named) == len(manifests)
    for (kind, _), manifest in named.items():
        if kind == "HorizontalPodAutoscaler":
            assert "replicas" not in named["Deployment", manifest["spec"]["scaleTargetRef"]["name"]]["spec"]
    selector = named["Service", "release-verbsense-api"]["spec"]["selector"]
    pods = {name: each["spec"]["template"] for (kind, name), each in named.items() if kind in ("Deployment", "Job")}
    assert [name for name, pod in pods.items() if pod["metadata"]["labels"] == selector] == ["release-verbsense-api"]


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"existingSecret": ""}, "secrets.apiKey"),
        ({"storageUrl": "/a/pods/own/disk"}, "storageUrl"),
        ({"api": {"replica": 3}}, "replica"),
        ({"workers": {"train": {"queues": ["train"]}}}, "queue evaluate"),
    ],
)
def test_the_chart_refuses_values_that_cannot_work(values, cause):
    refused = helm(["template", "release"], LEAST | values)
    assert refused.returncode and cause in refused.stderr


def test_compose_has_no_default_secrets():
    assert "VERBSENSE_API_KEY" in compose(POSTGRES_PASSWORD="password").stderr


@pytest.fixture(scope="module")
def servers():
    with Redis() as redis, Postgres() as postgres:
        yield redis, postgres


def run_the_job(folder, containers, probes):
    """Start containers, given as (arguments, environment), with the API on a free port of loopback."""
    with ExitStack() as stack:
        for number, (arguments, environment) in enumerate(sorted(containers, key=lambda each: each[0] != ["migrate"])):
            place = folder / str(number)
            if arguments == ["migrate"]:
                migration = Program(place, *arguments, environment=environment).start()
                assert migration.process.wait(120) == 0, migration.log.read_text()
            elif arguments[0] == "api":
                assert arguments[1:] == ["--host", "0.0.0.0", "--port", "8000"]
                api = Service(place, "api", environment=environment)
            else:
                stack.enter_context(Program(place, *arguments, environment=environment))
        stack.enter_context(api)
        assert all(api.get(path).ok for path in probes)
        assert api.get("/models").status_code == 401
        api.headers["Authorization"] = f"Bearer {KEY}"
        corpus, seeds = api.upload("corpora", EXAMPLES / "corpus.txt"), api.upload("seeds", EXAMPLES / "seeds.jsonl")
        model = api.train(corpora=[corpus], seeds=[seeds], config={"method": "joint", "sweeps": 20})
        assert api.predict(["We sold the car."], model=model)[0]["verbs"][0]["class"] == "give-13.1"
    assert not list(folder.glob("*/data")), "A container kept state of its own."


def test_the_charts_containers_do_the_job(servers, tmp_path):
    redis, postgres = servers
    with Seaweed() as seaweed:
        variables = dict(seaweed.environment)
        secrets = SECRETS | {
            "databaseUrl": postgres.new_database(),
            "brokerUrl": redis.url,
            "awsAccessKeyId": variables.pop("AWS_ACCESS_KEY_ID"),
            "awsSecretAccessKey": variables.pop("AWS_SECRET_ACCESS_KEY"),
        }
        manifests = render(MOST | {"secrets": secrets, "env": variables})
        stored = {each["metadata"]["name"]: each["stringData"] for each in manifests if each["kind"] == "Secret"}
        containers, probes = [], []
        for manifest in manifests:
            if manifest["kind"] in ("Deployment", "Job"):
                (container,) = manifest["spec"]["template"]["spec"]["containers"]
                environment = dict(stored[container["envFrom"][0]["secretRef"]["name"]])
                for variable in container["env"]:
                    source = variable.get("valueFrom", {}).get("secretKeyRef")
                    environment[variable["name"]] = (
                        stored[source["name"]][source["key"]] if source else variable["value"]
                    )
                containers.append((container["args"], environment))
                probes += [probe["httpGet"]["path"] for name, probe in container.items() if name.endswith("Probe")]
        assert len(probes) == 3
        run_the_job(tmp_path, containers, probes)


def test_the_compose_files_containers_do_the_job(servers, tmp_path):
    redis, postgres = servers
    configured = compose(VERBSENSE_API_KEY=KEY, POSTGRES_PASSWORD="password")
    assert configured.returncode == 0, configured.stderr
    services = json.loads(configured.stdout)["services"]
    assert services["api"]["ports"][0]["host_ip"] == "127.0.0.1"
    here = {
        "redis://redis:6379/0": redis.url,
        "postgresql://verbsense@postgres:5432/verbsense": postgres.new_database(),
        "/data/files": str(tmp_path / "volume"),
    }
    containers = [
        (service["command"], {name: here.get(value, value) for name, value in service["environment"].items()})
        for service in services.values()
        if "build" in service
    ]
    run_the_job(tmp_path, containers, ["/readyz"])
