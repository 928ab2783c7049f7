"""A parse in one shape, whatever its scheme: every verb, the copula included, heads its own clause."""

from functools import cached_property

from core.parsing.parse import Parse
from core.syntax import schemes as s

WIDEST = 100  # Dependents of one word that are read. Only a broken parse has more, and time must stay linear.

VERBAL = frozenset({"VERB", "AUX"})
NOMINAL = frozenset({"NOUN", "PROPN", "PRON", "NUM"})

FINITE, INFINITIVE, GERUND, PARTICIPLE = "finite", "infinitive", "gerund", "participle"
_FORM_OF_TAG = {  # The Penn Treebank's tags, and the German STTS.
    **dict.fromkeys(["VBD", "VBP", "VBZ", "MD", "VVFIN", "VAFIN", "VMFIN", "VVIMP", "VAIMP"], FINITE),
    **dict.fromkeys(["VB", "VVINF", "VAINF", "VMINF", "VVIZU"], INFINITIVE),
    **dict.fromkeys(["VBN", "VVPP", "VAPP", "VMPP"], PARTICIPLE),
    "VBG": GERUND,
}
_FORM_OF_FEATURE = {"Fin": FINITE, "Inf": INFINITIVE, "Ger": GERUND, "Par": PARTICIPLE}
_OF_THE_CLAUSE = frozenset(
    {s.SUBJECT, s.PASSIVE_SUBJECT, s.EXPLETIVE, s.AUXILIARY, s.NEGATION, s.MARKER, s.ASIDE, s.PUNCTUATION}
)


class Tree:
    """`heads`, `relations` and `children` (left to right) have an entry for each token of `parse`."""

    def __init__(self, parse: Parse) -> None:
        self.parse = parse
        self.heads = parse.heads
        self.relations = list(map(s.SCHEMES[parse.scheme].__getitem__, parse.labels))
        self._link()
        if parse.scheme == "tiger":
            self.heads = list(self.heads)
            self._lower_auxiliaries()
            self._link()
        elif s.COPULA in self.relations:
            self.heads = list(self.heads)
            self._raise_copulas()
            self._link()

    def word(self, token: int) -> str:
        parse = self.parse
        return parse.text[parse.starts[token] : parse.ends[token]]

    def form(self, token: int) -> str | None:
        """Whether a verb is finite, and if not, what it is. None where the parse does not say."""
        parse = self.parse
        if form := _FORM_OF_TAG.get(parse.tags[token]):
            return form
        features = parse.morphology[token]
        form = _FORM_OF_FEATURE.get(features.partition("VerbForm=")[2][:3])
        if (
            form == PARTICIPLE
            and "Voice=Pass" not in features
            and ("Tense=Pres" in features or "Voice=Act" in features)
        ):
            return GERUND  # Only a participle that may be passive counts as one.
        return form

    def child(self, token: int, relation: str) -> int | None:
        relations = self.relations
        for child in self.children[token][:WIDEST]:
            if relations[child] == relation:
                return child
        return None

    @cached_property
    def extents(self) -> tuple[list[int], list[int]]:
        """The first and the last token of each token's phrase, leaving out punctuation at its edges."""
        heads, relations, children = self.heads, self.relations, self.children
        order = [token for token, head in enumerate(heads) if token == head]
        for token in order:
            order += children[token]
        first = list(range(len(heads)))
        last = first.copy()
        for token in reversed(order):
            if relations[token] != s.PUNCTUATION:
                head = heads[token]
                if first[token] < first[head]:
                    first[head] = first[token]
                if last[token] > last[head]:
                    last[head] = last[token]
        return first, last

    def _link(self) -> None:
        children: list[list[int]] = [[] for _ in self.heads]
        for token, head in enumerate(self.heads):
            if token != head:
                children[head].append(token)
        self.children = children

    def _swap(self, head: int, child: int, relation: str) -> None:
        """Put `child` in the place of `head`, which becomes its dependent."""
        heads, relations = self.heads, self.relations
        heads[child], relations[child] = child if heads[head] == head else heads[head], relations[head]
        heads[head], relations[head] = child, relation

    def _raise_copulas(self) -> None:
        """Where the predicate heads the clause, hand the clause to the copula."""
        pos, relations = self.parse.pos, self.relations
        copulas = {self.heads[token]: token for token, relation in enumerate(relations) if relation == s.COPULA}
        moves = [
            (child, copula)
            for predicate, copula in copulas.items()
            for child in self.children[predicate]
            if child != copula and self._belongs_to_clause(child, predicate, copula, child in copulas)
        ]
        for child, copula in moves:
            self.heads[child] = copula
        for predicate, copula in copulas.items():
            if pos[predicate] == "VERB":
                relation = s.CLAUSE
            elif self.child(predicate, s.CASE) is not None:
                relation = s.OBLIQUE
            else:
                relation = s.ADVERB if pos[predicate] == "ADV" else s.PREDICATE
            self._swap(predicate, copula, relation)

    def _belongs_to_clause(self, child: int, predicate: int, copula: int, has_copula: bool) -> bool:
        pos, relation = self.parse.pos, self.relations[child]
        if relation == s.CASE:
            return False
        if child < copula < predicate:
            return True
        if pos[predicate] == "VERB":
            return False
        if relation == s.CONJUNCT:
            return has_copula or pos[child] in VERBAL
        if relation == s.ADVERB:
            return (
                pos[predicate] in NOMINAL
                or child != predicate - 1
                or self.parse.tags[child] == "WRB"
                or (self.parse.pos[child] == "PART")
            )
        if relation == s.OBLIQUE:
            return pos[predicate] != "ADJ" and self.parse.labels[child].startswith("obl")
        return relation in _OF_THE_CLAUSE or relation == s.ADVERBIAL_CLAUSE

    def _lower_auxiliaries(self) -> None:
        """TIGER puts auxiliaries over their verbs, and conjunctions over their conjuncts."""
        parse, heads, relations = self.parse, self.heads, self.relations
        lower: dict[int, int] = {}
        for token, head in enumerate(heads):
            if relations[token] == s.CONJUNCT and relations[head] == s.CONJUNCTION:
                heads[token] = heads[head]
            elif (
                relations[token] == s.CLAUSE
                and parse.tags[head].startswith(("VA", "VM"))
                and self.form(token) in (INFINITIVE, PARTICIPLE)
            ):
                lower[head] = token
        for top in sorted(lower.keys() - set(lower.values())):
            chain = [top]
            while chain[-1] in lower:
                chain.append(lower[chain[-1]])
            verb = chain.pop()
            self._swap(top, verb, s.AUXILIARY)
            for auxiliary in chain:
                passive = parse.lemmas[auxiliary] == "werden" and self.form(lower[auxiliary]) == PARTICIPLE
                heads[auxiliary], relations[auxiliary] = verb, s.PASSIVE_AUXILIARY if passive else s.AUXILIARY
            lower.update(dict.fromkeys(chain, verb))
        for token, head in enumerate(heads):
            if head in lower and relations[head] in (s.AUXILIARY, s.PASSIVE_AUXILIARY):
                heads[token] = lower[head]
