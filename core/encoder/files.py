"""Where the encoder's files come from: a folder that the operator names, or Hugging Face."""

import logging
import os
import subprocess
import sys
from hashlib import file_digest
from pathlib import Path

from core.parsing.sources import building, cache_folder

REPOSITORY = "sentence-transformers/all-MiniLM-L6-v2"
# Models hold weights over this encoder's vectors, so no other file will do.
CHECKSUMS = {
    "model.safetensors": "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
    "tokenizer.json": "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
}
_FETCH = """
import sys, huggingface_hub
_, repository, folder, *names = sys.argv
for name in names:
    huggingface_hub.hf_hub_download(repository, name, local_dir=folder)
"""

log = logging.getLogger(__name__)


def _check(folder: Path) -> None:
    for name, checksum in CHECKSUMS.items():
        with (folder / name).open("rb") as file:
            if file_digest(file, "sha256").hexdigest() != checksum:
                raise OSError(f"{name} is not the file of {REPOSITORY} that this release knows")


def _fetch(folder: Path) -> None:
    """In a process of its own, because the hub's client leaves threads behind, and the service forks."""
    log.info("fetching the encoder %s (91 MB) into %s", REPOSITORY, folder)
    with building(folder) as partial:
        command = [sys.executable, "-P", "-c", _FETCH, REPOSITORY, str(partial), *CHECKSUMS]
        environment = {"HF_HUB_DISABLE_TELEMETRY": "1"} | dict(os.environ)
        fetched = subprocess.run(command, env=environment, capture_output=True, text=True)
        if fetched.returncode:
            raise OSError(fetched.stderr.strip().rpartition("\n")[2])
        _check(partial)


def locate() -> Path | None:
    """Fetched if need be. None if VERBSENSE_ENCODER is `off`."""
    named = os.environ.get("VERBSENSE_ENCODER")
    if named == "off":
        return None
    if named:
        _check(folder := Path(named).expanduser())
    elif not (folder := cache_folder() / "encoders" / REPOSITORY.partition("/")[2]).is_dir():
        _fetch(folder)
    return folder
