"""Output. Results go to standard output and all else to standard error; users' text never controls the terminal."""

import json
import re
import sys
from collections.abc import Iterable, Sequence
from typing import Any

_CONTROLS = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def inert(text: str) -> str:
    """With control and direction characters spelled out, as JSON would spell them."""
    return _CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def plain(value: object) -> str:
    return "-" if value is None else inert(re.sub("[\t\n\r]+", " ", str(value)))


def say(message: str) -> None:
    print(plain(message), file=sys.stderr, flush=True)


def write(lines: Iterable[str]) -> None:
    text = "".join(line + "\n" for line in lines)
    sys.stdout.buffer.write(text.encode(sys.stdout.encoding, "backslashreplace"))
    sys.stdout.buffer.flush()


def write_json(values: Iterable[Any]) -> None:
    """A line each, in UTF-8 whatever the locale."""
    sys.stdout.buffer.writelines(f"{inert(json.dumps(value, ensure_ascii=False))}\n".encode() for value in values)
    sys.stdout.buffer.flush()


def table(rows: Sequence[Sequence[object]], indent: str = "") -> list[str]:
    """Lines with the columns aligned, wide characters counted twice. Nothing is cut short."""
    from rich.cells import cell_len

    cells = [list(map(plain, row)) for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    return [
        indent
        + "  ".join(cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)).rstrip()
        for row in cells
    ]


def wants_json(choice: str | None) -> bool:
    return choice == "jsonl" if choice else not sys.stdout.isatty()
