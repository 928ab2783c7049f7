"""Contextual vectors of English verbs, from the first layers of a small pretrained transformer."""

import logging
import threading
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from core.arrays import Array
from core.encoder.files import locate
from core.encoder.network import WIDTH, Network, run
from core.syntax.frames import Frame

__all__ = ["WIDTH", "Encoder", "load_encoder", "window"]

BEFORE, AFTER = 4, 7  # Words around the verb.
_CHARACTERS = 150  # On either side, however few words that is.
_MOST_PIECES = 48
_AT_ONCE = 8  # Windows, so that their rows stay in the CPU's cache.

Window = tuple[str, int]  # A text, and where its verb starts.

log = logging.getLogger(__name__)
_lock = threading.Lock()


def window(frame: Frame) -> Window:
    text, start, end = frame.parse.text, frame.start, min(frame.end, frame.start + _CHARACTERS)
    before = " ".join(text[max(start - _CHARACTERS, 0) : start].split()[-BEFORE:])
    return " ".join([before, text[start:end], *text[end : end + _CHARACTERS].split()[:AFTER]]), len(before) + 1


class Encoder:
    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer

        self._network = Network.read(folder / "model.safetensors")
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_PIECES)

    def encode(self, frames: Sequence[Frame]) -> Array:
        return self.of_windows(list(map(window, frames)))

    def of_windows(self, windows: Sequence[Window]) -> Array:
        """A row for each window, which is the same whatever the others are."""
        vectors = np.empty((len(windows), WIDTH), np.float32)
        for first in range(0, len(windows), _AT_ONCE):
            pieces, offsets, verbs = [], [0], []
            for text, start in windows[first : first + _AT_ONCE]:
                encoding = self._tokenizer.encode(text)
                pieces += encoding.ids
                verbs.append(offsets[-1] + (encoding.char_to_token(start) or 0))
                offsets.append(len(pieces))
            vectors[first : first + _AT_ONCE] = run(self._network, *map(np.array, (pieces, offsets, verbs)))
        return vectors


@cache
def _load() -> Encoder | None:
    try:
        folder = locate()
    except OSError as error:
        log.warning(
            "Close calls between classes get no second opinion, since the encoder cannot be had: %s. Restart with a "
            "network connection, or set VERBSENSE_ENCODER to its folder or to `off`.",
            error,
        )
        return None
    if folder is None:
        return None
    encoder = Encoder(folder)
    encoder.of_windows([("Load the kernels now.", 0)])
    return encoder


def load_encoder() -> Encoder | None:
    """Once in each process. None if the operator has turned it off, or it cannot be fetched."""
    with _lock:
        return _load()
