"""openapi.yaml is current, is served, and is true."""

import re
import subprocess
import sys
from pathlib import Path

from tests.harness import EXAMPLES, Service
from tests.platform.test_resources import QUICK

ROOT = Path(__file__).parents[2]


def test_the_file_has_not_drifted(service):
    served = service.get("/openapi.yaml").content.decode()
    assert served == (ROOT / "openapi.yaml").read_text(encoding="utf-8"), "Run: verbsense openapi > openapi.yaml"


def test_the_interactive_docs_need_nothing_from_elsewhere(service):
    links = re.findall(r'(?:href=|src=|url: )"([^"]+)"', service.get("/docs").text)
    assert len(links) == 4
    assert all(service.get(f"/{link}").ok for link in links)


def test_schemathesis_finds_no_fault(tmp_path):
    """On a service of its own, as it renames and deletes. Half of the ids that it tries are real."""
    with Service(tmp_path, api_processes=1, worker_processes=1) as service:
        corpus = service.upload("corpora", EXAMPLES / "corpus.txt")
        seeds = service.upload("seeds", EXAMPLES / "seeds.jsonl")
        service.train(corpora=[corpus], seeds=[seeds], config=QUICK)
        command = [
            Path(sys.executable).with_name("schemathesis"),
            "--config-file",
            Path(__file__).with_name("schemathesis.toml"),
        ]
        command += ["run", ROOT / "openapi.yaml", "--url", service.url]
        run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout[-8000:] + run.stderr
    assert not [line for line in service.lines() if line["level"] == "error"]
