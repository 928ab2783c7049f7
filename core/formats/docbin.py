"""spaCy's DocBin. Its columns are read directly: building a Doc from a damaged one can crash the process."""

import io
import zlib
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

import numpy as np

from core import limits
from core.arrays import Array
from core.errors import InputError
from core.formats.conllu import has_cycle, scheme_of
from core.formats.report import Report
from core.formats.sources import Budget, Source
from core.formats.text import check_length, storable
from core.parsing.parse import Parse

_COLUMNS = ("ORTH", "LEMMA", "POS", "TAG", "MORPH", "DEP")
_MOST_STRINGS = 5_000_000


def items(source: Source, language: str, report: Report) -> Iterator[str | Parse]:
    """A document's own parse is used where it has tags, lemmas and dependencies; otherwise its text."""
    from spacy.attrs import IDS
    from spacy.strings import get_string_id
    from srsly.msgpack import UnpackException

    try:
        content = _unpacked(_inflated(source))
        attributes = content["attrs"]
        tokens = np.frombuffer(content["tokens"], np.uint64).reshape(-1, len(attributes))
        spaces, lengths = np.frombuffer(content["spaces"], bool), np.frombuffer(content["lengths"], np.int32)
        if not lengths.sum() == len(tokens) == len(spaces) or (lengths < 0).any():
            raise ValueError("the lengths of its documents do not add up")
        strings = {get_string_id(string): storable(string, source.name, report) for string in content["strings"]}
        strings |= {number: name for name, number in _parts_of_speech().items()} | {0: ""}
        places = {name: attributes.index(IDS[name]) for name in (*_COLUMNS, "HEAD") if IDS[name] in attributes}
        end = 0
        for number, length in enumerate(lengths, 1):
            start, end, place = end, end + int(length), f"{source.name}, document {number}"
            check_length(end - start, place)
            columns = {name: tokens[start:end, column] for name, column in places.items()}
            if item := _item(columns, spaces[start:end].tolist(), strings, language, place):
                yield item
            else:
                report.skip("the text is empty", place)
    except (zlib.error, UnpackException, ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(
            f"{source.name}: not a spaCy DocBin, or a damaged one. Save it with DocBin.to_disk."
        ) from error


def _parts_of_speech() -> dict[str, int]:
    from spacy.parts_of_speech import IDS

    return {name: int(number) for name, number in IDS.items()}


def _inflated(source: Source) -> io.BytesIO:
    """The size is checked on a first pass that keeps nothing."""
    data = source.whole()

    def blocks() -> Iterator[bytes]:
        inflater = zlib.decompressobj()
        for at in range(0, len(data), 2**14):
            yield inflater.decompress(data[at : at + 2**14])

    budget, inflated = Budget(limits.TABLE_BYTES), io.BytesIO()
    for block in blocks():
        budget.spend(len(block), source.name)
    inflated.writelines(blocks())
    inflated.seek(0)
    return inflated


def _unpacked(file: io.BytesIO) -> dict[str, Any]:
    """Only the flat values that are needed, so that nested ones cannot fill the memory."""
    from srsly.msgpack import Unpacker

    unpacker = Unpacker(file, raw=False, max_buffer_size=limits.TABLE_BYTES, max_array_len=0, max_map_len=0)
    content: dict[str, Any] = {}
    for _ in range(min(unpacker.read_map_header(), 32)):
        key = unpacker.unpack()
        if key in ("attrs", "strings"):
            if (count := unpacker.read_array_header()) > _MOST_STRINGS:
                raise ValueError("too many strings")
            content[key] = [unpacker.unpack() for _ in range(count)]
        elif key in ("tokens", "spaces", "lengths"):
            content[key] = unpacker.unpack()
        elif len(content) < 5:
            unpacker.skip()
        if len(content) == 5:
            break
    return content


def _item(
    columns: dict[str, Array], spaces: list[bool], strings: dict[int, str], language: str, place: str
) -> str | Parse:
    words = [strings[word] for word in columns["ORTH"].tolist()]
    starts = [0, *accumulate(len(word) + space for word, space in zip(words, spaces, strict=True))]
    check_length(starts[-1], place)
    text = "".join(word + " " * space for word, space in zip(words, spaces, strict=True))
    kept = [index for index, word in enumerate(words) if word.strip()]
    needed = ("POS", "DEP") if language == "zh" else ("POS", "DEP", "LEMMA")  # A Chinese word is its own lemma.
    if not kept or "HEAD" not in columns or not all(name in columns and columns[name].any() for name in needed):
        return text.strip()
    heads = [index + offset if offset else -1 for index, offset in enumerate(columns["HEAD"].astype(np.int64).tolist())]
    if not all(-1 <= head < len(heads) for head in heads) or has_cycle(heads):
        raise InputError(f"{place}: its dependencies do not form a tree. Parse it again.")
    numbers = {index: number for number, index in enumerate(kept)}
    lemmas, pos, tags, morphology, labels = (
        [strings.get(value, "") for value in columns[name][kept].tolist()] if name in columns else [""] * len(kept)
        for name in _COLUMNS[1:]
    )
    # White space is not a token, so what hangs from it hangs from its head, or is a root.
    tops = [
        numbers.get(heads[index], numbers.get(heads[heads[index]]) if heads[index] >= 0 else None) for index in kept
    ]
    return Parse(
        text,
        language,
        scheme_of(labels, language),
        [starts[index] for index in kept],
        [starts[index] + len(words[index]) for index in kept],
        [lemma or words[index] for lemma, index in zip(lemmas, kept, strict=True)],
        pos,
        tags,
        ["" if features == "_" else features for features in morphology],
        ["ROOT" if top is None else label for top, label in zip(tops, labels, strict=True)],
        [number if top is None else top for number, top in enumerate(tops)],
    )
