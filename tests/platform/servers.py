"""Real Redis, PostgreSQL and SeaweedFS servers on loopback. Each can be stopped and started again."""

import json
import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import botocore.config
import botocore.exceptions
import botocore.session
import psycopg
import pytest
import redis

from tests.harness import free_port, until


def program(name):
    """CI must have them all. Elsewhere, the tests that need a missing one are skipped."""
    found = shutil.which(name) or max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default=None)
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return str(found)


class Server:
    user = None
    stop_signal = signal.SIGKILL

    def __init__(self):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="verbsense-test-")), free_port()
        self.process = None

    def start(self):
        command = list(map(str, self.command()))
        with (self.folder / "log").open("ab") as log:
            self.process = subprocess.Popen(command, cwd=self.folder, user=self.user, stdout=log, stderr=log)
        until(lambda: self.process.poll() is not None or self.answers(), pause=0.1)
        assert self.process.poll() is None, (self.folder / "log").read_text()

    def stop(self):
        if self.process:
            self.process.send_signal(self.stop_signal)
            self.process.wait(60)

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)


class Redis(Server):
    """It saves nothing, so it restarts empty."""

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        return [program("redis-server"), "--port", self.port, "--bind", "127.0.0.1", "--save", ""]

    def answers(self):
        with suppress(redis.ConnectionError), redis.Redis.from_url(self.url) as client:
            return client.ping()


class Postgres(Server):
    stop_signal = signal.SIGQUIT  # As in a crash: connections are cut, and the next start recovers.

    def url(self, name="postgres"):
        return f"postgresql://verbsense@127.0.0.1:{self.port}/{name}"

    def command(self):
        data = self.folder / "data"
        if not data.exists():
            if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
                self.user = "nobody"
                shutil.chown(self.folder, self.user)
            create = [program("initdb"), "-D", data, "-U", "verbsense", "-A", "trust", "-E", "UTF8", "--no-sync"]
            subprocess.run(create, cwd=self.folder, user=self.user, check=True, capture_output=True)
        return [program("postgres"), "-D", data, "-p", self.port, "-h", "127.0.0.1", "-k", self.folder, "-F"]

    def answers(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url()):
            return True

    def new_database(self):
        name = f"test_{os.urandom(4).hex()}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


class Seaweed(Server):
    bucket = "verbsense"

    def __init__(self):
        super().__init__()
        self.environment = {
            "AWS_ENDPOINT_URL": f"http://127.0.0.1:{self.port}",
            "AWS_ACCESS_KEY_ID": "test",
            "AWS_SECRET_ACCESS_KEY": "test-secret",
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_EC2_METADATA_DISABLED": "true",
            "NO_PROXY": "127.0.0.1",
            "no_proxy": "127.0.0.1",
        }
        self.client = botocore.session.Session().create_client(
            "s3",
            "us-east-1",
            endpoint_url=self.environment["AWS_ENDPOINT_URL"],
            aws_access_key_id="test",
            aws_secret_access_key="test-secret",
            config=botocore.config.Config(retries={"max_attempts": 0}, proxies={}, defaults_mode="legacy"),
        )

    def command(self):
        credentials = [{"accessKey": "test", "secretKey": "test-secret"}]
        identity = {"name": "test", "credentials": credentials, "actions": ["Admin", "Read", "Write", "List"]}
        (self.folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
        ports = [
            f"-{part}.port{kind}={free_port()}" for part in ("master", "volume", "filer") for kind in ("", ".grpc")
        ]
        return [
            *(program("weed"), "server", "-dir=.", "-ip=127.0.0.1", "-master.telemetry=false", "-master.peers=none"),
            *("-master.volumeSizeLimitMB=64", "-volume.max=32", "-volume.minFreeSpace=1MiB", *ports),
            *("-s3", f"-s3.port={self.port}", f"-s3.port.grpc={free_port()}", "-s3.port.iceberg=0"),
            *("-s3.config=s3.json", "-s3.localSocket=s3.sock", "-filer.localSocket=filer.sock"),
        ]

    def answers(self):
        with suppress(botocore.exceptions.BotoCoreError, botocore.exceptions.ClientError):
            if not self.client.list_buckets().get("Buckets"):
                self.client.create_bucket(Bucket=self.bucket)
            return self.client.put_object(Bucket=self.bucket, Key="probe", Body=b"x" * 4096)

    def paths(self, prefix):
        found = self.client.list_objects_v2(Bucket=self.bucket, Prefix=f"{prefix}/").get("Contents", [])
        return [each["Key"].removeprefix(f"{prefix}/") for each in found if not each["Key"].endswith("/")]
