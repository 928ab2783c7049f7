"""Plain text: a paragraph a line, or hard-wrapped."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from core.formats.text import Text

_WINDOW_LINES, _WINDOW_CHARACTERS, _LEAST_EVIDENCE = 2_000, 2**20, 200
_NARROWEST, _WIDEST = 30, 200  # The columns at which people wrap text.
_LONG_PARAGRAPH, _LONGEST_PARAGRAPH = 10_000, 50_000
_CLOSERS = "\"'”’»)]）】》」』 "
_STOPS = tuple(".!?…:。！？：।؟")
_WIDE = re.compile("[\u2e80-\u9fff\uf900-\ufaff\uff00-\uff60]")  # Two columns each, and written without spaces.


def paragraphs(text: Text) -> Iterator[str]:
    """The layout is judged a window of lines at a time, so a file may be made of both kinds."""
    paragraph, last, before, noted = "", "", list[str](), False
    for window in _windows(chain.from_iterable(batch if any(batch) else batch[:1] for batch in text.batches())):
        width = _wrap_width([*before[-_LEAST_EVIDENCE:], *window] if len(window) < _LEAST_EVIDENCE else window)
        if width and not noted:
            text.report.note("hard-wrapped lines were joined into paragraphs", text.name)
            noted = True
        for line in window:
            content = line.strip()
            if width and paragraph and content and _runs_on(last, content, width, len(paragraph)):
                paragraph += _joint(last, content) + content
            else:
                if paragraph:
                    yield paragraph
                paragraph = content
            last = line
        before = window
    if paragraph:
        yield paragraph


def _windows(lines: Iterable[str]) -> Iterator[list[str]]:
    window, size = [], 0
    for line in lines:
        window.append(line.rstrip().rstrip("\x1a"))  # Some Windows tools end a file with Ctrl-Z.
        size += len(line)
        if len(window) == _WINDOW_LINES or size > _WINDOW_CHARACTERS:
            yield window
            window, size = [], 0
    yield window


def _wrap_width(lines: list[str]) -> int | None:
    """The column at which `lines` are wrapped, or None if each stands by itself."""
    filled = sorted(filter(None, lines), key=len)
    if not filled or len(longest := filled[len(filled) * 98 // 100]) > _WIDEST:  # A few long addresses may stick out.
        return None
    width = max(map(_columns, [longest, *filled[len(filled) * 9 // 10 : len(filled) * 98 // 100]]))
    pairs = [(line, following.lstrip()) for line, following in pairwise(lines) if line and following]
    broken = [(line, following) for line, following in pairs if not _stops(line) and not following[0].isupper()]
    if not broken or len(broken) < min(3, 0.2 * len(pairs)):
        return None
    # Sentences break off where the next word would not have fitted...
    at_margin = sum(_overflows(line, following, width * 0.9) for line, following in broken)
    if _NARROWEST <= width <= _WIDEST and at_margin >= 0.7 * len(broken) and any(map(_stops, filled)):
        return width
    # ...or the margin is ragged, but the text is punctuated and a line in lower case always carries a sentence on.
    carried = [not _stops(line) for line, following in pairs if _in_lower_case(following)]
    if len(carried) >= 0.2 * len(pairs) and sum(carried) >= 0.9 * len(carried):
        return width if sum(map(_stops, filled)) >= 0.15 * len(filled) else None
    return None


def _runs_on(line: str, following: str, width: int, length: int) -> bool:
    if _stops(line):
        return length < _LONG_PARAGRAPH and _overflows(line, following, width)
    return length < _LONGEST_PARAGRAPH and (_in_lower_case(following) or _overflows(line, following, width * 0.8))


def _overflows(line: str, following: str, width: float) -> bool:
    word = following[0] if _WIDE.match(following) else following.split(maxsplit=1)[0]
    return _columns(line) + 1 + _columns(word) > width


def _joint(line: str, following: str) -> str:
    hyphenated = line.endswith("-") and line[-2:-1].isalnum()
    return "" if hyphenated or _WIDE.match(line[-1]) or _WIDE.match(following) else " "


def _stops(line: str) -> bool:
    return line.rstrip(_CLOSERS).endswith(_STOPS)


def _in_lower_case(line: str) -> bool:
    return line[0].islower() and not line[1:2].isupper()


def _columns(text: str) -> int:
    return len(text) if text.isascii() else len(text) + _WIDE.subn("", text)[1]
