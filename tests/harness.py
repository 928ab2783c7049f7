"""Real verbsense processes, and a client for them."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import requests

EXAMPLES = Path(__file__).parents[1] / "examples"
_INHERITED = ("VERBSENSE_ENCODER", "VERBSENSE_CACHE_DIR", "VERBSENSE_PIPELINES", "VERBSENSE_PIPELINE_CHANNEL")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def until(condition, seconds=120, pause=0.03):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Timed out after {seconds} s"
        time.sleep(pause)
    return value


def alive(processes):
    def lives(process):
        with suppress(psutil.NoSuchProcess):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE

    return list(filter(lives, processes))


class Program:
    """A `verbsense` command, with its log in `folder`. `settings` become VERBSENSE_* variables."""

    def __init__(self, folder, *arguments, environment=None, prefix=(), **settings):
        Path(folder).mkdir(parents=True, exist_ok=True)
        self.command = [*prefix, str(Path(sys.executable).with_name("verbsense")), *map(str, arguments)]
        self.data, self.log = Path(folder) / "data", Path(folder) / "log"
        settings = {"data_dir": self.data, "worker_niceness": 0} | settings
        self.environment = {
            **{
                name: value
                for name, value in os.environ.items()
                if not name.startswith("VERBSENSE_") or name in _INHERITED
            },
            **{f"VERBSENSE_{name.upper()}": str(value) for name, value in settings.items()},
            "TMPDIR": str(folder),
            **(environment or {}),
        }
        self.process = None

    def start(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(self.command, env=self.environment, stdout=log, stderr=log)
        return self

    def family(self):
        with suppress(psutil.NoSuchProcess):
            top = psutil.Process(self.process.pid)
            return [top, *top.children(recursive=True)]
        return []

    def stop(self, how=signal.SIGTERM):
        """Signal the first process only, and wait until all have gone."""
        if self.process.poll() is None:
            family = self.family()
            self.process.send_signal(how)
            self.process.wait(60)
            until(lambda: not alive(family), 30)
        return self.process.returncode

    def lines(self):
        return [json.loads(line) for line in self.log.read_text().split("\n")[:-1] if line.startswith("{")]

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()


class Service(Program):
    def __init__(self, folder, command="serve", *arguments, **settings):
        self.port = free_port()
        super().__init__(folder, command, "--port", self.port, *arguments, **settings)
        self.url = f"http://127.0.0.1:{self.port}"
        self.headers = {}

    def start(self):
        super().start()
        try:
            until(self._answers, 300)
        except BaseException:
            self.stop(signal.SIGKILL)
            raise
        return self

    def _answers(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(requests.ConnectionError):
            return self.get("/healthz").ok

    def request(self, method, path, headers=None, **options):
        with requests.Session() as session:
            session.trust_env = False
            return session.request(
                method, self.url + path, headers=self.headers | (headers or {}), timeout=300, **options
            )

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def post(self, path, **options):
        return self.request("POST", path, **options)

    def patch(self, path, **options):
        return self.request("PATCH", path, **options)

    def delete(self, path, **options):
        return self.request("DELETE", path, **options)

    def call(self, method, path, **options):
        """The JSON of a request that must succeed."""
        reply = self.request(method, path, **options)
        assert reply.ok, reply.text
        return reply.json()

    def send(self, kind, content, filename=None, **query):
        """The reply to an upload of a path, bytes, a string or rows."""
        if isinstance(content, Path):
            content, filename = content.read_bytes(), filename or content.name
        elif isinstance(content, list):
            content, filename = "".join(json.dumps(row) + "\n" for row in content), filename or "rows.jsonl"
        data = content.encode() if isinstance(content, str) else content
        return self.post(f"/{kind}", data=data, params={"filename": filename or "upload.txt", **query})

    def upload(self, kind, content, filename=None, **query):
        """The id, once the upload is usable."""
        reply = self.send(kind, content, filename, **query)
        assert reply.ok, reply.text
        if reply.json()["job"]:
            self.result(reply.json()["job"])
        return reply.json()["id"]

    def job(self, job_id):
        return self.call("GET", f"/jobs/{job_id}")

    def wait(self, job_id, seconds=300):
        """The job, once it has ended in any way."""
        return until(lambda: (job := self.job(job_id))["status"] not in ("queued", "running") and job, seconds)

    def result(self, job_id, seconds=300):
        job = self.wait(job_id, seconds)
        assert job["status"] == "succeeded", job["error"]
        return job["result"]

    def submit(self, **request):
        return self.call("POST", "/jobs", json={"type": "train", **request})["id"]

    def train(self, **request):
        return self.result(self.submit(**request))["model"]

    def predict(self, sentences, **options):
        return self.call("POST", "/predict", json={"sentences": sentences, **options})["results"]
