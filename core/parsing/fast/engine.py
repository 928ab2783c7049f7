"""The parts of the fast runtime, put together."""

from collections.abc import Collection, Sequence
from itertools import accumulate

import numpy as np

from core.arrays import Arrays, unnest, unpack_json
from core.parsing.fast.attributes import Attributes
from core.parsing.fast.lexemes import COLUMNS, LENGTH, SPACE, Lexemes
from core.parsing.fast.network import Encoder, Linear
from core.parsing.fast.segmenter import Segmenter
from core.parsing.fast.tokenizer import Tokenizer
from core.parsing.fast.transitions import ArcEager
from core.parsing.tokens import Tokens


class FastEngine:
    def __init__(self, arrays: Arrays) -> None:
        """From what `export` gives."""
        description = unpack_json(arrays["description"])
        self.language: str = description["language"]
        self.labels: Collection[str] = description["labels"]
        self._labels = np.array(self.labels, object)
        self._attributes = Attributes(description["attributes"], unnest(arrays, "attributes"))
        lexemes = Lexemes(description["lexemes"], self._attributes.word_class)
        rules = description["tokenizer"]
        self._tokenize = Tokenizer(rules, lexemes) if rules else Segmenter(unnest(arrays, "segmenter"), lexemes)
        self._encode = Encoder(unnest(arrays, "encoder"))
        self._tag = Linear(arrays["tagger/weights"], arrays["tagger/bias"])
        self._parse = ArcEager(unnest(arrays, "parser"))

    def analyse(self, passages: Sequence[str]) -> Tokens:
        words, parts = self._tokenize(passages)
        records = np.frombuffer(bytearray().join(parts), np.uint64).reshape(-1, len(COLUMNS))
        bound_list = [0, *accumulate(len(part) // (8 * len(COLUMNS)) for part in parts)]
        bounds = np.array(bound_list)
        records[bounds[1:] - 1, SPACE] = 0
        vectors = self._encode(records, bounds)
        heads, labels = self._parse(vectors, bounds)
        scores = self._tag(vectors)
        columns = self._attributes(words, scores, labels, records, bounds)
        lengths = records[:, LENGTH].astype(np.int64)
        maybe_verbs = self._attributes.maybe_verbs(scores)
        return Tokens(bound_list, lengths, *columns, self._labels[labels].tolist(), heads, vectors, maybe_verbs)
