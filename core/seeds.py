"""What people say about verbs: seeds for training, and gold labels for evaluation."""

from dataclasses import dataclass

from core.parsing.parse import Parse


@dataclass(frozen=True)
class RoleSpan:
    role: str
    start: int
    end: int


@dataclass(frozen=True)
class Seed:
    """A label for a verb in a sentence (`text`, `start`, `end`), a whole verb (`lemma` alone) or a `feature`."""

    label: str
    text: str | None = None
    start: int = 0
    end: int = 0
    lemma: str | None = None
    feature: str | None = None
    roles: tuple[RoleSpan, ...] | None = None  # None: not labelled. Empty: the verb has no argument with a role.
    negative: bool = False  # "Not this class."
    weight: float = 1.0
    parse: Parse | None = None  # Where the file held one; such a seed needs no parser.
