"""The `Parser` around an engine: it cleans the texts, and cuts the engine's columns into `Parse` objects."""

from bisect import bisect_left
from collections.abc import Collection, Sequence

import numpy as np

from core.errors import InputError
from core.parsing import cleaning, headlines
from core.parsing.parse import Parse
from core.parsing.tokens import Engine

BATCH_CHARACTERS = 20_000  # Bounds an engine's working memory.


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


def _within(tokens: list[int], part: slice) -> tuple[int, ...]:
    inside = tokens[bisect_left(tokens, part.start) : bisect_left(tokens, part.stop)]
    return tuple([token - part.start for token in inside])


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
            for paragraph in cleaning.passages(text, self.language):
                passages += headlines.detach(paragraph)
            passage_bounds.append(len(passages))
            origins.append(origins[-1] + len(text))
        tokens = headlines.analyse(self.engine, passages)
        bounds = [tokens.bounds[passage] for passage in passage_bounds]
        starts, ends = cleaning.spans("".join(texts), tokens.lengths)
        heads = tokens.heads
        if len(texts) > 1:
            counts = np.diff(bounds)
            shifts = np.repeat(origins[:-1], counts)
            starts, ends, heads = starts - shifts, ends - shifts, heads - np.repeat(bounds[:-1], counts)
        start_list, end_list, head_list = starts.tolist(), ends.tolist(), heads.tolist()
        maybe_verbs = tokens.maybe_verbs.nonzero()[0].tolist()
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
                _within(maybe_verbs, part),
            )
            for text, part in zip(texts, map(slice, bounds, bounds[1:]), strict=True)
        ]
