"""A VerbNet-style lexicon."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

import orjson

_CLASS_NAME = re.compile(r"(?:(?P<stem>\D+?)-?)?(?:(?P<number>\d+(?:\.\d+)*)(?:-\d+)*)?")


@dataclass(frozen=True)
class Member:
    lemma: str  # A particle follows an underscore: "give_back".
    sense_keys: tuple[str, ...] = ()  # WordNet's, as VerbNet writes them: "lend%2:40:00".


@dataclass(frozen=True)
class FrameElement:
    """One constituent of a syntactic frame."""

    category: str  # NP, VERB, PREP, ADJ, ADV or LEX.
    value: str = ""  # An NP's role, in lower case with underscores; a PREP's prepositions, between spaces.
    restrictions: tuple[str, ...] = ()  # "+that_comp", "+path".


@dataclass
class VerbClass:
    """A class or a subclass, with only what it adds to its parent."""

    id: str
    parent: str | None = None
    members: list[Member] = field(default_factory=list)
    roles: list[str] = field(default_factory=list)
    frames: list[tuple[FrameElement, ...]] = field(default_factory=list)


@dataclass
class Lexicon:
    version: str
    classes: dict[str, VerbClass]  # By id, each parent before its subclasses.

    def top(self, class_id: str) -> str:
        """The top-level class at or above `class_id`. Clusters and predictions are labelled with these."""
        parent = self.classes[class_id].parent
        return class_id if parent is None else self.top(parent)

    def resolve(self, name: str, lemma: str | None = None) -> str | None:
        """The top-level class that `name` stands for, or None if there is no such class or there are several.

        `Say-37.7`, `say-37.7-1`, `37.7` and `say` all give `say-37.7`. A number that a later release refined
        (`help-72`, now `help-72.1`) resolves where the class's name goes with it, or where
        the labelled verb `lemma` is a member of just one of the classes that it became.
        """
        if name in self.classes:
            return self.top(name)
        plain = _plain(name)
        found = self._spellings.get(plain)
        if found is None and (parts := _CLASS_NAME.fullmatch(plain)):
            found = self._spellings.get("-".join(filter(None, parts.groups())))
            if found is None and lemma and parts["number"] and not parts["stem"]:
                found = self._refined.get((parts["number"], lemma))
        return next(iter(found)) if found and len(found) == 1 else None

    @cached_property
    def _spellings(self) -> dict[str, set[str]]:
        exact, loose = defaultdict(set), defaultdict(set)
        for class_id in self.classes:
            top, plain = self.top(class_id), _plain(class_id)
            exact[plain].add(top)
            parts = _CLASS_NAME.fullmatch(plain)
            if parts and parts["stem"] and parts["number"]:
                stem, number = parts.groups()
                for spelling in (stem, number, f"{stem}-{number.rpartition('.')[0]}"):
                    loose[spelling].add(top)
        return loose | exact

    @cached_property
    def _refined(self) -> dict[tuple[str, str], set[str]]:
        """By a number without its last part, and a member."""
        tops = defaultdict(set)
        for each in self.classes.values():
            top = self.top(each.id)
            for member in each.members:
                tops[top.partition("-")[2].rpartition(".")[0], member.lemma].add(top)
        return dict(tops)

    def to_json(self) -> dict[str, Any]:
        return orjson.loads(orjson.dumps({"version": self.version, "classes": self.classes}))

    @classmethod
    def from_json(cls, value: dict[str, Any]) -> Self:
        classes: dict[str, VerbClass] = {}
        for class_id, each in value["classes"].items():
            if each["parent"] is not None and each["parent"] not in classes:
                raise ValueError(f"class {class_id} comes before its parent")
            members = [Member(member["lemma"], tuple(member["sense_keys"])) for member in each["members"]]
            frames = [
                tuple(FrameElement(part["category"], part["value"], tuple(part["restrictions"])) for part in frame)
                for frame in each["frames"]
            ]
            classes[class_id] = VerbClass(class_id, each["parent"], members, each["roles"], frames)
        return cls(value["version"], classes)


def _plain(name: str) -> str:
    """Undo what word processors and spreadsheets do to a class name: capitals, dashes, spaces, a decimal comma."""
    dashed = re.sub(r"[\u2010-\u2015\u2212]", "-", " ".join(name.lower().split()))
    return re.sub(r" ?- ?| (?=\d)", "-", dashed).replace(" ", "_").replace(",", ".")
