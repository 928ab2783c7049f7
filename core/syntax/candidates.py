"""Phrases that may be a verb's arguments, and guesses at those that the parser hung from the wrong word."""

from dataclasses import dataclass

from core.syntax import schemes as s
from core.syntax.clauses import Clause, passive_slot, phrase
from core.syntax.tree import NOMINAL, VERBAL, Tree

CONTROL, COORDINATION, RELATIVE, PARTICIPIAL = "control", "coordination", "relative_clause", "participle"
QUOTATION, NEARBY = "quotation", "nearby"

_REACH = 16  # Tokens that are searched on either side of the verb.
_SUBJECTS = (s.SUBJECT, s.PASSIVE_SUBJECT)
_DEEPER = frozenset({s.PREPOSITION, s.COMPLEMENT, s.NOUN_CLAUSE})
_WITH_PHRASES = frozenset({s.OBJECT, s.ADVERB, s.PREDICATE, s.DATIVE, s.OBLIQUE})


@dataclass(slots=True)
class Candidate:
    slot: str
    head: int
    top: int
    via: str | None = None  # The construction that it was recovered through.
    path: str = ""  # The same in more detail, for the role labeller.
    sure: bool = True  # If not, it is a guess at what the parser got wrong, and is an argument only if it has a role.
    clear: bool = False  # Recovered through a construction that leaves little doubt, if the class has a role for it.


def guess(tree: Tree, verb: int, clause: Clause, found: list[Candidate]) -> None:
    """Add to `found`."""
    guesses: list[Candidate] = []
    has_complement = False
    for argument in clause.arguments:
        if argument.top > verb:
            has_complement = has_complement or argument.slot in (s.OBJECT, s.FINITE_CLAUSE, s.NONFINITE_CLAUSE)
            if argument.slot in _WITH_PHRASES or argument.slot.startswith(s.PREPOSITIONAL):
                _trailing(tree, argument.top, argument.slot == s.OBJECT, guesses)
    _unslotted(tree, verb, clause, has_complement, guesses)
    if not has_complement:
        _following(tree, verb, guesses)
    if clause.subject is None:
        _preceding(tree, verb, passive_slot(clause) if clause.passive else s.SUBJECT, guesses)
    elif tree.relations[verb] == s.ASIDE:
        guesses.append(Candidate(s.FINITE_CLAUSE, tree.heads[verb], tree.heads[verb], QUOTATION, "aside", False))
    if guesses:
        taken = {candidate.head for candidate in found}
        for candidate in guesses:
            if candidate.head not in taken and candidate.head != verb:
                taken.add(candidate.head)
                found.append(candidate)


def _nearby(tree: Tree, top: int, path: str, slot: str = s.OBJECT) -> Candidate:
    """The phrase under `top`, in `slot` unless its form calls for another."""
    pos = tree.parse.pos[top]
    if pos == "ADP" or tree.relations[top] == s.PREPOSITION:
        inner = phrase(tree, top, s.PREPOSITION)
        return Candidate(inner.slot, inner.head, top, NEARBY, path, False)
    if pos in VERBAL:
        slot = s.FINITE_CLAUSE if tree.child(top, s.SUBJECT) is not None else s.NONFINITE_CLAUSE
    return Candidate(slot, top, top, NEARBY, path, False)


def _trailing(tree: Tree, token: int, is_object: bool, guesses: list[Candidate]) -> None:
    """Phrases at the end of an argument, as "on the table" is in "put the book on the table"."""
    relations, children = tree.relations, tree.children
    for depth in range(4):
        below = children[token]
        if not below or below[-1] < token or relations[below[-1]] not in _DEEPER:
            return
        token = below[-1]
        if relations[token] == s.NOUN_CLAUSE:
            guesses.append(_nearby(tree, token, f"clause under {is_object}"))
            return
        if relations[token] == s.PREPOSITION and (tree.parse.lemmas[token] != "of" or (is_object and not depth)):
            guesses.append(_nearby(tree, token, f"under {is_object} {depth}"))


def _unslotted(tree: Tree, verb: int, clause: Clause, has_complement: bool, guesses: list[Candidate]) -> None:
    """Dependents that fill no slot, such as those of a verb that was taken for a noun."""
    relations, parse = tree.relations, tree.parse
    for child in tree.children[verb][: 2 * _REACH]:
        relation = relations[child]
        if relation == s.CONJUNCT and parse.pos[child] in VERBAL:
            shared = None if has_complement else tree.child(child, s.OBJECT)
            if shared is not None:  # "bought and sold cars"
                path = "shared" if child - verb <= 2 else "next"
                guesses.append(Candidate(s.OBJECT, shared, shared, COORDINATION, path, False, path == "shared"))
        elif relation == s.CLAUSE and child < verb:
            guesses.append(Candidate(s.FINITE_CLAUSE, child, child, QUOTATION, "first", False))
        elif relation in (s.PARTICLE, s.POSSESSOR, s.ATTRIBUTE, s.NOUN_CLAUSE, s.OTHER) and parse.pos[child] != "DET":
            guesses.append(_nearby(tree, child, parse.labels[child], s.SUBJECT if child < verb else s.OBJECT))


def _following(tree: Tree, verb: int, guesses: list[Candidate]) -> None:
    """The largest phrase that starts right after the verb, where it is not the verb's own."""
    heads, pos = tree.heads, tree.parse.pos
    token = verb + 1
    if token < len(heads) and pos[token] == "AUX":  # "Attached is the draft."
        token += 1
    if token >= len(heads) or pos[token] in ("PUNCT", "CCONJ"):
        return
    firsts, start = tree.extents[0], token
    for _ in range(_REACH):
        head = heads[token]
        if head <= token or (firsts[head] < start and pos[head] not in NOMINAL):
            break
        token = head
    if heads[token] != verb:
        guesses.append(_nearby(tree, token, f"following {tree.relations[token]}"))


def _preceding(tree: Tree, verb: int, slot: str, guesses: list[Candidate]) -> None:
    """The nearest noun to the left, and the nearest subject."""
    relations, pos = tree.relations, tree.parse.pos
    nearest = True
    for token in range(verb - 1, max(verb - _REACH, -1), -1):
        if relations[token] in _SUBJECTS and pos[token] in NOMINAL:
            guesses.append(Candidate(slot, token, token, NEARBY, f"earlier subject {nearest}", False))
            return
        if pos[token] in NOMINAL:
            if nearest and verb - token < 4:
                guesses.append(Candidate(slot, token, token, NEARBY, f"preceding {relations[token]}", False))
            nearest = False
        elif tree.parse.tags[token] == ".":
            return
