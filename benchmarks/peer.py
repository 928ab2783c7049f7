"""Bare spaCy without NER, in a process for each core."""

import multiprocessing
import os
import time
from collections.abc import Sequence
from multiprocessing.synchronize import Barrier

from core.monitor import Monitor
from core.parsing.plain import load_spacy
from core.parsing.sources import locate, source_of
from workers.settings import core_count


def _work(language: str, texts: Sequence[str], batch: int | None, barrier: Barrier) -> None:
    nlp = load_spacy(locate(source_of(language), Monitor()))
    nlp(texts[0])
    barrier.wait()
    for _ in map(nlp, texts) if batch == 1 else nlp.pipe(texts, batch_size=batch):
        pass
    barrier.wait()


def spacy_seconds(texts: Sequence[str], language: str = "en", batch: int | None = None) -> float:
    """`nlp.pipe`, or `nlp(text)` for a batch of 1.

    Each process holds its share of the texts and a loaded pipeline before the clock starts, and sends nothing
    back, which is faster than `nlp.pipe(n_process=...)`.
    """
    for library in ("OMP", "OPENBLAS", "MKL"):
        os.environ[f"{library}_NUM_THREADS"] = "1"
    context, cores = multiprocessing.get_context("spawn"), core_count()
    barrier = context.Barrier(cores + 1, timeout=7200)
    shares = [(language, texts[core::cores], batch, barrier) for core in range(cores)]
    processes = [context.Process(target=_work, args=share, daemon=True) for share in shares]
    for process in processes:
        process.start()
    barrier.wait()
    start = time.perf_counter()
    barrier.wait()
    seconds = time.perf_counter() - start
    for process in processes:
        process.join()
    return seconds
