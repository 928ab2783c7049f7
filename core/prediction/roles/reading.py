"""The roles that a class's syntactic frames give to slots."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from core.lexical.lexicon import FrameElement, Lexicon
from core.syntax import schemes as s

Pattern = list[tuple[str, list[str]]]
"""One frame: each of its roles, with the slots that may hold it."""

_MOST_REMEMBERED = 256  # For each class.
_SOURCES = "from out out_of off off_of"
_GOALS = "to towards toward into onto at for"
_PLACES = "in on at under over above below beneath behind beside between among around near inside outside upon against"
_PATHS = "across along around down over past through up"
_PREPOSITIONS = {  # VerbNet names kinds of preposition as well as single ones.
    "+src": _SOURCES,
    "+dest_dir": _GOALS,
    "+dest_conf": "into onto",
    "+dest": _GOALS,
    "+loc": f"{_PLACES} into onto",
    "+dir": _PATHS,
    "+path": f"{_PATHS} {_GOALS} {_SOURCES}",
    "+spatial": f"{_PLACES} {_PATHS} {_GOALS} {_SOURCES}",
}
_FINITE = re.compile(r"\+(that_comp|wh_comp|quotation|sentential|.*_extract)")
_NONFINITE = re.compile(r"\+(.*_inf|.*_ing|to_be|for_comp|small_clause|np_ppart)")
_NEAREST = {  # What a slot that no frame names is taken for.
    s.FINITE_CLAUSE: (s.NONFINITE_CLAUSE, s.OBJECT),
    s.NONFINITE_CLAUSE: (s.FINITE_CLAUSE, s.OBJECT),
    s.OBJECT: (s.FINITE_CLAUSE, s.NONFINITE_CLAUSE, s.PREDICATE),
    s.DATIVE: ("prep_to", "prep_for"),
    s.PREDICATE: (s.OBJECT, "prep_as"),
}


def patterns_of(lexicon: Lexicon) -> dict[str, list[Pattern]]:
    """For each top-level class, its frames and those of its subclasses."""
    patterns: dict[str, list[Pattern]] = {}
    for verb_class in lexicon.classes.values():
        known = patterns.setdefault(lexicon.top(verb_class.id), [])
        for frame in verb_class.frames:
            if (pattern := _pattern(frame)) and pattern not in known:
                known.append(pattern)
    return patterns


def _pattern(frame: Sequence[FrameElement]) -> Pattern:
    pattern: Pattern = []
    after_verb, prepositions = False, None
    for element in frame:
        if element.category == "VERB":
            after_verb = True
        elif element.category == "PREP" or (element.category == "LEX" and element.value in ("at", "as", "like", "of")):
            kinds = [_PREPOSITIONS.get(restriction, "") for restriction in element.restrictions]
            prepositions = re.findall(r"\w+", element.value) or " ".join(kinds).split() or _PLACES.split()
        elif element.category == "NP" and element.value:
            if prepositions:
                slots = [s.PREPOSITIONAL + word for word in dict.fromkeys(prepositions)]
            else:
                slots = _bare_slots(element, pattern) if after_verb else [s.SUBJECT]
            pattern.append((element.value.lstrip("?"), slots))
            prepositions = None
    return pattern


def _bare_slots(element: FrameElement, earlier: Pattern) -> list[str]:
    if any(map(_FINITE.fullmatch, element.restrictions)):
        return [s.FINITE_CLAUSE]
    if any(map(_NONFINITE.fullmatch, element.restrictions)):
        return [s.NONFINITE_CLAUSE]
    if "+adv_loc" in element.restrictions:
        return [s.ADVERB]
    is_predicate = element.value in ("result", "attribute", "predicate")
    if earlier and earlier[-1][1] == [s.OBJECT]:
        if is_predicate:
            return [s.PREDICATE]
        earlier[-1] = (earlier[-1][0], [s.DATIVE])
    return [s.OBJECT, s.PREDICATE] if is_predicate else [s.OBJECT]


class Reader:
    """Reads one class's frames, and remembers what it has read."""

    def __init__(self, patterns: Sequence[Pattern]) -> None:
        self._patterns = patterns
        self.slots = frozenset(chain(_NEAREST, *(names for pattern in patterns for _, names in pattern)))
        with_object = sum(any(s.OBJECT in names for _, names in pattern) for pattern in patterns)
        self.transitive = 2 * with_object >= len(patterns)
        self._known: dict[frozenset[str], dict[str, str]] = {}

    def __call__(self, slots: Iterable[str]) -> dict[str, str]:
        key = self.slots.intersection(slots)
        roles = self._known.get(key)
        if roles is None:
            if len(self._known) >= _MOST_REMEMBERED:
                self._known.clear()
            roles = self._known[key] = _read(self._patterns, sorted(key, key=lambda slot: (slot == s.ADVERB, slot)))
        return roles


def _read(patterns: Sequence[Pattern], slots: Sequence[str]) -> dict[str, str]:
    """A role for those of `slots` that have one: from the frame that fits best, then from any other."""
    present = {*slots, s.SUBJECT}  # An unspoken subject still tells "it was broken" from "it broke".

    def fit(pattern: Pattern) -> int:
        return sum(-2 if present.isdisjoint(names) else 5 if names[0] in present else 4 for _, names in pattern)

    ranked = sorted(patterns, key=fit, reverse=True)
    nearest = {slot: _NEAREST[slot] for slot in slots if slot in _NEAREST}
    roles: dict[str, str] = {}
    for slot, role in chain(_offers(ranked, {slot: (slot,) for slot in (s.SUBJECT, *slots)}), _offers(ranked, nearest)):
        if slot not in roles and role not in roles.values():
            roles[slot] = role
    return roles


def _offers(patterns: Sequence[Pattern], taken_for: dict[str, tuple[str, ...]]) -> Iterator[tuple[str, str]]:
    for pattern in patterns:
        for role, names in pattern:
            for slot, others in taken_for.items():
                for other in others:
                    if other in names:
                        yield slot, role
