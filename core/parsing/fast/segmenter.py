"""Chinese words as pkuseg finds them: a linear-chain CRF over characters, then merges from a dictionary.

pkuseg builds some eighty feature strings for each character. Here each run of characters is hashed once, and its
entry in one table holds the weights that it adds to the positions around it.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numba import njit, uint64

from core.arrays import Array, Arrays
from core.parsing.cleaning import code_points
from core.parsing.fast.lexemes import Lexemes, map_kept
from core.parsing.fast.tokenizer import KEPT_CHUNKS, Words

# The kinds of entry. Two words side by side are of the kind WORDS + the length of the first.
CHARACTERS, WORD, LISTED, WORDS = range(4)
SHORTEST, LONGEST, MOST_MERGED = 2, 6, 7
_OFFSETS = {"c": 0, "c-1": 1, "c1": -1, "c-2": 2, "c2": -2, "cc1": 0, "c-1c": 1, "c-2c-1": 2}
_CLASSES = {"**Num": "\x01", "**Letter": "\x02"}  # Cleaned text has no control characters.
_SPACE, _NEWLINE = 32, 10


@njit(inline="always")
def _key(kind: int, codes: Array, start: int, end: int) -> np.uint64:
    key = uint64(kind + 1) << uint64(32)
    for place in range(start, end):
        key = (key ^ uint64(codes[place])) * uint64(0x9E3779B97F4A7C15)
        key ^= key >> uint64(29)
    return key | uint64(1)


@njit(inline="always")
def _slot(table: Array, key: np.uint64) -> np.int64:
    """Where the key is, or the empty slot where it would go. A row holds a key and the range of its weights."""
    slot = np.int64(key >> uint64(33)) & (len(table) - 1)
    while table[slot, 0] != key and table[slot, 0] != 0:
        slot = (slot + 1) & (len(table) - 1)
    return slot


@njit(cache=True)
def _index(kinds: Array, codes: Array, ends: Array, size: int) -> tuple[Array, Array]:
    """A table with the keys of some runs of characters, and each run's slot."""
    table, slots = np.zeros((size, 2), np.uint64), np.empty(len(kinds), np.int64)
    for row in range(len(kinds)):
        key = _key(kinds[row], codes, ends[row - 1] if row else 0, ends[row])
        slots[row] = _slot(table, key)
        table[slots[row], 0] = key
    return table, slots


@njit
def _score(codes: Array, table: Array, weights: Array, scores: Array) -> None:
    """A row of `weights` is an offset from the start of its run, and a weight for each tag."""

    def add(kind: int, start: int, end: int) -> bool:
        span = np.int64(table[_slot(table, _key(kind, codes, start, end)), 1])
        for row in range(span >> 8, (span >> 8) + (span & 255)):
            place = start + int(weights[row, 0])
            if 0 <= place < len(codes):
                for tag in range(scores.shape[1]):
                    scores[place, tag] += weights[row, 1 + tag]
        return span != 0

    ending = np.zeros(len(codes) + 1, np.uint8)  # A bit for each length of known word that ends here.
    for start in range(len(codes)):
        for end in range(start + 1, min(start + 2, len(codes)) + 1):
            add(CHARACTERS, start, end)
        for end in range(start + SHORTEST, min(start + LONGEST, len(codes)) + 1):
            if add(WORD, start, end):
                ending[end] |= 1 << end - start
                for before in range(SHORTEST, LONGEST + 1):
                    if ending[start] >> before & 1:
                        add(WORDS + before, start - before, end)


@njit
def _decode(scores: Array, transitions: Array, opening: Array, cuts: Array) -> int:
    """Write where the words start, and the end, by Viterbi's algorithm. Returns the number of words."""
    following = np.zeros(scores.shape, np.int8)
    for place in range(len(scores) - 2, -1, -1):
        for tag in range(len(opening)):
            best = -np.inf
            for after in range(len(opening)):
                if scores[place + 1, after] + transitions[after, tag] >= best:
                    best, following[place, tag] = scores[place + 1, after] + transitions[after, tag], after
            scores[place, tag] += best
    tag = count = 0
    for other in range(len(opening)):
        tag = other if scores[0, other] > scores[0, tag] else tag
    for place in range(len(scores)):
        if place == 0 or opening[tag]:
            cuts[count] = place
            count += 1
        tag = int(following[place, tag])
    cuts[count] = len(scores)
    return count


@njit
def _merge(codes: Array, table: Array, cuts: Array, count: int) -> int:
    """Join words that make up a listed word, the longest runs first, unless each of them is listed too."""

    def listed(first: int, last: int) -> bool:
        return table[_slot(table, _key(LISTED, codes, cuts[first], cuts[last])), 0] != 0

    for size in range(MOST_MERGED, 1, -1):
        word = kept = 0
        while word < count:
            step = 1
            if word + size <= count and listed(word, word + size):
                for part in range(word, word + size):
                    step = step if listed(part, part + 1) else size
            cuts[kept] = cuts[word]
            word, kept = word + step, kept + 1
        cuts[kept], count = len(codes), kept
    return count


@njit(cache=True, nogil=True)
def _segment(
    codes: Array, classes: Array, table: Array, weights: Array, bias: Array, transitions: Array, opening: Array
) -> Array:
    """The text with spaces between its words. It must end in a space or a line break."""
    out, length, start = np.empty(2 * len(codes), np.uint32), 0, 0
    normalised, cuts = np.empty(len(codes), np.uint32), np.empty(len(codes) + 1, np.int64)
    scores = np.empty((len(codes), len(bias)))
    for end in range(len(codes)):
        normalised[end] = classes[codes[end]] if codes[end] < len(classes) else codes[end]
        for tag in range(len(bias)):
            scores[end, tag] = bias[tag]
        if codes[end] == _SPACE or codes[end] == _NEWLINE:
            _score(normalised[start:end], table, weights, scores[start:end])
            count = _merge(codes[start:end], table, cuts, _decode(scores[start:end], transitions, opening, cuts))
            for word in range(count):
                for place in range(start + cuts[word], start + cuts[word + 1]):
                    out[length] = codes[place]
                    length += 1
                out[length] = _SPACE if word < count - 1 else codes[end]
                length += 1
            start = end + 1
    return out[:length]


def _entry(feature: str) -> tuple[int, str, int]:
    """A pkuseg feature's kind, its run of characters, and its position from the start of that run."""
    template, _, run = feature.partition(".")
    if template == "ww":
        first, _, second = run[2:].partition("*")
        return WORDS + len(first), first + second, len(first) - (run[0] == "r")
    if template in ("w1", "w-1"):
        return WORD, run, 0 if template == "w1" else len(run) - 1
    for name, stand_in in _CLASSES.items():
        run = run.replace(name, stand_in)
    return CHARACTERS, run.replace(".", ""), _OFFSETS[template]


def export_segmenter(segmenter: Any) -> Arrays:
    extractor, tags = segmenter.feature_extractor, segmenter.n_tag
    numbers = {feature: number for feature, number in extractor.feature_to_idx.items() if feature != "$$"}
    listed = [(LISTED, word, 0) for word in sorted(segmenter.postprocesser.other_words)]
    kinds, runs, offsets = zip(*map(_entry, numbers), *listed, strict=True)
    size = 1 << len(kinds).bit_length()
    table, slots = _index(np.array(kinds), code_points("".join(runs)), np.cumsum(list(map(len, runs))), size)
    counts = np.bincount(slots[: len(numbers)], minlength=size)
    table[:, 1] = np.where(counts, (counts.cumsum() - counts) << 8 | counts, 0)
    node, transitions = np.split(segmenter.model.w.reshape(-1, tags), [segmenter.n_feature])
    weights = np.column_stack([offsets[: len(numbers)], node[list(numbers.values())]]).astype(np.float32)
    plane = extractor.normalize_text("".join(map(chr, range(0x10000))))
    return {
        "classes": code_points("".join(_CLASSES.get(character, character) for character in plane)).copy(),
        "table": table,
        "weights": weights[slots[: len(numbers)].argsort(kind="stable")],
        "bias": node[0],
        "transitions": transitions,
        "opening": np.array(["B" in segmenter.idx_to_tag[tag] for tag in range(tags)]),
    }


class Segmenter:
    def __init__(self, arrays: Arrays, lexemes: Lexemes) -> None:
        self._model = [arrays[name] for name in ("classes", "table", "weights", "bias", "transitions", "opening")]
        self._record = lru_cache(KEPT_CHUNKS)(lexemes.record)

    def __call__(self, passages: Sequence[str]) -> Words:
        codes = code_points("".join([passage + "\n" for passage in passages]))
        words: list[str] = []
        records = []
        for line in _segment(codes, *self._model).tobytes().decode("utf-32-le").split("\n")[:-1]:
            found = line.split(" ")
            words += found
            records.append(b"".join(map_kept(self._record, found)))
        return words, records
