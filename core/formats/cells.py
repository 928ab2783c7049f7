"""The values of a labelled row, as JSON has them or as people type them."""

import re
from collections.abc import Mapping
from typing import Any
from unicodedata import normalize

from core.errors import InputError, LimitError
from core.formats.report import Report, quoted
from core.formats.text import storable

_NAME_CHARACTERS = 200
_WHOLE = re.compile(r"([+-]?\d{1,9})(?:[.,]0{1,2})?")
_DECIMAL = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", re.IGNORECASE)
_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")
_POINTED_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d00")
_ABSENT = {"", "na", "n/a", "nan", "null", "none", "-", "#n/a"}
_YES = {"true", "t", "yes", "y", "1", "1.0", "x", "wahr", "vrai", "是"}
_NO = {"false", "f", "no", "n", "0", "0.0", "falsch", "faux", "否"}


class Cells:
    """Each method gives None for a value that is absent, and raises InputError for one of the wrong kind."""

    def __init__(self, row: Mapping[str, Any], place: str, report: Report) -> None:
        self.row, self.place, self.report = row, place, report

    def text(self, key: str, most: int) -> str | None:
        """As it stands, since offsets may count its spaces."""
        value = self.row.get(key)
        if value is None:
            return None
        if type(value) not in (str, int, float):
            remedy = "Write it as a string" if isinstance(value, bool | list | dict) else "Format the cell as text"
            raise InputError(f"`{key}` is {quoted(value)}, which is not text. {remedy}.")
        if len(text := str(value)) > most:
            raise LimitError(f"`{key}` is longer than {most:,} characters. Shorten it.")
        return storable(text, self.place, self.report) if text.strip() else None

    def name(self, key: str) -> str | None:
        text = self.text(key, _NAME_CHARACTERS)
        return text and normalize("NFC", text.strip())

    def whole(self, key: str) -> int | None:
        if type(value := self.row.get(key)) is int:
            return value
        if (typed := self._typed(key)) is None:
            return None
        if match := _WHOLE.fullmatch(typed):
            return int(match[1])
        raise InputError(f"`{key}` is {quoted(value)}. Write a whole number, with no separator.")

    def decimal(self, key: str) -> float | None:
        if (typed := self._typed(key)) is None:
            return None
        if len(typed) > 40 or not _DECIMAL.fullmatch(typed) or _THOUSANDS.fullmatch(typed):
            raise InputError(f"`{key}` is {quoted(self.row[key])}. Write a number, such as 0.5 or 1000.")
        if _POINTED_THOUSANDS.fullmatch(typed):
            self.report.note(f"a `{key}` such as 2.000 was read as 2: write thousands with no separator", self.place)
        return float(typed.replace(",", "."))

    def flag(self, key: str) -> bool:
        typed = self._typed(key)
        if typed is not None and typed not in _YES and typed not in _NO:
            raise InputError(f"`{key}` is {quoted(self.row[key])}. Write true or false.")
        return typed in _YES

    def _typed(self, key: str) -> str | None:
        value = self.row.get(key)
        return None if value is None or (typed := normalize("NFKC", str(value)).strip().lower()) in _ABSENT else typed
