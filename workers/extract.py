"""Extraction: split an upload into batches, and parse each into a shard while the splitting goes on."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from core.errors import InputError
from core.formats.reading import Report, read_corpus
from core.formats.stored import dump_items, load_items
from core.parsing.parse import Parse
from core.parsing.pipelines import load_parser
from core.store.resources import Resource
from core.store.store import shard_path
from core.store.units import Outcome
from core.syntax.shard import extract
from workers.work import Work

# Small shards share a small upload out evenly; large ones are cheaper to train on.
_SHARD_CHARACTERS = (60_000, 1_000_000)
_LEAST_SHARDS = 8


def _batches(items: Iterable[str | Parse], characters: int) -> Iterator[list[str | Parse]]:
    batch: list[str | Parse] = []
    size = 0
    for item in items:
        batch.append(item)
        size += len(item if isinstance(item, str) else item.text) + 10
        if size >= characters:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _corpus(work: Work) -> Resource:
    return work.store.resources.get("corpus", work.job.target)


def plan(work: Work) -> Iterator[float]:
    corpus, report = _corpus(work), Report()
    work.progress("reading", 0)
    with work.store.files.open(corpus.path) as file:
        size = os.fstat(file.fileno()).st_size
        characters = min(max(size // _LEAST_SHARDS, _SHARD_CHARACTERS[0]), _SHARD_CHARACTERS[1])
        items = read_corpus(file, corpus.details["filename"], corpus.language, report)
        for number, batch in enumerate(_batches(items, characters)):
            if number >= work.job.parts:  # An earlier try wrote the others.
                with work.store.files.create(work.path(f"batch-{number}")) as stored:
                    stored.write(dump_items(batch))
            work.progress("extracting", 0)
            yield file.tell() / size
    work.result = report.to_json()


def part(work: Work, number: int) -> None:
    corpus = _corpus(work)
    items = load_items(work.store.read(work.path(f"batch-{number}")))
    unparsed = any(isinstance(item, str) for item in items)
    parser = load_parser(corpus.language, corpus.details["pipeline"], work) if unparsed else None
    work.progress("extracting", 0)
    shard = extract(items, parser)
    work.store.save_arrays(shard_path(corpus.id, number), shard.to_arrays(), scratch=work.job.id)
    work.result = {"instances": len(shard), "sentences": len(shard.sentences)}


def finish(work: Work) -> Outcome:
    corpus, parts = _corpus(work), work.store.units.results(work.job, "part")
    totals: dict[str, Any] = {name: sum(each[name] for each in parts) for name in ("instances", "sentences")}
    if not totals["instances"]:
        raise InputError(
            f"No verbs were found in {corpus.details['filename']!r}. "
            f"Check that it holds running text in the language {corpus.language!r}, or give another with ?language=."
        )
    totals["report"] = work.store.units.results(work.job, "plan")[0]
    work.store.files.remove(corpus.path)
    ready = replace(corpus, status="ready", details=corpus.details | totals | {"shards": len(parts)})
    return Outcome({"corpus": corpus.id} | totals, ready)
