"""A verb's arguments wherever they stand: its own dependents, and those that it shares with another word."""

from core.syntax import schemes as s
from core.syntax.candidates import CONTROL, COORDINATION, PARTICIPIAL, RELATIVE, Candidate, guess
from core.syntax.clauses import Clause, clause_of, passive_slot
from core.syntax.frames import Frame
from core.syntax.tree import GERUND, INFINITIVE, NOMINAL, PARTICIPLE, VERBAL, Tree

_MODAL_VERBS = {"have": "have to", "ought": "ought to", "need": "need to"}

_MOST_STEPS = 40  # Up the tree, for one verb.
_RELATIVE_PRONOUNS = frozenset({"who", "whom", "which", "that", "der", "welcher"})
_SUBJECT_CONTROL = frozenset({"promise", "versprechen", "use", "spend"})  # Even with an object.
_TOUGH = frozenset({"easy", "hard", "difficult", "impossible", "tough", "simple", "fun", "cheap", "expensive", "safe"})
_NO_OBJECTS = frozenset({"time", "day", "year", "way", "reason", "place", "moment", "chance"})
_OF_A_NOUN = (s.RELATIVE, s.NOUN_CLAUSE, s.ATTRIBUTE)
_COMPLEMENTS = (s.OPEN_CLAUSE, s.CLAUSE)


class Recovery:
    """Finds the candidate arguments of the verbs of one tree."""

    def __init__(self, tree: Tree, frames: list[Frame]) -> None:
        self.tree = tree
        self._clauses = {frame.token: frame.clause for frame in frames}

    def clause(self, token: int) -> Clause:
        clause = self._clauses.get(token)
        if clause is None:
            clause = self._clauses[token] = clause_of(self.tree, token)
        return clause

    def candidates(self, frame: Frame) -> list[Candidate]:
        tree, verb, clause = self.tree, frame.token, frame.clause
        found = [Candidate(argument.slot, argument.head, argument.top) for argument in clause.arguments]
        relation = tree.relations[verb]
        if relation != s.ROOT:
            if relation == s.RELATIVE:
                self._resolve_pronoun(verb, found)
            if clause.subject is None and not self._is_tough(verb, found):
                self._find_subject(verb, passive_slot(clause) if clause.passive else s.SUBJECT, found)
            self._find_object(verb, clause, found)
        guess(tree, verb, clause, found)
        return found

    def helpers(self, frame: Frame) -> tuple[int | None, int | None]:
        """The verb's negation and its modal, which it may share: "will not eat or drink"."""
        tree, verb, clause = self.tree, frame.token, frame.clause
        negation, modal = clause.negation, clause.modal
        for _ in range(_MOST_STEPS):
            if tree.relations[verb] != s.CONJUNCT or clause.subject or clause.has_auxiliary:
                break
            head = tree.heads[verb]
            if tree.form(verb) != tree.form(head) or tree.form(verb) not in (INFINITIVE, GERUND, PARTICIPLE):
                break
            verb, clause = head, self.clause(head)
            modal = clause.modal
            if negation is None and tree.parse.lemmas[frame.token - 1] in ("or", "nor"):
                negation = clause.negation
        if modal is None and tree.relations[verb] == s.OPEN_CLAUSE:
            head = tree.heads[verb]
            if tree.parse.lemmas[head] in _MODAL_VERBS and tree.parse.lemmas[head + 1 : head + 2] == ["to"]:
                modal = head
        return negation, modal

    def modal_name(self, modal: int) -> str:
        parse = self.tree.parse
        lemma = parse.lemmas[modal].lower()
        return lemma if self.tree.relations[modal] == s.AUXILIARY else _MODAL_VERBS.get(lemma, lemma)

    def _antecedent(self, verb: int, token: int) -> int:
        """What `token`, an argument of `verb`, stands for."""
        tree = self.tree
        if tree.relations[verb] == s.RELATIVE and tree.parse.lemmas[token].lower() in _RELATIVE_PRONOUNS:
            return tree.heads[verb]
        return token

    def _resolve_pronoun(self, verb: int, found: list[Candidate]) -> None:
        for candidate in found:
            if candidate.head < verb and (noun := self._antecedent(verb, candidate.head)) != candidate.head:
                candidate.head = candidate.top = noun
                candidate.via, candidate.path = RELATIVE, "pronoun"
                return

    def _is_tough(self, verb: int, found: list[Candidate]) -> bool:
        """In "the book is easy to read" the subject above is the verb's object, and is added as that."""
        tree = self.tree
        adjective = tree.heads[verb]
        if tree.parse.lemmas[adjective] not in _TOUGH or tree.relations[adjective] != s.PREDICATE:
            return False
        subject = self.clause(tree.heads[adjective]).subject
        if subject and all(each.slot not in (s.OBJECT, s.FINITE_CLAUSE) for each in found):
            noun = self._antecedent(tree.heads[adjective], subject.top)
            sure = tree.parse.lemmas[noun] != "it"
            found.append(Candidate(s.OBJECT, noun, noun, CONTROL, "tough", sure, sure))
        return True

    def _find_subject(self, verb: int, slot: str, found: list[Candidate]) -> None:
        """Climb to the nearest phrase that can be the missing subject. The way there says how likely it is."""
        tree = self.tree
        heads, relations, pos = tree.heads, tree.relations, tree.parse.pos
        via = COORDINATION if relations[verb] == s.CONJUNCT else CONTROL
        if via == CONTROL and relations[verb] not in _COMPLEMENTS and tree.form(verb) in (GERUND, PARTICIPLE):
            via = PARTICIPIAL
        token, path, sure = verb, "", True
        for _ in range(_MOST_STEPS):
            head, relation = heads[token], relations[token]
            if head == token:
                return
            if len(path) < 32 and not path.endswith(relation):
                path += relation
            if pos[head] in NOMINAL:
                if relation in _OF_A_NOUN:
                    is_subject = self._modifies_its_subject(token)
                    kind = RELATIVE if relation == s.RELATIVE and token == verb else via
                    found.append(Candidate(slot, head, head, kind, f"{path} noun", sure and is_subject))
                    if is_subject:
                        return
                owner = tree.child(head, s.POSSESSOR)
                if owner is not None:
                    found.append(Candidate(slot, owner, owner, via, f"{path} owner", sure and relation in _OF_A_NOUN))
                    return
                sure = False
            elif (pos[head] in VERBAL or relation == s.CONJUNCT) and self._take_controller(
                token, Candidate(slot, head, head, via, path, sure), found
            ):
                return
            if relation in (s.SUBJECT, s.PASSIVE_SUBJECT, s.ASIDE, s.OTHER):
                sure = False
            token = head

    def _modifies_its_subject(self, verb: int) -> bool:
        """True of "the man leaving" and "the car sold", but not of "the plan to leave"."""
        return self.tree.form(verb) != INFINITIVE or self.clause(verb).modal is not None

    def _take_controller(self, token: int, wanted: Candidate, found: list[Candidate]) -> bool:
        """Add the arguments of `wanted.head` that may be the subject of `token`. True if that ends the search."""
        tree, verb = self.tree, wanted.head
        clause, relation = self.clause(verb), tree.relations[token]
        sure, subject = wanted.sure, clause.subject
        if relation != s.CONJUNCT:
            for other in clause.arguments:
                if other.slot in (s.OBJECT, s.DATIVE) and other is not subject and verb < other.top < token:
                    controls = relation in _COMPLEMENTS and tree.parse.lemmas[verb] not in _SUBJECT_CONTROL
                    path = f"{wanted.path} object"
                    found.append(Candidate(wanted.slot, other.head, other.top, wanted.via, path, sure and controls))
                    if controls:
                        return True
                    break
        if subject is None:
            return False
        if subject.top != token:
            noun = self._antecedent(verb, subject.top)
            path = f"{wanted.path} {'passive' if clause.passive else 'subject'}"
            clear = sure and wanted.via == PARTICIPIAL and wanted.path == s.ADVERBIAL_CLAUSE
            found.append(Candidate(wanted.slot, noun, noun, wanted.via, path, sure, clear))
        return True

    def _find_object(self, verb: int, clause: Clause, found: list[Candidate]) -> None:
        """Fill the gap of "the car I want to buy", "the man I spoke to" or "easy to read"."""
        tree = self.tree
        heads, relations = tree.heads, tree.relations
        stranded = None
        for candidate in found:
            if candidate.via is None and candidate.head > verb and tree.parse.pos[candidate.head] == "ADP":
                stranded = candidate
            elif candidate.path == "pronoun":
                return
        slots = [candidate.slot for candidate in found]
        if stranded is None and s.OBJECT in slots:
            return
        token = verb
        while relations[token] in (*_COMPLEMENTS, s.CONJUNCT) and verb - token < 12 and heads[token] < token:
            token = heads[token]
        noun = heads[token]
        if relations[token] in (s.RELATIVE, s.NOUN_CLAUSE):
            upper = self.clause(token)
            if upper.subject is None and tree.form(token) != INFINITIVE:
                return
            if upper.subject and self._antecedent(token, upper.subject.top) == noun:
                return
            sure = relations[token] == s.RELATIVE and self._has_gap(token, found)
            path = f"gap {relations[token]} {token == verb} {upper.subject is None}"
            if stranded:
                found.remove(stranded)
            found.append(Candidate(stranded.slot if stranded else s.OBJECT, noun, noun, RELATIVE, path, sure, sure))
        elif token != verb:
            for other in self.clause(token).arguments:
                if other.slot == s.OBJECT and other.top < token and other is not self.clause(token).subject:
                    found.append(Candidate(s.OBJECT, other.head, other.top, CONTROL, "fronted", False))

    def _has_gap(self, verb: int, found: list[Candidate]) -> bool:
        """Whether the noun that a relative clause modifies is its object, and not its time, place or subject."""
        tree = self.tree
        if any(each.slot in (s.FINITE_CLAUSE, s.NONFINITE_CLAUSE, s.PREDICATE) for each in found):
            return False
        noun = tree.parse.lemmas[tree.heads[verb]]
        if tree.form(verb) == INFINITIVE and self.clause(verb).subject is None:  # "something to eat"
            return noun not in _NO_OBJECTS and tree.relations[tree.heads[verb]] == s.OBJECT
        opening = tree.children[verb][0] if tree.children[verb] else verb
        return tree.parse.lemmas[opening] not in ("where", "when", "why", "in", "whose") and noun not in _NO_OBJECTS
