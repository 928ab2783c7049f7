"""JSON Lines and JSON arrays, a row at a time."""

import json
import re
from collections.abc import Iterator
from typing import Any

from core import limits
from core.errors import InputError, LimitError
from core.formats.text import Text

_BETWEEN_ROWS = re.compile(r"[\s,\x1a]*")
_DECODER = json.JSONDecoder(
    parse_float=str, parse_constant=lambda name: None if name == "NaN" else name
)  # The class 9.10 is not the class 9.1.


def json_rows(text: Text) -> Iterator[tuple[int, Any]]:
    """Each row with the line that it starts on. A row may span lines, and the rows may stand in an array."""
    blocks, buffer, at, line, in_array = text.blocks(), "", 0, 1, False
    while True:
        start = _BETWEEN_ROWS.match(buffer, at).end()  # type: ignore[union-attr]
        line += buffer.count("\n", at, start)
        at = start
        if at == len(buffer):
            if (block := next(blocks, None)) is None:
                break
            buffer, at = block, 0
        elif buffer[at] == ("]" if in_array else "["):
            in_array, at = not in_array, at + 1
        else:
            try:
                row, end = _DECODER.raw_decode(buffer, at)
            except RecursionError:
                raise _nested(text.line(line)) from None
            except ValueError as error:
                if len(buffer) - at <= limits.LINE_CHARACTERS and (block := next(blocks, None)) is not None:
                    buffer, at = buffer[at:] + block, 0
                    continue
                raise _broken(error, buffer, at, text.line(line)) from error
            if end - at > limits.LINE_CHARACTERS:
                raise _long(text.line(line))
            if buffer.count("{", at, end) + buffer.count("[", at, end) > limits.JSON_DEPTH and too_deep(row):
                raise _nested(text.line(line))
            yield line, row
            line += buffer.count("\n", at, end)
            at = end
    if in_array:
        raise InputError(f"{text.line(line)}: the JSON array has no closing bracket. The file may be cut short.")


def too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(limits.JSON_DEPTH):
        level = [
            inner
            for each in level
            if isinstance(each, dict | list)
            for inner in (each.values() if isinstance(each, dict) else each)
        ]
    return any(isinstance(each, dict | list) for each in level)


def _broken(error: ValueError, buffer: str, at: int, place: str) -> InputError:
    if len(buffer) - at > limits.LINE_CHARACTERS and buffer.find("\n", at, at + limits.LINE_CHARACTERS) < 0:
        return _long(place)
    if not isinstance(error, json.JSONDecodeError):
        cause = "a number is too long"
    elif "\n" in buffer[at : error.pos + 1]:
        cause = "the row that starts here is malformed or unfinished"
    else:
        cause = f"{error.msg.removesuffix(' at').lower()} at character {error.pos - at + 1}"
    return InputError(f"{place}: not valid JSON ({cause}). Mend or remove the row.")


def _long(place: str) -> LimitError:
    return LimitError(f"{place}: a row longer than {limits.LINE_CHARACTERS:,} characters. Break it into several.")


def _nested(place: str) -> LimitError:
    return LimitError(f"{place}: JSON nested more than {limits.JSON_DEPTH} deep. Flatten the row.")
