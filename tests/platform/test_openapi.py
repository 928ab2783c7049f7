"""openapi.yaml is current, is served, and is true."""

import os
import re
import subprocess
import sys
from pathlib import Path

from tests.harness import EXAMPLES, Service
from tests.platform.test_resources import FILES, QUICK

ROOT = Path(__file__).parents[2]
SETTINGS = Path(__file__).with_name("schemathesis.toml")


def test_the_file_has_not_drifted(service):
    served = service.get("/openapi.yaml").content.decode()
    assert served == (ROOT / "openapi.yaml").read_text(encoding="utf-8"), "Run: verbsense openapi > openapi.yaml"


def test_the_interactive_docs_need_nothing_from_elsewhere(service):
    links = re.findall(r'(?:href=|src=|url: )"([^"]+)"', service.get("/docs").text)
    assert len(links) == 4
    assert all(service.get(f"/{link}").ok for link in links)


def test_schemathesis_finds_no_fault(tmp_path):
    """On a service of its own, as it renames and deletes. Set FUZZ_EXAMPLES and FUZZ_SEED for a longer run."""
    with Service(tmp_path, api_processes=2, worker_processes=1) as service:
        corpus, seeds, lexicon, taxonomy = (service.upload(kind, EXAMPLES / name) for kind, name in FILES.items())
        job = service.submit(corpora=[corpus], seeds=[seeds], lexicon=lexicon, taxonomy=taxonomy, config=QUICK)
        ids = {"CORPUS": corpus, "SEEDS": seeds, "LEXICON": lexicon, "TAXONOMY": taxonomy, "JOB": job}
        command = [Path(sys.executable).with_name("schemathesis"), "--config-file", SETTINGS, "run"]
        command += [f"{service.url}/openapi.json", "--seed", os.environ.get("FUZZ_SEED", "1")]
        command += ["--max-examples", os.environ.get("FUZZ_EXAMPLES", "4")]
        environment = os.environ | ids | {"MODEL": service.result(job)["model"], "NO_PROXY": "127.0.0.1"}
        run = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout[-12000:] + run.stderr
    assert "Unresolvable" not in run.stdout
    assert not [line for line in service.lines() if line["level"] == "error"]
