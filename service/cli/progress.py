"""Progress on standard error: a bar on a terminal, and otherwise a line for each stage."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from service.cli.client import Client
from service.cli.exits import Exit, Failure
from service.cli.terminal import plain, say

Update = Callable[[str, float, float | None], None]
"""Takes the stage, the fraction done and the seconds left."""


@contextmanager
def bar() -> Iterator[Update]:
    if not sys.stderr.isatty():
        stages: set[str] = set()

        def tell(stage: str, _fraction: float, _seconds: float | None) -> None:
            if stage not in stages:
                stages.add(stage)
                say(f"{stage}...")

        yield tell
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    stage, left = (TextColumn(f"{{task.fields[{name}]}}", markup=False) for name in ("stage", "left"))
    console = Console(stderr=True, emoji=False)
    with Progress(BarColumn(30), TaskProgressColumn(), stage, left, console=console, transient=True) as progress:
        task = progress.add_task("", total=1, stage="", left="")
        yield lambda stage, done, seconds: progress.update(
            task, completed=done, stage=plain(stage), left=_left(seconds)
        )


def _left(seconds: float | None) -> str:
    if seconds is None:
        return ""
    return f"({seconds:.0f} s left)" if seconds < 120 else f"({seconds / 60:.0f} min left)"


def follow(client: Client, job_id: str, subject: str | None = None) -> dict[str, Any]:
    """The job, once it has succeeded."""
    pause = 0.03
    try:
        with bar() as update:
            while (job := client.get("jobs", job_id))["status"] in ("queued", "running"):
                update(
                    f"{subject or job['type']}: {job['stage'] or job['status']}", job["progress"], job["seconds_left"]
                )
                time.sleep(pause := min(pause * 1.2, 0.5))
    except KeyboardInterrupt:
        raise Failure(
            Exit.INTERRUPTED,
            f"Interrupted, and the job goes on.\nFollow it: verbsense jobs wait {job_id}\n"
            f"Stop it:   verbsense jobs cancel {job_id}",
        ) from None
    if job["status"] != "succeeded":
        ending = "was cancelled." if job["status"] == "cancelled" else f"failed: {job['error']}"
        raise Failure(Exit.JOB_FAILED, f"The job {job_id} {ending}")
    return job
