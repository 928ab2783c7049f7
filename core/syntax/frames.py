"""The verbs of a parse, each with its lemma and its arguments."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from core.errors import InputError
from core.parsing.parse import Parse, Span
from core.syntax import english
from core.syntax import schemes as s
from core.syntax.clauses import LONGEST_WORD, Argument, Clause, clause_of
from core.syntax.tree import VERBAL, Tree

UNSPACED = frozenset({"zh", "ja", "th"})  # Languages whose words a segmenter has to guess.
_PREFIXING = frozenset({"de", "nl"})  # Languages that write a particle and its verb as one word in the infinitive.
_HELPING = frozenset({s.AUXILIARY, s.PASSIVE_AUXILIARY, s.OBJECT_MARKER, s.COPULA, s.MARKER, s.FIXED, s.NEGATION})
_NOT_VERBS = frozenset({"MD", "VMFIN", "VMINF", "VMPP", "VA"})  # Modals, and Chinese adjectives.


@dataclass(slots=True)
class Frame:
    """One verb instance. It is `parse.text[start:end]`, which need not be the whole of `token`."""

    tree: Tree
    token: int
    start: int
    end: int
    lemma: str
    clause: Clause
    compound: str | None = None  # The longer word that the verb is a part of.

    @property
    def parse(self) -> Parse:
        return self.tree.parse

    @property
    def arguments(self) -> list[Argument]:
        return self.clause.arguments


def frames(parse: Parse, targets: Sequence[Span] | None = None, listed: Collection[str] = ()) -> list[Frame]:
    """Exactly the `targets`, in order; or else every verb, with the `listed` ones that lie in longer words."""
    tree = Tree(parse)
    if targets is not None:
        return _targets(tree, targets)
    found = [_frame(tree, token, clause_of(tree, token)) for token in _verbs(tree)]
    if listed and (hidden := listed_frames(tree, listed)):
        found = sorted(found + hidden, key=lambda frame: frame.start)
    return found


def listed_frames(tree: Tree, listed: Collection[str]) -> list[Frame]:
    """Instances of `listed` verbs that the segmenter joined to another verb, split, or did not call a verb."""
    if tree.parse.language not in UNSPACED:
        return []
    return _targets(tree, sorted(_listed_spans(tree, listed)))


def _listed_spans(tree: Tree, listed: Collection[str]) -> Iterator[Span]:
    parse, verbs = tree.parse, set(_verbs(tree))
    for verb in listed:
        start = parse.text.find(verb)
        while start >= 0:
            end = start + len(verb)
            if tokens := _tokens_at(parse, start, end):
                whole = (parse.starts[tokens[0]], parse.ends[tokens[-1]]) == (start, end)
                if len(tokens) > 1:
                    wanted = whole and not verbs.isdisjoint(tokens)
                elif whole:
                    wanted = tokens[0] not in verbs and tree.relations[tokens[0]] not in _HELPING
                else:
                    wanted = tokens[0] in verbs
                if wanted:
                    yield start, end
            start = parse.text.find(verb, end)


def _verbs(tree: Tree) -> list[int]:
    parse, relations = tree.parse, tree.relations
    if parse.language == "en":
        return [token for token in english.verbs(tree) if relations[token] not in _HELPING]
    return [
        token
        for token, pos in enumerate(parse.pos)
        if pos in VERBAL and relations[token] not in _HELPING and parse.tags[token] not in _NOT_VERBS
    ]


def _frame(tree: Tree, token: int, clause: Clause) -> Frame:
    parse = tree.parse
    lemma = english.verb_lemma(tree, token) if parse.language == "en" else parse.lemmas[token].lower()
    if clause.particle is not None:
        particle = tree.word(clause.particle).lower()
        lemma = particle + lemma if parse.language in _PREFIXING else f"{lemma}_{particle}"
    frame = Frame(tree, token, parse.starts[token], parse.ends[token], lemma[:LONGEST_WORD], clause)
    if parse.language in UNSPACED:
        _join_compound(frame)
    return frame


def _join_compound(frame: Frame) -> None:
    """Give the halves of a compound that the segmenter split (走 出) what they would have had in one word."""
    tree, token = frame.tree, frame.token
    head, other = token, tree.child(token, s.COMPOUND)
    if tree.relations[token] == s.COMPOUND and tree.parse.pos[tree.heads[token]] == "VERB":
        head, other = tree.heads[token], token
    if other is None or abs(head - other) > 2:
        return
    if head != token:
        frame.clause = clause_of(tree, head)
    frame.clause.arguments = [argument for argument in frame.arguments if argument.top != other]
    frame.compound = "".join(map(tree.word, sorted((head, other))))[:LONGEST_WORD]


def _tokens_at(parse: Parse, start: int, end: int) -> range:
    return range(bisect_right(parse.ends, start), bisect_left(parse.starts, end))


def _targets(tree: Tree, targets: Sequence[Span]) -> list[Frame]:
    parse = tree.parse
    of_token: dict[int, Frame] = {}
    found = []
    for start, end in targets:
        tokens = _tokens_at(parse, start, end) if 0 <= start < end <= len(parse.text) else range(0)
        if not tokens:
            raise InputError(
                f"The target {start}-{end} covers no word of its text, which has {len(parse.text)} characters. "
                "Offsets count Unicode code points from 0, and the end is exclusive."
            )
        token = max(tokens[:8], key=lambda t: (_may_be_meant(tree, t), tree.heads[t] not in tokens, -t))
        if token not in of_token:
            of_token[token] = _frame(tree, token, clause_of(tree, token))
        whole = of_token[token]
        frame = Frame(tree, token, start, end, whole.lemma, whole.clause, whole.compound)
        own = parse.text[start : min(end, start + LONGEST_WORD)].strip().lower()
        inside = start > whole.start or end < whole.end
        if inside:
            frame.compound = parse.text[whole.start : min(whole.end, whole.start + LONGEST_WORD)].lower()
        if inside or (len(tokens) > 1 and parse.language in UNSPACED):
            frame.lemma = english.base_form(own) if parse.language == "en" else own
        if frame.compound == frame.lemma:
            frame.compound = None
        found.append(frame)
    return found


def _may_be_meant(tree: Tree, token: int) -> bool:
    """Of the words of a target such as "has been sold", the verb is meant."""
    return tree.parse.pos[token] in VERBAL and tree.relations[token] not in _HELPING
