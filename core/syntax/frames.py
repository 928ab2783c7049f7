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
    found: list[Frame] = []
    for token in _verbs(tree):
        frame = _frame(tree, token)
        # Taggers call some symbols verbs, and each part of a hyphenated verb.
        if frame.lemma[:1].isalpha() and not (found and (found[-1].end, found[-1].lemma) == (frame.end, frame.lemma)):
            found.append(frame)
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
            if tokens := tokens_at(parse, start, end):
                whole = (parse.starts[tokens[0]], parse.ends[tokens[-1]]) == (start, end)
                if len(tokens) > 1:
                    wanted = whole and not verbs.isdisjoint(tokens)
                elif whole:
                    wanted = tokens[0] not in verbs and tree.relations[tokens[0]] not in s.HELPING
                else:
                    wanted = tokens[0] in verbs
                if wanted:
                    yield start, end
            start = parse.text.find(verb, end)


def _verbs(tree: Tree) -> list[int]:
    parse, relations = tree.parse, tree.relations
    if parse.language == "en":
        return english.verbs(tree)
    return [
        token
        for token, pos in enumerate(parse.pos)
        if pos in VERBAL and relations[token] not in s.HELPING and parse.tags[token] not in _NOT_VERBS
    ]


def _frame(tree: Tree, token: int) -> Frame:
    parse = tree.parse
    start, end, clause = parse.starts[token], parse.ends[token], clause_of(tree, token)
    if parse.language != "en":
        lemma = parse.lemmas[token].lower()
    elif "-" in parse.text[start - 1 if start else 0 : end + 1] and (whole := english.hyphenated(tree, token)):
        first, last, lemma = whole
        start, end = parse.starts[first], parse.ends[last]
        token, clause = _clause_of_parts(tree, range(first, last + 1))
    else:
        lemma = english.verb_lemma(tree, token)
    if clause.particle is not None:
        particle = tree.word(clause.particle).lower()
        lemma = particle + lemma if parse.language in _PREFIXING else f"{lemma}_{particle}"
    frame = Frame(tree, token, start, end, lemma[:LONGEST_WORD], clause)
    if parse.language in UNSPACED:
        _join_compound(frame)
    return frame


def _clause_of_parts(tree: Tree, parts: range) -> tuple[int, Clause]:
    """The parser scatters the dependents of a hyphenated verb over its parts. Gather them under the last."""
    verb = parts[-1]
    children = sorted(child for part in parts for child in tree.children[part] if child not in parts)
    return verb, clause_of(tree, verb, children)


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
    frame.compound = "".join(tree.parse.lemmas[part] for part in sorted((head, other)))[:LONGEST_WORD]


def tokens_at(parse: Parse, start: int, end: int) -> range:
    return range(bisect_right(parse.ends, start), bisect_left(parse.starts, end))


def _targets(tree: Tree, targets: Sequence[Span]) -> list[Frame]:
    parse = tree.parse
    of_token: dict[int, Frame] = {}
    found = []
    for start, end in targets:
        tokens = tokens_at(parse, start, end) if 0 <= start < end <= len(parse.text) else range(0)
        if not tokens:
            raise InputError(
                f"The target {start}-{end} covers no word of its text, which has {len(parse.text)} characters. "
                "Offsets count Unicode code points from 0, and the end is exclusive."
            )
        token = max(tokens[:8], key=lambda t: (_may_be_meant(tree, t), tree.heads[t] not in tokens, -t))
        if token not in of_token:
            of_token[token] = _frame(tree, token)
        whole = of_token[token]
        frame = Frame(tree, token, start, end, whole.lemma, whole.clause, whole.compound)
        own = _characters(parse, start, end)
        inside = start > parse.starts[token] or end < parse.ends[token]
        if inside and parse.language == "en" and english.base_form(own) == whole.lemma:  # "sell" of "sells"
            inside = False
        if inside:
            frame.compound = _characters(parse, whole.start, whole.end)
        if inside or (len(tokens) > 1 and parse.language in UNSPACED):
            frame.lemma = english.base_form(own) if parse.language == "en" else own
        if frame.compound == frame.lemma:
            frame.compound = None
        found.append(frame)
    return found


def _characters(parse: Parse, start: int, end: int) -> str:
    return "".join(parse.text[start : min(end, start + LONGEST_WORD)].split()).lower()


def _may_be_meant(tree: Tree, token: int) -> bool:
    """Of the words of a target such as "has been sold", the verb is meant."""
    return tree.parse.pos[token] in VERBAL and tree.relations[token] not in s.HELPING
