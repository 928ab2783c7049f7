"""The copy of a text that a pipeline reads, and the way back to the caller's offsets.

The copy differs from the text only in the characters left out (white space and invisible marks), in the spaces put
between words, and in characters replaced one for one. So the `n`th visible character of each is the same.
"""

import re
from functools import cache

import numpy as np

from core.arrays import Array

_INVISIBLE = "\u00ad\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2066\u2067\u2068\u2069\ufeff"
_CONTROLS = "".join(map(chr, [*range(9), *range(14, 28), *range(127, 133), *range(134, 160)]))
_LEFT_OUT = re.compile(f"[{_INVISIBLE}]")
_AS_SPACE = re.compile(f"[{_CONTROLS}]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n|\u2029")
_WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
_SPACE_BESIDE_WIDE = re.compile(f" (?:(?=[{_WIDE}])|(?<=[{_WIDE}] ))")
UNSPACED = ("zh", "ja")
LONGEST_SPLIT = 500  # A longer run without a space is one token, since the tokenizer's patterns take quadratic time.


def passages(text: str, language: str) -> list[str]:
    """The paragraphs of `text`, each with single spaces between its words. None is empty."""
    if text.isprintable():
        paragraphs = [text]
    else:
        paragraphs = _BLANK_LINE.split(_SURROGATE.sub("\ufffd", _AS_SPACE.sub(" ", _LEFT_OUT.sub("", text))))
    spaced = [" ".join(words) for paragraph in paragraphs if (words := paragraph.split())]
    if language in UNSPACED:
        return [_SPACE_BESIDE_WIDE.sub("", passage) for passage in spaced]
    return spaced


def code_points(text: str) -> Array:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


@cache
def _visible() -> Array:
    table = np.ones(0x110000, bool)
    table[code_points(_INVISIBLE + _CONTROLS + "".join(filter(str.isspace, map(chr, range(0x3001)))))] = False
    return table


def spans(text: str, lengths: Array) -> tuple[Array, Array]:
    """Where the tokens start and end, given how many visible characters each has."""
    places = _visible().take(code_points(text)).nonzero()[0]
    ends = lengths.cumsum()
    return places[ends - lengths], places[ends - 1] + 1
