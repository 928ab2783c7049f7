"""What the benchmarks share: their arguments, their text, a real service, timing and tables."""

import argparse
import gzip
import random
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.harness import Service
from workers.settings import Settings

CORPORA = {"en": ("framenet", "reuters", "abc", "speeches"), "zh": ("peoples-daily",)}


def arguments(description: str | None, *parts: str, **sizes: tuple[int, str]) -> argparse.Namespace:
    """The data folder, `--only` where there are `parts`, and an option for each size, given as (default, help)."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder with en/, zh/ and formats/")
    if parts:
        parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    for name, (default, meaning) in sizes.items():
        parser.add_argument(f"--{name}", type=int, default=default, help=f"{meaning} (default: {default})")
    return parser.parse_args()


def corpus_lines(data: Path, language: str = "en", percent: float = 100) -> list[str]:
    """The first `percent` of each corpus's lines."""
    lines: list[str] = []
    for name in CORPORA[language]:
        whole = gzip.decompress((data / language / f"{name}.txt.gz").read_bytes()).decode().splitlines()
        lines += whole[: round(len(whole) * percent / 100)]
    return lines


def sentences(data: Path, count: int) -> list[str]:
    """English lines of a sentence's length, in random order, none twice."""
    distinct = [line for line in dict.fromkeys(corpus_lines(data)) if 20 <= len(line) <= 300]
    return random.Random(0).sample(distinct, count)


@contextmanager
def running_service(**settings: object) -> Iterator[Service]:
    """`verbsense serve` on an empty data folder, with the default settings."""
    settings = {"worker_niceness": Settings.worker_niceness} | settings
    with TemporaryDirectory() as folder, Service(folder, **settings) as service:
        yield service


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def memory(processes: Iterable[psutil.Process]) -> float:
    """Megabytes, with a page that several processes share counted once."""
    total = 0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += process.memory_full_info().pss
    return total / 2**20


@contextmanager
def watching_memory(service: Service) -> Iterator[list[float]]:
    """A list that gets the memory of all the service's processes, every second or so."""
    readings: list[float] = []
    done = threading.Event()

    def watch() -> None:
        while not done.wait(1):
            readings.append(memory(service.family()))

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield readings
    finally:
        done.set()
        watcher.join()
        readings.append(memory(service.family()))


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print Markdown, each row as soon as it is measured."""

    def cell(value: object) -> str:
        if isinstance(value, float):
            return f"{value:,.{0 if value >= 1000 else 1 if value >= 100 else 2}f}"
        return f"{value:,}" if isinstance(value, int) else str(value)

    print("\n| " + " | ".join(header) + " |\n" + "|---" * len(header) + "|")
    for row in rows:
        print("| " + " | ".join(map(cell, row)) + " |", flush=True)
