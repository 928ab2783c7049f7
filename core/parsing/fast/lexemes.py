"""What the network and the attribute rules need to know of a word, as a record of integers."""

import re
import struct
from collections.abc import Callable, Iterable
from functools import lru_cache
from string import ascii_lowercase, ascii_uppercase, digits
from typing import Any

import numpy as np
from numba import njit, uint64

COLUMNS = ("NORM", "PREFIX", "SUFFIX", "SHAPE", "SPACY", "IS_SPACE", "length", "word class")
KEYS, SPACE, LENGTH, WORD_CLASS = 4, 4, 6, 7
LONGEST_KEPT = 40  # Longer strings stay out of the caches, so that a cache's size is bounded in bytes.

_RECORD = struct.Struct(f"{len(COLUMNS)}Q")
_LONG_RUN = re.compile(r"(.)\1{4,}")
_ASCII_SHAPES = str.maketrans(ascii_uppercase + ascii_lowercase + digits, "X" * 26 + "x" * 26 + "d" * 10)


@njit(cache=True)
def _murmur(data: bytes) -> np.uint64:
    """MurmurHash64A with the seed 1, which is how spaCy numbers a string."""
    factor, shift = uint64(0xC6A4A7935BD1E995), uint64(47)
    state = uint64(1) ^ uint64(len(data)) * factor
    for start in range(0, len(data), 8):
        block = uint64(0)
        for place in range(start, min(start + 8, len(data))):
            block |= uint64(data[place]) << uint64(8 * (place - start))
        if start + 8 <= len(data):
            block *= factor
            block = (block ^ block >> shift) * factor
        state = (state ^ block) * factor
    state = (state ^ state >> shift) * factor
    return state ^ state >> shift


def _shape(word: str) -> str:
    if word.isascii():
        return word.translate(_ASCII_SHAPES)
    return "".join([("X" if c.isupper() else "x") if c.isalpha() else "d" if c.isdigit() else c for c in word])


def map_kept(kept: Any, words: list[str], *more: Iterable[Any]) -> list[Any]:
    """Map a function under `lru_cache` over words, going round the cache for the long ones."""
    if max(map(len, words), default=0) <= LONGEST_KEPT:
        return list(map(kept, words, *more))
    rows = zip(words, *more, strict=True)
    return [kept(*row) if len(row[0]) <= LONGEST_KEPT else kept.__wrapped__(*row) for row in rows]


class Lexemes:
    def __init__(self, description: dict[str, Any], word_class: Callable[[str], int]) -> None:
        self._symbols: dict[str, int] = description["symbols"]
        self._norms: dict[int, int] = dict(description["norms"])
        self._word_class = word_class
        self._affix_key = lru_cache(2**13)(self.key)
        self._shape_key = lru_cache(2**10)(lambda shape: self.key(_LONG_RUN.sub(r"\1\1\1\1", shape)))

    def key(self, text: str) -> int:
        return self._symbols.get(text) or int(_murmur(text.encode()))

    def record(self, word: str, spaced: bool = False, norm: str | None = None) -> bytes:
        lower, own = word.lower(), self.key(word)
        return _RECORD.pack(
            self.key(norm) if norm else self._norms.get(own) or (own if lower == word else self.key(lower)),
            self._affix_key(word[0]),
            self._affix_key(word[-3:]),
            self._shape_key(_shape(word)) if len(word) < 100 else self.key("LONG"),
            spaced,
            0,
            len(word),
            self._word_class(lower),
        )
