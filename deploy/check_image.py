"""Run the Dockerfile's steps without Docker, then the job in the result: offline, read-only and not as root.

    debootstrap --variant=minbase --include=python3-venv,python-is-python3,ca-certificates bookworm BASE
    python deploy/check_image.py BASE

Needs root and bubblewrap. BASE stands in for the image that FROM names.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory

CONTEXT = Path(__file__).resolve().parents[1]
# How this machine reaches the package registries. Only the build gets these.
NETWORK_FILES = ("/etc/resolv.conf", "/etc/hosts", "/etc/ssl/certs/ca-certificates.crt")
NETWORK_VARIABLES = ("PIP_INDEX_URL", "HTTPS_PROXY", "NO_PROXY", "VERBSENSE_PIPELINE_CHANNEL", "HF_ENDPOINT")

JOB = """
set -eu
"$@" &
service=$!
start=$(date +%s)
until verbsense list models >/dev/null 2>&1; do kill -0 $service; sleep 0.2; done
echo "Ready after $(($(date +%s) - start)) s, as $(id)"
for method in default joint stepwise em; do
    verbsense train /mnt/corpus.txt --seeds /mnt/seeds.jsonl --method $method --name $method
    verbsense predict --model $method "We sold the car."
done
verbsense train /mnt/zh/corpus.txt --seeds /mnt/zh/seeds.jsonl --language zh --name chinese
verbsense predict "She bought a house from her uncle."
kill $service
wait $service
diff -rq /opt/verbsense/kernels /tmp/verbsense-kernels
echo "The image did the job, and compiled nothing."
"""


@dataclass
class Stage:
    root: Path
    folder: str = "/"
    environment: dict[str, str] = field(default_factory=lambda: {"PATH": "/usr/sbin:/usr/bin:/sbin:/bin"})
    arguments: dict[str, str] = field(default_factory=dict)
    settings: dict[str, str] = field(default_factory=dict)

    def inside(self, path: str) -> Path:
        return self.root / Path(self.folder, path).relative_to("/")

    def run(self, command: list[str], options: list[str], variables: dict[str, str]) -> None:
        sandbox = [shutil.which("bwrap") or "bwrap", "--unshare-pid", "--die-with-parent", "--chdir", self.folder]
        sandbox += ["--bind", str(self.root), "/", "--dev", "/dev", "--proc", "/proc", "--perms", "1777"]
        subprocess.run([*sandbox, "--tmpfs", "/tmp", *options, *command], env=variables | self.environment, check=True)


def copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    subprocess.run(["cp", "-aT", source, target], check=True)


def follow(instruction: str, rest: str, stage: Stage, stages: dict[str, Stage]) -> None:
    if instruction in ("ARG", "ENV"):
        words = shlex.split(Template(rest).substitute(stage.arguments | stage.environment))
        values = stage.arguments if instruction == "ARG" else stage.environment
        values.update(word.split("=", 1) for word in words)
    elif instruction == "WORKDIR":
        stage.folder = rest
        stage.inside(".").mkdir(parents=True, exist_ok=True)
    elif instruction == "COPY":
        *sources, target = rest.split()
        origin = stages[sources.pop(0).removeprefix("--from=")].root if rest.startswith("--from=") else CONTEXT
        for source in sources:
            copy(origin / source.lstrip("/"), stage.inside(target + source if target.endswith("/") else target))
    elif instruction == "RUN":
        mounts = [word for path in NETWORK_FILES for word in ("--ro-bind", path, path)]
        network = {name: os.environ[name] for name in NETWORK_VARIABLES if name in os.environ}
        network |= {name: value for name, value in os.environ.items() if name.startswith("HF_HUB_")}
        network |= dict.fromkeys(("PIP_CERT", "SSL_CERT_FILE"), NETWORK_FILES[-1])
        stage.run(["sh", "-c", rest], mounts, stage.arguments | network)
    elif instruction in ("USER", "VOLUME", "EXPOSE", "ENTRYPOINT", "CMD"):
        stage.settings[instruction] = rest
    else:
        sys.exit(f"This check does not know the instruction {instruction}.")


def build(base: Path, scratch: Path) -> Stage:
    stages: dict[str, Stage] = {}
    text = (CONTEXT / "Dockerfile").read_text().replace("\\\n", "")
    for instruction, rest in re.findall(r"^([A-Z]+) (.*)", text, re.MULTILINE):
        print(instruction, *rest.split(), flush=True)
        if instruction == "FROM":
            stage = stages[rest.split()[-1]] = Stage(scratch / str(len(stages)))
            copy(base, stage.root)
        else:
            follow(instruction, rest, stage, stages)
    return stage


def do_the_job(image: Stage) -> None:
    user, group = image.settings["USER"].split(":")
    volume = image.settings["VOLUME"]
    options = ["--unshare-net", "--bind", str(image.inside(volume)), volume, "--perms", "1777", "--tmpfs", "/dev/shm"]
    options += ["--ro-bind", str(CONTEXT / "examples"), "/mnt", "--remount-ro", "/"]
    command = [*json.loads(image.settings["ENTRYPOINT"]), *json.loads(image.settings["CMD"])]
    as_user = ["setpriv", f"--reuid={user}", f"--regid={group}", "--clear-groups", "--no-new-privs"]
    image.run([*as_user, "sh", "-c", JOB, "job", *command], options, {"VERBSENSE_API_KEY": "check", "HOME": "/tmp"})


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with TemporaryDirectory() as scratch:
        do_the_job(build(Path(sys.argv[1]), Path(scratch)))
