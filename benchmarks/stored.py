"""Shards and labels for the benchmarks that train many models in one process."""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from core.arrays import write_arrays
from core.formats.reading import Report, read_corpus, read_seeds
from core.parsing.parse import Parse
from core.parsing.pipelines import load_parser
from core.seeds import Seed
from core.syntax.shard import Shard, extract

_ITEMS = 5_000  # In a shard.


def options(description: str | None, runs: int) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder with en/ and zh/")
    parser.add_argument("shards", type=Path, help="a folder that keeps the extracted corpora for the next time")
    parser.add_argument("--runs", type=int, default=runs, help=f"of each system (default: {runs})")
    return parser


def _file(data: Path, language: str, name: str) -> Path:
    return next((data / language).glob(f"{name}.*"))


def _extracted(data: Path, language: str, name: str) -> Iterator[Shard]:
    path = _file(data, language, name)
    with path.open("rb") as file:
        items: list[str | Parse] = list(read_corpus(file, path.name, language, Report()))
    if ".jsonl" in path.suffixes:  # A sentence stands once for each of its labelled verbs.
        items = [*dict.fromkeys(map(str, items))]
    return (extract(items[first : first + _ITEMS], load_parser(language)) for first in range(0, len(items), _ITEMS))


def shards(data: Path, folder: Path, language: str, names: Sequence[str]) -> list[Shard]:
    folder.mkdir(parents=True, exist_ok=True)
    for name in names:
        if not any(folder.glob(f"{name}-*.npz")):
            for number, shard in enumerate(list(_extracted(data, language, name))):
                with (folder / f"{name}-{number:03}.npz").open("wb") as file:
                    write_arrays(file, shard.to_arrays())
    return [Shard.from_arrays(np.load(path)) for name in names for path in sorted(folder.glob(f"{name}-*.npz"))]


def labels(data: Path, language: str, name: str) -> list[Seed]:
    """Parsed once, for all runs."""
    path, parser = _file(data, language, name), load_parser(language)
    with path.open("rb") as file:
        rows = read_seeds(file, path.name, language, Report(), lambda: parser)
    texts = list({row.text or "" for row in rows})
    parses = dict(zip(texts, parser.parse(texts), strict=True))
    return [replace(row, parse=parses[row.text or ""]) for row in rows]


def spread(figure: dict[str, float]) -> str:
    return f"{figure['mean']:.1f} ± {figure['deviation']:.1f}"
