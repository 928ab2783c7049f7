"""A verb's direct dependents, sorted into slots."""

from dataclasses import dataclass

from core.syntax import schemes as s
from core.syntax.tree import FINITE, GERUND, NOMINAL, PARTICIPLE, VERBAL, WIDEST, Tree

NAME = "<name>"
NUMBER = "<number>"
LONGEST_WORD = 48  # Words are cut to this many characters, so that no token can swell a vocabulary.

_PLAIN_SLOTS = frozenset({s.SUBJECT, s.OBJECT, s.PREDICATE, s.EXPLETIVE, s.COMPOUND})
_DISPUTED = frozenset({s.EXPLETIVE, s.DATIVE, s.CLAUSE})
_TELLING = frozenset({"tell", "ask", "warn", "inform", "assure", "advise", "remind", "write", "show", "answer"})
_SIGNS = frozenset("$%£€¥@")
_NEGATIONS = frozenset({"not", "n't", "never", "nicht", "nie", "niemals", "不", "没", "没有", "未", "别"})
_MODAL_TAGS = frozenset({"MD", "VMFIN", "VMINF", "VMPP"})
_MODALS = frozenset({"can", "could", "may", "might", "must", "shall", "should", "will", "would"})  # If there is no tag.
_FEATURE_MARKS = str.maketrans({"@": "at", ":": "", " ": "_"})


@dataclass(slots=True)
class Argument:
    slot: str
    head: int  # The token that carries the meaning: "car" in "for the car".
    top: int  # The token that the whole phrase hangs from.


@dataclass(slots=True)
class Clause:
    """Slots are those of the active voice, even where `passive` is set."""

    arguments: list[Argument]
    passive: bool = False
    subject: Argument | None = None  # The grammatical subject, whatever its slot.
    particle: int | None = None
    negation: int | None = None
    modal: int | None = None
    has_auxiliary: bool = False


def word_of(tree: Tree, token: int) -> str:
    """The token as features name it: its lemma, unless it is a name or a number."""
    pos = tree.parse.pos[token]
    if pos == "PROPN":
        return NAME
    lemma = tree.parse.lemmas[token]
    return NUMBER if pos == "NUM" or lemma[:1].isdigit() else lemma[:LONGEST_WORD].lower()


def clause_of(tree: Tree, verb: int, children: list[int] | None = None) -> Clause:
    parse, relations = tree.parse, tree.relations
    arguments: list[Argument] = []
    clause = Clause(arguments)
    unusual = False
    for child in (tree.children[verb] if children is None else children)[:WIDEST]:
        relation = relations[child]
        if relation == s.PUNCTUATION or _is_symbol(parse.lemmas[child]):
            continue
        if relation in _DISPUTED:
            unusual = True
        elif relation == s.MODIFIER:
            relation = _kind_of_modifier(parse.pos[child])
        if relation in _PLAIN_SLOTS:
            arguments.append(Argument(relation, child, child))
            if relation == s.SUBJECT and not (clause.passive and clause.subject):
                clause.subject = arguments[-1]
        elif relation == s.AUXILIARY:
            clause.has_auxiliary = True
            if parse.tags[child] in _MODAL_TAGS or parse.lemmas[child] in _MODALS or parse.labels[child] == "aux:modal":
                clause.modal = child
        elif relation in (s.PREPOSITION, s.OBLIQUE, s.DATIVE):
            arguments.append(phrase(tree, child, relation))
        elif relation == s.ADVERB:
            if parse.lemmas[child] in _NEGATIONS or "Polarity=Neg" in parse.morphology[child]:
                clause.negation = child
            elif parse.lemmas[child - 1] == "no" and parse.lemmas[child] in ("long", "longer"):
                clause.negation = child - 1
            else:
                arguments.append(Argument(s.ADVERB, child, child))
        elif relation in (s.CLAUSE, s.OPEN_CLAUSE):
            arguments += _complement(tree, child, relation)
        elif relation == s.ADVERBIAL_CLAUSE:
            arguments.append(_adverbial_clause(tree, child))
        elif relation == s.PASSIVE_AUXILIARY:
            clause.passive = clause.has_auxiliary = True
        elif relation == s.PASSIVE_SUBJECT:
            clause.passive, clause.subject = True, Argument(s.SUBJECT, child, child)
            arguments.append(clause.subject)
        elif relation == s.AGENT:
            clause.passive = True
            arguments.append(Argument(s.SUBJECT, phrase(tree, child, relation).head, child))
        elif relation == s.PARTICLE:
            clause.particle = child if clause.particle is None else clause.particle
        elif relation == s.NEGATION:
            clause.negation = child
        elif relation == s.COMPLEMENT and relations[verb] == s.PREPOSITION:  # "including the car"
            arguments.append(Argument(s.OBJECT, child, child))
    if parse.scheme == "chinese":
        _front_object(tree, verb, clause)
    elif unusual and arguments and parse.language == "en":
        _reconcile_english(tree, verb, clause)
    if not (clause.passive or clause.has_auxiliary or clause.subject) and tree.form(verb) == PARTICIPLE:
        clause.passive = _is_bare_passive(tree, verb, clause)
    if clause.passive:
        _make_active(clause)
    return clause


def _is_symbol(word: str) -> bool:
    """An emoji or a mark that the parser took for a word. "$" and "%" head amounts."""
    return not word[:1].isalnum() and len(word) < 8 and word not in _SIGNS and not any(map(str.isalnum, word))


def _kind_of_modifier(pos: str) -> str:
    if pos in VERBAL:
        return s.ADVERBIAL_CLAUSE
    return s.PREPOSITION if pos == "ADP" else s.OBLIQUE if pos in NOMINAL else s.ADVERB


def _prepositional(tree: Tree, prepositions: list[int]) -> str:
    pos, lemmas = tree.parse.pos, tree.parse.lemmas
    name = "_".join([lemmas[token] if pos[token] == "ADP" else tree.word(token) for token in prepositions[:3]])
    name = name[:LONGEST_WORD].lower()
    return s.PREPOSITIONAL + (name if name.isalpha() else name.translate(_FEATURE_MARKS))


def phrase(tree: Tree, top: int, relation: str) -> Argument:
    """A noun phrase, or a prepositional phrase that hangs from either its preposition or its noun."""
    pos, relations, children = tree.parse.pos, tree.relations, tree.children
    if relation == s.PREPOSITION or (pos[top] == "ADP" and (relation != s.OBLIQUE or not children[top])):
        prepositions, head = [top], top
        below = children[top]
        if len(below) == 1 and relations[below[0]] == s.PREPOSITION:  # "out of"
            prepositions.append(below[0])
            below = children[below[0]]
        for child in below:
            if relations[child] == s.COMPLEMENT:
                if pos[child] in ("ADP", "SCONJ") and not children[child]:  # "because of"
                    prepositions.append(child)
                elif head == top or pos[head] not in NOMINAL:
                    head = child
        return Argument(_prepositional(tree, prepositions), head, top)
    prepositions = []
    for child in children[top]:
        if relations[child] == s.CASE:
            prepositions += [child, *(word for word in children[child] if relations[word] == s.FIXED)]
    if prepositions:
        return Argument(_prepositional(tree, prepositions), top, top)
    return Argument(s.DATIVE if "Case=Dat" in tree.parse.morphology[top] else relation, top, top)


def _adverbial_clause(tree: Tree, head: int) -> Argument:
    """A gerund after a marker is a prepositional object: "insist on leaving"."""
    if tree.form(head) == GERUND and tree.parse.scheme == "ud":
        marker = tree.child(head, s.MARKER)
        if marker is not None and not is_finite(tree, head):
            return Argument(_prepositional(tree, [marker]), head, head)
    return Argument(s.ADVERBIAL_CLAUSE, head, head)


def is_finite(tree: Tree, head: int) -> bool:
    """Where verbs do not inflect, a clause is finite if it has a subject."""
    form, relations = tree.form(head), tree.relations
    if form == FINITE:
        return True
    for child in tree.children[head]:
        relation = relations[child]
        if relation in (s.AUXILIARY, s.PASSIVE_AUXILIARY):
            if tree.form(child) == FINITE:
                return True
        elif relation in (s.SUBJECT, s.PASSIVE_SUBJECT):
            if form is None and (tree.parse.pos[head] in VERBAL or tree.parse.scheme != "english"):
                return True
        elif relation == s.MARKER and tree.parse.lemmas[child] == "that":
            return True
    return False


def _complement(tree: Tree, head: int, relation: str) -> list[Argument]:
    if relation == s.CLAUSE and is_finite(tree, head):
        return [Argument(s.FINITE_CLAUSE, head, head)]
    complement = Argument(s.NONFINITE_CLAUSE if tree.parse.pos[head] in VERBAL else s.PREDICATE, head, head)
    if tree.parse.scheme == "english" and (children := tree.children[head]):
        # spaCy hangs "him" in "want him to go" from "go"; the other schemes make it the object.
        first = children[0]
        if tree.relations[first] in (s.SUBJECT, s.PASSIVE_SUBJECT):
            return [Argument(s.OBJECT, first, first), complement]
    return [complement]


def _reconcile_english(tree: Tree, verb: int, clause: Clause) -> None:
    """Settle the constructions on which spaCy's labels and Universal Dependencies disagree."""
    slots = {argument.slot: argument for argument in clause.arguments}
    if s.DATIVE in slots and s.OBJECT not in slots and not clause.passive:  # "notify us"
        slots[s.DATIVE].slot = s.OBJECT
    if expletive := slots.get(s.EXPLETIVE):
        if tree.parse.lemmas[expletive.head] == "it":  # "It is hard to say."
            if clause.subject and clause.subject.top > verb:
                clause.subject.slot = s.FINITE_CLAUSE if is_finite(tree, clause.subject.head) else s.NONFINITE_CLAUSE
                expletive.slot, clause.subject = s.SUBJECT, expletive
        elif clause.subject is None and s.PREDICATE in slots:  # "There is a problem."
            clause.subject = slots[s.PREDICATE]
            clause.subject.slot = s.SUBJECT
    first = clause.arguments[0]
    if first.slot == s.FINITE_CLAUSE and first.top < verb and tree.parse.scheme == "english":
        # spaCy calls the first of two clauses side by side a complement. It is one only if it is a quotation.
        others = [argument.slot for argument in clause.arguments[1:]]
        has_object = s.OBJECT in others and tree.parse.lemmas[verb] not in _TELLING
        if has_object or s.PREDICATE in others or s.FINITE_CLAUSE in others or s.NONFINITE_CLAUSE in others:
            del clause.arguments[0]


def _front_object(tree: Tree, verb: int, clause: Clause) -> None:
    """The noun after 把 is the object, whatever the parser called it."""
    marker = tree.child(verb, s.OBJECT_MARKER)
    if marker is not None:
        noun = next((c for c in tree.children[verb] if marker < c < verb and tree.parse.pos[c] in NOMINAL), None)
        if noun is not None:
            clause.arguments = [*(a for a in clause.arguments if a.top != noun), Argument(s.OBJECT, noun, noun)]
            clause.subject = next((a for a in clause.arguments if a.slot == s.SUBJECT), None)


def _is_bare_passive(tree: Tree, verb: int, clause: Clause) -> bool:
    """A participle with no auxiliary is passive, unless it shares the auxiliary of "has come and gone"."""
    if tree.relations[verb] != s.CONJUNCT:
        return True
    if any(argument.slot == s.OBJECT for argument in clause.arguments):
        return False
    first = tree.heads[verb]
    nearest = [tree.relations[child] for child in tree.children[first][:8]]
    return s.PASSIVE_AUXILIARY in nearest or (s.AUXILIARY not in nearest and tree.form(first) != FINITE)


def passive_slot(clause: Clause) -> str:
    """The slot of a passive's subject. In "she was given a car" the object is taken."""
    return s.DATIVE if any(argument.slot == s.OBJECT for argument in clause.arguments) else s.OBJECT


def _make_active(clause: Clause) -> None:
    if clause.subject:
        clause.subject.slot = passive_slot(clause)
    if all(argument.slot != s.SUBJECT for argument in clause.arguments):
        for argument in clause.arguments:
            if argument.slot in ("prep_by", "prep_被"):
                argument.slot = s.SUBJECT
                break
