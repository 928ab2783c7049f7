"""Any spaCy pipeline, run by spaCy itself."""

import re
import threading
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from core.parsing.cleaning import LONGEST_SPLIT, UNSPACED
from core.parsing.tokens import Tokens

NEW_STRINGS = 100_000  # spaCy keeps every word that it sees, so the pipeline is loaded afresh after this many.
_LONG_RUN = re.compile(rf"(?<!\S)\S{{{LONGEST_SPLIT + 1},}}")


def load_spacy(folder: Path) -> Any:
    import spacy

    return spacy.load(folder, exclude=["ner", "senter"])


class PlainEngine:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = threading.Lock()
        self._load()
        self.language: str = self._nlp.lang
        self.labels: Collection[str] = self._nlp.pipe_labels.get("parser", [])

    def _load(self) -> None:
        self._nlp = load_spacy(self._folder)
        self._nlp.max_length = 2**30
        self._most_strings = len(self._nlp.vocab.strings) + NEW_STRINGS

    def _tamed(self, passage: str) -> str:
        return passage if self.language in UNSPACED else _LONG_RUN.sub(lambda run: "x" * len(run[0]), passage)

    def analyse(self, passages: Sequence[str]) -> Tokens:
        with self._lock:
            if len(self._nlp.vocab.strings) > self._most_strings:
                self._load()
            docs = list(self._nlp.pipe(map(self._tamed, passages)))
            bounds = np.cumsum([0, *map(len, docs)]).tolist()
            tokens = [token for doc in docs for token in doc]
            heads = [first + token.head.i for first, doc in zip(bounds, docs, strict=False) for token in doc]
            tensors = [doc.tensor for doc in docs if len(doc.tensor) == len(doc)]
            return Tokens(
                bounds,
                np.array([len(token.text.replace(" ", "")) for token in tokens], np.int64),
                [token.lemma_ or token.text for token in tokens],
                [token.pos_ for token in tokens],
                [token.tag_ for token in tokens],
                [str(token.morph) for token in tokens],
                [token.dep_ for token in tokens],
                np.array(heads, np.int64),
                np.concatenate(tensors) if docs and len(tensors) == len(docs) else None,
                np.zeros(len(tokens), bool),
            )
