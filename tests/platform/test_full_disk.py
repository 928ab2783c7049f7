"""A really full disk: a small tmpfs, mounted where only the service sees it."""

import subprocess
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pytest

from tests.harness import until
from tests.platform.deployments import TEXT, Embedded

_MOUNT = ["unshare", "--map-root-user", "--mount", "sh", "-c", 'mount -t tmpfs -o size=16m tmpfs "$0" && exec "$@"']


class Cramped(Embedded):
    def __init__(self, folder):
        super().__init__(folder)
        self.api.data.mkdir()
        self.api.command = [*_MOUNT, str(self.api.data), *self.api.command]
        self.mount = self.api.data

    def start(self):
        super().start()
        self.api.data = Path(f"/proc/{self.api.process.pid}/root{self.mount}")

    @contextmanager
    def full(self):
        filler = self.api.data / "filler"
        with filler.open("wb", buffering=0) as file, suppress(OSError):
            while file.write(bytes(4096)):
                pass
        yield
        filler.unlink()


@pytest.fixture(scope="module")
def cramped(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cramped")
    if subprocess.run([*_MOUNT, folder, "true"], check=False).returncode:
        pytest.skip("this user may not mount a tmpfs in a namespace")
    with Cramped(folder).running() as deployment:
        yield deployment


def test_an_upload_is_refused_and_the_rest_goes_on(cramped):
    with cramped.full():
        reply = cramped.api.send("corpora", TEXT)
        assert reply.status_code == 507
        assert "no space left" in reply.json()["detail"]
        assert cramped.api.predict(["We sold the car."], model=cramped.model)[0]["verbs"]
        assert cramped.api.call("GET", "/corpora")["total"] == 1
    cramped.assert_tidy()


def test_a_job_ends_well_once_there_is_room(cramped):
    with ExitStack() as disk:
        with cramped.trap("sampling") as caught:
            job = cramped.submit()
            caught()
            disk.enter_context(cramped.full())
        until(lambda: any("tried again" in message and "No space" in message for message in cramped.messages(job)))
    cramped.assert_undisturbed(job)
