"""A VerbNet-style lexicon."""

from dataclasses import dataclass, field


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
