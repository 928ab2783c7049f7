"""The commands that run the service. They import it only when they run, so that `--help` is quick."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from core.errors import InputError

QUEUES = ("split", "extract", "train", "evaluate")

_data_dir = click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    help="For the embedded database and files.  [default: VERBSENSE_DATA_DIR, or ~/.local/share/verbsense]",
)


def _address(command: Callable[..., None]) -> Callable[..., None]:
    host = click.option(
        "--host", default="127.0.0.1", show_default=True, help="Beyond loopback, VERBSENSE_API_KEY must be set."
    )
    port = click.option(
        "--port", default=8000, type=click.IntRange(0, 65535), show_default=True, help="0 takes a free one."
    )
    return host(port(command))


@contextmanager
def _settings(**overrides: Any) -> Iterator[Any]:
    try:
        from workers.settings import Settings

        yield Settings.from_environment(**overrides)
    except InputError as error:
        raise click.ClickException(str(error)) from error


def _launch(address: tuple[str, int] | None, queues: Sequence[str], **overrides: Any) -> None:
    # The libraries read these when they are imported. The processes already take a core each.
    for library in ("OMP", "OPENBLAS", "MKL"):
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    # In memory where possible, so that requests can still be counted when the disk is full.
    place = "/dev/shm" if "TMPDIR" not in os.environ and os.access("/dev/shm", os.W_OK) else None
    with TemporaryDirectory(prefix="verbsense-metrics-", dir=place) as metrics:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = metrics
        with _settings(**overrides) as settings:
            from service.launch import launch

            launch(settings, address, queues)


@click.command()
@_address
@_data_dir
def serve(host: str, port: int, data_dir: Path | None) -> None:
    """Run the API and its workers, with nothing else needed."""
    _launch((host, port), QUEUES, data_dir=data_dir)


@click.command()
@_address
@_data_dir
def api(host: str, port: int, data_dir: Path | None) -> None:
    """Run the API alone."""
    _launch((host, port), (), data_dir=data_dir)


@click.command()
@click.option(
    "--queue", "-q", "queues", multiple=True, type=click.Choice(QUEUES), help="Repeat for several.  [default: all]"
)
@click.option("--processes", type=click.IntRange(1), help="For each queue.  [default: the number of cores]")
@_data_dir
def worker(queues: tuple[str, ...], processes: int | None, data_dir: Path | None) -> None:
    """Run workers alone."""
    _launch(None, queues or QUEUES, data_dir=data_dir, worker_processes=processes)


@click.command()
@_data_dir
def migrate(data_dir: Path | None) -> None:
    """Bring the database's schema up to date."""
    with _settings(data_dir=data_dir) as settings:
        from service.launch import open_migrated

        open_migrated(settings)
    click.echo("The database is up to date.")


@click.command()
def openapi() -> None:
    """Print the API's OpenAPI document."""
    from service.app import openapi_yaml

    click.echo(openapi_yaml(), nl=False)
