"""The two ways to run verbsense, with the means to harm them."""

import json
import os
import signal
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from tests.harness import EXAMPLES, Program, Service, alive, until

TEXT = (EXAMPLES / "corpus.txt").read_text(encoding="utf-8") * 14  # Three shards.
CONFIG = {"method": "joint", "clusters": 12, "sweeps": 30, "threads": 1}
TRIES = 3


class Deployment:
    """`api` is the client. `workers` is the program that holds the workers, which may be the same."""

    def __init__(self, folder):
        self.traps = folder / "traps"
        self.traps.mkdir()
        self.options = {
            "prefix": [sys.executable, "-P", str(Path(__file__).with_name("traps.py"))],
            "environment": {"TRAPS": str(self.traps), "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
            "api_processes": 2,
            "worker_processes": 2,
            "lease_seconds": 3,
            "checkpoint_seconds": 0,
            "tries": TRIES,
        }

    def start(self):
        for program in self.programs:
            program.start()

    def stop(self, how=signal.SIGTERM):
        for program in self.programs:
            if program.process:
                program.stop(how)

    def kill_everything(self):
        family = [process for program in self.programs for process in program.family()]
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        until(lambda: not alive(family))
        for program in self.programs:
            program.process.wait()

    @contextmanager
    def running(self):
        """With a corpus and seeds, and the results of an undisturbed run to compare with."""
        try:
            self.start()
            self.corpus = self.api.upload("corpora", TEXT)
            self.seeds = self.api.upload("seeds", EXAMPLES / "seeds.jsonl")
            self.model = self.api.result(self.submit())["model"]
            self.api.call("PATCH", f"/models/{self.model}", json={"default": True})
            self.undisturbed = self.outcome(self.model)
            yield self
        finally:
            self.stop()

    def submit(self, corpus=None, **config):
        return self.api.submit(corpora=[corpus or self.corpus], seeds=[self.seeds], config=CONFIG | config)

    def extract_and_train(self):
        """The training job, submitted while the extraction goes on."""
        return self.submit(self.api.send("corpora", TEXT).json()["id"])

    def outcome(self, model):
        rows = self.api.get(f"/models/{model}/assignments")
        assert rows.ok, rows.text
        assigned = [(row["lemma"], row["cluster"]) for row in map(json.loads, rows.content.splitlines())]
        return assigned, self.api.call("GET", f"/models/{model}")["likelihood"]

    def assert_undisturbed(self, job):
        assert self.outcome(self.api.result(job)["model"]) == self.undisturbed
        self.assert_tidy()

    def assert_tidy(self):
        """Storage holds the files of what the API lists, and nothing else."""
        kept = {
            item["id"]
            for kind in ("corpora", "seeds", "models")
            for item in self.api.call("GET", f"/{kind}?limit=1000")["items"]
        }
        until(lambda: {path.split("/")[0] for path in self.paths()} == kept - {"starter"}, 30)
        assert not [path for path in self.paths() if "partial" in path]

    @contextmanager
    def trap(self, place):
        """Gives a function that waits for a worker to be held at `place`, and gives its process."""

        def caught():
            mark = until(lambda: next(self.traps.glob(f"{place}.*"), None))
            mark.unlink()
            return psutil.Process(int(mark.suffix[1:]))

        (self.traps / place).touch()
        try:
            yield caught
        finally:
            (self.traps / place).unlink()
            for mark in self.traps.glob(f"{place}.*"):
                mark.unlink()

    def messages(self, job):
        return [line["message"] for line in self.workers.lines() if line.get("job_id") == job]


class Embedded(Deployment):
    def __init__(self, folder):
        super().__init__(folder)
        self.api = self.workers = Service(folder, **self.options)
        self.programs = [self.api]

    def paths(self):
        root = self.api.data / "files"
        return [os.path.relpath(Path(top, name), root) for top, _, names in os.walk(root) for name in names]


class Distributed(Deployment):
    def __init__(self, folder, redis, postgres, seaweed):
        super().__init__(folder)
        self.redis, self.postgres, self.seaweed = redis, postgres, seaweed
        self.options["environment"] |= seaweed.environment
        self.options |= {
            "broker_url": redis.url,
            "database_url": postgres.new_database(),
            "storage_url": f"s3://{seaweed.bucket}/files",
            "visibility_seconds": 1,
        }
        self.api = Service(folder / "api", "api", **self.options)
        self.workers = Program(folder / "workers", "worker", **self.options)
        self.programs = [self.workers, self.api]

    def paths(self):
        return self.seaweed.paths("files")
