"""What an upload held: how much was read, and what was skipped or changed, and why."""

from dataclasses import asdict, dataclass, field
from typing import Any

_PLACES_KEPT = 20
_FILES_KEPT = 100


@dataclass
class Remark:
    reason: str
    count: int = 0
    places: list[str] = field(default_factory=list)  # The first few.


@dataclass
class FileRead:
    name: str
    format: str
    encoding: str | None = None


@dataclass
class Report:
    """Its size is bounded, whatever the size of the upload."""

    read: int = 0  # Paragraphs or parsed sentences, seeds, classes, or senses of nouns.
    skipped: int = 0
    reasons: list[Remark] = field(default_factory=list)  # Why rows or files were skipped.
    notes: list[Remark] = field(default_factory=list)  # About what was kept.
    files: list[FileRead] = field(default_factory=list)  # The first few.

    def skip(self, reason: str, place: str) -> None:
        self.skipped += 1
        _add(self.reasons, reason, place)

    def note(self, reason: str, place: str) -> None:
        _add(self.notes, reason, place)

    def add_file(self, name: str, format: str, encoding: str | None = None) -> None:
        if len(self.files) < _FILES_KEPT:
            self.files.append(FileRead(name, format, encoding))

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def _add(remarks: list[Remark], reason: str, place: str) -> None:
    remark = next((each for each in remarks if each.reason == reason), None)
    if remark is None:
        remarks.append(remark := Remark(reason))
    remark.count += 1
    if len(remark.places) < _PLACES_KEPT:
        remark.places.append(place)


def quoted(value: object) -> str:
    """A user's value for a message: short, on one line, with control characters and surrogates escaped."""
    text = str(value)
    return repr(text if len(text) <= 60 else text[:60] + "…")
