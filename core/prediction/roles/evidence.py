"""What the role labeller knows about a candidate argument."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from core.prediction.roles.reading import Reader
from core.syntax import schemes as s
from core.syntax.adjuncts import TIME, adjunct_kind
from core.syntax.candidates import Candidate
from core.syntax.clauses import word_of
from core.syntax.frames import Frame

MOST_CANDIDATES = 24  # Of one verb. Only a broken parse has more; the rest get no role.

_ATOMS = "label lemma tag voice shape governor slot general word pos kind reading path sure place before rival"
_CONJUNCTIONS = """
    slot+kind general+path+tag slot+reading label+slot label+general+shape+voice lemma+label+slot general+word
    label+word label+general+pos general+place+sure+pos path+sure+governor lemma+general+shape slot+word
    general+shape+voice+reading+sure path+general+rival path+place path+pos+shape label+path+general label+kind
    general+sure+before label+general+rival+sure path+reading
    general+place+shape+voice lemma+path lemma+general+pos lemma+general+shape+word label+general+place
    label+general+tag+voice
"""
ATOMS = _ATOMS.split()
TEMPLATES = np.array([[*map(ATOMS.index, each.split("+")), *[-1] * 4][:5] for each in _CONJUNCTIONS.split()])
"""A feature is the values of a few atoms together. For each kind of feature, which atoms.

Stored weights are keyed by these, so a change here calls for a new model format and a new starter model.
"""

Atom = str | int | None

_CORE = frozenset({s.OBJECT, s.DATIVE, s.PREDICATE, s.FINITE_CLAUSE, s.NONFINITE_CLAUSE})


class Case(NamedTuple):
    """A verb whose roles are wanted."""

    frame: Frame
    label: str | None
    candidates: list[Candidate]


def describe(case: Case, reader: Reader, atoms: list[Atom], readings: list[str | None]) -> None:
    """Append the `ATOMS` and the frames' reading of each candidate."""
    frame, label, candidates = case
    candidates = candidates[:MOST_CANDIDATES]
    tree, verb = frame.tree, frame.token
    pos, tags, lemmas = tree.parse.pos, tree.parse.tags, tree.parse.lemmas
    firsts = tree.extents[0]
    slots = tuple([candidate.slot for candidate in candidates if candidate.sure])
    roles, shape = reader(slots), _shape(slots)
    of_verb = (label, frame.lemma, tags[verb], frame.clause.passive, shape, lemmas[tree.heads[verb]])
    for candidate in candidates:
        slot, head, top, sure = candidate.slot, candidate.head, candidate.top, candidate.sure
        kind = adjunct_kind(tree, candidate)
        reading = (roles if sure or slot in slots or slot not in reader.slots else reader((*slots, slot))).get(slot)
        readings.append(None if kind == TIME or not (sure or (candidate.clear and reader.transitive)) else reading)
        first = firsts[top]
        atoms += of_verb
        atoms += (
            slot,
            s.PREPOSITIONAL if slot.startswith(s.PREPOSITIONAL) else slot,
            word_of(tree, head),
            pos[head],
            kind,
            reading,
            candidate.path,
            sure,
            max(first - verb, 0).bit_length() if top > verb else -(verb - top).bit_length(),
            tags[first - 1] if first else None,
            slots.count(slot) > sure,
        )


@lru_cache(2**14)
def _shape(slots: tuple[str, ...]) -> str:
    return " ".join(sorted(_CORE.intersection(slots)))
