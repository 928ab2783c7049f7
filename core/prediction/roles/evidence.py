"""What the role labeller knows about a candidate argument."""

from collections.abc import Callable
from typing import NamedTuple

from core.syntax import schemes as s
from core.syntax.adjuncts import adjunct_kind
from core.syntax.clauses import word_of
from core.syntax.frames import Frame
from core.syntax.recovery import Candidate

MOST_CANDIDATES = 24  # Of one verb. Only a broken parse has more; the rest get no role.
FEATURES = 14  # For each candidate.

_CORE = frozenset({s.SUBJECT, s.OBJECT, s.DATIVE, s.PREDICATE, s.FINITE_CLAUSE, s.NONFINITE_CLAUSE})

Reader = Callable[[str, tuple[str, ...]], dict[str, str]]
"""From a class and the slots that are filled, to the roles that its frames give them."""


class Case(NamedTuple):
    """A verb whose roles are wanted."""

    frame: Frame
    label: str | None
    candidates: list[Candidate]


def describe(case: Case, reader: Reader, features: list[str], readings: list[str | None]) -> None:
    """Append `FEATURES` features and the frames' reading for each candidate."""
    frame, label, candidates = case
    tree, verb, lemma = frame.tree, frame.token, frame.lemma
    pos, tags = tree.parse.pos, tree.parse.tags
    slots = tuple([candidate.slot for candidate in candidates[:MOST_CANDIDATES]])
    roles = reader(label or "", slots)
    shape = "".join(sorted({c.slot[0] for c in candidates if c.sure and c.slot in _CORE and c.slot != s.SUBJECT}))
    voice = "p" if frame.clause.passive else "a"
    for candidate in candidates[:MOST_CANDIDATES]:
        slot, head, path = candidate.slot, candidate.head, candidate.path
        word, kind, reading = word_of(tree, head), adjunct_kind(tree, candidate), roles.get(slot)
        general = s.PREPOSITIONAL if slot.startswith(s.PREPOSITIONAL) else slot
        distance = candidate.top - verb
        place = min(distance, 4) if distance > 0 else -((-distance).bit_length())
        readings.append(None if kind == "time" else reading)
        features += (
            f"a {slot} {kind}",
            f"b {general} {path} {tags[verb]}",
            f"c {slot} {reading}",
            f"d {label} {slot}",
            f"e {label} {general} {shape} {voice}",
            f"f {lemma} {label} {slot}",
            f"g {general} {word}",
            f"h {label} {word}",
            f"i {label} {general} {pos[head]}",
            f"j {general} {place} {bool(path)} {pos[head]}",
            f"k {path} {candidate.sure} {tree.parse.lemmas[tree.heads[verb]] if path else general}",
            f"l {lemma} {general} {shape}",
            f"m {general} {shape} {voice} {bool(reading)} {candidate.sure}",
            f"n {slot} {word}",
        )
