"""The `Parser` around an engine: it cleans the texts, and cuts the engine's columns into `Parse` objects."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from core.arrays import Array
from core.errors import InputError
from core.parsing import cleaning
from core.parsing.parse import Parse

BATCH_CHARACTERS = 20_000  # Bounds an engine's working memory.


@dataclass(slots=True)
class Tokens:
    """The tokens of several passages, end to end."""

    bounds: list[int]  # Passage `p` has the tokens from `bounds[p]` up to `bounds[p + 1]`.
    lengths: Array  # In characters other than spaces.
    lemmas: list[str]
    pos: list[str]
    tags: list[str]
    morphology: list[str]
    labels: list[str]
    heads: Array  # Counted over all of the passages.
    vectors: Array | None


class Engine(Protocol):
    """Runs a pipeline. Safe to call from several threads."""

    language: str
    labels: Collection[str]

    def recase(self, passage: str) -> str: ...

    def analyse(self, passages: Sequence[str]) -> Tokens: ...


def scheme_of(labels: Collection[str]) -> str:
    if "pobj" in labels:
        return "english"
    if "dobj" in labels and "compound:nn" in labels:
        return "chinese"
    if "sb" in labels:
        return "tiger"
    if "nsubj" in labels or "obj" in labels:
        return "ud"
    raise InputError(
        "The pipeline has no dependency parser with labels that are understood: those of Universal Dependencies, "
        "or spaCy's for English, Chinese or German. Name another pipeline, or send CoNLL-U."
    )


class Reader:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.language = engine.language
        self.scheme = scheme_of(engine.labels)

    def parse(self, texts: Sequence[str]) -> list[Parse]:
        parses: list[Parse] = []
        first = size = 0
        for last, text in enumerate(texts, 1):
            size += len(text)
            if size >= BATCH_CHARACTERS or last == len(texts):
                parses += self._parse_batch(texts[first:last])
                first, size = last, 0
        return parses

    def _parse_batch(self, texts: Sequence[str]) -> list[Parse]:
        passages: list[str] = []
        passage_bounds, origins = [0], [0]
        for text in texts:
            passages += cleaning.passages(text, self.language, self.engine.recase)
            passage_bounds.append(len(passages))
            origins.append(origins[-1] + len(text))
        tokens = self.engine.analyse(passages)
        bounds = [tokens.bounds[passage] for passage in passage_bounds]
        starts, ends = cleaning.spans("".join(texts), tokens.lengths)
        heads = tokens.heads
        if len(texts) > 1:
            counts = np.diff(bounds)
            shifts = np.repeat(origins[:-1], counts)
            starts, ends, heads = starts - shifts, ends - shifts, heads - np.repeat(bounds[:-1], counts)
        start_list, end_list, head_list = starts.tolist(), ends.tolist(), heads.tolist()
        return [
            Parse(
                text,
                self.language,
                self.scheme,
                start_list[part],
                end_list[part],
                tokens.lemmas[part],
                tokens.pos[part],
                tokens.tags[part],
                tokens.morphology[part],
                tokens.labels[part],
                head_list[part],
                None if tokens.vectors is None else tokens.vectors[part],
            )
            for text, part in zip(texts, map(slice, bounds, bounds[1:]), strict=True)
        ]
