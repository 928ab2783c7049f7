"""Parsed sentences as integer arrays."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from hashlib import sha256
from itertools import chain

import numpy as np

from core.arrays import Array, Arrays, pack_json, unpack_json
from core.parsing.parse import Parse
from core.syntax.instances import Numbers

_NAMED_COLUMNS = ("lemmas", "pos", "tags", "morphology", "labels")


def narrow(array: Array) -> Array:
    """Numbers from 0 up, in the smallest type that holds them."""
    return array.astype(np.min_scalar_type(array.max(initial=0)))


def pack_sentences(parses: Sequence[Parse]) -> tuple[Arrays, Array]:
    """The arrays of `Sentences`, and where each sentence starts in the text that it came from."""
    lengths = np.array([len(parse.heads) for parse in parses], np.int64)
    total = int(lengths.sum())

    def column(name: str) -> Iterable:
        return chain.from_iterable([getattr(parse, name) for parse in parses])

    starts, ends, heads = (np.fromiter(column(name), np.int64, total) for name in ("starts", "ends", "heads"))
    heads += np.repeat(np.cumsum(lengths) - lengths, lengths)
    tokens = _sentence_bounds(heads)
    firsts, sizes = tokens[:-1], np.diff(tokens)
    sources = np.repeat(np.arange(len(parses)), lengths)[firsts]
    origins = starts[firsts]
    spans = zip(sources.tolist(), origins.tolist(), ends[tokens[1:] - 1].tolist(), strict=True)
    texts = [parses[source].text[start:end].encode() for source, start, end in spans]
    shifts = np.repeat(origins, sizes)
    arrays = {
        "text": np.frombuffer(b"".join(texts), np.uint8),
        "bytes": np.cumsum([0, *map(len, texts)]),
        "tokens": tokens,
        "starts": narrow(starts - shifts),
        "ends": narrow(ends - shifts),
        "heads": narrow(heads - np.repeat(firsts, sizes)),
    }
    names = {}
    for name in _NAMED_COLUMNS:
        arrays[name], names[name] = _number(column(name))
    kinds, names["kinds"] = _number((parse.language, parse.scheme) for parse in parses)
    return {**arrays, "kinds": kinds[sources], "names": pack_json(names)}, origins


def _number(values: Iterable) -> tuple[Array, list]:
    numbers: Numbers = Numbers()
    return narrow(numbers.of(values)), list(numbers)


def _sentence_bounds(heads: Array) -> Array:
    """A sentence ends wherever no arc passes over."""
    tokens, size = np.arange(len(heads)), len(heads) + 1
    opened = np.bincount(np.minimum(tokens, heads) + 1, minlength=size)
    closed = np.bincount(np.maximum(tokens, heads) + 1, minlength=size)
    return np.flatnonzero(np.cumsum(opened - closed) == 0)


class Loaded(dict[str, Array]):
    """The arrays under `prefix`, each read on first use and then kept."""

    def __init__(self, arrays: Arrays, prefix: str) -> None:
        self._arrays, self._prefix = arrays, prefix

    def __missing__(self, name: str) -> Array:
        self[name] = self._arrays[f"{self._prefix}/{name}"]
        return self[name]


class Sentences:
    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays

    def __len__(self) -> int:
        return len(self._arrays["bytes"]) - 1

    @cached_property
    def _names(self) -> dict[str, list]:
        return unpack_json(self._arrays["names"])

    @property
    def languages(self) -> set[str]:
        return {language for language, _ in self._names["kinds"]}

    def lemmas(self) -> tuple[list[str], Array]:
        """The distinct lemmas, and the number of each token's."""
        return self._names["lemmas"], self._arrays["lemmas"]

    def digest(self) -> bytes:
        digest = sha256()
        for name in ("text", "bytes", "tokens", "starts", "ends", "heads", "kinds", "names", *_NAMED_COLUMNS):
            digest.update(self._arrays[name].tobytes())
        return digest.digest()

    def text(self, number: int) -> str:
        first, last = self._arrays["bytes"][number : number + 2].tolist()
        return self._arrays["text"][first:last].tobytes().decode()

    def parse(self, number: int) -> Parse:
        arrays, names = self._arrays, self._names
        tokens = slice(*arrays["tokens"][number : number + 2].tolist())
        language, scheme = names["kinds"][arrays["kinds"][number]]
        columns = {name: arrays[name][tokens].tolist() for name in ("starts", "ends", "heads")}
        for name in _NAMED_COLUMNS:
            columns[name] = list(map(names[name].__getitem__, arrays[name][tokens].tolist()))
        return Parse(self.text(number), language, scheme, **columns)
